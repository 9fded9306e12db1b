//! Replaying an archive, to show that every turn follows from its orders, its rulings and the seed that was promised.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use turnpike_engine::{ENGINE_VERSION, World, edit::Edit, scenario::Scenario, turn::Orders};

use super::Archive;
use crate::{app::Ruled, token::Hash};

#[derive(Deserialize)]
struct CampaignRow {
    name: String,
    scenario: String,
    result: Option<String>,
}

#[derive(Deserialize)]
struct TurnRow {
    id: i64,
    number: u32,
    attempt: u32,
    state: String,
    snapshot: String,
    seed: String,
    seed_hash: String,
    engine_version: Option<i32>,
    release: Option<String>,
    events: Option<String>,
    rulings: Option<Ruled>,
}

#[derive(Deserialize)]
struct EditRow {
    turn: i64,
    edit: Edit,
}

#[derive(Deserialize)]
struct OrdersRow {
    turn: i64,
    seat: i64,
    submission: Option<i64>,
}

#[derive(Deserialize)]
struct SeatRow {
    id: i64,
    faction: Option<String>,
}

#[derive(Deserialize)]
struct SubmissionRow {
    id: i64,
    text: String,
}

/// Gives `tell` a line for each turn, ruling, edit and rollback, and stops at the first thing that doesn't follow.
pub fn verify(bytes: &[u8], tell: &mut dyn FnMut(String)) -> Result<()> {
    let mut archive = Archive::parse(bytes).map_err(Error::msg)?;
    let campaign: CampaignRow = archive.take("campaigns")?.pop().context("the archive has no campaign")?;
    let (edits, orders) = (archive.take::<EditRow>("edits")?, orders_by_turn(&mut archive)?);
    let mut turns: Vec<TurnRow> = archive.take("turns")?;
    turns.sort_by_key(|turn| (turn.number, turn.attempt));

    let scenario: Scenario = serde_json::from_str(&campaign.scenario).context("its scenario is damaged")?;
    let mut world = scenario.validate().map_err(|faults| anyhow!("its scenario is damaged: {faults:?}"))?.world;
    let (first, mut played, mut before) = (world.turn(), 0, None);
    for turn in turns.iter().filter(|turn| turn.number >= first) {
        if turn.state == "abandoned" {
            tell(format!("Turn {}: the GM rolled back attempt {}.", turn.number, turn.attempt));
            continue;
        }
        let of_turn = edits.iter().filter(|row| row.turn == turn.id).map(|row| &row.edit);
        let orders = orders.get(&turn.id).map_or(&[][..], Vec::as_slice);
        world = turn.replay(world, of_turn, orders, tell).with_context(|| turn.heading(before))?;
        before = Some(turn);
        played += usize::from(turn.state == "published");
    }
    ensure!(
        turns.last().is_some() && turns.iter().any(|turn| turn.state == "open"),
        "the archive lacks its last position"
    );
    let result = world.board().conclusion.as_ref().map(|result| result.describe(world.setting()));
    ensure!(result == campaign.result, "the result on record is not the one that the turns lead to");
    tell(format!(
        "{}: all {played} turns follow from their orders and seeds. {}",
        campaign.name,
        result.unwrap_or_default()
    ));
    Ok(())
}

impl TurnRow {
    /// What to say before a mismatch. Under an earlier engine, a rule that was corrected since may be the cause.
    fn heading(&self, before: Option<&Self>) -> String {
        let is_older = |turn: &&Self| turn.engine_version.is_some_and(|version| version != ENGINE_VERSION);
        match [Some(self), before].into_iter().flatten().find(is_older) {
            Some(older) => {
                let release = older.release.as_deref().unwrap_or("0.1.0");
                format!("turn {}, which follows other engine rules (verify it with Turnpike {release})", self.number)
            }
            None => format!("turn {}", self.number),
        }
    }

    fn replay<'e>(
        &self,
        mut world: World,
        edits: impl Iterator<Item = &'e Edit>,
        orders: &[(String, String)],
        tell: &mut dyn FnMut(String),
    ) -> Result<World> {
        let number = self.number;
        for edit in edits {
            let edited = world.edited(edit).map_err(Error::msg)?;
            tell(format!("Turn {number}: {}", edited.summary));
            world = edited.world;
        }
        ensure!(
            agree(&world.snapshot(), &self.snapshot)?,
            "it opened on a position that the turn before did not leave"
        );
        let Some(events) = self.events.as_ref().filter(|_| self.state == "published") else { return Ok(world) };

        ensure!(
            hex::encode(Hash::of(&self.seed).bytes()) == self.seed_hash,
            "its seed is not the one whose hash the players were given"
        );
        let ruled = self.rulings.as_ref().context("its rulings are missing")?;
        ruled.describe().into_iter().for_each(|line| tell(format!("Turn {number}: {line}")));

        let faction = |key| world.setting().factions.named("faction", key).map_err(Error::msg);
        let orders = orders.iter().map(|(key, text)| Ok((faction(key)?, text.clone()))).collect::<Result<Orders>>()?;
        let outcome = ruled.resolve(&world, &orders, &self.seed)?;
        ensure!(agree(&outcome.events, events)?, "its events are not those that its orders and seed give");
        tell(format!("Turn {number} is confirmed. Seed {}, hash {}.", self.seed, self.seed_hash));
        Ok(outcome.world)
    }
}

impl Archive {
    fn take<T: DeserializeOwned>(&mut self, table: &str) -> Result<Vec<T>> {
        let rows = self.tables.remove(table).unwrap_or_default().into_iter();
        rows.map(|row| serde_json::from_value(row.into()).with_context(|| format!("its table `{table}` is damaged")))
            .collect()
    }
}

/// Each faction's id and text.
fn orders_by_turn(archive: &mut Archive) -> Result<BTreeMap<i64, Vec<(String, String)>>> {
    let factions: BTreeMap<_, _> =
        archive.take::<SeatRow>("seats")?.into_iter().filter_map(|seat| Some((seat.id, seat.faction?))).collect();
    let texts: BTreeMap<_, _> =
        archive.take::<SubmissionRow>("submissions")?.into_iter().map(|row| (row.id, row.text)).collect();
    let mut by_turn: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for OrdersRow { turn, seat, submission } in archive.take("orders")? {
        let found = factions.get(&seat).cloned().zip(submission.and_then(|id| texts.get(&id)).cloned());
        by_turn.entry(turn).or_default().extend(found);
    }
    Ok(by_turn)
}

fn agree(replayed: &impl Serialize, stored: &str) -> Result<bool> {
    Ok(serde_json::to_value(replayed)? == serde_json::from_str::<Value>(stored).context("it is damaged")?)
}

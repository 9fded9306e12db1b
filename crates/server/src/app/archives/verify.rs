//! Replaying an archive, to show that every turn follows from its orders, its rulings and the seed
//! that was promised.

use std::{collections::BTreeMap, io::Read};

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Deserialize;
use turnpike_engine::{
    model::{ENGINE_VERSION, EngineVersion, World},
    scenario::{Edit, Opening, Snapshot},
    text,
    turn::{Event, Orders, Outcome},
    words::list,
};

use super::unpacking::{Archive, Slot};
use crate::{app::turns::Ruled, token::Hash};

#[derive(Deserialize)]
struct CampaignRow {
    name: String,
    scenario: String,
    /// A sentence, and so only told whether there is one.
    result: Option<String>,
}

/// Enough of a turn to put it in order.
#[derive(Deserialize)]
struct TurnHead {
    number: u32,
    attempt: u32,
    state: String,
}

#[derive(Deserialize)]
struct TurnRow {
    id: i64,
    number: u32,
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
    #[serde(default)]
    in_review: bool,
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
struct SubmissionHead {
    id: i64,
}

#[derive(Deserialize)]
struct SubmissionText {
    text: String,
}

/// Gives `tell` a line for each turn, ruling, edit and rollback, and stops at the first thing that
/// doesn't follow.
pub fn verify(file: impl Read, tell: &mut dyn FnMut(String)) -> Result<()> {
    let archive = Archive::unpack(file)?;
    let (_, campaign): (_, CampaignRow) =
        archive.rows("campaigns").next().context("the archive has no campaign")??;
    let (edits, orders) = (archive.all::<EditRow>("edits")?, orders_by_turn(&archive)?);
    let mut turns = archive.rows::<TurnHead>("turns").collect::<Result<Vec<_>>>()?;
    turns.sort_by_key(|(_, turn)| (turn.number, turn.attempt));

    let opening = Opening::from_json(&campaign.scenario).context("its scenario can't be read")?;
    let mut world = opening.world().context("its scenario can't be read")?;
    let (first, mut played, mut before) = (world.turn(), 0, None::<TurnRow>);
    // Turns of a later engine that come out otherwise, as they may where it corrected a rule, with
    // their releases.
    let mut unconfirmed = BTreeMap::new();
    for (slot, head) in turns.iter().filter(|(_, turn)| turn.number >= first) {
        if head.state == "abandoned" {
            tell(format!("Turn {}: the GM rolled back attempt {}.", head.number, head.attempt));
            continue;
        }
        let heading = || format!("turn {}", head.number);
        let turn: TurnRow = archive.row(*slot).with_context(heading)?;
        let made = |in_review| {
            let rows =
                edits.iter().filter(move |row| (row.turn, row.in_review) == (turn.id, in_review));
            rows.map(|row| &row.edit)
        };
        world = match (
            turn.open(world, made(false), tell),
            before.as_ref().and_then(TurnRow::of_a_later_engine),
        ) {
            (Err(_), Some((number, release))) => {
                unconfirmed.insert(number, release);
                turn.stored_world(&opening).with_context(heading)?
            }
            (opened, _) => opened.with_context(heading)?,
        };
        let Some(events) = turn.events.as_ref().filter(|_| head.state == "published") else {
            continue;
        };
        // Otherwise a GM could pick, turn by turn, the corrections that suit.
        let earliest = before.as_ref().map_or(1, |before| before.engine().min(ENGINE_VERSION));
        ensure!(
            turn.engine() >= earliest,
            "{}: it claims an engine older than the campaign's",
            heading()
        );
        let text = |(faction, slot): &(String, Slot)| {
            Ok((faction.clone(), archive.row::<SubmissionText>(*slot)?.text))
        };
        let orders =
            orders.get(&turn.id).into_iter().flatten().map(text).collect::<Result<Vec<_>>>()?;
        let outcome = turn.replay(&world, &orders, tell).with_context(heading)?;
        match (are_the_same_facts(&outcome.events, events)?, turn.of_a_later_engine()) {
            (true, _) => tell(turn.confirmation()),
            (false, Some((number, release))) => drop(unconfirmed.insert(number, release)),
            (false, None) => {
                bail!("{}: its events are not those that its orders and seed give", heading())
            }
        }
        world = turn.edited(outcome.world, made(true), tell).with_context(heading)?;
        (played, before) = (played + 1, Some(turn));
    }
    ensure!(
        turns.iter().any(|(_, turn)| turn.state == "open"),
        "the archive lacks its last position"
    );
    let doubts = unconfirmed
        .iter()
        .map(|(number, release)| format!("turn {number} (verify it with Turnpike {release})"));
    ensure!(
        unconfirmed.is_empty(),
        "every turn follows, except where other engine rules were in force: {}",
        list(&Vec::from_iter(doubts), "and")
    );
    let result =
        world.board().conclusion.as_ref().map(|result| text::result(result, world.board()));
    ensure!(
        result.is_some() == campaign.result.is_some(),
        "the result on record is not the one that the turns lead to"
    );
    let all = if played == 1 {
        "its one turn follows from its".to_owned()
    } else {
        format!("all {played} turns follow from their")
    };
    tell(format!("{}: {all} orders and seeds. {}", campaign.name, result.unwrap_or_default()));
    Ok(())
}

impl TurnRow {
    fn engine(&self) -> i32 {
        self.engine_version.unwrap_or(ENGINE_VERSION)
    }

    fn confirmation(&self) -> String {
        let Self { number, seed, seed_hash, .. } = self;
        let confirmed = format!("Turn {number} is confirmed. Seed {seed}, hash {seed_hash}.");
        match self.engine() {
            ENGINE_VERSION => confirmed,
            engine => format!("{confirmed} It was played by engine {engine}."),
        }
    }

    /// Its number and its release, if it was played under rules that this engine doesn't know.
    fn of_a_later_engine(&self) -> Option<(u32, String)> {
        let release = self.release.as_deref().unwrap_or("of its time");
        self.engine_version
            .filter(|&version| version > ENGINE_VERSION)
            .map(|_| (self.number, release.to_owned()))
    }

    fn edited<'e>(
        &self,
        mut world: World,
        edits: impl Iterator<Item = &'e Edit>,
        tell: &mut dyn FnMut(String),
    ) -> Result<World> {
        for edit in edits {
            let edited = edit.replay(&world).map_err(Error::msg)?;
            tell(format!("Turn {}: {}", self.number, edited.summary));
            world = edited.world;
        }
        Ok(world)
    }

    /// Makes the GM's edits to what the turn before left.
    fn open<'e>(
        &self,
        world: World,
        edits: impl Iterator<Item = &'e Edit>,
        tell: &mut dyn FnMut(String),
    ) -> Result<World> {
        let world = self.edited(world, edits, tell)?;
        let (left, opened_on) =
            (serde_json::to_value(Snapshot::of(&world))?, serde_json::to_value(self.position()?)?);
        ensure!(left == opened_on, "it opened on a position that the turn before did not leave");
        Ok(world)
    }

    fn position(&self) -> Result<Snapshot> {
        Snapshot::from_json(&self.snapshot).context("its position can't be read")
    }

    fn stored_world(&self, opening: &Opening) -> Result<World> {
        self.position()?.restore(opening.clone()).context("its position can't be read")
    }

    fn replay(
        &self,
        world: &World,
        orders: &[(String, String)],
        tell: &mut dyn FnMut(String),
    ) -> Result<Outcome> {
        ensure!(
            hex::encode(Hash::of(&self.seed).bytes()) == self.seed_hash,
            "its seed is not the one whose hash the players were given"
        );
        let ruled = self.rulings.as_ref().context("its rulings are missing")?;
        ruled.describe().into_iter().for_each(|line| tell(format!("Turn {}: {line}", self.number)));

        let faction = |key| world.setting().factions.named("faction", key).map_err(Error::msg);
        let orders = orders
            .iter()
            .map(|(key, text)| Ok((faction(key)?, text.clone())))
            .collect::<Result<Orders>>()?;
        Ok(ruled.resolve(EngineVersion(self.engine()), world, &orders, &self.seed)?)
    }
}

/// Each faction's id, and where its text is.
fn orders_by_turn(archive: &Archive) -> Result<BTreeMap<i64, Vec<(String, Slot)>>> {
    let seats = archive.all::<SeatRow>("seats")?.into_iter();
    let factions: BTreeMap<_, _> =
        seats.filter_map(|seat| Some((seat.id, seat.faction?))).collect();
    let slots = archive
        .rows::<SubmissionHead>("submissions")
        .map(|row| row.map(|(slot, head)| (head.id, slot)));
    let slots = slots.collect::<Result<BTreeMap<_, _>>>()?;
    let mut by_turn: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for OrdersRow { turn, seat, submission } in archive.all("orders")? {
        let found =
            factions.get(&seat).cloned().zip(submission.and_then(|id| slots.get(&id)).copied());
        by_turn.entry(turn).or_default().extend(found);
    }
    Ok(by_turn)
}

/// Sentences are left out of it, so that any can be reworded.
fn are_the_same_facts(replayed: &[Event], stored: &str) -> Result<bool> {
    let stored: Vec<Event> = serde_json::from_str(stored).context("it is damaged")?;
    Ok(replayed.len() == stored.len()
        && replayed.iter().zip(&stored).all(|(ours, theirs)| ours.has_the_facts_of(theirs)))
}

//! All that the GM has decided for one turn, in a form that is kept with it, so that a replay can
//! be given the same.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use turnpike_engine::{
    model::{Decision, EngineVersion, Fallback, How, Key, MapKind, Rulings, Terms, Verdict, World},
    scenario::{Edit, Format, load_rulings},
    turn::{self, Orders, Outcome},
};

use crate::{
    app::{App, error::Result, identity::faction_id},
    db::{
        self,
        campaigns::Campaign,
        requests::{Filed, Filter},
        review::BattleRuling,
    },
};

/// Stored, so no key is ever renamed.
#[derive(Serialize, Deserialize)]
pub struct Ruled {
    undecided_routes: Fallback,
    undecided_bonuses: Fallback,
    requests: Vec<RuledRequest>,
    /// By army: those that no order asked for.
    bonuses: BTreeMap<Key, u16>,
    pub(in crate::app) battles: Vec<BattleRuling>,
    /// Those written in the turn, by id, each with its sender and its receiver.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(in crate::app) despatches: BTreeMap<Key, [String; 2]>,
    /// The campaign was ended in place of this turn, with these winners.
    pub(in crate::app) winners: Option<Vec<String>>,
    /// That was by the players' vote, and not by the GM.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(in crate::app) voted: bool,
}

#[derive(Serialize, Deserialize)]
struct RuledRequest {
    faction: String,
    subject: String,
    verdict: Verdict,
    note: Option<String>,
}

impl Ruled {
    /// For the open turn. It leaves out the battles and despatches, which nothing depends on until
    /// the turn is resolved.
    pub async fn so_far(db: &mut PgConnection, campaign: &Campaign, world: &World) -> Result<Self> {
        let mut ruled = Self::terms_alone(campaign);
        if Self::has_none_to_load(campaign, world) {
            return Ok(ruled);
        }
        let open = db::requests::list(&mut *db, &campaign.id, Filter::default()).await?;
        ruled.requests.extend(open.into_iter().filter_map(RuledRequest::of));
        let edits = match campaign.edits {
            0 => Vec::new(),
            _ => db::edits::of_turn(db, campaign.turn_id).await?,
        };
        for row in edits {
            if let Edit::GrantBonus { army, points } = row.edit.0 {
                ruled.bonuses.extend(world.army(&army).map(|army| (army.id.clone(), points)));
            }
        }
        ruled.bonuses.retain(|_, points| *points > 0);
        Ok(ruled)
    }

    /// Whether [`Self::so_far`] has nothing to look for. Only hex maps have rivers to follow and
    /// sides for routes, and any other bonus is an edit.
    fn has_none_to_load(campaign: &Campaign, world: &World) -> bool {
        world.setting().map.kind != MapKind::Hexes && campaign.edits == 0
    }

    fn terms_alone(campaign: &Campaign) -> Self {
        let Terms { routes: undecided_routes, bonuses: undecided_bonuses } = campaign.terms();
        Self {
            undecided_routes,
            undecided_bonuses,
            requests: Vec::new(),
            bonuses: BTreeMap::new(),
            battles: Vec::new(),
            despatches: BTreeMap::new(),
            winners: None,
            voted: false,
        }
    }

    pub fn resolve(
        &self,
        engine: EngineVersion,
        world: &World,
        orders: &Orders,
        seed: &str,
    ) -> Result<Outcome> {
        let Some(winners) = &self.winners else {
            return Ok(turn::resolve_as(engine, world, orders, &self.for_engine(world)?, seed));
        };
        Ok(turn::conclude(
            world,
            if self.voted { How::Vote } else { How::Gm },
            &winners.iter().map(|key| faction_id(world, key)).collect::<Result<Vec<_>>>()?,
        ))
    }

    /// A sentence for each decision. Bonuses are told as the edits that they were.
    pub fn describe(&self) -> Vec<String> {
        let requests =
            self.requests.iter().map(|RuledRequest { faction, subject, verdict, .. }| {
                let verb = match verdict {
                    Verdict::Approve => "approved",
                    Verdict::Reject => "rejected",
                    _ => "amended",
                };
                format!("A request of {faction} was {verb}: {subject}.")
            });
        let battles = self.battles.iter().map(|BattleRuling { at, entry }| {
            match (&entry.winner, &entry.against) {
                (Some(winner), Some(loser)) => {
                    format!("The GM ruled that {winner} beat {loser} at {at}.")
                }
                _ => format!("The GM ruled a draw at {at}."),
            }
        });
        let who = if self.voted { "A vote of the players" } else { "The GM" };
        requests
            .chain(battles)
            .chain(self.winners.iter().map(|_| format!("{who} ended the campaign.")))
            .collect()
    }

    /// Bonuses and battles go by way of a rulings file, and so meet the same checks as on the
    /// command line.
    pub fn for_engine(&self, world: &World) -> Result<Rulings> {
        let mut rulings = Rulings::default();
        if !self.bonuses.is_empty() || !self.battles.is_empty() {
            let mut battles: BTreeMap<_, Vec<_>> = BTreeMap::new();
            self.battles
                .iter()
                .for_each(|ruling| battles.entry(&ruling.at).or_default().push(&ruling.entry));
            let file = serde_json::to_vec(
                &serde_json::json!({"bonuses": self.bonuses, "battles": battles}),
            )?;
            rulings = load_rulings(&file, Format::Json, world)
                .map_err(|faults| anyhow::anyhow!("the stored rulings are invalid: {faults:?}"))?;
        }
        rulings.terms = Terms { routes: self.undecided_routes, bonuses: self.undecided_bonuses };
        for RuledRequest { faction, subject, verdict, note } in &self.requests {
            let decision = Decision { verdict: verdict.clone(), note: note.clone() };
            rulings.decide(faction_id(world, faction)?, subject.clone(), decision);
        }
        for (id, [from, to]) in &self.despatches {
            rulings
                .despatches
                .insert(id.clone(), [faction_id(world, from)?, faction_id(world, to)?]);
        }
        Ok(rulings)
    }
}

/// What a view of the open turn must allow for.
pub(in crate::app) async fn rulings_in_force(
    db: &mut PgConnection,
    campaign: &Campaign,
    world: &World,
) -> Result<Rulings> {
    Ruled::so_far(db, campaign, world).await?.for_engine(world)
}

impl App {
    /// The same outside a transaction. Most campaigns can have none, and then take no connection.
    pub(in crate::app) async fn rulings_in_force(
        &self,
        campaign: &Campaign,
        world: &World,
    ) -> Result<Rulings> {
        if Ruled::has_none_to_load(campaign, world) {
            return Ruled::terms_alone(campaign).for_engine(world);
        }
        rulings_in_force(&mut *self.pool.acquire().await?, campaign, world).await
    }
}

impl RuledRequest {
    fn of(filed: Filed) -> Option<Self> {
        let verdict = match filed.verdict.as_deref()? {
            Verdict::Via(_) => Verdict::Via(filed.sides()),
            verdict => verdict.clone(),
        };
        Some(Self {
            faction: filed.faction,
            subject: filed.request.0.subject,
            verdict,
            note: filed.note,
        })
    }
}

//! B5: the battles of a turn in review, which the GM can have fought on a tabletop and then rule.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use turnpike_engine::{
    model::{Army, Key, LOCAL_DEFENCE, Setting, World},
    rules::Ending,
    scenario::{Fault, Format, load_rulings},
    text::{Narrator, WayOff, battle_headline, side_names},
    turn::{Battle, Event, Outcome},
    words::{excerpt, fold, unknown},
};
use utoipa::ToSchema;

use super::inputs::Inputs;
use crate::{
    app::error::{Error, Result},
    db::review::{BattleEntry, BattleRuling, Losses},
};

/// What a rulings file calls an army's commander.
pub const COMMANDER: &str = "commander";

#[derive(Serialize, ToSchema)]
pub struct BattleUnderReview {
    /// Stays the same whatever is ruled.
    pub id: String,
    /// The keys of its `battle` event.
    #[serde(flatten)]
    #[schema(ignore, value_type = Object)]
    pub battle: Battle,
    pub ruled: bool,
    /// Its result, in words.
    pub summary: String,
    /// A heading, and a line for each army.
    pub order_of_battle: Vec<String>,
    /// What may not be as the GM meant it.
    pub warnings: Vec<String>,
    /// For the attacker and the defender: where a ruling could send it, the safest first. Each has
    /// a `retreat_to` and a `label`.
    #[schema(value_type = Vec<Vec<Object>>)]
    pub ways_off: [Vec<WayOff>; 2],
    /// Where the ruling sends the loser, as it was given.
    pub retreat_to: Option<String>,
    #[serde(skip)]
    pub sides: [String; 2],
    /// By id.
    #[serde(skip)]
    pub army_names: BTreeMap<String, String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    /// The id of any faction of the winning side. Give this or `draw`.
    pub winner: Option<String>,
    /// The attacker goes back the way that it came.
    #[serde(default)]
    pub draw: bool,
    /// Where the loser goes, with no further loss: a place, a spot, or a place and a spot. The
    /// battle's own place means its fort. Without this, the dice decide the retreat.
    pub retreat_to: Option<String>,
    /// By army or faction: a number of soldiers, or an object of them by unit type or `commander`.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub losses: BTreeMap<String, Losses>,
}

impl Inputs {
    /// `rulings` are the stored ones, by battle.
    pub(super) fn battles(
        &self,
        outcome: &Outcome,
        rulings: &BTreeMap<String, BattleRuling>,
    ) -> Vec<BattleUnderReview> {
        let (narrator, setting) = (Narrator::new(&self.world, outcome), self.world.setting());
        let under_review = |battle: &Battle| {
            let (id, sides) =
                (battle_id(battle, setting), side_names(battle, setting).map(String::from));
            BattleUnderReview {
                ruled: battle.is_ruled(),
                summary: battle_headline(battle, setting),
                order_of_battle: narrator.battle_sheet(battle, None).lines(),
                warnings: empty_victory(battle, &sides)
                    .into_iter()
                    .chain(beside_enemies(battle, &outcome.world, &narrator))
                    .collect(),
                ways_off: [0, 1].map(|side| narrator.ways_off(battle, side)),
                retreat_to: rulings.get(&id).and_then(|ruling| ruling.entry.retreat_to.clone()),
                army_names: battle
                    .armies
                    .iter()
                    .map(|id| (id.to_string(), narrator.army_title(id)))
                    .collect(),
                battle: battle.clone(),
                id,
                sides,
            }
        };
        fought(outcome).map(under_review).collect()
    }
}

pub(super) fn fought(outcome: &Outcome) -> impl Iterator<Item = &Battle> {
    outcome.events.iter().filter_map(|event| match event {
        Event::Battle(battle) => Some(&**battle),
        _ => None,
    })
}

/// A side goes by its team, since a ruling on an earlier battle can change which of its factions is
/// foremost.
pub(super) fn battle_id(battle: &Battle, setting: &Setting) -> String {
    let [attacker, defender] = [&battle.attacker, &battle.defender].map(|key| {
        setting
            .factions
            .find(key)
            .map_or(key, |faction| setting.factions.key(setting.team(faction)[0]))
    });
    let subject =
        format!("{} {:?} {:?} {attacker} {defender}", battle.at, battle.spot, battle.stage);
    hex::encode(&Sha256::digest(subject)[..6])
}

pub(super) fn no_such_battle() -> Error {
    Error::NotFound(
        "This turn has no such battle. A ruling on an earlier one may have averted it.".to_owned(),
    )
}

fn empty_victory(battle: &Battle, sides: &[String; 2]) -> Option<String> {
    let winner = battle.side_of(&battle.winner).filter(|_| battle.ending == Ending::Ruled)?;
    let mut squads =
        battle.squads.iter().filter(|squad| battle.side_of(&squad.faction) == Some(winner));
    squads.all(|squad| squad.lost == squad.count).then(|| {
        format!(
            "The winner, {}, has no soldier left, so it takes nothing, and the loser still \
             retreats.",
            sides[winner]
        )
    })
}

/// J5: a ruled retreat is never fought over, so it can end where an enemy has since come.
fn beside_enemies(battle: &Battle, world: &World, narrator: &Narrator) -> Vec<String> {
    let is_in_the_open = |army: &&Army| !army.inside && !army.hidden;
    let warning = |army: &Army| {
        let mut others = world.armies_at(army.at).filter(is_in_the_open);
        let enemy = others.find(|other| {
            other.spot == army.spot && !world.board().friends(army.faction, other.faction)
        })?;
        let [own, enemy] = [army, enemy].map(|one| narrator.army_title(&one.id));
        Some(format!(
            "{own} ends the turn beside {enemy}, an enemy. They fight next turn if both stay."
        ))
    };
    let armies = battle.armies.iter().filter(|_| battle.is_ruled()).filter_map(|id| world.army(id));
    armies.filter(is_in_the_open).filter_map(warning).collect()
}

impl Ruling {
    /// The engine would pass over a loss that fits nobody, but here the GM can still put it right.
    pub(super) fn on(self, battle: &Battle, world: &World) -> Result<BattleRuling> {
        let sides = [&battle.attacker, &battle.defender].map(Key::clone);
        let (winner, against, between) = match (&self.winner, self.draw) {
            (Some(winner), false) => {
                let factions =
                    Vec::from_iter(battle.sides().into_iter().flatten().map(|key| &**key));
                let found = factions
                    .iter()
                    .find(|key| fold(key) == fold(winner))
                    .and_then(|key| battle.side_of(key));
                let side = found
                    .ok_or_else(|| Error::invalid(unknown("side", winner, factions.into_iter())))?;
                (Some(sides[side].clone()), Some(sides[1 - side].clone()), Vec::new())
            }
            (None, true) => (None, None, sides.into()),
            _ => return Err(Error::invalid("give either a `winner`, or `\"draw\": true`")),
        };
        for (of, losses) in &self.losses {
            match losses {
                Losses::Total(count) => check_loss(battle, of, None, *count)?,
                Losses::ByUnit(counts) if counts.is_empty() => check_loss(battle, of, None, 0)?,
                Losses::ByUnit(counts) => {
                    counts
                        .iter()
                        .try_for_each(|(unit, count)| check_loss(battle, of, Some(unit), *count))?;
                }
            }
        }
        let Self { draw, retreat_to, losses, .. } = self;
        if retreat_to.as_ref().is_some_and(|place| place.contains(char::is_control)) {
            return Err(Error::invalid("`retreat_to` is a place or a spot, on one line"));
        }
        let entry = BattleEntry {
            winner,
            against,
            retreat_to,
            draw,
            between,
            stage: battle.stage,
            spot: battle.spot,
            losses,
        };
        // Whatever the engine would refuse must never be stored.
        let file = serde_json::to_vec(&serde_json::json!({"battles": {&*battle.at: entry}}))?;
        let reasons = |faults: Vec<Fault>| {
            Vec::from_iter(faults.into_iter().map(|fault| fault.reason)).join("; ")
        };
        load_rulings(&file, Format::Json, world)
            .map_err(|faults| Error::invalid(reasons(faults)))?;
        Ok(BattleRuling { at: battle.at.clone(), entry })
    }
}

fn check_loss(battle: &Battle, of: &str, unit: Option<&str>, count: u64) -> Result<()> {
    let is = |key: &Key, typed: &str| fold(key) == fold(typed);
    let present: u64 = (battle.squads.iter())
        .filter(|squad| {
            is(&squad.faction, of)
                || fold(squad.army.as_deref().unwrap_or(LOCAL_DEFENCE)) == fold(of)
        })
        .filter(|squad| {
            unit.is_none_or(|unit| {
                is(&squad.unit, unit) || squad.commander && fold(unit) == COMMANDER
            })
        })
        .map(|squad| squad.count)
        .sum();
    let (of, what) =
        (excerpt(of), unit.map_or("soldiers".to_owned(), |unit| format!("`{}`", excerpt(unit))));
    match present {
        0 => Err(Error::Invalid(format!("`{of}` has no {what} in this battle."))),
        _ if count > present => Err(Error::Invalid(format!(
            "`{of}` has {present} {what} in this battle, so it can't lose {count}."
        ))),
        _ => Ok(()),
    }
}

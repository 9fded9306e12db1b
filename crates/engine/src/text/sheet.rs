//! B5: all that is needed to fight one of a turn's battles on a tabletop.

use serde::Serialize;

use super::{
    battle::{by_army, troops},
    names::side_names,
    narrator::Narrator,
    phrases::{faction_name, place_name},
};
use crate::{
    model::{Ground, Key, PlaceId, Spot, Stage, Withdrawal, World, on_spot},
    report::{Refuge, battle_as_fought, refuges},
    turn::{Battle, SquadAccount},
    words::list,
};

#[derive(Clone, Debug, Serialize)]
pub struct BattleSheet {
    pub at: Key,
    pub spot: Option<Spot>,
    /// Who attacks whom, and where.
    pub heading: String,
    /// The terrain, the weather and any walls, as sentences.
    pub ground: Vec<String>,
    /// The attacker, then the defender.
    pub sides: [SheetSide; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct SheetSide {
    pub name: String,
    pub armies: Vec<SheetArmy>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SheetArmy {
    pub title: String,
    pub faction: Key,
    /// The place that it came from, if it moved and the reader knows.
    pub from: Option<Key>,
    /// Where it came from, and whether it is hungry.
    pub notes: Vec<String>,
    pub troops: Vec<String>,
}

/// Somewhere that a ruling could send the loser.
#[derive(Clone, Debug, Serialize)]
pub struct WayOff {
    /// As a ruling's `retreat_to` spells it.
    pub retreat_to: String,
    pub label: String,
}

impl BattleSheet {
    /// For a letter: a heading, and a line for each army.
    pub fn lines(&self) -> Vec<String> {
        let armies = self.sides.iter().flat_map(|side| &side.armies).map(|army| {
            let line = format!("{}: {}.", army.title, list(&army.troops, "and"));
            [std::slice::from_ref(&line), &army.notes].concat().join(" ")
        });
        let heading = [std::slice::from_ref(&self.heading), &self.ground].concat().join(" ");
        std::iter::once(heading).chain(armies).collect()
    }
}

impl Narrator<'_> {
    /// The GM's has all of it. A side's part has the enemy's figures rounded, and not where the
    /// enemy came from. Neither tells how the dice would have it end.
    pub fn battle_sheet(&self, battle: &Battle, part: Option<usize>) -> BattleSheet {
        let (before, setting) = (self.reporter.before, self.reporter.before.setting());
        let battle = &part.map_or_else(|| battle.clone(), |own| battle_as_fought(battle, own));
        let side = |side: usize, name: &str| {
            let armies =
                by_army(battle).filter(|army| battle.side_of(&army[0].faction) == Some(side));
            let is_known = part.is_none_or(|own| own == side);
            SheetSide {
                name: name.to_owned(),
                armies: armies.map(|army| self.sheet_army(battle, army, is_known)).collect(),
            }
        };
        let [attacker, defender] = &side_names(battle, setting);
        let deed = match (battle.stage, battle.with_attacker.is_empty()) {
            (Stage::Field, true) => "attacks",
            (Stage::Field, false) => "attack",
            (Stage::Storm, true) => "storms the fort of",
            (Stage::Storm, false) => "storm the fort of",
        };
        let field = on_spot(place_name(&battle.at, setting), battle.spot);
        BattleSheet {
            at: battle.at.clone(),
            spot: battle.spot,
            heading: format!("At {field}, {attacker} {deed} {defender}."),
            ground: setting
                .map
                .places
                .find(&battle.at)
                .map(|place| ground_at(before, place, battle.stage))
                .unwrap_or_default(),
            sides: [side(0, attacker), side(1, defender)],
        }
    }

    /// Its name with its id, or its id alone.
    pub fn army_title(&self, id: &Key) -> String {
        self.names.title(id).to_string()
    }

    /// For the attacker, 0, or the defender, 1. The safest come first.
    pub fn ways_off(&self, battle: &Battle, side: usize) -> Vec<WayOff> {
        let board = self.reporter.before.board();
        let way_off = |Refuge { way, ground, has_enemies }| match way {
            Withdrawal::IntoTheFort => {
                WayOff { retreat_to: battle.at.to_string(), label: "the fort".to_owned() }
            }
            Withdrawal::To(to) => {
                let caution = match ground {
                    _ if has_enemies => ", where an enemy stands",
                    Ground::Enemy => ", on enemy ground",
                    Ground::Friendly | Ground::Unowned => "",
                };
                WayOff {
                    retreat_to: board.setting.location_key(to).to_string(),
                    label: format!("{}{caution}", board.label_at(to)),
                }
            }
        };
        refuges(&self.reporter, battle, side).into_iter().map(way_off).collect()
    }

    fn sheet_army(&self, battle: &Battle, squads: &[SquadAccount], is_known: bool) -> SheetArmy {
        let (setting, SquadAccount { faction, army, hungry, .. }) =
            (self.reporter.before.setting(), &squads[0]);
        let title = army.as_ref().map_or("local defence".to_owned(), |id| self.army_title(id));
        let from = army.as_ref().filter(|_| is_known).map(|id| self.reporter.approach(id));
        let origin = from.map(|from| match from {
            Some(from) => format!("It came from {}.", place_name(from, setting)),
            None if setting.is_tactical() => "It was in the square already.".to_owned(),
            None => "It was there already.".to_owned(),
        });
        let hunger = hungry.then(|| {
            format!(
                "It is hungry, which takes {} off its morale.",
                setting.rules.supply.hunger_morale
            )
        });
        SheetArmy {
            title: format!("{}, {title}", faction_name(faction, setting)),
            faction: faction.clone(),
            from: from.flatten().cloned(),
            notes: origin.into_iter().chain(hunger).collect(),
            troops: squads
                .iter()
                .map(|squad| troops(battle, squad, squad.count, setting).to_string())
                .collect(),
        }
    }
}

fn ground_at(world: &World, place: PlaceId, stage: Stage) -> Vec<String> {
    let (setting, holding) = (world.setting(), world.board.places[place]);
    let (cover, figures) = (setting.terrain(place).cover, &setting.rules.battle);
    let protection = match stage {
        Stage::Storm => Some(format!(
            "The walls add {} to the garrison's protection, of the {} that whole ones would.",
            figures.walls_after(world.locals[place].siege),
            figures.walls
        )),
        Stage::Field => (cover > 0)
            .then(|| format!("Its cover adds {cover} to the defence of the side attacked.")),
    };
    let fort = holding
        .fort
        .filter(|_| stage == Stage::Field)
        .map(|holder| format!("The fight is outside a fort of {}.", setting.factions[holder].name));
    let terrain = format!(
        "The terrain is {}{}.",
        setting.terrain_key(place),
        if holding.snow { ", under snow" } else { "" }
    );
    [Some(terrain), protection, fort].into_iter().flatten().collect()
}

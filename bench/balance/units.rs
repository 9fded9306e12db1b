//! Whether each unit type is the best buy in its own situation, and a mixed army better than any other.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use turnpike_engine::{
    model::{Edition, Key, Keyed, Preset, Rules, Trait, Unit},
    rules::Odds,
    scenario::preset_defaults,
    view::View,
};

use crate::load;

const PURSE: u64 = 1_200;

#[derive(Deserialize)]
struct Roster {
    /// The gold spent on each type.
    mixed: BTreeMap<Key, u64>,
    situations: BTreeMap<Key, Situation>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Situation {
    about: String,
    terrain: Option<Key>,
    role: Role,
    behind: Option<Key>,
    against: Vec<Key>,
    pace: u16,
    needs: Vec<Trait>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Role {
    #[default]
    Attack,
    Defend,
    Storm,
}

struct Arena {
    preset: Preset,
    rules: Rules,
    units: Keyed<Unit>,
}

pub fn measure() {
    let rosters: BTreeMap<Preset, Roster> =
        toml::from_str(include_str!("situations.toml")).expect("unreadable situations");
    for (preset, Roster { mixed, situations }) in rosters {
        let (rules, units) = preset_defaults(preset, Edition::Second);
        let arena = Arena { preset, rules, units };
        for (meant, situation) in &situations {
            let buys = Vec::from_iter(arena.troops().filter(|(_, unit)| situation.allows(unit)));
            let mut beaten: Vec<_> = buys
                .par_iter()
                .map(|(id, _)| (arena.costliest_beaten(id, situation), id))
                .collect();
            beaten.sort_by(|a, b| b.cmp(a));
            let verdict = if beaten[0].1 == meant { "" } else { "FAILS " };
            let best =
                Vec::from_iter(beaten.iter().take(3).map(|(gold, id)| format!("{id} {gold}")));
            println!(
                "{verdict}{}, {meant} {}: {}",
                preset.word(),
                situation.about,
                best.join(", ")
            );
        }
        let (mixed, plain) = (Vec::from_iter(mixed), Situation::default());
        let on_land = arena.troops().filter(|(_, unit)| plain.allows(unit));
        let against = |(id, _): &(Key, Unit)| {
            let sides =
                [Role::Attack, Role::Defend].map(|role| Situation { role, ..Situation::default() });
            (
                sides
                    .iter()
                    .map(|side| arena.chance(&mixed, &[(id.clone(), PURSE)], side))
                    .sum::<u32>()
                    / 2,
                id.clone(),
            )
        };
        let (chance, hardest) = on_land.map(against).min().expect("a preset has troops");
        println!("{}, mixed: wins {chance}% against its hardest enemy, {hardest}", preset.word());
    }
}

impl Situation {
    fn allows(&self, unit: &Unit) -> bool {
        let is_able = match self.needs.is_empty() {
            true => !unit.is_vessel() && !unit.traits.has(Trait::Aquatic),
            false => self.needs.iter().any(|&one| unit.traits.has(one)),
        };
        is_able && unit.movement >= self.pace
    }
}

impl Arena {
    fn troops(&self) -> impl Iterator<Item = &(Key, Unit)> {
        self.units.0.iter().filter(|(_, unit)| unit.cost > 0 && !unit.is_baggage())
    }

    fn costliest_beaten(&self, unit: &Key, situation: &Situation) -> u64 {
        let own = match &situation.behind {
            Some(line) => vec![(line.clone(), PURSE * 2 / 3), (unit.clone(), PURSE / 3)],
            None => vec![(unit.clone(), PURSE)],
        };
        let usual = [self.rules.economy.usual_troops.clone()];
        let kinds = if situation.against.is_empty() { &usual[..] } else { &situation.against };
        let purses = Vec::from_iter((100..2 * PURSE).step_by(10));
        let beaten = purses.partition_point(|purse| {
            let enemy =
                Vec::from_iter(kinds.iter().map(|kind| (kind.clone(), purse / kinds.len() as u64)));
            self.chance(&own, &enemy, situation) >= 50
        });
        purses[beaten.saturating_sub(1)]
    }

    /// In percent. Each army is the gold spent on each type.
    fn chance(&self, own: &[(Key, u64)], enemy: &[(Key, u64)], situation: &Situation) -> u32 {
        let squad = |(id, gold): &(Key, u64)| {
            let (_, unit) =
                self.units.0.iter().find(|(known, _)| known == id).expect("no such unit type");
            json!({"unit": id, "count": gold / u64::from(unit.cost)})
        };
        let [attacker, defender] =
            if situation.role == Role::Defend { [enemy, own] } else { [own, enemy] };
        let (is_storm, terrain) = (
            situation.role == Role::Storm,
            situation.terrain.as_ref().unwrap_or(&self.rules.default_terrain),
        );
        let world = load(&json!({
            "format": 1,
            "name": "Arena",
            "rules": {"preset": self.preset, "edition": 2, "tactical": {"maps": false}},
            "map": {"kind": "provinces"},
            "factions": {"red": {}, "blue": {}},
            "places": {"camp": {"terrain": terrain}, "field": {"terrain": terrain, "owner": "blue", "fort": is_storm.then_some("blue")}},
            "armies": {
                "attacker": {"faction": "red", "at": "camp", "squads": Value::from_iter(attacker.iter().map(squad))},
                "defender": {"faction": "blue", "at": "field", "inside": is_storm, "squads": Value::from_iter(defender.iter().map(squad))},
            },
        }));
        let Odds { wins, trials, .. } =
            Odds::of(&View::of_gm(&world), &["attacker"], "defender").expect("they can fight");
        100 * if situation.role == Role::Defend { trials - wins } else { wins } / trials
    }
}

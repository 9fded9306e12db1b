//! Taking one thing from one faction, and refunding its price.

use serde_json::{Value, json};
use turnpike_engine::model::{Trait, Unit};

use crate::load;

type Denial = fn(Value, &str) -> Value;

/// What a sample is meant to reward, and how to deny it.
pub fn of(sample: &str) -> Option<(&'static str, Denial)> {
    let denials: [(_, _, Denial); 3] = [
        ("river-trade", "barges", |scenario, faction| {
            without_units(scenario, faction, &[Trait::Barge])
        }),
        ("iron-road", "the railway", without_rails),
        ("river-line", "engineers and boatmen", |scenario, faction| {
            without_units(scenario, faction, &[Trait::Pontoon, Trait::RiverTransport])
        }),
    ];
    denials
        .into_iter()
        .find(|(name, ..)| sample.contains(name))
        .map(|(_, what, denial)| (what, denial))
}

fn without_units(mut scenario: Value, faction: &str, traits: &[Trait]) -> Value {
    let world = load(&scenario);
    let units = &world.setting().units;
    let is_denied = |unit: &Unit| traits.iter().any(|&one| unit.traits.has(one));
    let mut refund = 0;
    let armies = scenario["armies"].as_object_mut().expect("a sample has armies");
    for army in armies.values_mut().filter(|army| army["faction"] == faction) {
        let mut squads = army["squads"].as_array().cloned().unwrap_or_default();
        let unit = |squad: &Value| {
            &units[squad["unit"]
                .as_str()
                .and_then(|id| units.find(id))
                .expect("it has been validated")]
        };
        for squad in squads.extract_if(.., |squad| is_denied(unit(squad))) {
            refund += u64::from(unit(&squad).cost) * squad["count"].as_u64().unwrap_or(1);
            (army["shuttle"], army["goods"]) = (Value::Null, json!({}));
        }
        army["squads"] = squads.into();
    }
    armies.retain(|_, army| army["squads"] != json!([]) || army["commander"].is_string());
    let spec = &mut scenario["factions"][faction];
    spec["treasury"] = json!(spec["treasury"].as_u64().unwrap_or(0) + refund);
    spec["recruits"] =
        units.entries().filter(|(_, unit)| !is_denied(unit)).map(|(id, _)| json!(id)).collect();
    scenario
}

/// Each stretch of rail that is nearer its fort than any other becomes a road, which costs the same to march on.
fn without_rails(mut scenario: Value, faction: &str) -> Value {
    let world = load(&scenario);
    let (board, setting) = (world.board(), world.setting());
    let grid = setting.map.grid.as_ref().expect("rails are on a grid");
    let distance = |a, b| {
        let [a, b] = [a, b].map(|place| grid.cell(place));
        a.column.abs_diff(b.column) + a.row.abs_diff(b.row)
    };
    let is_its_own = |square: &&str| {
        let square = setting.map.places.find(square).expect("it has been validated");
        let forts = board
            .places
            .iter_enumerated()
            .filter_map(|(place, holding)| Some((distance(place, square), holding.fort?)));
        let nearest = forts.filter(|&(_, holder)| !setting.factions[holder].independent).min();
        nearest.is_some_and(|(_, holder)| &*setting.faction_key(holder) == faction)
    };
    let lines = scenario["map"]["rails"].take();
    let (mut roads, mut rails) =
        (scenario["map"]["roads"].as_array().cloned().unwrap_or_default(), Vec::new());
    for line in lines.as_array().into_iter().flatten().filter_map(Value::as_str) {
        for stretch in Vec::from_iter(line.split_whitespace()).windows(2) {
            if stretch.iter().all(is_its_own) { &mut roads } else { &mut rails }
                .push(json!(stretch.join(" ")));
        }
    }
    (scenario["map"]["roads"], scenario["map"]["rails"]) = (roads.into(), rails.into());
    scenario
}

//! V2: changing what a faction can't see changes nothing that it is shown.

use serde_json::{Value, json};
use turnpike_engine::{
    FactionId, View, World, event::Event, movement::Planner, orders::check, report::Report, rules::Fog, turn::Orders,
};

use super::{
    campaign::{Played, load, resolve},
    for_all_turns,
};
use crate::game::{merged, state, table};

/// Everything that a faction is shown before the turn, with its answers to everybody's orders.
fn shown(world: &World, faction: FactionId, orders: &Orders) -> String {
    let view = View::of(world, faction);
    let receipts: Vec<_> = orders.values().map(|text| check(&view, text)).collect();
    let reach: Vec<_> = view.armies.iter().map(|army| Planner::new(&view, army).reach()).collect();
    format!("{receipts:?} {reach:?} {:?}", Report::opening(world, Some(faction)))
}

/// V1, worked out afresh from the scenario.
fn in_sight(scenario: &Value, side: &[&Value], place: &Value) -> bool {
    let is_lookout = |place: &Value| {
        let mut armies = scenario["armies"].as_object().unwrap().values();
        side.contains(&&scenario["places"][place.as_str().unwrap()]["owner"])
            || armies.any(|army| army["at"] == *place && side.contains(&&army["faction"]))
    };
    let borders = scenario["map"]["borders"].as_array().unwrap().iter();
    let around = borders.map(|border| border["between"].as_array().unwrap()).filter(|ends| ends.contains(place));
    scenario["rules"]["fog"] == "none" || around.flatten().chain([place]).any(is_lookout)
}

#[test]
fn checks_reach_and_positions_ignore_what_is_unseen() {
    for_all_turns(20, |Played { before, orders, .. }| {
        let scenario = state(before);
        for faction in before.setting().players() {
            let own = json!(before.setting().faction_key(faction));
            let allies = scenario["factions"][own.as_str().unwrap()]["allies"].as_array().into_iter().flatten();
            let side: Vec<_> = allies.chain([&own]).collect();
            let mut changed = scenario.clone();
            changed["armies"].as_object_mut().unwrap().retain(|_, army| {
                side.contains(&&army["faction"]) || (army["hidden"] != true && in_sight(&scenario, &side, &army["at"]))
            });
            for (id, place) in changed["places"].as_object_mut().unwrap() {
                if !in_sight(&scenario, &side, &json!(id)) {
                    (place["defence"], place["unrest"]) = (json!(77), json!(77));
                }
            }
            assert_eq!(shown(&load(&changed), faction, orders), shown(before, faction, orders));
        }
    });
}

/// Two more factions: they fight on an island, and one lies hidden in the midst of the others.
const STRANGERS: &str = "
    factions = { x = {}, y = {} }
    places.island = { owner = 'y', defence = 9 }
    units.shade = { move = 9, stealth = 65535, traits = ['stealthy'] }
    armies.x1 = { faction = 'x', at = 'island', commander = 'knight' }
    armies.x2 = { faction = 'x', at = 0, commander = 'shade', hidden = true }
    armies.x3 = { faction = 'x', at = 1, commander = 'shade', hidden = true, travel = 2 }";

#[test]
fn reports_ignore_hidden_armies_and_distant_wars() {
    for_all_turns(30, |Played { before, orders, outcome }| {
        let haunted = load(&merged(state(before), table(STRANGERS)));
        let other = resolve(&haunted, orders);
        let found = other.events.iter().any(|event| matches!(event, Event::Found { faction, .. } if &**faction == "x"));
        if found || before.setting().rules.fog == Fog::None {
            return;
        }
        // The new factions sort last, so the others keep their indices.
        for reader in before.setting().players().map(Some) {
            assert_eq!(Report::of_turn(&haunted, &other, reader), Report::of_turn(before, outcome, reader));
        }
    });
}

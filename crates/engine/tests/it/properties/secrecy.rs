//! V2: changing what a faction can't see changes nothing that it is shown.

use serde_json::{Value, json};
use turnpike_engine::{
    bot::{self, Level},
    model::{FactionId, Fog, World},
    orders::Draft,
    rules::Reach,
    text::{Goal, Menu, Narrator, Receipt, Rehearsal, Report},
    turn::{Event, Orders},
    view::View,
};

use super::{
    campaign::{Played, load, resolve},
    for_all_turns_and_fogs,
};
use crate::game::{merged, state, table};

/// Everything that a faction is shown before the turn, with its answers to everybody's orders.
fn shown(world: &World, faction: FactionId, orders: &Orders) -> String {
    let view = View::of(world, faction);
    let receipts: Vec<_> = orders.values().map(|text| Receipt::for_orders(&view, text)).collect();
    let reach: Vec<_> = view.armies.iter().map(|army| Reach::of(&view, army)).collect();
    let draft = Draft::new(&view, "");
    let menus: Vec<_> = view
        .armies
        .iter()
        .take(2)
        .map(|army| Menu::of(&draft, Some(&army.id), None, None))
        .collect();
    let places = view.sightings().take(1).map(|seen| &**view.setting().map.places.key(seen.at));
    let places = Vec::from_iter(places.map(|place| Menu::of(&draft, None, Some(place), None)));
    let own = orders.get(&faction).map_or("", String::as_str);
    let (goals, trial) =
        (Goal::all(&view), Rehearsal::of(&view).play(own, &Default::default(), ""));
    format!(
        "{receipts:?} {reach:?} {menus:?} {places:?} {goals:?} {trial:?} {:?} {}",
        Report::opening(world, Some(faction)),
        bot::orders(&view, Level::Hard, "")
    )
}

fn are_friends(world: &World, a: &Value, b: &Value) -> bool {
    let [a, b] = [a, b].map(|key| key.as_str().and_then(|key| world.setting().factions.find(key)));
    a.zip(b).is_some_and(|(a, b)| world.board().friends(a, b))
}

/// V1, worked out afresh from the scenario.
fn in_sight(world: &World, scenario: &Value, side: &[&Value], place: &Value) -> bool {
    let is_lookout = |place: &Value| {
        let mut armies = scenario["armies"].as_object().unwrap().values();
        let land = &scenario["places"][place.as_str().unwrap()];
        let mut villages = scenario["villages"].as_object().into_iter().flatten();
        let has_a_seat = side.contains(&&land["fort"])
            || villages.any(|(_, one)| one["at"] == *place && side.contains(&&one["faction"]));
        side.contains(&&land["owner"])
            || (has_a_seat && are_friends(world, side[0], &land["owner"]))
            || armies.any(|army| army["at"] == *place && side.contains(&&army["faction"]))
    };
    let map = &world.setting().map;
    let mut around = map.borders(map.places.find(place.as_str().unwrap()).unwrap()).iter();
    scenario["rules"]["fog"] == "none"
        || is_lookout(place)
        || around.any(|border| is_lookout(&json!(map.places.key(border.to))))
}

#[test]
fn checks_reach_menus_and_positions_ignore_what_is_unseen() {
    for_all_turns_and_fogs(16, assert_nothing_leaks);
}

pub fn assert_nothing_leaks(Played { before, orders, .. }: &Played) {
    let scenario = state(before);
    for faction in before.setting().players() {
        let own = json!(before.setting().faction_key(faction));
        let allies =
            scenario["factions"][own.as_str().unwrap()]["allies"].as_array().into_iter().flatten();
        let shares_sight = scenario["rules"]["shared_sight"] != false;
        let side: Vec<_> = [&own].into_iter().chain(allies.filter(|_| shares_sight)).collect();
        let mut changed = scenario.clone();
        changed["armies"].as_object_mut().unwrap().retain(|_, army| {
            side.contains(&&army["faction"])
                || (army["hidden"] != true && in_sight(before, &scenario, &side, &army["at"]))
        });
        for (id, place) in changed["places"].as_object_mut().unwrap() {
            if !in_sight(before, &scenario, &side, &json!(id)) {
                (place["defence"], place["unrest"]) = (json!(77), json!(77));
                if scenario["rules"]["fog"] == "explored" {
                    disguise(id, place, &scenario, &own, &side);
                }
            }
        }
        for (_, other) in
            changed["factions"].as_object_mut().unwrap().iter_mut().filter(|(id, _)| **id != own)
        {
            let offers = other["offers"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|&to| *to == own)
                .cloned()
                .collect();
            (other["treasury"], other["offers"], other["explored"]) =
                (json!(77), offers, json!({}));
        }
        if let Some(routes) = changed.get_mut("routes").and_then(Value::as_object_mut) {
            let serves = |route: &Value| {
                are_friends(before, &own, &route["faction"]) && route["status"] == "approved"
            };
            routes.retain(|_, route| route["faction"] == own || serves(route));
        }
        let villages =
            changed.get_mut("villages").and_then(Value::as_object_mut).into_iter().flatten();
        villages.filter(|(_, village)| village["faction"] != own).for_each(|(_, village)| {
            village["cargo"] = json!(77);
            if village.get("goods").is_some() {
                village["goods"] = json!({});
            }
        });
        for place in changed["places"]
            .as_object_mut()
            .unwrap()
            .values_mut()
            .filter(|place| place["fort"] != own && place.get("goods").is_some())
        {
            place["goods"] = json!({});
        }
        let [altered, real] = [&load(&changed), before].map(|world| shown(world, faction, orders));
        let parts = |shown: &str| Vec::from_iter(shown.split(" }").map(str::to_owned));
        let leak = parts(&altered).into_iter().zip(parts(&real)).find(|(a, b)| a != b);
        assert!(altered == real, "{own} is shown {leak:#?}");
    }
}

/// Changes the state of a place that is out of sight, and its geography too if it has never been
/// seen.
fn disguise(id: &str, place: &mut Value, scenario: &Value, own: &Value, side: &[&Value]) {
    let any = |table: &str, key: &str| {
        scenario[table].as_object().into_iter().flatten().any(|(_, one)| one[key] == id)
    };
    // Word comes from forts, from villages and from where an army is bound.
    if side.contains(&&place["fort"]) || any("villages", "at") || any("armies", "travel") {
        return;
    }
    (place["heat"], place["snow"], place["owner"]) = (json!(-7), json!(true), Value::Null);
    if scenario["factions"][own.as_str().unwrap()]["explored"].get(id).is_none() {
        (place["name"], place["income"], place["elevation"]) =
            (json!(format!("Nowhere {id}")), json!(77), json!(7));
        if place["terrain"] == "plains" {
            place["terrain"] = json!("swamp");
        }
    }
}

/// Two more factions: they fight on an island, and one lies hidden in the midst of the others.
const STRANGERS: &str = "
    factions = { x = {}, y = {} }
    places.island = { owner = 'y', defence = 9 }
    units.shade = { move = 9, stealth = 65535, traits = ['stealthy'] }
    armies.x1 = { faction = 'x', at = 'island', commander = 'knight' }
    armies.x2 = { faction = 'x', at = 0, commander = 'shade', hidden = true }
    armies.x3 = { faction = 'x', at = 1, commander = 'shade', hidden = true, travel = 2 }";

/// On hexes: one lies hidden, and has a route and a proposal beside each of the others'.
fn strangers_on_hexes(scenario: &Value) -> Value {
    let mut strangers = table(
        "factions.x = {}
         units.shade = { move = 9, stealth = 65535, traits = ['stealthy', 'barge'] }
         armies.x1 = { faction = 'x', at = '0303', commander = 'shade', hidden = true, cargo = 9 }",
    );
    for (id, route) in scenario["routes"].as_object().into_iter().flatten() {
        for status in ["approved", "proposed"] {
            strangers["routes"][format!("{status}_{id}")] =
                merged(route.clone(), json!({ "faction": "x", "status": status }));
        }
    }
    strangers
}

#[test]
fn reports_ignore_hidden_armies_and_distant_wars() {
    let compared = std::cell::Cell::new(0);
    for_all_turns_and_fogs(24, |Played { before, orders, .. }| {
        let scenario = state(before);
        let strangers = if scenario["map"]["kind"] == "hexes" {
            strangers_on_hexes(&scenario)
        } else {
            table(STRANGERS)
        };
        // Unit types are public, so both worlds have the strangers'.
        let before = &load(&merged(scenario.clone(), json!({ "units": strangers["units"] })));
        let (haunted, outcome) = (load(&merged(scenario, strangers)), &resolve(before, orders));
        let other = resolve(&haunted, orders);
        let found = other
            .events
            .iter()
            .any(|event| matches!(event, Event::Found { faction, .. } if &**faction == "x"));
        if found || before.setting().rules.fog == Fog::None {
            return;
        }
        // The new factions sort last, so the others keep their indices.
        for reader in before.setting().players().map(Some) {
            let mut told = json!(Narrator::new(&haunted, &other).report(reader));
            // V1: who owns the strangers' land is public.
            if let Some(owners) = told.get_mut("owners").and_then(|owners| owners.as_object_mut()) {
                owners.retain(|_, owner| owner != "x" && owner != "y");
            }
            assert_eq!(told, json!(Narrator::new(before, outcome).report(reader)));
        }
        compared.set(compared.get() + 1);
    });
    assert!(compared.get() >= 50, "only {} turns were compared", compared.get());
}

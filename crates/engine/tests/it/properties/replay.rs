//! A turn can be played again from anything that was saved, and its events account for it.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde_json::json;
use turnpike_engine::{
    Key, View, World,
    event::{CargoMoved, Event, VillageDeed},
    report::Report,
    scenario::Snapshot,
    turn::{Orders, Outcome},
};

use super::{
    campaign::{Campaign, Played, load, resolve},
    for_all_campaigns, for_all_turns, for_all_turns_and_fogs,
};
use crate::game::state;

pub fn bytes(outcome: &Outcome) -> String {
    serde_json::to_string(&(outcome.world.to_scenario(), &outcome.events)).unwrap()
}

/// Guards the other properties against a generator that has become too tame.
#[test]
fn random_campaigns_bring_about_every_kind_of_event() {
    let seen = RefCell::new(BTreeSet::new());
    for_all_turns(120, |Played { outcome, .. }| {
        for event in outcome.events.iter().map(|event| json!(event)) {
            seen.borrow_mut().extend(["kind", "stage", "fate"].map(|key| event[key].as_str().map(str::to_owned)));
        }
    });
    let wanted = "refused gave failed moved halted meeting found battle storm captured fort-taken \
                  escaped into-fort enemy-ground nowhere-to-go caught-in-fort \
                  cargo wrecked village route-proposed route-ended stranded \
                  income recruited defence-raised levy-failed alliance";
    let missing: Vec<_> = wanted.split(' ').filter(|&word| !seen.borrow().contains(&Some(word.to_owned()))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_state_loads_again_and_gives_the_same_bytes() {
    for_all_turns_and_fogs(30, |Played { before, orders, outcome }| {
        let again = resolve(&load(&state(before)), orders);
        assert_eq!(bytes(&again), bytes(outcome));
        let report = |outcome| Report::of_turn(before, outcome, None).text(&[]);
        assert_eq!(report(&again), report(outcome));
    });
}

#[test]
fn a_snapshot_restores_over_the_first_scenario() {
    let test = |campaign: Campaign| {
        let turns = campaign.play();
        for Played { before, orders, outcome } in &turns {
            let snapshot: Snapshot = serde_json::from_value(json!(before.snapshot())).unwrap();
            let restored = snapshot.restore(turns[0].before.to_scenario()).unwrap();
            assert_eq!(bytes(&resolve(&restored, orders)), bytes(outcome));
        }
    };
    for_all_campaigns(20, test);
    for_all_campaigns(10, |campaign| test(campaign.unexplored()));
}

#[test]
fn the_order_of_a_file_and_of_submissions_changes_nothing() {
    for_all_turns(25, |Played { before, orders, outcome }| {
        let mut scenario = before.to_scenario();
        scenario.armies.0.reverse();
        scenario.places.0.reverse();
        scenario.factions.0.reverse();
        scenario.units.0.reverse();
        scenario.villages.0.reverse();
        scenario.routes.0.reverse();
        scenario.map.rivers.reverse();
        scenario.map.borders.reverse();
        scenario.map.borders.iter_mut().for_each(|border| border.between.reverse());
        scenario.factions.0.iter_mut().for_each(|(_, faction)| faction.allies.reverse());
        let orders: Orders = orders.clone().into_iter().rev().collect();
        assert_eq!(bytes(&resolve(&scenario.validate().unwrap().world, &orders)), bytes(outcome));
    });
}

/// Soldiers by army and unit type.
#[derive(Debug, Default, PartialEq)]
struct Ledger(BTreeMap<(Key, Key), u64>);

impl Ledger {
    fn of(world: &World) -> Self {
        let mut ledger = Self::default();
        for (id, army) in world.to_scenario().armies.iter() {
            army.commander.iter().for_each(|unit| ledger.transfer(None, Some(id), unit, 1));
            army.squads.iter().for_each(|squad| ledger.transfer(None, Some(id), &squad.unit, squad.count));
        }
        ledger
    }

    fn transfer(&mut self, from: Option<&Key>, to: Option<&Key>, unit: &Key, count: u64) {
        if let Some(from) = from {
            let held = self.0.entry((from.clone(), unit.clone())).or_default();
            *held = held.checked_sub(count).unwrap();
        }
        if let Some(to) = to {
            *self.0.entry((to.clone(), unit.clone())).or_default() += count;
        }
        self.0.retain(|_, count| *count > 0);
    }

    fn enter(&mut self, event: &Event) {
        match event {
            Event::Gave { army, to, unit, count, .. } => self.transfer(Some(army), Some(to), unit, *count),
            Event::Recruited { army, unit, count, .. } => self.transfer(None, Some(army), unit, *count),
            Event::Battle(battle) => {
                battle
                    .squads
                    .iter()
                    .for_each(|squad| self.transfer(squad.army.as_ref(), None, &squad.unit, squad.lost));
                let by_round: u64 = battle.rounds.iter().map(|round| round.attacker_lost + round.defender_lost).sum();
                assert_eq!(by_round, battle.squads.iter().map(|squad| squad.lost).sum::<u64>());
            }
            Event::Retreated(part) => {
                let squads = part.squads.iter().map(|squad| (&squad.unit, squad.count));
                for (unit, count) in squads.chain(part.commander.iter().map(|unit| (unit, 1))) {
                    self.transfer(Some(&part.army), part.now.as_ref(), unit, count);
                }
            }
            Event::Wrecked { army, commander, squads, .. } => {
                commander.iter().for_each(|unit| self.transfer(Some(army), None, unit, 1));
                squads.iter().for_each(|squad| self.transfer(Some(army), None, &squad.unit, squad.count));
            }
            _ => {}
        }
    }
}

/// By fleet or village.
fn cargo(world: &World) -> BTreeMap<Key, u64> {
    let scenario = world.to_scenario();
    let stores = scenario.villages.iter().map(|(id, village)| (id.clone(), village.cargo));
    scenario
        .armies
        .iter()
        .map(|(id, army)| (id.clone(), army.cargo))
        .chain(stores)
        .filter(|&(_, cargo)| cargo > 0)
        .collect()
}

#[test]
fn events_account_for_all_cargo() {
    for_all_turns(60, |Played { before, outcome, .. }| {
        let mut held = cargo(before);
        for event in &outcome.events {
            let (from, to, amount) = match event {
                Event::Cargo { army, amount, moved, .. } => match moved {
                    CargoMoved::Loaded { village } => (village, Some(army), Some(*amount)),
                    CargoMoved::Unloaded { village: to } | CargoMoved::Given { to } => (army, Some(to), Some(*amount)),
                    CargoMoved::Dumped => (army, None, Some(*amount)),
                },
                Event::Wrecked { army, cargo, .. } => (army, None, Some(*cargo)),
                Event::Retreated(part) if part.fate.is_fatal() && outcome.world.army(&part.army).is_none() => {
                    (&part.army, None, None)
                }
                Event::Village { village, deed: VillageDeed::Abandoned | VillageDeed::Razed, .. } => {
                    (village, None, None)
                }
                _ => continue,
            };
            let source = held.entry(from.clone()).or_default();
            let amount = amount.unwrap_or(*source);
            *source = source.checked_sub(amount).unwrap();
            to.into_iter().for_each(|to| *held.entry(to.clone()).or_default() += amount);
        }
        held.retain(|_, cargo| *cargo > 0);
        assert_eq!(held, cargo(&outcome.world));
    });
}

#[test]
fn events_account_for_every_soldier_and_coin() {
    for_all_turns(80, assert_accounted_for);
}

pub fn assert_accounted_for(Played { before, outcome, .. }: &Played) {
    let mut ledger = Ledger::of(before);
    outcome.events.iter().for_each(|event| ledger.enter(event));
    assert_eq!(ledger, Ledger::of(&outcome.world));

    for faction in before.setting().players() {
        let key = before.setting().faction_key(faction);
        let change = |event: &Event| match event {
            Event::Income { faction, amount } if *faction == key => i128::from(*amount),
            Event::Recruited { faction, cost, .. } | Event::DefenceRaised { faction, cost, .. } if *faction == key => {
                -i128::from(*cost)
            }
            _ => 0,
        };
        let [had, has] = [before, &outcome.world].map(|world| i128::from(View::of(world, faction).treasury));
        assert_eq!(had + outcome.events.iter().map(change).sum::<i128>(), has);
    }
}

#[test]
fn a_report_survives_json() {
    for_all_turns_and_fogs(14, |Played { before, outcome, .. }| {
        for reader in before.setting().players().map(Some).chain([None]) {
            let report = Report::of_turn(before, outcome, reader);
            assert_eq!(serde_json::from_str::<Report>(&serde_json::to_string(&report).unwrap()).unwrap(), report);
        }
    });
}

//! A turn's events account for every soldier, coin and piece of cargo.

use std::collections::BTreeMap;

use turnpike_engine::{
    model::{CargoMoved, Key, World},
    scenario::Scenario,
    turn::{Event, Outcome, VillageDeed},
    view::View,
};

use super::{campaign::Played, for_all_turns};

/// Soldiers by army and unit type.
#[derive(Debug, Default, PartialEq)]
struct Ledger(BTreeMap<(Key, Key), u64>);

impl Ledger {
    fn of(world: &World) -> Self {
        let mut ledger = Self::default();
        for (id, army) in Scenario::of(world).armies.iter() {
            army.commander.iter().for_each(|unit| ledger.transfer(None, Some(id), unit, 1));
            army.squads
                .iter()
                .for_each(|squad| ledger.transfer(None, Some(id), &squad.unit, squad.count));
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
            Event::Gave { army, to, unit, count, .. } => {
                self.transfer(Some(army), Some(to), unit, *count)
            }
            Event::Recruited { army, unit, count, .. } => {
                self.transfer(None, Some(army), unit, *count)
            }
            Event::Battle(battle) => {
                battle.squads.iter().for_each(|squad| {
                    self.transfer(squad.army.as_ref(), None, &squad.unit, squad.lost)
                });
                let by_round: u64 = battle
                    .rounds
                    .iter()
                    .map(|round| round.attacker_lost + round.defender_lost)
                    .sum();
                assert_eq!(by_round, battle.squads.iter().map(|squad| squad.lost).sum::<u64>());
            }
            Event::Retreated(part) => {
                let squads = part.squads.iter().map(|squad| (&squad.unit, squad.count));
                for (unit, count) in squads.chain(part.commander.iter().map(|unit| (unit, 1))) {
                    self.transfer(Some(&part.army), part.now.as_ref(), unit, count);
                }
            }
            Event::Hungry { army, lost, .. } | Event::Avoided { army, lost, .. } => {
                lost.iter()
                    .for_each(|squad| self.transfer(Some(army), None, &squad.unit, squad.count));
            }
            Event::Gift { army, to, squads, .. } => {
                squads.iter().for_each(|squad| {
                    self.transfer(Some(army), Some(to), &squad.unit, squad.count)
                });
            }
            Event::Wrecked { army, commander, squads, .. }
            | Event::Disbanded { army, commander, squads, .. } => {
                commander.iter().for_each(|unit| self.transfer(Some(army), None, unit, 1));
                squads
                    .iter()
                    .for_each(|squad| self.transfer(Some(army), None, &squad.unit, squad.count));
            }
            _ => {}
        }
    }
}

/// By fleet or village.
fn cargo(world: &World) -> BTreeMap<Key, u64> {
    let scenario = Scenario::of(world);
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
        if before.setting().has_goods() {
            return assert_goods_accounted_for(before, outcome);
        }
        let mut held = cargo(before);
        for event in &outcome.events {
            let (from, to, amount) = match event {
                Event::Cargo { army, amount, moved, .. } => match moved {
                    CargoMoved::Loaded { village } => (village, Some(army), Some(*amount)),
                    CargoMoved::Unloaded { village: to } | CargoMoved::Given { to } => {
                        (army, Some(to), Some(*amount))
                    }
                    _ => (army, None, Some(*amount)),
                },
                Event::Wrecked { army, cargo, .. } => (army, None, Some(*cargo)),
                Event::Retreated(part)
                    if part.fate.is_fatal() && outcome.world.army(&part.army).is_none() =>
                {
                    (&part.army, None, None)
                }
                Event::Village {
                    village,
                    deed: VillageDeed::Abandoned | VillageDeed::Razed,
                    ..
                } => (village, None, None),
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

/// All the food and wares in stores and holds, by kind.
fn goods(world: &World) -> BTreeMap<Key, i128> {
    let (scenario, mut all) = (Scenario::of(world), BTreeMap::new());
    let stores = scenario
        .villages
        .iter()
        .map(|(_, one)| &one.goods)
        .chain(scenario.places.iter().map(|(_, one)| &one.goods));
    for (good, amount) in stores
        .flatten()
        .chain(scenario.armies.iter().map(|(_, army)| &army.goods))
        .flat_map(|goods| goods.iter())
    {
        *all.entry(good.clone()).or_default() += i128::from(*amount);
    }
    all
}

/// None come from nowhere, and none go missing unless an army or a village does.
fn assert_goods_accounted_for(before: &World, outcome: &Outcome) {
    let (mut expected, mut has_losses) = (goods(before), false);
    let mut change = |good: &str, amount: i128| *expected.entry(good.into()).or_default() += amount;
    for event in &outcome.events {
        match event {
            Event::Provisions { eaten, made, .. } => {
                change("food", -i128::from(*eaten));
                made.iter().for_each(|(good, &amount)| change(good, amount.into()));
            }
            Event::Sold { good, amount, .. }
            | Event::Cargo { good: Some(good), amount, moved: CargoMoved::Dumped, .. } => {
                change(good, -i128::from(*amount))
            }
            Event::Retreated(_)
            | Event::Wrecked { .. }
            | Event::Village { deed: VillageDeed::Abandoned | VillageDeed::Razed, .. } => {
                has_losses = true
            }
            _ => {}
        }
    }
    let found = goods(&outcome.world);
    for good in expected.keys().chain(found.keys()) {
        let [expected, found] =
            [&expected, &found].map(|goods| goods.get(good).copied().unwrap_or(0));
        assert!(
            found == expected || (has_losses && found < expected),
            "{found} {good}, not {expected}"
        );
    }
}

pub fn assert_accounted_for(Played { before, outcome, .. }: &Played) {
    assert_goods_accounted_for(before, outcome);
    let mut ledger = Ledger::of(before);
    outcome.events.iter().for_each(|event| ledger.enter(event));
    assert_eq!(ledger, Ledger::of(&outcome.world));

    for faction in before.setting().players() {
        let key = before.setting().faction_key(faction);
        let change = |event: &Event| match event {
            Event::Paid { faction, amount, .. } if *faction == key => -i128::from(*amount),
            Event::Income { faction, amount }
            | Event::Sold { faction, gold: amount, .. }
            | Event::Paid { to: faction, amount, .. }
                if *faction == key =>
            {
                i128::from(*amount)
            }
            Event::Recruited { faction, cost, .. }
            | Event::DefenceRaised { faction, cost, .. }
            | Event::Spent { faction, cost, .. }
                if *faction == key =>
            {
                -i128::from(*cost)
            }
            _ => 0,
        };
        let [had, has] =
            [before, &outcome.world].map(|world| i128::from(View::of(world, faction).treasury));
        assert_eq!(had + outcome.events.iter().map(change).sum::<i128>(), has);
    }
}

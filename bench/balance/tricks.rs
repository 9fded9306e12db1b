//! Sparring scripts, each with one idea. They write more than can be done, and leave it to the checker to refuse the rest.

use std::{collections::BTreeSet, fmt::Write};

use turnpike_engine::{
    bot::{self, Level},
    model::{Army, Ground, PlaceId, Search, Trait, Unit},
    rules::Planner,
    view::View,
};

type Script = fn(&View) -> String;

pub const ALL: [(&str, Script); 7] = [
    ("grab", |view| swarm(view, false)),
    ("settle", |view| swarm(view, true)),
    ("rush", |view| horde(view, &forts(view), usual_troops(view))),
    ("goals", |view| horde(view, &goals(view), usual_troops(view))),
    ("raid", |view| horde(view, &villages(view), horse(view))),
    ("home", |view| peaceful(view, false)),
    ("merchant", |view| peaceful(view, true)),
];

type Troops<'a> = (&'a str, &'a Unit);

fn usual_troops<'a>(view: &View<'a>) -> Troops<'a> {
    let (units, usual) = (&view.setting().units, &view.setting().rules.economy.usual_troops);
    (usual, &units[units.find(usual).expect("every preset has usual troops")])
}

fn horse<'a>(view: &View<'a>) -> Troops<'a> {
    let mounted =
        view.setting().units.entries().filter(|(_, unit)| unit.traits.has(Trait::Mounted));
    mounted.min_by_key(|(_, unit)| unit.cost).map_or(usual_troops(view), |(id, unit)| (id, unit))
}

fn places<'v>(view: &'v View) -> impl Iterator<Item = PlaceId> + 'v {
    view.setting().map.places.ids()
}

fn is_foreign(view: &View, place: PlaceId) -> bool {
    let has_an_enemy_fort =
        view.board.places[place].fort.is_some_and(|holder| !view.is_friend(holder));
    has_an_enemy_fort
        || view.faction.is_some_and(|own| view.board.ground(own, place) != Ground::Friendly)
}

fn forts(view: &View) -> Vec<PlaceId> {
    let is_a_rivals =
        |holder| !view.is_friend(holder) && !view.setting().factions[holder].independent;
    let forts = Vec::from_iter(
        places(view).filter(|&place| view.board.places[place].fort.is_some_and(is_a_rivals)),
    );
    if forts.is_empty() { goals(view) } else { forts }
}

/// The places that win, or else whatever has an owner.
fn goals(view: &View) -> Vec<PlaceId> {
    let (setting, hold) = (view.setting(), &view.setting().victory.hold);
    let is_a_goal = |&place: &PlaceId| match hold.is_empty() {
        true => view.board.places[place].owner.is_some(),
        false => hold.contains(&setting.place_key(place)),
    };
    places(view).filter(is_a_goal).filter(|&place| is_foreign(view, place)).collect()
}

fn villages(view: &View) -> Vec<PlaceId> {
    let villages = Vec::from_iter(
        view.board.villages.iter().filter(|one| !view.is_friend(one.faction)).map(|one| one.at),
    );
    if villages.is_empty() { goals(view) } else { villages }
}

fn nearest(view: &View, from: PlaceId, is_wanted: impl Fn(PlaceId) -> bool) -> Option<PlaceId> {
    let mut search = Search::new([from]);
    loop {
        let (place, _) = search.settle()?;
        if is_wanted(place) {
            return Some(place);
        }
        search.offer_steps(place, view.setting().map.neighbours(place));
    }
}

/// Spends what it has on armies of at most so many, wherever it can.
fn recruit(view: &View, (id, unit): Troops, size: u64, mut gold: u64, orders: &mut String) {
    let (setting, figures) = (view.setting(), &view.setting().rules.economy);
    let officer =
        if setting.rules.commanders_needed { 2 * u64::from(figures.commander_cost) } else { 0 };
    let is_own = |faction| Some(faction) == view.faction;
    let is_a_site = |&place: &PlaceId| {
        view.board.places[place].fort.is_some_and(is_own)
            || view.board.villages_at(place).any(|one| is_own(one.faction))
    };
    for site in places(view).filter(is_a_site).map(|place| setting.place_key(place)) {
        let count = (gold.saturating_sub(officer) / u64::from(unit.cost)).min(size);
        if count * u64::from(unit.cost) >= 100 {
            if officer > 0 {
                _ = writeln!(orders, "recruit commander {} at {site}", figures.usual_commander);
            }
            _ = writeln!(orders, "recruit {count} {id} at {site}");
            gold -= officer + count * u64::from(unit.cost);
        }
    }
}

/// Everybody makes for the nearest target, joining up on the way, and fights whatever is there.
fn horde(view: &View, targets: &[PlaceId], troops: Troops) -> String {
    let (mut orders, setting) = (String::new(), view.setting());
    let armies = Vec::from_iter(view.armies.iter().filter(|army| !army.is_carrier(setting)));
    let leader = armies.iter().max_by_key(|army| army.numbers());
    let target =
        leader.and_then(|leader| nearest(view, leader.at, |place| targets.contains(&place)));
    for army in &armies {
        let largest = armies
            .iter()
            .filter(|other| other.at == army.at)
            .max_by_key(|other| (other.commander.is_some(), other.numbers()));
        if let Some(largest) = largest.filter(|largest| largest.id != army.id) {
            _ = writeln!(orders, "{} merge into {}", army.id, largest.id);
        }
        let mut enemies = view
            .scene(army.at)
            .into_iter()
            .flat_map(|scene| &scene.sightings)
            .filter(|seen| !seen.inside);
        _ = match (target, enemies.next()) {
            _ if view.is_besieged(army) => writeln!(orders, "{} sally", army.id),
            (Some(target), _) if target != army.at => {
                writeln!(orders, "{} travel to {}", army.id, setting.place_key(target))
            }
            (_, Some(enemy)) if setting.is_tactical() => {
                writeln!(orders, "{} attack {}", army.id, enemy.id)
            }
            _ => writeln!(orders, "{0} patrol\n{0} storm", army.id),
        };
    }
    recruit(view, troops, 39, view.treasury, &mut orders);
    orders
}

/// The smallest armies that can take land, each to the nearest that nobody holds against it.
fn swarm(view: &View, settles: bool) -> String {
    let (mut orders, setting, mut taken) = (String::new(), view.setting(), BTreeSet::new());
    let (party, price) =
        (u64::from(setting.rules.land.party).max(1), u64::from(setting.rules.land.village_cost));
    let mut gold = view.treasury;
    for army in view.armies.iter().filter(|army| !army.is_fleet(setting)) {
        let is_clear = |place| view.board.villages_at(place).next().is_none();
        let has_room = is_clear(army.at) && setting.map.neighbours(army.at).all(is_clear);
        let founds = settles
            && !setting.rules.land.no_founding
            && has_room
            && gold >= price
            && army.numbers() >= 10;
        if !setting.rules.commanders_needed {
            split(view, army, party, &mut orders);
        }
        if founds {
            gold -= price;
            _ = writeln!(orders, "{} found village Camp {}", army.id, setting.place_key(army.at));
            continue;
        }
        let is_open = |place| {
            let is_undefended = view
                .scene(place)
                .is_none_or(|scene| scene.defence < army.numbers() && scene.sightings.is_empty());
            is_undefended
                && is_foreign(view, place)
                && setting.terrain(place).is_land()
                && !taken.contains(&place)
        };
        let reach =
            Planner::new(view, army).reach().into_iter().filter(|&(place, _)| is_open(place));
        let best = reach.max_by_key(|&(place, cost)| {
            (view.board.villages_at(place).count(), setting.map.places[place].income, -cost)
        });
        if let Some(place) =
            best.map(|(place, _)| place).or_else(|| nearest(view, army.at, is_open))
        {
            taken.insert(place);
            _ = writeln!(orders, "{} travel to {}", army.id, setting.place_key(place));
        }
    }
    recruit(
        view,
        usual_troops(view),
        if setting.rules.commanders_needed { 12 } else { 40 },
        gold,
        &mut orders,
    );
    orders
}

fn split(view: &View, army: &Army, party: u64, orders: &mut String) {
    let units = &view.setting().units;
    for (index, squad) in army.squads.iter().enumerate() {
        let size = party.div_ceil(units[squad.unit].cost.max(1).into());
        for _ in u64::from(index == 0)..squad.count / size {
            _ = writeln!(orders, "{} detach {size} {}", army.id, units.key(squad.unit));
        }
    }
}

/// The computer's own orders, without any move onto an enemy's land. Unless it `roams`, it keeps to its own.
fn peaceful(view: &View, roams: bool) -> String {
    let is_kept = |line: &&str| {
        let goal = line
            .split_once(" attack ")
            .and_then(|(_, goal)| view.setting().map.places.find(goal.split(' ').next()?));
        goal.is_none_or(|goal| {
            view.board.places[goal].owner.map_or(roams, |owner| view.is_friend(owner))
        })
    };
    bot::orders(view, Level::Hard, "")
        .lines()
        .filter(is_kept)
        .flat_map(|line| [line, "\n"])
        .collect()
}

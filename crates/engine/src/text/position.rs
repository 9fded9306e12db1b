//! How things stand for one reader, in words.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use super::{
    goods::{amounts, contents, forecast, rations, shuttling, turns},
    names::{titled, unit_name, with_its_faction},
    phrases::{about, either_side, faction_name, labelled, place_name, say, troops_of},
    report::Told,
};
use crate::{
    model::{
        Army, Board, FactionId, Holding, Key, PlaceId, Route, RouteNamed, Setting, Village, Waters,
        on_spot,
    },
    orders::check,
    report::{
        ArmyReport, ExploredReport, PlaceReport, RealmReport, ReinforcementReport, RouteReport,
        SightingReport, VillageReport,
    },
    rules::Forecast,
    view::{Sighting, View},
    words::listed,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Position {
    /// The reader's own faction, or in the GM's report none.
    #[serde(default)]
    pub realm: Option<Told<RealmReport>>,
    pub armies: Vec<Told<ArmyReport>>,
    /// J1: the reader's armies that have yet to arrive.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reinforcements: Vec<Told<ReinforcementReport>>,
    pub sightings: Vec<Told<SightingReport>>,
    /// The owned places that are in sight.
    pub places: Vec<Told<PlaceReport>>,
    /// Its side's villages, and the others that are in sight.
    #[serde(default)]
    pub villages: Vec<Told<VillageReport>>,
    #[serde(default)]
    pub routes: Vec<Told<RouteReport>>,
    /// Under `explored` fog, every place that the reader knows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explored: Vec<Told<ExploredReport>>,
}

impl Position {
    pub fn of(view: &View) -> Self {
        let forecasts = view
            .setting()
            .rules
            .supply
            .on
            .then(|| check(view, "").forecast(view))
            .into_iter()
            .flatten();
        let mut forecasts =
            foldhash::HashMap::from_iter(forecasts.map(|one| (one.army.clone(), one)));
        let sighting = |seen| {
            Told::new(SightingReport::of(seen, view.setting()), describe_sighting(seen, view))
        };
        // The GM's list can be long, and each copy that it outgrew would stay in memory.
        let mut places = Vec::with_capacity(view.places_in_sight().len());
        places.extend(PlaceReport::all(view).map(|(id, facts)| owned_place(id, facts, view)));
        Self {
            realm: view.faction.map(|faction| realm(RealmReport::of(faction, view), view)),
            armies: view
                .armies
                .iter()
                .map(|army| own_army(army, forecasts.remove(&army.id), view))
                .collect(),
            reinforcements: view
                .reinforcements
                .iter()
                .map(|army| reinforcement(army, view))
                .collect(),
            sightings: view.sightings().map(sighting).collect(),
            places,
            villages: VillageReport::all(view)
                .map(|(one, facts)| village(one, facts, view))
                .collect(),
            routes: view.routes.iter().map(|one| route(one, view)).collect(),
            explored: ExploredReport::all(view)
                .map(|(id, facts)| explored(id, facts, view))
                .collect(),
        }
    }
}

fn realm(facts: RealmReport, view: &View) -> Told<RealmReport> {
    let (board, setting) = (view.board, view.setting());
    let names = |factions: &[Key]| {
        (!factions.is_empty()).then(|| {
            listed(factions.iter().map(|key| faction_name(key, setting)), "and").to_string()
        })
    };
    let sites = listed(facts.recruits_at.iter().map(|key| labelled(key, board)), "and").to_string();
    let season = facts.season.as_ref().zip(setting.season_of(board.turn));
    let details = [
        season.map(|(name, (_, left))| {
            format!("It is {name} until turn {} has run.", board.turn + left)
        }),
        setting.rules.supply.on.then(|| {
            format!(
                "Your stores gain {} food a turn. Your armies eat {}, less what they forage.",
                facts.harvest, facts.appetite
            )
        }),
        (!facts.sales.is_empty()).then(|| {
            let each = facts
                .sales
                .iter()
                .map(|(faction, gold)| format!("{} {gold}", faction_name(faction, setting)));
            let mark = setting
                .victory
                .trade
                .map(|gold| format!(", of the {gold} that win"))
                .unwrap_or_default();
            format!("Sales so far: {}{mark}.", listed(each, "and"))
        }),
        (!sites.is_empty()).then(|| format!("You can recruit at {sites}.")),
        facts
            .team
            .as_ref()
            .map(|team| format!("You are of team {team}, which scores and wins together.")),
        names(&facts.allies).map(|names| format!("You are allied with {names}.")),
        names(&facts.offers).map(|names| format!("Your offer of an alliance stands with {names}.")),
        names(&facts.offered_by)
            .map(|names| format!("An alliance is on offer from {names}, for you to accept.")),
    ];
    let summary = format!(
        "Treasury {}, income {} a turn, score {}.",
        facts.treasury, facts.income, facts.score
    );
    let details = details.into_iter().flatten().chain(customs(board)).collect();
    Told { details, ..Told::new(facts, summary) }
}

/// J4, J6, D: what every player should bear in mind, where it applies.
fn customs(board: &Board) -> Vec<String> {
    let setting = &board.setting;
    let sight = (!setting.rules.allies_share_sight()).then(|| {
        "You see only what your own armies and places do, even of your allies.".to_owned()
    });
    let at_peace = setting.factions.iter().filter(|&(id, _)| board.is_at_peace(id));
    let peaces = at_peace.map(|(_, one)| {
        format!(
            "The borders of {} are closed both ways until turn {} has run.",
            one.name, one.peace_until
        )
    });
    sight.into_iter().chain(couriers(setting)).chain(peaces).collect()
}

/// D: how messages travel, unless that is at once.
pub fn couriers(setting: &Setting) -> Option<String> {
    let pace = match setting.rules.couriers {
        0 => return None,
        1 => "1 place".to_owned(),
        places => format!("{places} places"),
    };
    Some(format!(
        "Messages between factions go by courier, {pace} a turn, and arrive with a report. An \
         enemy force on the way may capture one, and the GM reads them all."
    ))
}

fn reinforcement(army: &Army, view: &View) -> Told<ReinforcementReport> {
    let (setting, facts) = (view.setting(), ReinforcementReport::of(army, view.setting()));
    let summary = format!(
        "{}{} arrives at {} for turn {}: {}.",
        titled(&army.id, army.name.as_deref()),
        unless_own(army.faction, view),
        view.board.label(army.at),
        army.arrives,
        troops_of(facts.commander.as_ref(), &facts.squads, setting)
    );
    Told::new(facts, summary)
}

fn own_army(army: &Army, supply: Option<Forecast>, view: &View) -> Told<ArmyReport> {
    let facts = ArmyReport::of(army, view);
    let summary = say!("{}", fmt::from_fn(|f| describe_army(f, &facts, army, view)));
    let warning =
        supply.filter(|supply| supply.turns.is_some()).map(|supply| forecast(supply, view).summary);
    Told { details: Vec::from_iter(warning), ..Told::new(facts, summary) }
}

fn describe_army(
    f: &mut fmt::Formatter,
    facts: &ArmyReport,
    army: &Army,
    view: &View,
) -> fmt::Result {
    let (setting, ArmyReport { id, allowance, slowed_by, cargo, capacity, .. }) =
        (view.setting(), facts);
    write!(
        f,
        "{} at {}{}",
        titled(id, army.name.as_deref()),
        view.board.label_at(army.location()),
        whereabouts(army.inside, army.hidden)
    )?;
    if facts.besieged {
        f.write_str(", besieged")?;
    }
    if facts.patrol {
        f.write_str(", on patrol")?;
    }
    if let Some(goal) = &facts.travel {
        write!(f, ", travelling to {}", place_name(goal, setting))?;
    }
    if let Some(shuttle) = &facts.shuttle {
        let [from, to] = [&shuttle.from, &shuttle.to].map(|end| labelled(end, view.board));
        write!(f, ", which {}", shuttling(from, to, shuttle.with_food))?;
    }
    let states = [
        (facts.fortifying, ", building a fort"),
        (facts.avoiding, ", avoiding battle"),
        (facts.hungry, ", hungry"),
    ];
    states.into_iter().filter(|&(is_so, _)| is_so).try_for_each(|(_, state)| f.write_str(state))?;
    write!(f, ": {}. ", troops_of(facts.commander.as_ref(), &facts.squads, setting))?;
    if army.commander.is_none() && setting.rules.commanders_needed {
        f.write_str("It can't move without a commander.")?;
    } else if slowed_by.is_empty() {
        write!(f, "Allowance {allowance}.")?;
    } else {
        write!(
            f,
            "Allowance {allowance}, slowed by {}.",
            listed(slowed_by.iter().map(|unit| unit_name(unit, 2, setting)), "and")
        )?;
    }
    if let Some(hundredths) = facts.rations.filter(|_| army.appetite(setting) > 0) {
        write!(f, " {}.", rations(hundredths))?;
    }
    if army.is_carrier(setting) {
        write!(f, " Load {} of {capacity}", army.load(setting))?;
        if *cargo > 0 {
            write!(f, ", with {}", contents(&facts.goods, *cargo))?;
        }
        f.write_str(if army.is_overloaded(setting) { ": too much to move." } else { "." })?;
    }
    Ok(())
}

pub(super) fn describe_sighting(seen: &Sighting, view: &View) -> String {
    let setting = view.setting();
    let led = seen
        .commander
        .iter()
        .map(|&unit| Cow::from(format!("commander ({})", setting.unit_name(unit, 1))));
    let members = led.chain(seen.units.iter().map(|&unit| setting.unit_name(unit, 2).into()));
    say!(
        "{} at {}{}{}{}, {} strong: {}.",
        with_its_faction(&seen.id, seen.name, &setting.factions[seen.faction].name),
        on_spot(view.board.label(seen.at), setting.spot(seen.spot)),
        whereabouts(seen.inside, seen.hidden),
        if seen.is_party { ", a party" } else { "" },
        if seen.is_hungry { ", hungry" } else { "" },
        about(seen.numbers, seen.exact),
        listed(members, "and"),
    )
}

fn whereabouts(inside: bool, hidden: bool) -> &'static str {
    match (inside, hidden) {
        (true, _) => ", in the fort",
        (_, true) => ", hidden",
        _ => "",
    }
}

fn owned_place(id: PlaceId, facts: PlaceReport, view: &View) -> Told<PlaceReport> {
    let (setting, Holding { owner, fort, .. }) = (view.setting(), view.board.places[id]);
    let PlaceReport { terrain, defence, unrest, heat, snow, .. } = &facts;
    let (name, siege) = (
        |faction: FactionId| &setting.factions[faction].name,
        view.scene(id).map_or(0, |scene| scene.siege),
    );
    let mut summary = match &setting.map.places[id].name {
        Some(name) => say!("{name} ({}): {terrain}", facts.id),
        None => say!("{}: {terrain}", setting.map.label(id)),
    };
    let is_exact = owner.is_some_and(|owner| view.counts_exactly(owner));
    let notes = [
        owner.filter(|_| view.faction != owner).map(|owner| say!("owned by {}", name(owner))),
        fort.map(|holder| {
            if fort == owner { "fort".to_owned() } else { say!("fort held by {}", name(holder)) }
        }),
        (siege > 0).then(|| say!("walls worn to {}", setting.rules.battle.walls_after(siege))),
        facts.goods.as_ref().map(|goods| say!("{} in store", amounts(goods))),
        (facts.building > 0).then(|| say!("{} of work on a fort", turns(facts.building))),
        (*defence > 0).then(|| say!("defence {}", about(*defence, is_exact))),
        (*unrest > 0).then(|| say!("unrest {unrest}")),
        (*heat != 0).then(|| say!("heat {heat:+}")),
        snow.then(|| "snow".to_owned()),
    ];
    summary.extend(notes.iter().flatten().flat_map(|note| [", ", note]).chain(["."]));
    Told::new(facts, summary)
}

fn explored(place: PlaceId, facts: ExploredReport, view: &View) -> Told<ExploredReport> {
    let mut notes = vec![facts.terrain.to_string()];
    notes.extend(
        facts
            .owner
            .as_ref()
            .map(|owner| format!("owned by {}", faction_name(owner, view.setting()))),
    );
    notes.extend(facts.fort.as_ref().map(|_| "fort".to_owned()));
    notes.extend(facts.seen.map(|turn| format!("last seen in turn {turn}")));
    Told::new(facts, format!("{}: {}.", view.board.label(place), notes.join(", ")))
}

fn village(village: &Village, facts: VillageReport, view: &View) -> Told<VillageReport> {
    let wet =
        Waters::of(view.setting()).map(|waters| waters.water_sides(village.at)).unwrap_or_default();
    let mut notes = vec![match facts.side {
        Some(side) => format!("on its {} side", side.word()),
        None if wet.is_empty() => "inland".to_owned(),
        None => format!("side not named yet ({})", either_side(&wet)),
    }];
    notes.push(if facts.meeting_house { "meeting house" } else { "no meeting house" }.to_owned());
    notes.extend(
        facts
            .cargo
            .filter(|&cargo| cargo > 0)
            .map(|cargo| format!("{} in store", contents(&facts.goods, cargo))),
    );
    notes.extend(facts.makes.as_ref().map(|ware| format!("makes {ware}")));
    let prices = facts.prices.iter().map(|(ware, price)| format!("{price} for {ware}"));
    notes.extend((!facts.prices.is_empty()).then(|| format!("pays {}", listed(prices, "and"))));
    notes.extend((facts.growing > 0).then(|| format!("full-grown in {}", turns(facts.growing))));
    let (owner, place) = (unless_own(village.faction, view), view.setting().map.label(village.at));
    Told::new(facts, format!("{}{owner} at {place}: {}.", village.name, notes.join(", ")))
}

fn route(route: &Route, view: &View) -> Told<RouteReport> {
    let RouteNamed { route: id, between: [a, b], cost, .. } = route.named(view.board);
    let status = if route.is_approved() { "approved" } else { "waiting for the GM" };
    let summary = format!(
        "{id}{}: {a} to {b}, at a cost of {cost}, {status}.",
        unless_own(route.faction, view)
    );
    Told::new(RouteReport::of(route, view.board), summary)
}

/// An owner's name in brackets, unless that is the reader.
fn unless_own(owner: FactionId, view: &View) -> String {
    if view.faction == Some(owner) {
        String::new()
    } else {
        format!(" ({})", view.setting().factions[owner].name)
    }
}

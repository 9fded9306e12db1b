//! Villages, routes and cargo in words: what happened to them, and how they stand.

use serde::{Deserialize, Serialize};

use super::{Told, wording};
use crate::{
    Key, View,
    board::Setting,
    event::{CargoMoved, RouteEnd, RouteNamed, VillageDeed, WayHome},
    map::Direction,
    scenario::SquadSpec,
    waterways::{Route, RouteStatus, Village, Waters},
    words::list,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VillageReport {
    pub id: Key,
    pub name: String,
    pub faction: Key,
    pub at: Key,
    pub side: Option<Direction>,
    pub meeting_house: bool,
    /// Known only of the reader's own.
    pub cargo: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteReport {
    pub id: Key,
    pub faction: Key,
    pub from: Key,
    pub to: Key,
    pub status: RouteStatus,
    pub cost: i32,
    pub sides: Vec<Key>,
}

pub(super) fn village(village: &Village, view: &View) -> Told<VillageReport> {
    let setting = view.setting();
    let waters = Waters::of(setting);
    let side = waters.zip(village.side).and_then(|(waters, side)| waters.facing(village.at, side));
    let is_own = view.faction.is_none_or(|own| own == village.faction);
    let cargo = is_own.then(|| view.stores.get(&village.id).copied().unwrap_or(0));

    let mut facts = vec![match (side, waters.filter(|waters| !waters.water_sides(village.at).is_empty())) {
        (Some(side), _) => format!("on its {} side", side.word()),
        (None, Some(waters)) => format!("side not named yet ({})", waters.choices(village.at)),
        (None, None) => "inland".to_owned(),
    }];
    facts.push(if village.meeting_house { "meeting house" } else { "no meeting house" }.to_owned());
    facts.extend(cargo.filter(|&cargo| cargo > 0).map(|cargo| format!("{cargo} cargo in store")));
    let owner = if view.faction == Some(village.faction) {
        String::new()
    } else {
        format!(" ({})", setting.factions[village.faction].name)
    };
    let summary = format!("{}{owner} at {}: {}.", village.name, setting.map.label(village.at), facts.join(", "));
    let (faction, at) = (setting.faction_key(village.faction), setting.place_key(village.at));
    let facts = VillageReport {
        id: village.id.clone(),
        name: village.name.clone(),
        faction,
        at,
        side,
        meeting_house: village.meeting_house,
        cargo,
    };
    Told::new(facts, summary)
}

pub(super) fn route(route: &Route, view: &View) -> Told<RouteReport> {
    let RouteNamed { route: id, faction, from, to, between: [a, b], cost } = *route.named(view.board);
    let owner = if view.faction == Some(route.faction) {
        String::new()
    } else {
        format!(" ({})", view.setting().factions[route.faction].name)
    };
    let status = if route.is_approved() { "approved" } else { "waiting for the GM" };
    let summary = format!("{id}{owner}: {a} to {b}, at a cost of {cost}, {status}.");
    let facts =
        RouteReport { id, faction, from, to, status: route.status, cost, sides: view.board.side_keys(&route.sides) };
    Told::new(facts, summary)
}

/// To start a sentence with: "Your route from …".
pub(super) fn route_of(route: &RouteNamed, view: &View) -> String {
    let (setting, name, id) = (view.setting(), wording::route(route), &route.route);
    match view.faction {
        Some(own) if *setting.factions.key(own) == route.faction => format!("Your {name} ({id})"),
        _ => format!("The {name} ({id}, of {})", wording::faction(&route.faction, setting)),
    }
}

/// `route` comes from [`route_of`].
pub(super) fn route_ended(route: &str, reason: &RouteEnd) -> String {
    match reason {
        RouteEnd::Dropped => format!("{route} was dropped."),
        RouteEnd::Replaced => format!("{route} gave way to a newer one."),
        RouteEnd::Rejected => format!("{route} was not approved."),
        RouteEnd::Revoked => format!("{route} was revoked by the GM."),
        RouteEnd::VillageGone { village } => format!("{route} has ended, because {village} is gone."),
        RouteEnd::SideChanged { village } => {
            format!("{route} has ended, because {village} no longer stands on that side.")
        }
    }
}

pub(super) fn stranded(army: &Key, way_home: Option<&WayHome>) -> String {
    let Some(WayHome { village, order, cost, across }) = way_home else {
        return "Following the river can't get it home: neither way leads to a village of its side. It needs a new route.".to_owned();
    };
    let arrival = if *across { format!("to the bank opposite {village}") } else { format!("to {village}") };
    format!("Following the river can get it home: `{army} {order}` leads {arrival}, at a cost of {cost}.")
}

pub(super) fn village_deed(name: &str, owner: &str, at: &str, deed: &VillageDeed, setting: &Setting) -> String {
    match deed {
        VillageDeed::Founded => format!("{owner} founded {name} at {at}."),
        VillageDeed::MeetingHouse => format!("{owner} built a meeting house in {name}."),
        VillageDeed::Captured { from } => {
            format!("{owner} took the village of {name} from {}.", wording::faction(from, setting))
        }
        VillageDeed::Abandoned => format!("{owner} abandoned {name}, at {at}."),
        VillageDeed::Razed => format!("{owner} razed {name}, at {at}."),
    }
}

pub(super) fn cargo(amount: u64, moved: &CargoMoved) -> String {
    match moved {
        CargoMoved::Loaded { .. } => format!("loaded {amount} cargo"),
        CargoMoved::Unloaded { .. } => format!("unloaded {amount} cargo"),
        CargoMoved::Given { to } => format!("gave {amount} cargo to {to}"),
        CargoMoved::Dumped => format!("dumped {amount} cargo"),
    }
}

pub(super) fn jetsam(cargo: u64, commander: Option<&Key>, squads: &[SquadSpec]) -> String {
    let squads = squads.iter().map(|squad| format!("{} {}", squad.count, squad.unit));
    let cargo = (cargo > 0).then(|| format!("{cargo} cargo"));
    list(
        &cargo.into_iter().chain(squads).chain(commander.map(|_| "its commander".to_owned())).collect::<Vec<_>>(),
        "and",
    )
}

//! What happened to villages, routes and cargo, in words.

use super::{
    names::soldiers,
    phrases::{faction_name, route_between},
};
use crate::{
    model::{CargoMoved, Key, RouteEnd, RouteNamed, Setting, SquadSpec},
    turn::{VillageDeed, WayHome},
    view::View,
    words::list,
};

/// To start a sentence with: "Your route from …".
pub(super) fn route_of(route: &RouteNamed, view: &View) -> String {
    let (setting, name, id) = (view.setting(), route_between(route), &route.route);
    match view.faction {
        Some(own) if *setting.factions.key(own) == route.faction => format!("Your {name} ({id})"),
        _ => format!("The {name} ({id}, of {})", faction_name(&route.faction, setting)),
    }
}

/// `route` comes from [`route_of`].
pub(super) fn route_ended(route: &str, reason: &RouteEnd) -> String {
    match reason {
        RouteEnd::Dropped => format!("{route} was dropped."),
        RouteEnd::Replaced => format!("{route} gave way to a newer one."),
        RouteEnd::Rejected => format!("{route} was not approved."),
        RouteEnd::Revoked => format!("{route} was revoked by the GM."),
        RouteEnd::VillageGone { village } => {
            format!("{route} has ended, because {village} is gone.")
        }
        RouteEnd::SideChanged { village } => {
            format!("{route} has ended, because {village} no longer stands on that side.")
        }
    }
}

pub(super) fn stranded(army: &Key, way_home: Option<&WayHome>) -> String {
    let Some(WayHome { village, order, cost, across }) = way_home else {
        return "Following the river can't get it home: neither way leads to a village of its side. \
             It needs a new route.".to_owned();
    };
    let arrival =
        if *across { format!("to the bank opposite {village}") } else { format!("to {village}") };
    format!(
        "Following the river can get it home: `{army} {order}` leads {arrival}, at a cost of \
         {cost}."
    )
}

pub(super) fn village_deed(
    name: &str,
    owner: &str,
    at: &str,
    deed: &VillageDeed,
    setting: &Setting,
) -> String {
    match deed {
        VillageDeed::Founded => format!("{owner} founded {name} at {at}."),
        VillageDeed::MeetingHouse => format!("{owner} built a meeting house in {name}."),
        VillageDeed::Captured { from } => {
            format!("{owner} took the village of {name} from {}.", faction_name(from, setting))
        }
        VillageDeed::Abandoned => format!("{owner} abandoned {name}, at {at}."),
        VillageDeed::Razed => format!("{owner} razed {name}, at {at}."),
    }
}

pub(super) fn cargo_moved(goods: &str, moved: &CargoMoved) -> String {
    match moved {
        CargoMoved::Loaded { .. } | CargoMoved::LoadedAtFort { .. } => format!("loaded {goods}"),
        CargoMoved::Unloaded { .. } | CargoMoved::UnloadedAtFort { .. } => {
            format!("unloaded {goods}")
        }
        CargoMoved::Given { to } => format!("gave {goods} to {to}"),
        CargoMoved::Plundered { from } => format!("took {goods} from {from}"),
        CargoMoved::Dumped => format!("dumped {goods}"),
    }
}

pub(super) fn jetsam(
    cargo: u64,
    commander: Option<&Key>,
    squads: &[SquadSpec],
    setting: &Setting,
) -> String {
    let squads = squads.iter().map(|squad| soldiers(squad.count, &squad.unit, setting).to_string());
    let cargo = (cargo > 0).then(|| format!("{cargo} cargo"));
    list(
        &cargo
            .into_iter()
            .chain(squads)
            .chain(commander.map(|_| "its commander".to_owned()))
            .collect::<Vec<_>>(),
        "and",
    )
}

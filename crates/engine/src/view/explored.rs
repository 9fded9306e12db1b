//! V1: `fog = "explored"`. Each faction gets a board of its own, on which the places that it has
//! never seen have no id, name, terrain or borders. Whatever is worked out on that board can't
//! depend on them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{places_in_sight, share_sight};
use crate::model::{Army, Board, FactionId, Gazetteer, PlaceId, Recollection, World};

/// Made when it is first asked for, and then kept with the world.
pub(crate) fn board_known_to(world: &World, faction: FactionId) -> &Board {
    world.known_boards[faction].get_or_init(|| {
        let mut known: BTreeMap<_, _> = world.realms[faction].memory.clone();
        let heard_from = places_heard_from(world, faction);
        known
            .extend(heard_from.iter().map(|&place| (place, Recollection::of(&world.board, place))));
        let mut board = Board {
            setting: Arc::new(world.setting().with_only(&|place| known.contains_key(&place))),
            turn: world.board.turn,
            places: world
                .board
                .places
                .indices()
                .map(|place| known.get(&place).map(|seen| seen.holding).unwrap_or_default())
                .collect(),
            villages: Vec::new(),
            pontoons: world
                .board
                .pontoons
                .iter()
                .copied()
                .filter(|bridge| heard_from.contains(&bridge.place))
                .collect(),
            gazetteer: Gazetteer::default(),
            allies: world.board.allies.clone(),
            statuses: world.board.statuses.clone(),
            progress: world.board.progress.clone(),
            conclusion: None,
        };
        known
            .into_values()
            .flat_map(|seen| seen.villages)
            .for_each(|village| board.add_village(village));
        board
    })
}

/// Those in sight, and those where its side's villages and forts stand, its routes end or its
/// armies are bound.
pub(crate) fn places_heard_from(world: &World, faction: FactionId) -> BTreeSet<PlaceId> {
    let board = &world.board;
    let serving = world.routes.iter().filter(|route| {
        route.faction == faction || (route.is_approved() && board.friends(faction, route.faction))
    });
    let route_ends =
        serving.flat_map(|route| [&route.from, &route.to]).filter_map(|id| board.village(id));
    let villages = board
        .villages
        .iter()
        .filter(|village| share_sight(board, faction, village.faction))
        .chain(route_ends);
    let forts = board.places.indices().filter(|&place| {
        board.places[place].fort.is_some_and(|holder| share_sight(board, faction, holder))
    });
    let coming =
        world.reinforcements.iter().filter(|army| army.faction == faction).map(|army| army.at);
    let goals = world.armies_of(faction).iter().filter_map(Army::travel_goal).chain(coming);
    let goals = goals.filter(|goal| !world.realms[faction].memory.contains_key(goal));
    // P1: a store that the GM has given away must not go on being used from memory.
    let was_own = |seen: &Recollection| {
        seen.holding.fort == Some(faction)
            || seen.villages.iter().any(|village| village.faction == faction)
    };
    let stores = world.realms[faction]
        .memory
        .iter()
        .filter(|(_, seen)| board.setting.has_goods() && was_own(seen));
    let mut places = BTreeSet::from_iter(places_in_sight(world, faction));
    places.extend(stores.map(|(&place, _)| place));
    places.extend(villages.map(|village| village.at).chain(forts).chain(goals));
    places
}

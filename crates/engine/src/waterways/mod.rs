//! W: fleets, rivers, villages and barge routes.

mod barge;
mod fleet;
mod river;
mod stranding;
mod waters;

pub use self::waters::Waters;
pub(crate) use self::{
    barge::{Network, Voyage},
    fleet::Jetsam,
    river::{Bank, Hand, RiverOrder, bank_steps},
    stranding::stranded,
};
use crate::{
    FactionId, Key, PlaceId,
    board::Board,
    event::RouteNamed,
    map::Side,
    words::{excerpt, fold, list, unknown, vocabulary},
};

pub const LARGEST_CARGO: u64 = 1_000_000_000_000;

/// Villages are part of the map, so every player knows them. What one has in store is not public.
#[derive(Clone, Debug)]
pub struct Village {
    pub id: Key,
    pub name: String,
    pub faction: FactionId,
    pub at: PlaceId,
    /// W11: `None` off the water, or until it is named.
    pub side: Option<Side>,
    pub meeting_house: bool,
}

vocabulary! {
    RouteStatus, "status" { Proposed = "proposed", Approved = "approved" }
}

/// W8. Only its faction knows it, and that faction's allies once it is approved.
#[derive(Clone, Debug)]
pub struct Route {
    pub id: Key,
    pub faction: FactionId,
    pub from: Key,
    pub to: Key,
    /// From the side of `from` to the side of `to`.
    pub sides: Vec<Side>,
    pub status: RouteStatus,
    /// W15: the route that this one changes, which serves until this one is approved.
    pub replaces: Option<Key>,
}

impl Route {
    /// W8: 1 for each side entered.
    pub fn cost(&self) -> i32 {
        chain_cost(&self.sides)
    }

    pub(crate) fn is_approved(&self) -> bool {
        self.status == RouteStatus::Approved
    }

    pub(crate) fn joins(&self, a: &Key, b: &Key) -> bool {
        (&self.from, &self.to) == (a, b) || (&self.from, &self.to) == (b, a)
    }

    /// What an approval holds for: this exact chain, whichever way round it was written.
    pub fn subject(&self, board: &Board) -> String {
        let (mut ends, mut sides) = ([&self.from, &self.to], board.side_keys(&self.sides));
        if self.to < self.from {
            ends.reverse();
            sides.reverse();
        }
        let sides: Vec<_> = sides.iter().map(|side| &**side).collect();
        format!("route {} {} {}", ends[0], ends[1], sides.join(" "))
    }

    pub fn named(&self, board: &Board) -> RouteNamed {
        RouteNamed {
            route: self.id.clone(),
            faction: board.setting.faction_key(self.faction),
            from: self.from.clone(),
            to: self.to.clone(),
            between: [&self.from, &self.to].map(|id| board.village_name(id)),
            cost: self.cost(),
        }
    }
}

fn chain_cost(sides: &[Side]) -> i32 {
    i32::try_from(sides.len()).unwrap_or(i32::MAX) - 1
}

impl Board {
    pub fn village(&self, id: &Key) -> Option<&Village> {
        self.villages.binary_search_by(|village| village.id.cmp(id)).ok().map(|index| &self.villages[index])
    }

    pub fn villages_at(&self, place: PlaceId) -> impl Iterator<Item = &Village> {
        self.villages.iter().filter(move |village| village.at == place)
    }

    /// The villages that a player may mean. An id wins over a name.
    pub(crate) fn villages_called(&self, typed: &str) -> Vec<&Village> {
        let typed = fold(typed);
        match self.villages.iter().find(|village| fold(&village.id) == typed) {
            Some(village) => vec![village],
            None => self.villages.iter().filter(|village| fold(&village.name) == typed).collect(),
        }
    }

    pub(crate) fn find_village(&self, typed: &str) -> Result<&Village, String> {
        match self.villages_called(typed)[..] {
            [village] => Ok(village),
            [] => Err(unknown("village", typed, self.villages.iter().map(|village| village.name.as_str()))),
            ref several => {
                let ids: Vec<_> = several.iter().take(20).map(|village| format!("`{}`", village.id)).collect();
                Err(format!(
                    "{} villages are called {}; use an id: {}",
                    several.len(),
                    excerpt(typed),
                    list(&ids, "or")
                ))
            }
        }
    }

    /// What to call a place in a sentence: as the map does, or by the village that stands in it.
    pub fn label(&self, place: PlaceId) -> String {
        let map = &self.setting.map;
        match self.villages_at(place).next().filter(|_| map.places[place].name.is_none()) {
            Some(village) => format!("{} ({})", village.name, map.places.key(place)),
            None => map.label(place),
        }
    }

    pub(crate) fn village_name(&self, id: &Key) -> String {
        self.village(id).map_or_else(|| id.to_string(), |village| village.name.clone())
    }

    pub fn side_keys(&self, sides: &[Side]) -> Vec<Key> {
        self.setting.map.grid.iter().flat_map(|grid| sides.iter().map(|&side| grid.side_key(side))).collect()
    }
}

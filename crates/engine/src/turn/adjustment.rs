//! What the GM did to the world between two turns.

use crate::model::{Army, Depot, FactionId, Key, Keyed, PlaceId, SquadSpec, Village};

/// Its places and factions are those of the world before it.
#[derive(Debug)]
pub enum Adjustment {
    MovedArmy {
        army: Army,
        to: PlaceId,
        inside: bool,
    },
    SetTroops {
        army: Army,
        commander: Option<Key>,
        squads: Vec<SquadSpec>,
    },
    NamedArmy {
        army: Army,
        name: Option<String>,
    },
    AddedArmy {
        id: Key,
        owner: FactionId,
        at: PlaceId,
        /// 0 if it is there at once.
        arrives: u32,
        commander: Option<Key>,
        squads: Vec<SquadSpec>,
    },
    RemovedArmy(Army),
    GrantedBonus {
        army: Army,
        points: u16,
    },
    SetOwner {
        at: PlaceId,
        owner: Option<FactionId>,
        with_fort: bool,
        with_village: bool,
    },
    /// Everywhere, unless a place is given.
    SetWeather {
        at: Option<PlaceId>,
        heat: i8,
        snow: bool,
    },
    AddedVillage {
        name: String,
        owner: FactionId,
        at: PlaceId,
    },
    RemovedVillage(Village),
    SetVillage {
        village: Village,
        owner: Option<FactionId>,
        meeting_house: Option<bool>,
    },
    SetTreasury {
        faction: FactionId,
        amount: u64,
    },
    SetStore {
        depot: Depot,
        goods: Keyed<u64>,
    },
    /// Everybody is told, and so not where.
    AddedFaction {
        name: String,
        peace_until: u32,
    },
}

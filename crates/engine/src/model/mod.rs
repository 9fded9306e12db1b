//! What a campaign is made of: the map, the figures in force, armies, villages and routes.
//!
//! This layer answers questions about them, and holds no rule's procedure.

mod armies_by_place;
mod army;
mod board;
mod catalog;
mod dice;
mod edition;
mod figures;
mod fleet;
mod goods;
mod key;
mod map;
mod muster;
mod party;
mod path;
mod rations;
mod realm;
mod route;
mod routes;
mod rulings;
mod search;
mod seasons;
mod setting;
mod tactical;
mod unit;
mod version;
mod victory;
mod village;
mod waters;
mod world;

pub(crate) use self::{
    armies_by_place::ArmiesByPlace,
    army::{LARGEST_SQUAD, MOST_SQUADS, joined},
    dice::{Dice, Seed},
    fleet::LARGEST_CARGO,
    goods::share_out,
    map::Drawing,
    muster::{LAST_MUSTERED, Muster, Series},
    party::Parties,
    rations::{A_TURN, HUNGRY_BELOW},
    realm::{Despatch, LARGEST_TREASURY, Realm, Recollection},
    route::MOST_ROUTES,
    rulings::{BattleRuling, Loss, LossKind, Withdrawal},
    tactical::{LAST, on_spot},
    unit::BREATHES_WATER,
    version::Correction,
    village::{Gazetteer, MOST_VILLAGES},
    waters::{MOST_WAYPOINTS, village_side},
    world::Local,
};
pub use self::{
    army::{Army, Shuttle, ShuttleSpec, Squad, SquadSpec, StandingOrder},
    board::{Board, Ground, Holding, Progress},
    catalog::{Catalog, FactionId, PlaceId, TerrainId, UnitId},
    edition::{Edition, LandFigures, TacticsFigures},
    figures::{BattleFigures, Fog, Preset, Pricing, Rules, TacticalFigures, Terrain},
    fleet::CargoMoved,
    goods::{Depot, Good, Goods, Stores},
    key::{Key, Keyed},
    map::{
        Border, Cell, Compass, Direction, Feature, Features, Grid, Map, MapKind, Place, Plane,
        Point, Ring, Shape, Side, Size,
    },
    path::{Path, Step},
    realm::{FactionStatus, Overture},
    route::{Route, RouteEnd, RouteNamed, RouteStatus},
    routes::Routes,
    rulings::{Decision, Fallback, LOCAL_DEFENCE, RequestKind, Rulings, Stage, Terms, Verdict},
    search::Search,
    seasons::Season,
    setting::{Faction, Setting},
    tactical::{Area, Footing, Location, NoSpot, SIDE, Spot, TacticalMap},
    unit::{Arm, Trait, Traits, Unit},
    version::{ENGINE_VERSION, EngineVersion, Version},
    victory::{Conclusion, How, Victory},
    village::Village,
    waters::{WaterFault, Waters},
    world::World,
};

/// A list that usually has one entry, which then needs no allocation.
pub type Few<T> = smallvec::SmallVec<[T; 1]>;

/// Files leave out what has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn one<T: From<u8>>() -> T {
    1.into()
}

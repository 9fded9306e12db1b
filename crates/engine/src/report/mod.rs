//! Which facts each reader gets: the events that they witnessed, and how things stand for them. It
//! has no sentences.

mod armies;
mod detours;
mod phase;
mod places;
mod race;
mod realm;
mod refuges;
mod replay;
mod reporter;
mod waterways;
mod witness;

pub use self::{
    armies::{ArmyReport, ReinforcementReport, SightingReport},
    phase::Phase,
    places::{ExploredReport, PlaceReport},
    realm::RealmReport,
    replay::Moment,
    waterways::{RouteReport, VillageReport},
};
pub(crate) use self::{
    detours::{Detour, Diversion},
    places::owners,
    race::Race,
    refuges::{Refuge, refuges},
    reporter::Reporter,
    witness::battle_as_fought,
};

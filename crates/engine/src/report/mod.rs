//! Which facts each reader gets: the events that they witnessed, and how things stand for them. It
//! has no sentences.

mod armies;
mod places;
mod realm;
mod refuges;
mod reporter;
mod waterways;
mod witness;

pub use self::{
    armies::{ArmyReport, ReinforcementReport, SightingReport},
    places::{ExploredReport, PlaceReport},
    realm::RealmReport,
    waterways::{RouteReport, VillageReport},
};
pub(crate) use self::{
    refuges::{Refuge, refuges},
    reporter::Reporter,
    witness::battle_as_fought,
};

//! W: fleets, rivers, villages and barge routes.

mod barge;
mod fleet;
mod river;
mod route;
mod stranding;
mod village;
mod waters;

pub(crate) use self::{
    barge::{Network, Voyage},
    fleet::Jetsam,
    river::{Bank, Hand, RiverOrder, bank_steps},
    route::MOST_ROUTES,
    stranding::stranded,
    village::{Gazetteer, MOST_VILLAGES},
};
pub use self::{
    route::{Route, RouteStatus},
    village::Village,
    waters::Waters,
};

pub(crate) const LARGEST_CARGO: u64 = 1_000_000_000_000;

//! Where an army can go and what it costs (G7, G8, H), worked out from what its faction knows.

mod arithmetic;
mod mover;
mod path;
mod planner;
mod pricing;
mod reach;
mod reasons;
mod search;

pub(crate) use self::mover::Mover;
pub use self::{
    path::{Journey, Path, Step},
    planner::Planner,
    reach::{Entry, Reach},
    reasons::{Hindrance, Obstacle, Stop},
};

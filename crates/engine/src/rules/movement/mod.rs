//! Where an army can go and what it costs (G7, G8, H), worked out from what its faction knows.

mod citation;
mod journey;
mod mover;
mod pathfinder;
mod planner;
mod pricing;
mod reach;
mod reasons;

pub use self::{
    journey::Journey,
    planner::Planner,
    reach::{Reach, SquareEntry},
    reasons::{Hindrance, Obstacle, Stop},
};
pub(crate) use self::{mover::Mover, pricing::slope};

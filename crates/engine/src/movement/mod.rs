//! Where an army can go and what it costs (G7, G8, H), worked out from what its faction knows.

mod mover;
mod planner;
mod pricing;
mod reach;
mod reasons;
mod search;

pub(crate) use self::mover::Mover;
pub use self::{
    planner::Planner,
    reach::Reach,
    reasons::{Hindrance, Obstacle, Stop},
};
use crate::PlaceId;

#[derive(Clone, Debug)]
pub struct Path {
    pub from: PlaceId,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: PlaceId,
    /// The cost so far. Signed, since a step downhill can give points (S4).
    pub spent: i32,
    /// H10, W12: the army is sailing past this place, so it can't stop here.
    pub afloat: bool,
}

impl Path {
    pub fn end(&self) -> PlaceId {
        self.steps.last().map_or(self.from, |step| step.to)
    }

    pub fn cost(&self) -> i32 {
        self.steps.last().map_or(0, |step| step.spent)
    }

    /// The start, then each place entered.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        std::iter::once(self.from).chain(self.steps.iter().map(|step| step.to))
    }
}

/// How far an army gets this turn, and why no farther.
#[derive(Clone, Debug)]
pub struct Journey {
    pub path: Path,
    pub stop: Option<Stop>,
}

//! Running a turn exactly once, and what comes of it: review, reports and rollbacks.

mod absences;
mod adjustments;
mod battles;
mod despatches;
mod inputs;
mod reports;
mod review;
mod rollback;
mod rulings;
mod running;
mod scheduler;
mod sheets;

pub use self::{
    adjustments::Adjusted,
    battles::{BattleUnderReview, COMMANDER, Ruling},
    review::{Amendments, Review},
    rulings::Ruled,
};
pub(in crate::app) use self::{
    reports::{for_everybody, stored},
    rulings::rulings_in_force,
    running::{number_of, take_stock},
};

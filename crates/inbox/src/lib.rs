//! Reads what players send by mail. Internal: its API can change in any release.
//!
//! The crate is pure. [`Mail::parse`] says who wrote, in answer to what, and whether it was a person. Its [`Body`]
//! gives the [`Command`]s and the writer's own words, and [`judge`] says what becomes of the orders in it.

mod bare;
mod block;
mod body;
mod command;
mod mail;
mod origin;
mod outcome;
mod sheet;
mod verdict;
mod wrap;

pub use self::{
    body::{Body, LARGEST_MESSAGE, Unreadable},
    command::{Command, Decision, Which},
    mail::Mail,
    origin::{Bounce, Origin},
    outcome::{Hold, Outcome, Unchanged},
    verdict::{Circumstances, Proof, judge},
};

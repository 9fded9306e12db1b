//! Outgoing mail: writing a queued letter, and handing it over.

mod compose;
mod post;

pub use self::{
    compose::compose,
    post::{Post, Undelivered},
};

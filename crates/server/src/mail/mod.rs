//! Mail on the wire: writing a queued letter, handing it over, and fetching replies.

mod compose;
mod imap;
mod letters;
mod post;
mod round_trip;

pub use self::{
    compose::compose,
    imap::Mailbox,
    post::{Post, Undelivered},
    round_trip::test_mail,
};

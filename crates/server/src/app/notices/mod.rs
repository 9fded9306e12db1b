//! Telling people what has happened. Everything goes through `notify`.

mod compose;
mod letters;
mod log;
mod messages;
mod notify;
mod outbox;
mod reminders;

pub(in crate::app) use self::notify::{Audience, News, notify};
pub use self::{
    compose::compose,
    log::LOG_PAGE,
    messages::{MESSAGES_PAGE, MOST_READERS},
};

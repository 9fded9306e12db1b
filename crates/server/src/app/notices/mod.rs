//! Telling people what has happened. Everything goes through `notify`.

mod bulletins;
mod calendar;
mod compose;
mod hooks;
mod letters;
mod log;
mod messages;
mod notes;
mod notify;
mod outbox;
mod reminders;

pub(in crate::app) use self::{
    bulletins::{campaign_has_started, clock_has_changed, turn_has_run, turn_is_held},
    notify::{Audience, News, notify},
};
pub use self::{
    compose::compose,
    hooks::{HookState, Whose},
    log::LOG_PAGE,
    messages::{MESSAGES_PAGE, MOST_READERS},
};

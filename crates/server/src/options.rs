//! How a GM runs a campaign, apart from its schedule and its terms for requests.

use std::{fmt::Debug, num::NonZero};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const LONGEST_WAIT_MINUTES: u32 = 7 * 24 * 60;
const MOST_REMINDERS: usize = 5;
const MOST_HOLIDAYS: usize = 100;

/// Stored, so no key is ever renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Factions can write to each other. They can always write to the GM.
    pub messages: bool,
    /// Players aren't told who plays whom, nor which seats the computer has.
    pub anonymous: bool,
    /// Each turn waits for a GM to publish it.
    pub review: bool,
    /// Orders are still taken for so long after the deadline.
    pub grace_minutes: u32,
    /// The turn runs so long after everybody is ready. With null, it waits for its deadline.
    pub early_minutes: Option<u32>,
    /// A turn for which most players have sent nothing waits for the GM.
    pub wait_for_most: bool,
    /// Those without orders are reminded so many hours before the deadline.
    pub reminder_hours: Vec<u16>,
    /// The schedule passes over these days.
    pub holidays: Vec<Holiday>,
    /// The computer plays gently, for a first game.
    pub easy_computer: bool,
    /// Anybody can watch it, and the front page lists it.
    pub public: bool,
    /// The players can vote for a draw, a concession or a pause.
    pub votes: bool,
    /// After so many missed turns in a row, the computer looks after a seat until its player is
    /// back.
    #[schema(value_type = Option<u8>, minimum = 1)]
    pub cover_after: Option<NonZero<u8>>,
}

/// In the campaign's time zone, both days included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Holiday {
    pub from: NaiveDate,
    pub to: NaiveDate,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            messages: true,
            anonymous: false,
            review: false,
            grace_minutes: 0,
            early_minutes: None,
            wait_for_most: true,
            reminder_hours: vec![24],
            holidays: Vec::new(),
            easy_computer: false,
            public: false,
            votes: true,
            cover_after: None,
        }
    }
}

impl Options {
    pub fn check(&self) -> Result<(), String> {
        if self.grace_minutes.max(self.early_minutes.unwrap_or(0)) > LONGEST_WAIT_MINUTES {
            return Err(format!(
                "a grace period or a delay is at most {LONGEST_WAIT_MINUTES} minutes, which is \
                 a week"
            ));
        }
        if self.reminder_hours.len() > MOST_REMINDERS || self.holidays.len() > MOST_HOLIDAYS {
            return Err(format!(
                "a campaign has at most {MOST_REMINDERS} reminders and {MOST_HOLIDAYS} holidays"
            ));
        }
        match self
            .holidays
            .iter()
            .find(|Holiday { from, to }| !(0..=366).contains(&(*to - *from).num_days()))
        {
            Some(Holiday { from, to }) => Err(format!(
                "the holiday from {from} to {to} must end after it starts, and within a year"
            )),
            None => Ok(()),
        }
    }

    /// A sentence for each option that bears on the players.
    pub fn describe(&self) -> Vec<String> {
        let Self { messages, anonymous, review, grace_minutes, early_minutes, .. } = *self;
        let sentences = [
            (!messages).then(|| "Factions can't write to each other.".to_owned()),
            anonymous.then(|| "Who plays whom is secret.".to_owned()),
            review.then(|| "The GM reviews each turn before it is published.".to_owned()),
            self.public.then(|| {
                "Anybody can watch, and sees who plays whom unless that is secret.".to_owned()
            }),
            (!self.votes).then(|| "The players can't end or pause it by a vote.".to_owned()),
            self.cover_after.map(|turns| match turns.get() {
                1 => "The computer looks after a seat that misses a turn.".to_owned(),
                _ => format!("The computer looks after a seat that misses {turns} turns in a row."),
            }),
            (grace_minutes > 0).then(|| {
                format!("Orders are still taken for {grace_minutes} min after the deadline.")
            }),
            early_minutes
                .map(|minutes| format!("The turn runs {minutes} min after everybody is ready.")),
        ];
        let holidays = self
            .holidays
            .iter()
            .map(|Holiday { from, to }| format!("No deadline falls from {from} to {to}."));
        sentences.into_iter().flatten().chain(holidays).collect()
    }
}

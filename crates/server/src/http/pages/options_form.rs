//! A campaign's options as a GM enters them.

use std::num::NonZero;

use chrono::NaiveDate;
use serde::Deserialize;

use super::items;
use crate::{
    app::{Error, Result},
    options::{Holiday, Options},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct OptionsForm {
    messages: bool,
    anonymous: bool,
    pub review: bool,
    wait_for_most: bool,
    easy_computer: bool,
    public: bool,
    votes: bool,
    cover_after: Option<NonZero<u8>>,
    grace_minutes: Option<u32>,
    early_minutes: Option<u32>,
    reminder_hours: String,
    from: Vec<String>,
    to: Vec<String>,
}

impl OptionsForm {
    pub fn parse(self) -> Result<Options> {
        let Self {
            easy_computer,
            public,
            votes,
            cover_after,
            messages,
            anonymous,
            review,
            wait_for_most,
            grace_minutes,
            early_minutes,
            reminder_hours,
            from,
            to,
        } = self;
        let hours = items(&reminder_hours).map(str::parse);
        let reminder_hours = hours.collect::<Result<_, _>>().map_err(|_| {
            Error::invalid("write reminders as whole hours, such as 48, 6")
                .in_field("reminder_hours")
        })?;
        let day = |typed: &str| {
            typed.parse::<NaiveDate>().map_err(|_| {
                Error::invalid("a holiday needs a first and a last day, as 2027-12-24")
                    .in_field("from")
            })
        };
        let holidays =
            from.iter().zip(&to).filter(|(from, to)| !(from.is_empty() && to.is_empty()));
        let holidays = holidays
            .map(|(from, to)| Ok(Holiday { from: day(from)?, to: day(to)? }))
            .collect::<Result<_>>()?;
        let grace_minutes = grace_minutes.unwrap_or(0);
        Ok(Options {
            easy_computer,
            public,
            votes,
            cover_after,
            messages,
            anonymous,
            review,
            grace_minutes,
            early_minutes,
            wait_for_most,
            reminder_hours,
            holidays,
        })
    }
}

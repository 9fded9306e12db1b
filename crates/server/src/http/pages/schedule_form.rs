//! A schedule as people enter it: days, a time and a zone, or a cron line for anything else.

use askama::Template;
use axum_extra::extract::Form;
use chrono::{NaiveTime, Utc, Weekday};
use serde::Deserialize;

use super::session::Visitor;
use crate::{
    app::{Error, Result},
    db::campaigns::Campaign,
    schedule::{Schedule, WEEK},
    zone::Zone,
};

#[derive(Template, Deserialize)]
#[template(path = "pages/schedule_fields.html")]
#[serde(default)]
pub struct ScheduleForm {
    pub days: Vec<String>,
    pub time: String,
    /// Left empty, a script fills in the browser's.
    pub time_zone: String,
    pub cron: String,
}

impl askama::filters::HtmlSafe for ScheduleForm {}

impl Default for ScheduleForm {
    fn default() -> Self {
        Self {
            days: Vec::new(),
            time: "18:00".to_owned(),
            time_zone: String::new(),
            cron: String::new(),
        }
    }
}

impl ScheduleForm {
    pub fn of(campaign: &Campaign) -> Self {
        let form = Self { time_zone: campaign.time_zone.clone(), ..Self::default() };
        let Some(schedule) = campaign.schedule() else { return form };
        match schedule.as_weekly() {
            Some((days, time)) => Self {
                days: days.iter().map(Weekday::to_string).collect(),
                time: time.format("%H:%M").to_string(),
                ..form
            },
            None => Self { cron: schedule.line, ..form },
        }
    }

    pub fn zone(&self) -> Result<Zone> {
        let name = if self.time_zone.trim().is_empty() { "UTC" } else { &self.time_zone };
        Zone::named(name).map_err(|reason| Error::invalid(reason).in_field("time_zone"))
    }

    /// `None` when no day is ticked, and turns run by hand.
    pub fn parse(&self) -> Result<Option<Schedule>> {
        let zone = self.zone()?;
        let days: Vec<Weekday> = self.days.iter().filter_map(|day| day.parse().ok()).collect();
        match (days.is_empty(), self.cron.trim()) {
            (true, "") => Ok(None),
            (true, line) => Schedule::new(line, zone)
                .map(Some)
                .map_err(|reason| Error::invalid(reason).in_field("cron")),
            (false, "") => {
                let time = self
                    .time
                    .trim()
                    .parse::<NaiveTime>()
                    .map_err(|_| Error::invalid("write the time as 18:00").in_field("time"))?;
                Schedule::weekly(&days, time, zone).map_err(Error::invalid)
            }
            (false, _) => {
                Err(Error::invalid("either tick days or write a cron line, not both")
                    .in_field("cron"))
            }
        }
    }

    /// Each day's value, and whether it is ticked.
    fn week(&self) -> impl Iterator<Item = (Weekday, bool)> {
        WEEK.iter().map(|&(day, _)| (day, self.days.contains(&day.to_string())))
    }

    fn zones(&self) -> impl Iterator<Item = String> {
        Zone::names().into_iter().filter(|name| name.contains('/') || name == "UTC")
    }
}

/// For the script that shows what a schedule means as it is entered.
pub async fn foresee(visitor: Visitor, Form(form): Form<ScheduleForm>) -> Result<String> {
    if !visitor.bearer.is_anybody() {
        return Err(Error::Unauthenticated);
    }
    let Some(schedule) = form.parse()? else {
        return Ok("Turns run only when the GM says so.".to_owned());
    };
    let deadlines = schedule
        .next_three(Utc::now())
        .into_iter()
        .map(|deadline| schedule.zone.in_words(deadline))
        .chain(schedule.warning(Utc::now()));
    Ok(format!("The next deadlines would be:\n{}", Vec::from_iter(deadlines).join("\n")))
}

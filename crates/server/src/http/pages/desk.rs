//! The GM's desk: the seats, the clock and the whole map.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::Form;
use chrono::{NaiveDateTime, TimeDelta, TimeZone};
use serde::Deserialize;
use turnpike_engine::orders::Receipt;

use super::{Page, SecretPage, done::Done, schedule_form::ScheduleForm, seat::Tabletop, session::Signed};
use crate::{
    app::{App, Error, Gm, INVITATION_LIFE, Result, SeatStatus},
    db::{campaigns::Campaign, orders::OrdersState},
};

/// What `<input type="datetime-local">` reads and writes.
const LOCAL_TIME: &str = "%Y-%m-%dT%H:%M";

#[derive(Template)]
#[template(path = "pages/desk.html")]
struct Desk {
    seat: Gm,
    campaign: Campaign,
    statuses: Vec<SeatStatus>,
    /// How many requests wait for a decision.
    waiting: usize,
    schedule: ScheduleForm,
    tabletop: Tabletop,
    done: Option<Done>,
}

impl Desk {
    fn without_orders(&self) -> Vec<&str> {
        let idle = self.statuses.iter().filter(|status| status.orders == OrdersState::NoOrders);
        idle.map(|status| status.name.as_str()).collect()
    }

    fn a_day_later(&self) -> String {
        let later = self.campaign.deadline.unwrap_or(self.campaign.now).max(self.campaign.now) + TimeDelta::days(1);
        later.with_timezone(&self.campaign.zone()).format(LOCAL_TIME).to_string()
    }
}

#[derive(Deserialize)]
pub struct RunForm {
    turn: i32,
}

#[derive(Deserialize)]
pub struct PauseForm {
    paused: bool,
}

#[derive(Deserialize)]
pub struct DeadlineForm {
    turn: i32,
    deadline: String,
}

#[derive(Deserialize)]
pub struct SeatForm {
    /// Missing for the GM's own seat.
    faction: Option<String>,
    #[serde(default)]
    email: String,
}

pub async fn show(app: &App, seat: Gm, done: Option<Done>) -> Result<Response> {
    let campaign = app.campaign(&seat.campaign).await?;
    let statuses = app.seat_statuses(&seat, &campaign).await?;
    let waiting = app.requests(&seat, false).await?.iter().filter(|filed| filed.is_waiting()).count();
    let tabletop = app.at_table(&seat, &campaign, |table| Ok(Tabletop::of(table, &Receipt::default()))).await?;
    Ok(Page(Desk { schedule: ScheduleForm::of(&campaign), seat, campaign, statuses, waiting, tabletop, done })
        .into_response())
}

pub async fn start(State(app): State<App>, Signed(gm): Signed<Gm>) -> Result<Redirect> {
    app.start(&gm).await?;
    Ok(Done::STARTED.back_to(&gm))
}

pub async fn run(State(app): State<App>, Signed(gm): Signed<Gm>, Form(form): Form<RunForm>) -> Result<Redirect> {
    app.run_turn(&gm, form.turn).await?;
    Ok(Done::RAN.back_to(&gm))
}

pub async fn pause(State(app): State<App>, Signed(gm): Signed<Gm>, Form(form): Form<PauseForm>) -> Result<Redirect> {
    app.set_paused(&gm, form.paused).await?;
    Ok(if form.paused { Done::PAUSED } else { Done::CLOCK }.back_to(&gm))
}

pub async fn extend(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<DeadlineForm>,
) -> Result<Redirect> {
    let zone = app.campaign(&gm.campaign).await?.zone();
    let local = NaiveDateTime::parse_from_str(&form.deadline, LOCAL_TIME)
        .map_err(|_| Error::invalid("give a date and a time"))?;
    let skipped = || Error::Invalid(format!("The clocks skip that time in {zone}; choose another."));
    app.extend_deadline(&gm, form.turn, zone.from_local_datetime(&local).latest().ok_or_else(skipped)?.to_utc())
        .await?;
    Ok(Done::CLOCK.back_to(&gm))
}

pub async fn reschedule(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<ScheduleForm>,
) -> Result<Redirect> {
    app.set_schedule(&gm, form.parse()?).await?;
    Ok(Done::CLOCK.back_to(&gm))
}

pub async fn invite(State(app): State<App>, Signed(gm): Signed<Gm>, Form(form): Form<SeatForm>) -> Result<Redirect> {
    app.invite(&gm, form.faction.as_deref(), &form.email).await?;
    Ok(Done::INVITED.back_to(&gm))
}

pub async fn vacate(State(app): State<App>, Signed(gm): Signed<Gm>, Form(form): Form<SeatForm>) -> Result<Redirect> {
    app.vacate(&gm, &form.faction.unwrap_or_default()).await?;
    Ok(Done::VACATED.back_to(&gm))
}

pub async fn link(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<SeatForm>,
) -> Result<impl IntoResponse> {
    let (seat, link) = app.invitation_link(&gm, &form.faction.unwrap_or_default()).await?;
    let advice = format!(
        "Pass this to the player. It works once, within {} days, and opens this seat and nothing else.",
        INVITATION_LIFE.num_days()
    );
    Ok(Page(SecretPage { title: format!("Invitation link for {}", seat.name), secret: link, advice, seat: gm.id }))
}

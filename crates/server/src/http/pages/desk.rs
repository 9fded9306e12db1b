//! The GM's desk: what needs doing, the clock, the seats and the whole map.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use turnpike_engine::text::Position;

use super::{
    Page,
    board::Board,
    done::Done,
    forms::confirmation::{Confirmation, Question},
    here::Here,
    joining::JoiningCard,
    schedule_form::ScheduleForm,
    session::Signed,
};
use crate::{
    app::{
        App, Bearer, Gm, Holder, Occupancy, Proposal, Result, RosterEntry, SeatStatus, Timekeeper,
    },
    db::seats::Seat,
    http::scene::Scene,
};

#[derive(Template)]
#[template(path = "pages/desk.html")]
struct Desk {
    here: Here<Gm>,
    statuses: Vec<SeatStatus>,
    /// How many requests wait for a decision.
    waiting: usize,
    mailbox_problem: Option<String>,
    schedule: ScheduleForm,
    joining: JoiningCard,
    proposals: Vec<Proposal>,
    scene: Scene,
    board: Board,
    position: Position,
}

#[derive(Template)]
#[template(path = "pages/blind_desk.html")]
struct BlindDesk {
    here: Here<Timekeeper>,
    roster: Vec<RosterEntry>,
    seats: Vec<Occupancy>,
    /// The seat that the GM plays, if this browser has it.
    own: Option<Seat>,
    schedule: ScheduleForm,
    joining: JoiningCard,
}

impl Desk {
    fn missing(&self) -> Vec<&str> {
        let is_open = self.here.campaign.takes_orders();
        self.statuses
            .iter()
            .filter(|status| is_open && status.is_missing())
            .map(|status| status.name.as_str())
            .collect()
    }
}

#[derive(Deserialize)]
pub struct TurnForm {
    pub turn: i32,
}

#[derive(Deserialize)]
pub struct DeadlineForm {
    turn: i32,
    #[serde(default)]
    deadline: String,
    #[serde(default)]
    reset: bool,
}

#[derive(Deserialize)]
pub struct PauseForm {
    paused: bool,
}

pub async fn show(app: &App, here: Here<Gm>, scene: Scene) -> Result<Response> {
    let Here { seat, campaign, .. } = &here;
    let (url, shown) = (here.url.clone(), scene.clone());
    let drawn = scene.draw(app, seat, campaign, move |seen, arrows| {
        let position = Position::of(&seen.view);
        Ok((
            Board::of(
                seen,
                arrows,
                url,
                &shown,
                position.sightings.iter().map(|told| &told.facts.at),
            )?,
            position,
        ))
    });
    let (board, position) = drawn.await?;
    let desk = Desk {
        statuses: app.seat_statuses(seat, campaign).await?,
        waiting: app.requests(seat, false).await?.iter().filter(|filed| filed.is_waiting()).count(),
        mailbox_problem: app.mailbox_problem().await?,
        schedule: ScheduleForm::of(campaign),
        joining: JoiningCard::of(app, &Seat::clone(seat).try_into()?, campaign).await?,
        proposals: app.proposals(seat, campaign).await?,
        here,
        scene,
        board,
        position,
    };
    Ok(Page(desk).into_response())
}

pub async fn show_blind(app: &App, here: Here<Timekeeper>, bearer: Bearer) -> Result<Response> {
    let seats = app.seats_to_fill(&here.seat, &here.campaign).await?;
    let own = bearer
        .seats
        .into_iter()
        .find(|seat| seat.campaign == here.campaign.id && seat.faction.is_some());
    let roster = app.roster(&here.seat, &here.campaign).await?;
    let joining = JoiningCard::of(app, &here.seat, &here.campaign).await?;
    Ok(Page(BlindDesk {
        joining,
        roster,
        seats,
        own,
        schedule: ScheduleForm::of(&here.campaign),
        here,
    })
    .into_response())
}

pub async fn start(State(app): State<App>, Signed(gm): Signed<Timekeeper>) -> Result<Redirect> {
    app.start(&gm).await?;
    Ok(Done::STARTED.back_to(&gm))
}

pub async fn run(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<TurnForm>,
) -> Result<Redirect> {
    let waits = app.run_turn(&gm, form.turn).await?.in_review;
    Ok(if waits { Done::CLOSED } else { Done::RAN }.back_to(&gm))
}

pub async fn pause(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<PauseForm>,
) -> Result<Redirect> {
    app.set_paused(&gm, form.paused).await?;
    Ok(if form.paused { Done::PAUSED } else { Done::CLOCK }.back_to(&gm))
}

pub async fn set_deadline(
    State(app): State<App>,
    here: Here<Timekeeper>,
    confirmation: Confirmation,
    Form(form): Form<DeadlineForm>,
) -> Result<Response> {
    if form.reset {
        app.reset_deadline(&here.seat, form.turn).await?;
        return Ok(Done::CLOCK.back_to(&here.seat).into_response());
    }
    let deadline = here.time(&form.deadline)?;
    let question =
        here.campaign.deadline.filter(|&now| (here.campaign.now..now).contains(&deadline)).map(
            |now| Question {
                title: "Bring the deadline forward?".to_owned(),
                consequences: vec![format!(
                    "Orders close on {} in place of {}, and the players are told.",
                    here.in_words(&deadline),
                    here.in_words(&now)
                )],
                answer: "Yes, bring it forward",
            },
        );
    if let Some(page) = question.and_then(|question| confirmation.ask(question)) {
        return Ok(page);
    }
    app.set_deadline(&here.seat, form.turn, deadline).await?;
    Ok(Done::CLOCK.back_to(&here.seat).into_response())
}

pub async fn reschedule(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<ScheduleForm>,
) -> Result<Redirect> {
    app.save_schedule(&gm, form.parse()?, form.zone()?).await?;
    Ok(Done::CLOCK.back_to(&gm))
}

//! The GM's control of time. Each route answers with the campaign as it then stands.

use axum::{
    Json,
    extract::{Path, State},
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    auth::{CampaignPath, Token, TurnPath},
    campaigns::CampaignBody,
};
use crate::{
    app::{App, Bearer, Error, Player, Result, Timekeeper},
    options::Options,
    schedule::Schedule,
    zone::Zone,
};

type Answer = Result<Json<CampaignBody>>;

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ScheduleBody {
    #[schema(example = "0 18 * * Mon,Thu")]
    pub cron: String,
    /// UTC unless given.
    #[schema(example = "Europe/London")]
    pub time_zone: Option<String>,
}

impl ScheduleBody {
    pub fn parse(self) -> Result<Schedule> {
        let zone = Zone::named(self.time_zone.as_deref().unwrap_or("UTC"));
        zone.and_then(|zone| Schedule::new(&self.cron, zone)).map_err(Error::invalid)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeadlineBody {
    deadline: DateTime<Utc>,
}

/// Any GM: starts a campaign that was created with `"start": false`, and mails the opening
/// position.
#[utoipa::path(post, path = "/campaigns/{id}/start", tag = "clock", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn start(State(app): State<App>, Token(gm): Token<Timekeeper>) -> Answer {
    Ok(Json(app.start(&gm).await?.into()))
}

/// Any GM: stops deadlines from falling. Orders stay open.
#[utoipa::path(post, path = "/campaigns/{id}/pause", tag = "clock", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn pause(State(app): State<App>, Token(gm): Token<Timekeeper>) -> Answer {
    Ok(Json(app.set_paused(&gm, true).await?.into()))
}

/// Any GM: ends a pause. A deadline that passed meanwhile is replaced from the schedule.
#[utoipa::path(post, path = "/campaigns/{id}/resume", tag = "clock", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn resume(State(app): State<App>, Token(gm): Token<Timekeeper>) -> Answer {
    Ok(Json(app.set_paused(&gm, false).await?.into()))
}

/// Any GM: sets the schedule, and with it the open turn's deadline.
#[utoipa::path(put, path = "/campaigns/{id}/schedule", tag = "clock", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn set_schedule(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Json(body): Json<ScheduleBody>,
) -> Answer {
    Ok(Json(app.set_schedule(&gm, Some(body.parse()?)).await?.into()))
}

/// Any GM: drops the schedule and the deadline, so that turns run by hand.
#[utoipa::path(delete, path = "/campaigns/{id}/schedule", tag = "clock", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn clear_schedule(State(app): State<App>, Token(gm): Token<Timekeeper>) -> Answer {
    Ok(Json(app.set_schedule(&gm, None).await?.into()))
}

/// Any GM: moves the turn's deadline to any time that is still to come, or gives it one.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/deadline", tag = "clock",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
pub async fn extend(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(turn): Path<TurnPath>,
    Json(body): Json<DeadlineBody>,
) -> Answer {
    Ok(Json(app.set_deadline(&gm, turn.n, body.deadline).await?.into()))
}

/// Any GM: gives the turn the schedule's deadline again, or none if there is no schedule.
#[utoipa::path(delete, path = "/campaigns/{id}/turns/{n}/deadline", tag = "clock",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
pub async fn reset_deadline(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(turn): Path<TurnPath>,
) -> Answer {
    Ok(Json(app.reset_deadline(&gm, turn.n).await?.into()))
}

/// Any GM: runs the turn, and answers when it is stored. 409 if it has already run.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/run", tag = "clock",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
pub async fn run(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(turn): Path<TurnPath>,
) -> Answer {
    Ok(Json(app.run_turn(&gm, turn.n).await?.into()))
}

/// Any GM: replaces the campaign's options. A key left out gets its default.
#[utoipa::path(put, path = "/campaigns/{id}/options", tag = "clock", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn set_options(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Json(options): Json<Options>,
) -> Answer {
    Ok(Json(app.set_options(&gm, options).await?.into()))
}

/// Player: asks the GM to move the deadline to this time.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/extension", tag = "clock",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
pub async fn ask_for_time(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
    Json(body): Json<DeadlineBody>,
) -> Answer {
    app.ask_for_time(&player, turn.n, body.deadline).await?;
    Ok(Json(app.campaign(&player.campaign).await?.into()))
}

/// Any token: the next three deadlines that a schedule would give.
#[utoipa::path(post, path = "/schedules/preview", tag = "clock",
    responses((status = OK, body = Vec<DateTime<Utc>>)))]
pub async fn foresee(
    _: Token<Bearer>,
    Json(body): Json<ScheduleBody>,
) -> Result<Json<Vec<DateTime<Utc>>>> {
    Ok(Json(body.parse()?.next_three(Utc::now())))
}

//! A campaign's past: what was sent, going back, ending it, and its archive.

use axum::{
    Json,
    body::Bytes,
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    auth::{CampaignPath, Token, TurnPath},
    campaigns::CampaignBody,
};
use crate::{
    app::{App, Archive, Gm, Host, Result, SubmissionsQuery, Timekeeper},
    db::{seats::Seat, submissions::SubmissionRow},
    http::download,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RollbackBody {
    /// The turn to open again.
    to: i32,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EndBody {
    /// Factions' ids. With none, it is a draw.
    winners: Vec<String>,
}

/// Player or GM: each set of orders sent, newest first, 50 at a time, with its channel and its
/// receipt.
#[utoipa::path(get, path = "/campaigns/{id}/submissions", tag = "history", params(CampaignPath, SubmissionsQuery),
    responses((status = OK, body = Vec<SubmissionRow>)))]
pub async fn submissions(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(query): Query<SubmissionsQuery>,
) -> Result<Json<Vec<SubmissionRow>>> {
    Ok(Json(app.submissions(&seat, &query).await?))
}

/// GM: goes back from the open turn to an earlier one, with new dice, and pauses.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/rollback", tag = "history", params(CampaignPath, TurnPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn roll_back(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
    Json(body): Json<RollbackBody>,
) -> Result<Json<CampaignBody>> {
    let (campaign, warnings) = app.roll_back(&gm, turn.n, body.to).await?;
    let mut body = CampaignBody::from(campaign);
    body.warnings.extend(warnings);
    Ok(Json(body))
}

/// Any GM: ends the campaign in the open turn.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/end", tag = "history", params(CampaignPath, TurnPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn end(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(turn): Path<TurnPath>,
    Json(body): Json<EndBody>,
) -> Result<Json<CampaignBody>> {
    Ok(Json(app.end_campaign(&gm, turn.n, &body.winners).await?.into()))
}

/// Player or GM: the campaign's archive. Players get it once it is over, and are told if a GM takes
/// it before.
#[utoipa::path(post, path = "/campaigns/{id}/export", tag = "history", params(CampaignPath),
    responses((status = OK, body = Archive)))]
pub async fn export(State(app): State<App>, Token(seat): Token<Seat>) -> Result<Response> {
    Ok(download::archive(&seat.campaign, app.export(&seat).await?))
}

/// Host: takes in a campaign from its archive, paused. Every address in it is invited afresh.
#[utoipa::path(post, path = "/archives", tag = "history", request_body = Archive,
    responses((status = CREATED, body = CampaignBody)))]
pub async fn import(
    State(app): State<App>,
    Token(host): Token<Host>,
    body: Bytes,
) -> Result<(StatusCode, Json<CampaignBody>)> {
    Ok((StatusCode::CREATED, Json(app.import(host, body.into()).await?.into())))
}

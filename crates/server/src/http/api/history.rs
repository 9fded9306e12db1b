//! A campaign's past: what was sent, going back, ending it, and its archive.

use std::{fs::File, io};

use axum::{
    Json,
    body::Body,
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
};
use futures_util::TryStreamExt;
use serde::Deserialize;
use tokio::io::{AsyncReadExt, AsyncSeekExt};
use tokio_util::io::StreamReader;
use utoipa::ToSchema;

use super::{
    auth::{CampaignPath, Token, TurnPath},
    campaigns::CampaignBody,
};
use crate::{
    app::{App, Error, Gm, Host, LARGEST_ARCHIVE, Result, SubmissionsQuery, Timekeeper},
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

#[derive(ToSchema)]
#[schema(as = Archive)]
#[expect(dead_code, reason = "describes a file for the document")]
struct ArchiveBody {
    #[schema(minimum = 1, maximum = 1)]
    format: u32,
    /// The campaign's id.
    campaign: String,
    /// Its rows in each table of the database, such as `turns` and `submissions`, by column.
    #[schema(value_type = HashMap<String, Vec<Object>>)]
    tables: (),
}

/// Player or GM: each set of orders sent, newest first, 50 at a time, with its channel and its
/// receipt.
#[utoipa::path(get, path = "/campaigns/{id}/submissions", tag = "history",
    params(CampaignPath, SubmissionsQuery), responses((status = OK, body = Vec<SubmissionRow>)))]
pub async fn submissions(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(query): Query<SubmissionsQuery>,
) -> Result<Json<Vec<SubmissionRow>>> {
    Ok(Json(app.submissions(&seat, &query).await?))
}

/// GM: goes back from the open turn to an earlier one, with new dice, and pauses.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/rollback", tag = "history",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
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
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/end", tag = "history",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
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
#[utoipa::path(post, path = "/campaigns/{id}/export", tag = "history",
    params(CampaignPath, download::ExportQuery),
    responses((status = OK, content(
        (ArchiveBody = "application/json"), (Vec<u8> = "application/gzip")))))]
pub async fn export(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(query): Query<download::ExportQuery>,
) -> Result<Response> {
    download::archive(&app, &seat, query).await
}

/// Host: takes in a campaign from its archive, which may be gzipped. It arrives paused. Every
/// address in it is invited afresh.
#[utoipa::path(post, path = "/archives", tag = "history", request_body = ArchiveBody,
    responses((status = CREATED, body = CampaignBody)))]
pub async fn import(
    State(app): State<App>,
    Token(host): Token<Host>,
    body: Body,
) -> Result<(StatusCode, Json<CampaignBody>)> {
    let file = to_file(body)
        .await
        .map_err(|error| Error::invalid(format!("the archive did not arrive whole: {error}")))?;
    Ok((StatusCode::CREATED, Json(app.import(host, file).await?.into())))
}

async fn to_file(body: Body) -> io::Result<File> {
    let mut file = tokio::fs::File::from(tempfile::tempfile()?);
    let mut body =
        StreamReader::new(body.into_data_stream().map_err(io::Error::other)).take(LARGEST_ARCHIVE);
    tokio::io::copy_buf(&mut body, &mut file).await?;
    file.rewind().await?;
    Ok(file.into_std().await)
}

/// Any GM: deletes the campaign. It can be read, exported and brought back for seven days.
#[utoipa::path(delete, path = "/campaigns/{id}", tag = "history", operation_id = "delete_campaign",
    params(CampaignPath), responses((status = OK, body = CampaignBody)))]
pub async fn delete(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
) -> Result<Json<CampaignBody>> {
    Ok(Json(app.delete_campaign(&gm).await?.into()))
}

/// Any GM: brings a deleted campaign back, paused.
#[utoipa::path(post, path = "/campaigns/{id}/undelete", tag = "history", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn undelete(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
) -> Result<Json<CampaignBody>> {
    Ok(Json(app.undelete_campaign(&gm).await?.into()))
}

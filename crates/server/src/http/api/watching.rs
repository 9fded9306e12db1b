//! Public campaigns, for anybody.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::header,
    response::IntoResponse,
};
use chrono::{DateTime, Utc};
use serde::Serialize;
use turnpike_engine::text::Report;
use turnpike_maps::Arrow;
use utoipa::ToSchema;

use super::{
    auth::{CampaignPath, TurnPath},
    shapes::ReportShape,
};
use crate::{
    app::{App, Listing, Result, RosterEntry, SeatView, Spectator},
    db::campaigns::Campaign,
    http::{
        client::Client,
        scene::{PlaneQuery, no_such_plane},
        spectator::Replay,
    },
};

#[derive(Serialize, ToSchema)]
pub struct PublicBody {
    id: String,
    name: String,
    turn: i32,
    deadline: Option<DateTime<Utc>>,
    started: bool,
    paused: bool,
    result: Option<String>,
    /// The names of the factions that can be asked for, at `join_url`.
    free_seats: Vec<String>,
    join_url: Option<String>,
    /// Left out of a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    roster: Option<Vec<RosterEntry>>,
}

impl From<Listing> for PublicBody {
    fn from(Listing { campaign, free_seats, join_url }: Listing) -> Self {
        let Campaign { id, name, turn, deadline, started, paused, result, .. } = campaign;
        Self {
            id,
            name,
            turn,
            deadline,
            started,
            paused,
            result,
            free_seats,
            join_url,
            roster: None,
        }
    }
}

/// Anyone: the newest 50 public campaigns, those with a free seat first.
#[utoipa::path(get, path = "/public", tag = "watching", operation_id = "list_public", security(()),
    responses((status = OK, body = Vec<PublicBody>)))]
pub async fn list(State(app): State<App>, Client(client): Client) -> Result<Json<Vec<PublicBody>>> {
    Ok(Json(app.public_campaigns(client).await?.into_iter().map(PublicBody::from).collect()))
}

/// Anyone: a public campaign's clock and roster.
#[utoipa::path(get, path = "/public/{id}", tag = "watching", operation_id = "show_public",
    security(()), params(CampaignPath), responses((status = OK, body = PublicBody)))]
pub async fn show(State(app): State<App>, spectator: Spectator) -> Result<Json<PublicBody>> {
    let roster = Some(app.public_roster(&spectator).await?);
    Ok(Json(PublicBody { roster, ..app.listing(&spectator).await?.into() }))
}

/// Anyone: one plane of the map as every faction knows it or, once it is over, as it truly was.
#[utoipa::path(get, path = "/public/{id}/map", tag = "watching", operation_id = "public_map",
    security(()), params(CampaignPath, PlaneQuery, Replay),
    responses((status = OK, body = String, content_type = "image/svg+xml")))]
pub async fn map(
    State(app): State<App>,
    spectator: Spectator,
    Query(plane): Query<PlaneQuery>,
    Query(replay): Query<Replay>,
) -> Result<impl IntoResponse> {
    // As a window, so that a large map is an overview and costs no more than a small one.
    let draw = move |seen: &SeatView, arrows: &[Arrow]| {
        let (atlas, sheet) = (seen.atlas(), plane.sheet());
        let whole = atlas.extents(&seen.view).get(sheet).map(|extent| extent.whole);
        whole
            .and_then(|area| atlas.window(&seen.view, sheet, area, arrows))
            .ok_or_else(no_such_plane)
    };
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], replay.draw(&app, &spectator, draw).await?))
}

/// Anyone: all that happened in a turn of a public campaign that is over.
#[utoipa::path(get, path = "/public/{id}/turns/{n}/report", tag = "watching",
    operation_id = "public_report", security(()), params(CampaignPath, TurnPath),
    responses((status = OK, body = ReportShape)))]
pub async fn report(
    State(app): State<App>,
    spectator: Spectator,
    Path(turn): Path<TurnPath>,
) -> Result<Json<Report>> {
    Ok(Json(app.public_report(&spectator, turn.n).await?))
}

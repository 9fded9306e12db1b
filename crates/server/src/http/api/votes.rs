//! The players' votes in the open turn.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Filing, Player, Proposal, Result},
    db::{seats::Seat, votes::Motion},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct VotePath {
    /// The open turn's number.
    n: i32,
    #[param(inline)]
    motion: Motion,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WinnerQuery {
    /// For a concession: the faction that would win.
    winner: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct VotedBody {
    /// It was the last vote that was needed.
    carried: bool,
}

/// Player or GM: the motions that somebody has voted for in the open turn.
#[utoipa::path(get, path = "/campaigns/{id}/votes", tag = "votes", operation_id = "list_votes",
    params(CampaignPath), responses((status = OK, body = Vec<Proposal>)))]
pub async fn list(State(app): State<App>, Token(seat): Token<Seat>) -> Result<Json<Vec<Proposal>>> {
    Ok(Json(app.proposals(&seat, &app.campaign(&seat.campaign).await?).await?))
}

/// Player: votes for a motion, until the turn runs.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/votes/{motion}", tag = "votes",
    operation_id = "cast_vote", params(CampaignPath, VotePath, WinnerQuery),
    responses((status = OK, body = VotedBody)))]
pub async fn cast(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(path): Path<VotePath>,
    Query(query): Query<WinnerQuery>,
) -> Result<Json<VotedBody>> {
    let carried =
        app.vote(&player, Filing::now(path.n, None), path.motion, query.winner.as_deref()).await?;
    Ok(Json(VotedBody { carried }))
}

/// Player: takes a vote back.
#[utoipa::path(delete, path = "/campaigns/{id}/turns/{n}/votes/{motion}", tag = "votes",
    operation_id = "withdraw_vote", params(CampaignPath, VotePath),
    responses((status = NO_CONTENT)))]
pub async fn withdraw(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(path): Path<VotePath>,
) -> Result<StatusCode> {
    app.withdraw_vote(&player, Filing::now(path.n, None), path.motion)
        .await
        .map(|()| StatusCode::NO_CONTENT)
}

//! The GM's hand in a turn: edits before it, and rulings and notes while it is in review.

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::Deserialize;
use turnpike_engine::{scenario::Edit, text::BattleSheet};
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::{CampaignPath, Token, TurnPath},
    campaigns::CampaignBody,
    seats::SeatPath,
};
use crate::{
    app::{Amendments, App, Gm, Result, Review, Ruling},
    db::{edits::EditRow, seats::Seat},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct BattlePath {
    n: i32,
    /// Its id in the review.
    battle: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct EditPath {
    n: i32,
    edit: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportNote {
    /// A blank one takes it away.
    note: String,
}

/// GM: the changes made to the world while that turn was open.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/edits", tag = "review",
    params(CampaignPath, TurnPath), responses((status = OK, body = Vec<EditRow>)))]
pub async fn edits(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
) -> Result<Json<Vec<EditRow>>> {
    Ok(Json(app.edits(&gm, turn.n).await?))
}

/// GM: changes the world, or lets a faction join. It is logged, and those whom it affects are told.
/// In review it changes what the turn leaves, and they are told when that is published.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/edits", tag = "review",
    params(CampaignPath, TurnPath), request_body = Object,
    responses((status = CREATED, body = EditRow)))]
pub async fn edit(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
    Json(edit): Json<Edit>,
) -> Result<(StatusCode, Json<EditRow>)> {
    Ok((StatusCode::CREATED, Json(app.edit_world(&gm, turn.n, edit).await?)))
}

/// GM: takes back a change that was made in review.
#[utoipa::path(delete, path = "/campaigns/{id}/turns/{n}/edits/{edit}", tag = "review",
    params(CampaignPath, EditPath), responses((status = NO_CONTENT)))]
pub async fn withdraw_edit(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<EditPath>,
) -> Result<StatusCode> {
    app.withdraw_edit(&gm, path.n, path.edit).await.map(|()| StatusCode::NO_CONTENT)
}

/// Player or GM: what is needed to fight a battle in review on a tabletop. A player gets their
/// side's part, once the GM has sent it.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/battles/{battle}", tag = "review",
    params(CampaignPath, BattlePath), responses((status = OK, body = Object)))]
pub async fn battle_sheet(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<BattlePath>,
) -> Result<Json<BattleSheet>> {
    Ok(Json(app.battle_sheet(&seat, path.n, &path.battle).await?))
}

/// GM: the battles, notes and changes of a turn in review. 409 if it isn't in review.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/review", tag = "review",
    operation_id = "show_review", params(CampaignPath, TurnPath),
    responses((status = OK, body = Review)))]
pub async fn show(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
) -> Result<Json<Review>> {
    Ok(Json(app.review(&gm, turn.n).await?))
}

/// GM: rules a battle. Other battles' dice don't change.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/battles/{battle}/ruling", tag = "review",
    params(CampaignPath, BattlePath), responses((status = NO_CONTENT)))]
pub async fn rule(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<BattlePath>,
    Json(ruling): Json<Ruling>,
) -> Result<StatusCode> {
    app.amend_review(
        &gm,
        path.n,
        Amendments { rulings: vec![(path.battle, Some(ruling))], notes: Vec::new() },
    )
    .await
    .map(|()| StatusCode::NO_CONTENT)
}

/// GM: leaves a battle to the dice again.
#[utoipa::path(delete, path = "/campaigns/{id}/turns/{n}/battles/{battle}/ruling", tag = "review",
    params(CampaignPath, BattlePath), responses((status = NO_CONTENT)))]
pub async fn unrule(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<BattlePath>,
) -> Result<StatusCode> {
    app.amend_review(
        &gm,
        path.n,
        Amendments { rulings: vec![(path.battle, None)], notes: Vec::new() },
    )
    .await
    .map(|()| StatusCode::NO_CONTENT)
}

/// GM: sends each side its part of a battle's sheet.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/battles/{battle}/send", tag = "review",
    params(CampaignPath, BattlePath), responses((status = NO_CONTENT)))]
pub async fn send_order_of_battle(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<BattlePath>,
) -> Result<StatusCode> {
    app.send_order_of_battle(&gm, path.n, &path.battle).await.map(|()| StatusCode::NO_CONTENT)
}

/// GM: adds a note to one faction's report of a turn in review.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/notes/{faction}", tag = "review",
    params(CampaignPath, TurnPath, SeatPath), responses((status = NO_CONTENT)))]
pub async fn set_note(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
    Path(seat): Path<SeatPath>,
    Json(body): Json<ReportNote>,
) -> Result<StatusCode> {
    app.amend_review(
        &gm,
        turn.n,
        Amendments { notes: vec![(seat.faction, body.note)], rulings: Vec::new() },
    )
    .await
    .map(|()| StatusCode::NO_CONTENT)
}

/// GM: publishes a turn in review, and sends its reports.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/publish", tag = "review",
    params(CampaignPath, TurnPath), responses((status = OK, body = CampaignBody)))]
pub async fn publish(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
) -> Result<Json<CampaignBody>> {
    Ok(Json(app.publish_reviewed(&gm, turn.n).await?.into()))
}

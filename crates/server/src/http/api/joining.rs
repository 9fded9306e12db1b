//! Free seats, and the people who ask for them.

use std::collections::BTreeMap;

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Bearer, FreeSeats, Recruiting, Result, SeatWish, Timekeeper},
    http::client::Client,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ApplicationPath {
    application: i64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct JoinPath {
    /// The last part of the joining link.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct OfferBody {
    name: String,
    /// The name of each free faction, by its id.
    factions: BTreeMap<String, String>,
    vetted: bool,
}

/// Any GM: the joining link, the free seats, and who waits to be let in.
#[utoipa::path(get, path = "/campaigns/{id}/joining", tag = "joining",
    operation_id = "show_joining", params(CampaignPath),
    responses((status = OK, body = Recruiting)))]
pub async fn show(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
) -> Result<Json<Recruiting>> {
    Ok(Json(app.recruiting(&gm).await?))
}

/// Any GM: says which seats are free. The link is made the first time, and then stays the same.
#[utoipa::path(put, path = "/campaigns/{id}/joining", tag = "joining", operation_id = "set_joining",
    params(CampaignPath), responses((status = OK, body = Recruiting)))]
pub async fn set(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Json(body): Json<FreeSeats>,
) -> Result<Json<Recruiting>> {
    app.set_free_seats(&gm, body).await?;
    Ok(Json(app.recruiting(&gm).await?))
}

/// Any GM: ends the joining link.
#[utoipa::path(delete, path = "/campaigns/{id}/joining", tag = "joining",
    operation_id = "close_joining", params(CampaignPath), responses((status = NO_CONTENT)))]
pub async fn close(State(app): State<App>, Token(gm): Token<Timekeeper>) -> Result<StatusCode> {
    app.close_joining(&gm).await.map(|()| StatusCode::NO_CONTENT)
}

/// Any GM: gives somebody the seat that they asked for.
#[utoipa::path(post, path = "/campaigns/{id}/applications/{application}/accept", tag = "joining",
    params(CampaignPath, ApplicationPath), responses((status = NO_CONTENT)))]
pub async fn accept(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(path): Path<ApplicationPath>,
) -> Result<StatusCode> {
    app.decide_application(&gm, path.application, true).await.map(|()| StatusCode::NO_CONTENT)
}

/// Any GM: turns somebody down, who is told.
#[utoipa::path(post, path = "/campaigns/{id}/applications/{application}/decline", tag = "joining",
    params(CampaignPath, ApplicationPath), responses((status = NO_CONTENT)))]
pub async fn decline(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(path): Path<ApplicationPath>,
) -> Result<StatusCode> {
    app.decide_application(&gm, path.application, false).await.map(|()| StatusCode::NO_CONTENT)
}

/// Anyone: what a joining link offers.
#[utoipa::path(get, path = "/join/{token}", tag = "joining", security(()), params(JoinPath),
    responses((status = OK, body = OfferBody)))]
pub async fn offer(
    State(app): State<App>,
    Client(client): Client,
    Path(path): Path<JoinPath>,
) -> Result<Json<OfferBody>> {
    let offer = app.offer(&path.token, &Bearer::default(), client).await?;
    let factions =
        offer.seats.into_iter().filter_map(|seat| Some((seat.faction?, seat.name))).collect();
    Ok(Json(OfferBody { name: offer.campaign.name, factions, vetted: offer.is_vetted }))
}

/// Anyone: asks for a free seat. The address is mailed a link, and nothing happens until that is
/// used.
#[utoipa::path(post, path = "/join/{token}", tag = "joining", security(()), params(JoinPath),
    responses((status = ACCEPTED)))]
pub async fn apply(
    State(app): State<App>,
    Client(client): Client,
    Path(path): Path<JoinPath>,
    Json(wish): Json<SeatWish>,
) -> Result<StatusCode> {
    app.apply(&path.token, &Bearer::default(), client, wish).await.map(|_| StatusCode::ACCEPTED)
}

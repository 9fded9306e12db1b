//! Invitations, links and tokens.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Gm, Host, Result, Timekeeper},
    db::seats::Seat,
    http::client::Client,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Address {
    email: String,
}

#[derive(Serialize, ToSchema)]
pub struct TokenBody {
    pub token: String,
}

#[derive(Serialize, ToSchema)]
pub struct LinkBody {
    pub url: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SeatPath {
    /// The faction's id.
    pub faction: String,
}

#[derive(Deserialize, IntoParams)]
pub struct Successor {
    /// Leaves the seat to the computer.
    #[serde(default)]
    computer: bool,
}

/// Any GM: gives a seat to an address and invites it. Replacing another address ends the seat's
/// links, sessions and token.
#[utoipa::path(put, path = "/campaigns/{id}/seats/{faction}", tag = "seats",
    params(CampaignPath, SeatPath), responses((status = NO_CONTENT)))]
pub async fn invite(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(seat): Path<SeatPath>,
    Json(body): Json<Address>,
) -> Result<StatusCode> {
    app.invite(&gm, &seat.faction, &body.email).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Any GM: takes a seat from its player. Its address and orders are dropped, and its access ends.
#[utoipa::path(delete, path = "/campaigns/{id}/seats/{faction}", tag = "seats",
    params(CampaignPath, SeatPath, Successor),
    responses((status = NO_CONTENT)))]
pub async fn vacate(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Path(seat): Path<SeatPath>,
    Query(next): Query<Successor>,
) -> Result<StatusCode> {
    app.vacate(&gm, &seat.faction, next.computer).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Any GM: sets the address that gets the GM's reports and can sign in as the GM. One that replaces
/// another counts once the link that is mailed to it is used.
#[utoipa::path(put, path = "/campaigns/{id}/gm", tag = "seats", params(CampaignPath),
    responses((status = NO_CONTENT)))]
pub async fn invite_gm(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Json(body): Json<Address>,
) -> Result<StatusCode> {
    app.set_own_address(&gm, &body.email).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// GM: a link to pass on, which opens that seat and nothing else in one browser.
#[utoipa::path(post, path = "/campaigns/{id}/seats/{faction}/link", tag = "seats",
    params(CampaignPath, SeatPath), responses((status = OK, body = LinkBody)))]
pub async fn link(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(seat): Path<SeatPath>,
) -> Result<Json<LinkBody>> {
    Ok(Json(LinkBody { url: app.invitation_link(&gm, &seat.faction).await?.1 }))
}

/// GM: sends again the seat's letters that were refused or bounced. 409 if there are none.
#[utoipa::path(post, path = "/campaigns/{id}/seats/{faction}/resend", tag = "seats",
    params(CampaignPath, SeatPath), responses((status = NO_CONTENT)))]
pub async fn resend(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(seat): Path<SeatPath>,
) -> Result<StatusCode> {
    app.resend(&gm, &seat.faction).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Host: a new token for the campaign's GM. The old one stops working.
#[utoipa::path(post, path = "/campaigns/{id}/gm/token", tag = "seats", params(CampaignPath),
    responses((status = OK, body = TokenBody)))]
pub async fn gm_token(
    State(app): State<App>,
    Token(host): Token<Host>,
    Path(campaign): Path<CampaignPath>,
) -> Result<Json<TokenBody>> {
    Ok(Json(TokenBody { token: app.renew_gm_token(host, &campaign.id).await? }))
}

/// Player or GM: a new token for this seat. The old one stops working.
#[utoipa::path(post, path = "/campaigns/{id}/token", tag = "seats", params(CampaignPath),
    responses((status = OK, body = TokenBody)))]
pub async fn renew_token(
    State(app): State<App>,
    Token(seat): Token<Seat>,
) -> Result<Json<TokenBody>> {
    Ok(Json(TokenBody { token: app.renew_api_token(&seat).await? }))
}

/// Anyone: mails a sign-in link if the address has a seat. The answer is the same if not.
#[utoipa::path(post, path = "/sign-in", tag = "seats", security(()),
    responses((status = ACCEPTED)))]
pub async fn sign_in(
    State(app): State<App>,
    Client(client): Client,
    Json(body): Json<Address>,
) -> Result<StatusCode> {
    app.request_sign_in(&body.email, client).await?;
    Ok(StatusCode::ACCEPTED)
}

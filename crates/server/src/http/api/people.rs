//! The people at the table: who they are, what they say, and their own details.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Bearer, Gm, Host, Result, RosterEntry, Timekeeper},
    db::{messages::Message, seats::Seat},
    http::paging::Paging,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MessageBody {
    /// A faction's id. Without one, a player writes to the GM, and the GM to all.
    to: Option<String>,
    /// Further factions that it is for.
    #[serde(default)]
    also: Vec<String>,
    text: String,
}

#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Details {
    /// The name that other players see.
    player: Option<String>,
    /// Other addresses from which replies count.
    #[serde(default)]
    aliases: Vec<String>,
    /// Whether reminders and messages are mailed.
    subscribed: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct AddressPath {
    pub email: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BlindBody {
    blind: bool,
}

/// Player or GM: the factions and, unless the campaign is anonymous, who plays them.
#[utoipa::path(get, path = "/campaigns/{id}/roster", tag = "people", params(CampaignPath),
    responses((status = OK, body = Vec<RosterEntry>)))]
pub async fn roster(
    State(app): State<App>,
    Token(seat): Token<Seat>,
) -> Result<Json<Vec<RosterEntry>>> {
    Ok(Json(app.roster(&seat, &app.campaign(&seat.campaign).await?).await?))
}

/// Player or GM: the seat's messages, newest first, 100 at a time. A null `from` or `to` is the GM;
/// both, the GM to all.
#[utoipa::path(get, path = "/campaigns/{id}/messages", tag = "people", params(CampaignPath, Paging),
    responses((status = OK, body = Vec<Message>)))]
pub async fn messages(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(query): Query<Paging>,
) -> Result<Json<Vec<Message>>> {
    Ok(Json(app.messages(&seat, None, query.before).await?))
}

/// Player or GM: sends a message.
#[utoipa::path(post, path = "/campaigns/{id}/messages", tag = "people", params(CampaignPath),
    responses((status = CREATED, body = Message)))]
pub async fn send_message(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Json(body): Json<MessageBody>,
) -> Result<(StatusCode, Json<Message>)> {
    let to = Vec::from_iter(body.to.into_iter().chain(body.also));
    Ok((StatusCode::CREATED, Json(app.send_message(&seat, &to, &body.text).await?)))
}

/// Player or GM: the seat's own details.
#[utoipa::path(get, path = "/campaigns/{id}/details", tag = "people", params(CampaignPath),
    responses((status = OK, body = Details)))]
pub async fn details(
    Token(Seat { player, aliases, subscribed, .. }): Token<Seat>,
) -> Json<Details> {
    Json(Details { player, aliases, subscribed })
}

/// Player or GM: replaces them.
#[utoipa::path(put, path = "/campaigns/{id}/details", tag = "people", params(CampaignPath),
    responses((status = NO_CONTENT)))]
pub async fn set_details(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Json(body): Json<Details>,
) -> Result<StatusCode> {
    app.set_details(&seat, &body.player.unwrap_or_default(), &body.aliases, body.subscribed)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Player or GM: ends every link, session and token of the seat, this one included. Its address
/// stays signed in.
#[utoipa::path(delete, path = "/campaigns/{id}/access", tag = "people", params(CampaignPath),
    responses((status = NO_CONTENT)))]
pub async fn revoke_access(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Token(bearer): Token<Bearer>,
) -> Result<StatusCode> {
    app.revoke_access(&seat, &bearer).await.map(|()| StatusCode::NO_CONTENT)
}

/// Host: forgets an address, with its sessions and its mail. Its seats stay, empty.
#[utoipa::path(delete, path = "/addresses/{email}", tag = "people", params(AddressPath),
    responses((status = NO_CONTENT)))]
pub async fn erase_address(
    State(app): State<App>,
    Token(host): Token<Host>,
    Path(path): Path<AddressPath>,
) -> Result<StatusCode> {
    app.erase_address(host, &path.email).await.map(|_| StatusCode::NO_CONTENT)
}

/// GM: the address of each GM, the first one first.
#[utoipa::path(get, path = "/campaigns/{id}/gms", tag = "people", params(CampaignPath),
    responses((status = OK, body = Vec<Option<String>>)))]
pub async fn gms(
    State(app): State<App>,
    Token(gm): Token<Gm>,
) -> Result<Json<Vec<Option<String>>>> {
    Ok(Json(app.gms(&gm).await?.into_iter().map(|seat| seat.email).collect()))
}

/// GM: invites another GM. The players are told.
#[utoipa::path(put, path = "/campaigns/{id}/gms/{email}", tag = "people", params(CampaignPath, AddressPath),
    responses((status = NO_CONTENT)))]
pub async fn add_gm(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<AddressPath>,
) -> Result<StatusCode> {
    app.add_gm(&gm, &path.email).await.map(|()| StatusCode::NO_CONTENT)
}

/// GM: removes a GM other than the first.
#[utoipa::path(delete, path = "/campaigns/{id}/gms/{email}", tag = "people", params(CampaignPath, AddressPath),
    responses((status = NO_CONTENT)))]
pub async fn remove_gm(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<AddressPath>,
) -> Result<StatusCode> {
    app.remove_gm(&gm, &path.email).await.map(|()| StatusCode::NO_CONTENT)
}

/// Any GM: runs the campaign blind, keeping only the clock, or stops doing so. The players are
/// told.
#[utoipa::path(put, path = "/campaigns/{id}/blind", tag = "people", params(CampaignPath),
    responses((status = NO_CONTENT)))]
pub async fn set_blind(
    State(app): State<App>,
    Token(gm): Token<Timekeeper>,
    Json(body): Json<BlindBody>,
) -> Result<StatusCode> {
    app.set_blind(&gm, body.blind).await.map(|()| StatusCode::NO_CONTENT)
}

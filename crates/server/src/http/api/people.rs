//! The people at the table: who they are, and their own details.

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Bearer, Host, Result, RosterEntry},
    db::seats::Seat,
};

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

/// Player or GM: the factions and, unless the campaign is anonymous, who plays them.
#[utoipa::path(get, path = "/campaigns/{id}/roster", tag = "people", params(CampaignPath),
    responses((status = OK, body = Vec<RosterEntry>)))]
pub async fn roster(
    State(app): State<App>,
    Token(seat): Token<Seat>,
) -> Result<Json<Vec<RosterEntry>>> {
    Ok(Json(app.roster(&seat, &app.campaign(&seat.campaign).await?).await?))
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

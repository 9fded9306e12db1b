//! A campaign's GMs, and blind play.

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    auth::{CampaignPath, Token},
    people::AddressPath,
};
use crate::app::{App, Gm, Result, Timekeeper};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BlindBody {
    blind: bool,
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
#[utoipa::path(put, path = "/campaigns/{id}/gms/{email}", tag = "people",
    params(CampaignPath, AddressPath), responses((status = NO_CONTENT)))]
pub async fn add_gm(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<AddressPath>,
) -> Result<StatusCode> {
    app.add_gm(&gm, &path.email).await.map(|()| StatusCode::NO_CONTENT)
}

/// GM: removes a GM other than the first.
#[utoipa::path(delete, path = "/campaigns/{id}/gms/{email}", tag = "people",
    params(CampaignPath, AddressPath), responses((status = NO_CONTENT)))]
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

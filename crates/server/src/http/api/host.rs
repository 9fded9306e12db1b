//! The whole server, and the people who make campaigns on it.

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{auth::Token, people::AddressPath, seats::TokenBody};
use crate::{
    app::{App, Host, Organiser, Overview, Result},
    db::organisers::Quota,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QuotaBody {
    /// At first 10.
    most_campaigns: Option<u16>,
    /// At first 20.
    most_worlds: Option<u16>,
}

/// Host: the queues, and whatever is stuck.
#[utoipa::path(get, path = "/server", tag = "server", responses((status = OK, body = Overview)))]
pub async fn overview(State(app): State<App>, Token(host): Token<Host>) -> Result<Json<Overview>> {
    Ok(Json(app.overview(host).await?))
}

/// Host: the people who may make campaigns, with their quotas.
#[utoipa::path(get, path = "/organisers", tag = "server",
    responses((status = OK, body = Vec<Quota>)))]
pub async fn organisers(
    State(app): State<App>,
    Token(host): Token<Host>,
) -> Result<Json<Vec<Quota>>> {
    Ok(Json(app.organisers(host).await?))
}

/// Host: invites an organiser, or changes their quotas.
#[utoipa::path(put, path = "/organisers/{email}", tag = "server", params(AddressPath),
    responses((status = NO_CONTENT)))]
pub async fn set_organiser(
    State(app): State<App>,
    Token(host): Token<Host>,
    Path(path): Path<AddressPath>,
    Json(body): Json<QuotaBody>,
) -> Result<StatusCode> {
    app.set_organiser(host, &path.email, body.most_campaigns, body.most_worlds).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Host: lets an organiser make nothing more. Their campaigns go on.
#[utoipa::path(delete, path = "/organisers/{email}", tag = "server", params(AddressPath),
    responses((status = NO_CONTENT)))]
pub async fn remove_organiser(
    State(app): State<App>,
    Token(host): Token<Host>,
    Path(path): Path<AddressPath>,
) -> Result<StatusCode> {
    app.remove_organiser(host, &path.email).await.map(|()| StatusCode::NO_CONTENT)
}

/// Organiser: a new token of their own. The old one stops working.
#[utoipa::path(post, path = "/token", tag = "server", operation_id = "renew_organiser_token",
    responses((status = OK, body = TokenBody)))]
pub async fn renew_token(
    State(app): State<App>,
    Token(organiser): Token<Organiser>,
) -> Result<Json<TokenBody>> {
    Ok(Json(TokenBody { token: app.renew_organiser_token(&organiser).await? }))
}

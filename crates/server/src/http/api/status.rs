//! For whatever watches the server. A worker answers these and nothing else.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;

use super::auth::Token;
use crate::app::{App, Host, Result};

#[derive(Serialize, ToSchema)]
pub struct Health {
    version: &'static str,
}

/// Anyone: 200 once the database answers.
#[utoipa::path(get, path = "/healthz", tag = "server", security(()),
    responses((status = OK, body = Health)))]
pub async fn health(State(app): State<App>) -> Result<Json<Health>> {
    app.check_health().await?;
    Ok(Json(Health { version: env!("CARGO_PKG_VERSION") }))
}

/// Host: metrics, in Prometheus's text format.
#[utoipa::path(get, path = "/metrics", tag = "server",
    responses((status = OK, body = String, content_type = "text/plain")))]
pub async fn metrics(State(app): State<App>, Token(host): Token<Host>) -> Result<String> {
    app.metrics(host).await
}

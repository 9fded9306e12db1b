//! Hearing of a campaign elsewhere: webhooks, and a calendar.

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::{CampaignPath, Token},
    seats::LinkBody,
};
use crate::{
    app::{App, Bearer, HookState, Result, Whose},
    db::{hooks::Service, seats::Seat},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct HookPath {
    /// The seat's own or, for any GM, the campaign's shared one.
    #[param(inline)]
    whose: Whose,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HookBody {
    url: String,
    /// Told from the address unless it is given.
    service: Option<Service>,
}

/// Player or GM: how a webhook stands, without its address. Null if there is none.
#[utoipa::path(get, path = "/campaigns/{id}/hooks/{whose}", tag = "hooks",
    operation_id = "show_hook", params(CampaignPath, HookPath),
    responses((status = OK, body = Option<HookState>)))]
pub async fn show(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<HookPath>,
) -> Result<Json<Option<HookState>>> {
    Ok(Json(app.hook(&seat, path.whose).await?))
}

/// Player or GM: sets a webhook, in place of any other.
#[utoipa::path(put, path = "/campaigns/{id}/hooks/{whose}", tag = "hooks",
    operation_id = "set_hook", params(CampaignPath, HookPath),
    responses((status = OK, body = Option<HookState>)))]
pub async fn set(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<HookPath>,
    Json(body): Json<HookBody>,
) -> Result<Json<Option<HookState>>> {
    app.set_hook(&seat, path.whose, &body.url, body.service).await?;
    Ok(Json(app.hook(&seat, path.whose).await?))
}

/// Player or GM: removes a webhook.
#[utoipa::path(delete, path = "/campaigns/{id}/hooks/{whose}", tag = "hooks",
    operation_id = "remove_hook", params(CampaignPath, HookPath), responses((status = NO_CONTENT)))]
pub async fn remove(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<HookPath>,
) -> Result<StatusCode> {
    app.remove_hook(&seat, path.whose).await.map(|()| StatusCode::NO_CONTENT)
}

/// Player or GM: sends a webhook a test, and answers with how that went.
#[utoipa::path(post, path = "/campaigns/{id}/hooks/{whose}/test", tag = "hooks",
    operation_id = "test_hook", params(CampaignPath, HookPath),
    responses((status = OK, body = HookState)))]
pub async fn test(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<HookPath>,
) -> Result<Json<HookState>> {
    Ok(Json(app.test_hook(&seat, path.whose).await?))
}

/// Player or GM: the address of a feed of this seat's deadlines. Its earlier one stops working.
#[utoipa::path(post, path = "/campaigns/{id}/calendar", tag = "hooks", params(CampaignPath),
    responses((status = OK, body = LinkBody)))]
pub async fn renew_calendar(
    State(app): State<App>,
    Token(seat): Token<Seat>,
) -> Result<Json<LinkBody>> {
    Ok(Json(LinkBody { url: app.renew_calendar(&seat, &Bearer::default()).await? }))
}

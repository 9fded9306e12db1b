//! What the people at the table say to each other.

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Result},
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

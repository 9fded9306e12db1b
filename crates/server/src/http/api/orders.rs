//! A player's orders for one turn.

use axum::{
    Json,
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use turnpike_engine::text::Receipt;
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token, TurnPath};
use super::shapes::ReceiptShape;
use crate::{
    app::{App, Channel, Filing, Player, Result, Submitted},
    db::orders::{Held, OnFile, OrdersState},
    http::problem::Problem,
};

#[derive(Serialize, ToSchema)]
struct OrdersBody {
    /// As it was sent; empty if there are none.
    text: String,
    state: OrdersState,
    saved_at: Option<DateTime<Utc>>,
    /// Orders that came by mail, and apply only once they are confirmed.
    held: Option<Held>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct HeldPath {
    n: i32,
    /// The id of the held orders.
    held: i64,
}

#[derive(Serialize, ToSchema)]
pub struct ReceiptBody {
    #[serde(flatten)]
    #[schema(value_type = ReceiptShape)]
    receipt: Receipt,
    /// On submitting: the lines that were on file, and that these orders neither repeat nor
    /// replace.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    dropped: Vec<String>,
}

impl From<Receipt> for ReceiptBody {
    fn from(receipt: Receipt) -> Self {
        Self { receipt, dropped: Vec::new() }
    }
}

/// Orders of which no line was valid: the problem, with the keys of their receipt.
#[derive(Serialize, ToSchema)]
struct RefusedOrders {
    #[serde(flatten)]
    problem: Problem,
    #[serde(flatten)]
    #[schema(value_type = ReceiptShape)]
    receipt: Receipt,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadyBody {
    ready: bool,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "describes a header for the document")]
struct Precondition {
    /// The `ETag` last seen. If other orders have been saved since, the answer is 412.
    #[param(rename = "If-Match")]
    if_match: Option<String>,
}

/// Player: the orders on file, with an `ETag`.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/orders", tag = "orders",
    operation_id = "show_orders", params(CampaignPath, TurnPath),
    responses((status = OK, body = OrdersBody, headers(("ETag" = String)))))]
pub async fn show(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
) -> Result<Response> {
    Ok(answer(turn.n, app.orders(&player, turn.n).await?))
}

/// Player: replaces the orders on file. 422 if no line is valid, 409 once the turn has closed, 412
/// if stale.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/orders", tag = "orders",
    params(CampaignPath, TurnPath, Precondition),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, body = ReceiptBody, headers(("ETag" = String))),
        (status = UNPROCESSABLE_ENTITY, body = RefusedOrders,
            content_type = "application/problem+json")))]
pub async fn submit(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let filing = filing(turn.n, &headers);
    let Submitted { receipt, on_file, dropped } =
        app.submit_orders(&player, filing, &text(&body), Channel::Api).await?;
    Ok(match receipt.is_taken() {
        true => (
            [(header::ETAG, etag(turn.n, on_file.revision))],
            Json(ReceiptBody { dropped, ..receipt.into() }),
        )
            .into_response(),
        false => Problem::no_valid_line(receipt).into_response(),
    })
}

/// Player: withdraws the orders on file, leaving the standing ones.
#[utoipa::path(delete, path = "/campaigns/{id}/turns/{n}/orders", tag = "orders",
    params(CampaignPath, TurnPath, Precondition),
    responses((status = OK, body = OrdersBody)))]
pub async fn withdraw(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
    headers: HeaderMap,
) -> Result<Response> {
    Ok(answer(turn.n, app.withdraw_orders(&player, filing(turn.n, &headers)).await?))
}

/// Player: says what these orders would do, and stores nothing.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/check", tag = "orders",
    params(CampaignPath, TurnPath), request_body(content = String, content_type = "text/plain"),
    responses((status = OK, body = ReceiptBody)))]
pub async fn check(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
    body: Bytes,
) -> Result<Json<ReceiptBody>> {
    Ok(Json(app.check_orders(&player, turn.n, &text(&body)).await?.into()))
}

/// Player: marks the orders ready, or takes that back. Saving new orders takes it back too.
#[utoipa::path(put, path = "/campaigns/{id}/turns/{n}/ready", tag = "orders",
    params(CampaignPath, TurnPath, Precondition),
    responses((status = OK, body = OrdersBody)))]
pub async fn set_ready(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
    headers: HeaderMap,
    Json(body): Json<ReadyBody>,
) -> Result<Response> {
    Ok(answer(turn.n, app.set_ready(&player, filing(turn.n, &headers), body.ready).await?))
}

/// Player: makes held orders the set on file.
#[utoipa::path(post, path = "/campaigns/{id}/turns/{n}/held/{held}/confirm", tag = "orders",
    params(CampaignPath, HeldPath), responses((status = OK, body = OrdersBody)))]
pub async fn confirm(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(path): Path<HeldPath>,
) -> Result<Response> {
    Ok(answer(
        path.n,
        app.confirm_orders(&player, Filing::now(path.n, None), path.held, Channel::Api)
            .await?
            .on_file,
    ))
}

/// Player: drops the held orders.
#[utoipa::path(delete, path = "/campaigns/{id}/turns/{n}/held", tag = "orders",
    params(CampaignPath, TurnPath), responses((status = OK, body = OrdersBody)))]
pub async fn drop_held(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(turn): Path<TurnPath>,
) -> Result<Response> {
    Ok(answer(turn.n, app.drop_held_orders(&player, Filing::now(turn.n, None)).await?))
}

fn text(body: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(body).0
}

fn answer(turn: i32, on_file: OnFile) -> Response {
    let headers = [(header::ETAG, etag(turn, on_file.revision))];
    let (state, held) = (on_file.state(), on_file.held_orders());
    let body = OrdersBody {
        state,
        held,
        text: on_file.text.unwrap_or_default(),
        saved_at: on_file.saved_at,
    };
    (headers, Json(body)).into_response()
}

fn etag(turn: i32, revision: i32) -> String {
    format!("\"{turn}.{revision}\"")
}

/// Revisions only grow, so of several tags only the highest can be current. One that isn't ours
/// matches nothing.
fn filing(turn: i32, headers: &HeaderMap) -> Filing {
    let tags = headers
        .get_all(header::IF_MATCH)
        .iter()
        .flat_map(|value| value.to_str().unwrap_or_default().split(','));
    let revision = |tag: &str| {
        let number =
            tag.trim_start_matches("W/").trim_matches('"').strip_prefix(&format!("{turn}."));
        number.and_then(|number| number.parse().ok()).unwrap_or(-1)
    };
    Filing::now(turn, tags.map(str::trim).filter(|&tag| tag != "*").map(revision).max())
}

//! Requests for routes and bonuses, the GM's decisions on them, and the log that those go in.

use axum::{
    Json,
    body::Bytes,
    extract::{Path, Query, State},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use turnpike_engine::{
    model::{Fallback, Key, RequestKind, Terms, Verdict},
    scenario::{Document, Format},
};
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::{CampaignPath, Token},
    campaigns::CampaignBody,
};
use crate::{
    app::{App, Error, Gm, Matter, Result},
    db::{
        log::LogEntry,
        requests::{Filed, RequestStatus},
        seats::Seat,
        waterways::RouteRow,
    },
    http::paging::Paging,
};

type Answer = Result<Json<RequestBody>>;

#[derive(Serialize, ToSchema)]
pub struct RequestBody {
    id: i64,
    #[schema(value_type = String, example = "route")]
    kind: RequestKind,
    status: RequestStatus,
    faction: String,
    /// The turn in which it was filed.
    turn: i32,
    summary: String,
    /// Of the route, or of the river move with its bonus.
    cost: i32,
    /// A route's water sides, as amended if it was.
    sides: Vec<String>,
    /// A river move's start and each hex entered.
    #[schema(value_type = Vec<String>)]
    arrow: Vec<Key>,
    /// For a bonus that the GM amended.
    points: Option<u16>,
    note: Option<String>,
    /// False once its turn has run.
    open: bool,
    /// The orders on file no longer ask for it.
    withdrawn: bool,
    /// How many routes the faction has proposed, changed or dropped in the last five turns.
    recent_changes: i64,
}

impl From<Filed> for RequestBody {
    fn from(filed: Filed) -> Self {
        let (sides, cost, points) = (filed.sides(), filed.cost(), filed.points());
        let Filed {
            id,
            status,
            faction,
            turn,
            note,
            is_open: open,
            withdrawn,
            recent_changes,
            request,
            ..
        } = filed;
        let (kind, summary, arrow) = (request.kind, request.0.summary, request.0.arrow);
        Self {
            id,
            kind,
            status,
            faction,
            turn,
            summary,
            cost,
            sides,
            arrow,
            points,
            note,
            open,
            withdrawn,
            recent_changes,
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NoteBody {
    /// For the player.
    note: Option<String>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AmendBody {
    /// For a route: the water sides that it is to go by way of. With none, it takes the shortest
    /// chain.
    via: Option<Vec<String>>,
    /// For a bonus.
    points: Option<u16>,
    note: Option<String>,
}

/// What becomes of a request that the GM doesn't decide.
#[derive(Clone, Copy, Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TermsBody {
    /// `automatic`, `pass`, `lapse`, `hold`, or at first `wait`.
    #[schema(value_type = Option<String>)]
    pub routes: Option<Fallback>,
    /// `automatic`, `lapse`, `hold`, or at first `pass`.
    #[schema(value_type = Option<String>)]
    pub bonuses: Option<Fallback>,
}

impl From<Terms> for TermsBody {
    fn from(Terms { routes, bonuses }: Terms) -> Self {
        Self { routes: Some(routes), bonuses: Some(bonuses) }
    }
}

#[derive(Default, Deserialize, ToSchema)]
struct SeenBody {
    /// The ids of the requests that the GM has looked at, so that none filed since is approved
    /// unseen.
    seen: Option<Vec<i64>>,
}

#[derive(Serialize, ToSchema)]
pub struct ApprovedBody {
    approved: usize,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RequestPath {
    /// The request's id.
    request: i64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RoutePath {
    /// The route's id.
    route: String,
}

/// Player or GM: up to 1,000 requests, the open ones first. A player gets only its own.
#[utoipa::path(get, path = "/campaigns/{id}/requests", tag = "requests",
    operation_id = "list_requests", params(CampaignPath),
    responses((status = OK, body = Vec<RequestBody>)))]
pub async fn list(
    State(app): State<App>,
    Token(seat): Token<Seat>,
) -> Result<Json<Vec<RequestBody>>> {
    Ok(Json(app.requests(&seat, true).await?.into_iter().map(RequestBody::from).collect()))
}

/// GM: approves a request. 409 if the player has withdrawn it, or its turn has run.
#[utoipa::path(post, path = "/campaigns/{id}/requests/{request}/approve", tag = "requests",
    params(CampaignPath, RequestPath),
    request_body = Option<NoteBody>, responses((status = OK, body = RequestBody)))]
pub async fn approve(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<RequestPath>,
    body: Bytes,
) -> Answer {
    with_note(&app, &gm, Matter::Request(path.request), Verdict::Approve, &body).await
}

/// GM: rejects a request or, if it was approved, revokes it.
#[utoipa::path(post, path = "/campaigns/{id}/requests/{request}/reject", tag = "requests",
    params(CampaignPath, RequestPath),
    request_body = Option<NoteBody>, responses((status = OK, body = RequestBody)))]
pub async fn reject(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<RequestPath>,
    body: Bytes,
) -> Answer {
    with_note(&app, &gm, Matter::Request(path.request), Verdict::Reject, &body).await
}

/// GM: approves a route by way of other sides, or a bonus of other points.
#[utoipa::path(post, path = "/campaigns/{id}/requests/{request}/amend", tag = "requests",
    params(CampaignPath, RequestPath),
    request_body = AmendBody, responses((status = OK, body = RequestBody)))]
pub async fn amend(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<RequestPath>,
    body: Bytes,
) -> Answer {
    amended(&app, &gm, Matter::Request(path.request), &body).await
}

/// GM: approves every request that waits, or only those of them that are `seen`.
#[utoipa::path(post, path = "/campaigns/{id}/requests/approve", tag = "requests",
    params(CampaignPath), request_body = Option<SeenBody>,
    responses((status = OK, body = ApprovedBody)))]
pub async fn approve_all(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    body: Bytes,
) -> Result<Json<ApprovedBody>> {
    // Any other body means nothing here, and programs may send one.
    let has_list = serde_json::from_slice(&body)
        .is_ok_and(|body: serde_json::Value| body.get("seen").is_some());
    let SeenBody { seen } = if has_list { optional(&body)? } else { SeenBody::default() };
    Ok(Json(ApprovedBody { approved: app.approve_all(&gm, seen.as_deref()).await? }))
}

/// GM: sets what becomes of requests that aren't decided.
#[utoipa::path(put, path = "/campaigns/{id}/undecided", tag = "requests", params(CampaignPath),
    responses((status = OK, body = CampaignBody)))]
pub async fn set_terms(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Json(body): Json<TermsBody>,
) -> Result<Json<CampaignBody>> {
    Ok(Json(app.set_terms(&gm, body.routes, body.bonuses).await?.into()))
}

/// Player or GM: the barge routes, as the open turn found them. A player gets only its own.
#[utoipa::path(get, path = "/campaigns/{id}/routes", tag = "requests", params(CampaignPath),
    responses((status = OK, body = Vec<RouteRow>)))]
pub async fn list_routes(
    State(app): State<App>,
    Token(seat): Token<Seat>,
) -> Result<Json<Vec<RouteRow>>> {
    Ok(Json(app.routes(&seat).await?))
}

/// GM: revokes a route, from the open turn on.
#[utoipa::path(post, path = "/campaigns/{id}/routes/{route}/revoke", tag = "requests",
    params(CampaignPath, RoutePath), request_body = Option<NoteBody>,
    responses((status = OK, body = RequestBody)))]
pub async fn revoke_route(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<RoutePath>,
    body: Bytes,
) -> Answer {
    with_note(&app, &gm, Matter::Route(path.route), Verdict::Reject, &body).await
}

/// GM: sends a route by way of other sides, from the open turn on.
#[utoipa::path(post, path = "/campaigns/{id}/routes/{route}/amend", tag = "requests",
    params(CampaignPath, RoutePath), request_body = AmendBody,
    responses((status = OK, body = RequestBody)))]
pub async fn amend_route(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(path): Path<RoutePath>,
    body: Bytes,
) -> Answer {
    amended(&app, &gm, Matter::Route(path.route), &body).await
}

/// Player or GM: the campaign's log, newest first and 200 entries at a time. A player gets only
/// what concerns it.
#[utoipa::path(get, path = "/campaigns/{id}/log", tag = "requests", params(CampaignPath, Paging),
    responses((status = OK, body = Vec<LogEntry>)))]
pub async fn log(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(query): Query<Paging>,
) -> Result<Json<Vec<LogEntry>>> {
    Ok(Json(app.log(&seat, query.before).await?))
}

async fn with_note(app: &App, gm: &Gm, matter: Matter, verdict: Verdict, body: &[u8]) -> Answer {
    let NoteBody { note } = optional(body)?;
    Ok(Json(app.decide(gm, matter, verdict, note.as_deref()).await?.into()))
}

async fn amended(app: &App, gm: &Gm, matter: Matter, body: &[u8]) -> Answer {
    let AmendBody { via, points, note } = optional(body)?;
    let verdict = match (via, points) {
        (Some(via), None) => Verdict::Via(via),
        (None, Some(points)) => Verdict::Points(points),
        _ => return Err(Error::invalid("give `via` for a route, or `points` for a bonus")),
    };
    Ok(Json(app.decide(gm, matter, verdict, note.as_deref()).await?.into()))
}

/// A JSON body that may be left out, whatever the request calls its type.
fn optional<T: DeserializeOwned + Default>(body: &[u8]) -> Result<T> {
    if body.trim_ascii().is_empty() {
        return Ok(T::default());
    }
    let parsed =
        Document::new(body, Format::Json).and_then(|document| document.parse::<Option<T>>());
    parsed
        .map(Option::unwrap_or_default)
        .map_err(|fault| Error::Faults(vec![fault.in_file("request")]))
}

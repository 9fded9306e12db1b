//! The web: pages for people, and the API for programs. Handlers hold no SQL and no rules.

mod api;
mod assets;
mod client;
mod download;
mod drain_body;
mod pages;
mod paging;
mod problem;
mod scene;
mod spectator;
mod upload;

use std::time::Duration;

use axum::{
    Router,
    extract::{MatchedPath, Request},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use tower_http::{
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, DefaultPredicate, Predicate, predicate::NotForContentType},
    csrf::CsrfLayer,
    set_header::SetResponseHeaderLayer,
    trace::TraceLayer,
};

use crate::{app::App, settings::Role};

const TIMEOUT: Duration = Duration::from_secs(120);
/// A large archive takes its time to be written, or to arrive.
const TIMEOUT_OF_ARCHIVES: Duration = Duration::from_secs(3_600);
const IS_NOT_PACKED: NotForContentType = NotForContentType::const_new("application/gzip");

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A link's token is in its address, which must not travel to another site.
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub fn router(app: App, role: Role) -> anyhow::Result<Router> {
    // Only pages use the cookie, so only they can be driven from another site.
    let pages = pages::router(&app).layer(CsrfLayer::new().add_trusted_origin(&*app.public_url)?);
    let routes = match role {
        Role::Worker => api::status_router(),
        Role::All | Role::Web => {
            pages.merge(api::router()).route("/assets/{*path}", get(assets::serve))
        }
    };
    let router = routes
        .layer(CatchPanicLayer::new())
        .layer(middleware::from_fn(in_time))
        .layer(middleware::from_fn(drain_body::discard))
        .layer(middleware::from_fn(problem::present))
        .layer(CompressionLayer::new().compress_when(DefaultPredicate::new().and(IS_NOT_PACKED)))
        .layer(TraceLayer::new_for_http().make_span_with(span).on_response(measure).on_failure(()));
    let with_header = |router: Router<App>, (name, value)| {
        router.layer(SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value)))
    };
    Ok(HEADERS.into_iter().fold(router, with_header).with_state(app))
}

async fn in_time(request: Request, next: Next) -> Response {
    let limit = if moves_an_archive(&request) { TIMEOUT_OF_ARCHIVES } else { TIMEOUT };
    let answer = tokio::time::timeout(limit, next.run(request)).await;
    answer.unwrap_or_else(|_| StatusCode::SERVICE_UNAVAILABLE.into_response())
}

fn moves_an_archive(request: &Request) -> bool {
    let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
    route.ends_with("/export") || route.ends_with("/archives")
}

fn measure(response: &Response, took: Duration, _: &tracing::Span) {
    metrics::counter!("turnpike_requests_total", "status" => response.status().as_str().to_owned())
        .increment(1);
    metrics::histogram!("turnpike_request_seconds").record(took);
}

/// Names the route and not the address, which may hold a token.
fn span(request: &Request) -> tracing::Span {
    let route = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
    tracing::info_span!("request", method = %request.method(), route)
}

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
mod upload;

use std::time::Duration;

use axum::{
    Router,
    extract::{MatchedPath, Request},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware,
    response::Response,
    routing::get,
};
use tower_http::{
    catch_panic::CatchPanicLayer, compression::CompressionLayer, csrf::CsrfLayer,
    set_header::SetResponseHeaderLayer, timeout::TimeoutLayer, trace::TraceLayer,
};

use crate::{app::App, settings::Role};

const TIMEOUT: Duration = Duration::from_secs(120);
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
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
        .layer(TimeoutLayer::with_status_code(StatusCode::SERVICE_UNAVAILABLE, TIMEOUT))
        .layer(middleware::from_fn(drain_body::discard))
        .layer(middleware::from_fn(problem::present))
        .layer(CompressionLayer::new())
        .layer(TraceLayer::new_for_http().make_span_with(span).on_response(measure).on_failure(()));
    let with_header = |router: Router<App>, (name, value)| {
        router.layer(SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value)))
    };
    Ok(HEADERS.into_iter().fold(router, with_header).with_state(app))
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

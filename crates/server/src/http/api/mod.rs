//! `/api/v1`. Each handler's comment and attribute become its part of the OpenAPI document.

mod auth;
mod campaigns;
mod clock;
mod orders;
mod requests;
mod rules;
mod seats;
mod table;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    http::StatusCode,
    routing::get,
};
use serde::Serialize;
use turnpike_engine::orders::LARGEST_ORDERS;
use utoipa::{
    OpenApi, ToSchema,
    openapi::{
        self, ContentBuilder, Ref, RefOr, ResponseBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::problem::Problem;
use crate::app::{App, LARGEST_UPLOAD, Result};

#[derive(OpenApi)]
#[openapi(
    info(title = "Turnpike", description = "Ignore keys and kinds that you don't know: later releases add them."),
    security(("token" = [])),
    components(schemas(Problem)),
)]
struct Document;

pub fn router() -> Router<App> {
    let uploads = OpenApiRouter::new()
        .routes(routes!(campaigns::list, campaigns::create))
        .routes(routes!(campaigns::import_map))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD));
    let rest = OpenApiRouter::new()
        .routes(routes!(health))
        .routes(routes!(campaigns::samples))
        .routes(routes!(campaigns::show))
        .routes(routes!(clock::start))
        .routes(routes!(clock::pause))
        .routes(routes!(clock::resume))
        .routes(routes!(clock::set_schedule, clock::clear_schedule))
        .routes(routes!(clock::extend))
        .routes(routes!(clock::run))
        .routes(routes!(orders::show, orders::submit, orders::withdraw))
        .routes(routes!(orders::check))
        .routes(routes!(orders::set_ready))
        .routes(routes!(seats::invite, seats::vacate))
        .routes(routes!(requests::list))
        .routes(routes!(requests::approve))
        .routes(routes!(requests::reject))
        .routes(routes!(requests::amend))
        .routes(routes!(requests::approve_all))
        .routes(routes!(requests::set_terms))
        .routes(routes!(requests::list_routes))
        .routes(routes!(requests::revoke_route))
        .routes(routes!(requests::amend_route))
        .routes(routes!(requests::log))
        .routes(routes!(seats::invite_gm))
        .routes(routes!(seats::link))
        .routes(routes!(seats::gm_token))
        .routes(routes!(seats::renew_token))
        .routes(routes!(seats::sign_in))
        .routes(routes!(table::report))
        .routes(routes!(table::map))
        .routes(routes!(rules::figures))
        .routes(routes!(table::reach))
        .layer(DefaultBodyLimit::max(LARGEST_ORDERS));
    let (router, document) =
        OpenApiRouter::with_openapi(Document::openapi()).nest("/api/v1", uploads.merge(rest)).split_for_parts();
    let document = Json(with_common_parts(document));
    router.route("/api/v1/openapi.json", get(async move || document.clone()))
}

/// Adds what holds for every route: the bearer token, a name for each status, and the form of an error.
fn with_common_parts(mut document: openapi::OpenApi) -> openapi::OpenApi {
    let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", scheme);
    let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
    let error = ResponseBuilder::new()
        .description(
            "401 without a valid token, 403 for the wrong role, 404 for somebody else's campaign; see `detail`",
        )
        .content("application/problem+json", problem)
        .build();
    for path in document.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.put, &mut path.post, &mut path.delete].into_iter().flatten() {
            for (status, response) in &mut operation.responses.responses {
                if let RefOr::T(response) = response
                    && response.description.is_empty()
                {
                    let reason = status.parse::<StatusCode>().ok().and_then(|status| status.canonical_reason());
                    response.description = reason.unwrap_or_default().to_owned();
                }
            }
            operation.responses.responses.insert("default".to_owned(), error.clone().into());
        }
    }
    document
}

#[derive(Serialize, ToSchema)]
struct Health {
    version: &'static str,
}

/// Anyone: 200 once the database answers.
#[utoipa::path(get, path = "/healthz", tag = "server", security(()), responses((status = OK, body = Health)))]
async fn health(State(app): State<App>) -> Result<Json<Health>> {
    app.check_health().await?;
    Ok(Json(Health { version: env!("CARGO_PKG_VERSION") }))
}

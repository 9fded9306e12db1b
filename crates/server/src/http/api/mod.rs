//! `/api/v1`. Each handler's comment and attribute become its part of the OpenAPI document.

mod advice;
mod auth;
mod campaigns;
mod clock;
mod gms;
mod history;
mod hooks;
mod host;
mod joining;
mod messages;
mod orders;
mod people;
mod requests;
mod review;
mod rules;
mod seats;
mod shapes;
mod status;
mod table;
mod votes;
mod watching;
mod worlds;

use axum::{Json, Router, extract::DefaultBodyLimit, http::StatusCode, routing::get};

use turnpike_engine::orders::LARGEST_ORDERS;
use utoipa::{
    OpenApi,
    openapi::{
        self, ContentBuilder, Ref, RefOr, ResponseBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::problem::Problem;
use crate::app::{App, LARGEST_UPLOAD};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Turnpike",
        description = "Ignore keys and kinds that you don't know: later releases add them."
    ),
    security(("token" = [])),
    components(schemas(Problem)),
)]
struct Document;

pub fn router() -> Router<App> {
    let uploads = OpenApiRouter::new()
        .routes(routes!(campaigns::list, campaigns::create))
        .routes(routes!(worlds::import_map))
        .routes(routes!(worlds::edit))
        .routes(routes!(history::import))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD));
    let rest = OpenApiRouter::new()
        .merge(status_routes())
        .routes(routes!(worlds::samples))
        .routes(routes!(worlds::sample))
        .routes(routes!(worlds::schema))
        .routes(routes!(worlds::generate))
        .routes(routes!(clock::foresee))
        .routes(routes!(campaigns::show, history::delete))
        .routes(routes!(clock::start))
        .routes(routes!(clock::pause))
        .routes(routes!(clock::resume))
        .routes(routes!(clock::set_schedule, clock::clear_schedule))
        .routes(routes!(clock::extend, clock::reset_deadline))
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
        .routes(routes!(seats::resend))
        .routes(routes!(seats::gm_token))
        .routes(routes!(seats::renew_token))
        .routes(routes!(seats::sign_in))
        .routes(routes!(table::report))
        .routes(routes!(table::map))
        .routes(routes!(rules::figures))
        .routes(routes!(table::preview))
        .routes(routes!(table::square))
        .routes(routes!(table::download))
        .routes(routes!(table::fortunes))
        .routes(routes!(advice::reach))
        .routes(routes!(advice::menu))
        .routes(routes!(advice::odds))
        .routes(routes!(advice::try_turn))
        .routes(routes!(advice::goals))
        .routes(routes!(clock::set_options))
        .routes(routes!(clock::ask_for_time))
        .routes(routes!(orders::confirm))
        .routes(routes!(orders::drop_held))
        .routes(routes!(people::roster))
        .routes(routes!(messages::messages, messages::send_message))
        .routes(routes!(people::details, people::set_details))
        .routes(routes!(people::revoke_access))
        .routes(routes!(people::erase_address))
        .routes(routes!(gms::gms))
        .routes(routes!(gms::add_gm, gms::remove_gm))
        .routes(routes!(gms::set_blind))
        .routes(routes!(review::edits, review::edit))
        .routes(routes!(review::withdraw_edit))
        .routes(routes!(review::battle_sheet))
        .routes(routes!(review::show))
        .routes(routes!(review::rule, review::unrule))
        .routes(routes!(review::send_order_of_battle))
        .routes(routes!(review::set_note))
        .routes(routes!(review::publish))
        .routes(routes!(history::submissions))
        .routes(routes!(history::roll_back))
        .routes(routes!(history::end))
        .routes(routes!(history::export))
        .routes(routes!(history::undelete))
        .routes(routes!(hooks::show, hooks::set, hooks::remove))
        .routes(routes!(hooks::test))
        .routes(routes!(hooks::renew_calendar))
        .routes(routes!(host::overview))
        .routes(routes!(host::organisers))
        .routes(routes!(host::set_organiser, host::remove_organiser))
        .routes(routes!(host::renew_token))
        .routes(routes!(joining::show, joining::set, joining::close))
        .routes(routes!(joining::accept))
        .routes(routes!(joining::decline))
        .routes(routes!(joining::offer, joining::apply))
        .routes(routes!(votes::list))
        .routes(routes!(votes::cast, votes::withdraw))
        .routes(routes!(watching::list))
        .routes(routes!(watching::show))
        .routes(routes!(watching::map))
        .routes(routes!(watching::report))
        .layer(DefaultBodyLimit::max(LARGEST_ORDERS));
    let (router, document) = OpenApiRouter::with_openapi(Document::openapi())
        .nest("/api/v1", uploads.merge(rest))
        .split_for_parts();
    let document = Json(with_shapes(with_common_parts(document)));
    router.route("/api/v1/openapi.json", get(async move || document.clone()))
}

pub fn status_router() -> Router<App> {
    Router::new().nest("/api/v1", status_routes().into())
}

fn status_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(status::health)).routes(routes!(status::metrics))
}

/// Adds what holds for every route: the bearer token, a name for each status, and the form of an
/// error.
fn with_common_parts(mut document: openapi::OpenApi) -> openapi::OpenApi {
    let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", scheme);
    let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
    let error = ResponseBuilder::new()
        .description(
            "401 without a valid token, 403 for the wrong role, 404 for somebody else's \
             campaign; see `detail`",
        )
        .content("application/problem+json", problem)
        .build();
    for path in document.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.put, &mut path.post, &mut path.delete].into_iter().flatten()
        {
            for (status, response) in &mut operation.responses.responses {
                if let RefOr::T(response) = response
                    && response.description.is_empty()
                {
                    let reason = status
                        .parse::<StatusCode>()
                        .ok()
                        .and_then(|status| status.canonical_reason());
                    response.description = reason.unwrap_or_default().to_owned();
                }
            }
            operation.responses.responses.insert("default".to_owned(), error.clone().into());
        }
    }
    document
}

fn with_shapes(document: openapi::OpenApi) -> serde_json::Value {
    let mut document = serde_json::json!(document);
    for (name, schema) in shapes::definitions() {
        document["components"]["schemas"][name] = schema;
    }
    document
}

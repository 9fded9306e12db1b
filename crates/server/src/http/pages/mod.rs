//! Pages, rendered here and working as plain forms.

mod desk;
mod done;
mod entrance;
mod home;
mod new_campaign;
mod play;
mod prose;
mod queue;
mod rules;
mod schedule_form;
mod seat;
mod session;

use askama::Template;
use axum::{
    Router,
    extract::DefaultBodyLimit,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};

use self::prose::prose;
use super::problem::Problem;
use crate::app::{App, Error, LARGEST_UPLOAD};

pub fn router() -> Router<App> {
    Router::new()
        .route("/", get(home::show))
        .route("/sign-in", post(entrance::request_link))
        .route("/sign-out", post(entrance::sign_out))
        .route("/links/{token}", get(entrance::show_link).post(entrance::redeem_link))
        .route("/new", get(new_campaign::show).post(new_campaign::create).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .route("/campaigns/{id}/gm", post(home::open_as_gm))
        .route("/seats/{seat}", get(seat::show))
        .route("/seats/{seat}/reports/{turn}", get(seat::report))
        .route("/seats/{seat}/rules", get(rules::show))
        .route("/seats/{seat}/token", post(seat::renew_token))
        .route("/seats/{seat}/orders", post(play::submit))
        .route("/seats/{seat}/check", post(play::check))
        .route("/seats/{seat}/log", get(queue::log))
        .route("/seats/{seat}/requests", get(queue::show).post(queue::decide))
        .route("/seats/{seat}/requests/approve", post(queue::approve_all))
        .route("/seats/{seat}/requests/terms", post(queue::set_terms))
        .route("/seats/{seat}/start", post(desk::start))
        .route("/seats/{seat}/run", post(desk::run))
        .route("/seats/{seat}/pause", post(desk::pause))
        .route("/seats/{seat}/deadline", post(desk::extend))
        .route("/seats/{seat}/schedule", post(desk::reschedule))
        .route("/seats/{seat}/invite", post(desk::invite))
        .route("/seats/{seat}/vacate", post(desk::vacate))
        .route("/seats/{seat}/link", post(desk::link))
}

struct Page<T>(T);

impl<T: Template> IntoResponse for Page<T> {
    fn into_response(self) -> Response {
        self.0.render().map(Html).map_err(|error| Error::Internal(error.into())).into_response()
    }
}

#[derive(Template)]
#[template(path = "pages/error.html")]
struct ErrorPage {
    problem: Problem,
}

pub fn error(problem: Problem) -> impl IntoResponse {
    Page(ErrorPage { problem })
}

/// Shows a link or a token, which can't be shown again.
#[derive(Template)]
#[template(path = "pages/secret.html")]
struct SecretPage {
    title: String,
    secret: String,
    advice: String,
    seat: i64,
}

//! Pages, rendered here and working as plain forms.

mod adjust;
mod battle;
mod board;
mod chart;
mod clock;
mod desk;
mod done;
mod draft;
mod editor;
mod entrance;
mod forms;
mod here;
mod home;
mod hooks;
mod host;
mod joining;
mod manage;
mod menu;
mod messages;
mod new_campaign;
mod odds;
mod options_form;
mod play;
mod prose;
mod queue;
mod records;
mod report;
mod review;
mod review_form;
mod rulebook;
mod rules;
mod schedule_form;
mod seat;
mod seats;
mod session;
mod trial;
mod votes;
mod watch;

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

pub fn router(app: &App) -> Router<App> {
    // These are posted to by scripts, which show their own errors.
    let scripts = Router::new()
        .route(
            "/editor",
            get(editor::list).post(editor::create).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)),
        )
        .route(
            "/editor/{world}",
            get(editor::show).post(editor::change).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)),
        )
        .route("/editor/{world}/view", get(editor::view))
        .route("/editor/{world}/download", get(editor::download))
        .route("/editor/{world}/games", post(editor::play))
        .route("/deadlines", post(schedule_form::foresee))
        .route("/seats/{seat}/draft", post(draft::change))
        .route("/seats/{seat}/menu", post(menu::show))
        // Its answer is a file, which may take longer than a form's repeats are waited for.
        .route("/seats/{seat}/export", post(seat::export));
    forms::looked_after(pages(), app).merge(scripts)
}

fn pages() -> Router<App> {
    Router::new()
        .route("/", get(home::show))
        .route("/sign-in", post(entrance::request_link))
        .route("/sign-out", post(entrance::sign_out))
        .route("/erase", post(entrance::erase_address))
        .route(
            "/unsubscribe/{token}",
            get(entrance::offer_to_unsubscribe).post(entrance::unsubscribe),
        )
        .route("/links/{token}", get(entrance::show_link).post(entrance::redeem_link))
        .route(
            "/new",
            get(new_campaign::show)
                .post(new_campaign::create)
                .layer(DefaultBodyLimit::max(LARGEST_UPLOAD)),
        )
        .route("/editor/{world}/copy", post(editor::copy))
        .route("/editor/{world}/delete", post(editor::delete))
        .route("/campaigns/{id}/gm", post(home::open_as_gm))
        .route("/seats/{seat}", get(seat::show))
        .route("/seats/{seat}/reports/{turn}", get(report::show))
        .route("/seats/{seat}/rules", get(rules::show))
        .route("/seats/{seat}/token", post(seat::renew_token))
        .route("/seats/{seat}/orders", get(play::go_back).post(play::submit))
        .route("/seats/{seat}/try", get(trial::show))
        .route("/seats/{seat}/held", post(play::settle_held))
        .route("/seats/{seat}/extension", post(seat::ask_for_time))
        .route("/seats/{seat}/settings", get(seat::settings).post(seat::set_details))
        .route("/seats/{seat}/revoke", post(seat::revoke_access))
        .route("/seats/{seat}/window", get(board::window))
        .route("/seats/{seat}/squares/{place}", get(board::square))
        .route("/seats/{seat}/downloads/{file}", get(board::download))
        .route("/seats/{seat}/clock", get(clock::show))
        .route("/seats/{seat}/messages", get(messages::show).post(messages::send))
        .route("/seats/{seat}/odds", get(odds::show))
        .route("/seats/{seat}/submissions", get(records::submissions))
        .route("/seats/{seat}/preview", get(report::preview))
        .route("/seats/{seat}/adjust", get(adjust::show).post(adjust::edit))
        .route("/seats/{seat}/review", get(review::show).post(review::save))
        .route("/seats/{seat}/review/publish", get(review::ask))
        .route("/seats/{seat}/battles/{battle}", get(battle::show))
        .route("/seats/{seat}/adjust/withdraw", post(adjust::withdraw))
        .route("/seats/{seat}/sit", post(seats::sit))
        .route("/seats/{seat}/address", post(manage::set_own_address))
        .route("/seats/{seat}/manage", get(manage::show).post(manage::set_options))
        .route("/seats/{seat}/manage/gms", post(manage::change_gms))
        .route("/seats/{seat}/manage/blind", post(manage::set_blind))
        .route("/seats/{seat}/manage/rollback", post(manage::roll_back))
        .route("/seats/{seat}/manage/end", post(manage::end))
        .route("/seats/{seat}/log", get(records::log))
        .route("/seats/{seat}/requests", get(queue::show).post(queue::decide))
        .route("/seats/{seat}/requests/approve", post(queue::approve_all))
        .route("/seats/{seat}/requests/terms", post(queue::set_terms))
        .route("/seats/{seat}/start", post(desk::start))
        .route("/seats/{seat}/run", post(desk::run))
        .route("/seats/{seat}/pause", post(desk::pause))
        .route("/seats/{seat}/deadline", post(desk::set_deadline))
        .route("/seats/{seat}/schedule", post(desk::reschedule))
        .route("/seats/{seat}/invite", post(seats::invite))
        .route("/seats/{seat}/vacate", post(seats::vacate))
        .route("/seats/{seat}/resend", post(seats::resend))
        .route("/seats/{seat}/link", post(seats::link))
        .route("/seats/{seat}/joining", post(joining::set_free_seats))
        .route("/seats/{seat}/applications", post(joining::decide))
        .route("/seats/{seat}/hook", post(hooks::change))
        .route("/seats/{seat}/calendar", post(hooks::renew_calendar))
        .route("/seats/{seat}/vote", post(votes::cast))
        .route("/seats/{seat}/manage/delete", post(manage::delete))
        .route("/seats/{seat}/manage/undelete", post(manage::undelete))
        .route("/calendars/{file}", get(hooks::calendar))
        .route("/join/{token}", get(joining::offer).post(joining::apply))
        .route("/watch/{id}", get(watch::show))
        .route("/watch/{id}/window", get(watch::window))
        .route("/watch/{id}/squares/{place}", get(watch::square))
        .route("/host", get(host::show))
        .route("/host/organisers", post(host::change_organiser))
        .route("/token", post(host::renew_token))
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
    /// What a form held, to copy.
    typed: Vec<String>,
}

pub fn error(problem: Problem) -> impl IntoResponse {
    error_with(problem, Vec::new())
}

fn error_with(problem: Problem, typed: Vec<String>) -> impl IntoResponse {
    Page(ErrorPage { problem, typed })
}

/// Shows a link or a token, which can't be shown again.
#[derive(Template)]
#[template(path = "pages/secret.html")]
struct SecretPage {
    title: String,
    secret: String,
    advice: String,
    /// The page to go back to.
    back: String,
}

/// The items of a field that holds a list.
fn items(typed: &str) -> impl Iterator<Item = &str> {
    typed.split([',', ';', ' ']).filter(|item| !item.is_empty())
}

//! What every form on the site gets: it is dealt with once however often it is sent, and a mistake
//! in it is shown beside its field, with all that was typed.

pub mod confirmation;
mod mistakes;
mod repeats;
mod stamp;
mod submission;

use axum::{
    Router,
    extract::{Request, State},
    http::Method,
    middleware::{self, Next},
    response::Response,
};

use self::submission::Submission;
use crate::app::App;

#[derive(Clone)]
struct Site {
    app: App,
    /// For showing a form's page again.
    pages: Router,
}

pub fn looked_after(pages: Router<App>, app: &App) -> Router<App> {
    let site = Site { app: app.clone(), pages: pages.clone().with_state(app.clone()) };
    pages.layer(middleware::from_fn_with_state(site, look_after))
}

async fn look_after(State(site): State<Site>, request: Request, next: Next) -> Response {
    if request.method() != Method::POST {
        let page = stamp::page_of(request.uri());
        return stamp::on_each_form(next.run(request).await, &page).await;
    }
    let (submission, request) = match Submission::read(&site.app, request).await {
        Ok(read) => read,
        Err(refusal) => return *refusal,
    };
    let mut response = match submission.fingerprint.clone() {
        Some(fingerprint) => repeats::once(site.app, fingerprint, next.run(request)).await,
        None => next.run(request).await,
    };
    if response.status().as_u16() >= 400 {
        response = mistakes::in_place(response, &submission, site.pages).await;
    }
    stamp::on_each_form(response, &submission.page).await
}

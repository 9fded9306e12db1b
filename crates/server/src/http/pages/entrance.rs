//! Signing in and out.

use askama::Template;
use axum::{
    Form,
    extract::{Path, State},
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    Page,
    session::{Visitor, cookie},
};
use crate::{
    app::{App, Result, SignedIn},
    http::client::Client,
};

#[derive(Deserialize)]
pub struct SignInForm {
    email: String,
}

#[derive(Template)]
#[template(path = "pages/link_sent.html")]
struct LinkSent {
    email: String,
}

#[derive(Template)]
#[template(path = "pages/link.html")]
struct LinkPage {
    /// Whom the link signs in; `None` if it no longer works.
    whom: Option<String>,
}

pub async fn request_link(
    State(app): State<App>,
    Client(client): Client,
    Form(form): Form<SignInForm>,
) -> Result<impl IntoResponse> {
    app.request_sign_in(&form.email, client).await?;
    Ok(Page(LinkSent { email: form.email }))
}

/// Only offers a button: mail scanners follow links, but don't submit forms.
pub async fn show_link(
    State(app): State<App>,
    Client(client): Client,
    Path(token): Path<String>,
) -> Result<Response> {
    let bearer = app.inspect_link(&token, client).await?;
    let whom = match (&bearer.email, bearer.seats.first()) {
        (Some(email), _) => email.clone(),
        (None, Some(seat)) => {
            format!("{} in {}", seat.name, app.campaign(&seat.campaign).await?.name)
        }
        (None, None) if bearer.is_anybody() => "the host".to_owned(),
        (None, None) => return Ok(spent()),
    };
    Ok(Page(LinkPage { whom: Some(whom) }).into_response())
}

pub async fn redeem_link(
    State(app): State<App>,
    Client(client): Client,
    visitor: Visitor,
    Path(token): Path<String>,
) -> Result<Response> {
    Ok(match app.redeem_link(&token, visitor.session.as_deref(), client).await? {
        Some(SignedIn { session, page }) => {
            (cookie(&app, Some(&session)), Redirect::to(&page)).into_response()
        }
        None => spent(),
    })
}

pub async fn sign_out(State(app): State<App>, visitor: Visitor) -> Result<impl IntoResponse> {
    if let Some(session) = visitor.session {
        app.sign_out(&session).await?;
    }
    Ok((cookie(&app, None), Redirect::to("/")))
}

fn spent() -> Response {
    (StatusCode::GONE, Page(LinkPage { whom: None })).into_response()
}

#[derive(Template)]
#[template(path = "pages/unsubscribe.html")]
struct UnsubscribePage {
    is_done: bool,
}

pub async fn offer_to_unsubscribe() -> impl IntoResponse {
    Page(UnsubscribePage { is_done: false })
}

/// Also what a mail program posts to, for RFC 8058's one click.
pub async fn unsubscribe(
    State(app): State<App>,
    Path(token): Path<String>,
) -> Result<impl IntoResponse> {
    app.unsubscribe(&token).await?;
    Ok(Page(UnsubscribePage { is_done: true }))
}

pub async fn erase_address(State(app): State<App>, visitor: Visitor) -> Result<impl IntoResponse> {
    app.erase_own_address(&visitor.bearer).await?;
    Ok((cookie(&app, None), Redirect::to("/")))
}

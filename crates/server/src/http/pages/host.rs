//! The host's page of the whole server, and the organisers.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect},
};
use axum_extra::extract::Form;
use serde::Deserialize;

use super::{Page, SecretPage, session::Signed};
use crate::{
    app::{App, Host, Organiser, Overview, Result},
    db::organisers::Quota,
};

#[derive(Template)]
#[template(path = "pages/host.html")]
struct HostPage {
    overview: Overview,
    organisers: Vec<Quota>,
}

#[derive(Deserialize)]
pub struct OrganiserForm {
    email: String,
    most_campaigns: Option<u16>,
    most_worlds: Option<u16>,
    #[serde(default)]
    remove: bool,
}

pub async fn show(State(app): State<App>, Signed(host): Signed<Host>) -> Result<impl IntoResponse> {
    Ok(Page(HostPage {
        overview: app.overview(host).await?,
        organisers: app.organisers(host).await?,
    }))
}

pub async fn change_organiser(
    State(app): State<App>,
    Signed(host): Signed<Host>,
    Form(form): Form<OrganiserForm>,
) -> Result<Redirect> {
    if form.remove {
        app.remove_organiser(host, &form.email).await?;
    } else {
        app.set_organiser(host, &form.email, form.most_campaigns, form.most_worlds).await?;
    }
    Ok(Redirect::to("/host#organisers"))
}

pub async fn renew_token(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
) -> Result<impl IntoResponse> {
    Ok(Page(SecretPage {
        title: "Your API token".to_owned(),
        secret: app.renew_organiser_token(&organiser).await?,
        advice: "It makes campaigns and worlds in your name, and opens no seat. It is shown only \
                 this once, and your earlier token has stopped working."
            .to_owned(),
        back: "/".to_owned(),
    }))
}

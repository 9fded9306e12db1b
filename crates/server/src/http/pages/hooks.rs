//! Hearing of a campaign elsewhere: webhooks, and a calendar.

use askama::Template;
use axum::{
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect},
};
use axum_extra::extract::Form;
use serde::Deserialize;

use super::{
    Page, SecretPage,
    done::Done,
    session::{Signed, Visitor},
};
use crate::{
    app::{App, HookState, Result, Whose},
    db::{campaigns::Campaign, hooks::Service, seats::Seat},
    zone::Zone,
};

#[derive(Template)]
#[template(path = "pages/hook.html")]
pub struct HookCard {
    seat: i64,
    is_shared: bool,
    is_gm: bool,
    hook: Option<HookState>,
    zone: Zone,
}

impl askama::filters::HtmlSafe for HookCard {}

impl HookCard {
    pub async fn of(app: &App, seat: &Seat, campaign: &Campaign, whose: Whose) -> Result<Self> {
        Ok(Self {
            seat: seat.id,
            is_shared: whose == Whose::Channel,
            is_gm: seat.faction.is_none(),
            hook: app.hook(seat, whose).await?,
            zone: campaign.zone(),
        })
    }
}

#[derive(Deserialize)]
pub struct HookForm {
    whose: Whose,
    #[serde(default)]
    url: String,
    service: Option<Service>,
    button: HookButton,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum HookButton {
    Save,
    Test,
    Remove,
}

pub async fn change(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    Form(form): Form<HookForm>,
) -> Result<Redirect> {
    let HookForm { whose, url, service, button } = form;
    let done = match button {
        HookButton::Save => {
            app.set_hook(&seat, whose, &url, service).await.map(|()| Done::HOOKED)?
        }
        HookButton::Remove => app.remove_hook(&seat, whose).await.map(|()| Done::KEPT)?,
        HookButton::Test => match app.test_hook(&seat, whose).await? {
            HookState { error: None, tried_at: Some(_), .. } => Done::HOOK_WORKS,
            _ => Done::HOOK_FAILS,
        },
    };
    Ok(done.at(&seat, if whose == Whose::Channel { "manage" } else { "settings" }))
}

pub async fn renew_calendar(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    visitor: Visitor,
) -> Result<impl IntoResponse> {
    Ok(Page(SecretPage {
        title: "Your calendar's address".to_owned(),
        secret: app.renew_calendar(&seat, &visitor.bearer).await?,
        advice: "In your calendar, choose to subscribe to a calendar or to add one from a URL, \
                 and paste this. It shows your deadlines and signs nobody in. Some calendars \
                 take a day to notice a change."
            .to_owned(),
        back: format!("/seats/{}/settings", seat.id),
    }))
}

pub async fn calendar(
    State(app): State<App>,
    Path(file): Path<String>,
) -> Result<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, "text/calendar; charset=utf-8")], app.calendar(&file).await?))
}

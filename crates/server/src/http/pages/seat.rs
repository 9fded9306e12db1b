//! A seat's front page, and its own settings.

use askama::Template;
use axum::{
    Form,
    extract::{Query, State},
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    Page, SecretPage, desk,
    done::Done,
    forms::confirmation::{Confirmation, Question},
    here::Here,
    hooks::HookCard,
    items, play,
    session::{Signed, Visitor, cookie},
    votes::VotesCard,
};
use crate::{
    app::{App, Player, Result, Whose},
    db::seats::Seat,
    http::{download, scene::Scene},
};

#[derive(Template)]
#[template(path = "pages/settings.html")]
struct SettingsPage {
    here: Here,
    hook: HookCard,
    votes: VotesCard,
}

#[derive(Deserialize)]
pub struct DetailsForm {
    #[serde(default)]
    player: String,
    aliases: String,
    #[serde(default)]
    subscribed: bool,
}

#[derive(Deserialize)]
pub struct TimeForm {
    pub turn: i32,
    pub deadline: String,
}

pub async fn show(
    State(app): State<App>,
    here: Here,
    visitor: Visitor,
    Query(scene): Query<Scene>,
) -> Result<Response> {
    match &here.seat {
        Seat { faction: Some(_), .. } => play::show(&app, here.in_role()?).await,
        Seat { blind: true, .. } => desk::show_blind(&app, here.in_role()?, visitor.bearer).await,
        _ => desk::show(&app, here.in_role()?, Scene { turn: None, ..scene }).await,
    }
}

pub async fn settings(State(app): State<App>, here: Here) -> Result<impl IntoResponse> {
    let hook = HookCard::of(&app, &here.seat, &here.campaign, Whose::Seat).await?;
    Ok(Page(SettingsPage {
        hook,
        votes: VotesCard::of(&app, &here.seat, &here.campaign).await?,
        here,
    }))
}

pub async fn set_details(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    Form(form): Form<DetailsForm>,
) -> Result<Redirect> {
    let aliases = items(&form.aliases);
    app.set_details(
        &seat,
        &form.player,
        &Vec::from_iter(aliases.map(str::to_owned)),
        form.subscribed,
    )
    .await?;
    Ok(Done::KEPT.at(&seat, "settings"))
}

pub async fn ask_for_time(
    State(app): State<App>,
    here: Here<Player>,
    Form(form): Form<TimeForm>,
) -> Result<Redirect> {
    app.ask_for_time(&here.seat, form.turn, here.time(&form.deadline)?).await?;
    Ok(Done::ASKED.back_to(&here.seat))
}

pub async fn revoke_access(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    visitor: Visitor,
    confirmation: Confirmation,
) -> Result<Response> {
    let way_back = match &seat.email {
        Some(email) => format!("To come back, ask for a link to {email}."),
        None => "This seat has no address, so only a new link will let you back in.".to_owned(),
    };
    let consequences =
        vec!["Every session, link and token of this seat ends, this one too.".to_owned(), way_back];
    if let Some(page) = confirmation.ask(Question {
        title: "Sign out everywhere?".to_owned(),
        consequences,
        answer: "Yes, sign out everywhere",
    }) {
        return Ok(page);
    }
    app.revoke_access(&seat, &visitor.bearer).await?;
    Ok((cookie(&app, None), Redirect::to("/")).into_response())
}

pub async fn export(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    Query(query): Query<download::ExportQuery>,
) -> Result<Response> {
    download::archive(&app, &seat, query).await
}

pub async fn renew_token(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
) -> Result<impl IntoResponse> {
    let advice = format!(
        "Send it as “Authorization: Bearer …” to {}/api/v1/campaigns/{}. It is shown only this \
         once, and the seat's earlier token has stopped working.",
        app.public_url, seat.campaign
    );
    Ok(Page(SecretPage {
        title: format!("API token for {}", seat.name),
        secret: app.renew_api_token(&seat).await?,
        advice,
        back: format!("/seats/{}", seat.id),
    }))
}

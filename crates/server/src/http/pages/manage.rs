//! What a GM does seldom: options, other GMs, blind play, going back, and ending or deleting the
//! campaign.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::Form;
use serde::Deserialize;

use super::{
    Page,
    done::Done,
    forms::confirmation::{Confirmation, Question},
    here::Here,
    hooks::HookCard,
    options_form::OptionsForm,
    session::Signed,
};
use crate::{
    app::{App, DAYS_TO_UNDO, Gm, Result, RosterEntry, Timekeeper, Whose},
    db::{edits::Newcomer, seats::Seat},
};

#[derive(Template)]
#[template(path = "pages/manage.html")]
struct ManagePage {
    here: Here<Timekeeper>,
    gms: Vec<Seat>,
    /// The reader's, until its link is used.
    new_address: Option<String>,
    newcomers: Vec<Newcomer>,
    roster: Vec<RosterEntry>,
    hook: HookCard,
}

#[derive(Deserialize)]
pub struct GmsForm {
    add: Option<String>,
    remove: Option<String>,
}

#[derive(Deserialize)]
pub struct AddressForm {
    email: String,
}

#[derive(Deserialize)]
pub struct BlindForm {
    blind: bool,
}

#[derive(Deserialize)]
pub struct RollbackForm {
    turn: i32,
    to: i32,
}

#[derive(Deserialize)]
pub struct EndForm {
    turn: i32,
    #[serde(default)]
    winners: Vec<String>,
}

pub async fn show(State(app): State<App>, here: Here<Timekeeper>) -> Result<impl IntoResponse> {
    let (gms, newcomers) = match Gm::try_from(Seat::clone(&here.seat)) {
        Ok(gm) => (app.gms(&gm).await?, app.newcomers(&gm).await?),
        Err(_) => Default::default(),
    };
    Ok(Page(ManagePage {
        roster: app.roster(&here.seat, &here.campaign).await?,
        new_address: app.new_address(&here.seat).await?,
        hook: HookCard::of(&app, &here.seat, &here.campaign, Whose::Channel).await?,
        gms,
        newcomers,
        here,
    }))
}

pub async fn set_options(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<OptionsForm>,
) -> Result<Redirect> {
    let wants_review = form.review;
    let is_refused = app.set_options(&gm, form.parse()?).await?.options.review != wants_review;
    Ok(if is_refused { Done::UNREVIEWED } else { Done::KEPT }.at(&gm, "manage"))
}

pub async fn set_own_address(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<AddressForm>,
) -> Result<Redirect> {
    let waits = app.set_own_address(&gm, &form.email).await?;
    Ok(if waits { Done::ADDRESS_WAITS } else { Done::INVITED }.at(&gm, "manage"))
}

pub async fn change_gms(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    confirmation: Confirmation,
    Form(form): Form<GmsForm>,
) -> Result<Response> {
    let email =
        crate::app::address(form.remove.as_ref().or(form.add.as_ref()).map_or("", String::as_str))?;
    let (title, consequence, answer) = match form.remove {
        Some(_) => (
            format!("Remove {email} as a GM?"),
            "They lose the desk at once, and are told.",
            "Yes, remove them",
        ),
        None => (
            format!("Make {email} a GM?"),
            "They are sent the GM's report, and can see every army, order and report. The \
             players are told.",
            "Yes, invite them",
        ),
    };
    if let Some(page) =
        confirmation.ask(Question { title, consequences: vec![consequence.to_owned()], answer })
    {
        return Ok(page);
    }
    match form.remove {
        Some(_) => app.remove_gm(&gm, &email).await?,
        None => app.add_gm(&gm, &email).await?,
    }
    Ok(Done::KEPT.at(&gm, "manage").into_response())
}

pub async fn set_blind(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<BlindForm>,
) -> Result<Redirect> {
    app.set_blind(&gm, form.blind).await?;
    Ok(if form.blind { Done::ANNOUNCED } else { Done::SIGHTED }.back_to(&gm))
}

pub async fn roll_back(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<RollbackForm>,
) -> Result<Redirect> {
    app.roll_back(&gm, form.turn, form.to).await?;
    Ok(Done::ROLLED_BACK.back_to(&gm))
}

pub async fn end(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<EndForm>,
) -> Result<Redirect> {
    app.end_campaign(&gm, form.turn, &form.winners).await?;
    Ok(Done::ANNOUNCED.back_to(&gm))
}

pub async fn delete(
    State(app): State<App>,
    here: Here<Timekeeper>,
    confirmation: Confirmation,
) -> Result<Response> {
    let question = Question {
        title: format!("Delete {}?", here.campaign.name),
        consequences: vec![
            "It stops at once, and the players are told.".to_owned(),
            format!(
                "For {DAYS_TO_UNDO} days you can bring it back, or download its archive. Then it \
                 is gone for good."
            ),
            "A GM who plays blind can't download the archive until they have stopped.".to_owned(),
        ],
        answer: "Yes, delete it",
    };
    if let Some(page) = confirmation.ask(question) {
        return Ok(page);
    }
    app.delete_campaign(&here.seat).await?;
    Ok(Done::ANNOUNCED.at(&here.seat, "manage").into_response())
}

pub async fn undelete(State(app): State<App>, Signed(gm): Signed<Timekeeper>) -> Result<Redirect> {
    app.undelete_campaign(&gm).await?;
    Ok(Done::ANNOUNCED.back_to(&gm))
}

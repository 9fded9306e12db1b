//! The GM fills and empties the seats.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use turnpike_engine::words::fold;

use super::{
    Page, SecretPage,
    done::Done,
    forms::confirmation::{Confirmation, Question},
    here::Here,
    session::{Signed, Visitor},
};
use crate::app::{App, Gm, Holder, INVITATION_LIFE, Occupancy, Result, Timekeeper};

#[derive(Deserialize)]
pub struct SeatForm {
    #[serde(default)]
    faction: String,
    #[serde(default)]
    email: String,
    #[serde(default)]
    computer: bool,
}

impl SeatForm {
    async fn seat(&self, app: &App, here: &Here<Timekeeper>) -> Result<Option<Occupancy>> {
        let seats = app.seats_to_fill(&here.seat, &here.campaign).await?;
        Ok(seats.into_iter().find(|seat| fold(&seat.faction) == fold(&self.faction)))
    }
}

impl Occupancy {
    /// What its player would suffer, if it may have one.
    fn eviction(&self) -> Option<String> {
        let player = match &self.holder {
            Holder::Address(email) => email,
            Holder::AnyLink | Holder::Secret => "Whoever has it",
            Holder::Computer | Holder::Nobody => return None,
        };
        Some(format!(
            "{player} loses the seat, with its links and tokens, and their orders for this turn \
             are dropped."
        ))
    }

    pub(super) fn address(&self) -> &str {
        if let Holder::Address(email) = &self.holder { email } else { "" }
    }
}

pub async fn invite(
    State(app): State<App>,
    here: Here<Timekeeper>,
    confirmation: Confirmation,
    Form(form): Form<SeatForm>,
) -> Result<Response> {
    let email = crate::app::address(&form.email)?;
    let question =
        form.seat(&app, &here).await?.filter(|seat| seat.address() != email).and_then(|seat| {
            let eviction = seat.eviction().filter(|_| seat.holder != Holder::AnyLink);
            let report = here.campaign.started.then(|| {
                format!(
                    "{email} is sent the latest report of {}, with all that it knows.",
                    seat.name
                )
            });
            let consequences = Vec::from_iter(eviction.into_iter().chain(report));
            let title = format!("Give {} to {email}?", seat.name);
            (!consequences.is_empty()).then_some(Question {
                title,
                consequences,
                answer: "Yes, invite this address",
            })
        });
    if let Some(page) = question.and_then(|question| confirmation.ask(question)) {
        return Ok(page);
    }
    app.invite(&here.seat, &form.faction, &email).await?;
    Ok(Done::INVITED.back_to(&here.seat).into_response())
}

pub async fn vacate(
    State(app): State<App>,
    here: Here<Timekeeper>,
    confirmation: Confirmation,
    Form(form): Form<SeatForm>,
) -> Result<Response> {
    // Before the start, a seat without an address has most likely never been sat in.
    let seat = form
        .seat(&app, &here)
        .await?
        .filter(|seat| here.campaign.started || seat.holder != Holder::AnyLink);
    let question = seat.and_then(|seat| {
        let title = if form.computer {
            format!("Give {} to the computer?", seat.name)
        } else {
            format!("Empty the seat of {}?", seat.name)
        };
        Some(Question {
            title,
            consequences: vec![seat.eviction()?],
            answer: "Yes, take the seat from them",
        })
    });
    if let Some(page) = question.and_then(|question| confirmation.ask(question)) {
        return Ok(page);
    }
    app.vacate(&here.seat, &form.faction, form.computer).await?;
    Ok(Done::VACATED.back_to(&here.seat).into_response())
}

pub async fn sit(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    visitor: Visitor,
    Form(form): Form<SeatForm>,
) -> Result<impl IntoResponse> {
    let seat = app.take_own_seat(&gm, &visitor.bearer, &form.faction).await?;
    app.take_seat(visitor.session.as_deref(), &seat).await?;
    Ok(Done::SEATED.back_to(&gm))
}

pub async fn resend(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<SeatForm>,
) -> Result<Redirect> {
    app.resend(&gm, &form.faction).await?;
    Ok(Done::RESENT.back_to(&gm))
}

pub async fn link(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<SeatForm>,
) -> Result<impl IntoResponse> {
    let (seat, link) = app.invitation_link(&gm, &form.faction).await?;
    let advice = format!(
        "Pass this to the player. It works once, within {} days, and opens this seat and \
         nothing else.",
        INVITATION_LIFE.num_days()
    );
    Ok(Page(SecretPage {
        title: format!("Invitation link for {}", seat.name),
        secret: link,
        advice,
        back: format!("/seats/{}", gm.id),
    }))
}

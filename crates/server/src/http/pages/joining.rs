//! One link to a campaign's free seats: the GM's card for it, and the page that it leads to.

use askama::Template;
use axum::{
    extract::{Path, Query, State},
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::Form;
use serde::Deserialize;

use super::{
    Page,
    done::Done,
    session::{Signed, Visitor},
};
use crate::{
    app::{
        App, Applied, FreeSeats, Holder, Occupancy, Offer, Recruiting, Result, SeatWish, Timekeeper,
    },
    db::{campaigns::Campaign, seats::Seat},
    http::client::Client,
};

#[derive(Template)]
#[template(path = "pages/joining.html")]
pub struct JoiningCard {
    seat: i64,
    campaign: Campaign,
    recruiting: Recruiting,
    seats: Vec<Occupancy>,
}

impl askama::filters::HtmlSafe for JoiningCard {}

impl JoiningCard {
    pub async fn of(app: &App, gm: &Timekeeper, campaign: &Campaign) -> Result<Self> {
        let (recruiting, seats) =
            (app.recruiting(gm).await?, app.seats_to_fill(gm, campaign).await?);
        Ok(Self { seat: gm.id, campaign: campaign.clone(), recruiting, seats })
    }

    pub fn waiting(&self) -> usize {
        self.recruiting.applications.len()
    }

    /// Until there is a link, the form offers the seats that nobody seems to have.
    fn is_ticked(&self, seat: &Occupancy) -> bool {
        match (&self.recruiting.url, &seat.holder) {
            (Some(_), _) => self.recruiting.seats.factions.contains(&seat.faction),
            (None, Holder::AnyLink) => !self.campaign.started,
            (None, holder) => *holder == Holder::Nobody,
        }
    }
}

#[derive(Template)]
#[template(path = "pages/join.html")]
struct JoinPage {
    offer: Offer,
    email: Option<String>,
    /// The visitor's, if they play here already.
    own: Option<Seat>,
    is_late: bool,
}

#[derive(Template)]
#[template(path = "pages/join_mailed.html")]
struct MailedPage {
    email: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FreeSeatsForm {
    factions: Vec<String>,
    vetted: bool,
    start_when_full: bool,
    close: bool,
}

#[derive(Deserialize)]
pub struct ApplicationForm {
    application: i64,
    accept: bool,
}

#[derive(Deserialize)]
pub struct WishForm {
    faction: String,
    email: String,
    player: String,
}

#[derive(Deserialize)]
pub struct Lateness {
    #[serde(default)]
    late: bool,
}

pub async fn set_free_seats(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<FreeSeatsForm>,
) -> Result<Redirect> {
    let FreeSeatsForm { factions, vetted, start_when_full, close } = form;
    if close {
        app.close_joining(&gm).await?;
    } else {
        app.set_free_seats(&gm, FreeSeats { factions, vetted, start_when_full }).await?;
    }
    Ok(Done::KEPT.back_to(&gm))
}

pub async fn decide(
    State(app): State<App>,
    Signed(gm): Signed<Timekeeper>,
    Form(form): Form<ApplicationForm>,
) -> Result<Redirect> {
    app.decide_application(&gm, form.application, form.accept).await?;
    Ok(Done::ANSWERED.back_to(&gm))
}

pub async fn offer(
    State(app): State<App>,
    Client(client): Client,
    Visitor { bearer, .. }: Visitor,
    Path(token): Path<String>,
    Query(Lateness { late }): Query<Lateness>,
) -> Result<impl IntoResponse> {
    let offer = app.offer(&token, &bearer, client).await?;
    let own = bearer.seat(|seat| seat.campaign == offer.campaign.id && seat.faction.is_some()).ok();
    Ok(Page(JoinPage { offer, own, email: bearer.email, is_late: late }))
}

pub async fn apply(
    State(app): State<App>,
    Client(client): Client,
    visitor: Visitor,
    Path(token): Path<String>,
    Form(WishForm { faction, email, player }): Form<WishForm>,
) -> Result<Response> {
    let wish = SeatWish { faction, email: email.clone(), player };
    Ok(match app.apply(&token, &visitor.bearer, client, wish).await? {
        Applied::Mailed => Page(MailedPage { email }).into_response(),
        Applied::Waiting => Redirect::to(&format!("/join/{token}")).into_response(),
        Applied::Seated(seat) => Redirect::to(&format!("/seats/{seat}")).into_response(),
    })
}

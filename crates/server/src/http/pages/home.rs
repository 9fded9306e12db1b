//! The front page: a visitor's campaigns, or the way in.

use askama::Template;
use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect},
};

use super::{Page, session::Visitor};
use crate::{
    app::{App, Bearer, Error, Listing, Player, Result},
    db::{campaigns::Campaign, orders::OrdersState, organisers::Quota, seats::Seat},
    http::client::Client,
};

#[derive(Template)]
#[template(path = "pages/home.html")]
struct Home {
    bearer: Bearer,
    is_host: bool,
    entries: Vec<Entry>,
    /// For an organiser other than the host.
    quota: Option<Quota>,
    public: Vec<Listing>,
}

struct Entry {
    campaign: Campaign,
    /// The visitor's, each with the state of its orders if it is to give any, and its unread
    /// messages.
    seats: Vec<(Seat, Option<OrdersState>, i64)>,
}

impl Entry {
    async fn of(app: &App, bearer: &Bearer, campaign: Campaign) -> Result<Self> {
        let mut seats = Vec::new();
        for seat in bearer.seats.iter().filter(|seat| seat.campaign == campaign.id) {
            let orders = match Player::try_from(seat.clone()) {
                Ok(player) if campaign.takes_orders() && seat.is_playing() => {
                    Some(app.orders(&player, campaign.turn).await?.state())
                }
                _ => None,
            };
            seats.push((seat.clone(), orders, app.unread(seat).await?));
        }
        Ok(Self { campaign, seats })
    }

    fn is_gm(&self) -> bool {
        self.seats.iter().any(|(seat, ..)| seat.faction.is_none())
    }

    /// What waits for the visitor comes first, and what is over comes last.
    fn urgency(&self) -> (bool, bool, bool) {
        let Campaign { in_review, trouble, started, paused, result, .. } = &self.campaign;
        let has_orders_to_give = self
            .seats
            .iter()
            .any(|(_, orders, _)| orders.is_some_and(|orders| orders != OrdersState::Ready));
        let waits = has_orders_to_give && !paused
            || self.is_gm() && (*in_review || trouble.is_some() || !started);
        (result.is_some() || self.campaign.goes_at.is_some(), !waits, *paused)
    }
}

pub async fn show(
    State(app): State<App>,
    Client(client): Client,
    Visitor { bearer, .. }: Visitor,
) -> Result<impl IntoResponse> {
    let mut entries = Vec::new();
    for campaign in app.campaigns(&bearer).await? {
        entries.push(Entry::of(&app, &bearer, campaign).await?);
    }
    entries.sort_by_key(Entry::urgency);
    let quota = match bearer.organiser() {
        Ok(organiser) => app.quota(&organiser).await?,
        Err(_) => None,
    };
    let public = match app.public_campaigns(client).await {
        // Whoever shares an address with a flood must still be able to sign in.
        Err(Error::TooOften { .. }) => Vec::new(),
        listed => listed?,
    };
    Ok(Page(Home { entries, quota, public, is_host: bearer.host().is_ok(), bearer }))
}

pub async fn open_as_gm(
    State(app): State<App>,
    visitor: Visitor,
    Path(campaign): Path<String>,
) -> Result<impl IntoResponse> {
    let seat = app.gm_seat(visitor.bearer.host()?, &campaign).await?;
    app.take_seat(visitor.session.as_deref(), &seat).await?;
    Ok(Redirect::to(&format!("/seats/{}", seat.id)))
}

//! The front page: a visitor's campaigns, or the way in.

use askama::Template;
use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect},
};

use super::{
    Page,
    session::{Visitor, cookie},
};
use crate::{
    app::{App, Bearer, Result},
    db::{campaigns::Campaign, seats::Seat},
};

#[derive(Template)]
#[template(path = "pages/home.html")]
struct Home {
    bearer: Bearer,
    is_host: bool,
    campaigns: Vec<Campaign>,
}

impl Home {
    fn seats_in(&self, campaign: &Campaign) -> Vec<&Seat> {
        self.bearer.seats.iter().filter(|seat| seat.campaign == campaign.id).collect()
    }

    fn could_become_gm(&self, campaign: &Campaign) -> bool {
        self.is_host && self.seats_in(campaign).iter().all(|seat| seat.faction.is_some())
    }
}

pub async fn show(State(app): State<App>, Visitor { bearer, .. }: Visitor) -> Result<impl IntoResponse> {
    Ok(Page(Home { campaigns: app.campaigns(&bearer).await?, is_host: bearer.host().is_ok(), bearer }))
}

pub async fn open_as_gm(
    State(app): State<App>,
    visitor: Visitor,
    Path(campaign): Path<String>,
) -> Result<impl IntoResponse> {
    let seat = app.gm_seat(visitor.bearer.host()?, &campaign).await?;
    let session = app.take_seat(visitor.session.as_deref(), &seat).await?;
    Ok((cookie(&app, Some(&session)), Redirect::to(&format!("/seats/{}", seat.id))))
}

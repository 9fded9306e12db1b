//! What a player's page and the GM's have in common.

use askama::Template;
use axum::{
    extract::{Path, Query, State},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use turnpike_engine::{
    orders::Receipt,
    report::{Position, Report},
    waterways::Waters,
};
use turnpike_maps::Sheet;

use super::{Page, SecretPage, desk, done::Done, play, session::Signed};
use crate::{
    app::{App, Gm, Player, Result, Table},
    db::{campaigns::Campaign, seats::Seat},
};

/// The map and the lists beside it.
pub struct Tabletop {
    pub sheets: Vec<Sheet>,
    pub legend: String,
    pub position: Position,
    /// Whether the map has rivers and coasts along sides, and so routes and river bonuses.
    pub has_waters: bool,
}

impl Tabletop {
    pub fn of(table: &Table, receipt: &Receipt) -> Self {
        Self {
            sheets: table.draw(receipt),
            legend: turnpike_maps::legend(&table.view),
            position: Position::of(&table.view),
            has_waters: Waters::of(table.view.setting()).is_some(),
        }
    }
}

#[derive(Deserialize)]
pub struct SeatQuery {
    done: Option<String>,
}

#[derive(Deserialize)]
pub struct ReportPath {
    turn: i32,
}

#[derive(Template)]
#[template(path = "pages/report.html")]
struct ReportPage {
    seat: Seat,
    campaign: Campaign,
    turn: i32,
    report: Report,
}

pub async fn show(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    Query(query): Query<SeatQuery>,
) -> Result<Response> {
    let done = query.done.as_deref().and_then(Done::named);
    match Gm::try_from(seat.clone()) {
        Ok(gm) => desk::show(&app, gm, done).await,
        Err(_) => play::show(&app, Player::try_from(seat)?, done).await,
    }
}

pub async fn report(
    State(app): State<App>,
    Signed(seat): Signed<Seat>,
    Path(ReportPath { turn }): Path<ReportPath>,
) -> Result<impl IntoResponse> {
    Ok(Page(ReportPage {
        report: app.report(&seat, turn).await?,
        campaign: app.campaign(&seat.campaign).await?,
        seat,
        turn,
    }))
}

pub async fn renew_token(State(app): State<App>, Signed(seat): Signed<Seat>) -> Result<impl IntoResponse> {
    let advice = format!(
        "Send it as “Authorization: Bearer …” to {}/api/v1/campaigns/{}. It is shown only this once, and the seat's earlier token has stopped working.",
        app.public_url, seat.campaign
    );
    Ok(Page(SecretPage {
        title: format!("API token for {}", seat.name),
        secret: app.renew_api_token(&seat).await?,
        advice,
        seat: seat.id,
    }))
}

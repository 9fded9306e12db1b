//! One battle of a turn in review, as a page to print and take to the table.

use askama::Template;
use axum::{
    extract::{Path, State},
    response::IntoResponse,
};
use serde::Deserialize;
use turnpike_engine::text::BattleSheet;
use turnpike_maps::{Arrow, battlefield};

use super::{Page, here::Here};
use crate::app::{App, Result, SeatView};

#[derive(Template)]
#[template(path = "pages/battle.html")]
struct BattlePage {
    here: Here,
    sheet: BattleSheet,
    /// The country around, as the turn opened, with an arrow for each army that came.
    approaches: String,
    /// On two scales, the square's own map.
    field: Option<String>,
}

#[derive(Deserialize)]
pub struct BattlePath {
    battle: String,
}

pub async fn show(
    State(app): State<App>,
    here: Here,
    Path(path): Path<BattlePath>,
) -> Result<impl IntoResponse> {
    let (seat, campaign) = (here.seat.clone(), here.campaign.clone());
    let sheet = app.battle_sheet(&seat, campaign.turn, &path.battle).await?;
    app.as_seen_by(&seat, &campaign, move |seen| {
        let (board, setting) = (seen.view.board, seen.view.setting());
        let square = setting.map.places.find(&sheet.at).filter(|_| setting.is_tactical());
        let field = square.map(|square| battlefield(board, square, sheet.spot));
        Ok(Page(BattlePage { approaches: approaches(seen, &sheet), field, here, sheet }))
    })
    .await
}

fn approaches(seen: &SeatView, sheet: &BattleSheet) -> String {
    let view = &seen.view;
    let marches = sheet.sides.iter().flat_map(|side| &side.armies).filter_map(|army| {
        let arrow = Arrow::along(view, [army.from.as_ref()?, &sheet.at], &[""; 0]);
        Some(Arrow { faction: view.setting().factions.find(&army.faction), ..arrow })
    });
    let battle = Arrow { battle: true, ..Arrow::along(view, [&sheet.at], &[""; 0]) };
    seen.atlas().excerpt(view, &Vec::from_iter(marches.chain([battle])), "battle")
}

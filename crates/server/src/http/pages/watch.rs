//! A public campaign, for anybody: how it stands and, once it is over, every turn of it.

use askama::Template;
use axum::{
    extract::{Path, Query, State},
    response::{Html, IntoResponse},
};
use turnpike_engine::{report::Phase, text::Report};
use turnpike_maps::{Area, Arrow};

use super::{Page, board::Board, chart::Chart};
use crate::{
    app::{App, Listing, Result, RosterEntry, SeatView, Spectator},
    http::{
        scene::{self, PlaneQuery, Scene, SquarePath},
        spectator::Replay,
    },
};

#[derive(Template)]
#[template(path = "pages/watch.html")]
struct WatchPage {
    listing: Listing,
    roster: Vec<RosterEntry>,
    scene: Scene,
    /// `None` while the map is secret.
    shown: Option<Shown>,
}

struct Shown {
    board: Board,
    charts: Vec<Chart>,
    report: Option<Report>,
}

#[derive(Template)]
#[template(path = "pages/watch_square.html")]
struct SquarePage {
    name: String,
    place: String,
    svg: String,
}

impl WatchPage {
    fn link(&self, turn: i32, phase: Phase) -> String {
        let scene = Scene { turn: Some(turn), phase, ..Scene::default() };
        format!("/watch/{}?{}", self.listing.campaign.id, scene.query())
    }
}

pub async fn show(
    State(app): State<App>,
    spectator: Spectator,
    Query(Replay { turn, phase }): Query<Replay>,
) -> Result<impl IntoResponse> {
    // A finished campaign opens at its beginning, to be stepped through.
    let turn = turn.or(spectator.is_over().then_some(spectator.first_report));
    let scene = Scene { turn, phase, ..Scene::default() };
    let (url, same) = (format!("/watch/{}", spectator.id), scene.clone());
    let fortunes = app.public_fortunes(&spectator).await?;
    let shown = app.watch(&spectator, turn.map(|turn| (turn, phase)), move |seen, report| {
        let arrows = report.map(|report| seen.arrows_in(report, phase)).unwrap_or_default();
        let board =
            Board::of(seen, &arrows, url, &same, report.map(Report::places).unwrap_or_default())?;
        Ok(Shown {
            board: board.without_downloads(),
            charts: Chart::all(&seen.view, &fortunes),
            report: report.cloned(),
        })
    });
    Ok(Page(WatchPage {
        shown: shown.await?,
        roster: app.public_roster(&spectator).await?,
        listing: app.listing(&spectator).await?,
        scene,
    }))
}

pub async fn window(
    State(app): State<App>,
    spectator: Spectator,
    Query(replay): Query<Replay>,
    Query(plane): Query<PlaneQuery>,
    Query(area): Query<Area>,
) -> Result<impl IntoResponse> {
    let window =
        move |seen: &SeatView, arrows: &[Arrow]| scene::window(seen, plane.sheet(), area, arrows);
    replay.draw(&app, &spectator, window).await.map(Html)
}

pub async fn square(
    State(app): State<App>,
    spectator: Spectator,
    Path(SquarePath { place }): Path<SquarePath>,
    Query(replay): Query<Replay>,
) -> Result<impl IntoResponse> {
    let key = place.clone();
    let svg = replay
        .draw(&app, &spectator, move |seen, arrows| scene::square(seen, &key, None, arrows))
        .await?;
    Ok(Page(SquarePage { name: spectator.name.clone(), place, svg }))
}

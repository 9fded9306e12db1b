//! A past turn, step by step, and the GM's preview of the open one.

use std::sync::Arc;

use askama::Template;
use axum::{
    extract::{Path, Query, State},
    response::IntoResponse,
};
use serde::Deserialize;
use turnpike_engine::report::Phase;
use turnpike_engine::text::Report;

use super::{Page, board::Board, chart::Chart, here::Here};
use crate::{
    app::{App, Gm, Result, RosterEntry},
    http::scene::Scene,
};

#[derive(Deserialize)]
pub struct ReportPath {
    turn: i32,
}

#[derive(Template)]
#[template(path = "pages/report.html")]
struct ReportPage {
    here: Here,
    turn: i32,
    scene: Scene,
    report: Arc<Report>,
    board: Board,
    absences: Vec<String>,
    charts: Vec<Chart>,
    roster: Vec<RosterEntry>,
}

#[derive(Template)]
#[template(path = "pages/preview.html")]
struct PreviewPage {
    here: Here<Gm>,
    scene: Scene,
    report: Report,
    board: Board,
    roster: Vec<RosterEntry>,
}

impl ReportPage {
    /// The name of its step, and what that is, unless it shows the whole turn.
    fn step(&self) -> Option<(&'static str, &'static str)> {
        let about = match self.scene.phase {
            Phase::Start => {
                "The armies as the turn opened, and what was handed over before anybody moved."
            }
            Phase::FirstWave => "Armies that stay on friendly ground move first.",
            Phase::SecondWave => "All other armies move, and searchers look for the hidden.",
            Phase::Failed => "Orders that came to nothing.",
            Phase::Battles => {
                "The armies with their losses, before the beaten have left the field."
            }
            Phase::Retreats => "The beaten leave the field. Places change hands after that.",
            Phase::End => return None,
        };
        let (.., name) = Phase::ALL.into_iter().find(|(phase, ..)| *phase == self.scene.phase)?;
        Some((name, about))
    }

    fn link(&self, turn: i32, phase: Phase) -> String {
        format!(
            "{}/reports/{turn}?{}",
            self.here.url,
            Scene { turn: Some(turn), phase, ..self.scene.clone() }.query()
        )
    }
}

pub async fn show(
    State(app): State<App>,
    here: Here,
    Path(ReportPath { turn }): Path<ReportPath>,
    Query(scene): Query<Scene>,
) -> Result<impl IntoResponse> {
    let (Here { seat, campaign, .. }, scene) = (&here, Scene { turn: Some(turn), ..scene });
    let vantage = scene.vantage();
    let report = Arc::new(app.report(seat, turn, &vantage).await?);
    let absences =
        if vantage.eyes.is_none() { app.absences(seat, turn).await? } else { Vec::new() };
    let fortunes = app.fortunes(seat, campaign, &vantage).await?;
    let (url, shown) = (here.url.clone(), scene.clone());
    let vantage = scene.vantage_in(&report);
    let drawn = app.look_from(seat, campaign, &vantage, move |seen| {
        let arrows = seen.arrows_in(&report, shown.phase);
        Ok((
            Board::of(seen, &arrows, url, &shown, report.places())?,
            Chart::all(&seen.view, &fortunes),
            report,
        ))
    });
    let (board, charts, report) = drawn.await?;
    Ok(Page(ReportPage {
        roster: app.roster(seat, campaign).await?,
        here,
        turn,
        scene,
        report,
        board,
        absences,
        charts,
    }))
}

pub async fn preview(
    State(app): State<App>,
    here: Here<Gm>,
    Query(scene): Query<Scene>,
) -> Result<impl IntoResponse> {
    let (Here { seat, campaign, .. }, scene) =
        (&here, Scene { turn: None, after_review: here.campaign.in_review, ..scene });
    let vantage = scene.vantage();
    let report = app.preview(seat, campaign.turn, &vantage).await?;
    let (url, shown) = (here.url.clone(), scene.clone());
    let drawn = app.look_from(seat, campaign, &vantage, move |seen| {
        let arrows = seen.arrows_in(&report, Phase::End);
        Ok((Board::of(seen, &arrows, url, &shown, report.places())?, report))
    });
    let (board, report) = drawn.await?;
    Ok(Page(PreviewPage { roster: app.roster(seat, campaign).await?, here, scene, report, board }))
}

//! "Try this turn": the orders on file against the player's guesses at the others'.

use std::collections::BTreeMap;

use askama::Template;
use axum::{
    extract::{Query, State},
    response::IntoResponse,
};
use turnpike_engine::{
    report::Phase,
    text::{Report, Rival},
};

use super::{Page, board::Board, here::Here};
use crate::{
    app::{App, Player, Result},
    http::{problem::Problem, scene::Scene},
};

#[derive(Template)]
#[template(path = "pages/trial.html")]
struct TrialPage {
    here: Here<Player>,
    rivals: Vec<Rival>,
    /// By army.
    guesses: BTreeMap<String, String>,
    outcome: Result<Report, Problem>,
    board: Board,
}

impl TrialPage {
    fn is_guessed(&self, rival: &Rival, order: &str) -> bool {
        self.guesses.get(&*rival.army).is_some_and(|guess| guess == order)
    }
}

pub async fn show(
    State(app): State<App>,
    here: Here<Player>,
    Query(guesses): Query<BTreeMap<String, String>>,
) -> Result<impl IntoResponse> {
    let player = here.seat.clone();
    let text = app.orders(&player, here.campaign.turn).await?.text.unwrap_or_default();
    app.try_turn(&player, text, guesses.clone(), move |seen, rehearsal, report| {
        let arrows =
            report.as_ref().map(|report| seen.arrows_in(report, Phase::End)).unwrap_or_default();
        let named = report.as_ref().map(Report::places).unwrap_or_default();
        let board = Board::of(seen, &arrows, here.url.clone(), &Scene::default(), named)?;
        let rivals = rehearsal.rivals(&seen.view);
        Ok(Page(TrialPage { here, rivals, guesses, outcome: report.map_err(Problem::from), board }))
    })
    .await
}

//! Voting for a draw, a concession or a pause.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Response},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use serde_json::json;

use super::{
    done::Done, forms::confirmation::Confirmation, forms::confirmation::Question, session::Signed,
};
use crate::{
    app::{App, Filing, Player, Proposal, Result, RosterEntry},
    db::{
        campaigns::Campaign,
        seats::{Participation, Seat},
        votes::Motion,
    },
};

#[derive(Template)]
#[template(path = "pages/votes.html")]
pub struct VotesCard {
    seat: Seat,
    campaign: Campaign,
    proposals: Vec<Proposal>,
    roster: Vec<RosterEntry>,
}

impl askama::filters::HtmlSafe for VotesCard {}

impl VotesCard {
    pub async fn of(app: &App, seat: &Seat, campaign: &Campaign) -> Result<Self> {
        let (proposals, roster) =
            (app.proposals(seat, campaign).await?, app.roster(seat, campaign).await?);
        Ok(Self { seat: seat.clone(), campaign: campaign.clone(), proposals, roster })
    }

    fn word(motion: &Motion) -> String {
        json!(motion).as_str().unwrap_or_default().to_owned()
    }

    fn rivals(&self) -> impl Iterator<Item = &RosterEntry> {
        let is_a_rival = |entry: &&RosterEntry| {
            entry.standing == Participation::Playing
                && self.seat.faction.as_ref() != Some(&entry.faction)
        };
        self.roster.iter().filter(is_a_rival)
    }
}

#[derive(Deserialize)]
pub struct VoteForm {
    turn: i32,
    motion: Motion,
    winner: Option<String>,
    #[serde(default)]
    withdraw: bool,
}

pub async fn cast(
    State(app): State<App>,
    Signed(player): Signed<Player>,
    confirmation: Confirmation,
    Form(VoteForm { turn, motion, winner, withdraw }): Form<VoteForm>,
) -> Result<Response> {
    let filing = Filing::now(turn, None);
    if withdraw {
        app.withdraw_vote(&player, filing, motion).await?;
        return Ok(Done::KEPT.at(&player, "settings").into_response());
    }
    let question = Question {
        title: "Vote to end the campaign?".to_owned(),
        consequences: vec![
            "If yours is the last vote that is needed, it ends at once and the fog is lifted."
                .to_owned(),
        ],
        answer: "Yes, vote for it",
    };
    if let Some(page) =
        confirmation.ask(question).filter(|_| matches!(motion, Motion::Draw | Motion::Concede))
    {
        return Ok(page);
    }
    let is_carried = app.vote(&player, filing, motion, winner.as_deref()).await?;
    Ok(if is_carried {
        Done::CARRIED.back_to(&player)
    } else {
        Done::VOTED.at(&player, "settings")
    }
    .into_response())
}

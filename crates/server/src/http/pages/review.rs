//! A turn in review: its battles, the notes for its reports, and publishing it.

use askama::Template;
use axum::{
    Form,
    extract::{Query, State},
    response::{IntoResponse, Redirect},
};
use serde::Deserialize;

use super::{
    Page,
    done::Done,
    here::Here,
    review_form::{Entry, ReviewForm, Row, rows, victory},
    session::Signed,
};
use crate::app::{App, BattleUnderReview, Error, Gm, Result, Review, RosterEntry};

/// So many battles fit in a form with room to spare.
const BATTLES_A_PAGE: usize = 100;

#[derive(Template)]
#[template(path = "pages/review.html")]
struct ReviewPage {
    here: Here<Gm>,
    review: Review,
    roster: Vec<RosterEntry>,
    from: usize,
}

#[derive(Template)]
#[template(path = "pages/publish.html")]
struct PublishPage {
    here: Here<Gm>,
    review: Review,
}

#[derive(Deserialize)]
pub struct Paging {
    /// How many battles come before the page.
    #[serde(default)]
    from: usize,
}

impl ReviewPage {
    fn battles(&self) -> impl Iterator<Item = (&BattleUnderReview, Entry, Vec<Row>)> {
        let shown = self.review.battles.iter().skip(self.from).take(BATTLES_A_PAGE);
        shown.map(|battle| (battle, Entry::of(battle), rows(battle)))
    }

    /// The ways for one side to win, each with its value in the form.
    fn victories(battle: &BattleUnderReview, side: usize, chosen: &str) -> Vec<(String, String)> {
        let (winner, [winners, losers]) = (
            [&battle.battle.attacker, &battle.battle.defender][side],
            [side, 1 - side].map(|side| &battle.sides[side]),
        );
        let falls_back = |to: &str, label: &str| {
            (victory(winner, Some(to)), format!("Won by {winners}; {losers} to {label}"))
        };
        let mut all = Vec::from_iter(
            battle.ways_off[1 - side].iter().map(|way| falls_back(&way.retreat_to, &way.label)),
        );
        // One that was ruled through the API, or that another ruling has since closed.
        let other = battle.retreat_to.as_deref().map(|to| falls_back(to, to));
        all.extend(other.filter(|(value, _)| {
            value == chosen && all.iter().all(|(offered, _)| offered != chosen)
        }));
        all.push((
            victory(winner, None),
            format!("Won by {winners}; the dice decide what becomes of the beaten"),
        ));
        all
    }

    fn note(&self, faction: &str) -> &str {
        self.review.notes.get(faction).map_or("", String::as_str)
    }

    fn more(&self) -> Option<usize> {
        Some(self.from.saturating_add(BATTLES_A_PAGE))
            .filter(|&next| next < self.review.battles.len())
    }
}

pub async fn show(
    State(app): State<App>,
    here: Here<Gm>,
    Query(Paging { from }): Query<Paging>,
) -> Result<impl IntoResponse> {
    let Here { seat, campaign, .. } = &here;
    let (review, roster) =
        (app.review(seat, campaign.turn).await?, app.roster(seat, campaign).await?);
    Ok(Page(ReviewPage { review, roster, from, here }))
}

/// Shows what would be published, as the last word before it is.
pub async fn ask(State(app): State<App>, here: Here<Gm>) -> Result<impl IntoResponse> {
    Ok(Page(PublishPage { review: app.review(&here.seat, here.campaign.turn).await?, here }))
}

/// Every button of the review saves all of it first. The form that [`ask`] shows has none, and
/// publishes.
pub async fn save(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(fields): Form<Vec<(String, String)>>,
) -> Result<Redirect> {
    let form = ReviewForm(fields);
    let turn = form
        .field("turn")
        .and_then(|turn| turn.parse().ok())
        .ok_or_else(|| Error::invalid("say which turn this is for"))?;
    app.amend_review(&gm, turn, form.amendments()?).await?;
    let Some(button) = form.field("button") else {
        app.publish_reviewed(&gm, turn).await?;
        return Ok(Done::RAN.back_to(&gm));
    };
    let go_to = |page: &str| Redirect::to(&format!("/seats/{}/{page}", gm.id));
    let encoded =
        |text: &str| String::from_iter(url::form_urlencoded::byte_serialize(text.as_bytes()));
    Ok(match button.split_once(' ').unwrap_or((button, "")) {
        ("publish", _) => go_to("review/publish"),
        ("adjust", _) => go_to("adjust"),
        ("read", faction) => go_to(&format!("preview?as={}", encoded(faction))),
        ("print", battle) => go_to(&format!("battles/{}", encoded(battle))),
        ("from", from) => go_to(&format!("review?from={}", encoded(from))),
        ("send", battle) => app
            .send_order_of_battle(&gm, turn, battle)
            .await
            .map(|()| Done::SENT.at(&gm, "review"))?,
        _ => Done::KEPT.at(&gm, "review"),
    })
}

//! The GM's queue of routes and bonuses.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use turnpike_engine::model::{Fallback, Key, RequestKind, Verdict};

use super::{Page, done::Done, here::Here, items, session::Signed};
use crate::{
    app::{App, Error, Gm, Matter, Result},
    db::{
        requests::{Filed, RequestStatus},
        waterways::RouteRow,
    },
};

/// Past this many entries the rest have no map, which keeps the page light.
const MOST_DRAWN: usize = 40;

const CHOICES: [(Fallback, &str); 5] = [
    (Fallback::Wait, "waits for the next turn"),
    (Fallback::Pass, "passes at the deadline"),
    (Fallback::Lapse, "lapses at the deadline"),
    (Fallback::Hold, "holds the turn"),
    (Fallback::Automatic, "is approved at once"),
];

#[derive(Template)]
#[template(path = "pages/queue.html")]
struct QueuePage {
    here: Here<Gm>,
    /// Each with its piece of the map.
    entries: Vec<(Filed, String)>,
    routes: Vec<(RouteRow, String)>,
    river_bonus: u16,
}

impl QueuePage {
    /// The sides between a chain's ends, as the field for them spells it.
    fn amended_via(filed: &Filed) -> String {
        if filed.label() == "Amended" { Self::via(&filed.sides()) } else { String::new() }
    }

    /// The sides between a route's ends.
    fn via(sides: &[String]) -> String {
        sides.get(1..sides.len().saturating_sub(1)).unwrap_or_default().join(" ")
    }

    fn waiting(&self) -> Vec<i64> {
        self.entries
            .iter()
            .filter(|(filed, _)| filed.is_waiting())
            .map(|(filed, _)| filed.id)
            .collect()
    }

    fn choices(
        &self,
        kind: RequestKind,
    ) -> impl Iterator<Item = (&'static str, &'static str, bool)> {
        let terms = self.here.campaign.terms();
        let chosen = if kind == RequestKind::Route { terms.routes } else { terms.bonuses };
        let possible = CHOICES
            .into_iter()
            .filter(move |&(choice, _)| kind == RequestKind::Route || choice != Fallback::Wait);
        possible.map(move |(choice, label)| (choice.word(), label, choice == chosen))
    }
}

impl Filed {
    pub(super) fn label(&self) -> &'static str {
        match self.status {
            RequestStatus::Pending => "Waiting",
            RequestStatus::Approved if self.verdict.as_deref() != Some(&Verdict::Approve) => {
                "Amended"
            }
            RequestStatus::Approved => "Approved",
            RequestStatus::Rejected => "Rejected",
            RequestStatus::Revoked => "Revoked",
            RequestStatus::Lapsed => "Lapsed",
        }
    }

    pub(super) fn amendment(&self) -> Option<String> {
        match self.verdict.as_deref()? {
            Verdict::Via(_) => Some(format!("As amended, it costs {}.", self.cost())),
            Verdict::Points(points) => Some(format!("As amended, it gives {points} points.")),
            Verdict::Approve | Verdict::Reject => None,
        }
    }
}

#[derive(Deserialize)]
pub struct DecisionForm {
    request: Option<i64>,
    route: Option<String>,
    button: Button,
    #[serde(default)]
    note: String,
    #[serde(default)]
    via: String,
    points: Option<u16>,
    /// What the field for an amendment holds when there is none.
    #[serde(default, rename = "was.asked")]
    asked: String,
}

impl DecisionForm {
    /// Approving grants what the form shows, so that an amendment which was typed is never passed
    /// over.
    fn verdict(&self) -> Verdict {
        let via = || Verdict::Via(items(&self.via).map(str::to_owned).collect());
        match (&self.button, self.points) {
            (Button::Reject, _) => Verdict::Reject,
            (Button::AsAsked, _) => Verdict::Approve,
            (_, Some(points)) if points.to_string() == self.asked => Verdict::Approve,
            (_, Some(points)) => Verdict::Points(points),
            (Button::Approve, None) if items(&self.via).eq(items(&self.asked)) => Verdict::Approve,
            (Button::Approve | Button::Amend, None) => via(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Button {
    Approve,
    AsAsked,
    Reject,
    Amend,
}

#[derive(Deserialize)]
pub struct SeenForm {
    #[serde(default)]
    seen: Vec<i64>,
}

#[derive(Deserialize)]
pub struct TermsForm {
    routes: Fallback,
    bonuses: Fallback,
}

pub async fn show(State(app): State<App>, here: Here<Gm>) -> Result<impl IntoResponse> {
    let Here { seat, campaign, .. } = &here;
    let mut open = app.requests(seat, false).await?;
    open.retain(|filed| !filed.withdrawn);
    open.sort_by_key(|filed| !filed.is_waiting());
    let mut routes = app.routes(seat).await?;
    // One that has been decided on in this turn is among the requests.
    let is_decided = |route: &RouteRow| {
        open.iter().any(|filed| {
            filed.faction == route.faction
                && filed.request.sides.iter().map(|side| &**side).eq(&route.sides)
        })
    };
    routes.retain(|route| {
        route.status == "approved" && route.faction_name.is_some() && !is_decided(route)
    });
    let (seat, campaign) = (seat.clone(), campaign.clone());
    app.as_seen_by(&seat, &campaign, move |seen| {
        let mut drawn = 0..MOST_DRAWN;
        let mut draw = |places: &[Key], sides: &[String]| {
            drawn
                .next()
                .map(|number| seen.excerpt(places, sides, &format!("excerpt{number}")))
                .unwrap_or_default()
        };
        let maps =
            Vec::from_iter(open.iter().map(|filed| draw(&filed.request.arrow, &filed.sides())));
        let charts = Vec::from_iter(routes.iter().map(|route| draw(&[], &route.sides)));
        let (entries, routes) =
            (open.into_iter().zip(maps).collect(), routes.into_iter().zip(charts).collect());
        Ok(Page(QueuePage {
            here,
            entries,
            routes,
            river_bonus: seen.view.setting().rules.river_bonus,
        }))
    })
    .await
}

pub async fn decide(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<DecisionForm>,
) -> Result<Redirect> {
    let (verdict, matter) =
        (form.verdict(), form.request.map(Matter::Request).or(form.route.map(Matter::Route)));
    app.decide(
        &gm,
        matter.ok_or_else(|| Error::invalid("say which request this is about"))?,
        verdict,
        Some(&form.note),
    )
    .await?;
    Ok(Done::DECIDED.at(&gm, "requests"))
}

pub async fn approve_all(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<SeenForm>,
) -> Result<Redirect> {
    app.approve_all(&gm, Some(&form.seen)).await?;
    Ok(Done::DECIDED.at(&gm, "requests"))
}

pub async fn set_terms(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<TermsForm>,
) -> Result<Redirect> {
    app.set_terms(&gm, Some(form.routes), Some(form.bonuses)).await?;
    Ok(Done::KEPT.at(&gm, "requests"))
}

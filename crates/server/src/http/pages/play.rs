//! A player's page: the map, the armies and the orders.

use askama::Template;
use axum::{
    Form,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use turnpike_engine::{
    View,
    movement::Reach,
    orders::{self, Receipt},
};

use super::{Page, done::Done, seat::Tabletop, session::Signed};
use crate::{
    app::{App, Channel, Filing, Player, Result, Submitted},
    db::{
        campaigns::Campaign,
        orders::{OnFile, OrdersState},
        requests::Filed,
    },
    http::problem::Problem,
};

/// Past this many armies, listing where each can go would swamp the page.
const MOST_WITH_REACH: usize = 100;

#[derive(Template)]
#[template(path = "pages/play.html")]
struct PlayPage {
    seat: Player,
    campaign: Campaign,
    on_file: OnFile,
    /// The revision of the orders that a save from this page may replace.
    revision: i32,
    /// What is in the box: the orders on file, the template, or a draft that was not saved.
    text: String,
    is_draft: bool,
    receipt: Receipt,
    tabletop: Tabletop,
    requests: Vec<Filed>,
    /// For each army, the places that it can reach, cheapest first.
    reach: Vec<Vec<(String, i32)>>,
    done: Option<Done>,
    problem: Option<Problem>,
}

#[derive(Template)]
#[template(path = "pages/checked.html")]
struct Checked {
    receipt: Receipt,
    /// For each sheet of the map, its arrows.
    overlays: Vec<String>,
}

#[derive(Deserialize)]
pub struct OrdersForm {
    turn: i32,
    revision: i32,
    text: String,
    #[serde(default)]
    button: Button,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Button {
    #[default]
    Check,
    Save,
    Ready,
    NotReady,
    Withdraw,
}

pub async fn show(app: &App, player: Player, done: Option<Done>) -> Result<Response> {
    Ok(Page(PlayPage { done, ..page(app, player, None).await? }).into_response())
}

/// The receipt and the arrows alone, for the script that checks orders as they are typed.
pub async fn check(
    State(app): State<App>,
    Signed(player): Signed<Player>,
    Form(form): Form<OrdersForm>,
) -> Result<impl IntoResponse> {
    let receipt = app.check_orders(&player, form.turn, &form.text).await?;
    let campaign = app.campaign(&player.campaign).await?;
    app.at_table(&player, &campaign, |table| Ok(Page(Checked { overlays: table.overlay(&receipt), receipt }))).await
}

/// Whatever goes wrong, the page comes back with the typed text still in the box.
pub async fn submit(
    State(app): State<App>,
    Signed(player): Signed<Player>,
    Form(form): Form<OrdersForm>,
) -> Result<Response> {
    let problem = match act(&app, &player, &form).await {
        Ok(Some(redirect)) => return Ok(redirect.into_response()),
        Ok(None) => None,
        Err(problem) => Some(problem),
    };
    let status = problem.as_ref().map_or(StatusCode::OK, Problem::status);
    let mut page = PlayPage { problem, ..page(&app, player, Some(form.text)).await? };
    // Orders that were saved elsewhere may be replaced only once the player has been told of them.
    if status != StatusCode::PRECONDITION_FAILED && form.turn == page.campaign.turn {
        page.revision = form.revision;
    }
    Ok((status, Page(page)).into_response())
}

/// `None` if the page is only to be shown again.
async fn act(app: &App, player: &Player, form: &OrdersForm) -> Result<Option<Redirect>, Problem> {
    let filing = Filing { turn: form.turn, revision: Some(form.revision) };
    let done = match form.button {
        Button::Check => return Ok(app.check_orders(player, form.turn, &form.text).await.map(|_| None)?),
        Button::NotReady => return Ok(app.set_ready(player, filing, false).await.map(|_| None)?),
        Button::Withdraw => app.withdraw_orders(player, filing).await.map(|_| Done::WITHDRAWN)?,
        Button::Save => {
            if save(app, player, filing, &form.text).await?.receipt.refused.is_empty() {
                Done::SAVED
            } else {
                Done::PARTLY
            }
        }
        Button::Ready => get_ready(app, player, filing, &form.text).await?,
    };
    Ok(Some(done.back_to(player)))
}

/// Saves what is in the box first. New orders with a refused line are saved but not marked, so that it is noticed.
async fn get_ready(app: &App, player: &Player, mut filing: Filing, text: &str) -> Result<Done, Problem> {
    let on_file = app.orders(player, filing.turn).await?.text.unwrap_or_default();
    if !same_lines(&on_file, text) {
        let Submitted { receipt, on_file } = save(app, player, filing, text).await?;
        if !receipt.refused.is_empty() {
            return Ok(Done::PARTLY);
        }
        filing.revision = Some(on_file.revision);
    }
    app.set_ready(player, filing, true).await?;
    Ok(Done::READY)
}

async fn save(app: &App, player: &Player, filing: Filing, text: &str) -> Result<Submitted, Problem> {
    let submitted = app.submit_orders(player, filing, text, Channel::Web).await?;
    if submitted.receipt.is_taken() { Ok(submitted) } else { Err(Problem::no_valid_line(submitted.receipt)) }
}

/// A browser turns every line end into CRLF.
fn same_lines(a: &str, b: &str) -> bool {
    a.trim().lines().eq(b.trim().lines())
}

async fn page(app: &App, seat: Player, draft: Option<String>) -> Result<PlayPage> {
    let campaign = app.campaign(&seat.campaign).await?;
    let on_file = app.orders(&seat, campaign.turn).await?;
    let is_draft = draft.as_ref().is_some_and(|draft| !same_lines(draft, on_file.text.as_deref().unwrap_or_default()));
    let text = draft.or_else(|| on_file.text.clone());
    let (text, receipt, tabletop, reach) = app
        .at_table(&seat, &campaign, |table| {
            let text = text.unwrap_or_else(|| starting_text(&table.view));
            let receipt = orders::check(&table.view, &text);
            let tabletop = Tabletop::of(table, &receipt);
            Ok((text, receipt, tabletop, reach(&table.view)))
        })
        .await?;
    let mut requests = app.requests(&seat, false).await?;
    requests.retain(|filed| !filed.withdrawn);
    Ok(PlayPage {
        requests,
        seat,
        campaign,
        revision: on_file.revision,
        on_file,
        text,
        is_draft,
        receipt,
        tabletop,
        reach,
        done: None,
        problem: None,
    })
}

/// The template without its first and last lines, which only an email needs.
fn starting_text(view: &View) -> String {
    orders::template(view).lines().skip(1).take(view.armies.len()).flat_map(|line| [line, "\n"]).collect()
}

fn reach(view: &View) -> Vec<Vec<(String, i32)>> {
    view.armies.iter().take(MOST_WITH_REACH).map(|army| Reach::of(view, army).lines(view)).collect()
}

impl OrdersState {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::NoOrders => "No orders",
            Self::Saved => "Saved",
            Self::Ready => "Ready",
        }
    }
}

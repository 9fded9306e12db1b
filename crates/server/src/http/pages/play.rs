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
    orders::Draft,
    text::{self, Position, Receipt},
    text::{ArmyCard, Goal, Report},
    view::View,
};

use super::{
    Page,
    board::Board,
    done::Done,
    draft::{ReceiptList, Roll},
    here::Here,
    session::Signed,
};
use crate::{
    app::{App, Channel, Filing, Player, Proposal, Result, Submitted},
    db::{
        log::LogEntry,
        orders::{OnFile, OrdersState},
        requests::Filed,
        review::SentSheet,
    },
    http::{problem::Problem, scene::Scene},
};

/// A revision that no orders have, so that a save must first ask about those on file.
const UNSEEN: i32 = -1;
const MOST_HEADLINES: usize = 8;

#[derive(Template)]
#[template(path = "pages/play.html")]
struct PlayPage {
    here: Here<Player>,
    on_file: OnFile,
    /// The revision of the orders that a save from this page may replace.
    revision: i32,
    /// What is in the box: the orders on file, or a draft that was not saved.
    text: String,
    is_draft: bool,
    /// The draft was typed for a turn that is no longer open.
    is_from_earlier: bool,
    receipt: ReceiptList,
    roll: Roll,
    board: Board,
    position: Position,
    /// The ways to write each order, and what it does.
    help: Vec<(String, &'static str)>,
    requests: Vec<Filed>,
    news: Vec<LogEntry>,
    sheets: Vec<SentSheet>,
    proposals: Vec<Proposal>,
    briefing: Option<String>,
    goals: Vec<Goal>,
    /// Each way to win, in full.
    conditions: Vec<String>,
    /// Of the last turn, once one has run.
    report: Option<Report>,
    gold_left: u64,
    /// The id and name of each place where it can recruit.
    sites: Vec<(String, String)>,
    problem: Option<Problem>,
}

#[derive(Deserialize)]
pub struct HeldForm {
    turn: i32,
    /// The id of the orders to confirm. Without one, they are dropped.
    confirm: Option<i64>,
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
    /// Though some lines are refused.
    ReadyAnyway,
    NotReady,
    Withdraw,
}

pub async fn show(app: &App, here: Here<Player>) -> Result<Response> {
    Ok(Page(page(app, here, None).await?).into_response())
}

/// The form's own address is in a browser's history after a check.
pub async fn go_back(here: Here<Player>) -> Redirect {
    Redirect::to(&here.url)
}

pub async fn settle_held(
    State(app): State<App>,
    Signed(player): Signed<Player>,
    Form(form): Form<HeldForm>,
) -> Result<Redirect> {
    let filing = Filing::now(form.turn, None);
    let done = match form.confirm {
        Some(held) => {
            let Submitted { receipt, on_file, .. } =
                app.confirm_orders(&player, filing, held, Channel::Web).await?;
            Done::of_saving(&receipt, &on_file)
        }
        None => app.drop_held_orders(&player, filing).await.map(|_| Done::DROPPED)?,
    };
    Ok(done.of_turn(&player, form.turn))
}

/// Whatever goes wrong, the page comes back with the typed text still in the box.
pub async fn submit(
    State(app): State<App>,
    mut here: Here<Player>,
    Form(form): Form<OrdersForm>,
) -> Result<Response> {
    let problem = match act(&app, &here.seat, &form).await {
        Ok(Some(redirect)) => return Ok(redirect.into_response()),
        Ok(None) => None,
        Err(error) => Some(Problem::from(error)),
    };
    let status = problem.as_ref().map_or(StatusCode::OK, Problem::status);
    // Not being ready calls off an early run, which the clock must show.
    here.campaign = app.campaign(&here.campaign.id).await?;
    let mut page = PlayPage { problem, ..page(&app, here, Some(form.text)).await? };
    // Orders that were saved elsewhere may be replaced only once the player has been told of them.
    if form.turn != page.here.campaign.turn {
        page.is_from_earlier = page.is_draft;
        if page.is_draft && page.on_file.text.is_some() {
            page.revision = UNSEEN;
        }
    } else if status != StatusCode::PRECONDITION_FAILED {
        page.revision = form.revision;
    }
    Ok((status, Page(page)).into_response())
}

/// `None` if the page is only to be shown again.
async fn act(app: &App, player: &Player, form: &OrdersForm) -> Result<Option<Redirect>> {
    let filing = Filing::from_page(form.turn, form.revision);
    let done = match form.button {
        Button::Check => {
            return app.check_orders(player, form.turn, &form.text).await.map(|_| None);
        }
        // Only a page that is shown at once can keep what is in the box.
        Button::NotReady => {
            let on_file = app.set_ready(player, filing, false).await?;
            let draft = app.checked(player, form.turn, &form.text).await?;
            if !on_file.matches(&form.text, draft.receipt()) {
                return Ok(None);
            }
            Done::NOT_READY
        }
        Button::Withdraw => app.withdraw_orders(player, filing).await.map(|_| Done::WITHDRAWN)?,
        Button::Save => {
            let draft = app.checked(player, form.turn, &form.text).await?;
            Done::of_saving(
                draft.receipt(),
                &app.save_orders(player, filing, &draft, Channel::Web).await?,
            )
        }
        Button::Ready | Button::ReadyAnyway => get_ready(app, player, filing, form).await?,
    };
    Ok(Some(done.of_turn(player, form.turn)))
}

/// Saves what is in the box first. A refused line or a withdrawal leaves the seat unmarked, so that
/// it is noticed.
async fn get_ready(
    app: &App,
    player: &Player,
    mut filing: Filing,
    form: &OrdersForm,
) -> Result<Done> {
    let draft = app.checked(player, filing.turn, &form.text).await?;
    if !app.orders(player, filing.turn).await?.matches(&form.text, draft.receipt()) {
        let on_file = app.save_orders(player, filing, &draft, Channel::Web).await?;
        if on_file.text.is_none() {
            return Ok(Done::WITHDRAWN);
        }
        filing.revision = Some(on_file.revision);
    }
    if form.button != Button::ReadyAnyway && !draft.receipt().refused.is_empty() {
        return Ok(Done::PARTLY);
    }
    app.set_ready(player, filing, true).await?;
    Ok(Done::READY)
}

async fn page(app: &App, here: Here<Player>, draft: Option<String>) -> Result<PlayPage> {
    let (seat, campaign) = (here.seat.clone(), here.campaign.clone());
    let (on_file, news) =
        (app.orders(&seat, campaign.turn).await?, app.news(&seat, &campaign).await?);
    let sheets = app.sheets_sent(&seat, &campaign).await?;
    let proposals = app.proposals(&seat, &campaign).await?;
    let mut requests = app.requests(&seat, false).await?;
    requests.retain(|filed| !filed.withdrawn);
    let report = match campaign.turn - 1 {
        last if last > campaign.first_report => app.report_if_any(&seat, last).await?,
        _ => None,
    };
    app.as_seen_by(&seat, &campaign, move |seen| {
        let (view, text) = (&seen.view, draft.or_else(|| on_file.text.clone()).unwrap_or_default());
        let (draft, position, goals) =
            (Draft::new(view, &text), Position::of(view), Goal::all(view));
        let receipt = Receipt::of(draft.checked(), view);
        let (roll, gold_left) =
            (Roll { cards: ArmyCard::all(&draft, &receipt) }, draft.gold_left());
        let named = (position.sightings.iter().map(|told| &told.facts.at))
            .chain(position.villages.iter().map(|told| &told.facts.at))
            .chain(position.realm.iter().flat_map(|realm| &realm.facts.recruits_at))
            .chain(goals.iter().flat_map(|goal| &goal.places).map(|(key, _)| key))
            .chain(report.iter().flat_map(Report::headlines).filter_map(|entry| entry.place));
        Ok(PlayPage {
            board: Board::of(
                seen,
                &seen.arrows(&receipt),
                here.url.clone(),
                &Scene::default(),
                named,
            )?,
            sites: sites(&position, view),
            conditions: text::victory_conditions(view.setting(), view.faction),
            goals,
            report,
            gold_left,
            is_draft: !on_file.matches(&text, &receipt),
            is_from_earlier: false,
            receipt: ReceiptList { url: here.url.clone(), receipt },
            revision: on_file.revision,
            problem: None,
            help: text::help(seen.view.setting()),
            briefing: text::briefing_for(seen.view.setting(), seen.view.faction),
            sheets,
            proposals,
            here,
            on_file,
            text,
            roll,
            position,
            requests,
            news,
        })
    })
    .await
}

fn sites(position: &Position, view: &View) -> Vec<(String, String)> {
    let keys = position.realm.iter().flat_map(|realm| &realm.facts.recruits_at);
    let places = keys.filter_map(|key| Some((key, view.setting().map.places.find(key)?)));
    places.map(|(key, place)| (key.to_string(), view.board.label(place).to_owned())).collect()
}

impl Done {
    fn of_saving(receipt: &Receipt, on_file: &OnFile) -> Self {
        match on_file.text {
            None => Self::WITHDRAWN,
            Some(_) if receipt.refused.is_empty() => Self::SAVED,
            Some(_) => Self::PARTLY,
        }
    }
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

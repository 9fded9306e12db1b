//! For the script that gives orders on the map: making one change to a draft, and saving it.
//!
//! A request that is sent again gives the same text, and finds it saved, so the script can retry
//! any.

use askama::Template;
use axum::{Json, extract::State};
use axum_extra::extract::Form;
use serde::{Deserialize, Serialize};
use turnpike_engine::{
    orders::Draft,
    text::{ArmyCard, Receipt},
};

use super::here::Here;
use crate::{
    app::{App, Channel, Error, Filing, Player, Result, Revision, SeatView},
    db::orders::Held,
    http::problem::Problem,
};

/// The armies, with what each will do.
#[derive(Template)]
#[template(path = "pages/roll.html")]
pub struct Roll {
    pub cards: Vec<ArmyCard>,
}

#[derive(Template)]
#[template(path = "pages/receipt.html")]
pub struct ReceiptList {
    pub url: String,
    pub receipt: Receipt,
}

impl askama::filters::HtmlSafe for Roll {}
impl askama::filters::HtmlSafe for ReceiptList {}

#[derive(Deserialize)]
pub struct ChangeForm {
    turn: i32,
    revision: i32,
    text: String,
    /// An order to add.
    add: Option<String>,
    /// An army to send to `place`, or to `spot`.
    army: Option<String>,
    place: Option<String>,
    spot: Option<String>,
    /// The number of a line to take out.
    remove: Option<usize>,
    #[serde(default)]
    save: bool,
    ready: Option<Readiness>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Readiness {
    /// Unless a line is refused.
    Ready,
    ReadyAnyway,
    NotReady,
}

#[derive(Serialize)]
pub struct Changed {
    text: String,
    #[serde(flatten)]
    shown: Shown,
    /// What a later save may replace.
    revision: i32,
    state: &'static str,
    is_saved: bool,
    problem: Option<String>,
    /// Orders that were saved elsewhere since `revision`, with their own.
    rival: Option<(String, i32)>,
    held: Option<Held>,
}

#[derive(Serialize)]
struct Shown {
    receipt: String,
    roll: String,
    /// For each sheet of the map, its arrows.
    overlays: Vec<String>,
    gold_left: u64,
    /// How many lines are refused.
    refused: usize,
    /// By the number of its line, what each order will do, or why it is refused.
    verdicts: Vec<(usize, String)>,
}

impl Shown {
    fn of(seen: &SeatView, draft: &Draft, receipt: &Receipt, url: String) -> Self {
        let accepted = receipt.accepted.iter().map(|order| (order.line, order.effect.clone()));
        let refused = receipt
            .refused
            .iter()
            .map(|remark| (remark.line, format!("That is refused: {}", remark.reason)));
        Self {
            receipt: ReceiptList { url, receipt: receipt.clone() }.to_string(),
            roll: Roll { cards: ArmyCard::all(draft, receipt) }.to_string(),
            overlays: seen.atlas().overlay(&seen.view, &seen.arrows(receipt)),
            gold_left: draft.gold_left(),
            refused: receipt.refused.len(),
            verdicts: accepted.chain(refused).collect(),
        }
    }
}

pub async fn change(
    State(app): State<App>,
    here: Here<Player>,
    Form(form): Form<ChangeForm>,
) -> Result<Json<Changed>> {
    let ChangeForm { turn, mut revision, text, add, army, place, spot, remove, save, ready } = form;
    let (Here { seat, campaign, url, .. }, send) =
        (here, army.map(|army| Revision::Send { army, place, spot }));
    let change = add.map(Revision::Add).or(send).or(remove.map(Revision::Remove));
    let show = move |seen: &SeatView, draft: &Draft, receipt: &Receipt| {
        Shown::of(seen, draft, receipt, url)
    };
    let (draft, shown) = app.revise_draft(&seat, text, change, show).await?;

    let mut on_file = app.orders(&seat, turn).await?;
    // A tab that was left open must hear that its turn is over, even if it has nothing to save.
    let advice = match on_file.matches(draft.text(), draft.receipt()) {
        true => "",
        false => " Your latest changes are not saved: copy what you need, then reload.",
    };
    let mut problem = campaign.expect_open(turn).err().map(|closed| format!("{closed}{advice}"));
    if save
        && problem.is_none()
        && on_file.revision == revision
        && !on_file.matches(draft.text(), draft.receipt())
    {
        match app.save_orders(&seat, Filing::from_page(turn, revision), &draft, Channel::Web).await
        {
            Ok(filed) => (revision, on_file) = (filed.revision, filed),
            Err(Error::Stale) => on_file = app.orders(&seat, turn).await?,
            Err(error) => problem = Some(lasting(error)?),
        }
    }
    let is_saved = on_file.matches(draft.text(), draft.receipt());
    let mark = ready.filter(|_| problem.is_none()).and_then(|wish| match wish {
        Readiness::NotReady => Some(false),
        _ => (is_saved && (wish == Readiness::ReadyAnyway || shown.refused == 0)).then_some(true),
    });
    if let Some(is_ready) = mark {
        match app.set_ready(&seat, Filing::from_page(turn, on_file.revision), is_ready).await {
            Ok(filed) => on_file = filed,
            Err(error) => problem = Some(lasting(error)?),
        }
    }
    let revision = if is_saved { on_file.revision } else { revision };
    let (text, state, held) =
        (draft.text().to_owned(), on_file.state().label(), on_file.held_orders());
    let rival = (on_file.revision != revision)
        .then(|| (on_file.text.unwrap_or_default(), on_file.revision));
    Ok(Json(Changed { text, shown, revision, state, is_saved, problem, rival, held }))
}

/// The words for an error, unless it may pass. That one is handed on, so that the script tries
/// again.
fn lasting(error: Error) -> Result<String> {
    match error {
        Error::Database(_) | Error::Internal(_) | Error::TooOften { .. } => Err(error),
        error => Ok(Problem::from(error).detail),
    }
}

//! The GM adjusts the world between turns.

use askama::Template;
use axum::{
    extract::{Query, State},
    response::{IntoResponse, Redirect, Response},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use serde_json::json;
use turnpike_engine::{
    model::{Setting, SquadSpec},
    scenario::Edit,
    text::Position,
    view::{Sighting, View},
    words::{excerpt, fold},
};

use super::{
    Page,
    board::Board,
    done::Done,
    forms::confirmation::{Confirmation, Question},
    here::Here,
    session::Signed,
};
use crate::{
    app::{Adjusted, App, Error, Gm, Result, SeatView},
    db::edits::EditRow,
    http::scene::Scene,
};

#[derive(Template)]
#[template(path = "pages/adjust.html")]
struct AdjustPage {
    here: Here<Gm>,
    board: Board,
    position: Position,
    /// Each one's id and name.
    factions: Vec<(String, String)>,
    units: Vec<String>,
    has_goods: bool,
    made: Vec<EditRow>,
    /// In review: the changes to what the turn leaves.
    edits: Vec<Adjusted>,
    /// The army whose troops are to be replaced.
    chosen: Option<Chosen>,
}

struct Chosen {
    id: String,
    name: String,
    commander: String,
    troops: String,
}

#[derive(Deserialize)]
pub struct Choice {
    army: Option<String>,
}

#[derive(Deserialize)]
pub struct WithdrawalForm {
    turn: i32,
    edit: i64,
}

/// The keys of every kind of [`Edit`]. A form has those of its own kind.
#[derive(Default, Deserialize, serde::Serialize)]
#[serde(default)]
pub struct EditForm {
    #[serde(skip_serializing)]
    turn: i32,
    /// As `10 archer, 5 knight`.
    #[serde(skip_serializing)]
    troops: Option<String>,
    /// As `20 food, 5 timber`.
    #[serde(skip_serializing)]
    goods: Option<String>,
    kind: String,
    id: Option<String>,
    name: Option<String>,
    army: Option<String>,
    village: Option<String>,
    faction: Option<String>,
    owner: Option<String>,
    commander: Option<String>,
    at: Option<String>,
    to: Option<String>,
    side: Option<String>,
    team: Option<String>,
    arrives: Option<u32>,
    peace: Option<u8>,
    /// Whether a village goes with its place.
    #[serde(skip_serializing)]
    with_village: bool,
    points: Option<u16>,
    amount: Option<u64>,
    heat: Option<i8>,
    meeting_house: Option<bool>,
    inside: Option<bool>,
    fort: Option<bool>,
    snow: Option<bool>,
}

impl EditForm {
    fn parse(&self) -> Result<Edit> {
        let mut keys: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(self)?)?;
        keys.retain(|_, value| !value.is_null());
        if self.with_village {
            keys.insert("village".to_owned(), true.into());
        }
        if let Some(troops) = &self.troops {
            let squad = |(unit, count)| json!({"unit": unit, "count": count});
            keys.insert(
                "squads".to_owned(),
                amounts(troops, "a unit, as in `10 archer`")?.into_iter().map(squad).collect(),
            );
        }
        if let Some(goods) = &self.goods {
            keys.insert(
                "goods".to_owned(),
                amounts(goods, "a kind of goods, as in `20 food`")?.into_iter().collect(),
            );
        }
        serde_json::from_value(keys.into()).map_err(|error| Error::invalid(error.to_string()))
    }
}

/// Reads `10 archer, 5 knight`.
fn amounts<'t>(typed: &'t str, what: &str) -> Result<Vec<(&'t str, u64)>> {
    let amount = |item: &'t str| {
        let parts =
            item.split_once(' ').and_then(|(count, kind)| Some((kind.trim(), count.parse().ok()?)));
        parts.ok_or_else(|| {
            Error::Invalid(format!("`{}` is not a number and {what}.", excerpt(item)))
        })
    };
    typed.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()).map(amount).collect()
}

impl Chosen {
    fn of(seen: &Sighting, setting: &Setting) -> Self {
        let squads = seen.squads.unwrap_or_default().iter();
        let troops = Vec::from_iter(
            squads.map(|squad| format!("{} {}", squad.count, setting.units.key(squad.unit))),
        );
        Self {
            id: seen.id.to_string(),
            name: seen.name.unwrap_or(&seen.id).to_owned(),
            commander: seen
                .commander
                .map(|unit| setting.units.key(unit).to_string())
                .unwrap_or_default(),
            troops: troops.join(", "),
        }
    }
}

/// In review, the GM adjusts what the turn leaves.
fn scene(here: &Here<Gm>) -> Scene {
    Scene { after_review: here.campaign.in_review, ..Scene::default() }
}

fn army<'v>(view: &'v View, typed: &str) -> Option<&'v Sighting<'v>> {
    view.sightings().find(|seen| fold(&seen.id) == fold(typed))
}

pub async fn show(
    State(app): State<App>,
    here: Here<Gm>,
    Query(choice): Query<Choice>,
) -> Result<impl IntoResponse> {
    let (seat, campaign, scene) = (here.seat.clone(), here.campaign.clone(), scene(&here));
    let (made, edits) = match campaign.in_review {
        true => (Vec::new(), app.review(&seat, campaign.turn).await?.edits),
        false => (app.edits(&seat, campaign.turn).await?, Vec::new()),
    };
    app.look_from(&seat, &campaign, &scene.vantage(), move |seen| {
        let setting = seen.view.setting();
        Ok(Page(AdjustPage {
            board: Board::of(seen, &[], here.url.clone(), &scene, [])?,
            position: Position::of(&seen.view),
            factions: setting
                .factions
                .entries()
                .map(|(id, faction)| (id.to_string(), faction.name.clone()))
                .collect(),
            units: setting.units.keys().map(str::to_owned).collect(),
            has_goods: setting.has_goods(),
            chosen: choice
                .army
                .and_then(|typed| army(&seen.view, &typed))
                .map(|army| Chosen::of(army, setting)),
            here,
            made,
            edits,
        }))
    })
    .await
}

pub async fn edit(
    State(app): State<App>,
    here: Here<Gm>,
    confirmation: Confirmation,
    Form(form): Form<EditForm>,
) -> Result<Response> {
    let (mut edit, in_review) = (form.parse()?, here.campaign.in_review);
    // In review any change can be withdrawn.
    if !in_review
        && matches!(
            edit,
            Edit::RemoveArmy { .. } | Edit::RemoveVillage { .. } | Edit::AddFaction(_)
        )
    {
        let consequences = vec![
            app.foresee_edit(&here.seat, &here.campaign, edit.clone()).await?,
            "That is what those affected are told, and it can't be undone.".to_owned(),
        ];
        if let Some(page) = confirmation.ask(Question {
            title: "Make this change?".to_owned(),
            consequences,
            answer: "Yes, make it",
        }) {
            return Ok(page);
        }
    }
    if let Edit::SetTroops { army, squads, .. } = &mut edit {
        let (army, typed) = (army.clone(), std::mem::take(squads));
        let keep = move |seen: &SeatView| Ok(as_they_stand(typed, &army, &seen.view));
        *squads = app.look_from(&here.seat, &here.campaign, &scene(&here).vantage(), keep).await?;
    }
    app.edit_world(&here.seat, form.turn, edit).await?;
    Ok(if in_review { Done::ADJUSTED } else { Done::EDITED }
        .at(&here.seat, "adjust")
        .into_response())
}

/// The form has only numbers and unit types, so each squad keeps the morale and formation of the
/// one that it replaces.
fn as_they_stand(mut typed: Vec<SquadSpec>, id: &str, view: &View) -> Vec<SquadSpec> {
    let mut former = army(view, id).and_then(|seen| seen.squads).unwrap_or_default().to_vec();
    for squad in &mut typed {
        let unit = view.setting().units.find(&squad.unit);
        if let Some(index) = former.iter().position(|old| Some(old.unit) == unit) {
            let old = former.remove(index);
            (squad.morale_bonus, squad.skirmish) = (old.morale_bonus, old.skirmish);
        }
    }
    typed
}

pub async fn withdraw(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<WithdrawalForm>,
) -> Result<Redirect> {
    app.withdraw_edit(&gm, form.turn, form.edit).await?;
    Ok(Done::KEPT.at(&gm, "adjust"))
}

//! The GM adjusts the world between turns.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use serde_json::json;
use turnpike_engine::{scenario::Edit, text::Position, words::excerpt};

use super::{Page, board::Board, done::Done, here::Here, session::Signed};
use crate::{
    app::{App, Error, Gm, Result},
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

pub async fn show(State(app): State<App>, here: Here<Gm>) -> Result<impl IntoResponse> {
    let (seat, campaign) = (here.seat.clone(), here.campaign.clone());
    let made = app.edits(&seat, campaign.turn).await?;
    app.as_seen_by(&seat, &campaign, move |seen| {
        let setting = seen.view.setting();
        Ok(Page(AdjustPage {
            board: Board::of(seen, &[], here.url.clone(), &Scene::default(), [])?,
            position: Position::of(&seen.view),
            factions: setting
                .factions
                .entries()
                .map(|(id, faction)| (id.to_string(), faction.name.clone()))
                .collect(),
            units: setting.units.keys().map(str::to_owned).collect(),
            has_goods: setting.has_goods(),
            here,
            made,
        }))
    })
    .await
}

pub async fn edit(
    State(app): State<App>,
    Signed(gm): Signed<Gm>,
    Form(form): Form<EditForm>,
) -> Result<Redirect> {
    app.edit_world(&gm, form.turn, form.parse()?).await?;
    Ok(Done::EDITED.at(&gm, "adjust"))
}

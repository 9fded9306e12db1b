//! S6: the figures in force.

use axum::{Json, extract::State};
use serde::Serialize;
use turnpike_engine::{
    model::{Keyed, Preset, Rules, Season, Terrain, Unit, Victory},
    text,
    view::View,
};
use utoipa::ToSchema;

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Result},
    db::seats::Seat,
};

/// Each table has the keys that it has in a scenario.
#[derive(Serialize, ToSchema)]
pub struct RulesBody {
    #[schema(value_type = String)]
    preset: Preset,
    #[schema(value_type = Object)]
    rules: Rules,
    #[schema(value_type = Object)]
    terrains: Keyed<Terrain>,
    #[schema(value_type = Object)]
    units: Keyed<Unit>,
    #[schema(value_type = Vec<Object>)]
    seasons: Vec<Season>,
    /// `hold` lists only the places that the seat has found, and `hold_count` says how many it
    /// takes.
    #[schema(value_type = Object)]
    victory: Victory,
    /// Each way to win, as a sentence, those of the seat's own side included.
    victory_conditions: Vec<String>,
}

impl RulesBody {
    fn of(view: &View) -> Self {
        let setting = view.setting();
        let mut victory = setting.victory.clone();
        victory.hold_count = victory.hold_count.or(Some(victory.hold.len()).filter(|&all| all > 0));
        victory.hold.retain(|key| setting.map.places.find(key).is_some());
        Self {
            preset: setting.preset,
            rules: setting.rules.clone(),
            terrains: Keyed(setting.rules.terrain.clone().into_iter().collect()),
            units: Keyed(setting.units.entries().cloned().collect()),
            seasons: setting.seasons.clone(),
            victory,
            victory_conditions: text::victory_conditions(setting, view.faction),
        }
    }
}

/// Player or GM: the figures in force, from which the campaign's rules page is made.
#[utoipa::path(get, path = "/campaigns/{id}/rules", tag = "table", params(CampaignPath),
    responses((status = OK, body = RulesBody)))]
pub async fn figures(State(app): State<App>, Token(seat): Token<Seat>) -> Result<Json<RulesBody>> {
    let campaign = app.campaign(&seat.campaign).await?;
    app.as_seen_by(&seat, &campaign, |seen| Ok(Json(RulesBody::of(&seen.view)))).await
}

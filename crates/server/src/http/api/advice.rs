//! What helps a player to choose orders: an army's reach, the orders open to it, and the odds of a battle.

use axum::{
    Json,
    extract::{Path, State},
};
use serde::{Deserialize, Serialize};
use turnpike_engine::{
    Keyed,
    movement::{Entry, Reach},
    odds::Odds,
    orders::Menu,
    words::{fold, unknown},
};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use crate::{
    app::{App, Error, Player, Pointing, Result},
    db::seats::Seat,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OddsBody {
    /// The ids of armies of one side.
    attackers: Vec<String>,
    /// An army's id, or a place.
    target: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ArmyPath {
    army: String,
}

#[derive(Serialize, ToSchema)]
pub struct ReachBody {
    allowance: i32,
    /// Each other place where a `move to` can end, with its lowest cost.
    #[schema(value_type = HashMap<String, i32>)]
    places: Keyed<i32>,
    /// For a flotilla, the same for villages and `barge to`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, i32>>)]
    barge: Option<Keyed<i32>>,
    /// On two scales, the square (`at`) and `spot` where each open way leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    marches: Option<Keyed<Entry>>,
    /// On two scales, each spot where a shift can end, with its lowest cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, i32>>)]
    shifts: Option<Keyed<i32>>,
}

/// Player: where one of its armies can go this turn, as `turnpike reach --json` prints it.
#[utoipa::path(get, path = "/campaigns/{id}/armies/{army}/reach", tag = "table", params(CampaignPath, ArmyPath),
    responses((status = OK, body = ReachBody)))]
pub async fn reach(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(path): Path<ArmyPath>,
) -> Result<Json<ReachBody>> {
    let campaign = app.campaign(&player.campaign).await?;
    app.at_table(&player, &campaign, move |table| {
        let (armies, wanted) = (table.view.armies, fold(&path.army));
        let no_such =
            || Error::NotFound(unknown("army of yours called", &path.army, armies.iter().map(|army| &*army.id)));
        let army = armies.iter().find(|army| fold(&army.id) == wanted).ok_or_else(no_such)?;
        let Reach { allowance, places, barge, marches, shifts } = Reach::of(&table.view, army);
        Ok(Json(ReachBody { allowance, places, barge, marches, shifts }))
    })
    .await
}

/// Player: the orders that could be added to a draft, for an army, a place, or an army and its target.
#[utoipa::path(post, path = "/campaigns/{id}/menu", tag = "table", params(CampaignPath),
    responses((status = OK, body = Object)))]
pub async fn menu(
    State(app): State<App>,
    Token(player): Token<Player>,
    Json(pointing): Json<Pointing>,
) -> Result<Json<Menu>> {
    app.menu(&player, pointing, |_, menu| Ok(Json(menu))).await
}

/// Player or GM: how a battle between armies that the seat can see would go, as `turnpike odds --json` prints it.
#[utoipa::path(post, path = "/campaigns/{id}/odds", tag = "table", params(CampaignPath),
    responses((status = OK, body = Object)))]
pub async fn odds(State(app): State<App>, Token(seat): Token<Seat>, Json(body): Json<OddsBody>) -> Result<Json<Odds>> {
    Ok(Json(app.odds(&seat, body.attackers, body.target).await?))
}

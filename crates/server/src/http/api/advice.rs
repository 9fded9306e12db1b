//! What helps a player to choose orders: an army's reach, the orders open to it, and the odds of a
//! battle.

use std::collections::BTreeMap;

use axum::{
    Json,
    extract::{Path, State},
};
use serde::Deserialize;
use turnpike_engine::text::{Goal, Report};
use turnpike_engine::{
    rules::{Odds, Reach},
    text::{Menu, Told},
    words::{fold, unknown},
};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token};
use super::shapes::{MenuShape, OddsShape, ReachShape};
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

/// Player: where one of its armies can go this turn, as `turnpike reach --json` prints it.
#[utoipa::path(get, path = "/campaigns/{id}/armies/{army}/reach", tag = "table",
    params(CampaignPath, ArmyPath), responses((status = OK, body = ReachShape)))]
pub async fn reach(
    State(app): State<App>,
    Token(player): Token<Player>,
    Path(path): Path<ArmyPath>,
) -> Result<Json<Reach>> {
    let campaign = app.campaign(&player.campaign).await?;
    app.as_seen_by(&player, &campaign, move |seen| {
        let (armies, wanted) = (seen.view.armies, fold(&path.army));
        let no_such = || {
            Error::NotFound(unknown(
                "army of yours called",
                &path.army,
                armies.iter().map(|army| &*army.id),
            ))
        };
        let army = armies.iter().find(|army| fold(&army.id) == wanted).ok_or_else(no_such)?;
        Ok(Json(Reach::of(&seen.view, army)))
    })
    .await
}

/// Player: the orders that could be added to a draft, for the faction, an army, a place, or an army
/// and its target.
#[utoipa::path(post, path = "/campaigns/{id}/menu", tag = "table", params(CampaignPath),
    responses((status = OK, body = MenuShape)))]
pub async fn menu(
    State(app): State<App>,
    Token(player): Token<Player>,
    Json(pointing): Json<Pointing>,
) -> Result<Json<Menu>> {
    app.menu(&player, pointing, |_, menu| Ok(Json(menu))).await
}

/// Player or GM: how a battle between armies that the seat can see would go, as `turnpike odds
/// --json` prints it.
#[utoipa::path(post, path = "/campaigns/{id}/odds", tag = "table", params(CampaignPath),
    responses((status = OK, body = OddsShape)))]
pub async fn odds(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Json(body): Json<OddsBody>,
) -> Result<Json<Told<Odds>>> {
    Ok(Json(app.odds(&seat, body.attackers, body.target).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TrialBody {
    /// The player's own orders.
    #[serde(default)]
    text: String,
    /// By the id of an army in sight, its order without that id, such as `attack 7`. The others
    /// stay.
    #[serde(default)]
    guesses: BTreeMap<String, String>,
}

/// Player: the report that some orders might give, on what the faction knows and with throwaway
/// dice. Stores nothing.
#[utoipa::path(post, path = "/campaigns/{id}/try", tag = "table", params(CampaignPath),
    responses((status = OK, body = Object)))]
pub async fn try_turn(
    State(app): State<App>,
    Token(player): Token<Player>,
    Json(body): Json<TrialBody>,
) -> Result<Json<Report>> {
    app.try_turn(&player, body.text, body.guesses, |_, _, report| report.map(Json)).await
}

/// Player or GM: each way to win that can be counted, and how every side stands in it.
#[utoipa::path(get, path = "/campaigns/{id}/goals", tag = "table", params(CampaignPath),
    responses((status = OK, body = Vec<Object>)))]
pub async fn goals(State(app): State<App>, Token(seat): Token<Seat>) -> Result<Json<Vec<Goal>>> {
    let campaign = app.campaign(&seat.campaign).await?;
    app.as_seen_by(&seat, &campaign, |seen| Ok(Json(Goal::all(&seen.view)))).await
}

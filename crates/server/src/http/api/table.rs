//! What a seat can see: reports, the map, and where an army can go.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::header,
    response::{Html, IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use turnpike_engine::{
    Keyed,
    movement::{Entry, Reach},
    orders,
    words::{fold, unknown},
};
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token, TurnPath};
use crate::{
    app::{App, Error, Player, Result},
    db::seats::Seat,
};

#[derive(Deserialize, IntoParams)]
pub struct ReportQuery {
    #[serde(default)]
    #[param(inline)]
    format: ReportFormat,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ReportFormat {
    #[default]
    Json,
    Text,
    Html,
}

#[derive(Deserialize, IntoParams)]
pub struct MapQuery {
    /// Counted from 1.
    plane: Option<usize>,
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

/// Player or GM: the report of a turn, as `turnpike run` writes it. Turn 0's is the opening position.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/report", tag = "table", params(CampaignPath, TurnPath, ReportQuery),
    responses((status = OK, content((Object = "application/json"), (String = "text/plain"), (String = "text/html")))))]
pub async fn report(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(turn): Path<TurnPath>,
    Query(query): Query<ReportQuery>,
) -> Result<Response> {
    Ok(match query.format {
        ReportFormat::Json => {
            ([(header::CONTENT_TYPE, "application/json")], app.report_json(&seat, turn.n).await?).into_response()
        }
        ReportFormat::Text => app.report(&seat, turn.n).await?.text(&[]).into_response(),
        ReportFormat::Html => Html(app.report(&seat, turn.n).await?.html(&[], None)).into_response(),
    })
}

/// Player or GM: one plane of the map as this seat knows it, with the arrows of its orders on file.
#[utoipa::path(get, path = "/campaigns/{id}/map", tag = "table", params(CampaignPath, MapQuery),
    responses((status = OK, body = String, content_type = "image/svg+xml")))]
pub async fn map(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(query): Query<MapQuery>,
) -> Result<impl IntoResponse> {
    let campaign = app.campaign(&seat.campaign).await?;
    let text = match Player::try_from(seat.clone()) {
        Ok(player) => app.orders(&player, campaign.turn).await?.text.unwrap_or_default(),
        Err(_) => String::new(),
    };
    let sheets =
        app.at_table(&seat, &campaign, move |table| Ok(table.draw(&orders::check(&table.view, &text)))).await?;
    let no_such = Error::NotFound(format!("The map's planes are numbered from 1 to {}.", sheets.len()));
    let sheet =
        query.plane.unwrap_or(1).checked_sub(1).and_then(|index| sheets.into_iter().nth(index)).ok_or(no_such)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], sheet.svg))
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

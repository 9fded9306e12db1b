//! What a seat can see: reports and maps.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::header,
    response::{Html, IntoResponse, Response},
};
use serde::Deserialize;
use turnpike_engine::text::Report;
use utoipa::{IntoParams, ToSchema};

use super::auth::{CampaignPath, Token, TurnPath};
use super::shapes::ReportShape;
use crate::{
    app::{App, Gm, Result, Vantage},
    db::{seats::Seat, turns::Fortune},
    http::{
        download::DownloadPath,
        scene::{self, PlaneQuery, Scene, SquarePath, no_such_plane},
    },
};

const SVG: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "image/svg+xml")];

#[derive(Deserialize, IntoParams)]
pub struct ReportQuery {
    #[serde(default)]
    #[param(inline)]
    format: ReportFormat,
}

#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ReportFormat {
    #[default]
    Json,
    Text,
    Html,
}

impl ReportFormat {
    fn answer(self, report: Report) -> Response {
        match self {
            Self::Json => Json(report).into_response(),
            Self::Text => report.text(&[]).into_response(),
            Self::Html => Html(report.html(&[], None)).into_response(),
        }
    }
}

/// Player or GM: the report of a turn, as `turnpike run` writes it. Turn 0's is the opening
/// position.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/report", tag = "table",
    params(CampaignPath, TurnPath, ReportQuery, Vantage),
    responses((status = OK, content(
        (ReportShape = "application/json"), (String = "text/plain"), (String = "text/html")))))]
pub async fn report(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(turn): Path<TurnPath>,
    Query(query): Query<ReportQuery>,
    Query(vantage): Query<Vantage>,
) -> Result<Response> {
    if query.format == ReportFormat::Json {
        let stored = app.report_json(&seat, turn.n, &vantage).await?;
        return Ok(([(header::CONTENT_TYPE, "application/json")], stored).into_response());
    }
    Ok(query.format.answer(app.report(&seat, turn.n, &vantage).await?))
}

/// GM: the report that the orders on file would give with throwaway dice. In review, the one that
/// will be sent.
#[utoipa::path(get, path = "/campaigns/{id}/turns/{n}/preview", tag = "review",
    params(CampaignPath, TurnPath, ReportQuery, Vantage),
    responses((status = OK, content(
        (ReportShape = "application/json"), (String = "text/plain"), (String = "text/html")))))]
pub async fn preview(
    State(app): State<App>,
    Token(gm): Token<Gm>,
    Path(turn): Path<TurnPath>,
    Query(query): Query<ReportQuery>,
    Query(vantage): Query<Vantage>,
) -> Result<Response> {
    Ok(query.format.answer(app.preview(&gm, turn.n, &vantage).await?))
}

/// Player or GM: one plane of the map as this seat knows it, with the arrows of its orders or of a
/// past turn.
#[utoipa::path(get, path = "/campaigns/{id}/map", tag = "table",
    params(CampaignPath, PlaneQuery, Scene),
    responses((status = OK, body = String, content_type = "image/svg+xml")))]
pub async fn map(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(plane): Query<PlaneQuery>,
    Query(scene): Query<Scene>,
) -> Result<impl IntoResponse> {
    let campaign = app.campaign(&seat.campaign).await?;
    let scene = Scene { is_whole_map: true, ..scene };
    let sheets = scene
        .draw(&app, &seat, &campaign, |seen, arrows| Ok(seen.atlas().draw(&seen.view, arrows)))
        .await?;
    Ok((SVG, sheets.into_iter().nth(plane.sheet()).ok_or_else(no_such_plane)?.svg))
}

/// Player or GM: on two scales, a square's tactical map.
#[utoipa::path(get, path = "/campaigns/{id}/squares/{place}", tag = "table",
    params(CampaignPath, SquarePath, Scene),
    responses((status = OK, body = String, content_type = "image/svg+xml")))]
pub async fn square(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<SquarePath>,
    Query(scene): Query<Scene>,
) -> Result<impl IntoResponse> {
    let campaign = app.campaign(&seat.campaign).await?;
    Ok((
        SVG,
        scene
            .draw(&app, &seat, &campaign, move |seen, arrows| {
                scene::square(seen, &path.place, None, arrows)
            })
            .await?,
    ))
}

/// Player or GM: the map with its title and legend, or the armies as a table.
#[utoipa::path(get, path = "/campaigns/{id}/downloads/{file}", tag = "table",
    params(CampaignPath, DownloadPath, PlaneQuery, Scene),
    responses((status = OK, content(
        (String = "image/svg+xml"), (Vec<u8> = "image/png"), (String = "text/csv")))))]
pub async fn download(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Path(path): Path<DownloadPath>,
    Query(plane): Query<PlaneQuery>,
    Query(scene): Query<Scene>,
) -> Result<Response> {
    path.file.send(&app, &seat, &scene, plane.sheet()).await
}

/// Player or GM: the score and soldiers of its faction after each turn. The GM gets every
/// faction's.
#[utoipa::path(get, path = "/campaigns/{id}/fortunes", tag = "table", params(CampaignPath, Vantage),
    responses((status = OK, body = Vec<Fortune>)))]
pub async fn fortunes(
    State(app): State<App>,
    Token(seat): Token<Seat>,
    Query(vantage): Query<Vantage>,
) -> Result<Json<Vec<Fortune>>> {
    Ok(Json(app.fortunes(&seat, &app.campaign(&seat.campaign).await?, &vantage).await?))
}

//! Files to keep: the map as a picture, the armies as a table, and the campaign as an archive.

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use tokio_util::io::ReaderStream;
use turnpike_maps::NoPicture;

use super::scene::{Scene, no_such_plane};
use crate::{
    app::{App, Error, Lane, Packing, Result},
    db::seats::Seat,
};

/// An SVG of more places is an overview, since each adds some 300 bytes.
const MOST_IN_A_FILE: usize = 50_000;

#[derive(Clone, Copy, serde::Deserialize, utoipa::ToSchema)]
pub enum Download {
    #[serde(rename = "map.svg")]
    Svg,
    #[serde(rename = "map.png")]
    Png,
    #[serde(rename = "armies.csv")]
    Armies,
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Path)]
pub struct DownloadPath {
    #[param(inline)]
    pub file: Download,
}

impl Download {
    pub async fn send(
        self,
        app: &App,
        seat: &Seat,
        scene: &Scene,
        sheet: usize,
    ) -> Result<Response> {
        app.count_download(seat).await?;
        let campaign = app.campaign(&seat.campaign).await?;
        let failed = |error| match error {
            NoPicture::Unknown => no_such_plane(),
            other => Error::Internal(other.into()),
        };
        let app =
            &app.in_lane(if matches!(self, Self::Png) { Lane::Posters } else { Lane::Downloads });
        let bytes = scene.draw(app, seat, &campaign, move |seen, _| match self {
            Self::Svg => seen
                .atlas()
                .poster(&seen.view, sheet, MOST_IN_A_FILE)
                .map(String::into_bytes)
                .map_err(failed),
            Self::Png => seen.atlas().poster_png(&seen.view, sheet).map_err(failed),
            Self::Armies => {
                Ok(turnpike_maps::tables::armies_csv(&seen.view).map_err(anyhow::Error::from)?)
            }
        });
        let (name, kind) = match self {
            Self::Svg => ("map.svg", "image/svg+xml"),
            Self::Png => ("map.png", "image/png"),
            Self::Armies => ("armies.csv", "text/csv; charset=utf-8"),
        };
        Ok(attachment(&format!("{}-{name}", campaign.id), kind, bytes.await?))
    }
}

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// Compresses it, to a tenth of its size or less.
    #[serde(default)]
    gzip: bool,
}

pub async fn archive(app: &App, seat: &Seat, query: ExportQuery) -> Result<Response> {
    let (packing, ending, kind) = match query.gzip {
        false => (Packing::Plain, "json", "application/json"),
        true => (Packing::Gzip, "json.gz", "application/gzip"),
    };
    let (file, campaign) = (app.export(seat, packing).await?, &seat.campaign);
    let length = [(header::CONTENT_LENGTH, file.metadata().map_err(anyhow::Error::from)?.len())];
    let body =
        Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from(file), 64 << 10));
    Ok((length, attachment(&format!("{campaign}.turnpike.{ending}"), kind, body)).into_response())
}

pub fn attachment(name: &str, kind: &'static str, bytes: impl IntoResponse) -> Response {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.', "-");
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], bytes)
        .into_response()
}

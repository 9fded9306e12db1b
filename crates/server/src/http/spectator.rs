//! The role that needs no token, for the public campaign that a path names.

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use turnpike_engine::report::Phase;
use turnpike_maps::Arrow;
use utoipa::IntoParams;

use super::client::Client;
use crate::app::{App, Error, Result, SeatView, Spectator};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Replay {
    /// A past turn, once the campaign is over.
    pub turn: Option<i32>,
    /// A step of that turn, as for a seat's map.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    pub phase: Phase,
}

impl Replay {
    pub async fn draw<T: Send + 'static>(
        &self,
        app: &App,
        spectator: &Spectator,
        draw: impl FnOnce(&SeatView, &[Arrow]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let phase = self.phase;
        let drawn =
            app.watch(spectator, self.turn.map(|turn| (turn, phase)), move |seen, report| {
                draw(seen, &report.map(|report| seen.arrows_in(report, phase)).unwrap_or_default())
            });
        drawn.await?.ok_or_else(|| {
            Error::NotFound("This map is secret until the campaign is over.".to_owned())
        })
    }
}

impl FromRequestParts<App> for Spectator {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        #[derive(Deserialize)]
        struct Named {
            id: String,
        }
        let Client(client) =
            Client::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        let Path(Named { id }) =
            Path::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        app.spectator(&id, client).await.map_err(IntoResponse::into_response)
    }
}

//! Roles from `Authorization: Bearer`. They are extracted before a body is read, so a stranger
//! can't make us read one.

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, Path},
    http::{header, request::Parts},
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::app::{App, Bearer, Error, Host, Organiser, Result, SeatRole};

/// The role `R`, held by the request's token in the campaign that its path names.
pub struct Token<R>(pub R);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CampaignPath {
    /// The campaign's id.
    pub id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TurnPath {
    /// The turn's number.
    pub n: i32,
}

impl FromRequestParts<App> for Token<Bearer> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let credentials = parts
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split_once(' '));
        let (_, token) = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or(Error::Unauthenticated)?;
        Some(app.bearer_of_api_token(token.trim()).await?)
            .filter(Bearer::is_anybody)
            .map(Self)
            .ok_or(Error::Unauthenticated)
    }
}

impl FromRequestParts<App> for Token<Host> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Token::<Bearer>::from_request_parts(parts, app).await?.0.host().map(Self)
    }
}

impl FromRequestParts<App> for Token<Organiser> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Token::<Bearer>::from_request_parts(parts, app).await?.0.organiser().map(Self)
    }
}

impl<R: SeatRole> FromRequestParts<App> for Token<R> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Token(bearer) = Token::<Bearer>::from_request_parts(parts, app).await?;
        let Path(CampaignPath { id }) = parts.extract().await.map_err(|_| Error::no_campaign())?;
        R::of(bearer.seat(|seat| seat.campaign == id)?).map(Self)
    }
}

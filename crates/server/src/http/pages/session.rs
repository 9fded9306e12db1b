//! Roles from the session cookie.

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use serde::Deserialize;
use time::Duration;

use crate::app::{App, Bearer, Error, Host, Organiser, Result, SeatRole};

const COOKIE: &str = "turnpike";
/// The most that browsers allow. The session itself ends on the server, when it has gone unused.
const COOKIE_LIFE: Duration = Duration::days(400);

/// Whoever is at the browser, signed in or not.
pub struct Visitor {
    pub session: Option<String>,
    pub bearer: Bearer,
}

/// The role `R`, held by the session for the seat that the path names.
pub struct Signed<R>(pub R);

/// Sets the session cookie, or with `None` removes it.
pub fn cookie(app: &App, session: Option<&str>) -> CookieJar {
    let cookie = Cookie::build((COOKIE, session.unwrap_or_default().to_owned()))
        .path("/")
        .max_age(if session.is_some() { COOKIE_LIFE } else { Duration::ZERO })
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(app.public_url.starts_with("https:"));
    CookieJar::new().add(cookie)
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let session = CookieJar::from_headers(&parts.headers)
            .get(COOKIE)
            .map(|cookie| cookie.value().to_owned());
        let bearer = match &session {
            Some(session) => app.bearer_of_session(session).await?,
            None => Bearer::default(),
        };
        Ok(Self { session, bearer })
    }
}

impl FromRequestParts<App> for Signed<Host> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Visitor::from_request_parts(parts, app).await?.bearer.host().map(Self)
    }
}

impl FromRequestParts<App> for Signed<Organiser> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Visitor::from_request_parts(parts, app).await?.bearer.organiser().map(Self)
    }
}

impl<R: SeatRole> FromRequestParts<App> for Signed<R> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        #[derive(Deserialize)]
        struct SeatPath {
            seat: i64,
        }
        let visitor = Visitor::from_request_parts(parts, app).await?;
        let Path(SeatPath { seat: id }) =
            parts.extract().await.map_err(|_| Error::no_campaign())?;
        R::of(visitor.bearer.seat(|seat| seat.id == id)?).map(Self)
    }
}

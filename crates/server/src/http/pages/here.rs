//! What every page of a campaign starts from.

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, Query},
    http::request::Parts,
};
use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use serde::Deserialize;

use super::{done::Done, session::Signed};
use crate::{
    app::{App, Error, Result, SeatRole},
    db::{campaigns::Campaign, seats::Seat},
};

/// What `<input type="datetime-local">` reads and writes.
const LOCAL_TIME: &str = "%Y-%m-%dT%H:%M";

pub struct Here<R = Seat> {
    pub seat: R,
    pub campaign: Campaign,
    pub done: Option<Done>,
    /// `/seats/ID`, which starts the address of each of the seat's pages.
    pub url: String,
    /// How many messages wait for the seat.
    pub unread: i64,
    path: String,
}

pub struct Tab {
    pub name: &'static str,
    pub url: String,
    pub is_open: bool,
}

impl<R: SeatRole> FromRequestParts<App> for Here<R> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        #[derive(Deserialize)]
        struct Notice {
            done: String,
            /// The turn that it is about, which may have run since.
            of: Option<i32>,
        }
        let Signed(seat) = Signed::<Seat>::from_request_parts(parts, app).await?;
        let (campaign, url) = (app.campaign(&seat.campaign).await?, format!("/seats/{}", seat.id));
        let notice = parts.extract::<Query<Notice>>().await.ok();
        let notice = notice.filter(|notice| notice.of.is_none_or(|turn| turn == campaign.turn));
        let done = notice.and_then(|notice| Done::named(&notice.done));
        // A script's requests show no tabs, and there are many of them.
        let unread = if parts.method.is_safe() { app.unread(&seat).await? } else { 0 };
        Here { seat, campaign, done, url, unread, path: parts.uri.path().to_owned() }.in_role()
    }
}

impl Here {
    pub fn in_role<R: SeatRole>(self) -> Result<Here<R>> {
        let Self { seat, campaign, done, url, unread, path } = self;
        Ok(Here { seat: R::of(seat)?, campaign, done, url, unread, path })
    }
}

impl<R: SeatRole> Here<R> {
    pub fn tabs(&self) -> Vec<Tab> {
        let seat = self.seat.seat();
        let (is_gm, sees) = (seat.faction.is_none(), !seat.blind);
        let tabs = [
            (true, if is_gm { "Desk" } else { "Map" }, String::new()),
            (sees, "Reports", format!("/reports/{}", self.campaign.turn - 1)),
            (true, "Messages", "/messages".to_owned()),
            (sees, "Rules", "/rules".to_owned()),
            (true, "Log", "/log".to_owned()),
            (is_gm, "Manage", "/manage".to_owned()),
            (true, "Seat", "/settings".to_owned()),
        ];
        let section = |path: &str| path.split('/').nth(3).map(str::to_owned);
        let tab = |(_, name, path): (bool, _, String)| {
            let url = self.url.clone() + &path;
            Tab { name, is_open: section(&url) == section(&self.path), url }
        };
        tabs.into_iter().filter(|(is_shown, ..)| *is_shown).map(tab).collect()
    }

    /// For a field that asks for a new deadline.
    pub fn a_day_later(&self) -> String {
        let Campaign { deadline, now, .. } = self.campaign;
        self.for_field(
            &deadline.unwrap_or(now).max(now).checked_add_signed(TimeDelta::days(1)).unwrap_or(now),
        )
    }

    pub fn for_field(&self, time: &DateTime<Utc>) -> String {
        self.campaign.zone().local(*time).format(LOCAL_TIME).to_string()
    }

    /// Reads such a field, in the campaign's time zone.
    pub fn time(&self, typed: &str) -> Result<DateTime<Utc>> {
        let zone = self.campaign.zone();
        let local = NaiveDateTime::parse_from_str(typed, LOCAL_TIME)
            .map_err(|_| Error::invalid("give a date and a time"))?;
        let skipped =
            || Error::Invalid(format!("The clocks skip that time in {zone}; choose another."));
        zone.instant(local).ok_or_else(skipped)
    }

    pub fn in_words(&self, time: &DateTime<Utc>) -> String {
        self.campaign.zone().in_words(*time)
    }
}

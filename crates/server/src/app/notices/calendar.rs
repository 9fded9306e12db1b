//! A feed of one person's deadlines, for their own calendar.

use chrono::{DateTime, TimeDelta, Utc};
use icalendar::{Calendar, Component, EventLike};

use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Bearer,
        limits,
    },
    db::{
        self,
        campaigns::{Campaign, CampaignPhase},
        grants::Grant,
        seats::Seat,
    },
    token::{Hash, secret},
};

/// The open turn's deadline, and those that the schedule would give after it.
const DEADLINES_A_CAMPAIGN: usize = 4;

impl App {
    /// For all the seats of whoever has signed in by this seat's address, or else for this one. The
    /// earlier address stops working.
    pub async fn renew_calendar(&self, seat: &Seat, bearer: &Bearer) -> Result<String> {
        self.count_against(&limits::ORDERS_A_SEAT, seat.id).await?;
        let person = bearer.email.as_deref().filter(|_| bearer.email == seat.email);
        let (grant, token) = (person.map_or(Grant::seat(seat.id), Grant::person), secret()?);
        let (mut transaction, _) = self.lock(seat).await?;
        db::grants::revoke(&mut *transaction, db::grants::CALENDAR, &grant).await?;
        db::grants::insert(
            &mut *transaction,
            &Hash::of(&token),
            db::grants::CALENDAR,
            &grant,
            None,
        )
        .await?;
        transaction.commit().await?;
        Ok(format!("{}/calendars/{token}.ics", self.public_url))
    }

    /// As iCalendar.
    pub async fn calendar(&self, file: &str) -> Result<String> {
        let (token, kind) = (Hash::of(file.trim_end_matches(".ics")), db::grants::CALENDAR);
        if db::grants::of_token(&self.pool, &token, kind).await?.is_empty() {
            return Err(Error::NotFound("That calendar has been replaced or ended.".to_owned()));
        }
        self.count_against(&limits::LOOKS_A_CALENDAR, hex::encode(token.bytes())).await?;
        let mut seats = db::seats::granted(&self.pool, &token, kind).await?;
        seats.retain(|seat| seat.is_playing() || seat.faction.is_none());
        let ids = Vec::from_iter(seats.iter().map(|seat| seat.campaign.clone()));
        let mut calendar = Calendar::new();
        calendar.name("Turnpike deadlines").ttl(&TimeDelta::hours(1));
        for campaign in db::campaigns::list(&self.pool, Some(&ids)).await? {
            for (turn, deadline) in (campaign.turn..).zip(deadlines(&campaign)) {
                calendar.push(self.calendar_entry(&campaign, turn, deadline));
            }
        }
        Ok(calendar.to_string())
    }

    /// Its id stays the same when its deadline moves, so a calendar moves it too.
    fn calendar_entry(
        &self,
        campaign: &Campaign,
        turn: i32,
        deadline: DateTime<Utc>,
    ) -> icalendar::Event {
        let name = campaign.name.replace(char::is_control, " ");
        icalendar::Event::new()
            .uid(&format!("{}/campaigns/{}/turns/{turn}", self.public_url, campaign.serial))
            .summary(&format!("{name}: orders for turn {turn} are due"))
            .starts(deadline)
            .ends(deadline)
            .url(&self.public_url)
            .add_property("STATUS", if turn == campaign.turn { "CONFIRMED" } else { "TENTATIVE" })
            .done()
    }
}

fn deadlines(campaign: &Campaign) -> impl Iterator<Item = DateTime<Utc>> {
    let schedule = campaign.schedule();
    let next = move |&last: &DateTime<Utc>| {
        let schedule = schedule.as_ref()?;
        schedule.past(&campaign.options.holidays, schedule.next_fair(last)?)
    };
    let first = campaign.deadline.filter(|_| campaign.phase() == CampaignPhase::Open);
    std::iter::successors(first, next).take(DEADLINES_A_CAMPAIGN)
}

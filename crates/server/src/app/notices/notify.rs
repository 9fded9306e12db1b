//! The one way to tell anybody of anything: who hears of what, by which channel, and for how long
//! it is true.
//!
//! The channels are the campaign's log, mail and webhooks. How urgent a letter is follows from its
//! kind, by `outbox.rank`.

use sqlx::PgConnection;

use crate::{
    app::{App, error::Result},
    db::{
        self,
        campaigns::Campaign,
        letter::{Letter, Occasion},
        seats::Seat,
    },
};

pub(in crate::app) struct News {
    letter: Letter,
    /// The kind and text of its entry in the log, if it has one.
    entry: Option<(&'static str, String)>,
}

pub(in crate::app) enum Audience<'a> {
    Everybody(&'a Campaign),
    /// Only these seats are written to, though the GMs can read the log.
    Seats(&'a Campaign, &'a [Seat]),
    /// Blind ones too, so the news must give away nothing of the world.
    Gms(&'a Campaign),
    SightedGms(&'a Campaign),
    Seat(&'a Seat),
    /// The hook that all share, which strangers may be reading.
    Channel(&'a Campaign),
    /// Somebody who has no seat, or is not written to for one.
    Address(&'a str),
}

impl News {
    pub fn lasting(subject: impl Into<String>, text: impl Into<String>) -> Self {
        Letter::Notice { subject: subject.into(), text: text.into() }.into()
    }

    /// Something that the GM has done, which also goes on record.
    pub fn logged(kind: &'static str, subject: impl Into<String>, text: &str) -> Self {
        Self { entry: Some((kind, text.to_owned())), ..Self::lasting(subject, text) }
    }

    /// True only of the open turn.
    pub fn passing(subject: impl Into<String>, text: impl Into<String>) -> Self {
        Letter::Passing { subject: subject.into(), text: text.into() }.into()
    }

    pub fn bulletin(
        occasion: Occasion,
        subject: impl Into<String>,
        text: impl Into<String>,
    ) -> Self {
        Letter::Bulletin { occasion, subject: subject.into(), text: text.into() }.into()
    }

    fn is_for(&self, seat: &Seat) -> bool {
        !(seat.blind && matches!(self.letter, Letter::Report { .. }))
    }

    fn is_mailed_to(&self, seat: &Seat) -> bool {
        match self.letter {
            Letter::Reminder | Letter::Message { .. } => seat.subscribed,
            Letter::Bulletin { .. } => false,
            _ => true,
        }
    }

    /// A link that signs in, or the receipt for a mail, never leaves by a hook.
    fn is_posted(&self) -> bool {
        !matches!(self.letter, Letter::Invitation | Letter::Answer { .. })
    }
}

impl From<Letter> for News {
    fn from(letter: Letter) -> Self {
        Self { letter, entry: None }
    }
}

/// Part of the caller's transaction, so nobody hears of what is then rolled back.
pub(in crate::app) async fn notify(
    db: &mut PgConnection,
    news: impl Into<News>,
    audience: Audience<'_>,
) -> Result<()> {
    let news: News = news.into();
    let mut seats = match audience {
        Audience::Everybody(campaign)
        | Audience::Gms(campaign)
        | Audience::SightedGms(campaign) => db::seats::of_campaign(&mut *db, &campaign.id).await?,
        Audience::Seats(_, seats) => seats.to_vec(),
        Audience::Seat(seat) => vec![seat.clone()],
        Audience::Channel(campaign) => {
            debug_assert!(matches!(news.letter, Letter::Bulletin { .. }));
            return Ok(db::hooks::queue(db, &[], Some(&campaign.id), &news.letter).await?);
        }
        Audience::Address(address) => {
            return Ok(db::outbox::queue(db, &[address.to_owned()], &[], &news.letter).await?);
        }
    };
    seats.retain(|seat| match audience {
        Audience::Gms(_) => seat.faction.is_none(),
        Audience::SightedGms(_) => seat.is_sighted_gm(),
        _ => true,
    });
    match (&news.entry, audience) {
        (Some((kind, text)), Audience::Everybody(campaign)) => {
            db::log::write(&mut *db, campaign, None, kind, text).await?
        }
        (
            Some((kind, text)),
            Audience::Seats(campaign, _) | Audience::Gms(campaign) | Audience::SightedGms(campaign),
        ) => {
            let factions = Vec::from_iter(seats.iter().filter_map(|seat| seat.faction.clone()));
            db::log::write_for(&mut *db, campaign, &factions, kind, text).await?;
        }
        (None, _) | (_, Audience::Seat(_) | Audience::Channel(_) | Audience::Address(_)) => {}
    }
    seats.retain(|seat| news.is_for(seat));
    if news.is_posted() && !seats.is_empty() {
        let ids = Vec::from_iter(seats.iter().map(|seat| seat.id));
        db::hooks::queue(&mut *db, &ids, None, &news.letter).await?;
    }
    let readers = seats
        .into_iter()
        .filter(|seat| news.is_mailed_to(seat))
        .filter_map(|seat| Some((seat.email?, seat.id)));
    let (addresses, seats): (Vec<_>, Vec<_>) = readers.unzip();
    if !addresses.is_empty() {
        db::outbox::queue(db, &addresses, &seats, &news.letter).await?;
    }
    Ok(())
}

impl App {
    /// Whether a letter that was queued in that turn has since ceased to be true, as it may have in
    /// an outage.
    pub(super) async fn has_lapsed(
        &self,
        letter: &Letter,
        turn: Option<i64>,
        seat: &Seat,
        campaign: &Campaign,
    ) -> Result<bool> {
        let is_past = turn != Some(campaign.turn_id);
        Ok(match letter {
            Letter::Passing { .. } => is_past,
            Letter::Requests { .. } => is_past || campaign.in_review,
            Letter::Reminder if is_past || campaign.in_review || campaign.is_due() => true,
            Letter::Reminder => !db::orders::of_seat(&self.pool, campaign.turn_id, seat.id)
                .await?
                .needs_a_reminder(),
            _ => false,
        })
    }
}

//! Rate limits. They are counted in the database, so that they hold across servers.

use std::fmt::Display;

use sqlx::PgExecutor;

use super::{
    App,
    error::{Error, Result},
};
use crate::{db, token::Hash};

const MINUTE: i32 = 60;
const HOUR: i32 = 60 * MINUTE;
const DAY: i32 = 24 * HOUR;

pub(super) struct Limit {
    what: &'static str,
    most: i64,
    seconds: i32,
}

pub(super) const SIGN_INS_AN_ADDRESS: Limit =
    Limit { what: "sign-in requests for this address", most: 5, seconds: HOUR };
pub(super) const SIGN_INS_A_CLIENT: Limit =
    Limit { what: "sign-in requests from here", most: 60, seconds: HOUR };
pub(super) const LINKS_A_CLIENT: Limit =
    Limit { what: "links opened from here", most: 120, seconds: 10 * MINUTE };
pub(super) const ORDERS_A_SEAT: Limit =
    Limit { what: "orders from this seat", most: 1_200, seconds: MINUTE };
/// Every submission is kept, so without this one seat could fill the disk.
pub(super) const STORED_BYTES_A_SEAT: Limit =
    Limit { what: "long orders from this seat", most: 16 << 20, seconds: HOUR };
pub(super) const INVITATIONS_A_CAMPAIGN: Limit =
    Limit { what: "invitations", most: 500, seconds: HOUR };
pub(super) const INVITATIONS_AN_ADDRESS: Limit =
    Limit { what: "invitations to this address", most: 10, seconds: DAY };
pub(super) const MESSAGES_A_SEAT: Limit =
    Limit { what: "messages from this seat", most: 200, seconds: DAY };
pub(super) const EXTENSIONS_A_SEAT: Limit =
    Limit { what: "requests for more time", most: 10, seconds: DAY };
pub(super) const ANSWERS_A_SEAT: Limit =
    Limit { what: "mails from this seat", most: 200, seconds: DAY };
/// A holiday reply may carry no mark, so mail that asks for nothing is soon left unanswered.
pub(super) const IDLE_ANSWERS_A_SEAT: Limit =
    Limit { what: "mails without orders", most: 10, seconds: DAY };
/// A try is counted before it is made, so that one which ends the process counts too.
pub(super) const TRIES_A_MAIL: Limit = Limit { what: "tries at one mail", most: 3, seconds: DAY };
pub(super) const RESENDS_A_SEAT: Limit =
    Limit { what: "requests for the report", most: 10, seconds: DAY };
/// Each plays a whole turn, or a thousand battles.
pub(super) const TRIALS_A_SEAT: Limit =
    Limit { what: "previews and odds", most: 600, seconds: HOUR };
pub(super) const DOWNLOADS_A_SEAT: Limit = Limit { what: "downloads", most: 120, seconds: HOUR };
pub(super) const LARGE_MAPS_A_SEAT: Limit =
    Limit { what: "requests for the whole map", most: 1_200, seconds: HOUR };
pub(super) const EXPORTS_A_SEAT: Limit = Limit { what: "exports", most: 20, seconds: HOUR };
pub(super) const DECISIONS_A_CAMPAIGN: Limit =
    Limit { what: "decisions", most: 5_000, seconds: HOUR };
pub(super) const CHANGES_A_CAMPAIGN: Limit =
    Limit { what: "changes to this campaign", most: 600, seconds: HOUR };

pub(super) const HOOKS_A_SEAT: Limit =
    Limit { what: "changes and tests of webhooks", most: 60, seconds: HOUR };
pub(super) const VOTES_A_SEAT: Limit =
    Limit { what: "votes from this seat", most: 30, seconds: DAY };
/// Past it, a vote is still counted, but nobody is written to.
pub(super) const NOTICES_A_MOTION: Limit =
    Limit { what: "notices of this vote", most: 2, seconds: DAY };
pub(super) const LOOKS_A_CALENDAR: Limit =
    Limit { what: "requests for this calendar", most: 120, seconds: HOUR };
pub(super) const LOOKS_A_SPECTATOR: Limit =
    Limit { what: "requests for public pages from here", most: 1_200, seconds: 10 * MINUTE };
pub(super) const LISTS_A_CLIENT: Limit =
    Limit { what: "requests for the public campaigns", most: 1_200, seconds: 10 * MINUTE };
pub(super) const CAMPAIGNS_AN_ORGANISER: Limit =
    Limit { what: "new campaigns", most: 50, seconds: DAY };
pub(super) const EDITS_AN_ORGANISER: Limit =
    Limit { what: "changes to worlds", most: 20_000, seconds: HOUR };
pub(super) const PICTURES_AN_ORGANISER: Limit =
    Limit { what: "uploads of pictures", most: 60, seconds: HOUR };
pub(super) const GAMES_AN_ORGANISER: Limit =
    Limit { what: "games to test a balance", most: 1_000, seconds: HOUR };
pub(super) const APPLICATIONS_A_CLIENT: Limit =
    Limit { what: "requests for a seat from here", most: 30, seconds: HOUR };
pub(super) const APPLICATIONS_AN_ADDRESS: Limit =
    Limit { what: "requests for a seat by this address", most: 20, seconds: DAY };
/// A stranger chooses where these letters go. One that is answered is taken off the last two
/// counts.
pub(super) const PROOFS_A_CLIENT: Limit =
    Limit { what: "letters asked for from here", most: 20, seconds: DAY };
pub(super) const PROOFS_AN_ADDRESS: Limit =
    Limit { what: "letters to this address", most: 3, seconds: DAY };
pub(super) const PROOFS_A_CAMPAIGN: Limit =
    Limit { what: "unconfirmed requests to join this campaign", most: 50, seconds: DAY };
pub(super) const PROOFS_A_SERVER: Limit =
    Limit { what: "unconfirmed requests to join campaigns here", most: 200, seconds: DAY };

impl Limit {
    /// Counts an amount. In a transaction, the count is undone with the rest.
    pub async fn charge(
        &self,
        db: impl PgExecutor<'_>,
        subject: impl Display,
        amount: usize,
    ) -> Result<()> {
        self.tally(db, subject, i64::try_from(amount).map_err(anyhow::Error::from)?).await
    }

    async fn tally(
        &self,
        db: impl PgExecutor<'_>,
        subject: impl Display,
        amount: i64,
    ) -> Result<()> {
        // Hashed, so that the table holds no addresses.
        let subject = Hash::of(&format!("{}: {subject}", self.what));
        let tally = db::tallies::add(db, &subject, amount, self.seconds).await?;
        if tally.count > self.most {
            Err(Error::TooOften { what: self.what, seconds: tally.seconds_left })
        } else {
            Ok(())
        }
    }
}

impl App {
    pub(super) async fn count_against(&self, limit: &Limit, subject: impl Display) -> Result<()> {
        limit.charge(&self.pool, subject, 1).await
    }

    /// Counts, where going past the limit is no error.
    pub(super) async fn is_within(&self, limit: &Limit, subject: impl Display) -> Result<bool> {
        match self.count_against(limit, subject).await {
            Err(Error::TooOften { .. }) => Ok(false),
            counted => counted.map(|()| true),
        }
    }

    pub(super) async fn refund(&self, limit: &Limit, subject: impl Display) -> Result<()> {
        match limit.tally(&self.pool, subject, -1).await {
            Err(Error::TooOften { .. }) => Ok(()),
            refunded => refunded,
        }
    }

    /// Deletes the tallies, tokens, mail and campaigns whose time is up. Returns whether there may
    /// be more.
    pub async fn tidy(&self) -> Result<bool> {
        db::tallies::delete_expired(&self.pool).await?;
        db::inbox::delete_old_strays(&self.pool).await?;
        db::outbox::prune(&self.pool).await?;
        db::form_results::delete_expired(&self.pool).await?;
        db::grants::delete_expired(&self.pool).await?;
        db::applications::delete_unproved(&self.pool).await?;
        Ok(db::campaigns::purge_one(&self.pool).await?)
    }
}

//! Rate limits. They are counted in the database, so that they hold across servers.

use std::fmt::Display;

use super::{App, Error, Result};
use crate::{db, token::Hash};

const MINUTE: i32 = 60;
const HOUR: i32 = 60 * MINUTE;

pub(super) struct Limit {
    what: &'static str,
    most: i64,
    seconds: i32,
}

pub(super) const SIGN_INS_AN_ADDRESS: Limit =
    Limit { what: "sign-in requests for this address", most: 5, seconds: HOUR };
pub(super) const SIGN_INS_A_CLIENT: Limit = Limit { what: "sign-in requests from here", most: 60, seconds: HOUR };
pub(super) const LINKS_A_CLIENT: Limit = Limit { what: "links opened from here", most: 120, seconds: 10 * MINUTE };
pub(super) const ORDERS_A_SEAT: Limit = Limit { what: "orders from this seat", most: 1_200, seconds: MINUTE };
/// Every submission is kept, so without this one seat could fill the disk.
pub(super) const STORED_BYTES_A_SEAT: Limit =
    Limit { what: "long orders from this seat", most: 16 << 20, seconds: HOUR };
pub(super) const INVITATIONS_A_CAMPAIGN: Limit = Limit { what: "invitations", most: 500, seconds: HOUR };
pub(super) const DECISIONS_A_CAMPAIGN: Limit = Limit { what: "decisions", most: 5_000, seconds: HOUR };
pub(super) const CHANGES_A_CAMPAIGN: Limit = Limit { what: "changes to this campaign", most: 600, seconds: HOUR };

impl App {
    pub(super) async fn count_against(&self, limit: &Limit, subject: impl Display) -> Result<()> {
        self.charge(limit, subject, 1).await
    }

    pub(super) async fn charge(&self, limit: &Limit, subject: impl Display, amount: usize) -> Result<()> {
        let amount = i64::try_from(amount).map_err(anyhow::Error::from)?;
        // Hashed, so that the table holds no addresses.
        let subject = Hash::of(&format!("{}: {subject}", limit.what));
        let tally = db::tallies::add(&self.pool, &subject, amount, limit.seconds).await?;
        if tally.count > limit.most {
            Err(Error::TooOften { what: limit.what, seconds: tally.seconds_left })
        } else {
            Ok(())
        }
    }

    /// Deletes the tallies and tokens whose time is up.
    pub async fn tidy(&self) -> Result<()> {
        db::tallies::delete_expired(&self.pool).await?;
        Ok(db::grants::delete_expired(&self.pool).await?)
    }
}

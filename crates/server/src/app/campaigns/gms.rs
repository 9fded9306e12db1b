//! The GMs of a campaign, and their addresses.

use sqlx::PgConnection;

use super::{
    blind::mind_the_desk,
    seats::{bid_farewell, log_change, welcome},
};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::{Gm, Host, Timekeeper, address},
        notices::{Audience, News, notify},
    },
    db::{self, campaigns::Campaign, letter::Letter, seats::Seat},
};

const MOST_GMS: usize = 4;

impl App {
    /// A first address counts at once. Another counts when its link is used, so that a typo locks
    /// nobody out. Returns whether it waits for that.
    pub async fn set_own_address(&self, gm: &Timekeeper, typed: &str) -> Result<bool> {
        let email = address(typed)?;
        self.count_invitation(gm, &email).await?;
        let (mut transaction, campaign, gm) = self.lock_as(gm).await?;
        let waits = gm.email.as_ref().is_some_and(|former| *former != email);
        if waits {
            db::address_changes::propose(&mut *transaction, gm.id, &email).await?;
            notify(&mut transaction, Letter::NewAddress { seat: gm.id }, Audience::Address(&email))
                .await?;
        } else {
            db::address_changes::cancel(&mut *transaction, gm.id).await?;
            if gm.email.is_none() {
                log_change(&mut transaction, &campaign, &gm, "has been given to an address")
                    .await?;
            }
            db::seats::occupy(&mut *transaction, gm.id, Some(&email)).await?;
            welcome(&mut transaction, &campaign, gm.id).await?;
        }
        self.commit(transaction).await.map(|()| waits)
    }

    /// The address whose link has yet to be used.
    pub async fn new_address(&self, gm: &Timekeeper) -> Result<Option<String>> {
        Ok(db::address_changes::waiting(&self.pool, gm.id).await?)
    }

    pub async fn gms(&self, gm: &Gm) -> Result<Vec<Seat>> {
        let mut seats = db::seats::of_campaign(&self.pool, &gm.campaign).await?;
        seats.retain(|seat| seat.faction.is_none());
        Ok(seats)
    }

    /// Players are told, since one more person can see everything.
    pub async fn add_gm(&self, gm: &Gm, typed: &str) -> Result<()> {
        let (email, gms) = (address(typed)?, self.gms(gm).await?);
        if gms.len() >= MOST_GMS || gms.iter().any(|other| other.email.as_ref() == Some(&email)) {
            return Err(Error::Conflict(format!(
                "A campaign has at most {MOST_GMS} GMs, each with an address of their own."
            )));
        }
        self.count_invitation(gm, &email).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        let text = "The campaign has one more GM, who can see every army, order and report.";
        notify(
            &mut transaction,
            News::logged(db::log::ANNOUNCEMENT, "another GM", text),
            Audience::Everybody(&campaign),
        )
        .await?;
        let seat =
            db::seats::insert(&mut *transaction, &campaign.id, None, "GM", Some(&email)).await?;
        welcome(&mut transaction, &campaign, seat.id).await?;
        self.commit(transaction).await
    }

    /// The first GM's seat always stays.
    pub async fn remove_gm(&self, gm: &Gm, typed: &str) -> Result<()> {
        let email = Some(address(typed)?);
        let other = self.gms(gm).await?.into_iter().skip(1).find(|other| other.email == email);
        let other = other
            .ok_or_else(|| Error::NotFound("No GM but the first has that address.".to_owned()))?;
        let (mut transaction, mut campaign) = self.lock(gm).await?;
        // Waiting for it would never end, since its reader may be waiting for this lock.
        if db::seats::has_mail_in_hand(&mut *transaction, other.id).await? {
            return Err(Error::Conflict(
                "That GM's mail is being read or sent just now. Try again soon.".to_owned(),
            ));
        }
        db::seats::delete(&mut *transaction, other.id).await?;
        bid_farewell(&mut transaction, &campaign, &other, "Another GM has removed you as a GM.")
            .await?;
        log_change(&mut transaction, &campaign, &other, "has been removed").await?;
        mind_the_desk(&mut transaction, &mut campaign).await?;
        self.commit(transaction).await
    }

    /// The host isn't a GM, but can always become one, so that no campaign is left without.
    pub async fn gm_seat(&self, _: Host, campaign: &str) -> Result<Seat> {
        let seats = db::seats::of_campaign(&self.pool, &self.campaign(campaign).await?.id).await?;
        seats.into_iter().find(|seat| seat.faction.is_none()).ok_or_else(Error::no_campaign)
    }
}

/// Somebody has used the link that was mailed to a GM's new address.
pub(in crate::app) async fn move_to_new_address(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: i64,
    email: &str,
) -> Result<()> {
    if db::address_changes::waiting(&mut *db, seat).await?.as_deref() != Some(email) {
        return Ok(());
    }
    let former = db::seats::get(&mut *db, seat).await?;
    db::address_changes::cancel(&mut *db, seat).await?;
    // Whoever has the desk open keeps it. Requests made through the former address must start
    // again.
    db::outbox::cancel(&mut *db, seat).await?;
    db::seats::end_tenure(&mut *db, seat).await?;
    db::seats::occupy(&mut *db, seat, Some(email)).await?;
    bid_farewell(db, campaign, &former, "Another address now has the GM's seat.").await?;
    log_change(db, campaign, &former, "has another address").await
}

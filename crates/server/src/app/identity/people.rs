//! What people can do about their own name, address and mail.

use turnpike_engine::words::excerpt;

use super::roles::{Bearer, Host};
use crate::{
    app::{
        App,
        error::{Error, Result},
        limits,
    },
    db::{self, seats::Seat},
};

const MOST_ALIASES: usize = 5;

impl App {
    /// Replies from an alias count as the seat's own. Nothing is ever sent to one.
    pub async fn set_details(
        &self,
        seat: &Seat,
        player: &str,
        aliases: &[String],
        subscribed: bool,
    ) -> Result<()> {
        self.count_against(&limits::ORDERS_A_SEAT, seat.id).await?;
        if aliases.len() > MOST_ALIASES {
            return Err(Error::Invalid(format!(
                "A seat has at most {MOST_ALIASES} other addresses."
            )));
        }
        let aliases = aliases.iter().map(|alias| address(alias)).collect::<Result<Vec<_>>>()?;
        let player = player_name(player);
        let (mut transaction, _) = self.lock(seat).await?;
        db::seats::set_details(&mut *transaction, seat.id, player.as_deref(), &aliases).await?;
        db::seats::set_subscribed(&mut *transaction, seat.id, subscribed).await?;
        transaction.commit().await
    }

    pub(in crate::app) async fn set_subscribed(&self, seat: &Seat, subscribed: bool) -> Result<()> {
        let (mut transaction, ..) = self.lock_even_if_deleted(seat).await?;
        db::seats::set_subscribed(&mut *transaction, seat.id, subscribed).await?;
        transaction.commit().await
    }

    /// Stops a seat's reminders and messages. The token can do nothing else.
    pub async fn unsubscribe(&self, token: &str) -> Result<()> {
        let seat = db::seats::by_unsubscribe_token(&self.pool, &token.replace('\0', "")).await?;
        let seat = seat.ok_or_else(|| {
            Error::NotFound("That link is for a seat that has changed hands.".to_owned())
        })?;
        self.set_subscribed(&seat, false).await
    }

    /// Ends every link, session and token of a seat, and of its address if that is who has signed
    /// in.
    ///
    /// Holding the seat proves nothing of the address, since a GM can give a seat to anybody's.
    pub async fn revoke_access(&self, seat: &Seat, bearer: &Bearer) -> Result<()> {
        let (mut transaction, ..) = self.lock_even_if_deleted(seat).await?;
        db::seats::revoke_access(&mut transaction, seat.id).await?;
        if let Some(email) = bearer.email.as_ref().filter(|_| bearer.email == seat.email) {
            db::grants::revoke_person(&mut *transaction, email).await?;
            db::hooks::delete_of_person(&mut *transaction, email).await?;
        }
        transaction.commit().await
    }

    /// Only somebody who has signed in by that address can.
    pub async fn erase_own_address(&self, bearer: &Bearer) -> Result<()> {
        self.erase(bearer.email.as_deref().ok_or(Error::Unauthenticated)?).await.map(drop)
    }

    /// Returns how many seats had it.
    pub async fn erase_address(&self, _: Host, typed: &str) -> Result<u64> {
        self.erase(&address(typed)?).await
    }

    async fn erase(&self, email: &str) -> Result<u64> {
        let mut transaction = self.pool.begin().await?;
        db::people::lock_mail(&mut transaction, email).await?;
        db::people::sign_out(&mut transaction, email).await?;
        db::people::strike_out(&mut *transaction, email).await?;
        let seats = db::people::erase(&mut *transaction, email).await?;
        transaction.commit().await?;
        Ok(seats)
    }
}

/// What somebody likes to be called, as it is stored.
pub(in crate::app) fn player_name(typed: &str) -> Option<String> {
    Some(excerpt(typed.trim())).filter(|name| !name.is_empty())
}

/// An address as people paste it, with or without a name, in the one form that is stored.
pub fn address(typed: &str) -> Result<String> {
    const LONGEST: usize = 400;
    let mailbox =
        Some(typed.trim()).filter(|text| text.len() <= LONGEST && !text.contains(char::is_control));
    let mailbox = mailbox.and_then(|text| text.parse::<lettre::message::Mailbox>().ok());
    let no_address = || {
        Error::Invalid(format!(
            "`{}` is not an email address, such as name@example.org.",
            excerpt(typed)
        ))
    };
    Ok(mailbox.ok_or_else(no_address)?.email.to_string().to_lowercase())
}

//! Bringing mail from the IMAP mailbox into the inbox.

use crate::app::notices::Audience;
use crate::{
    app::{
        App,
        error::Result,
        notices::{News, notify},
    },
    db,
    mail::Haul,
};

impl App {
    /// From now on turns wait for this server's mailbox, or for none.
    pub async fn adopt_mailbox(&self) -> Result<()> {
        let name = self.mailbox.as_deref().map(|mailbox| mailbox.name());
        Ok(db::mailbox::set_up(&mut *self.pool.acquire().await?, name).await?)
    }

    /// Stores a batch of new mail, if it is time to look. Returns whether there is more.
    pub async fn fetch_mail(&self, at_once: bool) -> Result<bool> {
        let Some(mailbox) = &self.mailbox else { return Ok(false) };
        let mut transaction = self.begin_in_queue("the mailbox").await?;
        let Some(mut bookmark) = db::mailbox::claim(&mut transaction, at_once).await? else {
            return Ok(false);
        };
        let Haul { messages, given_up, failure } = mailbox.fetch(&mut bookmark).await;
        for (raw, arrived) in &messages {
            db::inbox::store(&mut *transaction, raw, *arrived).await?;
        }
        for uid in given_up {
            let told = db::closings::played_by_mail(&mut *transaction).await?;
            tracing::error!(
                uid,
                "the IMAP server keeps refusing to hand over a message, so it is passed over"
            );
            let news = format!(
                "does not wait for message {uid} of the mailbox, which the mail server won't hand \
                 over. If a player's orders are missing, they may be in it."
            );
            for campaign in db::campaigns::list(&mut *transaction, Some(&told)).await? {
                let (subject, text) =
                    ("a message could not be fetched", format!("Turn {} {news}", campaign.turn));
                notify(&mut transaction, News::lasting(subject, text), Audience::Gms(&campaign))
                    .await?;
            }
        }
        let error = failure.map(|error| format!("{error:#}").replace('\0', ""));
        db::mailbox::save(&mut *transaction, &bookmark, error.as_deref()).await?;
        if let Some(error) = &error {
            tracing::warn!("the mailbox can't be read: {error}");
            let news = format!(
                "waits, because the mailbox may hold orders and can't be read: {error}. It runs by \
                 itself once it can be. You can also run it anyway:"
            );
            let waiting = db::closings::claim_waiting_for_mail(&mut *transaction).await?;
            for campaign in db::campaigns::list(&mut *transaction, Some(&waiting)).await? {
                let text = format!("Turn {} {news}", campaign.turn);
                notify(
                    &mut transaction,
                    News::passing("the turn waits for the mailbox", &text),
                    Audience::Gms(&campaign),
                )
                .await?;
            }
        }
        transaction.commit().await?;
        Ok(error.is_none() && bookmark.fetched_until < bookmark.now)
    }

    pub async fn mailbox_problem(&self) -> Result<Option<String>> {
        Ok(db::mailbox::error(&self.pool).await?)
    }
}

//! Taking mail in: storing it, and finding the seat that it is from.

use chrono::DateTime;
use turnpike_engine::words::slug;
use turnpike_inbox::{Mail, Origin};

use super::{App, Error, Result, news::tell_gms, off_thread, replies::Reply};
use crate::db::{
    self,
    inbox::Arrived,
    orders::Postmark,
    outbox::{Letter, Sent},
    seats::Seat,
};

/// The most that a GM's own run of a turn waits for, so that a flood of mail can't keep it waiting for ever.
const MOST_BEFORE_A_RUN: usize = 1_000;

/// What came of one message.
#[derive(Default)]
struct Reading {
    outcome: &'static str,
    identity: Option<[u8; 32]>,
    seat: Option<Seat>,
    answer: Option<Letter>,
}

impl App {
    pub async fn store_mail(&self, raw: &[u8]) -> Result<()> {
        Ok(db::inbox::store(&self.pool, raw, None).await?)
    }

    /// From now on turns wait for this server's mailbox, or for none.
    pub async fn adopt_mailbox(&self) -> Result<()> {
        Ok(db::mailbox::set_up(&mut *self.pool.acquire().await?, self.mailbox.as_deref().map(|mailbox| mailbox.name()))
            .await?)
    }

    /// Stores a batch of new mail, if it is time to look. Returns whether there is more.
    pub async fn fetch_mail(&self, at_once: bool) -> Result<bool> {
        let Some(mailbox) = &self.mailbox else { return Ok(false) };
        let mut transaction = self.pool.begin().await?;
        let Some(mut bookmark) = db::mailbox::claim(&mut transaction, at_once).await? else { return Ok(false) };
        let (messages, error) = match mailbox.fetch(&mut bookmark).await {
            Ok(messages) => (messages, None),
            Err(error) => (Vec::new(), Some(format!("{error:#}").replace('\0', ""))),
        };
        for (raw, arrived) in &messages {
            db::inbox::store(&mut *transaction, raw, *arrived).await?;
        }
        db::mailbox::save(&mut *transaction, &bookmark, error.as_deref()).await?;
        if let Some(error) = &error {
            tracing::warn!("the mailbox can't be read: {error}");
            for id in db::closings::claim_waiting_for_mail(&mut *transaction).await? {
                let Some(campaign) = db::campaigns::find(&mut *transaction, &id).await? else { continue };
                let text = format!(
                    "Turn {} waits, because the mailbox may hold orders and can't be read: {error}. It runs by itself once it can be. \
                     You can also run it anyway:",
                    campaign.turn
                );
                tell_gms(&mut transaction, &campaign, "the turn waits for the mailbox", &text).await?;
            }
        }
        transaction.commit().await?;
        Ok(error.is_none() && bookmark.fetched_until < bookmark.now)
    }

    pub async fn mailbox_problem(&self) -> Result<Option<String>> {
        Ok(db::mailbox::error(&self.pool).await?)
    }

    pub(super) async fn catch_up_on_mail(&self) -> Result<()> {
        for _ in 0..MOST_BEFORE_A_RUN {
            if !self.fetch_mail(true).await? {
                break;
            }
        }
        for _ in 0..MOST_BEFORE_A_RUN {
            if !self.read_next_mail().await? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether there was any. One that can't be read is set aside, and never blocks those behind it.
    ///
    /// A crash reads it again, and every step then finds its work done.
    pub async fn read_next_mail(&self) -> Result<bool> {
        let mut transaction = self.begin_in_queue("the inbox").await?;
        let Some(arrived) = db::inbox::claim(&mut transaction).await? else { return Ok(false) };
        let id = arrived.id;
        let Reading { outcome, identity, seat, answer } = match self.read(arrived).await {
            Ok(reading) => reading,
            Err(error) if error.is_outage() => return Err(error),
            // The player saved other orders meanwhile, so it is judged again.
            Err(Error::Stale) => return Ok(true),
            Err(error) => {
                tracing::error!(mail = id, "a message could not be read, and is set aside: {error:#}");
                Reading { outcome: "failed", ..Reading::default() }
            }
        };
        db::inbox::finish(
            &mut *transaction,
            id,
            outcome,
            identity.as_ref().map(|hash| &hash[..]),
            seat.as_ref().map(|seat| seat.id),
        )
        .await?;
        if let Some((seat, answer)) = seat.zip(answer) {
            db::outbox::queue_for(&mut *transaction, &seat, &answer).await?;
        }
        self.commit(transaction).await?;
        metrics::counter!("turnpike_mail_read_total", "outcome" => outcome).increment(1);
        Ok(true)
    }

    async fn read(&self, Arrived { id, arrived_at, raw }: Arrived) -> Result<Reading> {
        let ignored = |outcome| Ok(Reading { outcome, ..Reading::default() });
        let Some(mail) = off_thread(move || Ok(Mail::parse(&raw))).await? else { return ignored("unreadable") };
        match &mail.origin {
            _ if db::inbox::has_read(&self.pool, &mail.identity).await? => return ignored("repeat"),
            Origin::Automatic => return ignored("automatic"),
            Origin::Bounce(bounce) => {
                db::outbox::mark_bounced(
                    &self.pool,
                    bounce.token.as_deref(),
                    bounce.recipient.as_deref(),
                    &bounce.reason,
                )
                .await?;
                return Ok(Reading { outcome: "bounce", identity: Some(mail.identity), ..Reading::default() });
            }
            Origin::Person => {}
        }
        let Some((seat, sent)) = self.sender(&mail).await? else { return ignored("stranger") };
        let postmark = Postmark { arrived: arrived_at, written: mail.date.and_then(DateTime::from_timestamp_secs) };
        let (identity, campaign) = (mail.identity, self.campaign(&seat.campaign).await?);
        let (outcome, answer) = Reply::new(self, id, seat.clone(), campaign, sent, postmark).answer(mail).await?;
        Ok(Reading { outcome, identity: Some(identity), seat: Some(seat), answer })
    }

    /// The seat, and the letter that was replied to. Allies forward their reports, so a token alone is not enough.
    async fn sender(&self, mail: &Mail) -> Result<Option<(Seat, Option<Sent>)>> {
        let Some(from) = &mail.from else { return Ok(None) };
        for token in &mail.tokens {
            let Some(sent) = db::outbox::by_token(&self.pool, token).await? else { continue };
            let seat = db::seats::get(&self.pool, sent.seat).await?;
            if seat.addresses().any(|address| address == from) {
                return Ok(Some((seat, Some(sent))));
            }
        }
        // Without a token it goes by the block's first line, or else to the address's most pressing campaign.
        let (seats, named) = (
            db::seats::writing_from(&self.pool, from).await?,
            mail.body.as_ref().map(|body| body.campaigns()).unwrap_or_default(),
        );
        let ids = Vec::from_iter(seats.iter().filter(|seat| seat.is_playing()).map(|seat| seat.campaign.clone()));
        let campaigns = db::campaigns::list(&self.pool, Some(&ids)).await?;
        let by = |word: fn(&db::campaigns::Campaign) -> &str| {
            campaigns.iter().find(|campaign| named.first() == Some(&slug(word(campaign))))
        };
        let meant = by(|campaign| &campaign.id).or_else(|| by(|campaign| &campaign.name)).or(campaigns.first());
        let is_meant = |seat: &Seat| seat.is_playing() && meant.is_some_and(|campaign| campaign.id == seat.campaign);
        Ok(seats.into_iter().find(is_meant).map(|seat| (seat, None)))
    }
}

//! Taking mail in. It is stored, then sorted by its headers alone, and then read for its seat.
//!
//! Sorting is quick whatever the body holds, and after it a message keeps only its own campaign's
//! turn waiting.

use std::time::Duration;

use chrono::DateTime;
use turnpike_inbox::{Body, Mail, Origin};

use super::replies::Reply;
use crate::app::notices::Audience;
use crate::{
    app::{
        App,
        error::{Error, Result},
        gates::Gate,
        heavy::{Lane, contained},
        limits,
        lock::Locked,
        notices::notify,
    },
    db::{self, inbox::Arrived, letter::Letter, orders::Postmark, seats::Seat},
};

const LONGEST_TRY: Duration = Duration::from_secs(60);
/// How long a GM's own run of a turn waits for the mail that came before it.
const LONGEST_CATCHING_UP: Duration = Duration::from_secs(90);
const GLANCE: Duration = Duration::from_millis(50);
const MOST_BATCHES: usize = 100;

/// What came of one message.
#[derive(Default)]
struct Reading {
    outcome: &'static str,
    identity: Option<[u8; 32]>,
    seat: Option<Seat>,
    answer: Option<Letter>,
}

enum Sorted {
    For(i64),
    Done(Box<Reading>),
}

enum Attempt<T> {
    Done(T),
    Again,
    SetAside,
}

impl Reading {
    fn of_nobody(outcome: &'static str) -> Self {
        Self { outcome, ..Self::default() }
    }
}

impl App {
    pub async fn store_mail(&self, raw: &[u8]) -> Result<()> {
        Ok(db::inbox::store(&self.pool, raw, None).await?)
    }

    /// Reads what has come so far for a campaign, with the mailbox's if that can be reached.
    pub(in crate::app) async fn catch_up_on_mail(&self, campaign: &str) -> Result<()> {
        for _ in 0..MOST_BATCHES {
            if !self.fetch_mail(true).await? {
                break;
            }
        }
        let until = self.campaign(campaign).await?.now;
        let catch_up = async {
            while db::inbox::has_unread(&self.pool, campaign, until).await? {
                if !self.sort_next_mail().await? && !self.read_next_mail(Some(campaign)).await? {
                    tokio::time::sleep(GLANCE).await;
                }
            }
            Ok(())
        };
        let unfinished = |_| {
            Error::Conflict(
                "Mail that may hold orders is still being read. Try again soon.".to_owned(),
            )
        };
        tokio::time::timeout(LONGEST_CATCHING_UP, catch_up).await.map_err(unfinished)?
    }

    /// Returns whether there was any.
    pub async fn sort_next_mail(&self) -> Result<bool> {
        let mut transaction = self.begin_in_queue("the inbox").await?;
        let Some(Arrived { id, raw, .. }) = db::inbox::claim_unsorted(&mut transaction).await?
        else {
            return Ok(false);
        };
        match self.attempt(format!("sorting mail {id}"), contained(self.sort(raw))).await? {
            Attempt::Done(Sorted::For(seat)) => {
                db::inbox::assign(&mut *transaction, id, seat).await?;
                transaction.commit().await?;
                self.mail_sorted.notify_one();
            }
            Attempt::Done(Sorted::Done(reading)) => self.finish(transaction, id, *reading).await?,
            Attempt::SetAside => self.finish(transaction, id, Reading::of_nobody("failed")).await?,
            Attempt::Again => {}
        }
        Ok(true)
    }

    /// Of one campaign, or of any. Returns whether there was any that no other reader has.
    ///
    /// A crash reads it again, and every step then finds its work done.
    pub async fn read_next_mail(&self, campaign: Option<&str>) -> Result<bool> {
        let mut transaction = self.begin_after(Gate::MailReaders).await?;
        let Some((seat, arrived)) = db::inbox::claim(&mut transaction, campaign).await? else {
            return Ok(false);
        };
        let (id, app) = (arrived.id, self.in_lane(Lane::Replies));
        let reading =
            match self.attempt(format!("reading mail {id}"), contained(app.read(arrived))).await? {
                Attempt::Done(reading) => reading,
                Attempt::Again => return Ok(true),
                Attempt::SetAside => self.apologise(seat).await?,
            };
        self.finish(transaction, id, reading).await.map(|()| true)
    }

    /// One that keeps failing, overrunning or ending the process is set aside, and so blocks none
    /// behind it.
    async fn attempt<T>(
        &self,
        task: String,
        step: impl Future<Output = Result<T>>,
    ) -> Result<Attempt<T>> {
        if !self.is_within(&limits::TRIES_A_MAIL, &task).await? {
            tracing::error!("{task} has failed too often, so it is set aside");
            return Ok(Attempt::SetAside);
        }
        match tokio::time::timeout(LONGEST_TRY, step).await {
            Ok(Ok(done)) => return Ok(Attempt::Done(done)),
            Ok(Err(error)) if error.is_outage() => {
                self.refund(&limits::TRIES_A_MAIL, &task).await?;
                return Err(error);
            }
            Ok(Err(error)) => tracing::warn!("{task} failed: {error:#}"),
            Err(_) => tracing::warn!("{task} took over {} s", LONGEST_TRY.as_secs()),
        }
        Ok(Attempt::Again)
    }

    async fn sort(&self, raw: Vec<u8>) -> Result<Sorted> {
        let done = |reading| Ok(Sorted::Done(Box::new(reading)));
        let Some(mail) = self.heavy(move || Ok(Mail::parse(&raw))).await? else {
            return done(Reading::of_nobody("unreadable"));
        };
        match &mail.origin {
            Origin::Automatic => done(Reading::of_nobody("automatic")),
            Origin::Bounce(_) if db::inbox::has_read(&self.pool, &mail.identity).await? => {
                done(Reading::of_nobody("repeat"))
            }
            Origin::Bounce(bounce) => {
                db::outbox::mark_bounced(
                    &self.pool,
                    bounce.token.as_deref(),
                    &bounce.recipients,
                    &bounce.reason,
                )
                .await?;
                done(Reading { identity: Some(mail.identity), ..Reading::of_nobody("bounce") })
            }
            Origin::Person | Origin::Doubtful => match self.sender(&mail, None).await? {
                Some(sender) => Ok(Sorted::For(sender.seat.id)),
                None => done(Reading::of_nobody("stranger")),
            },
        }
    }

    /// The sender is found again, since the seat may have changed hands while the message waited.
    async fn read(&self, Arrived { id, arrived_at, raw }: Arrived) -> Result<Reading> {
        let (mail, raw) = self.heavy(move || Ok((Mail::parse(&raw), raw))).await?;
        let Some(mail) = mail else { return Ok(Reading::of_nobody("unreadable")) };
        if db::inbox::has_read(&self.pool, &mail.identity).await? {
            return Ok(Reading::of_nobody("repeat"));
        }
        let Some(mut sender) = self.sender(&mail, None).await? else {
            return Ok(Reading::of_nobody("stranger"));
        };
        let ours = self.phrases_sent_to(&sender).await?;
        let read = move || {
            let body = Body::read(&raw, &ours.into_iter().collect());
            let named = body.as_ref().ok().and_then(|body| body.campaigns().into_iter().next());
            Ok((body, named))
        };
        let (body, named) = self.heavy_for(&sender.seat, read).await?;
        if sender.sent.is_none() && named.is_some() {
            sender = self.sender(&mail, named.as_ref()).await?.unwrap_or(sender);
        }

        let postmark = Postmark {
            arrived: arrived_at,
            written: mail.date.and_then(DateTime::from_timestamp_secs),
        };
        let (seat, campaign) = (sender.seat.clone(), self.campaign(&sender.seat.campaign).await?);
        let (outcome, answer) =
            Reply::new(self, id, sender, campaign, postmark).answer(&mail, body).await?;
        Ok(Reading { outcome, identity: Some(mail.identity), seat: Some(seat), answer })
    }

    async fn apologise(&self, seat: i64) -> Result<Reading> {
        let text = "A message of yours could not be read, and has been set aside. See on your page \
                    which orders are on file, or send them again as plain text.";
        let is_answered = self.is_within(&limits::IDLE_ANSWERS_A_SEAT, seat).await?;
        let answer = is_answered
            .then(|| Letter::Notice { subject: "not read".to_owned(), text: text.to_owned() });
        Ok(Reading {
            seat: Some(db::seats::get(&self.pool, seat).await?),
            answer,
            ..Reading::of_nobody("failed")
        })
    }

    async fn finish(&self, mut transaction: Locked, id: i64, reading: Reading) -> Result<()> {
        let Reading { outcome, identity, seat, answer } = reading;
        let identity = identity.as_ref().map(|hash| &hash[..]);
        db::inbox::finish(
            &mut *transaction,
            id,
            outcome,
            identity,
            seat.as_ref().map(|seat| seat.id),
        )
        .await?;
        if let Some((seat, answer)) = seat.zip(answer) {
            // A receipt lists what is on file, which may by now be a substitute's.
            let now = db::seats::find(&mut *transaction, seat.id).await?;
            if now.is_some_and(|now| now.email == seat.email) {
                notify(&mut transaction, answer, Audience::Seat(&seat)).await?;
            }
        }
        self.commit(transaction).await?;
        metrics::counter!("turnpike_mail_read_total", "outcome" => outcome).increment(1);
        Ok(())
    }
}

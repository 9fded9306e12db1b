//! Emptying the outbox, with retries. Several senders share it, and never two for one address.

use std::{
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use chrono::{TimeDelta, Utc};
use sqlx::PgConnection;
use tokio::sync::Mutex;
use turnpike_inbox::Phrases;

use crate::{
    app::{App, Lane, Result, compose, contained},
    db::{self, delivery::Queued},
    mail::{Fault, Line, Post, Undelivered},
};

/// Mail servers traditionally give up after about this long.
const PERSEVERANCE: TimeDelta = TimeDelta::days(5);
const LONGEST_WAIT_SECONDS: i32 = 600;
const AFTER_HANGING_SECONDS: i32 = 120;

/// Which letters a sender takes, as the last rank in the outbox that it reaches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    SignIns = 0,
    /// Also receipts, invitations and links that confirm an address.
    Answers = 1,
    Everything = 2,
}

/// What this process's senders share.
pub struct PostRoom {
    app: App,
    post: Post,
    state: Mutex<State>,
}

struct State {
    /// The addresses that are being written to, each for as long as its sender holds it.
    busy: Vec<Weak<str>>,
    /// How often in a row the server itself has failed, and when it is next tried.
    failures: i32,
    resting_until: Instant,
}

impl PostRoom {
    pub fn new(app: &App, post: Post) -> Self {
        let state = State { busy: Vec::new(), failures: 0, resting_until: Instant::now() };
        Self { app: app.in_lane(Lane::Letters), post, state: Mutex::new(state) }
    }

    /// Tries one message. Returns whether there was one.
    ///
    /// A crash between sending and committing sends it again, under the same `Message-ID`.
    pub async fn send_next(&self, round: Round, line: &mut Line) -> Result<bool> {
        let mut transaction = self.app.pool.begin().await?;
        let Some((queued, _address, failures)) = self.claim(&mut transaction, round).await? else {
            drop(transaction);
            line.hang_up().await;
            return Ok(false);
        };
        let sent = self.send(&queued, line).await;
        metrics::counter!("turnpike_mail_tried_total", "sent" => sent.is_ok().to_string())
            .increment(1);
        let is_down = sent.as_ref().is_err_and(|failure| failure.fault == Fault::Server);
        match sent {
            Ok(Some(phrases)) => {
                db::delivery::mark_sent(&mut *transaction, queued.id, &phrases.to_bytes()).await?
            }
            Ok(None) => db::delivery::discard(&mut *transaction, queued.id).await?,
            Err(failure) => note_failure(&mut transaction, &queued, failure).await?,
        }
        self.state.lock().await.rest_after(if is_down { failures + 1 } else { 0 });
        transaction.commit().await?;
        Ok(true)
    }

    /// With the hold on its address, and the server's failures so far.
    async fn claim(
        &self,
        db: &mut PgConnection,
        round: Round,
    ) -> Result<Option<(Queued, Arc<str>, i32)>> {
        let mut state = self.state.lock().await;
        if Instant::now() < state.resting_until {
            return Ok(None);
        }
        state.busy.retain(|address| address.strong_count() > 0);
        let busy = Vec::from_iter(
            state.busy.iter().filter_map(Weak::upgrade).map(|address| address.to_string()),
        );
        let Some(queued) = db::delivery::claim(db, round as i16, &busy).await? else {
            return Ok(None);
        };
        let (address, failures) = (Arc::from(queued.recipient.as_str()), state.failures);
        state.busy.push(Arc::downgrade(&address));
        // A server that has been failing is tried by one sender, while the others rest on.
        state.rest_after(failures);
        Ok(Some((queued, address, failures)))
    }

    /// `None` if it was out of date.
    async fn send(&self, queued: &Queued, line: &mut Line) -> Result<Option<Phrases>, Undelivered> {
        self.post.open(line).await?;
        let written = contained(async { Ok(compose(&self.app, &self.post, queued).await?) }).await;
        let unwritten = |error| Undelivered {
            reason: format!("it could not be written: {error:#}"),
            fault: Fault::Letter,
        };
        let Some((message, phrases)) = written.map_err(unwritten)? else { return Ok(None) };
        self.post.send(line, message).await.map(|()| Some(phrases))
    }
}

impl State {
    fn rest_after(&mut self, failures: i32) {
        let seconds = if failures == 0 { 0 } else { wait_after(failures) };
        (self.failures, self.resting_until) =
            (failures, Instant::now() + Duration::from_secs(seconds.unsigned_abs().into()));
    }
}

async fn note_failure(
    db: &mut PgConnection,
    queued: &Queued,
    Undelivered { reason, fault }: Undelivered,
) -> Result<()> {
    let (reason, wait) = (reason.replace('\0', ""), wait_after(queued.attempts + 1));
    let retry_in = match fault {
        Fault::Final => None,
        Fault::Letter => Some(wait),
        Fault::Hanging => Some(wait.max(AFTER_HANGING_SECONDS)),
        // All senders rest instead, and the letters keep their order.
        Fault::Server => Some(0),
    };
    let retry_in = retry_in.filter(|_| Utc::now() - queued.queued_at < PERSEVERANCE);
    tracing::warn!(letter = queued.id, ?fault, "mail was not delivered: {reason}");
    db::delivery::mark_failed(&mut *db, queued.id, &reason, retry_in).await?;
    match fault {
        Fault::Server => db::delivery::put_off(db, None, &reason, 0).await?,
        Fault::Hanging => {
            db::delivery::put_off(db, Some(&queued.recipient), &reason, AFTER_HANGING_SECONDS)
                .await?
        }
        Fault::Letter | Fault::Final => {}
    }
    Ok(())
}

/// In seconds: 2, and then twice as long each time.
fn wait_after(failures: i32) -> i32 {
    (1 << failures.min(16)).min(LONGEST_WAIT_SECONDS)
}

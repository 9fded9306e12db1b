//! Emptying the hooks' part of the outbox. Each hook gets its letters in order, one at a time.

use std::sync::Arc;

use chrono::{TimeDelta, Utc};
use serde_json::json;
use tokio::sync::Semaphore;

use crate::{
    app::{App, Lane, Result, contained},
    db::{self, hooks::Posting, letter::Occasion},
    hooks::{HookSender, Refused, Sequel},
};

/// So many slow hooks at once keep the rest waiting. They hold no connection to the database.
const MOST_AT_ONCE: usize = 64;
/// Longer than a try can take, so that only a process which died leaves a claim to lapse.
const CLAIM_SECONDS: i32 = 90;
const PERSEVERANCE: TimeDelta = TimeDelta::days(1);
const LONGEST_WAIT_SECONDS: i32 = 3_600;

#[derive(Clone)]
pub struct HookRoom {
    app: App,
    sender: Arc<HookSender>,
    room: Arc<Semaphore>,
}

impl HookRoom {
    pub fn new(app: &App, sender: HookSender) -> Self {
        let room = Arc::new(Semaphore::new(MOST_AT_ONCE));
        Self { app: app.in_lane(Lane::Letters), sender: sender.into(), room }
    }

    /// Starts on one letter. Returns whether there was one, and room for it.
    pub async fn start_next(&self) -> Result<bool> {
        let Ok(place) = self.room.clone().try_acquire_owned() else { return Ok(false) };
        let Some(posting) = db::hooks::claim(&self.app.pool, CLAIM_SECONDS).await? else {
            return Ok(false);
        };
        let room = self.clone();
        tokio::spawn(async move {
            if let Err(error) = room.deliver(&posting).await {
                tracing::warn!(hook = posting.hook, "a letter will be tried again: {error:#}");
            }
            drop(place);
        });
        Ok(true)
    }

    async fn deliver(&self, posting: &Posting) -> Result<()> {
        let pool = &self.app.pool;
        let (hook, note) = match contained(self.app.write_note(posting)).await {
            Ok(Some(written)) => written,
            Ok(None) => return Ok(db::delivery::discard(pool, posting.id).await?),
            Err(error) if error.is_outage() => return Err(error),
            Err(error) => {
                tracing::error!(hook = posting.hook, "a letter could not be written: {error:#}");
                return Ok(db::delivery::discard(pool, posting.id).await?);
            }
        };
        let sent = self.sender.send(&hook, &note).await;
        metrics::counter!("turnpike_hooks_tried_total", "sent" => sent.is_ok().to_string())
            .increment(1);
        let (reason, next) = sent.err().map(|Refused { reason, next }| (reason, next)).unzip();
        db::hooks::note(pool, hook.id, reason.as_deref(), next == Some(Sequel::StopTheHook))
            .await?;
        let is_worth_it =
            Utc::now() - posting.queued_at < PERSEVERANCE && note.kind != json!(Occasion::Test);
        match next.zip(reason) {
            Some((Sequel::TryAgain(asked), reason)) if is_worth_it => {
                let backed_off = (2 << posting.attempts.min(16)).min(LONGEST_WAIT_SECONDS);
                let wait = asked.unwrap_or(0).clamp(backed_off, 24 * LONGEST_WAIT_SECONDS);
                Ok(db::delivery::mark_failed(pool, posting.id, &reason, Some(wait)).await?)
            }
            _ => Ok(db::delivery::discard(pool, posting.id).await?),
        }
    }
}

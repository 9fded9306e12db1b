//! Emptying the outbox, with retries.

use chrono::{TimeDelta, Utc};

use crate::{
    app::{App, Result},
    db,
    mail::{self, Post, Undelivered},
};

/// Mail servers traditionally give up after about this long.
const PERSEVERANCE: TimeDelta = TimeDelta::days(5);
const LONGEST_WAIT_SECONDS: i32 = 600;

/// Tries one message. Returns whether there was one.
///
/// A crash between sending and committing sends it again, under the same `Message-ID`.
pub async fn send_next(app: &App, post: &Post) -> Result<bool> {
    let mut transaction = app.pool.begin().await?;
    let Some(queued) = db::outbox::claim(&mut transaction).await? else { return Ok(false) };
    let sent = match mail::compose(app, post, &queued).await {
        Ok(message) => post.send(message).await,
        Err(error) => Err(Undelivered { reason: format!("it could not be written: {error:#}"), is_final: false }),
    };
    metrics::counter!("turnpike_mail_tried_total", "sent" => sent.is_ok().to_string()).increment(1);
    match sent {
        Ok(()) => db::outbox::mark_sent(&mut *transaction, queued.id).await?,
        Err(Undelivered { reason, is_final }) => {
            let worth_retrying = !is_final && Utc::now() - queued.queued_at < PERSEVERANCE;
            let retry_in = worth_retrying.then(|| (2 << queued.attempts.min(16)).min(LONGEST_WAIT_SECONDS));
            tracing::warn!(letter = queued.id, retry_in, "mail was not delivered: {reason}");
            db::outbox::mark_failed(&mut *transaction, queued.id, &reason.replace('\0', ""), retry_in).await?;
        }
    }
    transaction.commit().await?;
    Ok(true)
}

//! The outbox as its senders see it: what goes next, and what became of it.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as};

pub struct Queued {
    pub id: i64,
    pub message_id: String,
    pub recipient: String,
    pub seat: Option<i64>,
    pub turn: Option<i64>,
    /// Parsed by the sender, so that one which can't be doesn't block those behind it.
    pub letter: serde_json::Value,
    pub attempts: i32,
    pub queued_at: DateTime<Utc>,
}

/// Locks the most urgent message that is due, up to a rank and not to these addresses. If the
/// sender dies, the lock goes and another tries.
pub async fn claim(
    db: &mut PgConnection,
    last_rank: i16,
    busy: &[String],
) -> Result<Option<Queued>> {
    query_as!(
        Queued,
        r#"select id, message_id::text as "message_id!", recipient, seat, turn, letter, attempts,
               queued_at
           from outbox
           where state = 'waiting' and due_at <= now() and hook is null and rank <= $1
             and recipient <> all($2)
           order by rank, id limit 1 for no key update skip locked"#,
        last_rank,
        busy,
    )
    .fetch_optional(db)
    .await
}

pub async fn mark_sent(db: impl PgExecutor<'_>, id: i64, phrases: &[u8]) -> Result<()> {
    query!(
        "update outbox
         set state = 'sent', attempts = attempts + 1, last_error = null, phrases = $2
         where id = $1",
        id,
        phrases
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Tries again after so many seconds, or with `None` gives up.
pub async fn mark_failed(
    db: impl PgExecutor<'_>,
    id: i64,
    error: &str,
    retry_in: Option<i32>,
) -> Result<()> {
    query!(
        "update outbox
         set attempts = attempts + 1, last_error = $2,
             state = case when $3::int is null then 'failed' else 'waiting' end,
             due_at = clock_timestamp() + coalesce($3, 0) * interval '1 second'
         where id = $1",
        id,
        error,
        retry_in,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Notes why the waiting messages to one address, or to all, can't go, and keeps them back for so
/// many seconds.
pub async fn put_off(
    db: impl PgExecutor<'_>,
    recipient: Option<&str>,
    error: &str,
    seconds: i32,
) -> Result<()> {
    query!(
        "update outbox
         set last_error = $2,
             due_at = greatest(due_at, clock_timestamp() + $3::int * interval '1 second')
         where id in (
             select id
             from outbox
             where state = 'waiting' and hook is null and (recipient = $1) is not false
               and ($3 > 0 or last_error is distinct from $2)
             for no key update skip locked
         )",
        recipient,
        error,
        seconds,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn discard(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("delete from outbox where id = $1", id).execute(db).await?;
    Ok(())
}

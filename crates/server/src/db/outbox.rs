use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, types::Json};

/// What a queued message is to say. Stored, so a variant is never removed or renamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Letter {
    SignIn,
    Invitation,
    Report { turn: i32 },
    Notice { subject: String, text: String },
}

pub struct Queued {
    pub id: i64,
    pub message_id: String,
    pub recipient: String,
    pub seat: Option<i64>,
    /// Parsed by the sender, so that one which can't be doesn't block those behind it.
    pub letter: serde_json::Value,
    pub attempts: i32,
    pub queued_at: DateTime<Utc>,
}

/// A seat's latest message, when it has not gone out.
pub struct Undelivered {
    pub seat: i64,
    pub given_up: bool,
    pub error: String,
}

pub async fn queue(db: impl PgExecutor<'_>, recipient: &str, seat: Option<i64>, letter: &Letter) -> Result<()> {
    query!("insert into outbox (recipient, seat, letter) values ($1, $2, $3)", recipient, seat, Json(letter) as _)
        .execute(db)
        .await?;
    Ok(())
}

/// Queues a letter for each of a campaign's seats that has an address.
pub async fn queue_for_all(db: impl PgExecutor<'_>, campaign: &str, letter: &Letter) -> Result<()> {
    query!(
        "insert into outbox (recipient, seat, letter)
         select email, id, $2 from seats where campaign = $1 and email is not null order by id",
        campaign,
        Json(letter) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Locks the next message that is due. If the sender dies, the lock goes and another tries.
pub async fn claim(db: &mut PgConnection) -> Result<Option<Queued>> {
    query_as!(
        Queued,
        r#"select id, message_id::text as "message_id!", recipient, seat, letter, attempts, queued_at
           from outbox where state = 'waiting' and due_at <= now()
           order by due_at, id limit 1 for no key update skip locked"#
    )
    .fetch_optional(db)
    .await
}

pub async fn mark_sent(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("update outbox set state = 'sent', attempts = attempts + 1, last_error = null where id = $1", id)
        .execute(db)
        .await?;
    Ok(())
}

/// Tries again after so many seconds, or with `None` gives up.
pub async fn mark_failed(db: impl PgExecutor<'_>, id: i64, error: &str, retry_in: Option<i32>) -> Result<()> {
    query!(
        "update outbox set attempts = attempts + 1, last_error = $2,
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

/// Drops what has not gone to a seat's former address. A message that is being sent this moment is left alone.
pub async fn cancel(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!("delete from outbox where id in (select id from outbox where seat = $1 and state <> 'sent' for update skip locked)", seat)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn undelivered(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Undelivered>> {
    query_as!(
        Undelivered,
        r#"select s.id as seat, latest.state = 'failed' as "given_up!", latest.last_error as "error!"
           from seats s, lateral (select * from outbox where seat = s.id order by id desc limit 1) latest
           where s.campaign = $1 and latest.last_error is not null"#,
        campaign,
    )
    .fetch_all(db)
    .await
}

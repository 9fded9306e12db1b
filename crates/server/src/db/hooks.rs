//! Webhooks, and their part of the outbox.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgExecutor, Result, query, query_as, types::Json};
use utoipa::ToSchema;

use super::letter::Letter;

/// No `Debug`, since its address is a secret.
pub struct Hook {
    pub id: i64,
    pub campaign: String,
    /// `None` for the channel that all share.
    pub seat: Option<i64>,
    pub service: Service,
    pub url: String,
    pub secret: String,
    pub stopped: bool,
    pub tried_at: Option<DateTime<Utc>>,
    pub error: Option<String>,
    /// How many letters it has yet to be sent.
    pub waiting: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Service {
    Discord,
    Slack,
    Json,
}

/// A letter on its way to a hook.
pub struct Posting {
    pub id: i64,
    pub hook: i64,
    pub campaign: String,
    pub message_id: String,
    pub turn: Option<i64>,
    pub letter: serde_json::Value,
    pub attempts: i32,
    pub queued_at: DateTime<Utc>,
}

pub async fn of_campaign(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Hook>> {
    query_as!(
        Hook,
        r#"select id, campaign, seat, service as "service: _", url, secret, stopped, tried_at,
               error, (select count(*) from outbox where hook = h.id) as "waiting!"
           from hooks h
           where campaign = $1"#,
        campaign
    )
    .fetch_all(db)
    .await
}

pub async fn insert(
    db: impl PgExecutor<'_>,
    campaign: &str,
    seat: Option<i64>,
    service: Service,
    url: &str,
    secret: &str,
) -> Result<()> {
    query!(
        "insert into hooks (campaign, seat, service, url, secret) values ($1, $2, $3, $4, $5)",
        campaign,
        seat,
        service as _,
        url,
        secret
    )
    .execute(db)
    .await?;
    Ok(())
}

/// What waits for it goes too.
pub async fn delete(db: impl PgExecutor<'_>, campaign: &str, seat: Option<i64>) -> Result<()> {
    query!(
        "delete from hooks where campaign = $1 and seat is not distinct from $2",
        campaign,
        seat
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn delete_of_seat(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!("delete from hooks where seat = $1", seat).execute(db).await?;
    Ok(())
}

pub async fn delete_of_person(db: impl PgExecutor<'_>, email: &str) -> Result<()> {
    query!("delete from hooks where seat in (select id from seats where email = $1)", email)
        .execute(db)
        .await?;
    Ok(())
}

/// A copy for the hook of each of these seats, and for this campaign's channel, where they have
/// one. Only `notify` calls this.
pub async fn queue(
    db: impl PgExecutor<'_>,
    seats: &[i64],
    channel: Option<&str>,
    letter: &Letter,
) -> Result<()> {
    query!(
        "insert into outbox (recipient, hook, letter, turn)
         select '', h.id, $3, (select id from turns where campaign = h.campaign and state = 'open')
         from hooks h
         where (seat = any($1) or seat is null and campaign = $2) and not stopped
         for key share of h",
        seats,
        channel,
        Json(letter) as _
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Takes some hook's first letter, or a test, and keeps other senders from it for so many seconds.
/// No lock is held meanwhile, so a slow hook ties up no connection.
pub async fn claim(db: impl PgExecutor<'_>, seconds: i32) -> Result<Option<Posting>> {
    query_as!(
        Posting,
        r#"update outbox o set due_at = now() + $1::int * interval '1 second'
           from hooks h
           where h.id = o.hook
             and o.id = (
                 select id
                 from outbox next
                 where hook is not null and due_at <= now()
                   and (
                       letter->>'occasion' = 'hook.test'
                       or not exists (select from outbox where hook = next.hook and id < next.id)
                   )
                 order by attempts, id limit 1 for no key update skip locked
             )
           returning o.id, h.id as hook, h.campaign, message_id::text as "message_id!", turn,
               letter, attempts, queued_at"#,
        seconds
    )
    .fetch_optional(db)
    .await
}

/// Notes how the last try went. A hook that is stopped loses what waited for it.
pub async fn note(
    db: impl PgExecutor<'_>,
    hook: i64,
    error: Option<&str>,
    stop: bool,
) -> Result<()> {
    query!(
        "with noted as (
             update hooks set tried_at = now(), error = $2, stopped = $3 where id = $1 returning id
         )
         delete from outbox
         where hook in (table noted) and $3",
        hook,
        error,
        stop
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Each campaign that has a failing hook, with the reason.
pub async fn failing(db: impl PgExecutor<'_>) -> Result<Vec<(String, String)>> {
    let found =
        query!(r#"select distinct campaign, error as "error!" from hooks where error is not null"#);
    Ok(found.fetch_all(db).await?.into_iter().map(|row| (row.campaign, row.error)).collect())
}

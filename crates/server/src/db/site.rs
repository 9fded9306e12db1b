//! The whole server's address, and what is waiting or stuck on it.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};
use utoipa::ToSchema;

pub async fn public_url(db: impl PgExecutor<'_>) -> Result<String> {
    query_scalar!("select public_url from site").fetch_one(db).await
}

pub async fn set_public_url(db: impl PgExecutor<'_>, url: &str) -> Result<()> {
    query!(
        "insert into site (public_url) values ($1)
         on conflict (single) do update set public_url = $1",
        url
    )
    .execute(db)
    .await?;
    Ok(())
}

/// How much is waiting or stuck.
#[derive(Serialize, ToSchema)]
pub struct Backlog {
    pub campaigns: i64,
    pub held: i64,
    pub due: i64,
    pub outgoing: i64,
    /// For webhooks.
    pub posts: i64,
    pub incoming: i64,
}

pub async fn backlog(db: impl PgExecutor<'_>) -> Result<Backlog> {
    query_as!(
        Backlog,
        r#"select (select count(*) from campaigns where result is null) as "campaigns!",
               (select count(*) from campaigns where trouble is not null) as "held!",
               (select count(*) from closings where closes_at <= now()) as "due!",
               (select count(*) from outbox where state = 'waiting' and hook is null)
                   as "outgoing!",
               (select count(*) from outbox where state = 'waiting' and hook is not null)
                   as "posts!",
               (select count(*) from inbox where outcome is null) as "incoming!""#
    )
    .fetch_one(db)
    .await
}

/// Letters that have not arrived, for one reason.
#[derive(Serialize, ToSchema)]
pub struct StuckMail {
    pub recipient: String,
    /// `waiting`, `failed` or `bounced`.
    pub state: String,
    pub error: String,
    pub letters: i64,
    pub since: DateTime<Utc>,
}

/// Those of the last week, the latest first.
pub async fn stuck_mail(db: impl PgExecutor<'_>, most: i64) -> Result<Vec<StuckMail>> {
    query_as!(
        StuckMail,
        r#"select recipient, state, last_error as "error!", count(*) as "letters!",
               min(queued_at) as "since!"
           from outbox
           where last_error is not null and hook is null and queued_at > now() - interval '7 days'
           group by 1, 2, 3
           order by max(queued_at) desc limit $1"#,
        most
    )
    .fetch_all(db)
    .await
}

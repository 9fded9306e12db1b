//! Mail that has come in.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

pub struct Arrived {
    pub id: i64,
    pub arrived_at: DateTime<Utc>,
    pub raw: Vec<u8>,
}

/// Without a time, it has arrived just now.
pub async fn store(db: impl PgExecutor<'_>, raw: &[u8], arrived_at: Option<DateTime<Utc>>) -> Result<()> {
    query!("insert into inbox (raw, arrived_at) values ($1, least($2, now()))", raw, arrived_at).execute(db).await?;
    Ok(())
}

/// Locks the first unread message. Another reader waits rather than skip it, so mail is read in order of arrival.
pub async fn claim(db: &mut PgConnection) -> Result<Option<Arrived>> {
    query_as!(
        Arrived,
        r#"select id, arrived_at, raw as "raw!" from inbox where outcome is null
           order by arrived_at, id limit 1 for no key update"#
    )
    .fetch_optional(db)
    .await
}

pub async fn has_read(db: impl PgExecutor<'_>, identity: &[u8]) -> Result<bool> {
    query_scalar!(r#"select exists (select from inbox where identity = $1) as "found!""#, identity).fetch_one(db).await
}

pub async fn finish(
    db: impl PgExecutor<'_>,
    id: i64,
    outcome: &str,
    identity: Option<&[u8]>,
    seat: Option<i64>,
) -> Result<()> {
    query!(
        "update inbox set outcome = $2, identity = $3, seat = $4,
         raw = case when $4::bigint is not null or $2 = 'failed' then raw end
         where id = $1",
        id,
        outcome,
        identity,
        seat,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A seat's own mail is kept with its campaign.
pub async fn delete_old_strays(db: impl PgExecutor<'_>) -> Result<()> {
    query!("delete from inbox where seat is null and outcome is not null and arrived_at < now() - interval '30 days'")
        .execute(db)
        .await?;
    Ok(())
}

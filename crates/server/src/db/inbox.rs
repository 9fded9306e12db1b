//! Mail that has come in.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

pub struct Arrived {
    pub id: i64,
    pub arrived_at: DateTime<Utc>,
    pub raw: Vec<u8>,
}

/// Without a time, it has arrived just now.
pub async fn store(
    db: impl PgExecutor<'_>,
    raw: &[u8],
    arrived_at: Option<DateTime<Utc>>,
) -> Result<()> {
    query!("insert into inbox (raw, arrived_at) values ($1, least($2, now()))", raw, arrived_at)
        .execute(db)
        .await?;
    Ok(())
}

/// Locks the first message that has no seat yet. Another sorter waits rather than skip it, so the
/// order is kept.
pub async fn claim_unsorted(db: &mut PgConnection) -> Result<Option<Arrived>> {
    query_as!(
        Arrived,
        r#"select id, arrived_at, raw as "raw!"
           from inbox
           where outcome is null and seat is null
           order by arrived_at, id limit 1 for no key update"#
    )
    .fetch_optional(db)
    .await
}

pub async fn assign(db: impl PgExecutor<'_>, id: i64, seat: i64) -> Result<()> {
    query!("update inbox set seat = $2 where id = $1", id, seat).execute(db).await?;
    Ok(())
}

/// Locks some seat's first unread message. The seat with the fewest goes first, so a flood keeps
/// only itself waiting. Each campaign offers one, so that a campaign whose lock is taken holds up
/// only one reader.
pub async fn claim(
    db: &mut PgConnection,
    campaign: Option<&str>,
) -> Result<Option<(i64, Arrived)>> {
    let found = query!(
        r#"with firsts as (
               select distinct on (s.campaign)
                   (array_agg(i.id order by i.arrived_at, i.id))[1] as id, count(*) as unread
               from inbox i
               join seats s on s.id = i.seat
               where i.outcome is null and (s.campaign = $1) is not false
               group by s.id
               order by s.campaign, unread, min(i.arrived_at), s.id
           )
           select id, arrived_at, raw as "raw!", seat as "seat!"
           from inbox
           join firsts using (id)
           where outcome is null
           order by unread, arrived_at limit 1 for no key update of inbox skip locked"#,
        campaign
    );
    let found = found.fetch_optional(db).await?;
    Ok(found
        .map(|row| (row.seat, Arrived { id: row.id, arrived_at: row.arrived_at, raw: row.raw })))
}

/// Whether mail that had arrived by then, and is or may be a campaign's, has yet to be read.
pub async fn has_unread(
    db: impl PgExecutor<'_>,
    campaign: &str,
    until: DateTime<Utc>,
) -> Result<bool> {
    query_scalar!(
        r#"select exists (
               select from inbox
               where outcome is null and arrived_at <= $2
                 and (seat is null or seat in (select id from seats where campaign = $1))
           ) as "found!""#,
        campaign,
        until
    )
    .fetch_one(db)
    .await
}

pub async fn has_read(db: impl PgExecutor<'_>, identity: &[u8]) -> Result<bool> {
    query_scalar!(r#"select exists (select from inbox where identity = $1) as "found!""#, identity)
        .fetch_one(db)
        .await
}

pub async fn finish(
    db: impl PgExecutor<'_>,
    id: i64,
    outcome: &str,
    identity: Option<&[u8]>,
    seat: Option<i64>,
) -> Result<()> {
    query!(
        "update inbox
         set outcome = $2, identity = $3, seat = $4,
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
    query!(
        "delete from inbox
         where seat is null and outcome is not null and arrived_at < now() - interval '30 days'"
    )
    .execute(db)
    .await?;
    Ok(())
}

//! How far the IMAP mailbox has been read.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

pub struct Bookmark {
    pub uid_validity: Option<i64>,
    pub last_uid: i64,
    pub fetched_until: DateTime<Utc>,
    pub now: DateTime<Utc>,
}

/// Says which mailbox the turns must wait for, if any.
pub async fn set_up(db: &mut PgConnection, name: Option<&str>) -> Result<()> {
    query!("delete from mailbox where name is distinct from $1", name).execute(&mut *db).await?;
    query!("insert into mailbox (name) select $1::text where $1 is not null on conflict do nothing", name)
        .execute(db)
        .await?;
    Ok(())
}

/// Locks the bookmark if it is time to look: twice a minute, and at once when a turn waits.
pub async fn claim(db: &mut PgConnection, at_once: bool) -> Result<Option<Bookmark>> {
    query_as!(
        Bookmark,
        r#"select uid_validity, last_uid, fetched_until, now() as "now!" from mailbox
           where $1 or (tried_at between now() - interval '30 s' and now()) is not true
              or tried_at < now() - interval '3 s' and exists (select from closings
                where closes_at between fetched_until and now())
           for no key update"#,
        at_once
    )
    .fetch_optional(db)
    .await
}

pub async fn save(db: impl PgExecutor<'_>, bookmark: &Bookmark, error: Option<&str>) -> Result<()> {
    query!(
        "update mailbox set uid_validity = $1, last_uid = $2, fetched_until = $3, error = $4,
                            tried_at = case when $4::text is not null or $3 = now() then clock_timestamp() end",
        bookmark.uid_validity,
        bookmark.last_uid,
        bookmark.fetched_until,
        error,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Why the last look failed.
pub async fn error(db: impl PgExecutor<'_>) -> Result<Option<String>> {
    Ok(query_scalar!("select error from mailbox").fetch_optional(db).await?.flatten())
}

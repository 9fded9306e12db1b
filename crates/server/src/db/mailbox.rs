//! How far the IMAP mailbox has been read.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar, types::Json};

pub struct Bookmark {
    pub uid_validity: Option<i64>,
    pub last_uid: i64,
    pub refusals: Json<Refusals>,
    pub fetched_until: DateTime<Utc>,
    pub now: DateTime<Utc>,
}

/// Messages up to the bookmark that the server would not hand over. Stored, so no key is renamed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Refusals {
    /// By UID, how often each was refused while the server handed over others.
    pub tries: BTreeMap<i64, u32>,
    /// The last that it did hand over.
    pub last_fetched: Option<i64>,
}

/// Says which mailbox the turns must wait for, if any.
pub async fn set_up(db: &mut PgConnection, name: Option<&str>) -> Result<()> {
    query!("delete from mailbox where name is distinct from $1", name).execute(&mut *db).await?;
    query!(
        "insert into mailbox (name) select $1::text where $1 is not null on conflict do nothing",
        name
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Locks the bookmark if it is time to look: twice a minute, and at once when a turn waits.
pub async fn claim(db: &mut PgConnection, at_once: bool) -> Result<Option<Bookmark>> {
    query_as!(
        Bookmark,
        r#"select uid_validity, last_uid, refusals as "refusals: _", fetched_until, now() as "now!"
           from mailbox
           where $1
             or (tried_at between now() - interval '30 s' and now()) is not true
             or tried_at < now() - interval '3 s'
               and exists (select from closings where closes_at between fetched_until and now())
           for no key update"#,
        at_once
    )
    .fetch_optional(db)
    .await
}

pub async fn save(db: impl PgExecutor<'_>, bookmark: &Bookmark, error: Option<&str>) -> Result<()> {
    query!(
        "update mailbox
         set uid_validity = $1, last_uid = $2, fetched_until = $3, error = $4, refusals = $5,
             tried_at = case when $4::text is not null or $3 = now() then clock_timestamp() end",
        bookmark.uid_validity,
        bookmark.last_uid,
        bookmark.fetched_until,
        error,
        bookmark.refusals as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Why the last look failed.
pub async fn error(db: impl PgExecutor<'_>) -> Result<Option<String>> {
    Ok(query_scalar!("select error from mailbox").fetch_optional(db).await?.flatten())
}

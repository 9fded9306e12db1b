//! The worlds that are kept in the editor. `organiser` is `None` for the host's.

use chrono::{DateTime, Utc};
use serde_json::Value;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};

#[derive(Clone)]
pub struct KeptWorld {
    pub id: i64,
    pub name: String,
    pub revision: i32,
    /// Its last step that has not been undone.
    pub step: i64,
    pub picture_area: Option<Value>,
    pub picture_revision: i32,
    pub changed_at: DateTime<Utc>,
}

pub struct LastChange {
    pub revision: i32,
    pub stamp: Option<String>,
}

/// One of somebody's, or all of them with the latest first.
pub async fn list(
    db: impl PgExecutor<'_>,
    organiser: Option<&str>,
    id: Option<i64>,
) -> Result<Vec<KeptWorld>> {
    query_as!(
        KeptWorld,
        r#"select id, name, revision, picture_area, picture_revision, changed_at,
               (select max(s.id) from world_steps s where world = w.id and s.id <= head) as "step!"
           from worlds w
           where organiser is not distinct from $1 and (id = $2) is not false
           order by changed_at desc"#,
        organiser,
        id
    )
    .fetch_all(db)
    .await
}

pub async fn insert(db: impl PgExecutor<'_>, organiser: Option<&str>) -> Result<i64> {
    query_scalar!("insert into worlds (organiser, name) values ($1, '') returning id", organiser)
        .fetch_one(db)
        .await
}

pub async fn lock(
    db: impl PgExecutor<'_>,
    organiser: Option<&str>,
    id: i64,
) -> Result<Option<LastChange>> {
    query_as!(
        LastChange,
        "select revision, stamp
         from worlds
         where organiser is not distinct from $1 and id = $2
         for update",
        organiser,
        id
    )
    .fetch_optional(db)
    .await
}

pub async fn count_change(db: impl PgExecutor<'_>, id: i64, stamp: &str) -> Result<()> {
    query!(
        "update worlds set revision = revision + 1, stamp = $2, changed_at = now() where id = $1",
        id,
        stamp
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn rename(db: impl PgExecutor<'_>, id: i64, name: &str) -> Result<()> {
    query!("update worlds set name = $2 where id = $1", id, name).execute(db).await?;
    Ok(())
}

pub async fn delete(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("delete from worlds where id = $1", id).execute(db).await?;
    Ok(())
}

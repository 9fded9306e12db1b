//! Turns and their reports.

use chrono::{DateTime, Utc};
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};
use turnpike_engine::ENGINE_VERSION;

pub struct StoredWorld {
    pub scenario: String,
    pub snapshot: String,
}

/// Each reader's faction (`None` for the GM) and report.
pub type Reports = Vec<(Option<String>, String)>;

pub async fn open(
    db: impl PgExecutor<'_>,
    campaign: &str,
    number: i32,
    snapshot: &str,
    seed: &str,
    deadline: Option<DateTime<Utc>>,
) -> Result<i64> {
    query_scalar!(
        "insert into turns (campaign, number, state, snapshot, seed, deadline) values ($1, $2, 'open', $3, $4, $5) returning id",
        campaign,
        number,
        snapshot,
        seed,
        deadline,
    )
    .fetch_one(db)
    .await
}

pub async fn publish(db: impl PgExecutor<'_>, turn: i64, events: &str, reports: Reports) -> Result<()> {
    let (factions, reports): (Vec<_>, Vec<_>) = reports.into_iter().unzip();
    query!(
        "with turn as (
             update turns set state = 'published', published_at = now(), engine_version = $2, events = $3 where id = $1
         )
         insert into reports select $1, * from unnest($4::text[], $5::text[])",
        turn,
        ENGINE_VERSION,
        events,
        &factions as &[Option<String>],
        &reports,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn world(db: impl PgExecutor<'_>, turn: i64) -> Result<StoredWorld> {
    query_as!(
        StoredWorld,
        "select scenario, snapshot from turns t join campaigns c on c.id = t.campaign where t.id = $1",
        turn
    )
    .fetch_one(db)
    .await
}

pub async fn seed(db: impl PgExecutor<'_>, turn: i64) -> Result<String> {
    query_scalar!("select seed from turns where id = $1", turn).fetch_one(db).await
}

/// The live attempt at a turn.
pub async fn id(db: impl PgExecutor<'_>, campaign: &str, number: i32) -> Result<Option<i64>> {
    query_scalar!("select id from turns where campaign = $1 and number = $2 and state <> 'abandoned'", campaign, number)
        .fetch_optional(db)
        .await
}

pub async fn report(
    db: impl PgExecutor<'_>,
    campaign: &str,
    number: i32,
    faction: Option<&str>,
) -> Result<Option<String>> {
    query_scalar!(
        "select report from reports r join turns t on t.id = r.turn
         where t.campaign = $1 and t.number = $2 and t.state = 'published' and coalesce(r.faction, '') = coalesce($3, '')",
        campaign,
        number,
        faction,
    )
    .fetch_optional(db)
    .await
}

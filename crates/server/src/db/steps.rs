//! A world's history, as steps that can be undone.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

const STROKES_A_CHECKPOINT: i64 = 20;
/// Whichever is reached first, the steps before it are forgotten.
const MOST_CHECKPOINTS: i64 = 50;
const MOST_BYTES: i64 = 64 << 20;

pub struct Step {
    pub id: i64,
    pub stroke: Option<String>,
    pub scenario: Option<String>,
}

pub struct Entry {
    pub id: i64,
    pub summary: String,
    pub is_stroke: bool,
    pub made_at: DateTime<Utc>,
}

/// Those that had been undone can then no longer be redone.
pub async fn add(
    db: impl PgExecutor<'_>,
    world: i64,
    summary: &str,
    stroke: Option<&str>,
    scenario: Option<&str>,
) -> Result<()> {
    query!(
        "with undone as (delete from world_steps where world = $1 and id > (select head from worlds where id = $1)),
              new as (insert into world_steps (world, summary, stroke, scenario, checkpoint)
                      values ($1, $2, $3, $4, $4::text is not null) returning id)
         update worlds set head = (table new) where id = $1",
        world,
        summary,
        stroke,
        scenario
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn undo(db: impl PgExecutor<'_>, world: i64) -> Result<()> {
    query!(
        "update worlds w set head = coalesce(
             (select id from world_steps where world = $1 and id <= w.head order by id desc offset 1 limit 1), head)
         where id = $1",
        world
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn redo(db: impl PgExecutor<'_>, world: i64) -> Result<()> {
    query!(
        "update worlds w set head = coalesce((select min(id) from world_steps where world = $1 and id > w.head), head)
         where id = $1",
        world
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The latest first, with those that have been undone.
pub async fn history(db: impl PgExecutor<'_>, world: i64) -> Result<Vec<Entry>> {
    query_as!(Entry, r#"select id, summary, stroke is not null as "is_stroke!", made_at from world_steps where world = $1 order by id desc"#, world)
        .fetch_all(db)
        .await
}

pub async fn count(db: impl PgExecutor<'_>, world: i64) -> Result<i64> {
    query_scalar!(r#"select count(*) as "count!" from world_steps where world = $1"#, world)
        .fetch_one(db)
        .await
}

/// The last step up to this one that has its scenario, and the strokes since. Empty if it is gone.
pub async fn leading_to(db: impl PgExecutor<'_>, world: i64, step: i64) -> Result<Vec<Step>> {
    query_as!(
        Step,
        "select id, stroke, scenario from world_steps
         where world = $1 and id <= $2
           and id >= (select max(id) from world_steps where world = $1 and id <= $2 and scenario is not null)
         order by id",
        world,
        step
    )
    .fetch_all(db)
    .await
}

/// Keeps the scenario after a step, and takes out the strokes that came to nothing.
pub async fn settle(
    db: &mut PgConnection,
    world: i64,
    step: i64,
    scenario: &str,
    idle: &[i64],
) -> Result<()> {
    query!(
        "delete from world_steps where world = $1 and id = any($2) and not checkpoint",
        world,
        idle
    )
    .execute(&mut *db)
    .await?;
    query!(
        "with last as (select max(id) as id from world_steps where world = $1 and id <= $2 and checkpoint),
              passing as (update world_steps set scenario = null
                          where world = $1 and id <> $2 and not checkpoint and scenario is not null)
         update world_steps set scenario = $3, checkpoint = checkpoint
             or (select count(*) from world_steps where world = $1 and id > (table last) and id <= $2) >= $4
         where world = $1 and id = $2",
        world,
        step,
        scenario,
        STROKES_A_CHECKPOINT
    )
    .execute(&mut *db)
    .await?;
    prune(db, world).await
}

pub async fn prune(db: impl PgExecutor<'_>, world: i64) -> Result<()> {
    query!(
        "with checkpoints as (
             select id, count(*) over later as count, sum(octet_length(scenario)) over later as bytes from world_steps
             where world = $1 and checkpoint and id <= (select head from worlds where id = $1)
             window later as (order by id desc))
         delete from world_steps
         where world = $1 and id < (select min(id) from checkpoints where count <= 2 or count <= $2 and bytes <= $3)",
        world,
        MOST_CHECKPOINTS,
        MOST_BYTES
    )
    .execute(db)
    .await?;
    Ok(())
}

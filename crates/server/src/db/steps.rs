//! A world's history, as steps that can be undone.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

const STROKES_A_CHECKPOINT: i64 = 20;
/// Whichever is reached first, the steps before it are forgotten.
const MOST_CHECKPOINTS: i64 = 50;
const MOST_BYTES: i64 = 64 << 20;
const ROLLS_KEPT: i64 = 5;

pub struct Step {
    pub id: i64,
    pub stroke: Option<String>,
    pub scenario: Option<String>,
}

pub enum Content<'a> {
    Stroke(&'a str),
    Scenario { json: &'a str, is_stock: bool },
}

pub struct Entry {
    pub id: i64,
    pub summary: String,
    pub is_stroke: bool,
    pub is_stock: bool,
    pub made_at: DateTime<Utc>,
}

/// Those that had been undone can then no longer be redone.
pub async fn add(
    db: impl PgExecutor<'_>,
    world: i64,
    summary: &str,
    content: Content<'_>,
) -> Result<()> {
    let (stroke, scenario, is_stock) = match content {
        Content::Stroke(json) => (Some(json), None, false),
        Content::Scenario { json, is_stock } => (None, Some(json), is_stock),
    };
    query!(
        "with
             undone as (
                 delete from world_steps
                 where world = $1 and id > (select head from worlds where id = $1)
             ),
             new as (
                 insert into world_steps (world, summary, stroke, scenario, checkpoint, is_stock)
                 values ($1, $2, $3, $4, $4::text is not null, $5)
                 returning id
             )
         update worlds set head = (table new)
         where id = $1",
        world,
        summary,
        stroke,
        scenario,
        is_stock
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn undo(db: impl PgExecutor<'_>, world: i64) -> Result<()> {
    query!(
        "update worlds w
         set head = coalesce(
             (
                 select id
                 from world_steps
                 where world = $1 and id <= w.head
                 order by id desc offset 1 limit 1
             ),
             head
         )
         where id = $1",
        world
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn redo(db: impl PgExecutor<'_>, world: i64) -> Result<()> {
    query!(
        "update worlds w
         set head = coalesce(
             (select min(id) from world_steps where world = $1 and id > w.head), head
         )
         where id = $1",
        world
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The latest first, with those that have been undone.
pub async fn history(db: impl PgExecutor<'_>, world: i64) -> Result<Vec<Entry>> {
    query_as!(
        Entry,
        r#"select id, summary, stroke is not null as "is_stroke!", is_stock, made_at
           from world_steps
           where world = $1
           order by id desc"#,
        world
    )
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
        "select id, stroke, scenario
         from world_steps
         where world = $1 and id <= $2
           and id >= (
               select max(id)
               from world_steps
               where world = $1 and id <= $2 and scenario is not null
           )
         order by id",
        world,
        step
    )
    .fetch_all(db)
    .await
}

/// It needs no lock on the world, and so a large one keeps no stroke waiting.
pub async fn keep_scenario(db: impl PgExecutor<'_>, step: i64, scenario: &str) -> Result<()> {
    query!("update world_steps set scenario = $2 where id = $1 and not checkpoint", step, scenario)
        .execute(db)
        .await?;
    Ok(())
}

/// Once a step has its scenario, takes out those that are no longer needed, and the strokes that
/// came to nothing.
pub async fn settle(db: &mut PgConnection, world: i64, step: i64, idle: &[i64]) -> Result<()> {
    query!(
        "delete from world_steps where world = $1 and id = any($2) and not checkpoint",
        world,
        idle
    )
    .execute(&mut *db)
    .await?;
    query!(
        "with
             last as (
                 select max(id) as id from world_steps where world = $1 and id <= $2 and checkpoint
             ),
             passing as (
                 update world_steps set scenario = null
                 where world = $1 and id <> $2 and not checkpoint and scenario is not null
             )
         update world_steps set checkpoint = true
         where id = $2 and scenario is not null
           and (
               select count(*) from world_steps where world = $1 and id > (table last) and id <= $2
           ) >= $3",
        world,
        step,
        STROKES_A_CHECKPOINT
    )
    .execute(&mut *db)
    .await?;
    prune(db, world).await
}

pub async fn prune(db: &mut PgConnection, world: i64) -> Result<()> {
    // Or rolling again and again would push somebody's work out.
    query!(
        "with steps as (
             select id, is_stock and lag(stroke is null) over later as is_untouched,
                 row_number() over later as age
             from world_steps
             where world = $1 and id <= (select head from worlds where id = $1)
             window later as (order by id desc)
         )
         delete from world_steps
         where id in (select id from steps where is_untouched and age > $2)",
        world,
        ROLLS_KEPT
    )
    .execute(&mut *db)
    .await?;
    query!(
        "with checkpoints as (
             select id, count(*) over later as count,
                 sum(octet_length(scenario)) over later as bytes
             from world_steps
             where world = $1 and checkpoint and id <= (select head from worlds where id = $1)
             window later as (order by id desc)
         )
         delete from world_steps
         where world = $1
           and id < (
               select min(id)
               from checkpoints
               where count <= $4::bigint + 1 or count <= $2 and bytes <= $3
           )",
        world,
        MOST_CHECKPOINTS,
        MOST_BYTES,
        ROLLS_KEPT
    )
    .execute(db)
    .await?;
    Ok(())
}

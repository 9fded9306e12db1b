//! The GM's changes to the world.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, types::Json};
use turnpike_engine::scenario::Edit;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct EditRow {
    pub id: i64,
    /// It was made in review, and changes what the turn leaves.
    pub in_review: bool,
    #[schema(value_type = Object)]
    pub edit: Json<Edit>,
    pub summary: String,
    pub made_at: DateTime<Utc>,
}

pub struct Newcomer {
    pub name: String,
    pub turn: i32,
}

/// Adds an edit to a turn, which is now played from `snapshot`.
pub async fn add(
    db: impl PgExecutor<'_>,
    turn: i64,
    edit: &Edit,
    summary: &str,
    snapshot: &str,
) -> Result<EditRow> {
    query_as!(
        EditRow,
        r#"with turn as (
               update turns
               set unedited = coalesce(unedited, snapshot), snapshot = $4, edits = edits + 1
               where id = $1
           )
           insert into edits (turn, edit, summary) values ($1, $2, $3)
           returning id, in_review, edit as "edit: _", summary, made_at"#,
        turn,
        Json(edit) as _,
        summary,
        snapshot,
    )
    .fetch_one(db)
    .await
}

pub async fn add_in_review(
    db: impl PgExecutor<'_>,
    turn: i64,
    edit: &Edit,
    summary: &str,
) -> Result<EditRow> {
    query_as!(
        EditRow,
        r#"insert into edits (turn, edit, summary, in_review) values ($1, $2, $3, true)
           returning id, in_review, edit as "edit: _", summary, made_at"#,
        turn,
        Json(edit) as _,
        summary,
    )
    .fetch_one(db)
    .await
}

/// Only one that was made in review can be. Returns whether there was such an edit.
pub async fn withdraw(db: impl PgExecutor<'_>, turn: i64, id: i64) -> Result<bool> {
    let delete = query!("delete from edits where turn = $1 and id = $2 and in_review", turn, id);
    Ok(delete.execute(db).await?.rows_affected() > 0)
}

/// In the order that they were made.
pub async fn of_turn(db: impl PgExecutor<'_>, turn: i64) -> Result<Vec<EditRow>> {
    query_as!(
        EditRow,
        r#"select id, in_review, edit as "edit: _", summary, made_at
           from edits
           where turn = $1
           order by id"#,
        turn
    )
    .fetch_all(db)
    .await
}

/// The factions that the GM has added, each with the turn that it joined in.
pub async fn newcomers(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Newcomer>> {
    query_as!(
        Newcomer,
        r#"select s.name, t.number as turn
           from edits e
           join turns t on t.id = e.turn
           join seats s on s.campaign = t.campaign and s.faction = e.edit->>'id'
           where t.campaign = $1 and t.state <> 'abandoned' and e.edit->>'kind' = 'add-faction'
           order by e.id"#,
        campaign
    )
    .fetch_all(db)
    .await
}

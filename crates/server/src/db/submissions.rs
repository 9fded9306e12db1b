//! The record of what each seat sent.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, types::Json};
use turnpike_engine::text::Receipt;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub struct SubmissionRow {
    pub id: i64,
    pub faction: String,
    pub faction_name: String,
    pub turn: i32,
    pub received_at: DateTime<Utc>,
    pub channel: String,
    /// As it was sent.
    pub text: String,
    /// As it was given then.
    #[schema(value_type = Object)]
    pub receipt: Json<Receipt>,
    /// Whether it replaced the orders on file.
    pub taken: bool,
    /// Whether these are the orders of its turn.
    pub on_file: bool,
}

/// The newest before one, of a seat or of all.
pub async fn read(
    db: impl PgExecutor<'_>,
    campaign: &str,
    seat: Option<i64>,
    turn: Option<i32>,
    before: Option<i64>,
    most: i64,
) -> Result<Vec<SubmissionRow>> {
    query_as!(
        SubmissionRow,
        r#"select m.id, s.faction as "faction!", s.name as faction_name, t.number as turn,
               m.received_at, m.channel, m.text, m.receipt::json as "receipt!: _", m.taken,
               exists (
                   select from turns live
                   join orders o on o.turn = live.id and o.seat = m.seat
                   where (live.campaign, live.number) = ($1, t.number) and live.state <> 'abandoned'
                     and o.submission = m.id
               ) as "on_file!"
           from submissions m
           join turns t on t.id = m.turn
           join seats s on s.id = m.seat
           where t.campaign = $1 and (m.seat = $2) is not false and (t.number = $3) is not false
             and (m.id < $4) is not false
           order by m.id desc limit $5"#,
        campaign,
        seat,
        turn,
        before,
        most,
    )
    .fetch_all(db)
    .await
}

/// Drops what a page saved in a turn as its player worked, and a later set has replaced.
pub async fn prune_autosaves(db: impl PgExecutor<'_>, turn: i64) -> Result<()> {
    query!(
        "with last as (
             select seat, max(id) as id from submissions where turn = $1 and taken group by seat
         )
         delete from submissions m using last
         where m.turn = $1 and m.seat = last.seat and m.id < last.id and m.channel = 'web'
           and not exists (select from orders where submission = m.id)",
        turn
    )
    .execute(db)
    .await?;
    Ok(())
}

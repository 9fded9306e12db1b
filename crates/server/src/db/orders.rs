//! Submissions, and which of them is on file.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};
use utoipa::ToSchema;

/// One seat's orders for one turn.
#[derive(Clone, Debug)]
pub struct OnFile {
    pub seat: i64,
    pub faction: String,
    pub text: Option<String>,
    pub saved_at: Option<DateTime<Utc>>,
    pub revision: i32,
    pub ready: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OrdersState {
    NoOrders,
    Saved,
    Ready,
}

impl OnFile {
    pub fn state(&self) -> OrdersState {
        match (self.ready, &self.text) {
            (true, _) => OrdersState::Ready,
            (false, Some(_)) => OrdersState::Saved,
            (false, None) => OrdersState::NoOrders,
        }
    }
}

pub struct Submission<'a> {
    pub turn: i64,
    pub seat: i64,
    pub channel: &'a str,
    pub text: &'a str,
    pub receipt: &'a str,
    pub taken: bool,
}

/// A row for one player's seat or for each, whether or not it has sent anything.
pub async fn on_file(db: impl PgExecutor<'_>, turn: i64, seat: Option<i64>) -> Result<Vec<OnFile>> {
    query_as!(
        OnFile,
        r#"select s.id as seat, s.faction as "faction!", m.text as "text?", m.received_at as "saved_at?",
                  coalesce(o.revision, 0) as "revision!", coalesce(o.ready, false) as "ready!"
           from turns t join seats s on s.campaign = t.campaign and s.faction is not null
           left join orders o on o.turn = t.id and o.seat = s.id
           left join submissions m on m.id = o.submission
           where t.id = $1 and s.id = coalesce($2, s.id) order by s.id"#,
        turn,
        seat,
    )
    .fetch_all(db)
    .await
}

pub async fn of_seat(db: impl PgExecutor<'_>, turn: i64, seat: i64) -> Result<OnFile> {
    on_file(db, turn, Some(seat)).await?.pop().ok_or(sqlx::Error::RowNotFound)
}

pub async fn record(db: impl PgExecutor<'_>, submission: Submission<'_>) -> Result<i64> {
    let Submission { turn, seat, channel, text, receipt, taken } = submission;
    query_scalar!(
        "insert into submissions (turn, seat, channel, text, receipt, taken) values ($1, $2, $3, $4, $5, $6) returning id",
        turn,
        seat,
        channel,
        text,
        receipt,
        taken,
    )
    .fetch_one(db)
    .await
}

/// Puts a submission on file, or none. Being ready was said of the old orders, so it ends.
pub async fn file(db: impl PgExecutor<'_>, turn: i64, seat: i64, submission: Option<i64>) -> Result<()> {
    query!(
        "insert into orders as old (turn, seat, submission, revision) values ($1, $2, $3, 1)
         on conflict (turn, seat) do update set submission = $3, revision = old.revision + 1, ready = false",
        turn,
        seat,
        submission,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_ready(db: impl PgExecutor<'_>, turn: i64, seat: i64, ready: bool) -> Result<()> {
    query!(
        "insert into orders (turn, seat, ready) values ($1, $2, $3) on conflict (turn, seat) do update set ready = $3",
        turn,
        seat,
        ready
    )
    .execute(db)
    .await?;
    Ok(())
}

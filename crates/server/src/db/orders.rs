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
    /// The `Date` of the mail that brought them.
    pub written_at: Option<DateTime<Utc>>,
    /// A submission that waits to be confirmed, with its text and the reason.
    pub held: Option<i64>,
    pub held_text: Option<String>,
    pub held_because: Option<String>,
    pub wanted_deadline: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OrdersState {
    NoOrders,
    Saved,
    Ready,
}

/// Orders that came by mail, and wait to be confirmed.
#[derive(Serialize, ToSchema)]
pub struct Held {
    pub id: i64,
    pub text: String,
    pub reason: String,
}

impl OnFile {
    pub fn held_orders(&self) -> Option<Held> {
        Some(Held {
            id: self.held?,
            text: self.held_text.clone()?,
            reason: self.held_because.clone()?,
        })
    }

    pub fn needs_a_reminder(&self) -> bool {
        self.state() == OrdersState::NoOrders || (self.held.is_some() && !self.ready)
    }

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
    /// It goes on file.
    pub taken: bool,
    /// If so, whether held orders outlast it.
    pub keeps_held: bool,
    pub postmark: Option<Postmark>,
}

/// When a mail arrived, and when it says that it was written.
#[derive(Clone, Copy)]
pub struct Postmark {
    pub arrived: DateTime<Utc>,
    pub written: Option<DateTime<Utc>>,
}

/// A row for one player's seat or for each, whether or not it has sent anything.
pub async fn on_file(db: impl PgExecutor<'_>, turn: i64, seat: Option<i64>) -> Result<Vec<OnFile>> {
    query_as!(
        OnFile,
        r#"select s.id as seat, s.faction as "faction!", m.text as "text?",
               m.received_at as "saved_at?", coalesce(o.revision, 0) as "revision!",
               coalesce(o.ready, false) as "ready!", m.written_at, o.held, h.text as "held_text?",
               o.held_because, o.wanted_deadline
           from turns t
           join seats s on s.campaign = t.campaign and s.faction is not null
             and s.standing <> 'undone'
           left join orders o on o.turn = t.id and o.seat = s.id
           left join submissions m on m.id = o.submission
           left join submissions h on h.id = o.held
           where t.id = $1 and s.id = coalesce($2, s.id)
           order by s.id"#,
        turn,
        seat,
    )
    .fetch_all(db)
    .await
}

pub async fn of_seat(db: impl PgExecutor<'_>, turn: i64, seat: i64) -> Result<OnFile> {
    on_file(db, turn, Some(seat)).await?.pop().ok_or(sqlx::Error::RowNotFound)
}

/// Keeps a submission, and puts it on file if it was taken. The seat is then no longer ready,
/// since that was said of the old orders.
pub async fn record(db: impl PgExecutor<'_>, submission: Submission<'_>) -> Result<i64> {
    let Submission { turn, seat, channel, text, receipt, taken, keeps_held, postmark } = submission;
    query_scalar!(
        "with
             new as (
                 insert into submissions (
                     turn, seat, channel, text, receipt, taken, received_at, written_at
                 )
                 values ($1, $2, $3, $4, $5, $6, coalesce($7, now()), $8)
                 returning id
             ),
             filed as (
                 insert into orders as old (turn, seat, submission, revision)
                 select $1, $2, id, 1 from new where $6
                 on conflict (turn, seat)
                 do update set submission = excluded.submission, revision = old.revision + 1,
                     ready = false, held = case when $9 then old.held end,
                     held_because = case when $9 then old.held_because end
             )
         select id from new",
        turn,
        seat,
        channel,
        text,
        receipt,
        taken,
        postmark.map(|mark| mark.arrived),
        postmark.and_then(|mark| mark.written),
        keeps_held,
    )
    .fetch_one(db)
    .await
}

/// Leaves none on file, and the seat no longer ready.
pub async fn withdraw(
    db: impl PgExecutor<'_>,
    turn: i64,
    seat: i64,
    keeps_held: bool,
) -> Result<()> {
    query!(
        "insert into orders as old (turn, seat, revision) values ($1, $2, 1)
         on conflict (turn, seat)
         do update set submission = null, revision = old.revision + 1, ready = false,
             held = case when $3 then old.held end,
             held_because = case when $3 then old.held_because end",
        turn,
        seat,
        keeps_held,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn set_ready(db: impl PgExecutor<'_>, turn: i64, seat: i64, ready: bool) -> Result<()> {
    query!(
        "insert into orders (turn, seat, ready) values ($1, $2, $3)
         on conflict (turn, seat) do update set ready = $3",
        turn,
        seat,
        ready
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn ready_seats(db: impl PgExecutor<'_>, turn: i64) -> Result<Vec<i64>> {
    query_scalar!("select seat from orders where turn = $1 and ready", turn).fetch_all(db).await
}

/// Keeps a submission aside until it is confirmed, in place of any other. With `None` there is
/// none.
pub async fn hold(
    db: impl PgExecutor<'_>,
    turn: i64,
    seat: i64,
    held: Option<(i64, &str)>,
) -> Result<()> {
    let (submission, reason) = held.unzip();
    query!(
        "insert into orders (turn, seat, held, held_because) values ($1, $2, $3, $4)
         on conflict (turn, seat) do update set held = $3, held_because = $4",
        turn,
        seat,
        submission,
        reason
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Returns whether that was a change.
pub async fn want_deadline(
    db: impl PgExecutor<'_>,
    turn: i64,
    seat: i64,
    deadline: DateTime<Utc>,
) -> Result<bool> {
    let ask = query!(
        "insert into orders as old (turn, seat, wanted_deadline) values ($1, $2, $3)
         on conflict (turn, seat) do update set wanted_deadline = $3
         where old.wanted_deadline is distinct from $3",
        turn,
        seat,
        deadline
    );
    Ok(ask.execute(db).await?.rows_affected() > 0)
}

/// A set of orders, with the JSON of the receipt that it was given.
pub struct FiledSet {
    pub text: String,
    pub receipt: String,
}

pub async fn filed(db: impl PgExecutor<'_>, turn: i64, seat: i64) -> Result<Option<FiledSet>> {
    query_as!(
        FiledSet,
        "select text, receipt
         from orders o
         join submissions m on m.id = o.submission
         where o.turn = $1 and o.seat = $2",
        turn,
        seat
    )
    .fetch_optional(db)
    .await
}

/// A seat that sent nothing for a turn, or whose orders were still held when it closed.
pub struct Absence {
    pub seat: i64,
    pub name: String,
    pub missed: bool,
    pub was_held: bool,
}

pub async fn absences(db: impl PgExecutor<'_>, campaign: &str, turn: i32) -> Result<Vec<Absence>> {
    query_as!(
        Absence,
        r#"select o.seat, s.name, o.missed, o.held is not null as "was_held!"
           from orders o
           join turns t on t.id = o.turn
           join seats s on s.id = o.seat
           where t.campaign = $1 and t.number = $2 and t.state = 'published'
             and (o.missed or o.held is not null)
           order by s.id"#,
        campaign,
        turn
    )
    .fetch_all(db)
    .await
}

/// The latest sets that were taken in a turn, apart from the one on file.
pub async fn replaced(db: impl PgExecutor<'_>, turn: i64, seat: i64) -> Result<Vec<String>> {
    query_scalar!(
        "select text
         from submissions m
         where turn = $1 and seat = $2 and taken
           and not exists (select from orders where turn = $1 and seat = $2 and submission = m.id)
         order by id desc limit 200",
        turn,
        seat
    )
    .fetch_all(db)
    .await
}

/// For each seat that has missed a turn, how many.
pub async fn misses(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<(i64, i64)>> {
    let count = query!(
        r#"select o.seat, count(*) as "turns!"
           from orders o
           join turns t on t.id = o.turn
           join seats s on s.id = o.seat
           where s.campaign = $1 and o.missed and t.state = 'published'
           group by 1"#,
        campaign
    );
    Ok(count.fetch_all(db).await?.into_iter().map(|row| (row.seat, row.turns)).collect())
}

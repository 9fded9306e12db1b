//! The players' votes in the open turn.

use serde::{Deserialize, Serialize};
use sqlx::{PgExecutor, Result, query, query_as};
use utoipa::ToSchema;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, sqlx::Type,
)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Motion {
    Draw,
    Concede,
    Pause,
    Resume,
}

#[derive(PartialEq)]
pub struct Vote {
    pub seat: i64,
    pub motion: Motion,
    /// The faction that is conceded to.
    pub winner: Option<String>,
}

pub async fn of_turn(db: impl PgExecutor<'_>, turn: i64) -> Result<Vec<Vote>> {
    query_as!(
        Vote,
        r#"select seat, motion as "motion: _", winner from votes where turn = $1 order by seat"#,
        turn
    )
    .fetch_all(db)
    .await
}

pub async fn cast(db: impl PgExecutor<'_>, turn: i64, vote: &Vote) -> Result<()> {
    query!(
        "insert into votes values ($1, $2, $3, $4)
         on conflict (turn, seat, motion) do update set winner = $4",
        turn,
        vote.seat,
        vote.motion as _,
        vote.winner
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn withdraw(db: impl PgExecutor<'_>, turn: i64, seat: i64, motion: Motion) -> Result<()> {
    query!(
        "delete from votes where turn = $1 and seat = $2 and motion = $3",
        turn,
        seat,
        motion as _
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Once the clock has stopped or started, the votes about it are spent.
pub async fn clear_those_on_the_clock(db: impl PgExecutor<'_>, turn: i64) -> Result<()> {
    query!("delete from votes where turn = $1 and motion in ('pause', 'resume')", turn)
        .execute(db)
        .await?;
    Ok(())
}

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as};
use utoipa::ToSchema;

use super::campaigns::Campaign;

pub const DECISION: &str = "decision";
pub const ROUTE_CHANGE: &str = "route-change";
pub const SETTING: &str = "setting";

#[derive(Serialize, ToSchema)]
pub struct LogEntry {
    pub id: i64,
    pub at: DateTime<Utc>,
    pub turn: i32,
    pub kind: String,
    pub text: String,
}

/// `seat` may read it as well as the GM; without one, everybody may.
pub async fn write(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
    seat: Option<i64>,
    kind: &str,
    text: &str,
) -> Result<()> {
    query!(
        "insert into log (campaign, turn, seat, kind, text) values ($1, $2, $3, $4, $5)",
        campaign.id,
        campaign.turn,
        seat,
        kind,
        text
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The newest entries before one, of those that a player's seat may read or of all.
pub async fn read(
    db: impl PgExecutor<'_>,
    campaign: &str,
    seat: Option<i64>,
    before: Option<i64>,
    most: i64,
) -> Result<Vec<LogEntry>> {
    query_as!(
        LogEntry,
        "select id, at, turn, kind, text from log
         where campaign = $1 and (seat = $2) is not false and (id < $3) is not false order by id desc limit $4",
        campaign,
        seat,
        before,
        most,
    )
    .fetch_all(db)
    .await
}

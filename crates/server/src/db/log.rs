//! A campaign's log, and who may read each entry.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as};
use utoipa::ToSchema;

use super::{campaigns::Campaign, seats::Seat};

pub const DECISION: &str = "decision";
pub const ROUTE_CHANGE: &str = "route-change";
pub const SETTING: &str = "setting";
pub const ANNOUNCEMENT: &str = "announcement";
pub const BATTLE: &str = "battle";
pub const EDIT: &str = "edit";
pub const ROLLBACK: &str = "rollback";
pub const SEAT: &str = "seat";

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

/// Only these factions and the GMs may read it.
pub async fn write_for(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
    factions: &[String],
    kind: &str,
    text: &str,
) -> Result<()> {
    query!(
        "insert into log (campaign, turn, audience, kind, text) values ($1, $2, $3, $4, $5)",
        campaign.id,
        campaign.turn,
        factions,
        kind,
        text
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The newest entries before one, of those that a seat may read.
pub async fn read(
    db: impl PgExecutor<'_>,
    seat: &Seat,
    before: Option<i64>,
    most: i64,
) -> Result<Vec<LogEntry>> {
    query_as!(
        LogEntry,
        "select id, at, turn, kind, text
         from log
         where campaign = $1
           and ($2 or seat = $3 or seat is null and (audience is null or $4 = any(audience)))
           and (id < $5) is not false
         order by id desc limit $6",
        seat.campaign,
        seat.is_sighted_gm(),
        seat.id,
        seat.faction,
        before,
        most,
    )
    .fetch_all(db)
    .await
}

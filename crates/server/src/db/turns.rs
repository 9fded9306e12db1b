//! Turns and their reports.

use sqlx::{PgExecutor, Result, query, query_as, query_scalar};
use turnpike_engine::model::ENGINE_VERSION;

pub struct StoredWorld {
    pub scenario: String,
    pub snapshot: String,
}

/// Names one state of the world for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub turn: i64,
    pub edits: i32,
}

pub struct StoredReport {
    /// `None` for the GM's.
    pub faction: Option<String>,
    pub json: String,
    pub score: Option<i64>,
    pub soldiers: i64,
}

/// How a faction stood after a turn.
#[derive(serde::Serialize, utoipa::ToSchema)]
pub struct Fortune {
    pub faction: String,
    pub turn: i32,
    pub score: i64,
    pub soldiers: i64,
}

pub async fn open(
    db: impl PgExecutor<'_>,
    campaign: &str,
    number: i32,
    snapshot: &str,
    seed: &str,
) -> Result<i64> {
    query_scalar!(
        "insert into turns (campaign, number, attempt, state, snapshot, seed, seed_hash)
         select $1, $2, count(*) + 1, 'open', $3, $4, encode(sha256(convert_to($4, 'UTF8')), 'hex')
         from turns
         where campaign = $1 and number = $2
         returning id",
        campaign,
        number,
        snapshot,
        seed,
    )
    .fetch_one(db)
    .await
}

/// Ends the taking of orders, and notes how the requests stood and who sent nothing.
pub async fn close(db: impl PgExecutor<'_>, turn: i64) -> Result<()> {
    query!(
        "with turn as (
             update turns t
             set closed_at = now(),
                 requests = (
                     select coalesce(
                         jsonb_agg(
                             to_jsonb(r) - 'id' - 'seat' - 'filed_in'
                                 || jsonb_build_object('faction', s.faction) order by r.id
                         ),
                         '[]'
                     )
                     from requests r
                     join seats s on s.id = r.seat
                     where s.campaign = t.campaign and r.closed_in is null
                 )
             where id = $1
             returning campaign
         )
         insert into orders as o (turn, seat, missed)
         select $1, id, true
         from seats
         join turn using (campaign)
         where faction is not null and standing = 'playing' and not computer and not vacant
           and not covered
         on conflict (turn, seat) do update set missed = o.submission is null and not o.ready",
        turn
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn publish(
    db: impl PgExecutor<'_>,
    turn: i64,
    events: &str,
    rulings: Option<serde_json::Value>,
) -> Result<()> {
    query!(
        "update turns
         set state = 'published', published_at = now(), engine_version = $2, release = $3,
             events = $4, rulings = $5
         where id = $1",
        turn,
        ENGINE_VERSION,
        env!("CARGO_PKG_VERSION"),
        events,
        rulings,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn add_reports(
    db: impl PgExecutor<'_>,
    turn: i64,
    reports: Vec<StoredReport>,
) -> Result<()> {
    let columns = reports
        .into_iter()
        .map(|report| (report.faction, report.json, report.score, report.soldiers));
    let (factions, reports, scores, soldiers): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = columns.collect();
    query!(
        "insert into reports
         select $1, *
         from unnest($2::text[], $3::text[], $4::bigint[], $5::bigint[])
         on conflict do nothing",
        turn,
        &factions as &[Option<String>],
        &reports,
        &scores as &[Option<i64>],
        &soldiers,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// One faction's, or all.
pub async fn fortunes(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
) -> Result<Vec<Fortune>> {
    query_as!(
        Fortune,
        r#"select faction as "faction!", number as turn, score as "score!", soldiers as "soldiers!"
           from reports r
           join turns t on t.id = r.turn
           where campaign = $1 and state = 'published' and score is not null
             and (faction = $2) is not false
           order by 1, 2"#,
        campaign,
        faction,
    )
    .fetch_all(db)
    .await
}

/// `None` if the world has been edited since.
pub async fn world(
    db: impl PgExecutor<'_>,
    Position { turn, edits }: Position,
) -> Result<Option<StoredWorld>> {
    query_as!(
        StoredWorld,
        "select scenario, snapshot
         from turns t
         join campaigns c on c.id = t.campaign
         where t.id = $1 and edits = $2",
        turn,
        edits
    )
    .fetch_optional(db)
    .await
}

pub async fn seed(db: impl PgExecutor<'_>, turn: i64) -> Result<String> {
    query_scalar!("select seed from turns where id = $1", turn).fetch_one(db).await
}

/// The live attempt at a turn.
pub async fn find(
    db: impl PgExecutor<'_>,
    campaign: &str,
    number: i32,
) -> Result<Option<Position>> {
    query_as!(
        Position,
        "select id as turn, edits
         from turns
         where campaign = $1 and number = $2 and state <> 'abandoned'",
        campaign,
        number
    )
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
        "select report
         from reports r
         join turns t on t.id = r.turn
         where t.campaign = $1 and t.number = $2 and t.state = 'published'
           and coalesce(r.faction, '') = coalesce($3, '')",
        campaign,
        number,
        faction,
    )
    .fetch_optional(db)
    .await
}

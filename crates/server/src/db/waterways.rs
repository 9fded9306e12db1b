//! Villages and routes.

use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, Result, query, query_as};
use turnpike_engine::model::Board;
use utoipa::ToSchema;

/// As the open turn found it.
#[derive(Serialize, ToSchema)]
pub struct RouteRow {
    pub id: String,
    pub faction: String,
    /// Null for an independent faction.
    pub faction_name: Option<String>,
    /// The villages' names.
    pub from: String,
    pub to: String,
    /// `proposed` or `approved`.
    pub status: String,
    pub cost: i32,
    pub sides: Vec<String>,
}

/// Makes the tables say what a turn's snapshot does. A village that is gone takes its routes with
/// it.
pub async fn rewrite(
    db: &mut PgConnection,
    campaign: &str,
    turn: i64,
    board: &Board,
) -> Result<()> {
    query!("delete from villages where campaign = $1", campaign).execute(&mut *db).await?;
    if board.villages.is_empty() {
        return Ok(());
    }
    query!(
        "with turn as materialized (select snapshot::jsonb from turns where id = $2),
         built as (
             insert into villages
             select $1, key, value->>'name', value->>'faction', value->>'at', value->>'side',
                    (value->>'meeting_house')::boolean is true
             from turn, jsonb_each(snapshot->'villages')
         )
         insert into routes
         select $1, key, value->>'faction', value->>'from', value->>'to', value->>'status',
                array(select jsonb_array_elements_text(value->'sides'))
         from turn, jsonb_each(snapshot->'routes')",
        campaign,
        turn,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// One faction's, or all.
pub async fn routes(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
) -> Result<Vec<RouteRow>> {
    query_as!(
        RouteRow,
        r#"select r.id, r.faction, s.name as "faction_name?", a.name as "from", b.name as "to",
                  r.status, cardinality(r.sides) - 1 as "cost!", r.sides
           from routes r
           join villages a on (a.campaign, a.id) = (r.campaign, r.from_village)
           join villages b on (b.campaign, b.id) = (r.campaign, r.to_village)
           left join seats s on (s.campaign, s.faction) = (r.campaign, r.faction)
           where r.campaign = $1 and (r.faction = $2) is not false
           order by r.faction, length(r.id), r.id"#,
        campaign,
        faction,
    )
    .fetch_all(db)
    .await
}

//! What a GM adds to a turn in review: rulings on battles, and notes for reports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::{PgExecutor, Result, query, query_as, types::Json};
use turnpike_engine::model::{Key, Spot, Stage};

/// One battle's entry of a rulings file, with its place. Stored, so no key is ever renamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleRuling {
    pub at: Key,
    #[serde(flatten)]
    pub entry: BattleEntry,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleEntry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<Key>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<Key>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retreat_to: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub draw: bool,
    /// The sides of a draw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub between: Vec<Key>,
    pub stage: Stage,
    #[serde(default)]
    pub spot: Option<Spot>,
    /// By army or faction.
    pub losses: BTreeMap<String, Losses>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number of soldiers, or an object of them by unit type")]
pub enum Losses {
    Total(u64),
    /// By unit type, or `commander`.
    ByUnit(BTreeMap<String, u64>),
}

/// A battle of which a faction has been sent its part.
pub struct SentSheet {
    pub battle: String,
    pub heading: String,
}

/// By battle.
pub async fn rulings(db: impl PgExecutor<'_>, turn: i64) -> Result<BTreeMap<String, BattleRuling>> {
    let found = query!(
        r#"select battle, ruling as "ruling: Json<BattleRuling>"
           from battle_rulings
           where turn = $1"#,
        turn
    );
    Ok(found.fetch_all(db).await?.into_iter().map(|row| (row.battle, row.ruling.0)).collect())
}

pub async fn send_sheet(
    db: impl PgExecutor<'_>,
    turn: i64,
    factions: &[String],
    battle: &str,
    heading: &str,
) -> Result<()> {
    query!(
        "insert into battle_sheets
         select $1, unnest($2::text[]), $3, $4
         on conflict (turn, faction, battle) do update set heading = $4",
        turn,
        factions,
        battle,
        heading,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn sheets_sent(
    db: impl PgExecutor<'_>,
    turn: i64,
    faction: &str,
) -> Result<Vec<SentSheet>> {
    query_as!(
        SentSheet,
        "select battle, heading from battle_sheets where turn = $1 and faction = $2 order by 2",
        turn,
        faction
    )
    .fetch_all(db)
    .await
}

pub async fn rule(
    db: impl PgExecutor<'_>,
    turn: i64,
    battle: &str,
    ruling: &BattleRuling,
) -> Result<()> {
    query!(
        "insert into battle_rulings values ($1, $2, $3)
         on conflict (turn, battle) do update set ruling = $3",
        turn,
        battle,
        Json(ruling) as _
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn unrule(db: impl PgExecutor<'_>, turn: i64, battle: &str) -> Result<()> {
    query!("delete from battle_rulings where turn = $1 and battle = $2", turn, battle)
        .execute(db)
        .await?;
    Ok(())
}

/// By faction.
pub async fn notes(db: impl PgExecutor<'_>, turn: i64) -> Result<BTreeMap<String, String>> {
    let rows = query!("select faction, text from report_notes where turn = $1", turn)
        .fetch_all(db)
        .await?;
    Ok(rows.into_iter().map(|row| (row.faction, row.text)).collect())
}

pub async fn set_note(
    db: impl PgExecutor<'_>,
    turn: i64,
    faction: &str,
    text: Option<&str>,
) -> Result<()> {
    let change = match text {
        Some(text) => query!(
            "insert into report_notes values ($1, $2, $3)
             on conflict (turn, faction) do update set text = $3",
            turn,
            faction,
            text
        ),
        None => query!("delete from report_notes where turn = $1 and faction = $2", turn, faction),
    };
    change.execute(db).await?;
    Ok(())
}

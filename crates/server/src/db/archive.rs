//! A whole campaign as rows of JSON. The columns named here are format 1 of an archive, so none is
//! ever dropped.

use std::collections::BTreeMap;

use futures_util::stream::BoxStream;
use serde_json::{Map, Value};
use sqlx::{AssertSqlSafe, PgConnection, Result, query_scalar, types::Json};

pub type Row = Map<String, Value>;

/// Each table after those that it refers to. One that starts with `id` gets new ids when it is
/// imported.
pub const TABLES: [(&str, &str); 14] = [
    (
        "campaigns",
        "name, scenario, started, cron, time_zone, undecided_routes, undecided_bonuses, \
         options, result, created_at",
    ),
    (
        "seats",
        "id, campaign, faction, name, email, player, aliases, subscribed, computer, blind, \
         standing, vacant, covered",
    ),
    (
        "turns",
        "id, campaign, number, attempt, state, snapshot, unedited, edits, seed, seed_hash, \
         deadline, opened_at, closed_at, published_at, engine_version, release, events, rulings, \
         requests",
    ),
    ("pictures", "campaign, area, jpeg"),
    ("edits", "id, turn, edit, summary, made_at, in_review"),
    ("battle_rulings", "turn, battle, ruling"),
    ("battle_sheets", "turn, faction, battle, heading"),
    ("report_notes", "turn, faction, text"),
    ("reports", "turn, faction, report, score, soldiers"),
    (
        "submissions",
        "id, turn, seat, channel, text, receipt, taken, received_at, written_at, disowned",
    ),
    (
        "orders",
        "turn, seat, submission, revision, ready, missed, held, held_because, wanted_deadline",
    ),
    (
        "requests",
        "id, seat, kind, subject, request, asked, withdrawn, status, verdict, note, filed_in, \
         filed_at, closed_in",
    ),
    ("log", "id, campaign, turn, seat, audience, kind, text, at"),
    (
        "messages",
        "id, campaign, turn, sender, recipient, text, despatch, fate, ended, captor, circle, \
         is_copy",
    ),
];

/// The table whose id a column holds. Beside a `campaign`, a `turn` is only a number.
fn referent(column: &str, columns: &str) -> Option<&'static str> {
    match column {
        "turn" if columns.contains("campaign") => None,
        "turn" | "filed_in" | "closed_in" => Some("turns"),
        "seat" => Some("seats"),
        "submission" | "held" => Some("submissions"),
        _ => None,
    }
}

/// Each row of one table, as JSON.
pub fn rows<'c>(
    db: &'c mut PgConnection,
    campaign: &str,
    (table, columns): (&str, &str),
) -> BoxStream<'c, Result<String>> {
    let belongs = match columns.trim_start_matches("id, ").split(',').next() {
        Some("campaign") => "campaign = $1",
        Some("turn") => "turn in (select id from turns where campaign = $1)",
        Some("seat") => "seat in (select id from seats where campaign = $1)",
        _ => "id = $1",
    };
    let select = format!(
        "select to_json(r)::text
         from (select {columns} from {table} where {belongs} order by 1, 2) r"
    );
    query_scalar(AssertSqlSafe(select)).bind(campaign.to_owned()).fetch(db)
}

/// Stores an archive's rows, which must come in the order of [`TABLES`]. Every reference is looked
/// up among its own, so no file can touch another campaign.
pub struct Intake {
    campaign: String,
    new_ids: BTreeMap<(&'static str, Option<i64>), i64>,
}

impl Intake {
    pub fn of(campaign: &str) -> Self {
        Self { campaign: campaign.to_owned(), new_ids: BTreeMap::new() }
    }

    pub async fn store(
        &mut self,
        db: &mut PgConnection,
        (table, columns): (&'static str, &str),
        mut row: Row,
    ) -> Result<()> {
        let old_id = row.remove("id").and_then(|id| id.as_i64());
        row.insert(
            if table == "campaigns" { "id" } else { "campaign" }.to_owned(),
            self.campaign.clone().into(),
        );
        for (column, value) in row.iter_mut().filter(|(_, value)| !value.is_null()) {
            if let Some(referent) = referent(column, columns) {
                let new_id = self.new_ids.get(&(referent, value.as_i64()));
                *value = (*new_id.ok_or(sqlx::Error::RowNotFound)?).into();
            }
        }
        // A column that an earlier release's archive lacks gets its default.
        let own = ["id"].into_iter().chain(columns.split(", ").filter(|&column| column != "id"));
        let own = Vec::from_iter(own.filter(|&column| row.contains_key(column))).join(", ");
        let returned = if columns.starts_with("id, ") { "id" } else { "0::bigint" };
        let insert = format!(
            "insert into {table} ({own})
             select {own} from jsonb_populate_record(null::{table}, $1)
             returning {returned}"
        );
        let id = query_scalar(AssertSqlSafe(insert)).bind(Json(row)).fetch_one(db).await?;
        self.new_ids.insert((table, old_id), id);
        Ok(())
    }
}

//! Messages between factions and GMs.

use serde::Serialize;
use std::collections::BTreeMap;

use sqlx::{PgExecutor, Result, query, query_as};
use turnpike_engine::model::Key;
use utoipa::ToSchema;

use super::campaigns::Campaign;

/// It has no time of day, which could give away who plays a faction.
#[derive(Clone, Serialize, ToSchema)]
pub struct Message {
    pub id: i64,
    pub turn: i32,
    /// A faction's id, or null for the GM.
    pub from: Option<String>,
    /// A faction's id. With null it is for the GM or, from the GM, for all.
    pub to: Option<String>,
    pub text: String,
    /// For a despatch: `riding`, `delivered`, `captured`, `lost`, or `recalled` by a rollback. Its
    /// writer is only ever told `sent`, or `recalled`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fate: Option<String>,
    /// The turn in which it was delivered, captured or lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub captor: Option<String>,
}

/// How a despatch's ride ended.
pub struct Ending {
    pub despatch: String,
    pub fate: &'static str,
    pub captor: Option<String>,
}

/// `None` if that mail has brought its message already. With the id of a `despatch` it goes by
/// courier, and one that is written in review belongs to the next turn.
pub async fn insert(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
    [from, to]: [Option<&str>; 2],
    text: &str,
    mail: Option<i64>,
    despatch: Option<&str>,
) -> Result<Option<Message>> {
    query_as!(
        Message,
        r#"insert into messages (campaign, turn, sender, recipient, text, mail, despatch, fate)
        values ($1, $2, $3, $4, $5, $6, $7, $8) on conflict (mail) do nothing
        returning id, turn, sender as "from", recipient as "to", text, fate, ended, captor"#,
        campaign.id,
        campaign.turn + i32::from(despatch.is_some() && campaign.in_review),
        from,
        to,
        text,
        mail,
        despatch,
        despatch.map(|_| "riding"),
    )
    .fetch_optional(db)
    .await
}

/// The newest before one, of those that a faction or the GM sent, was sent or has captured. The GM
/// gets every despatch.
pub async fn read(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
    before: Option<i64>,
    most: i64,
) -> Result<Vec<Message>> {
    query_as!(
        Message,
        r#"select id, turn, sender as "from", recipient as "to", text, fate, ended, captor
        from messages where campaign = $1 and (id < $3) is not false and (
            sender is not distinct from $2 or (sender, recipient) is null or captor = $2
            or recipient is not distinct from $2 and coalesce(fate, 'delivered') = 'delivered'
            or $2 is null and despatch is not null
        ) order by id desc limit $4"#,
        campaign,
        faction,
        before,
        most,
    )
    .fetch_all(db)
    .await
}

/// The despatches written in the open turn, each with its sender and its receiver.
pub async fn setting_out(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
) -> Result<BTreeMap<Key, [String; 2]>> {
    let written = query!(
        r#"select despatch as "despatch!", sender as "sender!", recipient as "recipient!"
        from messages where campaign = $1 and turn = $2 and fate = 'riding'
            and (sender, recipient) is not null"#,
        campaign.id,
        campaign.turn,
    );
    let rows = written.fetch_all(db).await?.into_iter();
    Ok(rows.map(|row| (row.despatch.into(), [row.sender, row.recipient])).collect())
}

/// What these despatches say, by id.
pub async fn texts(
    db: impl PgExecutor<'_>,
    campaign: &str,
    despatches: &[String],
) -> Result<BTreeMap<String, String>> {
    let found = query!(
        r#"select despatch as "despatch!", text from messages
        where campaign = $1 and despatch = any($2)"#,
        campaign,
        despatches,
    );
    Ok(found.fetch_all(db).await?.into_iter().map(|row| (row.despatch, row.text)).collect())
}

pub async fn end_rides(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
    endings: Vec<Ending>,
) -> Result<()> {
    let columns = endings.into_iter().map(|one| (one.despatch, one.fate.to_owned(), one.captor));
    let (despatches, fates, captors): (Vec<_>, Vec<_>, Vec<_>) = columns.collect();
    query!(
        "update messages m set fate = new.fate, captor = new.captor, ended = $2
        from unnest($3::text[], $4::text[], $5::text[]) new (despatch, fate, captor)
        where m.campaign = $1 and m.despatch = new.despatch",
        campaign.id,
        campaign.turn,
        &despatches,
        &fates,
        &captors as &[Option<String>],
    )
    .execute(db)
    .await?;
    Ok(())
}

/// For a turn that opens again: despatches that had set out by then ride again, and later ones are
/// recalled.
pub async fn roll_back(db: impl PgExecutor<'_>, campaign: &str, turn: i32) -> Result<()> {
    query!(
        "update messages set ended = null, captor = null,
            fate = case when turn > $2 then 'recalled' else 'riding' end
        where campaign = $1 and fate <> 'recalled' and (turn > $2 or ended >= $2)",
        campaign,
        turn,
    )
    .execute(db)
    .await?;
    Ok(())
}

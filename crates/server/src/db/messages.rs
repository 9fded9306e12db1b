//! Messages between factions and GMs.

use std::collections::BTreeMap;

use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};
use turnpike_engine::model::Key;
use utoipa::ToSchema;

use super::{campaigns::Campaign, seats::Seat};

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
    /// The factions that it is between, sorted, with spaces. A lone one is with the GM, and none
    /// means the GM to all.
    pub thread: String,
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

/// One reader's row of a message.
pub struct NewMessage<'a> {
    pub ends: [Option<&'a str>; 2],
    pub text: &'a str,
    /// All of its factions, as in [`Message::thread`], if it is for several.
    pub circle: Option<&'a str>,
    pub is_first: bool,
    pub mail: Option<i64>,
    /// With this id it goes by courier.
    pub despatch: Option<String>,
}

pub struct Thread {
    pub key: String,
    pub unread: i64,
}

/// `None` if that mail has brought its message already. A despatch that is written in review
/// belongs to the next turn.
pub async fn insert(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
    new: &NewMessage<'_>,
) -> Result<Option<Message>> {
    let is_a_despatch = new.despatch.is_some();
    query_as!(
        Message,
        r#"insert into messages (
               campaign, turn, sender, recipient, text, mail, despatch, fate, circle, is_copy
           )
           values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
           on conflict (mail) do nothing
           returning id, turn, sender as "from", recipient as "to", text, thread, fate, ended,
               captor"#,
        campaign.id,
        campaign.turn + i32::from(is_a_despatch && campaign.in_review),
        new.ends[0],
        new.ends[1],
        new.text,
        new.mail,
        new.despatch,
        is_a_despatch.then_some("riding"),
        new.circle,
        !new.is_first,
    )
    .fetch_optional(db)
    .await
}

/// The newest before one, of those that a faction or the GM can read, in one thread or in all.
pub async fn read(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
    (thread, before): (Option<&str>, Option<i64>),
    most: i64,
) -> Result<Vec<Message>> {
    query_as!(
        Message,
        r#"select id, turn, sender as "from", recipient as "to", text, thread, fate, ended, captor
           from messages m
           where campaign = $1 and can_read(m, $2) and (thread = $3) is not false
             and (id < $4) is not false
           order by id desc limit $5"#,
        campaign,
        faction,
        thread,
        before,
        most,
    )
    .fetch_all(db)
    .await
}

/// Those with something unread first, and then the latest.
pub async fn threads(
    db: impl PgExecutor<'_>,
    seat: &Seat,
    faction: Option<&str>,
    most: i64,
) -> Result<Vec<Thread>> {
    query_as!(
        Thread,
        r#"select thread as key, count(u.seat) as "unread!"
           from messages m
           left join unread u on u.message = m.id and u.seat = $3
           where campaign = $1 and can_read(m, $2)
           group by thread
           order by count(u.seat) = 0, max(id) desc limit $4"#,
        seat.campaign,
        faction,
        seat.id,
        most,
    )
    .fetch_all(db)
    .await
}

pub async fn mark_unread(db: impl PgExecutor<'_>, message: i64, seats: &[i64]) -> Result<()> {
    query!("insert into unread select unnest($1::bigint[]), $2", seats, message)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn mark_read(db: impl PgExecutor<'_>, seat: i64, messages: &[i64]) -> Result<()> {
    query!("delete from unread where seat = $1 and message = any($2)", seat, messages)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn unread(db: impl PgExecutor<'_>, seat: i64, faction: Option<&str>) -> Result<i64> {
    query_scalar!(
        r#"select count(*) as "count!"
           from unread
           join messages m on m.id = message
           where seat = $1 and can_read(m, $2)"#,
        seat,
        faction,
    )
    .fetch_one(db)
    .await
}

/// The despatches written in the open turn, each with its sender and its receiver.
pub async fn setting_out(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
) -> Result<BTreeMap<Key, [String; 2]>> {
    let written = query!(
        r#"select despatch as "despatch!", sender as "sender!", recipient as "recipient!"
           from messages
           where campaign = $1 and turn = $2 and fate = 'riding'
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
        r#"select despatch as "despatch!", text
           from messages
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
        "with ended as (
             update messages m set fate = new.fate, captor = new.captor, ended = $2
             from unnest($3::text[], $4::text[], $5::text[]) new (despatch, fate, captor)
             where m.campaign = $1 and m.despatch = new.despatch
             returning m.id, m.fate, coalesce(m.captor, m.recipient) as reader
         )
         insert into unread
         select s.id, ended.id
         from ended
         join seats s on s.faction = reader
         where s.campaign = $1 and fate <> 'lost'
         on conflict do nothing",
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
        "update messages
         set ended = null, captor = null,
             fate = case when turn > $2 then 'recalled' else 'riding' end
         where campaign = $1 and fate <> 'recalled' and (turn > $2 or ended >= $2)",
        campaign,
        turn,
    )
    .execute(db)
    .await?;
    Ok(())
}

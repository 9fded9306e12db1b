//! Messages between factions and GMs.

use serde::Serialize;
use sqlx::{PgExecutor, Result, query_as};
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
}

/// `None` if that mail has brought its message already.
pub async fn insert(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
    [from, to]: [Option<&str>; 2],
    text: &str,
    mail: Option<i64>,
) -> Result<Option<Message>> {
    query_as!(
        Message,
        r#"insert into messages (campaign, turn, sender, recipient, text, mail) values ($1, $2, $3, $4, $5, $6)
           on conflict (mail) do nothing returning id, turn, sender as "from", recipient as "to", text"#,
        campaign.id,
        campaign.turn,
        from,
        to,
        text,
        mail,
    )
    .fetch_optional(db)
    .await
}

/// The newest before one, of those that a faction or the GM sent or was sent.
pub async fn read(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
    before: Option<i64>,
    most: i64,
) -> Result<Vec<Message>> {
    query_as!(
        Message,
        r#"select id, turn, sender as "from", recipient as "to", text from messages
           where campaign = $1 and (sender is not distinct from $2 or recipient is not distinct
             from $2 or (sender, recipient) is null)
             and (id < $3) is not false order by id desc limit $4"#,
        campaign,
        faction,
        before,
        most,
    )
    .fetch_all(db)
    .await
}

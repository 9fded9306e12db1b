//! The one link by which players join a campaign.

use std::collections::BTreeMap;

use sqlx::{PgExecutor, Result, query, query_as};

pub struct Joining {
    pub campaign: String,
    pub token: String,
    pub vetted: bool,
    pub start_when_full: bool,
}

pub async fn of_campaign(db: impl PgExecutor<'_>, campaign: &str) -> Result<Option<Joining>> {
    query_as!(Joining, "select * from joinings where campaign = $1", campaign)
        .fetch_optional(db)
        .await
}

pub async fn by_token(db: impl PgExecutor<'_>, token: &str) -> Result<Option<Joining>> {
    query_as!(Joining, "select * from joinings where token = $1", token).fetch_optional(db).await
}

/// A campaign that has a token keeps it.
pub async fn save(db: impl PgExecutor<'_>, joining: &Joining) -> Result<()> {
    query!(
        "insert into joinings values ($1, $2, $3, $4)
         on conflict (campaign) do update set vetted = $3, start_when_full = $4",
        joining.campaign,
        joining.token,
        joining.vetted,
        joining.start_when_full
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn delete(db: impl PgExecutor<'_>, campaign: &str) -> Result<()> {
    query!("delete from joinings where campaign = $1", campaign).execute(db).await?;
    Ok(())
}

/// For each of these campaigns that has free seats: its token, and the names of their factions.
pub async fn offers(
    db: impl PgExecutor<'_>,
    campaigns: &[String],
) -> Result<BTreeMap<String, (String, Vec<String>)>> {
    let found = query!(
        r#"select campaign, token, array_agg(name order by id) as "names!"
           from joinings
           join seats using (campaign)
           where campaign = any($1) and free and standing = 'playing'
           group by campaign, token"#,
        campaigns
    );
    Ok(found
        .fetch_all(db)
        .await?
        .into_iter()
        .map(|row| (row.campaign, (row.token, row.names)))
        .collect())
}

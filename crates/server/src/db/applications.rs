//! People who have asked for a seat.

use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};
use utoipa::ToSchema;

use crate::token::Hash;

#[derive(Clone, Serialize, ToSchema)]
pub struct Application {
    pub id: i64,
    #[serde(skip)]
    pub seat: i64,
    #[serde(skip)]
    pub campaign: String,
    pub faction: String,
    pub faction_name: String,
    pub email: String,
    /// What they like to be called.
    pub player: Option<String>,
}

pub async fn insert(
    db: impl PgExecutor<'_>,
    seat: i64,
    email: &str,
    player: Option<&str>,
) -> Result<i64> {
    query_scalar!(
        "insert into applications (seat, email, player) values ($1, $2, $3) returning id",
        seat,
        email,
        player
    )
    .fetch_one(db)
    .await
}

async fn list(
    db: impl PgExecutor<'_>,
    campaign: Option<&str>,
    id: Option<i64>,
    link: Option<&[u8]>,
) -> Result<Vec<Application>> {
    query_as!(
        Application,
        r#"select a.id, seat, campaign, faction as "faction!", name as faction_name, a.email,
               a.player
           from applications a
           join seats s on s.id = seat
           where campaign = $1 and proved or a.id = $2 or link = $3
           order by a.id"#,
        campaign,
        id,
        link
    )
    .fetch_all(db)
    .await
}

/// Those that wait for the GM.
pub async fn waiting(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Application>> {
    list(db, Some(campaign), None, None).await
}

pub async fn find(db: impl PgExecutor<'_>, id: i64) -> Result<Option<Application>> {
    Ok(list(db, None, Some(id), None).await?.pop())
}

pub async fn by_link(db: impl PgExecutor<'_>, link: &Hash) -> Result<Option<Application>> {
    Ok(list(db, None, None, Some(link.bytes())).await?.pop())
}

pub async fn set_link(db: impl PgExecutor<'_>, id: i64, link: &Hash) -> Result<()> {
    query!("update applications set link = $2 where id = $1", id, link.bytes()).execute(db).await?;
    Ok(())
}

/// It takes the place of any other that its sender has made in the campaign.
pub async fn mark_proved(db: impl PgExecutor<'_>, application: &Application) -> Result<()> {
    query!(
        "with others as (
             delete from applications
             where id <> $1 and email = $2 and seat in (select id from seats where campaign = $3)
         )
         update applications set proved = true
         where id = $1",
        application.id,
        application.email,
        application.campaign
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn delete(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("delete from applications where id = $1", id).execute(db).await?;
    Ok(())
}

/// Those whose link has expired unused.
pub async fn delete_unproved(db: impl PgExecutor<'_>) -> Result<()> {
    query!("delete from applications where not proved and made_at < now() - interval '7 days'")
        .execute(db)
        .await?;
    Ok(())
}

/// Their letters then sign their readers in, and no more.
pub async fn void_unproved(db: impl PgExecutor<'_>, campaign: &str) -> Result<()> {
    query!(
        "delete from applications
         where not proved and seat in (select id from seats where campaign = $1)",
        campaign
    )
    .execute(db)
    .await?;
    Ok(())
}

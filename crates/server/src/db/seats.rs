use sqlx::{PgExecutor, Result, query, query_as};

use crate::token::Hash;

#[derive(Clone, Debug)]
pub struct Seat {
    pub id: i64,
    pub campaign: String,
    /// `None` for a GM.
    pub faction: Option<String>,
    pub name: String,
    pub email: Option<String>,
}

pub async fn insert(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
    name: &str,
    email: Option<&str>,
) -> Result<Seat> {
    query_as!(
        Seat,
        "insert into seats (campaign, faction, name, email) values ($1, $2, $3, $4) returning *",
        campaign,
        faction,
        name,
        email
    )
    .fetch_one(db)
    .await
}

pub async fn get(db: impl PgExecutor<'_>, id: i64) -> Result<Seat> {
    query_as!(Seat, "select * from seats where id = $1", id).fetch_one(db).await
}

/// The GM's first.
pub async fn of_campaign(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Seat>> {
    query_as!(Seat, "select * from seats where campaign = $1 order by id", campaign).fetch_all(db).await
}

pub async fn of_person(db: impl PgExecutor<'_>, email: &str) -> Result<Vec<Seat>> {
    query_as!(Seat, "select * from seats where email = $1 order by id", email).fetch_all(db).await
}

/// The seats that a token grants, by themselves or through a person's address.
pub async fn granted(db: impl PgExecutor<'_>, token: &Hash, kind: &str) -> Result<Vec<Seat>> {
    query_as!(
        Seat,
        "with live as (select * from grants where hash = $1 and kind = $2 and (expires_at > now()) is not false)
         select * from seats where id = any(array(select seat from live)) or email = any(array(select email from live))
         order by id",
        token.bytes(),
        kind,
    )
    .fetch_all(db)
    .await
}

pub async fn set_email(db: impl PgExecutor<'_>, seat: i64, email: Option<&str>) -> Result<()> {
    query!("update seats set email = $2 where id = $1", seat, email).execute(db).await?;
    Ok(())
}

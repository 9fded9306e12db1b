//! The people whom the host lets make campaigns.

use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, Result, query, query_as};
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Quota {
    pub email: String,
    pub most_campaigns: i32,
    pub most_worlds: i32,
    /// How many they have, leaving out the deleted ones.
    pub campaigns: i64,
}

/// One person's, or everybody's.
pub async fn list(db: impl PgExecutor<'_>, email: Option<&str>) -> Result<Vec<Quota>> {
    query_as!(
        Quota,
        r#"select email, most_campaigns, most_worlds,
               (select count(*) from campaigns where organiser = email and goes_at is null)
                   as "campaigns!"
           from organisers
           where (email = $1) is not false
           order by email"#,
        email
    )
    .fetch_all(db)
    .await
}

pub async fn find(db: impl PgExecutor<'_>, email: &str) -> Result<Option<Quota>> {
    Ok(list(db, Some(email)).await?.pop())
}

/// Keeps two servers from each taking the last of a quota.
pub async fn lock(db: &mut PgConnection, email: &str) -> Result<Option<Quota>> {
    query!("select email from organisers where email = $1 for update", email)
        .fetch_optional(&mut *db)
        .await?;
    find(db, email).await
}

pub async fn save(db: impl PgExecutor<'_>, email: &str, campaigns: i32, worlds: i32) -> Result<()> {
    query!(
        "insert into organisers values ($1, $2, $3)
         on conflict (email) do update set most_campaigns = $2, most_worlds = $3",
        email,
        campaigns,
        worlds
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Their token goes too. Returns whether there was such a person.
pub async fn delete(db: impl PgExecutor<'_>, email: &str) -> Result<bool> {
    let delete = query!(
        "with token as (delete from grants where email = $1 and kind = 'organiser')
         delete from organisers
         where email = $1",
        email
    );
    Ok(delete.execute(db).await?.rows_affected() > 0)
}

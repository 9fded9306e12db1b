//! The pictures that lie under maps.

use serde_json::Value;
use sqlx::{PgExecutor, Result, query, query_as};

#[derive(Clone)]
pub struct Picture {
    pub jpeg: Vec<u8>,
    /// Where it lies, in the scenario's own units.
    pub area: Value,
}

pub async fn of_campaign(db: impl PgExecutor<'_>, campaign: &str) -> Result<Option<Picture>> {
    query_as!(Picture, "select jpeg, area from pictures where campaign = $1", campaign)
        .fetch_optional(db)
        .await
}

pub async fn give_to_campaign(
    db: impl PgExecutor<'_>,
    campaign: &str,
    picture: &Picture,
) -> Result<()> {
    query!("insert into pictures values ($1, $2, $3)", campaign, picture.area, picture.jpeg)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn of_world(db: impl PgExecutor<'_>, world: i64) -> Result<Option<Picture>> {
    query_as!(
        Picture,
        r#"select picture as "jpeg!", picture_area as "area!"
           from worlds
           where id = $1 and picture is not null"#,
        world
    )
    .fetch_optional(db)
    .await
}

pub async fn give_to_world(
    db: impl PgExecutor<'_>,
    world: i64,
    picture: Option<&Picture>,
) -> Result<()> {
    let (jpeg, area) = picture.map(|picture| (&picture.jpeg, &picture.area)).unzip();
    query!(
        "update worlds
         set picture = $2, picture_area = $3, picture_revision = picture_revision + 1
         where id = $1",
        world,
        jpeg,
        area
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn move_in_world(db: impl PgExecutor<'_>, world: i64, area: Value) -> Result<()> {
    query!(
        "update worlds set picture_area = $2, picture_revision = picture_revision + 1
         where id = $1 and picture is not null",
        world,
        area
    )
    .execute(db)
    .await?;
    Ok(())
}

use sqlx::{PgExecutor, Result, query, query_scalar};

pub async fn public_url(db: impl PgExecutor<'_>) -> Result<String> {
    query_scalar!("select public_url from site").fetch_one(db).await
}

pub async fn set_public_url(db: impl PgExecutor<'_>, url: &str) -> Result<()> {
    query!("insert into site (public_url) values ($1) on conflict (single) do update set public_url = $1", url)
        .execute(db)
        .await?;
    Ok(())
}

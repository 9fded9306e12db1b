//! What each form led to, for a few minutes.

use sqlx::{PgExecutor, Result, query, query_scalar};

use crate::token::Hash;

/// Returns whether the caller is the first, and so is to deal with the form.
pub async fn claim(db: impl PgExecutor<'_>, id: &Hash, seconds: i32) -> Result<bool> {
    let claim = query!(
        "insert into form_results as old values ($1, null, now() + $2::int * interval '1 second')
         on conflict (id) do update set sealed = null, expires_at = excluded.expires_at
         where old.expires_at < now()",
        id.bytes(),
        seconds,
    );
    Ok(claim.execute(db).await?.rows_affected() > 0)
}

pub async fn sealed(db: impl PgExecutor<'_>, id: &Hash) -> Result<Option<Vec<u8>>> {
    let found = query_scalar!("select sealed from form_results where id = $1", id.bytes());
    Ok(found.fetch_optional(db).await?.flatten())
}

pub async fn keep(db: impl PgExecutor<'_>, id: &Hash, sealed: &[u8], seconds: i32) -> Result<()> {
    query!(
        "update form_results set sealed = $2, expires_at = now() + $3::int * interval '1 second'
         where id = $1",
        id.bytes(),
        sealed,
        seconds,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn release(db: impl PgExecutor<'_>, id: &Hash) -> Result<()> {
    query!("delete from form_results where id = $1", id.bytes()).execute(db).await?;
    Ok(())
}

pub async fn delete_expired(db: impl PgExecutor<'_>) -> Result<()> {
    query!("delete from form_results where expires_at < now()").execute(db).await?;
    Ok(())
}

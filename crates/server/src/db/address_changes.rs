//! A GM's new address, until its link is used.

use sqlx::{PgExecutor, Result, query, query_scalar};

use crate::token::Hash;

/// Replaces any that was waiting, whose link then changes nothing.
pub async fn propose(db: impl PgExecutor<'_>, seat: i64, email: &str) -> Result<()> {
    query!(
        "insert into address_changes values ($1, $2)
         on conflict (seat) do update set email = $2, link = null",
        seat,
        email
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn waiting(db: impl PgExecutor<'_>, seat: i64) -> Result<Option<String>> {
    query_scalar!("select email from address_changes where seat = $1", seat)
        .fetch_optional(db)
        .await
}

/// Returns whether that address is still the one that waits.
pub async fn set_link(
    db: impl PgExecutor<'_>,
    seat: i64,
    email: &str,
    link: &Hash,
) -> Result<bool> {
    let set = query!(
        "update address_changes set link = $3 where seat = $1 and email = $2",
        seat,
        email,
        link.bytes()
    );
    Ok(set.execute(db).await?.rows_affected() > 0)
}

pub async fn seat_of_link(db: impl PgExecutor<'_>, link: &Hash) -> Result<Option<i64>> {
    query_scalar!("select seat from address_changes where link = $1", link.bytes())
        .fetch_optional(db)
        .await
}

pub async fn cancel(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!("delete from address_changes where seat = $1", seat).execute(db).await?;
    Ok(())
}

//! What is stored of an address, across campaigns.

use sqlx::{PgExecutor, Result, query};

/// Ends every link and session of a person, and every link, session and token of their seats.
pub async fn sign_out(db: impl PgExecutor<'_>, email: &str) -> Result<()> {
    query!("delete from grants where email = $1 or seat in (select id from seats where email = $1)", email)
        .execute(db)
        .await?;
    Ok(())
}

/// Returns how many seats had the address. Their orders and reports stay, since they are the campaign's history.
pub async fn erase(db: impl PgExecutor<'_>, email: &str) -> Result<u64> {
    let erase = query!(
        "with own as (select id from seats where email = $1 or $1 = any(aliases)),
              received as (delete from inbox where seat in (table own) or position(convert_to($1, 'UTF8') in raw) > 0
                and outcome is not null),
              sent as (delete from outbox where recipient = $1)
         update seats set email = nullif(email, $1), player = case when email <> $1 then player end,
                          aliases = case when email <> $1 then array_remove(aliases, $1) else '{}' end
         where id in (table own)",
        email
    );
    Ok(erase.execute(db).await?.rows_affected())
}

use sqlx::{PgExecutor, Result, query, query_as};

use crate::token::Hash;

pub struct Tally {
    pub count: i64,
    pub seconds_left: i32,
}

/// Adds to the subject's current window, or opens a new one.
pub async fn add(
    db: impl PgExecutor<'_>,
    subject: &Hash,
    amount: i64,
    window_seconds: i32,
) -> Result<Tally> {
    query_as!(
        Tally,
        r#"insert into tallies as old values ($1, $3, now() + $2::int * interval '1 second')
           on conflict (subject)
           do update set count = case when old.resets_at > now() then old.count + $3 else $3 end,
               resets_at = case when old.resets_at > now()
                   then old.resets_at else excluded.resets_at end
           returning count, ceil(extract(epoch from resets_at - now()))::int as "seconds_left!""#,
        subject.bytes(),
        window_seconds,
        amount,
    )
    .fetch_one(db)
    .await
}

pub async fn delete_expired(db: impl PgExecutor<'_>) -> Result<()> {
    query!("delete from tallies where resets_at < now()").execute(db).await?;
    Ok(())
}

//! What each link, session and token opens. Only their hashes are stored.

use chrono::TimeDelta;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar};

use crate::token::Hash;

pub const LINK: &str = "link";
pub const SESSION: &str = "session";
pub const API: &str = "api";
/// For the API too. It makes campaigns and worlds, and opens no seat.
pub const ORGANISER: &str = "organiser";
pub const CALENDAR: &str = "calendar";

/// Exactly one of the three.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grant {
    pub host: bool,
    pub email: Option<String>,
    pub seat: Option<i64>,
}

impl Grant {
    pub fn host() -> Self {
        Self { host: true, ..Self::default() }
    }

    pub fn person(email: &str) -> Self {
        Self { email: Some(email.to_owned()), ..Self::default() }
    }

    pub fn seat(id: i64) -> Self {
        Self { seat: Some(id), ..Self::default() }
    }
}

pub async fn insert(
    db: impl PgExecutor<'_>,
    token: &Hash,
    kind: &str,
    grant: &Grant,
    life: Option<TimeDelta>,
) -> Result<()> {
    query!(
        "insert into grants values ($1, $2, $3, $4, $5, now() + $6::bigint * interval '1 second')",
        token.bytes(),
        kind,
        grant.host,
        grant.email,
        grant.seat,
        life.map(|life| life.num_seconds()),
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn of_token(db: impl PgExecutor<'_>, token: &Hash, kind: &str) -> Result<Vec<Grant>> {
    query_as!(
        Grant,
        "select host, email, seat
         from grants
         where hash = $1 and kind = $2 and (expires_at > now()) is not false",
        token.bytes(),
        kind,
    )
    .fetch_all(db)
    .await
}

/// Uses a token up. Of two who try at once, only one gets its grants.
pub async fn take(db: impl PgExecutor<'_>, token: &Hash, kind: &str) -> Result<Vec<Grant>> {
    query_as!(
        Grant,
        "delete from grants
         where hash = $1 and kind = $2 and expires_at > now()
         returning host, email, seat",
        token.bytes(),
        kind,
    )
    .fetch_all(db)
    .await
}

/// Restarts a session's life, at most once a day.
pub async fn renew_session(db: impl PgExecutor<'_>, token: &Hash, life: TimeDelta) -> Result<()> {
    query!(
        "update grants set expires_at = now() + $2::bigint * interval '1 second'
         where hash = $1 and kind = 'session'
           and expires_at between now()
               and now() + $2::bigint * interval '1 second' - interval '1 day'",
        token.bytes(),
        life.num_seconds(),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Ends a seat's or a person's tokens of one kind.
pub async fn revoke(db: impl PgExecutor<'_>, kind: &str, grant: &Grant) -> Result<()> {
    query!(
        "delete from grants where kind = $1 and (seat = $2 or email = $3)",
        kind,
        grant.seat,
        grant.email
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn host_has_session(db: impl PgExecutor<'_>) -> Result<bool> {
    query_scalar!(
        r#"select exists (
               select from grants where host and kind = 'session' and expires_at > now()
           ) as "found!""#
    )
    .fetch_one(db)
    .await
}

pub async fn delete_expired(db: impl PgExecutor<'_>) -> Result<()> {
    query!("delete from grants where expires_at < now()").execute(db).await?;
    Ok(())
}

/// Ends the links and sessions that sign a person in.
pub async fn revoke_person(db: impl PgExecutor<'_>, email: &str) -> Result<()> {
    query!("delete from grants where email = $1", email).execute(db).await?;
    Ok(())
}

/// Ends the links and sessions that sign the host in.
pub async fn revoke_host(db: impl PgExecutor<'_>) -> Result<()> {
    query!("delete from grants where host").execute(db).await?;
    Ok(())
}

/// Those that open a player's seat, and have not been used.
pub async fn revoke_seat_links(db: impl PgExecutor<'_>, campaign: &str) -> Result<()> {
    query!(
        "delete from grants
         where kind = $2
           and seat in (select id from seats where campaign = $1 and faction is not null)",
        campaign,
        LINK
    )
    .execute(db)
    .await?;
    Ok(())
}

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, types::Json};

use super::seats::Seat;

/// What a queued message is to say. Stored, so a variant is never removed or renamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Letter {
    SignIn,
    Invitation,
    Report {
        turn: i32,
    },
    Notice {
        subject: String,
        text: String,
    },
    Reminder,
    /// A reply goes to `from`, which is a faction's id or else the GM.
    Message {
        from: Option<String>,
        sender: String,
        text: String,
    },
    /// A reply to it can decide these requests, once.
    Requests {
        subject: String,
        text: String,
        ids: Vec<i64>,
    },
    /// The receipt for a mail. A reply to it can confirm that held submission, or decide those requests, once.
    Answer {
        subject: String,
        text: String,
        to: Option<String>,
        held: Option<i64>,
        requests: Vec<i64>,
    },
}

/// A letter that somebody has replied to.
pub struct Sent {
    pub id: i64,
    pub seat: i64,
    pub turn: Option<i64>,
    pub letter: Json<Letter>,
    pub used: bool,
}

pub struct Queued {
    pub id: i64,
    pub message_id: String,
    pub recipient: String,
    pub seat: Option<i64>,
    /// Parsed by the sender, so that one which can't be doesn't block those behind it.
    pub letter: serde_json::Value,
    pub attempts: i32,
    pub queued_at: DateTime<Utc>,
}

/// What became of the latest message to a seat.
#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct MailState {
    #[serde(skip)]
    pub seat: i64,
    /// `sent`, `waiting`, `failed` or `bounced`.
    pub state: String,
    pub error: Option<String>,
}

pub async fn queue(db: impl PgExecutor<'_>, recipient: &str, seat: Option<i64>, letter: &Letter) -> Result<()> {
    query!(
        "insert into outbox (recipient, seat, letter, turn)
         values ($1, $2, $3, (select t.id from turns t join seats s using (campaign) where s.id = $2
           and state = 'open'))",
        recipient,
        seat,
        Json(letter) as _
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Does nothing for a seat without an address.
pub async fn queue_for(db: impl PgExecutor<'_>, seat: &Seat, letter: &Letter) -> Result<()> {
    match &seat.email {
        Some(email) => queue(db, email, Some(seat.id), letter).await,
        None => Ok(()),
    }
}

/// Queues a letter for each of a campaign's seats that has an address. A blind GM gets no reports.
pub async fn queue_for_all(db: impl PgExecutor<'_>, campaign: &str, letter: &Letter) -> Result<()> {
    query!(
        "insert into outbox (recipient, seat, letter, turn)
         select email, s.id, $2, t.id from seats s join turns t using (campaign)
         where campaign = $1 and state = 'open' and email is not null and not (blind and $3) order by s.id",
        campaign,
        Json(letter) as _,
        matches!(letter, Letter::Report { .. }),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Locks the next message that is due. If the sender dies, the lock goes and another tries.
pub async fn claim(db: &mut PgConnection) -> Result<Option<Queued>> {
    query_as!(
        Queued,
        r#"select id, message_id::text as "message_id!", recipient, seat, letter, attempts, queued_at
           from outbox where state = 'waiting' and due_at <= now()
           order by due_at, id limit 1 for no key update skip locked"#
    )
    .fetch_optional(db)
    .await
}

pub async fn mark_sent(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("update outbox set state = 'sent', attempts = attempts + 1, last_error = null where id = $1", id)
        .execute(db)
        .await?;
    Ok(())
}

/// Tries again after so many seconds, or with `None` gives up.
pub async fn mark_failed(db: impl PgExecutor<'_>, id: i64, error: &str, retry_in: Option<i32>) -> Result<()> {
    query!(
        "update outbox set attempts = attempts + 1, last_error = $2,
             state = case when $3::int is null then 'failed' else 'waiting' end,
             due_at = clock_timestamp() + coalesce($3, 0) * interval '1 second'
         where id = $1",
        id,
        error,
        retry_in,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops what has not gone to a seat's former address. A message that is being sent this moment is left alone.
pub async fn cancel(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!("delete from outbox where id in (select id from outbox where seat = $1 and state in ('waiting', 'failed') for update skip locked)", seat)
        .execute(db)
        .await?;
    Ok(())
}

/// A bounce shows until a later message has been sent for a day without one.
pub async fn states(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<MailState>> {
    query_as!(
        MailState,
        r#"select s.id as seat, shown.state as "state!", shown.last_error as error
           from seats s, lateral (
               select * from (select * from outbox where seat = s.id and recipient = s.email
                 order by id desc limit 20) latest
               order by state = 'bounced' and due_at > now() - interval '1 day' desc, id desc limit 1
           ) shown where s.campaign = $1"#,
        campaign,
    )
    .fetch_all(db)
    .await
}

/// `token` is 32 hexadecimal digits.
pub async fn by_token(db: impl PgExecutor<'_>, token: &str) -> Result<Option<Sent>> {
    query_as!(
        Sent,
        r#"select id, seat as "seat!", turn, letter as "letter: _", used from outbox where message_id = $1::text::uuid
           and seat is not null"#,
        token
    )
    .fetch_optional(db)
    .await
}

pub async fn mark_used(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("update outbox set used = true where id = $1", id).execute(db).await?;
    Ok(())
}

/// The letter with this token or, failing that, the last that was sent to this address.
pub async fn mark_bounced(
    db: impl PgExecutor<'_>,
    token: Option<&str>,
    recipient: Option<&str>,
    reason: &str,
) -> Result<()> {
    query!(
        "update outbox set state = 'bounced', last_error = $3, due_at = now() where id = coalesce(
             (select id from outbox where message_id = $1::text::uuid),
             (select max(id) from outbox where recipient = $2 and state = 'sent'))",
        token,
        recipient,
        reason,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops the unsent reports of turns that have been taken back.
pub async fn cancel_reports(db: impl PgExecutor<'_>, campaign: &str, from_turn: i32) -> Result<()> {
    query!(
        "delete from outbox where id in (
             select o.id from outbox o join seats s on s.id = o.seat
             where s.campaign = $1 and o.state = 'waiting' and letter->>'kind' = 'report'
               and (letter->>'turn')::int >= $2
             for update of o skip locked)",
        campaign,
        from_turn,
    )
    .execute(db)
    .await?;
    Ok(())
}

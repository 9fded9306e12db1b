//! Letters, from when they are queued until they are pruned.

use serde::Serialize;
use sqlx::{PgExecutor, Result, query, query_as, query_scalar, types::Json};

use super::{letter::Letter, seats::Seat};

/// A letter that somebody has replied to.
pub struct Sent {
    pub id: i64,
    pub seat: i64,
    pub turn: Option<i64>,
    pub letter: Json<Letter>,
    pub used: bool,
    pub recipient: String,
    pub phrases: Option<Vec<u8>>,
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

/// A copy for each address, and for the seat in the same position if there is one. Only `notify`
/// calls this.
pub async fn queue(
    db: impl PgExecutor<'_>,
    recipients: &[String],
    seats: &[i64],
    letter: &Letter,
) -> Result<()> {
    query!(
        "insert into outbox (recipient, seat, letter, turn)
         select recipient, seat, $3,
             (
                 select t.id
                 from turns t
                 join seats s using (campaign)
                 where s.id = seat and state = 'open'
             )
         from unnest($1::text[], $2::bigint[]) reader (recipient, seat)
         order by seat",
        recipients,
        seats,
        Json(letter) as _
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops what has not gone to a seat's former address, or to its hook. A message that is being sent
/// this moment is left alone.
pub async fn cancel(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!(
        "delete from outbox
         where id in (
             select id
             from outbox
             where (seat = $1 or hook = (select id from hooks where seat = $1))
               and state in ('waiting', 'failed')
             for update skip locked
         )",
        seat
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A bounce shows until a later message has been sent for a day without one.
pub async fn states(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<MailState>> {
    query_as!(
        MailState,
        r#"select s.id as seat, shown.state as "state!", shown.last_error as error
           from seats s,
               lateral (
                   select *
                   from (
                       select *
                       from outbox
                       where seat = s.id and recipient = s.email
                       order by id desc limit 20
                   ) latest
                   order by state = 'bounced' and due_at > now() - interval '1 day' desc, id desc
                   limit 1
               ) shown
           where s.campaign = $1"#,
        campaign,
    )
    .fetch_all(db)
    .await
}

/// `token` is 32 hexadecimal digits.
pub async fn by_token(db: impl PgExecutor<'_>, token: &str) -> Result<Option<Sent>> {
    query_as!(
        Sent,
        r#"select id, seat as "seat!", turn, letter as "letter: _", used, recipient, phrases
           from outbox
           where message_id = $1::text::uuid and seat is not null"#,
        token
    )
    .fetch_optional(db)
    .await
}

pub async fn mark_used(db: impl PgExecutor<'_>, id: i64) -> Result<()> {
    query!("update outbox set used = true where id = $1", id).execute(db).await?;
    Ok(())
}

/// The letter with this token or, failing that, the last that was sent to one of these addresses.
pub async fn mark_bounced(
    db: impl PgExecutor<'_>,
    token: Option<&str>,
    recipients: &[String],
    reason: &str,
) -> Result<()> {
    query!(
        "update outbox set state = 'bounced', last_error = $3, due_at = now()
         where id = coalesce(
             (select id from outbox where message_id = $1::text::uuid),
             (select max(id) from outbox where recipient = any($2) and state = 'sent')
         )",
        token,
        recipients,
        reason,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Drops the unsent reports of turns that have been taken back.
pub async fn cancel_reports(db: impl PgExecutor<'_>, campaign: &str, from_turn: i32) -> Result<()> {
    query!(
        "delete from outbox
         where id in (
             select o.id
             from outbox o
             left join seats s on s.id = o.seat
             left join hooks h on h.id = o.hook
             where $1 in (s.campaign, h.campaign) and o.state = 'waiting'
               and letter->>'kind' = 'report' and (letter->>'turn')::int >= $2
             for update of o skip locked
         )",
        campaign,
        from_turn,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Of the latest letters that a seat was sent.
pub async fn phrases(db: impl PgExecutor<'_>, seat: i64) -> Result<Vec<Vec<u8>>> {
    query_scalar!(
        r#"select phrases as "phrases!"
           from outbox
           where seat = $1 and phrases is not null
           order by id desc limit 20"#,
        seat
    )
    .fetch_all(db)
    .await
}

/// Queues again what was refused or came back, and has not been pruned. Returns how many letters
/// that is.
pub async fn send_again(db: impl PgExecutor<'_>, seat: &Seat) -> Result<u64> {
    let requeue = query!(
        "update outbox
         set state = 'waiting', attempts = 0, last_error = null, queued_at = now(), due_at = now()
         where seat = $1 and recipient = $2 and state in ('failed', 'bounced')
           and queued_at > now() - interval '30 days'",
        seat.id,
        seat.email,
    );
    Ok(requeue.execute(db).await?.rows_affected())
}

/// After 30 days a letter keeps only what a reply to it needs: its token, its turn and its kind.
/// Its phrases stay while its turn is open, since turns may be a month apart.
pub async fn prune(db: impl PgExecutor<'_>) -> Result<()> {
    query!(
        r#"with
               old as (
                   select id, seat
                   from outbox
                   where state <> 'waiting' and queued_at < now() - interval '30 days'
               ),
               tokenless as (delete from outbox where id in (select id from old where seat is null))
           update outbox o
           set letter = case when letter ? 'text'
                   then letter - 'messages' - 'asked_by' || '{"text": ""}' else letter end,
               phrases = case when turn in (select id from turns where state = 'open')
                   then phrases end
           where id in (select id from old where seat is not null)
             and (
                 letter->>'text' <> ''
                 or phrases is not null and turn not in (select id from turns where state = 'open')
             )"#
    )
    .execute(db)
    .await?;
    Ok(())
}

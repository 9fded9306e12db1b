//! Which turns are due, and what keeps one waiting.

use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_scalar};

/// Locks the due campaign with the earliest deadline, passing over any that another worker
/// holds. A turn waits for requests that hold it, and for the mail that arrived before it closed
/// and is, or may be, from its own seats. After an outage, all wait for [`watch_the_clock`].
pub async fn claim_due(db: &mut PgConnection) -> Result<Option<String>> {
    // As one join, it would test every due turn before it chose one, so a thousand at once would
    // cost half a million tests.
    query_scalar!(
        "select claimed.id
         from (
             select id
             from turns
             where state = 'open' and (deadline <= now() or early_at <= now())
               and not exists (select from site where seen_at < now() - interval '10 min')
             order by deadline
         ) due, lateral (
             select c.id
             from campaigns c
             join closings t on t.campaign = c.id
             where t.turn = due.id and t.closes_at <= now()
               and not exists (
                   select from waiting_requests where campaign = c.id and holds_the_turn
               )
               and not exists (
                   select from inbox
                   where outcome is null and arrived_at <= t.closes_at
                     and (seat is null or seat in (select id from seats where campaign = c.id))
               )
               and not exists (
                   select from mailbox m, seats s
                   where m.fetched_until < t.closes_at and s.campaign = c.id and s.email is not null
               )
             for no key update of c skip locked
         ) claimed
         limit 1"
    )
    .fetch_optional(db)
    .await
}

/// Notes that the clock was looked at. After a gap of over ten minutes, it gives the campaigns that
/// fell due in it.
pub async fn watch_the_clock(db: &mut PgConnection) -> Result<Vec<String>> {
    query_scalar!(
        r#"with
               look as (
                   select seen_at
                   from site
                   where seen_at not between now() - interval '5 s' and now() + interval '1 min'
                   for update
               ),
               noted as (update site set seen_at = now() from look)
           select campaign as "campaign!"
           from closings, look
           where seen_at < now() - interval '10 min' and closes_at between seen_at and now()
           order by 1"#
    )
    .fetch_all(db)
    .await
}

pub async fn note_a_full_disk(db: impl PgExecutor<'_>) -> Result<()> {
    query!("update site set disk_full_at = now()").execute(db).await?;
    Ok(())
}

/// When a due turn last met a full disk, on any server.
pub async fn disk_full_at(db: impl PgExecutor<'_>) -> Result<Option<DateTime<Utc>>> {
    query_scalar!("select max(disk_full_at) from site").fetch_one(db).await
}

/// Starts the wait for an early run if every player who is left is ready, and otherwise ends it.
pub async fn count_the_ready(db: impl PgExecutor<'_>, turn: i64) -> Result<()> {
    query!(
        "update turns t
         set early_at = case when (
             select bool_and(o.ready is true)
             from seats s
             left join orders o on o.turn = t.id and o.seat = s.id
             where s.campaign = c.id and s.faction is not null and s.standing = 'playing'
               and not s.computer and not s.vacant and not s.covered
         ) then coalesce(
             early_at, now() + (c.options->>'early_minutes')::int * interval '1 minute'
         ) end
         from campaigns c
         where t.id = $1 and c.id = t.campaign and c.options->>'early_minutes' is not null",
        turn
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A campaign whose players should now be reminded, noting that they are. A time that had passed
/// when the turn opened doesn't count.
pub async fn claim_reminder(db: &mut PgConnection) -> Result<Option<String>> {
    query_scalar!(
        "update turns set reminded_at = now()
         where id = (
             select t.id
             from turns t
             join closings on turn = t.id
             join campaigns c on c.id = t.campaign
             where t.deadline > now()
               and exists (
                   select from jsonb_array_elements_text(c.options->'reminder_hours') hours
                   where t.deadline - hours::int * interval '1 hour'
                       between coalesce(t.reminded_at, t.opened_at) and now()
               )
             limit 1 for no key update of t skip locked
         )
         returning campaign"
    )
    .fetch_optional(db)
    .await
}

/// The campaigns whose GMs have yet to hear that their turn waits for the mailbox, noting that they
/// have.
pub async fn claim_waiting_for_mail(db: impl PgExecutor<'_>) -> Result<Vec<String>> {
    query_scalar!(
        "update turns set told_of_mailbox = true
         where not told_of_mailbox
           and id in (
               select turn
               from closings t, mailbox
               where closes_at between fetched_until and now()
                 and exists (select from seats where campaign = t.campaign and email is not null)
           )
         returning campaign"
    )
    .fetch_all(db)
    .await
}

/// The running campaigns whose players can give orders by mail.
pub async fn played_by_mail(db: impl PgExecutor<'_>) -> Result<Vec<String>> {
    query_scalar!(
        "select id
         from campaigns c
         where started and result is null and goes_at is null
           and exists (
               select from seats where campaign = c.id and faction is not null and email is not null
           )"
    )
    .fetch_all(db)
    .await
}

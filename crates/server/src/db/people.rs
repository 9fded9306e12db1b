//! What is stored of an address, across campaigns.

use sqlx::{PgConnection, PgExecutor, Result, query};

pub const ADDRESS_REMOVED: &str = "[address removed]";

/// Waits for any mail of theirs that is being read or sent. It comes before a campaign's lock,
/// which a reader needs.
pub async fn lock_mail(db: &mut PgConnection, email: &str) -> Result<()> {
    query!(
        "select id
         from inbox
         where outcome is null and seat in (select id from seats where email = $1)
         for update",
        email
    )
    .fetch_all(&mut *db)
    .await?;
    query!(
        "select id
         from outbox
         where state = 'waiting' and (recipient = $1 or strpos(lower(letter::text), $1) > 0)
         for update",
        email
    )
    .fetch_all(db)
    .await?;
    Ok(())
}

/// Ends every link and session of a person, and every link, session and token of their seats. It
/// takes the locks of those seats' campaigns.
pub async fn sign_out(db: &mut PgConnection, email: &str) -> Result<()> {
    query!(
        "select id
         from campaigns
         where id in (select campaign from seats where email = $1 or $1 = any(aliases))
           or organiser = $1
         order by id for no key update",
        email
    )
    .fetch_all(&mut *db)
    .await?;
    query!("update seats set tenure = tenure + 1 where email = $1 or $1 = any(aliases)", email)
        .execute(&mut *db)
        .await?;
    query!(
        "with
             own as (select id from seats where email = $1),
             hooked as (delete from hooks where seat in (table own))
         delete from grants
         where email = $1 or seat in (table own)",
        email
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Takes the address out of whatever anybody has written, apart from the inputs of turns, which a
/// replay needs whole.
pub async fn strike_out(db: impl PgExecutor<'_>, email: &str) -> Result<()> {
    let escaped = email
        .chars()
        .map(|c| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() });
    // Not a part of a longer address. In JSON, a line may end just before it.
    let pattern = format!(
        r"(?:(?<=\\n)|(?<![[:alnum:]._+-])){}(?![[:alnum:]-]|\.[[:alnum:]])",
        String::from_iter(escaped)
    );
    query!(
        "with
             said as (
                 update messages set text = regexp_replace(text, $2, $3, 'gi')
                 where text ~* $2
                 returning mail
             ),
             brought as (
                 update inbox set raw = null where id in (table said) and outcome is not null
             ),
             logged as (update log set text = regexp_replace(text, $2, $3, 'gi') where text ~* $2),
             noted as (
                 update report_notes set text = regexp_replace(text, $2, $3, 'gi')
                 where text ~* $2
                 returning turn, faction
             ),
             reported as (
                 update reports set report = regexp_replace(report, $2, $3, 'gi')
                 where (turn, faction) in (table noted)
             )
         update outbox
         set letter = regexp_replace(letter::text, $2, $3, 'gi')::jsonb,
             last_error = regexp_replace(last_error, $2, $3, 'gi')
         where recipient <> $1 and (letter::text ~* $2 or last_error ~* $2)",
        email,
        pattern,
        ADDRESS_REMOVED,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Returns how many seats had the address. Their orders and reports stay, since they are the
/// campaign's history.
pub async fn erase(db: impl PgExecutor<'_>, email: &str) -> Result<u64> {
    let erase = query!(
        "with
             own as (select id from seats where email = $1 or $1 = any(aliases)),
             unread as (
                 delete from inbox
                 where id in (
                     select id
                     from inbox
                     where outcome is null and seat in (select id from seats where email = $1)
                     for update skip locked
                 )
             ),
             received as (
                 delete from inbox
                 where outcome is not null
                   and (
                       seat in (table own)
                       or strpos(
                           lower(encode(raw, 'escape')), encode(convert_to($1, 'UTF8'), 'escape')
                       ) > 0
                   )
             ),
             sent as (delete from outbox where recipient = $1),
             proposed as (delete from address_changes where email = $1),
             applied as (delete from applications where email = $1),
             drawn as (delete from worlds where organiser = $1),
             invited as (delete from organisers where email = $1),
             organised as (update campaigns set organiser = null where organiser = $1)
         update seats
         set email = nullif(email, $1), player = case when email <> $1 then player end,
             aliases = case when email <> $1 then array_remove(aliases, $1) else '{}' end
         where id in (table own)",
        email
    );
    Ok(erase.execute(db).await?.rows_affected())
}

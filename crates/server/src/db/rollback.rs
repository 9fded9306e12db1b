//! Taking turns back. Nothing of them is deleted: they are marked abandoned, and a new attempt
//! opens.

use sqlx::{PgConnection, Result, query, query_scalar};

/// Opens a turn again with the world, edits, orders and requests that its attempt `old` had, and
/// new dice. The orders of the computer, and of a player who has lost the seat since, are left out.
pub async fn reopen(
    db: &mut PgConnection,
    campaign: &str,
    number: i32,
    old: i64,
    seed: &str,
) -> Result<i64> {
    let abandon = query_scalar!(
        "update turns set state = 'abandoned'
         where campaign = $1 and number >= $2 and state <> 'abandoned'
         returning id",
        campaign,
        number
    );
    let abandoned = abandon.fetch_all(&mut *db).await?;
    let snapshot =
        query_scalar!("select snapshot from turns where id = $1", old).fetch_one(&mut *db).await?;
    let new = super::turns::open(&mut *db, campaign, number, &snapshot, seed).await?;
    query!(
        "with
             turn as (
                 update turns
                 set (edits, unedited) = (select edits, unedited from turns where id = $1)
                 where id = $2
             ),
             edits as (
                 insert into edits (turn, edit, summary, made_at)
                 select $2, edit, summary, made_at
                 from edits
                 where turn = $1 and not in_review
                 order by id
             )
         insert into orders (turn, seat, submission, revision)
         select $2, o.seat, m.id, o.revision + 1
         from orders o
         left join submissions m on m.id = o.submission and m.channel <> 'computer'
           and m.disowned is not true
         where o.turn = $1",
        old,
        new,
    )
    .execute(&mut *db)
    .await?;

    super::messages::roll_back(&mut *db, campaign, number).await?;
    // A turn that never closed has no record of its requests, and they still stand as they were.
    query!(
        "delete from requests r using seats s, turns t
         where s.id = r.seat and s.campaign = $1 and t.id = $2 and t.requests is not null
           and (r.closed_in is null or r.closed_in = any($3))",
        campaign,
        old,
        &abandoned,
    )
    .execute(&mut *db)
    .await?;
    query!(
        "insert into requests (
             seat, kind, subject, request, asked, withdrawn, status, verdict, note, filed_in,
             filed_at
         )
         select s.id, r.kind, r.subject, r.request, r.asked, r.withdrawn, r.status, r.verdict,
             r.note, $2, r.filed_at
         from turns t, jsonb_array_elements(t.requests) saved,
             jsonb_populate_record(null::requests, saved) r, seats s
         where t.id = $1 and s.campaign = t.campaign and s.faction = saved->>'faction'",
        old,
        new,
    )
    .execute(db)
    .await?;
    Ok(new)
}

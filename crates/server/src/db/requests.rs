//! What players ask the GM to approve, and what was decided.

use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar, types::Json};
use turnpike_engine::{model::Verdict, text::Request};
use utoipa::ToSchema;

/// How many turns count as "lately", when the GM is shown how often a faction changes its routes.
pub const LATELY: i32 = 5;
const MOST_LISTED: i64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum RequestStatus {
    Pending,
    Approved,
    Rejected,
    Revoked,
    Lapsed,
}

#[derive(Clone)]
pub struct Filed {
    pub id: i64,
    pub seat: i64,
    pub faction: String,
    pub faction_name: String,
    pub turn: i32,
    pub request: Json<Request>,
    pub withdrawn: bool,
    pub is_open: bool,
    pub status: RequestStatus,
    pub verdict: Option<Json<Verdict>>,
    pub note: Option<String>,
    /// The routes that the faction has proposed, changed or dropped lately, this turn's proposals
    /// included.
    pub recent_changes: i64,
}

impl Filed {
    pub fn is_waiting(&self) -> bool {
        self.is_open && !self.withdrawn && self.status == RequestStatus::Pending
    }

    /// A route's sides, as amended if it was, and the way round that the player last wrote it.
    pub fn sides(&self) -> Vec<String> {
        let asked: Vec<_> = self.request.sides.iter().map(ToString::to_string).collect();
        match self.verdict.as_deref() {
            Some(Verdict::Via(chain)) if chain.first() == asked.first() => chain.clone(),
            Some(Verdict::Via(chain)) => chain.iter().rev().cloned().collect(),
            _ => asked,
        }
    }

    pub fn cost(&self) -> i32 {
        match self.verdict.as_deref() {
            Some(Verdict::Via(chain)) => chain.len() as i32 - 1,
            _ => self.request.cost,
        }
    }

    /// A bonus's points, if they were amended.
    pub fn points(&self) -> Option<u16> {
        match self.verdict.as_deref() {
            Some(&Verdict::Points(points)) => Some(points),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub seat: Option<i64>,
    pub id: Option<i64>,
    /// Also those of past turns, up to a limit.
    pub closed_too: bool,
}

/// The open ones first, oldest first; then the closed ones, newest first. One that was withdrawn
/// before anybody decided it is found only by its id.
pub async fn list(db: impl PgExecutor<'_>, campaign: &str, filter: Filter) -> Result<Vec<Filed>> {
    query_as!(
        Filed,
        r#"with now as (select id, number from turns where campaign = $1 and state = 'open')
           select r.id, r.seat, s.faction as "faction!", s.name as faction_name, t.number as turn,
               r.request as "request: _", r.withdrawn, r.closed_in is null as "is_open!",
               r.status as "status: _", r.verdict as "verdict: _", r.note,
               (
                   select count(*)
                   from now, log
                   join turns kept on kept.campaign = log.campaign and kept.number = log.turn
                     and kept.state = 'published' and kept.opened_at <= log.at
                   where seat = s.id and kind = 'route-change' and turn > now.number - $5
               ) + (
                   select count(*)
                   from requests, now
                   where seat = s.id and filed_in = now.id and kind = 'route' and not withdrawn
                     and request->>'line' is not null
               ) as "recent_changes!"
           from requests r
           join seats s on s.id = r.seat
           join turns t on t.id = r.filed_in
           where s.campaign = $1 and (s.id = $2) is not false and (r.id = $3) is not false
             and ($4 or r.closed_in is null)
             and (not r.withdrawn or r.verdict is not null or r.id = $3)
           order by r.closed_in desc nulls first, r.id limit case when $4 then $6::bigint end"#,
        campaign,
        filter.seat,
        filter.id,
        filter.closed_too,
        LATELY,
        MOST_LISTED,
    )
    .fetch_all(db)
    .await
}

/// Makes a seat's open requests those given. One that it has asked for before keeps its row, and so
/// its decision.
pub async fn sync(
    db: impl PgExecutor<'_>,
    turn: i64,
    seat: i64,
    requests: &[Request],
) -> Result<()> {
    query!(
        "with
             asked as (
                 select distinct on (value->>'subject') value, ordinality
                 from jsonb_array_elements($3) with ordinality
             ),
             dropped as (
                 update requests set withdrawn = true
                 where seat = $2 and closed_in is null and asked
                   and subject not in (select value->>'subject' from asked)
             )
         insert into requests (seat, kind, subject, request, asked, filed_in)
         select $2, value->>'kind', value->>'subject', value, true, $1
         from asked
         order by ordinality
         on conflict (seat, md5(subject)) where closed_in is null
         do update set withdrawn = false, request = excluded.request,
             filed_at = case when requests.withdrawn then now() else requests.filed_at end",
        turn,
        seat,
        Json(requests) as _,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The open row for a route in force, which is made if the GM has not touched it this turn.
pub async fn reopen(
    db: impl PgExecutor<'_>,
    turn: i64,
    seat: i64,
    request: &Request,
) -> Result<i64> {
    query_scalar!(
        r#"insert into requests (seat, kind, subject, request, asked, filed_in, status, verdict)
           values ($2, 'route', $3, $4, false, $1, 'approved', '"approve"')
           on conflict (seat, md5(subject)) where closed_in is null do update set seat = $2
           returning id"#,
        turn,
        seat,
        request.subject,
        Json(request) as _,
    )
    .fetch_one(db)
    .await
}

pub async fn decide(
    db: impl PgExecutor<'_>,
    id: i64,
    status: RequestStatus,
    verdict: &Verdict,
    note: Option<&str>,
) -> Result<()> {
    query!(
        "update requests set status = $2, verdict = $3, note = $4 where id = $1",
        id,
        status as _,
        Json(verdict) as _,
        note
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Closes a campaign's requests with the turn, except the routes still waiting that have one of
/// these subjects.
pub async fn close(
    db: impl PgExecutor<'_>,
    campaign: &str,
    turn: i64,
    still_proposed: &[String],
) -> Result<()> {
    query!(
        "update requests r set closed_in = $2, withdrawn = withdrawn or status = 'pending'
         from seats s
         where s.id = r.seat and s.campaign = $1 and closed_in is null
           and not (
               status = 'pending' and not withdrawn and s.faction || ' ' || subject = any($3)
           )",
        campaign,
        turn,
        still_proposed,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn hold_the_turn(db: impl PgExecutor<'_>, campaign: &str) -> Result<bool> {
    query_scalar!(
        r#"select exists (
               select from waiting_requests where campaign = $1 and holds_the_turn
           ) as "held!""#,
        campaign
    )
    .fetch_one(db)
    .await
}

/// A campaign whose GM should now hear of waiting requests, noting that they have. That is: of the
/// turn's first at once; of further ones hourly, or more often in the last hour; six hours before
/// the deadline; and if they hold it.
pub async fn claim_reminder(db: &mut PgConnection) -> Result<Option<String>> {
    query_scalar!(
        "update turns set gm_told_at = now()
         where id = (
             select t.id
             from turns t
             join campaigns c on c.id = t.campaign
             where t.state = 'open' and t.closed_at is null and c.started and c.result is null
               and c.goes_at is null
               and exists (
                   select from waiting_requests w
                   where w.campaign = c.id
                     and (
                         t.gm_told_at is null
                         or w.filed_at > t.gm_told_at
                           and now() > t.gm_told_at
                               + case when t.deadline < now() + interval '1 hour'
                                   then interval '5 min' else interval '1 hour' end
                         or not c.paused
                           and t.deadline - interval '6 hours' between t.gm_told_at and now()
                         or not c.paused and w.holds_the_turn
                           and t.deadline between t.gm_told_at and now()
                     )
               )
             limit 1 for no key update of t skip locked
         )
         returning campaign"
    )
    .fetch_optional(db)
    .await
}

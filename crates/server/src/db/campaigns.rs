use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

use turnpike_engine::rulings::Terms;

use crate::schedule::Schedule;

/// A campaign with its open turn.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub id: String,
    pub name: String,
    pub started: bool,
    pub paused: bool,
    pub trouble: Option<String>,
    pub cron: Option<String>,
    pub time_zone: String,
    pub undecided_routes: String,
    pub undecided_bonuses: String,
    pub turn_id: i64,
    pub turn: i32,
    /// The number of the opening report.
    pub first_report: i32,
    pub deadline: Option<DateTime<Utc>>,
    /// The database's clock, which is the only one that decides anything.
    pub now: DateTime<Utc>,
}

impl Campaign {
    pub fn zone(&self) -> Tz {
        self.time_zone.parse().unwrap_or(Tz::UTC)
    }

    pub fn schedule(&self) -> Option<Schedule> {
        Schedule::new(self.cron.as_deref()?, self.zone()).ok()
    }

    pub fn terms(&self) -> Terms {
        let (read, usual) = (|word: &String| word.clone().try_into(), Terms::default());
        Terms {
            routes: read(&self.undecided_routes).unwrap_or(usual.routes),
            bonuses: read(&self.undecided_bonuses).unwrap_or(usual.bonuses),
        }
    }

    /// Orders close at the deadline, even if the turn has yet to run.
    pub fn is_due(&self) -> bool {
        self.started && !self.paused && self.deadline.is_some_and(|deadline| deadline <= self.now)
    }
}

/// Those with these ids, or all; the most urgent first.
pub async fn list(db: impl PgExecutor<'_>, ids: Option<&[String]>) -> Result<Vec<Campaign>> {
    query_as!(
        Campaign,
        r#"select c.id, c.name, c.started, c.paused, c.trouble, c.cron, c.time_zone, c.undecided_routes, c.undecided_bonuses,
                  t.id as turn_id, t.number as turn, t.deadline, now() as "now!",
                  (select min(number) from turns where campaign = c.id) as "first_report!"
           from campaigns c join turns t on t.campaign = c.id and t.state = 'open'
           where c.id = any(coalesce($1, array(select id from campaigns)))
           order by c.paused, t.deadline, c.created_at"#,
        ids,
    )
    .fetch_all(db)
    .await
}

pub async fn find(db: impl PgExecutor<'_>, id: &str) -> Result<Option<Campaign>> {
    Ok(list(db, Some(&[id.to_owned()])).await?.pop())
}

/// Takes the lock that orders and turns share, and only then reads, so that it sees what the last holder did.
pub async fn lock(db: &mut PgConnection, id: &str) -> Result<Campaign> {
    query!("select id from campaigns where id = $1 for no key update", id).fetch_one(&mut *db).await?;
    find(db, id).await?.ok_or(sqlx::Error::RowNotFound)
}

/// Locks the campaign that has waited longest for its turn, passing over any that another worker holds.
pub async fn claim_due(db: &mut PgConnection) -> Result<Option<Campaign>> {
    let claimed = query_scalar!(
        "select c.id from campaigns c join turns t on t.campaign = c.id and t.state = 'open'
         where t.deadline <= now() and c.started and not c.paused and c.trouble is null
           and not exists (select from waiting_requests where campaign = c.id and holds_the_turn)
         order by t.deadline limit 1 for no key update of c skip locked"
    );
    match claimed.fetch_optional(&mut *db).await? {
        Some(id) => find(db, &id).await,
        None => Ok(None),
    }
}

/// `stem`, or else `stem-2`, `stem-3` and so on. Until the transaction ends nobody else gets an id, since
/// another name's stem can be `stem-2`.
pub async fn free_id(db: &mut PgConnection, stem: &str) -> Result<String> {
    query!("select true as held from pg_advisory_xact_lock(hashtext('campaign ids'))").fetch_one(&mut *db).await?;
    query_scalar!(
        r#"select candidate as "id!"
           from generate_series(1, (select count(*) + 1 from campaigns where starts_with(id, $1))) n,
                concat($1::text, '-' || nullif(n, 1)) candidate
           where not exists (select from campaigns where id = candidate) order by n limit 1"#,
        stem,
    )
    .fetch_one(db)
    .await
}

pub async fn insert(db: impl PgExecutor<'_>, id: &str, name: &str, scenario: &str) -> Result<()> {
    query!("insert into campaigns (id, name, scenario, time_zone) values ($1, $2, $3, 'UTC')", id, name, scenario)
        .execute(db)
        .await?;
    Ok(())
}

/// Writes what a GM can change: the campaign's state, schedule and terms, and the open turn's deadline.
pub async fn update(db: impl PgExecutor<'_>, campaign: &Campaign) -> Result<()> {
    let Campaign { id, started, paused, trouble, cron, time_zone, turn_id, deadline, .. } = campaign;
    query!(
        "with turn as (update turns set deadline = $8 where id = $7)
         update campaigns set started = $2, paused = $3, trouble = $4, cron = $5, time_zone = $6,
             undecided_routes = $9, undecided_bonuses = $10
         where id = $1",
        id,
        started,
        paused,
        trouble.as_deref(),
        cron.as_deref(),
        time_zone,
        turn_id,
        *deadline,
        campaign.undecided_routes,
        campaign.undecided_bonuses,
    )
    .execute(db)
    .await?;
    Ok(())
}

//! Campaigns, each with its open turn.

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar, types::Json};
use turnpike_engine::model::Terms;

use super::turns::Position;
use crate::{options::Options, schedule::Schedule, zone::Zone};

/// A campaign with its open turn.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub id: String,
    /// Unlike its id, never another campaign's.
    pub serial: i64,
    pub name: String,
    pub organiser: Option<String>,
    /// It is deleted, and can be brought back until then.
    pub goes_at: Option<DateTime<Utc>>,
    pub started: bool,
    pub paused: bool,
    pub paused_by_vote: bool,
    pub trouble: Option<String>,
    pub cron: Option<String>,
    pub time_zone: String,
    pub undecided_routes: String,
    pub undecided_bonuses: String,
    pub options: Json<Options>,
    /// How it ended, once it has.
    pub result: Option<String>,
    pub turn_id: i64,
    pub turn: i32,
    /// How often the GM has edited the open turn's world.
    pub edits: i32,
    /// Orders have closed for good, and the turn waits to be published.
    pub in_review: bool,
    pub seed_hash: String,
    /// The number of the opening report.
    pub first_report: i32,
    pub deadline: Option<DateTime<Utc>>,
    /// Everybody is ready, and the turn runs then.
    pub early_at: Option<DateTime<Utc>>,
    /// The database's clock, which is the only one that decides anything.
    pub now: DateTime<Utc>,
}

/// Where a campaign is in its life. Whatever depends on more than one of the columns behind it asks
/// this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CampaignPhase {
    NotStarted,
    Open,
    /// No deadline falls, and orders stay open.
    Paused,
    InReview,
    /// Before it was over.
    Deleted,
    Over,
}

impl Campaign {
    pub fn phase(&self) -> CampaignPhase {
        match self {
            Self { result: Some(_), .. } => CampaignPhase::Over,
            Self { goes_at: Some(_), .. } => CampaignPhase::Deleted,
            Self { started: false, .. } => CampaignPhase::NotStarted,
            Self { in_review: true, .. } => CampaignPhase::InReview,
            Self { paused: true, .. } => CampaignPhase::Paused,
            _ => CampaignPhase::Open,
        }
    }

    /// It has started, and is not over.
    pub fn is_under_way(&self) -> bool {
        self.started && !self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.phase() == CampaignPhase::Over
    }

    pub fn zone(&self) -> Zone {
        Zone::named(&self.time_zone).unwrap_or(Zone::UTC)
    }

    pub fn schedule(&self) -> Option<Schedule> {
        Schedule::new(self.cron.as_deref()?, self.zone()).ok()
    }

    pub fn schedule_warning(&self) -> Option<String> {
        self.schedule()?.warning(self.now)
    }

    pub fn terms(&self) -> Terms {
        let (read, usual) = (|word: &String| word.clone().try_into(), Terms::default());
        Terms {
            routes: read(&self.undecided_routes).unwrap_or(usual.routes),
            bonuses: read(&self.undecided_bonuses).unwrap_or(usual.bonuses),
        }
    }

    pub fn position(&self) -> Position {
        Position { turn: self.turn_id, edits: self.edits }
    }

    /// For a turn that opens now.
    pub fn next_deadline(&self) -> Option<DateTime<Utc>> {
        let schedule = self.schedule()?;
        schedule.past(&self.options.holidays, schedule.next_fair(self.now)?)
    }

    /// As the view `closings` has it.
    pub fn closes_at(&self) -> Option<DateTime<Utc>> {
        let grace = TimeDelta::minutes(self.options.grace_minutes.into());
        self.deadline
            .map(|deadline| deadline.checked_add_signed(grace).unwrap_or(deadline))
            .into_iter()
            .chain(self.early_at)
            .min()
    }

    /// When the turn will run because everybody is ready, if nothing else comes first or keeps it
    /// waiting.
    pub fn runs_early_at(&self) -> Option<DateTime<Utc>> {
        let is_ticking = self.phase() == CampaignPhase::Open && self.trouble.is_none();
        self.early_at.filter(|&early| is_ticking && Some(early) == self.closes_at())
    }

    /// Orders close at the deadline, even if the turn has yet to run.
    pub fn is_due(&self) -> bool {
        self.started && !self.paused && self.closes_at().is_some_and(|closing| closing <= self.now)
    }
}

macro_rules! select_campaigns {
    ($which:tt, $argument:expr) => {
        query_as!(
            Campaign,
            r#"select c.id, c.serial, c.name, c.organiser, c.goes_at, c.started, c.paused,
                   c.paused_by_vote, c.trouble, c.cron, c.time_zone, c.undecided_routes,
                   c.undecided_bonuses, c.options as "options: _", c.result, t.edits,
                   t.closed_at is not null as "in_review!", t.seed_hash, t.id as turn_id,
                   t.number as turn, t.deadline, t.early_at, now() as "now!",
                   (select min(number) from turns where campaign = c.id) as "first_report!"
               from campaigns c
               join turns t on t.campaign = c.id and t.state = 'open' "#
                + $which,
            $argument,
        )
    };
}

/// Those with these ids, or all; the most urgent first.
pub async fn list(db: impl PgExecutor<'_>, ids: Option<&[String]>) -> Result<Vec<Campaign>> {
    select_campaigns!(
        "where c.id = any(coalesce($1, array(select id from campaigns)))
         order by c.result is not null, c.paused, t.deadline, c.created_at",
        ids
    )
    .fetch_all(db)
    .await
}

/// Nearly every request asks this. Postgres keeps its plan, but plans [`list`] afresh each time.
pub async fn find(db: impl PgExecutor<'_>, id: &str) -> Result<Option<Campaign>> {
    select_campaigns!("where c.id = $1", id).fetch_optional(db).await
}

/// Takes the lock that orders and turns share, and only then reads, so that it sees what the last
/// holder did.
pub async fn lock(db: &mut PgConnection, id: &str) -> Result<Campaign> {
    query!("select id from campaigns where id = $1 for no key update", id)
        .fetch_one(&mut *db)
        .await?;
    find(db, id).await?.ok_or(sqlx::Error::RowNotFound)
}

/// `stem`, or else `stem-2`, `stem-3` and so on. Until the transaction ends nobody else gets an id,
/// since another name's stem can be `stem-2`.
pub async fn free_id(db: &mut PgConnection, stem: &str) -> Result<String> {
    query!("select true as held from pg_advisory_xact_lock(hashtext('campaign ids'))")
        .fetch_one(&mut *db)
        .await?;
    query_scalar!(
        r#"select candidate as "id!"
           from
               generate_series(1, (select count(*) + 1 from campaigns where starts_with(id, $1))) n,
               concat($1::text, '-' || nullif(n, 1)) candidate
           where not exists (select from campaigns where id = candidate)
           order by n limit 1"#,
        stem,
    )
    .fetch_one(db)
    .await
}

pub async fn insert(db: impl PgExecutor<'_>, id: &str, name: &str, scenario: &str) -> Result<()> {
    query!(
        "insert into campaigns (id, name, scenario, time_zone) values ($1, $2, $3, 'UTC')",
        id,
        name,
        scenario
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Writes what a GM can change: the campaign's state, schedule, terms and options, and the open
/// turn's deadline.
pub async fn update(db: impl PgExecutor<'_>, campaign: &Campaign) -> Result<()> {
    let Campaign { id, started, paused, trouble, cron, time_zone, turn_id, deadline, .. } =
        campaign;
    query!(
        "with turn as (update turns set deadline = $8, early_at = $13 where id = $7)
         update campaigns
         set started = $2, paused = $3, trouble = $4, cron = $5, time_zone = $6,
             undecided_routes = $9, undecided_bonuses = $10, options = $11, result = $12,
             organiser = $14, goes_at = $15, paused_by_vote = $16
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
        campaign.options as _,
        campaign.result,
        campaign.early_at,
        campaign.organiser,
        campaign.goes_at,
        campaign.paused_by_vote,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The stored form of its world as it began.
pub async fn opening(db: impl PgExecutor<'_>, id: &str) -> Result<String> {
    query_scalar!("select scenario from campaigns where id = $1", id).fetch_one(db).await
}

/// The ids of those that anybody may watch.
pub async fn public(db: impl PgExecutor<'_>, most: i64) -> Result<Vec<String>> {
    query_scalar!(
        "select id from campaigns where options @> '{\"public\": true}' and goes_at is null
         order by result is not null, created_at desc limit $1",
        most
    )
    .fetch_all(db)
    .await
}

/// Removes a deleted campaign whose days of grace are over. Returns whether there was one.
pub async fn purge_one(db: impl PgExecutor<'_>) -> Result<bool> {
    let purge = query!(
        "delete from campaigns
         where id = (
             select id from campaigns where goes_at < now() limit 1 for update skip locked
         )"
    );
    Ok(purge.execute(db).await?.rows_affected() > 0)
}

//! The GM's control of time: starting, pausing, the schedule and the deadline. Players are told of
//! each change.

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use sqlx::PgConnection;

use super::blind::mind_the_desk;
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::{Player, Timekeeper},
        limits,
        notices::{Audience, News, campaign_has_started, clock_has_changed, notify},
    },
    db::{self, campaigns::Campaign, letter::Letter},
    options::{Holiday, Options},
    schedule::Schedule,
    zone::Zone,
};

const FARTHEST_DEADLINE: TimeDelta = TimeDelta::days(3_660);

/// A change to the clock that the players are told of.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Pause,
    Resume,
    Deadline,
    Schedule,
}

impl Change {
    fn subject(self) -> &'static str {
        match self {
            Self::Pause => "the campaign is paused",
            Self::Resume => "play resumes",
            Self::Deadline => "a new deadline",
            Self::Schedule => "a new schedule",
        }
    }
}

impl Campaign {
    /// The open turn's deadline, unless the schedule gave it.
    fn deadline_set_by_hand(&self) -> Option<DateTime<Utc>> {
        let is_scheduled = |deadline| {
            self.schedule()
                .is_some_and(|one| one.next(deadline - TimeDelta::seconds(1)) == Some(deadline))
        };
        self.deadline.filter(|&deadline| deadline > self.now && !is_scheduled(deadline))
    }

    /// A deadline that the former holidays had put off comes back, and one that falls in a new
    /// holiday is put off.
    fn observe_holidays(&mut self, former: &[Holiday]) {
        let Some((schedule, deadline)) = self.schedule().zip(self.deadline) else { return };
        let put_off = schedule
            .next_fair(self.now)
            .filter(|&usual| schedule.past(former, usual) == Some(deadline));
        self.deadline = schedule.past(&self.options.holidays, put_off.unwrap_or(deadline));
    }

    fn check_deadline(&self, deadline: DateTime<Utc>, earliest: DateTime<Utc>) -> Result<()> {
        if deadline < earliest || deadline > self.now + FARTHEST_DEADLINE {
            let earliest = self.zone().in_words(earliest);
            return Err(Error::Invalid(format!(
                "The new deadline must be after {earliest}, and within ten years."
            )));
        }
        Ok(())
    }
}

impl App {
    pub async fn start(&self, gm: &Timekeeper) -> Result<Campaign> {
        self.change(gm, async |db, campaign| {
            if campaign.started {
                return Err(Error::Conflict("The campaign has already started.".to_owned()));
            }
            start(db, campaign).await.map(|()| None)
        })
        .await
    }

    /// While a campaign is paused no deadline falls, and orders stay open.
    pub async fn set_paused(&self, gm: &Timekeeper, paused: bool) -> Result<Campaign> {
        self.change(gm, async move |db, campaign| {
            campaign.expect_turn(campaign.turn)?;
            campaign.paused_by_vote = false;
            pause(db, campaign, paused).await
        })
        .await
    }

    /// Names the new time, so repeating it does nothing.
    pub async fn set_deadline(
        &self,
        gm: &Timekeeper,
        turn: i32,
        deadline: DateTime<Utc>,
    ) -> Result<Campaign> {
        // As Postgres keeps it, so that a repeat compares equal.
        let deadline = deadline.trunc_subsecs(6);
        self.change(gm, async move |_, campaign| {
            campaign.expect_open(turn)?;
            if campaign.deadline == Some(deadline) {
                return Ok(None);
            }
            campaign.check_deadline(deadline, campaign.now)?;
            campaign.deadline = Some(deadline);
            Ok(Some(Change::Deadline))
        })
        .await
    }

    /// Gives the open turn the schedule's deadline, or none if there is no schedule.
    pub async fn reset_deadline(&self, gm: &Timekeeper, turn: i32) -> Result<Campaign> {
        self.change(gm, async move |_, campaign| {
            campaign.expect_open(turn)?;
            let usual = campaign.next_deadline();
            Ok((std::mem::replace(&mut campaign.deadline, usual) != usual)
                .then_some(Change::Deadline))
        })
        .await
    }

    /// As [`Self::set_schedule`], but the zone is kept without a schedule, and a deadline that was
    /// set by hand stands.
    pub async fn save_schedule(
        &self,
        gm: &Timekeeper,
        schedule: Option<Schedule>,
        zone: Zone,
    ) -> Result<Campaign> {
        self.change(gm, async move |_, campaign| {
            let by_hand = campaign.deadline_set_by_hand();
            let applies = reschedule(campaign, schedule.as_ref())?
                && campaign.expect_open(campaign.turn).is_ok();
            campaign.time_zone = zone.name().to_owned();
            if applies {
                campaign.deadline = by_hand.or_else(|| campaign.next_deadline());
            }
            Ok(applies.then_some(Change::Schedule))
        })
        .await
    }

    /// Replaces the open turn's deadline too. Without a schedule, turns run by hand.
    pub async fn set_schedule(
        &self,
        gm: &Timekeeper,
        schedule: Option<Schedule>,
    ) -> Result<Campaign> {
        self.change(gm, async move |_, campaign| {
            // A deadline that was set by hand goes too, though there was no schedule to drop.
            let changed = reschedule(campaign, schedule.as_ref())?
                || (schedule.is_none() && campaign.deadline.is_some());
            let applies = changed && campaign.expect_open(campaign.turn).is_ok();
            if applies {
                campaign.deadline = campaign.next_deadline();
            }
            Ok(applies.then_some(Change::Schedule))
        })
        .await
    }

    /// Players are told of any change that bears on them.
    pub async fn set_options(&self, gm: &Timekeeper, options: Options) -> Result<Campaign> {
        options.check().map_err(Error::invalid)?;
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign, gm) = self.lock_as(gm).await?;
        let unmasks = campaign.options.anonymous && !options.anonymous;
        if unmasks {
            gm.expect_sight()?;
        }
        let before = std::mem::replace(&mut campaign.options.0, options);
        if before.holidays != campaign.options.holidays {
            campaign.observe_holidays(&before.holidays);
        }
        let ends_cover = before.cover_after.is_some() && campaign.options.cover_after.is_none();
        if ends_cover {
            db::seats::end_cover(&mut *transaction, &campaign.id).await?;
        }
        let keeps_the_wait = before.early_minutes == campaign.options.early_minutes && !ends_cover;
        campaign.early_at = campaign.early_at.filter(|_| keeps_the_wait);
        db::campaigns::update(&mut *transaction, &campaign).await?;
        mind_the_desk(&mut transaction, &mut campaign).await?;
        let campaign =
            if keeps_the_wait { campaign } else { recounted(&mut transaction, &campaign).await? };
        if before.describe() != campaign.options.describe() && campaign.started {
            let unmasked =
                Vec::from_iter(unmasks.then(|| "Who plays whom is no longer secret.".to_owned()));
            let now =
                [unmasked, campaign.options.describe(), vec![campaign.deadline_notice()]].concat();
            let text = format!("The GM has changed how the campaign is run. {}", now.join(" "));
            notify(
                &mut transaction,
                News::logged(db::log::SETTING, "a change in how it is run", &text),
                Audience::Everybody(&campaign),
            )
            .await?;
        }
        self.commit(transaction).await?;
        Ok(campaign)
    }

    /// Names the new time, so repeating it does nothing. The GM grants it by extending the
    /// deadline.
    pub async fn ask_for_time(
        &self,
        player: &Player,
        turn: i32,
        deadline: DateTime<Utc>,
    ) -> Result<()> {
        self.count_against(&limits::EXTENSIONS_A_SEAT, player.id).await?;
        let (mut transaction, campaign) = self.lock(player).await?;
        campaign.expect_open(turn)?;
        campaign.check_deadline(
            deadline,
            campaign.deadline.unwrap_or(campaign.now).max(campaign.now),
        )?;
        if db::orders::want_deadline(&mut *transaction, campaign.turn_id, player.id, deadline)
            .await?
        {
            let text = format!(
                "{} asks that turn {turn} be put off until {}.",
                player.name,
                campaign.zone().in_words(deadline)
            );
            db::log::write(&mut *transaction, &campaign, Some(player.id), db::log::SETTING, &text)
                .await?;
            notify(
                &mut transaction,
                News::passing("a player asks for more time", &text),
                Audience::Gms(&campaign),
            )
            .await?;
        }
        self.commit(transaction).await
    }

    /// Edits a campaign under its lock. The edit returns what it changed, if that is news.
    async fn change<E>(&self, gm: &Timekeeper, edit: E) -> Result<Campaign>
    where
        E: AsyncFnOnce(&mut PgConnection, &mut Campaign) -> Result<Option<Change>>,
    {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign) = self.lock(gm).await?;
        let change = edit(&mut transaction, &mut campaign).await?;
        let campaign = store_clock(&mut transaction, campaign, change).await?;
        self.commit(transaction).await?;
        Ok(campaign)
    }
}

async fn pause(
    db: &mut PgConnection,
    campaign: &mut Campaign,
    paused: bool,
) -> Result<Option<Change>> {
    if std::mem::replace(&mut campaign.paused, paused) == paused {
        return Ok(None);
    }
    if !paused && !campaign.in_review {
        let is_ahead = |deadline: &DateTime<Utc>| *deadline > campaign.now;
        campaign.deadline = campaign.deadline.filter(is_ahead).or_else(|| campaign.next_deadline());
    }
    db::votes::clear_those_on_the_clock(db, campaign.turn_id).await?;
    Ok(Some(if paused { Change::Pause } else { Change::Resume }))
}

pub(in crate::app) async fn pause_by_vote(
    db: &mut PgConnection,
    mut campaign: Campaign,
    paused: bool,
) -> Result<()> {
    campaign.paused_by_vote = paused;
    let change = pause(db, &mut campaign, paused).await?;
    store_clock(db, campaign, change).await.map(drop)
}

/// Also tells everybody of the change, if there was one.
async fn store_clock(
    db: &mut PgConnection,
    mut campaign: Campaign,
    change: Option<Change>,
) -> Result<Campaign> {
    if change.is_some() {
        // The notice promises a deadline, so a held turn goes back to the scheduler.
        (campaign.trouble, campaign.early_at) = (None, None);
    }
    db::campaigns::update(&mut *db, &campaign).await?;
    if let Some(change) = change {
        // A new deadline is given so that orders stay open, which an early run would undo.
        if change != Change::Deadline {
            campaign = recounted(db, &campaign).await?;
        }
        let news = News::passing(change.subject(), campaign.deadline_notice());
        notify(db, news, Audience::Everybody(&campaign)).await?;
        notify(db, clock_has_changed(&campaign, change.subject()), Audience::Channel(&campaign))
            .await?;
    }
    Ok(campaign)
}

/// Starts or ends the wait for an early run. It comes after the campaign is stored, which would
/// write over it.
async fn recounted(db: &mut PgConnection, campaign: &Campaign) -> Result<Campaign> {
    db::closings::count_the_ready(&mut *db, campaign.turn_id).await?;
    db::campaigns::find(db, &campaign.id).await?.ok_or_else(Error::no_campaign)
}

/// Sets the first deadline and queues the opening reports. The caller stores the campaign.
pub(in crate::app) async fn start(db: &mut PgConnection, campaign: &mut Campaign) -> Result<()> {
    campaign.started = true;
    campaign.deadline = campaign.schedule().and_then(|schedule| {
        schedule.past(&campaign.options.holidays, schedule.next(campaign.now)?)
    });
    notify(db, campaign_has_started(campaign), Audience::Channel(campaign)).await?;
    notify(db, Letter::Report { turn: campaign.first_report }, Audience::Everybody(campaign)).await
}

/// Returns whether that was a change.
pub(in crate::app) fn reschedule(
    campaign: &mut Campaign,
    schedule: Option<&Schedule>,
) -> Result<bool> {
    let before = (campaign.cron.take(), campaign.time_zone.clone());
    if let Some(schedule) = schedule {
        if schedule.next(campaign.now).is_none() {
            return Err(Error::Invalid(format!(
                "The schedule `{}` never falls due.",
                schedule.line
            )));
        }
        (campaign.cron, campaign.time_zone) =
            (Some(schedule.line.clone()), schedule.zone.name().to_owned());
    }
    Ok(before != (campaign.cron.clone(), campaign.time_zone.clone()))
}

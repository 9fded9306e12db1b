//! The GM's control of time: starting, pausing, the schedule and the deadline. Players are told of each change.

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use sqlx::PgConnection;

use super::{App, Error, Gm, Result, limits};
use crate::{
    db::{self, campaigns::Campaign, outbox::Letter},
    schedule::{Schedule, in_words},
};

const FARTHEST_DEADLINE: TimeDelta = TimeDelta::days(3_660);

impl Campaign {
    /// When orders are due, as a sentence.
    pub fn deadline_notice(&self) -> String {
        let turn = self.turn;
        match self.deadline {
            _ if !self.started => "The campaign has not started yet.".to_owned(),
            _ if self.paused => format!("The campaign is paused. You can still give orders for turn {turn}."),
            Some(deadline) => format!("Orders for turn {turn} are due by {}.", in_words(deadline, self.zone())),
            None => format!("Turn {turn} has no deadline: the GM runs it by hand."),
        }
    }

    /// Every action names its turn, so that one which is repeated or late can't land on the next.
    pub(super) fn expect_turn(&self, turn: i32) -> Result<()> {
        let reason = match turn {
            _ if !self.started => "The campaign has not started yet.".to_owned(),
            _ if turn < self.turn => format!("Turn {turn} has already run; it is now turn {}.", self.turn),
            _ if turn > self.turn => format!("Turn {turn} has not opened; it is now turn {}.", self.turn),
            _ => return Ok(()),
        };
        Err(Error::Conflict(reason))
    }
}

impl App {
    pub async fn start(&self, gm: &Gm) -> Result<Campaign> {
        self.change(gm, async |db, campaign| {
            if campaign.started {
                return Err(Error::Conflict("The campaign has already started.".to_owned()));
            }
            start(db, campaign).await.map(|()| None)
        })
        .await
    }

    /// While a campaign is paused no deadline falls, and orders stay open.
    pub async fn set_paused(&self, gm: &Gm, paused: bool) -> Result<Campaign> {
        self.change(gm, async move |_, campaign| {
            campaign.expect_turn(campaign.turn)?;
            let changed = std::mem::replace(&mut campaign.paused, paused) != paused;
            if changed && campaign.is_due() {
                campaign.deadline = campaign.schedule().and_then(|schedule| schedule.next_fair(campaign.now));
            }
            Ok(changed.then_some(if paused { "the campaign is paused" } else { "play resumes" }))
        })
        .await
    }

    /// Names the new time, so repeating it does nothing.
    pub async fn extend_deadline(&self, gm: &Gm, turn: i32, deadline: DateTime<Utc>) -> Result<Campaign> {
        // As Postgres keeps it, so that a repeat compares equal.
        let deadline = deadline.trunc_subsecs(6);
        self.change(gm, async move |_, campaign| {
            campaign.expect_turn(turn)?;
            let earliest = campaign.deadline.unwrap_or(campaign.now).max(campaign.now);
            if campaign.deadline == Some(deadline) {
                return Ok(None);
            }
            if deadline < earliest || deadline > campaign.now + FARTHEST_DEADLINE {
                let earliest = in_words(earliest, campaign.zone());
                return Err(Error::Invalid(format!(
                    "The new deadline must be after {earliest}, and within ten years."
                )));
            }
            campaign.deadline = Some(deadline);
            Ok(Some("a new deadline"))
        })
        .await
    }

    /// Replaces the open turn's deadline too. Without a schedule, turns run by hand.
    pub async fn set_schedule(&self, gm: &Gm, schedule: Option<Schedule>) -> Result<Campaign> {
        self.change(gm, async move |_, campaign| {
            let changed = reschedule(campaign, schedule.as_ref())?;
            if changed && campaign.started {
                campaign.deadline = schedule.and_then(|schedule| schedule.next_fair(campaign.now));
            }
            Ok((changed && campaign.started).then_some("a new schedule"))
        })
        .await
    }

    /// Edits a campaign under its lock. The edit returns the subject of the notice to send, if there is news.
    async fn change<E>(&self, gm: &Gm, edit: E) -> Result<Campaign>
    where
        E: AsyncFnOnce(&mut PgConnection, &mut Campaign) -> Result<Option<&'static str>>,
    {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign) = self.lock(&gm.campaign).await?;
        if let Some(subject) = edit(&mut transaction, &mut campaign).await? {
            // The notice promises a deadline, so a held turn goes back to the scheduler.
            campaign.trouble = None;
            let notice = Letter::Notice { subject: subject.to_owned(), text: campaign.deadline_notice() };
            db::outbox::queue_for_all(&mut *transaction, &campaign.id, &notice).await?;
        }
        db::campaigns::update(&mut *transaction, &campaign).await?;
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(campaign)
    }
}

/// Sets the first deadline and queues the opening reports. The caller stores the campaign.
pub(super) async fn start(db: &mut PgConnection, campaign: &mut Campaign) -> Result<()> {
    campaign.started = true;
    campaign.deadline = campaign.schedule().and_then(|schedule| schedule.next(campaign.now));
    Ok(db::outbox::queue_for_all(db, &campaign.id, &Letter::Report { turn: campaign.first_report }).await?)
}

/// Returns whether that was a change.
pub(super) fn reschedule(campaign: &mut Campaign, schedule: Option<&Schedule>) -> Result<bool> {
    let before = (campaign.cron.take(), campaign.time_zone.clone());
    if let Some(schedule) = schedule {
        if schedule.next(campaign.now).is_none() {
            return Err(Error::Invalid(format!("The schedule `{}` never falls due.", schedule.line)));
        }
        (campaign.cron, campaign.time_zone) = (Some(schedule.line.clone()), schedule.zone.name().to_owned());
    }
    Ok(before != (campaign.cron.clone(), campaign.time_zone.clone()))
}

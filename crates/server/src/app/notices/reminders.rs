//! Reminding players of their orders, and GMs of the requests that wait.

use sqlx::{Acquire, PgConnection, Postgres, Transaction};
use turnpike_engine::{model::Fallback, text};

use super::{
    bulletins::{deadline_is_near, turn_is_held},
    notify::{Audience, notify},
};
use crate::{
    app::{
        App,
        approvals::waiting,
        error::{Error, Result},
        heavy::contained,
    },
    db::{self, campaigns::Campaign, letter::Letter, requests::Filed},
};

/// The most requests that a letter spells out.
pub(in crate::app) const MOST_TOLD: usize = 20;

impl App {
    /// Reminds one campaign's players who have sent nothing, or whose orders are held. Returns
    /// whether there was one.
    pub async fn remind_players(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(id) = db::closings::claim_reminder(&mut transaction).await? else {
            return Ok(false);
        };
        self.remind(transaction, &id, async |db, campaign| {
            let seats = db::seats::of_campaign(&mut *db, &id).await?;
            let mut late = Vec::new();
            for seat in seats.iter().filter(|seat| seat.is_awaited()) {
                if db::orders::of_seat(&mut *db, campaign.turn_id, seat.id)
                    .await?
                    .needs_a_reminder()
                {
                    notify(db, Letter::Reminder, Audience::Seat(seat)).await?;
                    late.push(seat);
                }
            }
            notify(db, deadline_is_near(campaign, &late), Audience::Channel(campaign)).await
        })
        .await
    }

    /// Tells one campaign's GMs of waiting requests. Returns whether there was one.
    pub async fn remind_gms(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(id) = db::requests::claim_reminder(&mut transaction).await? else {
            return Ok(false);
        };
        self.remind(transaction, &id, async |db, campaign| {
            let waiting = waiting(&mut *db, &id).await?;
            if is_held_by(campaign, &waiting) {
                let text = "The deadline has passed, and the turn waits for the GM's decisions.";
                notify(db, turn_is_held(campaign, text), Audience::Channel(campaign)).await?;
            }
            if !waiting.is_empty() {
                notify(db, self.reminder(campaign, &waiting), Audience::SightedGms(campaign))
                    .await?;
            }
            Ok(())
        })
        .await
    }

    /// A reminder that fails is noted as given all the same, or it would come before every other
    /// campaign's for ever.
    async fn remind(
        &self,
        mut claimed: Transaction<'_, Postgres>,
        id: &str,
        queue: impl AsyncFnOnce(&mut PgConnection, &Campaign) -> Result<()>,
    ) -> Result<bool> {
        let mut attempt = claimed.begin().await?;
        let queued = contained(async {
            let campaign =
                db::campaigns::find(&mut *attempt, id).await?.ok_or_else(Error::no_campaign)?;
            queue(&mut attempt, &campaign).await
        });
        match queued.await {
            Ok(()) => attempt.commit().await?,
            Err(error) if error.is_outage() => return Err(error),
            Err(error) => {
                attempt.rollback().await?;
                tracing::error!(campaign = id, "a reminder failed, and is set aside: {error:#}");
            }
        }
        claimed.commit().await?;
        self.mail_queued.notify_waiters();
        Ok(true)
    }

    fn reminder(&self, campaign: &Campaign, waiting: &[Filed]) -> Letter {
        let (subject, when) = match waiting.len() {
            _ if is_held_by(campaign, waiting) => (
                "the turn waits for your decisions".to_owned(),
                "The deadline has passed.".to_owned(),
            ),
            1 => ("a request waits for you".to_owned(), campaign.deadline_notice()),
            several => (format!("{several} requests wait for you"), campaign.deadline_notice()),
        };
        let (mut paragraphs, ids) = self.spell_out(campaign, waiting);
        paragraphs.extend([when, "Decide them at your desk:".to_owned()]);
        Letter::Requests { subject, text: paragraphs.join("\n\n"), ids }
    }

    /// A paragraph for each request, and their ids.
    pub(in crate::app) fn spell_out(
        &self,
        campaign: &Campaign,
        waiting: &[Filed],
    ) -> (Vec<String>, Vec<i64>) {
        let entry = |filed: &Filed| {
            let fallback =
                text::if_undecided(campaign.fallback(filed.request.kind), filed.request.kind);
            (
                format!(
                    "Request {}, from {}: {} ({fallback})",
                    filed.id, filed.faction_name, filed.request.summary
                ),
                filed.id,
            )
        };
        let (mut paragraphs, ids): (Vec<_>, Vec<_>) =
            waiting.iter().take(MOST_TOLD).map(entry).unzip();
        let advice = |id| {
            format!(
                "You can reply with \"APPROVE {id}\", \"REJECT {id}: your note\" or \"APPROVE \
                 ALL\"."
            )
        };
        paragraphs.extend(ids.first().filter(|_| self.takes_replies).map(advice));
        (paragraphs, ids)
    }
}

fn is_held_by(campaign: &Campaign, waiting: &[Filed]) -> bool {
    campaign.is_due()
        && waiting.iter().any(|filed| campaign.fallback(filed.request.kind) == Fallback::Hold)
}

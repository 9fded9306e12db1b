//! Reminding players of their orders, and GMs of the requests that wait.

use turnpike_engine::rulings::Fallback;

use super::{App, Result, requests::waiting};
use crate::db::{self, campaigns::Campaign, orders::OrdersState, outbox::Letter, requests::Filed};

/// The most requests that a letter spells out.
pub(super) const MOST_TOLD: usize = 20;

impl App {
    /// Reminds one campaign's players who have sent nothing. Returns whether there was one.
    pub async fn remind_players(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(id) = db::closings::claim_reminder(&mut transaction).await? else { return Ok(false) };
        let Some(campaign) = db::campaigns::find(&mut *transaction, &id).await? else { return Ok(false) };
        for seat in db::seats::of_campaign(&mut *transaction, &id)
            .await?
            .iter()
            .filter(|seat| seat.is_awaited() && seat.subscribed)
        {
            if db::orders::of_seat(&mut *transaction, campaign.turn_id, seat.id).await?.state() == OrdersState::NoOrders
            {
                db::outbox::queue_for(&mut *transaction, seat, &Letter::Reminder).await?;
            }
        }
        transaction.commit().await?;
        Ok(true)
    }

    /// Tells one campaign's GMs of waiting requests. Returns whether there was one.
    pub async fn remind_gms(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(id) = db::requests::claim_reminder(&mut transaction).await? else { return Ok(false) };
        let (campaign, waiting) =
            (db::campaigns::find(&mut *transaction, &id).await?, waiting(&mut *transaction, &id).await?);
        if let Some(campaign) = campaign.filter(|_| !waiting.is_empty()) {
            for gm in db::seats::of_campaign(&mut *transaction, &id).await?.iter().filter(|seat| seat.is_sighted_gm()) {
                db::outbox::queue_for(&mut *transaction, gm, &self.reminder(&campaign, &waiting)).await?;
            }
        }
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(true)
    }

    fn reminder(&self, campaign: &Campaign, waiting: &[Filed]) -> Letter {
        let is_held =
            campaign.is_due() && waiting.iter().any(|filed| campaign.fallback(filed.request.kind) == Fallback::Hold);
        let (subject, when) = match waiting.len() {
            _ if is_held => ("the turn waits for your decisions".to_owned(), "The deadline has passed.".to_owned()),
            1 => ("a request waits for you".to_owned(), campaign.deadline_notice()),
            several => (format!("{several} requests wait for you"), campaign.deadline_notice()),
        };
        let (mut paragraphs, ids) = self.spell_out(campaign, waiting);
        paragraphs.extend([when, "Decide them at your desk:".to_owned()]);
        Letter::Requests { subject, text: paragraphs.join("\n\n"), ids }
    }

    /// A paragraph for each request, and their ids.
    pub(super) fn spell_out(&self, campaign: &Campaign, waiting: &[Filed]) -> (Vec<String>, Vec<i64>) {
        let entry = |filed: &Filed| {
            let fallback = campaign.fallback(filed.request.kind).if_undecided(filed.request.kind);
            (
                format!("Request {}, from {}: {} ({fallback})", filed.id, filed.faction_name, filed.request.summary),
                filed.id,
            )
        };
        let (mut paragraphs, ids): (Vec<_>, Vec<_>) = waiting.iter().take(MOST_TOLD).map(entry).unzip();
        let advice =
            |id| format!("You can reply with \"APPROVE {id}\", \"REJECT {id}: your note\" or \"APPROVE ALL\".");
        paragraphs.extend(ids.first().filter(|_| self.takes_replies).map(advice));
        (paragraphs, ids)
    }
}

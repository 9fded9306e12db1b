//! Deleting a campaign. For some days it only stands still, so that its GM can think again.

use chrono::TimeDelta;
use sqlx::PgConnection;

use crate::{
    app::{
        App,
        error::Result,
        identity::Timekeeper,
        limits,
        notices::{Audience, News, clock_has_changed, notify},
    },
    db::{self, campaigns::Campaign},
};

pub const DAYS_TO_UNDO: i64 = 7;

impl App {
    /// Repeating it does nothing.
    pub async fn delete_campaign(&self, gm: &Timekeeper) -> Result<Campaign> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign, _) = self.lock_even_if_deleted(gm).await?;
        if campaign.goes_at.is_none() {
            campaign.goes_at = Some(campaign.now + TimeDelta::days(DAYS_TO_UNDO));
            (campaign.paused, campaign.paused_by_vote) = (campaign.is_under_way(), false);
            db::campaigns::update(&mut *transaction, &campaign).await?;
            let text =
                campaign.deletion_notice().unwrap_or_default() + " You can read it until then.";
            announce(&mut transaction, &campaign, "it has been deleted", &text).await?;
        }
        self.commit(transaction).await.map(|()| campaign)
    }

    /// One that was under way comes back paused.
    pub async fn undelete_campaign(&self, gm: &Timekeeper) -> Result<Campaign> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign, _) = self.lock_even_if_deleted(gm).await?;
        if campaign.goes_at.take().is_some() {
            if let Some(email) = &campaign.organiser
                && let Some(quota) = db::organisers::lock(&mut transaction, email).await?
            {
                quota.expect_room_for_a_campaign()?;
            }
            db::campaigns::update(&mut *transaction, &campaign).await?;
            let text =
                format!("The GM has brought the campaign back. {}", campaign.deadline_notice());
            announce(&mut transaction, &campaign, "it is back", &text).await?;
        }
        self.commit(transaction).await.map(|()| campaign)
    }
}

async fn announce(
    db: &mut PgConnection,
    campaign: &Campaign,
    subject: &str,
    text: &str,
) -> Result<()> {
    notify(db, clock_has_changed(campaign, subject), Audience::Channel(campaign)).await?;
    notify(db, News::logged(db::log::SETTING, subject, text), Audience::Everybody(campaign)).await
}

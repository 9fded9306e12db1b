//! Going back to an earlier turn.

use super::{App, Error, Gm, Result, limits, news::News, requests, turns::take_stock};
use crate::{
    db::{self, campaigns::Campaign},
    token::secret,
};

impl App {
    /// Opens turn `to` again, paused. `from` is the open turn, so that a repeat can't undo play that came after.
    pub async fn roll_back(&self, gm: &Gm, from: i32, to: i32) -> Result<Campaign> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(&gm.campaign).await?;
        Campaign { result: None, ..campaign.clone() }.expect_turn(from)?;
        // Dice that nobody has seen can't be thrown again.
        let (first, last) = (campaign.first_report + 1, campaign.turn - i32::from(!campaign.in_review));
        if last < first {
            return Err(Error::Conflict("No turn has run yet, so there is none to take back.".to_owned()));
        }
        let old = db::turns::find(&mut *transaction, &campaign.id, to).await?.filter(|_| (first..=last).contains(&to));
        let old = old.ok_or_else(|| Error::Invalid(format!("Choose a turn from {first} to {last}.")))?;
        let world = self.world(&mut *transaction, old).await?;

        db::rollback::reopen(&mut transaction, &campaign.id, to, old.turn, &secret()?).await?;
        db::outbox::cancel_reports(&mut *transaction, &campaign.id, to).await?;
        let mut campaign = Campaign { paused: true, ..db::campaigns::lock(&mut transaction, &campaign.id).await? };
        take_stock(&mut transaction, &mut campaign, &world).await?;
        // Orders that did not come back take their requests with them.
        requests::file_standing(&mut transaction, &campaign, &world).await?;
        let text = format!(
            "The GM has rolled the campaign back from turn {from} to the start of turn {to}, and paused it. \
             Unless your seat has changed hands or address since, your orders for turn {to} are on file again, but not \
             marked ready. The dice are new; their hash is {}.",
            campaign.seed_hash
        );
        let subject = format!("back to turn {to}");
        News { kind: db::log::ROLLBACK, subject: &subject, text: &text }.tell_all(&mut transaction, &campaign).await?;
        self.commit(transaction).await?;
        Ok(campaign)
    }
}

//! Going back to an earlier turn.

use sqlx::PgConnection;
use turnpike_engine::model::World;

use super::running::take_stock;
use crate::{
    app::{
        App, approvals,
        campaigns::{dismiss, log_change, seats_where},
        error::{Error, Result},
        identity::Gm,
        limits,
        notices::{Audience, News, clock_has_changed, notify},
    },
    db::{self, campaigns::Campaign, edits::Newcomer},
    token::secret,
};

impl App {
    /// Opens turn `to` again, paused. `from` is the open turn, so that a repeat can't undo play
    /// that came after.
    ///
    /// Also returns a warning for each faction that joined later, and so is no longer in the
    /// campaign.
    pub async fn roll_back(&self, gm: &Gm, from: i32, to: i32) -> Result<(Campaign, Vec<String>)> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        campaign.expect_started(from)?;
        // Dice that nobody has seen can't be thrown again.
        let (first, last) =
            (campaign.first_report + 1, campaign.turn - i32::from(!campaign.in_review));
        if last < first {
            return Err(Error::Conflict(
                "No turn has run yet, so there is none to take back.".to_owned(),
            ));
        }
        let old = db::turns::find(&mut *transaction, &campaign.id, to)
            .await?
            .filter(|_| (first..=last).contains(&to));
        let old =
            old.ok_or_else(|| Error::Invalid(format!("Choose a turn from {first} to {last}.")))?;
        let world = self.world(&mut *transaction, old).await?;
        let lifted = match campaign.is_over() {
            true => " Its end had lifted the fog for everybody, and no GM is playing blind now.",
            false => "",
        };

        db::rollback::reopen(&mut transaction, &campaign.id, to, old.turn, &secret()?).await?;
        db::outbox::cancel_reports(&mut *transaction, &campaign.id, to).await?;
        let mut campaign = Campaign {
            paused: true,
            paused_by_vote: false,
            ..db::campaigns::lock(&mut transaction, &campaign.id).await?
        };
        // Or the computer would play over the orders that have come back.
        db::seats::end_cover(&mut *transaction, &campaign.id).await?;
        let warnings = undo_newcomers(&mut transaction, &campaign, &world).await?;
        take_stock(&mut transaction, &mut campaign, &world).await?;
        // Orders that did not come back take their requests with them.
        approvals::file_carried_over(&mut transaction, &campaign, &world).await?;
        let text = format!(
            "The GM has rolled the campaign back from turn {from} to the start of turn {to}, and \
             paused it. Unless your seat has changed hands or address since, your orders for turn \
             {to} are on file again, but not marked ready. The dice are new; their hash is \
             {}.{lifted}",
            campaign.seed_hash
        );
        let subject = format!("back to turn {to}");
        notify(
            &mut transaction,
            clock_has_changed(&campaign, &subject),
            Audience::Channel(&campaign),
        )
        .await?;
        notify(
            &mut transaction,
            News::logged(db::log::ROLLBACK, subject, &text),
            Audience::Everybody(&campaign),
        )
        .await?;
        self.commit(transaction).await?;
        Ok((campaign, warnings))
    }

    /// Those whom a rollback could take out of the campaign.
    pub async fn newcomers(&self, gm: &Gm) -> Result<Vec<Newcomer>> {
        Ok(db::edits::newcomers(&self.pool, &gm.campaign).await?)
    }
}

/// Their players lose their seats. What they sent stays on record.
async fn undo_newcomers(
    db: &mut PgConnection,
    campaign: &Campaign,
    world: &World,
) -> Result<Vec<String>> {
    let (mut warnings, turn) = (Vec::new(), campaign.turn);
    for seat in
        seats_where(db, campaign, |faction| world.setting().factions.find(faction).is_none())
            .await?
    {
        let cause = format!(
            "{} joined after turn {turn}, so the rollback has taken it out of the campaign.",
            seat.name
        );
        dismiss(
            db,
            campaign,
            &seat,
            false,
            &format!("{cause} The GM can add it again, and invite you."),
        )
        .await?;
        log_change(db, campaign, &seat, "has been undone by the rollback").await?;
        let warning = format!(
            "{cause} Its orders stay on record. To bring it back, add it again and invite its \
             player."
        );
        notify(
            db,
            News::passing("a faction has left the campaign", &warning),
            Audience::Gms(campaign),
        )
        .await?;
        warnings.push(warning);
    }
    Ok(warnings)
}

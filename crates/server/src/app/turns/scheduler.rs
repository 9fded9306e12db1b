//! Turns that fall due, and the reasons to leave one to its GM.

use sqlx::{Acquire, PgConnection};

use crate::{
    app::{
        App,
        error::{Error, Result},
        heavy::contained,
        notices::{Audience, News, notify, turn_is_held},
    },
    db::{self, campaigns::Campaign, orders::OrdersState},
};

const ADVICE: &str = "All orders are kept. The GM can run the turn, or set a new deadline.";
const FULL_DISK: &str = "the server's disk was full";

impl App {
    /// Runs one turn whose orders have closed. Returns whether there was one to look at.
    pub async fn run_due_turn(&self) -> Result<bool> {
        let found = self.run_or_hold_one().await;
        // If Postgres has no room even for this, it stops, and that is an outage like any other.
        if found.as_ref().is_err_and(Error::is_full_disk)
            && let Err(error) = db::closings::note_a_full_disk(&self.pool).await
        {
            tracing::warn!("the full disk could not be noted: {error}");
        }
        found
    }

    async fn run_or_hold_one(&self) -> Result<bool> {
        self.hold_after_an_outage().await?;
        let mut transaction = self.pool.begin().await?;
        let Some(id) = db::closings::claim_due(&mut transaction).await? else { return Ok(false) };
        // Another server may have run it, or taken a request that holds it, between the search and
        // the lock.
        let found = db::campaigns::find(&mut *transaction, &id).await?;
        let Some(campaign) =
            found.filter(|found| found.is_due() && !found.in_review && found.trouble.is_none())
        else {
            return Ok(true);
        };
        if db::requests::hold_the_turn(&mut *transaction, &id).await? {
            return Ok(true);
        }

        let reason_to_hold = if closed_on_a_full_disk(&mut transaction, &campaign).await? {
            Some(FULL_DISK)
        } else if campaign.options.wait_for_most
            && most_are_missing(&mut transaction, &campaign).await?
        {
            Some("most players have sent no orders")
        } else {
            self.try_to_play(&mut transaction, &campaign).await?
        };
        if let Some(reason) = reason_to_hold {
            hold(&mut transaction, campaign, reason).await?;
        }
        // The turn's mail and webhooks wait for the senders' next glance. In a rush, waking them
        // for each turn would cost a tenth of the database's time.
        transaction.commit().await?;
        Ok(true)
    }

    /// If it can't stand, nothing is changed, and this gives the reason to hold it.
    async fn try_to_play(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
    ) -> Result<Option<&'static str>> {
        let Campaign { id, turn, .. } = campaign;
        let mut attempt = db.begin().await?;
        match contained(self.play(&mut attempt, campaign)).await {
            // Another worker may have met the full disk while this one was playing.
            Ok(_) if closed_on_a_full_disk(&mut attempt, campaign).await? => {
                attempt.rollback().await?;
                tracing::warn!(campaign = id, turn, "the turn is undone and held: {FULL_DISK}");
                Ok(Some(FULL_DISK))
            }
            Ok(_) => {
                attempt.commit().await?;
                Ok(None)
            }
            Err(error) if error.is_full_disk() => Err(error),
            Err(error) => {
                // If the database is away, this fails too, and the turn is simply tried again.
                attempt.rollback().await?;
                tracing::error!(campaign = id, turn, "the turn failed, and is held: {error:#}");
                Ok(Some("it could not be run; the server's log has the cause"))
            }
        }
    }

    /// Players may have been unable to give orders, or have been promised more time than they got.
    async fn hold_after_an_outage(&self) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        for id in db::closings::watch_the_clock(&mut transaction).await? {
            let campaign = db::campaigns::lock(&mut transaction, &id).await?;
            hold(
                &mut transaction,
                campaign,
                "its deadline passed while the server was down, or the clock jumped",
            )
            .await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// Its players may have been unable to save, so it must not run once there is room.
async fn closed_on_a_full_disk(db: &mut PgConnection, campaign: &Campaign) -> Result<bool> {
    let full_at = db::closings::disk_full_at(db).await?;
    Ok(campaign.closes_at().zip(full_at).is_some_and(|(closed, full)| closed <= full))
}

async fn most_are_missing(db: &mut PgConnection, campaign: &Campaign) -> Result<bool> {
    let mut awaited = db::seats::of_campaign(&mut *db, &campaign.id).await?;
    let is_any_covered = awaited.iter().any(|seat| seat.covered && seat.is_playing());
    awaited.retain(|seat| seat.is_awaited());
    let mut missing = db::orders::on_file(db, campaign.turn_id, None).await?;
    missing.retain(|orders| {
        orders.state() == OrdersState::NoOrders && awaited.iter().any(|seat| seat.id == orders.seat)
    });
    // When everybody has gone, the computer must not play the campaign out by itself.
    Ok(2 * missing.len() > awaited.len() || awaited.is_empty() && is_any_covered)
}

/// The scheduler leaves a held turn alone, so that one campaign's fault isn't retried ahead of
/// everybody else's turns.
async fn hold(db: &mut PgConnection, campaign: Campaign, reason: &str) -> Result<()> {
    let text = format!("Turn {} is held, because {reason}. {ADVICE}", campaign.turn);
    notify(db, News::passing("the turn is held", &text), Audience::Gms(&campaign)).await?;
    let news = turn_is_held(&campaign, &format!("It waits for the GM, because {reason}."));
    notify(db, news, Audience::Channel(&campaign)).await?;
    Ok(db::campaigns::update(db, &Campaign { trouble: Some(text), ..campaign }).await?)
}

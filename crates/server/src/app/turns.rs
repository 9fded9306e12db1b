//! Running a turn exactly once. Every trigger takes the campaign's lock and then comes through [`App::play`].

use sqlx::{Acquire, PgConnection};
use turnpike_engine::{
    FactionId, World,
    report::Report,
    turn::{self, Orders},
};

use super::{App, Error, Gm, Result, off_thread, requests, roles::faction_id};
use crate::{
    db::{self, campaigns::Campaign, outbox::Letter, seats::Seat, turns::Reports},
    token::secret,
};

impl App {
    /// Answers when the turn is stored.
    pub async fn run_turn(&self, gm: &Gm, turn: i32) -> Result<Campaign> {
        let (mut transaction, campaign) = self.lock(&gm.campaign).await?;
        campaign.expect_turn(turn)?;
        let next = self.play(&mut transaction, &campaign).await?;
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(next)
    }

    /// Runs one turn whose deadline has passed. Returns whether there was one to look at.
    pub async fn run_due_turn(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(campaign) = db::campaigns::claim_due(&mut transaction).await? else { return Ok(false) };
        // Another server may have run it, or taken a request that holds it, between the search and the lock.
        if !campaign.is_due() || db::requests::hold_the_turn(&mut *transaction, &campaign.id).await? {
            return Ok(true);
        }
        let mut attempt = transaction.begin().await?;
        match self.play(&mut attempt, &campaign).await {
            Ok(_) => attempt.commit().await?,
            Err(error) => {
                // If the database is what failed, so does this, and the turn is simply tried again.
                attempt.rollback().await?;
                tracing::error!(
                    campaign = campaign.id,
                    turn = campaign.turn,
                    "the turn failed, and is held: {error:#}"
                );
                hold(&mut transaction, campaign).await?;
            }
        }
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(true)
    }

    /// Publishes the open turn, opens the next and queues the reports, all in the caller's transaction.
    async fn play(&self, db: &mut PgConnection, campaign: &Campaign) -> Result<Campaign> {
        let world = self.world(&mut *db, campaign.turn_id).await?;
        let seed = db::turns::seed(&mut *db, campaign.turn_id).await?;
        let mut orders = Orders::new();
        for on_file in db::orders::on_file(&mut *db, campaign.turn_id, None).await? {
            orders.insert(faction_id(&world, &on_file.faction)?, on_file.text.unwrap_or_default());
        }
        requests::settle_undecided(db, campaign).await?;
        let rulings = requests::rulings(&mut *db, campaign, &world).await?;
        let (outcome, snapshot, events, reports) = off_thread(move || {
            let outcome = turn::resolve(&world, &orders, &rulings, &seed);
            let reports = reports(&world, |reader| Report::of_turn(&world, &outcome, reader))?;
            let snapshot = serde_json::to_string(&outcome.world.snapshot())?;
            let events = serde_json::to_string(&outcome.events)?;
            Ok((outcome, snapshot, events, reports))
        })
        .await?;

        let number = number_of(&outcome.world)?;
        let deadline = campaign.schedule().and_then(|schedule| schedule.next_fair(campaign.now));
        db::turns::publish(&mut *db, campaign.turn_id, &events, reports).await?;
        requests::close_turn(db, campaign, &outcome.world, &outcome.events).await?;
        let turn_id = db::turns::open(&mut *db, &campaign.id, number, &snapshot, &secret()?, deadline).await?;
        let next = Campaign { turn_id, turn: number, deadline, trouble: None, ..campaign.clone() };
        db::campaigns::update(&mut *db, &next).await?;
        requests::open_turn(db, &next, &outcome.world).await?;
        db::outbox::queue_for_all(db, &campaign.id, &Letter::Report { turn: campaign.turn }).await?;
        tracing::info!(campaign = campaign.id, turn = campaign.turn, "ran a turn");
        Ok(next)
    }

    /// A seat's report, as the JSON that was stored.
    pub async fn report_json(&self, seat: &Seat, turn: i32) -> Result<String> {
        let report = db::turns::report(&self.pool, &seat.campaign, turn, seat.faction.as_deref()).await?;
        report.ok_or_else(|| Error::NotFound(format!("There is no report of turn {turn} yet.")))
    }

    pub async fn report(&self, seat: &Seat, turn: i32) -> Result<Report> {
        let json = self.report_json(seat, turn).await?;
        off_thread(move || Ok(serde_json::from_str(&json)?)).await
    }
}

/// Keeps one campaign's fault from being retried for ever, ahead of everybody else's turns.
async fn hold(db: &mut PgConnection, campaign: Campaign) -> Result<()> {
    let text = format!(
        "Turn {} could not be run, and nothing was changed. All orders are kept. The server's log has the cause; \
         once the host has seen to it, the GM can run the turn or set a new deadline.",
        campaign.turn
    );
    let notice = Letter::Notice { subject: "the turn is held".to_owned(), text: text.clone() };
    db::outbox::queue_for_all(&mut *db, &campaign.id, &notice).await?;
    Ok(db::campaigns::update(db, &Campaign { trouble: Some(text), ..campaign }).await?)
}

/// A report for each player and for the GM.
pub(super) fn reports(world: &World, make: impl Fn(Option<FactionId>) -> Report) -> Result<Reports> {
    let readers = world.setting().players().map(Some).chain([None]);
    let stored = |report: Report| Ok((report.faction.as_deref().map(str::to_owned), serde_json::to_string(&report)?));
    readers.map(make).map(stored).collect()
}

pub(super) fn number_of(world: &World) -> Result<i32> {
    Ok(i32::try_from(world.turn()).map_err(anyhow::Error::from)?)
}

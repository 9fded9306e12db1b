//! Running a turn exactly once. Every trigger takes the campaign's lock and then comes through
//! [`App::play`].

use std::time::Instant;

use sqlx::PgConnection;
use turnpike_engine::{
    model::{How, World},
    scenario::Snapshot,
    text::{self, Narrator},
};

use super::{
    absences::cover_dropouts, adjustments::Adjusted, despatches::end_rides, reports::for_everybody,
    review,
};
use crate::{
    app::{
        App, approvals,
        error::{Error, Result},
        identity::Timekeeper,
        notices::{Audience, notify, turn_has_run},
        worlds::restored,
    },
    db::{self, campaigns::Campaign, letter::Letter, orders::Submission},
    token::secret,
};

impl App {
    /// Answers when the turn is stored, or waits in review. Mail is collected first, if the mailbox
    /// can be reached.
    pub async fn run_turn(&self, gm: &Timekeeper, turn: i32) -> Result<Campaign> {
        self.campaign(&gm.campaign).await?.expect_open(turn)?;
        self.catch_up_on_mail(&gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        campaign.expect_open(turn)?;
        let next = self.play(&mut transaction, &campaign).await?;
        self.commit(transaction).await?;
        Ok(next)
    }

    /// In place of the open turn. With no winners it is a draw.
    pub async fn end_campaign(
        &self,
        gm: &Timekeeper,
        turn: i32,
        winners: &[String],
    ) -> Result<Campaign> {
        let (mut transaction, campaign) = self.lock(gm).await?;
        campaign.expect_open(turn)?;
        let world = self.world(&mut *transaction, campaign.position()).await?;
        let factions = &world.setting().factions;
        let key = |typed: &String| {
            Ok(factions.key(factions.named("faction", typed).map_err(Error::invalid)?).to_string())
        };
        let next = self
            .publish(
                &mut transaction,
                &campaign,
                Some((How::Gm, winners.iter().map(key).collect::<Result<_>>()?)),
            )
            .await?;
        self.commit(transaction).await?;
        Ok(next)
    }

    /// Closes the open turn's orders, and publishes it unless the GM is to review it first.
    pub(in crate::app) async fn play(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
    ) -> Result<Campaign> {
        let turn = campaign.turn_id;
        for (seat, text, receipt) in self.computers_orders(db, campaign).await? {
            let stored = serde_json::to_string(&receipt)?;
            let submission = Submission {
                turn,
                seat: seat.id,
                channel: "computer",
                text: &text,
                receipt: &stored,
                taken: true,
                keeps_held: false,
                postmark: None,
            };
            db::orders::record(&mut *db, submission).await?;
            approvals::file(db, campaign, seat.id, &receipt.requests).await?;
        }
        db::turns::close(&mut *db, turn).await?;
        approvals::settle_undecided(db, campaign).await?;
        if campaign.options.review {
            review::begin(db, campaign).await
        } else {
            self.publish(db, campaign, None).await
        }
    }

    /// Stores the turn, opens the next and queues the reports, all in the caller's transaction.
    /// With an ending and its winners, that takes the turn's place.
    pub(in crate::app) async fn publish(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
        ending: Option<(How, Vec<String>)>,
    ) -> Result<Campaign> {
        let (began, mut inputs) = (Instant::now(), self.inputs(db, campaign).await?);
        if let Some((how, winners)) = ending {
            (inputs.ruled.voted, inputs.ruled.winners) = (how == How::Vote, Some(winners));
        }
        let rulings = serde_json::to_value(&inputs.ruled)?;
        let opening = db::campaigns::opening(&mut *db, &campaign.id).await?;
        let (outcome, adjusted, snapshot, events, reports) = self
            .heavy(move || {
                let (outcome, adjusted) = inputs.resolve_and_adjust()?;
                adjusted.iter().try_for_each(Adjusted::expect_made)?;
                let narrator = Narrator::new(&inputs.world, &outcome);
                let reports =
                    for_everybody(&inputs.world, |reader| inputs.report(&narrator, reader))?;
                let events = serde_json::to_string(&narrator.events())?;
                let snapshot = Snapshot::of(&outcome.world).to_json()?;
                // A position that can't be read back would end the campaign. Better to hold its
                // turn.
                restored(&opening, &snapshot)?;
                Ok((outcome, adjusted, snapshot, events, reports))
            })
            .await?;
        let world = &outcome.world;
        db::turns::publish(&mut *db, campaign.turn_id, &events, Some(rulings)).await?;
        db::turns::add_reports(&mut *db, campaign.turn_id, reports).await?;
        approvals::close_turn(db, campaign, world, &outcome.events).await?;
        db::submissions::prune_autosaves(&mut *db, campaign.turn_id).await?;
        end_rides(db, campaign, &outcome.events).await?;
        db::turns::open(&mut *db, &campaign.id, number_of(world)?, &snapshot, &secret()?).await?;
        let mut next =
            db::campaigns::find(&mut *db, &campaign.id).await?.ok_or_else(Error::no_campaign)?;
        next.deadline = next.next_deadline().filter(|_| world.board().conclusion.is_none());
        take_stock(db, &mut next, world).await?;
        notify(db, Letter::Report { turn: campaign.turn }, Audience::Everybody(&next)).await?;

        notify(db, turn_has_run(campaign.turn, &next), Audience::Channel(&next)).await?;
        cover_dropouts(db, &next).await?;
        for edit in &adjusted {
            edit.announce(db, &next).await?;
        }
        tracing::info!(campaign = campaign.id, turn = campaign.turn, "ran a turn");
        metrics::histogram!("turnpike_turn_seconds").record(began.elapsed());
        Ok(next)
    }
}

/// For a turn that has just opened: stores the campaign, with its result, seats, villages and
/// routes as the world has them.
pub(in crate::app) async fn take_stock(
    db: &mut PgConnection,
    campaign: &mut Campaign,
    world: &World,
) -> Result<()> {
    let (board, setting) = (world.board(), world.setting());
    campaign.result = board.conclusion.as_ref().map(|result| text::result(result, board));
    campaign.trouble = None;
    db::campaigns::update(&mut *db, campaign).await?;
    if campaign.is_over() {
        // The fog is lifted for everybody.
        db::seats::end_blindness(&mut *db, &campaign.id).await?;
    }
    let status = |faction| {
        (setting.factions.key(faction).to_string(), board.statuses[faction].word().to_owned())
    };
    let (factions, statuses): (Vec<_>, Vec<_>) = setting.players().map(status).unzip();
    db::seats::set_statuses(&mut *db, &campaign.id, &factions, &statuses).await?;
    approvals::open_turn(db, campaign, world).await
}

pub(in crate::app) fn number_of(world: &World) -> Result<i32> {
    Ok(i32::try_from(world.turn()).map_err(anyhow::Error::from)?)
}

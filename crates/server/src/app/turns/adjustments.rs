//! The GM's edits to what a turn in review leaves. They are made again for each look, after the
//! battles, so they change no dice, and nobody hears of them until the turn is published.

use std::collections::BTreeSet;

use serde::Serialize;
use sqlx::PgConnection;
use utoipa::ToSchema;

use crate::{
    app::{
        App,
        campaigns::seats_where,
        error::{Error, Result},
        identity::Gm,
        limits,
        notices::{Audience, News, notify},
    },
    db::{self, campaigns::Campaign, edits::EditRow},
};

use turnpike_engine::{model::World, scenario::Edit};

#[derive(Serialize, ToSchema)]
pub struct Adjusted {
    pub id: i64,
    pub summary: String,
    /// Why it can no longer be made, as after a ruling that kills its army. The turn waits until it
    /// is withdrawn.
    pub problem: Option<String>,
    #[serde(skip)]
    affected: BTreeSet<String>,
}

impl Adjusted {
    pub(super) fn make(row: &EditRow, world: &mut World) -> Self {
        let (id, affected) = (row.id, BTreeSet::new());
        match row.edit.replay(world) {
            Ok(edited) => {
                *world = edited.world;
                let affected = edited
                    .affected
                    .into_iter()
                    .map(|one| world.setting().factions.key(one).to_string());
                Self { id, summary: edited.summary, problem: None, affected: affected.collect() }
            }
            Err(problem) => {
                Self { id, summary: row.summary.clone(), problem: Some(problem), affected }
            }
        }
    }

    pub(super) fn expect_made(&self) -> Result<()> {
        let Self { summary, problem: Some(problem), .. } = self else { return Ok(()) };
        Err(Error::Conflict(format!(
            "A change can no longer be made, since {problem}. Withdraw it first: {summary}"
        )))
    }

    /// `next` is the campaign with the turn that has just opened.
    pub(super) async fn announce(&self, db: &mut PgConnection, next: &Campaign) -> Result<()> {
        let seats = seats_where(db, next, |faction| self.affected.contains(faction)).await?;
        let news = News::logged(db::log::EDIT, "the GM has made a change", &self.summary);
        notify(db, news, Audience::Seats(next, &seats)).await
    }
}

impl App {
    pub(in crate::app) async fn edit_outcome(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
        edit: Edit,
    ) -> Result<EditRow> {
        if matches!(edit, Edit::AddFaction(_) | Edit::GrantBonus { .. }) {
            return Err(Error::Conflict(
                "That is for an open turn, so publish this one first.".to_owned(),
            ));
        }
        let inputs = self.inputs(db, campaign).await?;
        let try_it = move || {
            Ok((edit.apply(&inputs.resolve()?.world).map_err(Error::invalid)?.summary, edit))
        };
        let (summary, edit) = self.heavy(try_it).await?;
        Ok(db::edits::add_in_review(db, campaign.turn_id, &edit, &summary).await?)
    }

    pub async fn withdraw_edit(&self, gm: &Gm, turn: i32, id: i64) -> Result<()> {
        let (mut transaction, campaign) = self.lock_review(gm, turn).await?;
        if !db::edits::withdraw(&mut *transaction, campaign.turn_id, id).await? {
            return Err(Error::NotFound("No such change was made in this review.".to_owned()));
        }
        transaction.commit().await
    }

    /// The world as the turn in review would leave it.
    pub(in crate::app) async fn world_after_review(
        &self,
        gm: &Gm,
        campaign: &Campaign,
    ) -> Result<World> {
        self.count_against(&limits::TRIALS_A_SEAT, gm.id).await?;
        let inputs = self.inputs(&mut *self.pool.acquire().await?, campaign).await?;
        self.heavy_for(gm, move || Ok(inputs.resolve()?.world)).await
    }
}

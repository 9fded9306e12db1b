//! The GM adjusts the world between turns. Each edit is an input of the open turn.

use std::sync::Arc;

use sqlx::PgConnection;
use turnpike_engine::{
    model::World,
    scenario::{Edit, Snapshot},
    text::{Receipt, Report},
    view::View,
};

use super::seats::seats_where;
use crate::app::notices::Audience;
use crate::{
    app::{
        App, approvals,
        error::{Error, Result},
        identity::{Gm, faction_id},
        limits,
        notices::{News, notify},
        turns::{rulings_in_force, stored},
    },
    db::{self, campaigns::Campaign, edits::EditRow, seats::Seat},
};

impl App {
    /// Also works before the campaign starts. In review, it changes what the turn leaves.
    pub async fn edit_world(&self, gm: &Gm, turn: i32, edit: Edit) -> Result<EditRow> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        if campaign.in_review {
            campaign.expect_review(turn)?;
            let row = self.edit_outcome(&mut transaction, &campaign, edit).await?;
            return transaction.commit().await.map(|()| row);
        }
        campaign.expect_unclosed(turn)?;
        let before = self.world(&mut *transaction, campaign.position()).await?;
        let world = before.clone();
        let (edit, edited, snapshot) = self
            .heavy(move || {
                let edit = edit.settled(&world).map_err(Error::invalid)?;
                let edited = edit.apply(&world).map_err(Error::invalid)?;
                let snapshot = Snapshot::of(&edited.world).to_json()?;
                Ok((edit, edited, snapshot))
            })
            .await?;
        // The cache must not hear of this world until it is committed, so nothing below may call
        // `App::world`.
        let row =
            db::edits::add(&mut *transaction, campaign.turn_id, &edit, &edited.summary, &snapshot)
                .await?;
        let campaign = Campaign { edits: campaign.edits + 1, ..campaign };
        db::waterways::rewrite(
            &mut transaction,
            &campaign.id,
            campaign.turn_id,
            edited.world.board(),
        )
        .await?;
        let (before, world) = (before.setting(), Arc::new(edited.world));
        let affected =
            Vec::from_iter(edited.affected.iter().map(|&faction| before.factions.key(faction)));
        if let Edit::AddFaction(newcomer) = &edit {
            seat_newcomer(&mut transaction, &campaign, &world, &newcomer.id).await?;
        }
        let is_affected = |faction: &str| affected.iter().any(|key| ***key == *faction);
        let seats = seats_where(&mut transaction, &campaign, is_affected).await?;
        check_again(self, &mut transaction, &campaign, &world, &seats).await?;
        let news = News::logged(db::log::EDIT, "the GM has made a change", &row.summary);
        notify(&mut transaction, news, Audience::Seats(&campaign, &seats)).await?;
        self.commit(transaction).await?;
        Ok(row)
    }

    /// What an edit would be told as. It stores nothing.
    pub async fn foresee_edit(&self, gm: &Gm, campaign: &Campaign, edit: Edit) -> Result<String> {
        self.count_against(&limits::TRIALS_A_SEAT, gm.id).await?;
        let world = self.world(&self.pool, campaign.position()).await?;
        let tried = move || edit.settled(&world).and_then(|edit| edit.apply(&world));
        self.heavy_for(gm, move || Ok(tried().map_err(Error::invalid)?.summary)).await
    }

    /// Those of the open turn, or of any past one.
    pub async fn edits(&self, gm: &Gm, turn: i32) -> Result<Vec<EditRow>> {
        Ok(db::edits::of_turn(&self.pool, self.position(gm, turn).await?.turn).await?)
    }
}

/// These seats' orders were given for another world: they are no longer ready, and may ask for
/// other things.
async fn check_again(
    app: &App,
    db: &mut PgConnection,
    campaign: &Campaign,
    world: &Arc<World>,
    seats: &[Seat],
) -> Result<()> {
    let rulings = Arc::new(rulings_in_force(db, campaign, world).await?);
    for seat in seats {
        let text = db::orders::of_seat(&mut *db, campaign.turn_id, seat.id)
            .await?
            .text
            .unwrap_or_default();
        let (reader, world, rulings) = (seat.reader(world)?, world.clone(), rulings.clone());
        let receipt = app
            .heavy(move || Ok(Receipt::for_orders(&View::ruled(&world, reader, &rulings), &text)))
            .await?;
        approvals::file(db, campaign, seat.id, &receipt.requests).await?;
        db::orders::set_ready(&mut *db, campaign.turn_id, seat.id, false).await?;
    }
    Ok(db::closings::count_the_ready(db, campaign.turn_id).await?)
}

/// Its opening position stands as its report of the last turn.
async fn seat_newcomer(
    db: &mut PgConnection,
    campaign: &Campaign,
    world: &World,
    key: &str,
) -> Result<()> {
    let faction = faction_id(world, key)?;
    db::seats::insert(
        &mut *db,
        &campaign.id,
        Some(key),
        &world.setting().factions[faction].name,
        None,
    )
    .await?;
    let last = db::turns::find(&mut *db, &campaign.id, campaign.turn - 1)
        .await?
        .ok_or(sqlx::Error::RowNotFound)?;
    Ok(db::turns::add_reports(db, last.turn, vec![stored(&Report::opening(world, Some(faction)))?])
        .await?)
}

//! What lies in front of one seat: the map and the position, as its faction knows them.

use std::sync::Arc;

use turnpike_engine::{FactionId, View, World, orders::Receipt};
use turnpike_maps::{Arrow, Atlas, Sheet};

use super::{App, Result, off_thread};
use crate::db::{campaigns::Campaign, seats::Seat};

/// Lent to a page or an API handler in place of the world, so that neither can show more than the seat may see.
pub struct Table<'a> {
    pub view: View<'a>,
    atlas: &'a Atlas,
}

impl Table<'_> {
    /// The map, with an arrow for each move in the receipt.
    pub fn draw(&self, receipt: &Receipt) -> Vec<Sheet> {
        let places = &self.view.setting().map.places;
        let moves = receipt.accepted.iter().filter(|order| order.arrow.len() > 1);
        let arrows: Vec<_> = moves
            .map(|order| Arrow {
                path: order.arrow.iter().filter_map(|key| places.find(key)).collect(),
                failed: order.cost.is_none(),
                ..Arrow::default()
            })
            .collect();
        self.atlas.draw(&self.view, &arrows)
    }
}

impl App {
    /// Runs `look` on the open turn, away from the async threads.
    pub async fn at_table<T: Send + 'static>(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        look: impl FnOnce(&Table) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let world: Arc<World> = self.world(&self.pool, campaign.turn_id).await?;
        let reader: Option<FactionId> = seat.reader(&world)?;
        let (atlases, id) = (self.atlases.clone(), campaign.id.clone());
        off_thread(move || {
            let atlas = atlases.get_or_insert_with(&id, || Result::<_>::Ok(Arc::new(Atlas::of(world.setting()))))?;
            look(&Table { view: View::for_reader(&world, reader), atlas: &atlas })
        })
        .await
    }
}

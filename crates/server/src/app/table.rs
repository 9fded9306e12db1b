//! What lies in front of one seat: the map and the position, as its faction knows them.

use std::sync::Arc;

use turnpike_engine::{
    Key, View,
    orders::{Receipt, Understood},
};
use turnpike_maps::{Arrow, Atlas, Sheet};

use super::{App, Result, off_thread, requests};
use crate::db::{campaigns::Campaign, requests::Filed, seats::Seat};

/// Lent to a page or an API handler in place of the world, so that neither can show more than the seat may see.
pub struct Table<'a> {
    pub view: View<'a>,
    atlas: &'a Atlas,
}

impl Table<'_> {
    /// The map, with an arrow for each move in the receipt and a line for each route that it proposes.
    pub fn draw(&self, receipt: &Receipt) -> Vec<Sheet> {
        self.atlas.draw(&self.view, &self.arrows(receipt))
    }

    /// Those arrows and lines alone, for each sheet.
    pub fn overlay(&self, receipt: &Receipt) -> Vec<String> {
        self.atlas.overlay(&self.view, &self.arrows(receipt))
    }

    /// The piece of the map that a request is about.
    pub fn excerpt(&self, filed: &Filed) -> String {
        let arrow = self.arrow(&filed.request.arrow, &filed.sides());
        self.atlas.excerpt(&self.view, &arrow, &format!("request{}", filed.id))
    }

    fn arrows(&self, receipt: &Receipt) -> Vec<Arrow> {
        let drawn = receipt
            .accepted
            .iter()
            .filter(|order| order.arrow.len() > 1 || !(order.sides.is_empty() && order.spots.is_empty()));
        let arrow = |order: &Understood| Arrow {
            failed: order.army.is_some() && order.cost.is_none(),
            spots: order.spots.clone(),
            ..self.arrow(&order.arrow, &order.sides)
        };
        drawn.map(arrow).collect()
    }

    fn arrow(&self, path: &[Key], sides: &[impl AsRef<str>]) -> Arrow {
        let map = &self.view.setting().map;
        Arrow {
            path: path.iter().filter_map(|key| map.places.find(key)).collect(),
            sides: sides.iter().filter_map(|side| map.grid.as_ref()?.find_side(side.as_ref()).ok()).collect(),
            spots: Vec::new(),
            failed: false,
        }
    }
}

impl App {
    /// Runs `look` on what a seat knows of the open turn, the GM's decisions included, away from the async threads.
    pub(super) async fn with_view<T: Send + 'static>(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        look: impl FnOnce(View) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let world = self.world(&self.pool, campaign.turn_id).await?;
        let (reader, rulings) = (seat.reader(&world)?, requests::rulings(&self.pool, campaign, &world).await?);
        off_thread(move || look(View::ruled(&world, reader, &rulings))).await
    }

    /// The same, with the map to draw on.
    pub async fn at_table<T: Send + 'static>(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        look: impl FnOnce(&Table) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (atlases, id) = (self.atlases.clone(), campaign.id.clone());
        self.with_view(seat, campaign, move |view| {
            let atlas = atlases.get_or_insert_with(&id, || Result::<_>::Ok(Arc::new(Atlas::of(view.setting()))))?;
            look(&Table { view, atlas: &atlas })
        })
        .await
    }
}

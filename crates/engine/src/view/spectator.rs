//! What anybody may be shown of a campaign: only what every faction knows.

use std::collections::BTreeMap;

use super::{View, fog_in};
use crate::model::{Fog, Routes, World};

impl<'w> View<'w> {
    /// `None` under `explored` fog. There, even a map of the places that all have seen would tell
    /// each faction where the others have been.
    pub fn of_spectator(world: &'w World) -> Option<Self> {
        let view = Self {
            board: &world.board,
            faction: None,
            is_spectator: true,
            armies: &[],
            reinforcements: Vec::new(),
            named: BTreeMap::new(),
            routes: Routes::default(),
            opening_routes: Routes::default(),
            route_news: Vec::new(),
            stores: Default::default(),
            estates: &[],
            decided: Default::default(),
            muster: Default::default(),
            treasury: 0,
            offers: Vec::new(),
            offered_by: Vec::new(),
            fog: fog_in(world),
            last_seen: BTreeMap::new(),
            in_sight: BTreeMap::new(),
            known_ways: None,
        };
        match view.fog {
            Fog::None => Some(view.seeing(world)),
            Fog::Armies => Some(view),
            Fog::Explored => None,
        }
    }
}

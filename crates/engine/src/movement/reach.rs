//! Everywhere that an army can go this turn, as the command line and the API give it.

use serde::Serialize;

use super::Planner;
use crate::{Keyed, View, army::Army, waterways::Network};

#[derive(Debug, Serialize)]
pub struct Reach {
    pub allowance: i32,
    /// Each other place where a `move to` can end, with its lowest cost.
    pub places: Keyed<i32>,
    /// W9: for a flotilla, the same for villages and `barge to`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub barge: Option<Keyed<i32>>,
}

impl Reach {
    pub fn of(view: &View, army: &Army) -> Self {
        let (setting, planner) = (view.setting(), Planner::new(view, army));
        let by_barge = || planner.is_free().map(|()| Network::of(view).reach(army)).unwrap_or_default();
        Self {
            allowance: planner.allowance(),
            places: planner.reach().into_iter().map(|(place, cost)| (setting.place_key(place), cost)).collect(),
            barge: army.is_flotilla(setting).then(|| by_barge().into_iter().collect()),
        }
    }

    /// The same in words, each way of going cheapest first.
    pub fn lines(&self, view: &View) -> Vec<(String, i32)> {
        let (board, places) = (view.board, &view.setting().map.places);
        let moves = self.places.iter().filter_map(|(key, &cost)| Some((board.label(places.find(key)?), cost)));
        let voyages = self.barge.iter().flat_map(Keyed::iter);
        let voyages = voyages.map(|(village, &cost)| (format!("{} by barge", board.village_name(village)), cost));
        let mut lines = [Vec::from_iter(voyages), Vec::from_iter(moves)];
        lines.iter_mut().for_each(|lines| lines.sort_by_key(|&(_, cost)| cost));
        lines.concat()
    }
}

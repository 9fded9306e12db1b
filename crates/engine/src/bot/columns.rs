//! An army that awaits the computer's order, with everywhere that it could go.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    might::power,
    survey::{Survey, WORTH_KEEPING},
};
use crate::{
    model::{Army, Key, Location, PlaceId, Spot},
    rules::{Bank, Hand, Marcher, Network, Planner, RiverOrder},
    view::View,
};

#[derive(Clone)]
pub(super) struct Column {
    pub army: Army,
    pub power: u64,
    /// Its own place too. Shared, since each plan has a copy of the column.
    pub moves: Rc<BTreeMap<PlaceId, Going>>,
}

#[derive(Clone)]
pub(super) enum Going {
    Nowhere,
    /// With the spot where it arrives.
    OnFoot(Spot),
    AlongTheRiver(RiverOrder),
    /// Aboard a flotilla that waits beside it.
    ByBarge {
        flotilla: Key,
        village: Key,
    },
}

impl Column {
    pub fn of(survey: &Survey, army: Army) -> Self {
        Self {
            power: power(&army, survey.view.setting()),
            moves: moves(survey, &army).into(),
            army,
        }
    }

    pub fn can_reach(&self, place: PlaceId) -> bool {
        self.moves.contains_key(&place)
    }

    /// Where it would stand in a place within its reach.
    pub fn arrival(&self, place: PlaceId) -> Location {
        match self.moves.get(&place) {
            Some(&Going::OnFoot(spot)) => Location { place, spot },
            _ => Location { place, spot: self.army.spot },
        }
    }

    /// W9: adds the villages that a flotilla could carry it to.
    pub fn add_ferry(&mut self, view: &View, flotilla: &Army) {
        for village in
            Network::of(view).reach(flotilla).keys().filter_map(|id| view.board.village(id))
        {
            let ferried =
                Going::ByBarge { flotilla: flotilla.id.clone(), village: village.id.clone() };
            Rc::make_mut(&mut self.moves).entry(village.at).or_insert(ferried);
        }
    }
}

pub(super) fn moves(survey: &Survey, army: &Army) -> BTreeMap<PlaceId, Going> {
    let view = survey.view;
    let (setting, planner) = (view.setting(), Planner::new(view, army).sneaking(false));
    let mut moves = BTreeMap::from([(army.at, Going::Nowhere)]);
    if planner.can_move().is_err() {
        return moves;
    }
    match Marcher::of(view, army) {
        Some(marcher) => moves
            .extend(marcher.marches().map(|(_, entry)| (entry.place, Going::OnFoot(entry.spot)))),
        None => moves.extend(
            on_foot(survey, &planner).into_keys().map(|place| (place, Going::OnFoot(army.spot))),
        ),
    }
    // W6: it counts on the bonus, and stops short if the GM refuses.
    let allowance = planner.allowance() + i32::from(setting.rules.river_bonus);
    for &hand in Hand::ALL.iter().filter(|_| army.is_fleet(setting)) {
        let banks = Bank::all(view.board, army, hand);
        for bank in &banks {
            for step in bank.follow(allowance, None).path.steps {
                let order = RiverOrder { to: Some(step.to), ..bank.order(banks.len() > 1) };
                moves.entry(step.to).or_insert(Going::AlongTheRiver(order));
            }
        }
    }
    moves
}

/// G8: an order takes the cheapest way, which must not lead through a stronghold that can't be seen
/// into.
fn on_foot(survey: &Survey, planner: &Planner) -> BTreeMap<PlaceId, i32> {
    let is_suspect = |place: PlaceId| {
        survey.places[place].prize >= WORTH_KEEPING && survey.view.scene(place).is_none()
    };
    let mut reach = planner.reach();
    if reach.keys().copied().any(is_suspect) {
        let round = planner.reach_round(&is_suspect);
        reach.retain(|place, cost| round.get(place) == Some(cost));
    }
    reach
}

//! What is marked on a map: the orders of the open turn, or what happened in a past one.

use turnpike_engine::{
    model::{FactionId, Key, PlaceId, Side, Spot},
    report::Phase,
    text::{Report, Understood},
    turn::Event,
    view::View,
};

/// A move, a battle, or a route being proposed.
#[derive(Clone, Debug, Default)]
pub struct Arrow {
    /// The start, then each place entered.
    pub path: Vec<PlaceId>,
    /// With a path, the water sides of a journey by barge. Without one, those of a route being
    /// proposed.
    pub sides: Vec<Side>,
    /// T: on two scales, the spot where it starts and each one entered.
    pub spots: Vec<Spot>,
    /// Whose colour it has, if not the reader's.
    pub faction: Option<FactionId>,
    pub failed: bool,
    pub retreat: bool,
    /// It is no arrow, but the sign of a battle in its first place.
    pub battle: bool,
}

impl Arrow {
    /// Places and sides that the reader doesn't know are left out.
    pub fn along<'k>(
        view: &View,
        path: impl IntoIterator<Item = &'k Key>,
        sides: &[impl AsRef<str>],
    ) -> Self {
        let map = &view.setting().map;
        Self {
            path: path.into_iter().filter_map(|key| map.places.find(key)).collect(),
            sides: sides
                .iter()
                .filter_map(|side| map.grid.as_ref()?.find_side(side.as_ref()).ok())
                .collect(),
            ..Self::default()
        }
    }

    /// The editor marks a fault with the sign of a battle, which nobody overlooks.
    pub fn fault(place: PlaceId) -> Self {
        Self { path: vec![place], battle: true, ..Self::default() }
    }

    /// `None` for an order that goes nowhere.
    pub fn of_order(view: &View, order: &Understood) -> Option<Self> {
        let is_drawn = order.arrow.len() > 1 || !(order.sides.is_empty() && order.spots.is_empty());
        let failed = order.army.is_some() && order.cost.is_none();
        is_drawn.then(|| Self {
            failed,
            spots: order.spots.clone(),
            ..Self::along(view, &order.arrow, &order.sides)
        })
    }

    /// What a report tells of one phase. The last has them all.
    pub fn of_phase(view: &View, report: &Report, phase: Phase) -> Vec<Self> {
        let events = report.events.iter().map(|told| &told.facts);
        let shown = events.filter(|event| phase == Phase::End || Phase::of(event) == phase);
        shown.filter_map(|event| Self::of_event(view, event)).collect()
    }

    fn of_event(view: &View, event: &Event) -> Option<Self> {
        let line = |path: Vec<&Key>, sides: &[Key], faction: &Key| Self {
            faction: view.setting().factions.find(faction),
            ..Self::along(view, path, sides)
        };
        let battle = |at, faction| Self { battle: true, ..line(vec![at], &[], faction) };
        Some(match event {
            Event::Moved(moved) => line(
                [&moved.from].into_iter().chain(&moved.path).collect(),
                &moved.sides,
                &moved.faction,
            ),
            Event::Battle(fought) => battle(&fought.at, &fought.winner),
            Event::BattleSeen { at, winner, .. } => battle(at, winner),
            Event::Retreated(part) => {
                let to = part.to.as_ref().filter(|&to| *to != part.from)?;
                Self { retreat: true, ..line(vec![&part.from, to], &[], &part.faction) }
            }
            Event::Failed { at, to: Some(to), faction, .. }
            | Event::Halted { at, to, faction, .. } => {
                Self { failed: true, ..line(vec![at, to], &[], faction) }
            }
            _ => return None,
        })
    }
}

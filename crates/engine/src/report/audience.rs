//! Which of a turn's events could concern a faction, so that its report needn't look through all of them.
//!
//! This only narrows the search. What a faction learns is decided in `witness`.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use crate::{
    FactionId, Key, PlaceId, View,
    board::Setting,
    event::{Event, Moved},
};

/// Positions in the list of events.
#[derive(Debug)]
pub(crate) struct Audience {
    by_faction: IndexVec<FactionId, Vec<usize>>,
    by_place: BTreeMap<PlaceId, Vec<usize>>,
    for_anybody: Vec<usize>,
}

impl Audience {
    pub fn of(events: &[Event], setting: &Setting) -> Self {
        let by_faction = setting.factions.ids().map(|_| Vec::new()).collect();
        let mut audience = Self { by_faction, by_place: BTreeMap::new(), for_anybody: Vec::new() };
        for (index, event) in events.iter().enumerate() {
            let (factions, place): (&[&Key], _) = match event {
                Event::Moved(Moved { faction, .. })
                | Event::Halted { faction, .. }
                | Event::Failed { faction, .. }
                | Event::Refused { faction, .. }
                | Event::Gave { faction, .. }
                | Event::Income { faction, .. }
                | Event::Recruited { faction, .. } => (&[faction], None),
                Event::Retreated(part) => (&[&part.faction], Some(&part.from)),
                Event::Battle(battle) => (&[&battle.attacker, &battle.defender], Some(&battle.at)),
                Event::Captured { at, .. } => (&[], Some(at)),
                _ => {
                    audience.for_anybody.push(index);
                    continue;
                }
            };
            for faction in factions.iter().filter_map(|key| setting.factions.find(key)) {
                audience.by_faction[faction].push(index);
            }
            if let Some(place) = place.and_then(|key| setting.map.places.find(key)) {
                audience.by_place.entry(place).or_default().push(index);
            }
        }
        audience
    }

    /// In order.
    pub fn near(&self, faction: FactionId, views: [&View; 2]) -> Vec<usize> {
        let in_sight = views.into_iter().flat_map(View::places_in_sight).filter_map(|place| self.by_place.get(&place));
        let mut near =
            Vec::from_iter(in_sight.chain([&self.by_faction[faction], &self.for_anybody]).flatten().copied());
        near.sort_unstable();
        near.dedup();
        near
    }
}

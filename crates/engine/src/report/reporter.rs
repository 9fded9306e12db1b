//! Sharing out a turn's events among the factions.

use std::{collections::BTreeMap, sync::OnceLock};

use index_vec::IndexVec;

use super::witness::Witness;
use crate::{
    model::{FactionId, Key, PlaceId, Setting, World},
    turn::{Audience, Event, Moved, Outcome},
    view::View,
};

pub(crate) struct Reporter<'t> {
    pub before: &'t World,
    pub outcome: &'t Outcome,
    /// Made when the first faction's report is.
    index: OnceLock<EventIndex>,
    approaches: OnceLock<BTreeMap<&'t Key, &'t Key>>,
}

impl<'t> Reporter<'t> {
    pub fn new(before: &'t World, outcome: &'t Outcome) -> Self {
        Self { before, outcome, index: OnceLock::new(), approaches: OnceLock::new() }
    }

    /// The place from which an army entered the one where its move ended, if it did.
    pub fn approach(&self, army: &Key) -> Option<&'t Key> {
        let approach = |event: &'t Event| match event {
            Event::Moved(Moved { army, from, path, .. }) if !path.is_empty() => {
                Some((army, path.iter().nth_back(1).unwrap_or(from)))
            }
            _ => None,
        };
        self.approaches
            .get_or_init(|| self.outcome.events.iter().filter_map(approach).collect())
            .get(army)
            .copied()
    }

    /// What `tell` makes of each event that a reader learns of, given their views of the world
    /// before and after the turn. Few turns need the first.
    pub fn events_for<'v, T>(
        &self,
        before: &'v dyn Fn() -> &'v View<'v>,
        after: &'v View,
        tell: impl FnMut(Event) -> T,
    ) -> Vec<T> {
        let events = &self.outcome.events;
        let Some(reader) = after.faction else { return events.iter().cloned().map(tell).collect() };
        let witness = Witness { reader, before, after };
        let near =
            self.index.get_or_init(|| EventIndex::of(events, self.before.setting())).near(&witness);
        let mut told = Vec::with_capacity(near.len());
        told.extend(near.into_iter().filter_map(|at| witness.learns(&events[at])).map(tell));
        told
    }
}

/// Positions in the list of events, by whom they could concern, so that no report looks through all
/// of them. This only narrows the search: a [`Witness`] decides.
struct EventIndex {
    by_faction: IndexVec<FactionId, Vec<usize>>,
    by_place: BTreeMap<PlaceId, Vec<usize>>,
    for_anybody: Vec<usize>,
}

impl EventIndex {
    fn of(events: &[Event], setting: &Setting) -> Self {
        let by_faction = setting.factions.ids().map(|_| Vec::new()).collect();
        let mut index = Self { by_faction, by_place: BTreeMap::new(), for_anybody: Vec::new() };
        for (position, event) in events.iter().enumerate() {
            let (factions, place) = match (event, event.gist().audience) {
                (Event::Retreated(part), _) => ([Some(&part.faction), None], Some(&part.from)),
                (Event::Battle(battle), _) => {
                    for mate in battle
                        .with_attacker
                        .iter()
                        .chain(&battle.with_defender)
                        .filter_map(|key| setting.factions.find(key))
                    {
                        index.by_faction[mate].push(position);
                    }
                    ([Some(&battle.attacker), Some(&battle.defender)], Some(&battle.at))
                }
                (_, Audience::Gm) => continue,
                (_, Audience::Only(faction)) => ([Some(faction), None], None),
                (_, Audience::Both(a, b)) => ([Some(a), Some(b)], None),
                (_, Audience::InSight { at, and }) => ([and, None], Some(at)),
                (_, Audience::Everybody | Audience::Witnesses) => {
                    index.for_anybody.push(position);
                    continue;
                }
            };
            for faction in
                factions.into_iter().flatten().filter_map(|key| setting.factions.find(key))
            {
                index.by_faction[faction].push(position);
            }
            if let Some(place) = place.and_then(|key| setting.map.places.find(key)) {
                index.by_place.entry(place).or_default().push(position);
            }
        }
        index
    }

    /// In order.
    fn near(&self, witness: &Witness) -> Vec<usize> {
        let views = (!self.by_place.is_empty()).then(|| [(witness.before)(), witness.after]);
        let in_sight = views.into_iter().flatten().flat_map(View::places_in_sight);
        let lists = in_sight.filter_map(|place| self.by_place.get(&place));
        let mut near = [&self.by_faction[witness.reader][..], &self.for_anybody].concat();
        lists.for_each(|list| near.extend(list));
        near.sort();
        near.dedup();
        near
    }
}

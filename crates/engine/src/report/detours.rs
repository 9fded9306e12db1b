//! G7: why an army that is travelling has ended a turn no nearer its goal.

use foldhash::HashMap;

use crate::{
    model::{Army, FactionId, Key, MapKind, PlaceId, Search},
    rules::Mover,
    turn::Moved,
    view::View,
};

pub(crate) struct Detour {
    pub goal: PlaceId,
    pub cause: Diversion,
}

/// What was wrong with the way that has the fewest steps.
pub(crate) enum Diversion {
    Enemy(PlaceId, FactionId),
    Closed(PlaceId, PlaceId),
    Slower,
}

impl Detour {
    /// The reader's armies that are still on their way somewhere, by id.
    pub fn travellers<'w>(after: &View<'w>) -> HashMap<&'w Key, &'w Army> {
        let travellers = after.armies.iter().filter(|army| army.travel_goal().is_some());
        travellers.map(|army| (&army.id, army)).collect()
    }

    /// `before` is what its faction knew when it set out.
    pub fn of(army: &Army, moved: &Moved, before: &View) -> Option<Self> {
        let (setting, goal) =
            (before.setting(), army.travel_goal().filter(|_| !moved.path.is_empty())?);
        let [from, end] = [&moved.from, moved.end()].map(|key| setting.map.places.find(key));
        let (from, end) = (from?, end?);
        // On a whole map of hexes, the usual answer needs no search.
        let hexes = setting.map.grid.as_ref().filter(|_| setting.map.kind == MapKind::Hexes);
        if hexes.is_some_and(|grid| {
            !grid.is_partial && grid.distance(end, goal) < grid.distance(from, goal)
        }) {
            return None;
        }
        let mut search = Search::new([goal]);
        let steps = loop {
            match search.settle()? {
                (place, steps) if place == from => break steps,
                (place, _) => search.offer_steps(place, setting.map.neighbours(place)),
            }
        };
        if search.cost(end).is_some_and(|left| left < steps) {
            return None;
        }
        let (way, mover) = (Vec::from_iter(search.way_back(from)), Mover::of(army, setting));
        let fault = |&[(here, _), (next, _)]: &[(PlaceId, i32); 2]| {
            let border = *setting.map.borders(here).iter().find(|border| border.to == next)?;
            let closed = mover.may_step(before.board, here, border).err();
            let enemy = before.enemies_in_the_way(next).find(|_| next != goal);
            let enemy = enemy.map(|seen| Diversion::Enemy(next, seen.faction));
            closed.map(|_| Diversion::Closed(here, next)).or(enemy)
        };
        Some(Self { goal, cause: way.array_windows().find_map(fault).unwrap_or(Diversion::Slower) })
    }
}

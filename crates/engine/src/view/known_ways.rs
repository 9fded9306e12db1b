//! The long ways that a faction has worked out in one position. Each costs a search of much of the
//! map, and its player's page shows them all again at every click.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::View;
use crate::model::{Army, Few, Path, PlaceId, Step, UnitId};

#[derive(Debug, Default)]
pub struct KnownWays(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    ways: HashMap<Errand, Option<Path>>,
    bytes: usize,
}

/// All that a way depends on, apart from the view.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Errand {
    ends: [PlaceId; 2],
    commander: Option<UnitId>,
    squads: Few<(UnitId, u64)>,
    can_be_barred: bool,
}

impl KnownWays {
    /// Past this, all are forgotten.
    const MOST_BYTES: usize = 4 << 20;

    /// Roughly, in memory.
    pub fn bytes(&self) -> usize {
        self.kept().bytes
    }

    pub(crate) fn way(
        &self,
        army: &Army,
        can_be_barred: bool,
        goal: PlaceId,
        find: impl FnOnce() -> Option<Path>,
    ) -> Option<Path> {
        let squads = Few::from_iter(army.squads.iter().map(|squad| (squad.unit, squad.count)));
        let errand =
            Errand { ends: [army.at, goal], commander: army.commander, squads, can_be_barred };
        if let Some(way) = self.kept().ways.get(&errand) {
            return way.clone();
        }
        let way = find();
        let bytes = size_of::<(Errand, Path)>()
            + size_of_val(&*errand.squads)
            + way.as_ref().map_or(0, |way| size_of::<Step>() * way.steps.len());
        let mut kept = self.kept();
        if kept.bytes + bytes > Self::MOST_BYTES {
            *kept = Kept::default();
        }
        kept.bytes += bytes;
        kept.ways.insert(errand, way.clone());
        way
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'w> View<'w> {
    /// They must serve no other faction or position.
    pub fn remembering(self, known_ways: Option<&'w KnownWays>) -> Self {
        Self { known_ways, ..self }
    }
}

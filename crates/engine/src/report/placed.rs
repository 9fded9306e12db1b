//! The place that a line of a report is about, so that a page can show it on the map.

use super::{ArmyReport, ExploredReport, PlaceReport, RealmReport, RouteReport, SightingReport, VillageReport};
use crate::{Key, event::Event};

pub(super) trait Placed {
    fn place(&self) -> Option<&Key> {
        None
    }
}

impl Placed for Event {
    fn place(&self) -> Option<&Key> {
        match self {
            Self::Moved(moved) => moved.path.last().or(Some(&moved.from)),
            Self::Battle(battle) => Some(&battle.at),
            Self::Retreated(part) => Some(&part.from),
            Self::Meeting { between, .. } => between.first(),
            Self::Failed { at, .. }
            | Self::Halted { at, .. }
            | Self::Found { at, .. }
            | Self::BattleSeen { at, .. }
            | Self::Captured { at, .. }
            | Self::FortTaken { at, .. }
            | Self::Wrecked { at, .. }
            | Self::Village { at, .. }
            | Self::Stranded { at, .. }
            | Self::Bridge { at, .. }
            | Self::Recruited { at, .. } => Some(at),
            _ => None,
        }
    }
}

macro_rules! placed_by {
    ($($report:ty: $field:ident),+) => {
        $(impl Placed for $report {
            fn place(&self) -> Option<&Key> {
                Some(&self.$field)
            }
        })+
    };
}

placed_by!(ArmyReport: at, SightingReport: at, VillageReport: at, PlaceReport: id, ExploredReport: id);

impl Placed for RealmReport {}
impl Placed for RouteReport {}

//! What reports need to know of any event, whatever its kind.

use crate::model::Key;

pub struct Gist<'e> {
    /// The number of the rule that applied, such as `G7`.
    pub rule: Option<&'e str>,
    pub topic: Topic,
    /// Where a page shows it on the map.
    pub place: Option<&'e Key>,
    pub audience: Audience<'e>,
}

/// The part of a report that an event goes in. They are in order: what needs attention comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Over,
    Attention,
    Despatches,
    Battles,
    Moves,
    Gains,
    Waterways,
    Trade,
    Affairs,
}

impl Topic {
    pub const ALL: [Self; 9] = [
        Self::Over,
        Self::Attention,
        Self::Despatches,
        Self::Battles,
        Self::Moves,
        Self::Gains,
        Self::Waterways,
        Self::Trade,
        Self::Affairs,
    ];
}

/// V1: who hears of an event, besides the GM.
pub enum Audience<'e> {
    Gm,
    Only(&'e Key),
    Both(&'e Key, &'e Key),
    /// Those who can see a place, and one faction whether or not it can.
    InSight {
        at: &'e Key,
        and: Option<&'e Key>,
    },
    Everybody,
    /// It depends on more than the event says. `report` has a rule for each such kind, and tells
    /// nobody without one.
    Witnesses,
}

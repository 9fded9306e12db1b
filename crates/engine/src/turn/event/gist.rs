//! What reports need to know of any event, whatever its kind.

use super::{Event, VillageDeed};
use crate::model::{Key, Overture, RouteEnd};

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

impl Event {
    /// What it says of the rules, and who hears of it.
    pub fn gist(&self) -> Gist<'_> {
        use {Audience::*, Topic::*};
        let (rule, topic, place, audience) = match self {
            Self::Bonus { faction, .. } => ("W6", Moves, None, Only(faction)),
            Self::Refused { faction, rule, .. } => {
                return Gist {
                    rule: rule.as_deref(),
                    topic: Attention,
                    place: None,
                    audience: Only(faction),
                };
            }
            Self::Gave { faction, .. } => ("G9", Moves, None, Only(faction)),
            Self::Failed { faction, at, reason, .. } => {
                (reason.rule(), Attention, Some(at), Only(faction))
            }
            Self::Moved(moved) => (moved.rule(), Moves, Some(moved.end()), Only(&moved.faction)),
            Self::Halted { faction, at, stopped, .. } => {
                (stopped.rule(), Moves, Some(at), Only(faction))
            }
            Self::Meeting { factions: [a, b], between: [at, _], .. } => {
                ("A6", Moves, Some(at), Both(a, b))
            }
            Self::Found { at, .. } => ("N5", Battles, Some(at), Witnesses),
            Self::Battle(battle) => (battle.rule(), Battles, Some(&battle.at), Witnesses),
            Self::BattleSeen { at, .. } => ("B1", Battles, Some(at), Gm),
            Self::Retreated(part) => (part.rule(), Battles, Some(&part.from), Witnesses),
            Self::Captured { at, .. } => ("A7", Gains, Some(at), InSight { at, and: None }),
            Self::FortTaken { at, from, .. } => {
                ("F5", Gains, Some(at), InSight { at, and: Some(from) })
            }
            Self::Cargo { faction, good: Some(_), .. } => ("P1", Trade, None, Only(faction)),
            Self::Cargo { faction, .. } => ("W2", Moves, None, Only(faction)),
            Self::Wrecked { faction, at, .. } => ("W2", Battles, Some(at), Only(faction)),
            Self::Village { at, deed: VillageDeed::Captured { .. }, .. } => {
                ("A7", Waterways, Some(at), Witnesses)
            }
            Self::Village { at, .. } => ("C2", Waterways, Some(at), Witnesses),
            Self::RouteProposed { route } => ("W10", Waterways, None, Only(&route.faction)),
            Self::RouteApproved { .. } => ("W10", Waterways, None, Witnesses),
            Self::RouteEnded { reason, .. } => match reason {
                RouteEnd::Dropped | RouteEnd::Replaced => ("W15", Waterways, None, Witnesses),
                RouteEnd::Rejected | RouteEnd::Revoked => ("W15", Attention, None, Witnesses),
                RouteEnd::VillageGone { .. } => ("W13", Attention, None, Witnesses),
                RouteEnd::SideChanged { .. } => ("W11", Attention, None, Witnesses),
            },
            Self::Stranded { faction, at, .. } => ("W14", Attention, Some(at), Only(faction)),
            Self::RouteRulingUnused { .. } => ("W10", Attention, None, Gm),
            Self::Bridge { faction, at, .. } => {
                ("T8", Moves, Some(at), InSight { at, and: Some(faction) })
            }
            Self::Income { faction, .. } | Self::DefenceRaised { faction, .. } => {
                ("C1", Affairs, None, Only(faction))
            }
            Self::Recruited { faction, at, .. } => ("C1", Affairs, Some(at), Only(faction)),
            Self::LevyFailed { faction, .. } => ("C1", Attention, None, Only(faction)),
            Self::Season { .. } => ("C3", Affairs, None, Everybody),
            Self::Alliance { faction, with, overture: Overture::Left } => {
                ("C4", Attention, None, Both(faction, with))
            }
            Self::Alliance { faction, with, .. } => ("C4", Affairs, None, Both(faction, with)),
            Self::Out { .. } => ("C5", Affairs, None, Everybody),
            Self::Disbanded { faction, .. } => ("L2", Moves, None, Only(faction)),
            Self::Spent { faction, at, .. } => ("L2", Affairs, Some(at), Only(faction)),
            Self::Fortified { faction, at, .. } => {
                ("L2", Gains, Some(at), InSight { at, and: Some(faction) })
            }
            Self::Claimed { faction, at } => ("L3", Gains, Some(at), Only(faction)),
            Self::Countdown { .. } => ("L4", Attention, None, Everybody),
            Self::Provisions { faction, .. } => ("P2", Trade, None, Only(faction)),
            Self::Hungry { faction, at, .. } => ("P4", Attention, Some(at), Only(faction)),
            Self::Sold { faction, at, .. } => ("M3", Trade, Some(at), Only(faction)),
            Self::Paid { faction, to: other, .. } | Self::Gift { faction, ally: other, .. } => {
                ("M5", Affairs, None, Both(faction, other))
            }
            Self::Avoided { at, .. } => ("B8", Battles, Some(at), Witnesses),
            Self::Arrived { faction, at, .. } => ("J1", Moves, Some(at), Only(faction)),
            Self::Despatch { captor: Some(captor), at, .. } => {
                ("D2", Despatches, Some(at), Only(captor))
            }
            Self::Despatch { to, at, .. } => ("D1", Despatches, Some(at), Only(to)),
            Self::DespatchLost { .. } => ("D1", Despatches, None, Gm),
            Self::Ended(_) => ("C5", Over, None, Everybody),
            Self::RulingUnused { .. } => ("B5", Attention, None, Gm),
        };
        Gist { rule: Some(rule), topic, place, audience }
    }
}

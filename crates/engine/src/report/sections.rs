//! The sections of a report, the same in text and HTML: what needs attention comes first.

use super::{Report, Told, placed::Placed};
use crate::{
    Key,
    event::{Event, Overture, RouteEnd},
};

/// The sections for events, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum News {
    Result,
    Attention,
    Battles,
    Moves,
    Map,
    Waterways,
    Realm,
}

pub(super) struct Section<'a> {
    pub heading: &'static str,
    pub entries: Vec<Entry<'a>>,
}

pub(super) struct Entry<'a> {
    pub summary: &'a str,
    pub details: &'a [String],
    pub rule: Option<&'a str>,
    pub place: Option<&'a Key>,
}

/// The heading of the sightings in the GM's report, by which they are found to be written one at a time.
pub(super) const ALL_ARMIES: &str = "Armies";

impl Report {
    /// The places that its lines are about.
    pub fn places(&self) -> Vec<&Key> {
        self.sections().into_iter().flat_map(|section| section.entries).filter_map(|entry| entry.place).collect()
    }

    /// Those that have something to say.
    pub(super) fn sections(&self) -> Vec<Section<'_>> {
        let events =
            |news: News| section(news.heading(), self.events.iter().filter(|told| News::of(&told.facts) == news));
        let sections = News::ALL.map(events).into_iter().chain(self.position_sections());
        sections.filter(|section| !section.entries.is_empty()).collect()
    }

    pub(super) fn position_sections(&self) -> [Section<'_>; 8] {
        let (own, others): (Vec<_>, Vec<_>) =
            self.position.places.iter().partition(|told| Some(&told.facts.owner) == self.faction.as_ref());
        let gm = self.faction.is_none();
        [
            section("Your realm", &self.position.realm),
            section("Your armies", &self.position.armies),
            section(if gm { ALL_ARMIES } else { "Armies in sight" }, &self.position.sightings),
            section("Villages", &self.position.villages),
            section("Barge routes", &self.position.routes),
            section("Your places", own),
            section(if gm { "Places" } else { "Places in sight" }, others),
            section("The known world", &self.position.explored),
        ]
    }
}

impl News {
    pub const ALL: [Self; 7] =
        [Self::Result, Self::Attention, Self::Battles, Self::Moves, Self::Map, Self::Waterways, Self::Realm];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Result => "The campaign is over",
            Self::Attention => "Needs attention",
            Self::Battles => "Battles",
            Self::Moves => "Moves",
            Self::Map => "Gains and losses",
            Self::Waterways => "News of villages and routes",
            Self::Realm => "Affairs of state",
        }
    }

    pub fn of(event: &Event) -> Self {
        match event {
            Event::Refused { .. } | Event::Failed { .. } | Event::RulingUnused { .. } => Self::Attention,
            Event::Stranded { .. } | Event::RouteRulingUnused { .. } => Self::Attention,
            Event::RouteEnded { reason: RouteEnd::Dropped | RouteEnd::Replaced, .. } => Self::Waterways,
            Event::RouteEnded { .. } => Self::Attention,
            Event::Village { .. } | Event::RouteProposed { .. } | Event::RouteApproved { .. } => Self::Waterways,
            Event::Wrecked { .. } => Self::Battles,
            Event::Ended(_) => Self::Result,
            Event::LevyFailed { .. } | Event::Alliance { overture: Overture::Left, .. } => Self::Attention,
            Event::Income { .. } | Event::Recruited { .. } | Event::DefenceRaised { .. } | Event::Season { .. } => {
                Self::Realm
            }
            Event::Alliance { .. } | Event::Out { .. } => Self::Realm,
            Event::Cargo { .. } | Event::Bridge { .. } => Self::Moves,
            Event::Found { .. } | Event::Battle(_) | Event::BattleSeen { .. } | Event::Retreated(_) => Self::Battles,
            Event::Bonus { .. }
            | Event::Gave { .. }
            | Event::Moved(_)
            | Event::Halted { .. }
            | Event::Meeting { .. } => Self::Moves,
            Event::Captured { .. } | Event::FortTaken { .. } => Self::Map,
        }
    }
}

fn section<'a, T: Placed + 'a>(heading: &'static str, told: impl IntoIterator<Item = &'a Told<T>>) -> Section<'a> {
    Section {
        heading,
        entries: told
            .into_iter()
            .map(|told| Entry {
                summary: &told.summary,
                details: &told.details,
                rule: told.cites.as_deref(),
                place: told.facts.place(),
            })
            .collect(),
    }
}

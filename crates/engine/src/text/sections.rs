//! The sections of a report, the same in text and HTML: what needs attention comes first.

use std::borrow::Cow;

use super::report::{Report, Told};
use crate::{
    model::Key,
    report::Phase,
    turn::{Event, Topic, VillageDeed},
};

pub(super) struct Section<E> {
    pub heading: &'static str,
    pub entries: E,
}

/// Made as they are read, since the GM's report of a large turn is too long to hold.
pub(super) type Entries<'a> = Box<dyn Iterator<Item = Entry<'a>> + 'a>;

pub struct Entry<'a> {
    pub summary: Cow<'a, str>,
    pub details: Cow<'a, [String]>,
    pub rule: Option<&'a str>,
    /// Where a page shows it on the map.
    pub place: Option<&'a Key>,
}

impl Entry<'_> {
    pub fn new(summary: String, details: Vec<String>) -> Self {
        Self { summary: summary.into(), details: details.into(), rule: None, place: None }
    }
}

impl Report {
    /// The places that its lines are about.
    pub fn places(&self) -> Vec<&Key> {
        self.sections()
            .flat_map(|section| section.entries)
            .filter_map(|entry| entry.place)
            .collect()
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = Section<Entries<'_>>> {
        let news = by_topic(&self.events, |told| &told.facts)
            .map(|told| entries(told, |event| event.gist().place));
        self.sections_with(news, entries(&self.position.sightings, |seen| Some(&seen.at)))
    }

    /// With the events of each topic, and the armies in sight, from elsewhere.
    pub(super) fn sections_with<'a>(
        &'a self,
        news: [Entries<'a>; Topic::ALL.len()],
        sightings: Entries<'a>,
    ) -> impl Iterator<Item = Section<Entries<'a>>> {
        let (position, is_gm) = (&self.position, self.faction.is_none());
        let places = |own: bool| {
            let those = position
                .places
                .iter()
                .filter(move |told| own == (Some(&told.facts.owner) == self.faction.as_ref()));
            entries(those, |place| Some(&place.id))
        };
        let rest = [
            ("Your realm", entries(&position.realm, |_| None)),
            ("Your armies", entries(&position.armies, |army| Some(&army.at))),
            ("Reinforcements", entries(&position.reinforcements, |army| Some(&army.at))),
            (if is_gm { "Armies" } else { "Armies in sight" }, sightings),
            ("Villages", entries(&position.villages, |village| Some(&village.at))),
            ("Barge routes", entries(&position.routes, |_| None)),
            ("Your places", places(true)),
            (if is_gm { "Places" } else { "Places in sight" }, places(false)),
            ("The known world", entries(&position.explored, |place| Some(&place.id))),
        ];
        let news = Topic::ALL.map(heading).into_iter().zip(news);
        news.chain(rest).map(|(heading, entries)| Section { heading, entries })
    }
}

/// In the order of [`Topic::ALL`].
pub(super) fn by_topic<T>(all: &[T], event: fn(&T) -> &Event) -> [Vec<&T>; Topic::ALL.len()] {
    let mut topics = Topic::ALL.map(|_| Vec::new());
    all.iter().for_each(|one| topics[event(one).gist().topic as usize].push(one));
    topics
}

fn heading(topic: Topic) -> &'static str {
    match topic {
        Topic::Over => "The campaign is over",
        Topic::Attention => "Needs attention",
        Topic::Despatches => "Despatches",
        Topic::Battles => "Battles",
        Topic::Moves => "Moves",
        Topic::Gains => "Gains and losses",
        Topic::Waterways => "News of villages and routes",
        Topic::Trade => "Supply and trade",
        Topic::Affairs => "Affairs of state",
    }
}

fn entries<'a, T: 'a>(
    all: impl IntoIterator<Item = &'a Told<T>> + 'a,
    place: fn(&T) -> Option<&Key>,
) -> Entries<'a> {
    Box::new(all.into_iter().map(move |told| Entry {
        summary: told.summary.as_str().into(),
        details: told.details.as_slice().into(),
        rule: told.cites.as_deref(),
        place: place(&told.facts),
    }))
}

impl Report {
    /// What its reader would ask about first: the end, the battles, gains, losses, hunger and
    /// letters.
    pub fn headlines(&self) -> Vec<Entry<'_>> {
        let is_own = |key: &Key| self.faction.as_ref() == Some(key);
        let rank = |event: &Event| match event {
            Event::Ended(_) | Event::Countdown { .. } | Event::Out { .. } => Some(0),
            Event::Battle(_) | Event::FortTaken { .. } | Event::Despatch { .. } => Some(1),
            Event::Captured { from: Some(from), .. } if is_own(from) => Some(2),
            Event::Village { deed: VillageDeed::Captured { .. }, .. } | Event::Hungry { .. } => {
                Some(2)
            }
            Event::Retreated(part) if part.fate.is_fatal() && is_own(&part.faction) => Some(3),
            _ if event.gist().topic == Topic::Attention => Some(3),
            Event::Captured { by, .. } if is_own(by) => Some(4),
            Event::Alliance { .. } | Event::Arrived { .. } | Event::Avoided { .. } => Some(4),
            Event::Village { faction, .. } | Event::Sold { faction, .. } if is_own(faction) => {
                Some(5)
            }
            Event::BattleSeen { .. } | Event::Found { .. } | Event::Season { .. } => Some(6),
            _ => None,
        };
        let mut news =
            Vec::from_iter(self.events.iter().filter(|told| rank(&told.facts).is_some()));
        news.sort_by_key(|told| rank(&told.facts));
        entries(news, |event| event.gist().place).collect()
    }

    /// Its events without those of trade and state, the most telling first.
    pub fn fighting_and_marching(&self) -> Vec<Entry<'_>> {
        let on = |topic| self.events.iter().filter(move |told| told.facts.gist().topic == topic);
        let topics =
            [Topic::Attention, Topic::Battles, Topic::Gains, Topic::Waterways, Topic::Moves];
        entries(topics.into_iter().flat_map(on), |event| event.gist().place).collect()
    }

    /// What happened in one step of its turn.
    pub fn during(&self, phase: Phase) -> Vec<Entry<'_>> {
        let told = self.events.iter().filter(move |told| Phase::of(&told.facts) == phase);
        entries(told, |event| event.gist().place).collect()
    }
}

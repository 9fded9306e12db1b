//! A turn that has been played, told to each of its readers.

use std::{
    borrow::Cow,
    cell::LazyCell,
    io::{self, Write},
    sync::OnceLock,
};

use serde::{Serialize, Serializer};

use super::{
    battle::circumstances,
    names::ArmyNames,
    orders::refusal,
    plain::write_sections,
    position::describe_sighting,
    report::{Report, Told},
    sections::{Entries, Entry, by_topic},
    story::{event_words, why_it_went_round},
};
use crate::{
    model::{FactionId, Key, World},
    report::{Detour, Reporter},
    turn::{Event, Outcome, Reason},
    view::{View, board_for},
};

pub struct Narrator<'t> {
    pub(super) reporter: Reporter<'t>,
    /// The GM's view without the armies, made when it is first needed.
    land: OnceLock<View<'t>>,
    pub(super) names: ArmyNames<'t>,
}

impl<'t> Narrator<'t> {
    pub fn new(before: &'t World, outcome: &'t Outcome) -> Self {
        Self {
            reporter: Reporter::new(before, outcome),
            land: OnceLock::new(),
            names: ArmyNames::of([before, &outcome.world]),
        }
    }

    /// `None` is the GM.
    pub fn report(&self, reader: Option<FactionId>) -> Report {
        let after = View::for_reader(&self.reporter.outcome.world, reader);
        let before = LazyCell::new(|| View::for_reader(self.reporter.before, reader));
        let travellers = Detour::travellers(&after);
        let told = |event| {
            let facts = self.worded(Cow::Owned(event)).into_owned();
            let (summary, mut details) = self.words(&facts, &after);
            if let Event::Moved(moved) = &facts
                && let Some(army) = travellers.get(&moved.army)
            {
                let detour = Detour::of(army, moved, &before);
                details.extend(detour.map(|detour| why_it_went_round(detour, after.board)));
            }
            Told { cites: facts.gist().rule.map(Key::from), facts, summary, details }
        };
        Report::new(&after, self.reporter.events_for(&|| &before, &after, told))
    }

    /// All of the turn's events as they are stored and written, with a sentence for each refusal.
    pub fn events(&self) -> impl Serialize {
        WordedEvents(self)
    }

    /// What a GM should hear of at once: refused lines, and rulings that matched nothing.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let events = self.reporter.outcome.events.iter();
        let slips = events
            .filter(|event| matches!(event, Event::Refused { .. } | Event::RulingUnused { .. }));
        slips.map(|event| self.entry(event).summary.into_owned())
    }

    /// The text of the GM's report, which tells of every event and army, without holding the whole
    /// of it.
    pub fn write_gm_report(&self, out: &mut impl Write) -> io::Result<()> {
        let (Outcome { world, events }, land) = (self.reporter.outcome, self.land());
        let rest = Report::new(land, Vec::new());
        let news = by_topic(events, |event| event)
            .map(|events| Box::new(events.into_iter().map(|event| self.entry(event))) as Entries);
        let armies = world
            .armies_by_place()
            .map(|army| Entry::new(describe_sighting(&land.sight(army, world), land), Vec::new()));
        write_sections(&rest.title(), rest.sections_with(news, Box::new(armies)), out)
    }

    fn entry(&self, event: &Event) -> Entry<'static> {
        let (summary, details) = self.words(&self.worded(Cow::Borrowed(event)), self.land());
        Entry::new(summary, details)
    }

    fn words(&self, event: &Event, after: &View) -> (String, Vec<String>) {
        let (summary, mut details) = event_words(event, after, &self.names);
        if let Event::Battle(battle) = event {
            details.splice(..0, circumstances(battle, self.reporter.before));
        }
        (summary, details)
    }

    fn land(&self) -> &View<'t> {
        self.land.get_or_init(|| View::of_the_land(&self.reporter.outcome.world))
    }

    /// A refusal is worded from the board that its faction knew when it gave the order, as its
    /// receipt was.
    fn worded<'e>(&self, mut event: Cow<'e, Event>) -> Cow<'e, Event> {
        if let Event::Refused { faction, reason: Reason::Fact(why), .. } = &*event {
            let before = self.reporter.before;
            let sentence = refusal(why, board_for(before, before.setting().factions.find(faction)));
            if let Event::Refused { reason, .. } = event.to_mut() {
                *reason = sentence.into();
            }
        }
        event
    }
}

struct WordedEvents<'n, 't>(&'n Narrator<'t>);

impl Serialize for WordedEvents<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.0.reporter.outcome.events.iter().map(|event| self.0.worded(Cow::Borrowed(event))),
        )
    }
}

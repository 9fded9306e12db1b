//! What one reader learns from a turn. Text, HTML and JSON are all rendered from one [`Report`].

mod audience;
mod battle;
mod citation;
mod html;
mod placed;
mod position;
mod realm;
mod sections;
mod story;
mod tactical;
mod text;
mod waterways;
mod witness;
pub(crate) mod wording;

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

pub(crate) use self::audience::Audience;
pub use self::{
    battle::order_of_battle,
    position::{ArmyReport, PlaceReport, Position, SightingReport},
    realm::{ExploredReport, RealmReport},
    text::write_gm_report,
    waterways::{RouteReport, VillageReport},
};
use crate::{FactionId, Key, View, World, event::Event, orders::template, scenario::Version, turn::Outcome};

/// Holds its own sentences, so that a stored report reads as it did when it was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: Version,
    pub campaign: String,
    /// The turn that was played. The opening position is the turn before the first.
    pub turn: u32,
    /// `None` in the GM's report.
    pub faction: Option<Key>,
    pub reader: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub briefing: Option<String>,
    /// From the GM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub events: Vec<Told<Event>>,
    #[serde(flatten)]
    pub position: Position,
    /// Next turn's orders, ready to be edited. Empty in the GM's report.
    pub template: String,
}

/// Facts for programs, with the same in words for people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told<T> {
    #[serde(flatten)]
    pub facts: T,
    pub summary: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
    /// The number of the rule that applied, such as `G7`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cites: Option<Key>,
}

impl Outcome {
    /// What a GM should hear of at once: refused lines, and rulings that matched nothing.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let view = LazyCell::new(|| View::of_the_land(&self.world));
        let slips =
            self.events.iter().filter(|event| matches!(event, Event::Refused { .. } | Event::RulingUnused { .. }));
        slips.map(move |event| story::words(event, &view).0)
    }
}

impl<T> Told<T> {
    fn new(facts: T, summary: String) -> Self {
        Self { facts, summary, details: Vec::new(), cites: None }
    }
}

impl Report {
    /// The position before anybody has moved. `None` is the GM.
    pub fn opening(world: &World, reader: Option<FactionId>) -> Self {
        let briefing = world.setting().description.clone();
        Self { briefing, ..Self::new(&View::for_reader(world, reader), Vec::new()) }
    }

    pub fn of_turn(before: &World, outcome: &Outcome, reader: Option<FactionId>) -> Self {
        let after = View::for_reader(&outcome.world, reader);
        let tell = |event| story::tell(event, &after);
        let Some(faction) = reader else {
            return Self::new(&after, outcome.events.iter().cloned().map(tell).collect());
        };
        let before = View::of(before, faction);
        let audience = outcome.audience.get_or_init(|| Audience::of(&outcome.events, outcome.world.setting()));
        let near = audience.near(faction, [&before, &after]).into_iter().map(|index| &outcome.events[index]);
        let mut events = Vec::with_capacity(near.len());
        events.extend(witness::witnessed(near, faction, &before, &after).map(tell));
        Self::new(&after, events)
    }

    fn new(view: &View, events: Vec<Told<Event>>) -> Self {
        let setting = view.setting();
        Self {
            format: Version,
            campaign: setting.name.clone(),
            turn: view.board.turn - 1,
            faction: view.faction.map(|faction| setting.faction_key(faction)),
            reader: view.faction.map_or("the GM", |faction| &setting.factions[faction].name).to_owned(),
            briefing: None,
            note: None,
            events,
            position: Position::of(view),
            template: view
                .faction
                .filter(|&faction| view.board.is_playing(faction))
                .map(|_| template(view))
                .unwrap_or_default(),
        }
    }

    pub fn title(&self) -> String {
        match self.turn {
            0 => format!("{}: opening position for {}", self.campaign, self.reader),
            turn => format!("{}: turn {turn} report for {}", self.campaign, self.reader),
        }
    }
}

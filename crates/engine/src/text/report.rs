//! What one reader learns from a turn. Text, HTML and JSON are all rendered from one [`Report`].

use serde::{Deserialize, Serialize};

use super::{position::Position, template::template};
use crate::{
    model::{FactionId, Key, Keyed, Setting, Version, World, is_default},
    report::{Moment, Phase, owners},
    turn::Event,
    view::View,
};

/// Holds its own sentences, so that a stored report reads as it did when it was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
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
    /// By place, the owner of each that the reader knows to have one, in sight or not. It is left
    /// out on a map of over 5,000 places, and in the GM's report.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owners: Keyed<Key>,
    /// Next turn's orders, ready to be edited. Empty in the GM's report.
    pub template: String,
}

/// Facts for programs, with the same in words for people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "Told{T}")]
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

impl<T> Told<T> {
    pub(super) fn new(facts: T, summary: String) -> Self {
        Self { facts, summary, details: Vec::new(), cites: None }
    }
}

impl Report {
    /// The position before anybody has moved. `None` is the GM.
    pub fn opening(world: &World, reader: Option<FactionId>) -> Self {
        let briefing = briefing_for(world.setting(), reader);
        Self { briefing, ..Self::new(&View::for_reader(world, reader), Vec::new()) }
    }

    pub(super) fn new(view: &View, events: Vec<Told<Event>>) -> Self {
        let setting = view.setting();
        Self {
            format: Version,
            campaign: setting.name.clone(),
            turn: view.board.turn - 1,
            faction: view.faction.map(|faction| setting.faction_key(faction)),
            reader: view
                .faction
                .map_or("the GM", |faction| &setting.factions[faction].name)
                .to_owned(),
            briefing: None,
            note: None,
            events,
            position: Position::of(view),
            owners: owners(view),
            template: view
                .faction
                .filter(|&faction| view.board.is_playing(faction))
                .map(|_| template(view))
                .unwrap_or_default(),
        }
    }

    /// The armies after one step of its turn. `before` is its reader's view when that opened.
    pub fn moment(&self, phase: Phase, before: &View) -> Moment {
        let sightings = self.position.sightings.iter().map(|told| &told.facts);
        Moment::after(phase, before, self.events.iter().map(|told| &told.facts), sightings)
    }

    pub fn title(&self) -> String {
        match self.turn {
            0 => format!("{}: opening position for {}", self.campaign, self.reader),
            turn => format!("{}: turn {turn} report for {}", self.campaign, self.reader),
        }
    }
}

/// J1: the campaign's description, and then a faction's own briefing. The GM has every faction's.
pub fn briefing_for(setting: &Setting, reader: Option<FactionId>) -> Option<String> {
    let private = setting.factions.iter().filter_map(|(id, faction)| match reader {
        Some(own) => faction.briefing.clone().filter(|_| own == id),
        None => faction.briefing.as_ref().map(|text| format!("For {}: {text}", faction.name)),
    });
    let paragraphs = Vec::from_iter(setting.description.clone().into_iter().chain(private));
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

//! The lines worth trying for a menu. Each family adds its own, and the checker decides which of
//! them are legal.

use serde::Serialize;

use super::tokens::{quoted, tokens};
use crate::{
    model::{Army, Key, PlaceId, UnitId},
    view::View,
    words::fold,
};

/// How many of an army's squads, the villages in its reach, or the unit types are tried. The rest
/// can be typed.
pub(super) const MOST_OF_A_KIND: usize = 24;
pub(super) const MOST_COMPANIONS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ChoiceKind {
    Move,
    Stance,
    Transfer,
    Work,
    Levy,
    /// An alliance, a payment, a route or resigning.
    Affair,
}

#[derive(Debug)]
pub struct Suggestion {
    pub kind: ChoiceKind,
    /// The middle part is the player's to change, if there is one.
    pub parts: [String; 3],
}

impl Suggestion {
    /// An order to an army.
    pub(super) fn to(army: &Army, kind: ChoiceKind, words: impl AsRef<str>) -> Self {
        Self::line(kind, format!("{} {}", army.id, words.as_ref()))
    }

    pub(super) fn line(kind: ChoiceKind, line: String) -> Self {
        Self::with_blank(kind, line, "", "")
    }

    pub(super) fn with_blank(
        kind: ChoiceKind,
        before: impl Into<String>,
        blank: impl ToString,
        after: impl Into<String>,
    ) -> Self {
        Self { kind, parts: [before.into(), blank.to_string(), after.into()] }
    }

    pub fn order(&self) -> String {
        self.parts.concat()
    }
}

pub(super) struct Suggestions<'a> {
    pub view: &'a View<'a>,
    /// As the transfers so far leave them.
    pub armies: &'a [Army],
}

impl Suggestions<'_> {
    /// The faction's other armies in the same place.
    pub fn companions(&self, army: &Army) -> Vec<&Key> {
        let others = self.armies.iter().filter(|other| other.at == army.at && other.id != army.id);
        others.take(MOST_COMPANIONS).map(|other| &other.id).collect()
    }

    /// By name, where that reads back as this place and no other.
    pub fn place(&self, place: PlaceId) -> String {
        let map = &self.view.setting().map;
        let name = map.places[place]
            .name
            .as_deref()
            .filter(|name| map.lookup(name) == [place] && survives(name));
        quoted(name.unwrap_or(map.places.key(place)))
    }

    /// The same, but by its village if it has no name of its own.
    pub fn seat(&self, place: PlaceId) -> String {
        let board = self.view.board;
        let village = board.villages_at(place).find(|village| {
            board.places_called(&village.name) == [place] && survives(&village.name)
        });
        let village = village.filter(|_| board.setting.map.places[place].name.is_none());
        village.map_or_else(|| self.place(place), |village| quoted(&village.name))
    }

    pub fn village(&self, id: &Key) -> String {
        let name = self.view.board.village_name(id);
        let namesakes = self.view.board.villages_called(&name);
        let is_plain = matches!(namesakes[..], [only] if only.id == *id) && survives(&name);
        quoted(if is_plain { &name } else { id })
    }

    /// The other players, those whom it has dealings with first.
    pub fn rivals(&self) -> Vec<String> {
        let (view, own) = (self.view, self.view.faction);
        let mut others =
            Vec::from_iter(view.board.contenders().filter(|&other| Some(other) != own));
        others.sort_by_key(|other| {
            !(view.is_friend(*other)
                || view.offered_by.contains(other)
                || view.offers.contains(other))
        });
        others
            .into_iter()
            .take(MOST_OF_A_KIND)
            .map(|other| quoted(view.setting().factions.key(other)))
            .collect()
    }

    pub fn unit(&self, unit: UnitId) -> String {
        quoted(self.view.setting().units.key(unit))
    }
}

/// Whether a name is still one word, and itself, once it has been written in an order.
fn survives(name: &str) -> bool {
    let is_keyword = ["to", "via", "and", "from"].contains(&fold(name).as_str());
    !is_keyword
        && !name.contains(char::is_control)
        && matches!(&tokens(&quoted(name))[..], [word] if word.text == name)
}

//! The stored form of a campaign: its opening world once, and a snapshot for each turn.
//!
//! It has a scenario's keys, but is not read as a file is. Every figure and unit type is in it, so
//! it takes nothing from today's presets, and no check that only guards authors from mistakes can
//! refuse it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{
    Scenario,
    document::Fault,
    save::{army_specs, faction_spec, place_state, route_spec, village_spec, with_geography},
    tables::{ArmySpec, FactionSpec, PlaceSpec, RouteSpec, VillageSpec},
    validate::Source,
};
use crate::model::{Conclusion, Keyed, PlaceId, Version, World};

/// Turns a document of one version into the next. A figure that it adds is the one under which old
/// games played, and is written here, never read from a preset.
type Upgrade = fn(&mut Map<String, Value>);

/// From version 1 on, which is still the only one. A later one is written under the key `stored`.
const OPENING_UPGRADES: &[Upgrade] = &[];
const SNAPSHOT_UPGRADES: &[Upgrade] = &[];

/// A campaign's world as it began, from which each turn's takes its map, rules and unit types.
#[derive(Clone)]
pub struct Opening(Scenario);

/// The part of a world that turns change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    format: Version,
    turn: u32,
    places: Keyed<PlaceSpec>,
    factions: Keyed<FactionSpec>,
    armies: Keyed<ArmySpec>,
    #[serde(default)]
    villages: Keyed<VillageSpec>,
    #[serde(default)]
    routes: Keyed<RouteSpec>,
    #[serde(default)]
    result: Option<Conclusion>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is damaged: {0}")]
    Shape(#[from] serde_json::Error),
    #[error("it is damaged: {}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))]
    Faults(Vec<Fault>),
    #[error("it was stored by a newer release of Turnpike")]
    Newer,
}

impl Opening {
    pub fn of(world: &World) -> Self {
        Self(Scenario::of(world))
    }

    pub fn from_json(json: &str) -> Result<Self, Unreadable> {
        load(json, OPENING_UPGRADES).map(Self)
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        store(&self.0, OPENING_UPGRADES)
    }

    pub fn world(&self) -> Result<World, Unreadable> {
        Ok(self.0.read(Source::Stored).map_err(Unreadable::Faults)?.world)
    }
}

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let armies = army_specs(world).collect();
        Self { armies, ..Self::without_armies(world, |place| place_state(world, place)) }
    }

    pub fn from_json(json: &str) -> Result<Self, Unreadable> {
        load(json, SNAPSHOT_UPGRADES)
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        store(self, SNAPSHOT_UPGRADES)
    }

    /// The world again.
    pub fn restore(mut self, Opening(mut scenario): Opening) -> Result<World, Unreadable> {
        let mut states: BTreeMap<_, _> = self.places.0.into_iter().collect();
        let joined = |(key, place)| {
            let state = states.remove(&key).unwrap_or_default();
            (key, with_geography(state, place))
        };
        self.places = scenario.places.0.drain(..).map(joined).collect();
        // A grid lists only the places with something to say.
        self.places.0.extend(states);
        Opening(self.laid_over(scenario)).world()
    }

    pub(super) fn without_armies(world: &World, spec: impl Fn(PlaceId) -> PlaceSpec) -> Self {
        let setting = world.setting();
        // Found first, since a list that grew as they were made would take twice the memory.
        let blank = PlaceSpec::default();
        let listed = Vec::from_iter(setting.map.places.ids().filter(|&id| spec(id) != blank));
        Self {
            format: Version,
            turn: world.turn(),
            result: world.board.conclusion.clone(),
            places: listed.into_iter().map(|id| (setting.place_key(id), spec(id))).collect(),
            factions: setting
                .factions
                .ids()
                .map(|id| (setting.faction_key(id), faction_spec(world, id)))
                .collect(),
            armies: Keyed::default(),
            villages: world
                .board
                .villages
                .iter()
                .map(|one| (one.id.clone(), village_spec(world, one)))
                .collect(),
            routes: world
                .routes
                .iter()
                .map(|route| (route.id.clone(), route_spec(world, route)))
                .collect(),
        }
    }

    pub(super) fn laid_over(self, scenario: Scenario) -> Scenario {
        let Self { turn, places, factions, armies, villages, routes, result, format: _ } = self;
        Scenario { turn, places, factions, armies, villages, routes, result, ..scenario }
    }
}

fn store(document: &impl Serialize, upgrades: &[Upgrade]) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Versioned<T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        stored: Option<usize>,
        #[serde(flatten)]
        document: T,
    }
    serde_json::to_string(&Versioned {
        stored: (!upgrades.is_empty()).then_some(upgrades.len() + 1),
        document,
    })
}

fn load<T: DeserializeOwned>(json: &str, upgrades: &[Upgrade]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Heading {
        stored: Option<usize>,
    }
    let Heading { stored } = serde_json::from_str(json)?;
    let due = upgrades
        .get(stored.map_or(0, |version| version.saturating_sub(1))..)
        .ok_or(Unreadable::Newer)?;
    if stored.is_none() && due.is_empty() {
        return Ok(serde_json::from_str(json)?);
    }
    let mut document: Map<String, Value> = serde_json::from_str(json)?;
    document.remove("stored");
    due.iter().for_each(|upgrade| upgrade(&mut document));
    Ok(serde_json::from_value(document.into())?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const UPGRADES: &[Upgrade] = &[
        |old| drop(old.insert("second".into(), 2.into())),
        |old| drop(old.insert("third".into(), 3.into())),
    ];

    #[test]
    fn a_document_goes_through_the_upgrades_that_it_has_not_had() {
        let reloaded = |known: usize| {
            load::<Value>(&store(&json!({"first": 1}), &UPGRADES[..known]).unwrap(), UPGRADES)
                .unwrap()
        };
        assert_eq!(reloaded(0), json!({"first": 1, "second": 2, "third": 3}));
        assert_eq!(reloaded(1), json!({"first": 1, "third": 3}));
        assert_eq!(reloaded(2), json!({"first": 1}));
    }

    #[test]
    fn a_document_of_a_newer_release_is_refused() {
        assert!(matches!(
            load::<Value>(&store(&json!({}), UPGRADES).unwrap(), &UPGRADES[..1]),
            Err(Unreadable::Newer)
        ));
    }
}

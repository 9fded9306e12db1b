//! The tools and settings that suit a scenario, and all that one of its places has.

use askama::Template;
use turnpike_engine::{
    model::{
        Direction, Feature, Fog, Key, MapKind, PlaceId, Rules, Setting, Terrain, Trait, Unit,
        Waters,
    },
    scenario::{ArmySpec, PlaceSpec, Scenario, VillageSpec},
};
use turnpike_maps::Look;

#[derive(Template)]
#[template(path = "pages/editor/panel.html")]
pub struct Panel<'a> {
    scenario: &'a Scenario,
    setting: &'a Setting,
    rules: &'a Rules,
    terrains: Vec<(Key, Terrain)>,
    swatches: Vec<Look>,
    units: Vec<(Key, Unit)>,
    place: Option<Place<'a>>,
}

struct Place<'a> {
    /// As the file writes it.
    key: Key,
    spec: PlaceSpec,
    terrain: &'a Key,
    usual: &'a Terrain,
    water_sides: Vec<Direction>,
    villages: Vec<(&'a Key, &'a VillageSpec)>,
    armies: Vec<(&'a Key, &'a ArmySpec)>,
    /// Each with the place beyond.
    features: Vec<(Key, Feature)>,
}

impl<'a> Place<'a> {
    fn of(scenario: &'a Scenario, setting: &'a Setting, id: PlaceId) -> Self {
        let is_here = |key: &Key| setting.map.places.find(key) == Some(id);
        let listed = scenario.places.0.iter().find(|(key, _)| is_here(key)).cloned();
        let (key, spec) = listed.unwrap_or_else(|| (setting.place_key(id), PlaceSpec::default()));
        let borders = setting.map.borders(id).iter();
        Self {
            key,
            spec,
            terrain: setting.terrain_key(id),
            usual: setting.terrain(id),
            water_sides: Waters::of(setting)
                .map(|waters| waters.water_sides(id).to_vec())
                .unwrap_or_default(),
            villages: scenario
                .villages
                .iter()
                .filter(|(_, village)| is_here(&village.at))
                .collect(),
            armies: scenario.armies.iter().filter(|(_, army)| is_here(&army.at)).collect(),
            features: borders
                .flat_map(|border| {
                    border.features.iter().map(|feature| (setting.place_key(border.to), feature))
                })
                .collect(),
        }
    }
}

impl<'a> Panel<'a> {
    pub fn of(scenario: &'a Scenario, setting: &'a Setting, place: Option<&str>) -> Self {
        let place = place.and_then(|typed| setting.map.lookup(typed).first().copied());
        Self {
            scenario,
            setting,
            rules: &setting.rules,
            terrains: setting.rules.terrain.clone().into_iter().collect(),
            swatches: turnpike_maps::swatches(setting),
            units: setting.units.entries().cloned().collect(),
            place: place.map(|id| Place::of(scenario, setting, id)),
        }
    }

    fn has_provinces(&self) -> bool {
        self.setting.map.kind == MapKind::Provinces
    }

    /// Its own, or the one that it has been given.
    fn colour(&self, faction: &str) -> String {
        self.setting
            .factions
            .find(faction)
            .map(|id| turnpike_maps::colour(self.setting, id))
            .unwrap_or_default()
    }

    fn edition(&self) -> u8 {
        self.rules.edition.into()
    }

    /// For a key's path, which is JSON.
    fn quoted(id: &str) -> String {
        serde_json::Value::from(id).to_string()
    }

    fn traits(unit: &Unit) -> Vec<Trait> {
        unit.traits.into()
    }

    fn figures(unit: &Unit) -> [(&'static str, u16); 7] {
        let Unit { movement, cost, attack, defence, protection, hit_points, morale, .. } = *unit;
        [
            ("move", movement),
            ("cost", cost),
            ("attack", attack),
            ("defence", defence),
            ("protection", protection),
            ("hit_points", hit_points.get()),
            ("morale", morale),
        ]
    }
}

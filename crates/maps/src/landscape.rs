//! Each preset's kind of country, and the armies that a faction starts with.

use std::collections::BTreeMap;

use serde::Deserialize;
use turnpike_engine::model::{Key, MapKind, Preset, SquadSpec};
use turnpike_engine::{
    model::Edition,
    scenario::{Scenario, preset_defaults},
};

#[derive(Deserialize)]
pub struct Landscape {
    pub kind: MapKind,
    pub size: [u16; 2],
    pub sea: Key,
    pub lowlands: Vec<Key>,
    pub uplands: Vec<Key>,
    /// From the lowest to the highest.
    pub peaks: Vec<Key>,
    #[serde(default)]
    pub has_rails: bool,
    pub armies: Vec<Troops>,
}

#[derive(Deserialize)]
pub struct Troops {
    pub commander: Option<Key>,
    #[serde(default)]
    pub squads: Vec<SquadSpec>,
}

/// Whether a generated map has roads unless it is told.
pub fn usually_has_roads(preset: Preset) -> bool {
    Landscape::of(preset).has_roads()
}

impl Landscape {
    /// H3: roads change little between provinces.
    pub fn has_roads(&self) -> bool {
        self.kind != MapKind::Provinces
    }

    /// With no places yet, and with a sea where the preset lacks one.
    pub fn scenario(&self, name: String, preset: Preset) -> Scenario {
        let mut scenario = Scenario::new(name, preset, Edition::Second);
        scenario.map.kind = self.kind;
        if !preset_defaults(preset, Edition::Second).0.terrain.contains_key(&self.sea) {
            let sea = serde_json::json!({&*self.sea: {"cost": 3, "sea": true}});
            scenario.rules.overrides.insert("terrain".to_owned(), sea);
        }
        scenario
    }

    pub fn of(preset: Preset) -> Self {
        let all = toml::from_str::<BTreeMap<Preset, Self>>(include_str!(
            "../../../config/landscapes.toml"
        ));
        all.ok()
            .and_then(|mut all| all.remove(&preset))
            .expect("the generator's tests read every landscape")
    }
}

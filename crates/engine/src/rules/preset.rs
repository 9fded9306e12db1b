//! Presets: bundles of figures and unit types. No rule asks which preset is in force.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Rules, Unit};
use crate::{
    Keyed,
    document::Fault,
    words::{fold, vocabulary},
};

vocabulary! {
    Preset, "preset" { HalfStep = "half-step", Waterways = "waterways", RoadAndRail = "road-and-rail", TwoScale = "two-scale" }
}

#[derive(Deserialize)]
struct Bundle {
    rules: Map<String, Value>,
    #[serde(default)]
    units: Keyed<Unit>,
}

impl Preset {
    /// Its rules and unit types where a scenario changes nothing.
    pub fn defaults(self) -> (Rules, Keyed<Unit>) {
        self.resolve(&Map::new()).expect("every scenario test reads the presets")
    }

    /// The preset's rules with a scenario's overrides laid over them, and its unit types.
    pub(crate) fn resolve(self, overrides: &Map<String, Value>) -> Result<(Rules, Keyed<Unit>), Fault> {
        let text = match self {
            Self::HalfStep => include_str!("../../../../config/presets/half-step.toml"),
            Self::Waterways => include_str!("../../../../config/presets/waterways.toml"),
            Self::RoadAndRail => include_str!("../../../../config/presets/road-and-rail.toml"),
            Self::TwoScale => include_str!("../../../../config/presets/two-scale.toml"),
        };
        let read = |text| toml::from_str::<Bundle>(text).expect("every scenario test reads the presets");
        let mut rules = read(include_str!("../../../../config/presets/common.toml")).rules.into();
        let Bundle { rules: own, units } = read(text);
        overlay(&mut rules, &own);
        overlay(&mut rules, overrides);
        let rules = serde_path_to_error::deserialize(rules).map_err(|error| Fault::of_shape(&error).within("rules"))?;
        Ok((rules, units))
    }
}

fn overlay(base: &mut Value, overrides: &Map<String, Value>) {
    let Value::Object(base) = base else {
        *base = overrides.clone().into();
        return;
    };
    // JSON's `null` counts as a key left out, since a saved world could not say that a default was removed.
    for (key, value) in overrides.iter().filter(|(_, value)| !value.is_null()) {
        let key = Some(fold(key)).filter(|folded| base.contains_key(folded)).unwrap_or_else(|| key.clone());
        match (base.entry(key).or_insert(Value::Null), value) {
            (slot, Value::Object(table)) => overlay(slot, table),
            (slot, value) => *slot = value.clone(),
        }
    }
}

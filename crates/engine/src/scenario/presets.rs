//! Presets: bundles of figures and unit types. No rule asks which preset is in force.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{RulesSpec, document::Fault};
use crate::{
    model::{Edition, Keyed, Preset, Rules, Unit},
    words::fold,
};

#[derive(Deserialize)]
struct Bundle {
    rules: Map<String, Value>,
    #[serde(default)]
    units: Keyed<Unit>,
}

/// A preset's rules and unit types where a scenario changes nothing.
pub fn preset_defaults(preset: Preset, edition: Edition) -> (Rules, Keyed<Unit>) {
    preset_with(&RulesSpec::new(preset, edition)).expect("every scenario test reads the presets")
}

macro_rules! bundles {
    ($name:literal) => {
        [
            include_str!(concat!("../../../../config/presets/", $name, ".toml")),
            include_str!(concat!("../../../../config/presets/second-edition/", $name, ".toml")),
        ]
    };
}

/// A preset's rules, with those of the edition and then a scenario's own laid over them, and its
/// unit types.
pub(super) fn preset_with(spec: &RulesSpec) -> Result<(Rules, Keyed<Unit>), Fault> {
    let own = match spec.preset {
        Preset::HalfStep => bundles!("half-step"),
        Preset::Waterways => bundles!("waterways"),
        Preset::RoadAndRail => bundles!("road-and-rail"),
        Preset::TwoScale => bundles!("two-scale"),
    };
    let (mut rules, mut units) = (Value::Null, BTreeMap::new());
    let editions = bundles!("common").into_iter().zip(own).take(u8::from(spec.edition()).into());
    for text in editions.flat_map(<[&str; 2]>::from) {
        let bundle: Bundle = toml::from_str(text).expect("every scenario test reads the presets");
        overlay(&mut rules, &bundle.rules);
        units.extend(bundle.units.0);
    }
    overlay(&mut rules, &spec.overrides);
    Ok((spelt_out(rules)?, units.into_iter().collect()))
}

impl RulesSpec {
    pub fn new(preset: Preset, edition: Edition) -> Self {
        let key =
            (edition != Edition::First).then(|| ("edition".to_owned(), u8::from(edition).into()));
        Self { preset, overrides: key.into_iter().collect() }
    }

    /// The first, if it names none that exists. Validation reports that.
    pub fn edition(&self) -> Edition {
        self.overrides
            .get("edition")
            .and_then(|number| Edition::deserialize(number).ok())
            .unwrap_or_default()
    }
}

/// Rules that leave no figure out.
pub(super) fn spelt_out(rules: Value) -> Result<Rules, Fault> {
    serde_path_to_error::deserialize(rules).map_err(|error| Fault::of_shape(&error).within("rules"))
}

fn overlay(base: &mut Value, overrides: &Map<String, Value>) {
    let Value::Object(base) = base else {
        *base = overrides.clone().into();
        return;
    };
    // JSON's `null` counts as a key left out, since a saved world could not say that a default was
    // removed.
    for (key, value) in overrides.iter().filter(|(_, value)| !value.is_null()) {
        let key = Some(fold(key))
            .filter(|folded| base.contains_key(folded))
            .unwrap_or_else(|| key.clone());
        match (base.entry(key).or_insert(Value::Null), value) {
            (slot, Value::Object(table)) => overlay(slot, table),
            (slot, value) => *slot = value.clone(),
        }
    }
}

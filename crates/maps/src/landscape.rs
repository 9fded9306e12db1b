//! Each preset's kind of country, and the armies that a faction starts with.

use std::collections::BTreeMap;

use serde::Deserialize;
use turnpike_engine::{Key, map::MapKind, rules::Preset, scenario::SquadSpec};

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

impl Landscape {
    pub fn of(preset: Preset) -> Self {
        let all = toml::from_str::<BTreeMap<Preset, Self>>(include_str!("../../../config/landscapes.toml"));
        all.ok().and_then(|mut all| all.remove(&preset)).expect("the generator's tests read every landscape")
    }
}

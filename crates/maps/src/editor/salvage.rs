//! A scenario with faults can still be drawn, without the entries that they are in.

use std::collections::BTreeSet;

use toml::Value;
use turnpike_engine::{World, document::Fault, scenario::Scenario};

use super::settings::put;

/// Leaving one entry out may fault another that names it.
const ROUNDS: usize = 6;

pub struct Inspection {
    /// All that is valid. `None` if the map itself is not.
    pub world: Option<World>,
    pub flaws: Vec<Flaw>,
}

#[derive(serde::Serialize)]
pub struct Flaw {
    pub text: String,
    pub is_warning: bool,
    /// The id of the place where it shows.
    pub at: Option<String>,
}

impl Inspection {
    pub fn of(scenario: &Scenario) -> Self {
        let file = Value::try_from(scenario).ok();
        let flaws = |faults: &[Fault], is_warning| {
            let flaw = |fault: &Fault| Flaw {
                text: fault.to_string(),
                is_warning,
                at: file.as_ref().and_then(|file| place_of(file, &fault.path)),
            };
            faults.iter().map(flaw).collect()
        };
        match scenario.validate() {
            Ok(valid) => Self { flaws: flaws(&valid.warnings, true), world: Some(valid.world) },
            Err(faults) => {
                Self { flaws: flaws(&faults, false), world: file.clone().and_then(|file| salvage(file, faults)) }
            }
        }
    }
}

fn salvage(mut file: Value, mut faults: Vec<Fault>) -> Option<World> {
    for _ in 0..ROUNDS {
        // From the end of each array, so that the other indexes stay right.
        let entries = BTreeSet::from_iter(
            faults.iter().map(|fault| entry(&fault.path)).map(|path| (path.last().map(String::len), path)),
        );
        for (_, path) in entries.into_iter().rev() {
            put(&mut file, path, None)?;
        }
        match file.clone().try_into::<Scenario>().ok()?.validate() {
            Ok(valid) => return Some(valid.world),
            Err(more) => faults = more,
        }
    }
    None
}

/// As much of a fault's path as names what must go.
fn entry(path: &[String]) -> &[String] {
    let depth = match path.first().map(String::as_str) {
        Some("map") if path.get(1).is_some_and(|key| key == "rows" || key == "legend") => 0,
        Some("map" | "places" | "factions" | "rules") => 3,
        _ => 2,
    };
    &path[..depth.min(path.len())]
}

fn place_of(file: &Value, path: &[String]) -> Option<String> {
    if path.first()? == "places" {
        return path.get(1).cloned();
    }
    let entry = entry(path)
        .iter()
        .try_fold(file, |within, key| within.get(key).or_else(|| within.get(key.parse::<usize>().ok()?)))?;
    let named = ["at", "between", "through"].iter().find_map(|key| entry.get(key)).unwrap_or(entry);
    Some(named.get(0).unwrap_or(named).as_str()?.split([' ', '/']).next()?.to_owned())
}

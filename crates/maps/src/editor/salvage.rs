//! A scenario with faults can still be drawn, without the entries that they are in.

use std::collections::BTreeSet;

use toml::Value;
use turnpike_engine::{
    model::World,
    scenario::{Fault, Scenario},
};

use super::advice::advice;
use super::settings::put;
use std::cell::LazyCell;

/// Leaving one entry out may fault another that names it, and validation tells of only so many
/// faults at a time. So that a vast number of them takes few rounds, the later cuts are coarser.
const ROUNDS: [(Cut, usize); 3] = [(Cut::Faulty, 6), (Cut::Alike, 4), (Cut::All, 8)];

/// Which entries of a list are left out, for a fault in one.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Faulty,
    /// Those with the same value where it has its fault.
    Alike,
    All,
}

pub struct Inspection {
    /// All that is valid. `None` if the map itself is not.
    pub world: Option<World>,
    pub flaws: Vec<Flaw>,
}

#[derive(Clone, serde::Serialize)]
pub struct Flaw {
    pub text: String,
    pub is_warning: bool,
    /// The id of the place where it shows.
    pub at: Option<String>,
}

impl Inspection {
    pub fn of(scenario: &Scenario) -> Self {
        let file = LazyCell::new(|| Value::try_from(scenario).ok());
        let flaws = |faults: &[Fault], is_warning| -> Vec<_> {
            let flaw = |fault: &Fault| Flaw {
                text: fault.to_string(),
                is_warning,
                at: file.as_ref().and_then(|file| place_of(file, &fault.path)),
            };
            faults.iter().map(flaw).collect()
        };
        match scenario.validate() {
            Ok(valid) => {
                let mut flaws = flaws(&valid.warnings, true);
                flaws.extend(advice(&valid.world).into_iter().map(Flaw::warning));
                Self { flaws, world: Some(valid.world) }
            }
            Err(faults) => Self {
                flaws: flaws(&faults, false),
                world: file.clone().and_then(|file| salvage(file, faults)),
            },
        }
    }
}

impl Flaw {
    pub fn warning(text: String) -> Self {
        Self { text, is_warning: true, at: None }
    }
}

/// All that is valid. `None` if the map itself is not.
pub(super) fn world(scenario: &Scenario) -> Option<World> {
    match scenario.validate() {
        Ok(valid) => Some(valid.world),
        Err(faults) => salvage(Value::try_from(scenario).ok()?, faults),
    }
}

fn salvage(mut file: Value, mut faults: Vec<Fault>) -> Option<World> {
    for cut in ROUNDS.into_iter().flat_map(|(cut, rounds)| std::iter::repeat_n(cut, rounds)) {
        let (mut entries, mut sweeps) = (BTreeSet::new(), Vec::new());
        for Fault { path, .. } in &faults {
            match Sweep::of(&file, path, cut) {
                Some(sweep) if sweeps.contains(&sweep) => {}
                Some(sweep) => sweeps.push(sweep),
                None => drop(entries.insert((entry(path).last().map(String::len), entry(path)))),
            }
        }
        // From the end of each array, so that the other indexes stay right.
        for (_, path) in entries.into_iter().rev() {
            put(&mut file, path, None)?;
        }
        sweeps.iter().for_each(|sweep| sweep.apply(&mut file));
        match file.clone().try_into::<Scenario>().ok()?.validate() {
            Ok(valid) => return Some(valid.world),
            Err(more) => faults = more,
        }
    }
    None
}

/// Does to many entries of a list what a fault calls for in one.
#[derive(PartialEq)]
struct Sweep<'f> {
    list: &'f [String],
    /// The key that goes from each entry. Without one, the entry goes.
    key: Option<&'f String>,
    /// A path within an entry, and what must be there.
    only: Option<(&'f [String], Option<Value>)>,
}

impl<'f> Sweep<'f> {
    /// `None` if only the fault's own entry is to go.
    fn of(file: &Value, path: &'f [String], cut: Cut) -> Option<Self> {
        let depth = match path.first().filter(|_| cut != Cut::Faulty)?.as_str() {
            "map" => 2,
            "places" | "factions" | "units" | "armies" | "villages" | "routes" => 1,
            _ => return None,
        };
        let key = entry(path).get(depth + 1..)?.first();
        let only = (cut == Cut::Alike).then(|| (&path[depth + 1..], get(file, path).cloned()));
        Some(Self { list: &path[..depth], key, only })
    }

    fn apply(&self, file: &mut Value) {
        let stays = |entry: &mut Value| {
            if self.only.as_ref().is_some_and(|(path, value)| get(entry, path) != value.as_ref()) {
                return true;
            }
            self.key.zip(entry.as_table_mut()).map(|(key, table)| table.remove(key)).is_some()
        };
        match self.list.iter().try_fold(file, |within, key| within.get_mut(key)) {
            Some(Value::Table(entries)) => entries.retain(|_, entry| stays(entry)),
            Some(Value::Array(entries)) => entries.retain_mut(stays),
            _ => {}
        }
    }
}

fn get<'v>(file: &'v Value, path: &[String]) -> Option<&'v Value> {
    path.iter().try_fold(file, |within, key| {
        within.get(key).or_else(|| within.get(key.parse::<usize>().ok()?))
    })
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
    let entry = get(file, entry(path))?;
    let named = ["at", "between", "through"].iter().find_map(|key| entry.get(key)).unwrap_or(entry);
    Some(named.get(0).unwrap_or(named).as_str()?.split([' ', '/']).next()?.to_owned())
}

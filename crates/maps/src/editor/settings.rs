//! Setting any key of a scenario by its path.

use toml::{Table, Value};
use turnpike_engine::scenario::{Scenario, preset_defaults};

const DEEPEST: usize = 8;

pub fn set(
    mut scenario: Scenario,
    path: &[String],
    value: Option<Value>,
) -> Result<Scenario, String> {
    // A scenario's unit type wholly replaces the preset's, so a change to one figure starts from a
    // copy.
    if let [table, id, _] = path
        && table == "units"
        && scenario.units.iter().all(|(own, _)| **own != *id)
    {
        scenario.units.0.extend(
            preset_defaults(scenario.rules.preset, scenario.rules.edition())
                .1
                .0
                .into_iter()
                .find(|(usual, _)| **usual == *id),
        );
    }
    let mut file = Value::try_from(&scenario).map_err(|error| error.to_string())?;
    let changed = Some(path)
        .filter(|path| path.len() <= DEEPEST)
        .and_then(|path| put(&mut file, path, value));
    changed.ok_or("a scenario has no such key")?;
    file.try_into().map_err(|error: toml::de::Error| error.message().to_owned())
}

/// The index just past the end of an array adds to it. `None` if the path leads nowhere.
pub fn put(within: &mut Value, path: &[String], value: Option<Value>) -> Option<()> {
    let (key, rest) = path.split_first()?;
    match (within, value) {
        (Value::Table(table), None) if rest.is_empty() => drop(table.remove(key)),
        (Value::Table(table), Some(value)) if rest.is_empty() => {
            drop(table.insert(key.clone(), value))
        }
        (Value::Table(table), None) if !table.contains_key(key) => {}
        (Value::Table(table), value) => {
            let empty = if rest == ["0"] { Value::Array(Vec::new()) } else { Table::new().into() };
            put(table.entry(key).or_insert(empty), rest, value)?;
        }
        (Value::Array(items), value) => {
            let index = key.parse().ok().filter(|&index: &usize| index <= items.len())?;
            match rest {
                [] => drop(items.splice(index..items.len().min(index + 1), value)),
                _ => put(items.get_mut(index)?, rest, value)?,
            }
        }
        _ => return None,
    }
    Some(())
}

//! Setting any key of a scenario by its path.

use std::collections::HashSet;

use crate::realms;
use toml::{Table, Value};
use turnpike_engine::scenario::{Scenario, preset_defaults};
use turnpike_engine::{
    model::{Key, Victory},
    words::{excerpt, fold},
};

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
    if let ([table, id], None) = (path, &value)
        && table == "factions"
    {
        remove_factions(&mut scenario, |faction| fold(faction) == fold(id));
        return Ok(scenario);
    }
    let is_removal = value.is_none();
    let mut file = Value::try_from(&scenario).map_err(|error| error.to_string())?;
    let changed = Some(path)
        .filter(|path| path.len() <= DEEPEST)
        .and_then(|path| put(&mut file, path, value));
    changed.ok_or("a scenario has no such key")?;
    let key = excerpt(&path.last().map(|key| key.replace('_', " ")).unwrap_or_default());
    let refusal = |error: toml::de::Error| match error.message() {
        _ if is_removal => format!("the {key} can't be left empty"),
        cause if cause.starts_with("invalid ") => {
            format!("that is too large, too small or the wrong kind of thing for the {key}")
        }
        cause => match cause.strip_prefix("missing field ") {
            Some(field) => format!("`{key}` needs {field} too"),
            None => cause.to_owned(),
        },
    };
    let mut scenario = file.try_into().map_err(refusal)?;
    if is_removal && path.len() == 2 {
        drop_loose_ends(&mut scenario);
    }
    Ok(scenario)
}

/// All that is theirs goes with them, and their land is left to nobody.
pub fn remove_factions(scenario: &mut Scenario, is_going: impl Fn(&Key) -> bool) {
    scenario.factions.0.retain(|(id, _)| !is_going(id));
    scenario.armies.0.retain(|(_, army)| !is_going(&army.faction));
    scenario.routes.0.retain(|(_, route)| !is_going(&route.faction));
    for (_, place) in &mut scenario.places.0 {
        if place.owner.take_if(|owner| is_going(owner)).is_some() {
            place.defence = 0;
        }
        if place.fort.take_if(|holder| is_going(holder)).is_some() {
            (place.goods, place.siege, place.harvest) = (None, 0, None);
        }
    }
    for (_, faction) in &mut scenario.factions.0 {
        faction.allies.retain(|ally| !is_going(ally));
        faction.offers.retain(|other| !is_going(other));
        faction.despatches.0.retain(|(_, despatch)| !is_going(&despatch.to));
    }
    scenario.villages.0.retain(|(_, village)| !is_going(&village.faction));
    drop_loose_ends(scenario);
}

/// New factions with fair starts, in place of all that there were. The villages stay, and so do any
/// conditions of victory.
pub fn start_afresh(scenario: &mut Scenario, factions: usize) -> Result<(), String> {
    let (mut villages, victory) =
        (std::mem::take(&mut scenario.villages), scenario.victory.clone());
    remove_factions(scenario, |_| true);
    villages.0.iter_mut().for_each(|(_, village)| village.faction = realms::INDEPENDENTS.into());
    scenario.villages = villages;
    realms::add_independents(scenario);
    realms::found(scenario, None, factions)?;
    if victory != Victory::default() {
        scenario.victory = victory;
    }
    Ok(())
}

/// The routes of villages that have gone.
pub fn drop_loose_ends(scenario: &mut Scenario) {
    let villages: HashSet<_> = scenario.villages.iter().map(|(id, _)| fold(id)).collect();
    scenario.routes.0.retain(|(_, route)| {
        [&route.from, &route.to].iter().all(|end| villages.contains(&fold(end)))
    });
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

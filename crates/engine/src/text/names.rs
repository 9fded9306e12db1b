//! J1: what armies, troops and sides are called in a sentence.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt::{self, Display},
};

use super::phrases::faction_name;
use crate::{
    model::{Key, Setting, World},
    turn::Battle,
    view::View,
    words::list,
};

/// The armies that had a name when a turn began or ended, by id.
pub(super) struct ArmyNames<'w>(BTreeMap<&'w Key, &'w str>);

impl<'w> ArmyNames<'w> {
    pub fn of(worlds: [&'w World; 2]) -> Self {
        let armies = worlds.into_iter().flat_map(World::armies);
        Self(armies.filter_map(|army| Some((&army.id, army.name.as_deref()?))).collect())
    }

    pub fn name(&self, id: &Key) -> Option<&'w str> {
        self.0.get(id).copied()
    }

    pub fn title(&self, id: &Key) -> impl Display {
        titled(id, self.name(id))
    }
}

/// `Old Guard (red-1)`, or the id alone.
pub fn titled(id: &str, name: Option<&str>) -> impl Display {
    fmt::from_fn(move |f| match name {
        Some(name) => write!(f, "{name} ({id})"),
        None => id.fmt(f),
    })
}

/// `Old Guard (red-1, Redmarch)`, or `red-1 (Redmarch)`.
pub(super) fn with_its_faction(id: &str, name: Option<&str>, faction: &str) -> impl Display {
    fmt::from_fn(move |f| match name {
        Some(name) => write!(f, "{name} ({id}, {faction})"),
        None => write!(f, "{id} ({faction})"),
    })
}

/// What so many of a unit type are called.
pub fn unit_name<'a>(key: &'a str, count: u64, setting: &'a Setting) -> &'a str {
    setting.units.find(key).map_or(key, |unit| setting.unit_name(unit, count))
}

/// [`titled`], for one of the reader's own armies.
pub(super) fn own_title<'a>(id: &'a Key, view: &'a View) -> impl Display {
    let army = view.armies.binary_search_by(|army| army.id.cmp(id)).ok();
    titled(id, army.and_then(|index| view.armies[index].name.as_deref()))
}

/// `30 archers`.
pub(super) fn soldiers(count: u64, unit: &str, setting: &Setting) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {}", unit_name(unit, count, setting)))
}

/// The factions that attacked, and those that defended.
pub fn side_names<'a>(battle: &'a Battle, setting: &'a Setting) -> [Cow<'a, str>; 2] {
    battle.sides().map(
        |side| match Vec::from_iter(side.map(|key| faction_name(key, setting)))[..] {
            [only] => only.into(),
            ref several => list(several, "and").into(),
        },
    )
}

//! Making a bare map playable: the same forces for each faction, and independents in the provinces
//! and towns between.

mod evenness;
mod starts;

use std::collections::{BTreeMap, HashSet};

use turnpike_engine::{
    model::{Key, Setting, Victory, World},
    model::{Keyed, PlaceId},
    scenario::{ArmySpec, FactionSpec, PlaceSpec, Scenario},
    words::fold,
};

use self::starts::Starts;
pub use self::starts::{Mark, check_count, footpaths};
use crate::{
    colours::COLOURS,
    geometry::graph::UNREACHABLE,
    landscape::{Landscape, Troops},
};

pub const INDEPENDENTS: &str = "independents";
const HOME_DEFENCE: u16 = 25;
/// P2: enough for the armies that a faction starts with.
const HOME_HARVEST: u16 = 16;
const TREASURY: u64 = 200;

/// Or else its first fault.
pub fn world_of(scenario: &Scenario) -> Result<World, String> {
    scenario
        .validate()
        .map(|valid| valid.world)
        .map_err(|faults| faults.first().map(ToString::to_string).unwrap_or_default())
}

/// How well a map suited its factions. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// False if the preset's fleets were left out, for want of starts by the water.
    pub has_all_armies: bool,
    /// How alike the starts' prospects are, in percent.
    pub evenness: usize,
}

/// Without `marks`, a faction may start anywhere.
pub fn found(
    scenario: &mut Scenario,
    marks: Option<&BTreeMap<Key, Mark>>,
    count: usize,
) -> Result<Fit, String> {
    let world = world_of(scenario)?;
    let (board, setting) = (world.board(), world.setting());
    let mark = |place| {
        marks.map_or(Some(Mark::Allowed), |marks| marks.get(setting.map.places.key(place)).copied())
    };
    let has_fleets =
        Landscape::of(setting.preset).armies.iter().any(|troops| is_fleet(troops, setting));
    let ideal = starts::choose(
        board,
        |place| mark(place).filter(|_| !has_fleets || setting.is_waterside(place)),
        count,
    );
    let has_all_armies = ideal.is_ok();
    let starts = match ideal {
        Err(_) if has_fleets => starts::choose(board, mark, count)?,
        ideal => ideal?,
    };
    for (key, spec) in &mut scenario.places.0 {
        let Some(place) = setting.map.places.find(key) else { continue };
        // A grid lists some cells only for their names or their heights.
        let is_held = setting.map.grid.is_none()
            || spec.income.is_some()
            || board.villages_at(place).next().is_some();
        if is_held && !setting.terrain(place).impassable {
            (spec.owner, spec.defence) =
                (Some(INDEPENDENTS.into()), militia(starts.steps[place.index()]));
        }
    }
    for (&place, (faction, spec)) in starts.places.iter().zip(new_factions()) {
        give_start(scenario, setting, &faction, place, has_all_armies);
        scenario.factions.0.push((faction, spec));
    }
    add_independents(scenario);
    scenario.victory =
        Victory { share: Some(share(setting, &starts)), last_standing: true, ..Victory::default() };
    Ok(Fit { has_all_armies, evenness: starts.evenness })
}

/// A fort, the preset's armies, and any village that stands there, as a market.
pub fn give_start(
    scenario: &mut Scenario,
    setting: &Setting,
    faction: &Key,
    place: PlaceId,
    with_fleets: bool,
) {
    let (at, specs) = (setting.place_key(place), &mut scenario.places.0);
    let listed = specs.iter().position(|(key, _)| setting.map.places.find(key) == Some(place));
    let index = listed.unwrap_or_else(|| {
        specs.push((at.clone(), PlaceSpec::default()));
        specs.len() - 1
    });
    let spec = &mut specs[index].1;
    (spec.owner, spec.fort, spec.defence) =
        (Some(faction.clone()), Some(faction.clone()), HOME_DEFENCE);
    spec.harvest = setting.rules.supply.on.then_some(HOME_HARVEST);
    for (_, village) in &mut scenario.villages.0 {
        if setting.map.places.find(&village.at) == Some(place) {
            (village.faction, village.meeting_house) = (faction.clone(), true);
        }
    }
    for troops in Landscape::of(setting.preset).armies {
        if with_fleets || !is_fleet(&troops, setting) {
            let (commander, squads) = (troops.commander, troops.squads.into());
            let army = ArmySpec {
                faction: faction.clone(),
                at: at.clone(),
                commander,
                squads,
                ..ArmySpec::default()
            };
            add_army(scenario, army);
        }
    }
}

pub fn add_army(scenario: &mut Scenario, army: ArmySpec) {
    let id = unused_id(&scenario.armies, (1..).map(|number| format!("{}-{number}", army.faction)));
    scenario.armies.0.push((id, army));
}

pub fn unused_id<T>(entries: &Keyed<T>, candidates: impl IntoIterator<Item = String>) -> Key {
    let taken: HashSet<_> = entries.iter().map(|(id, _)| fold(id)).collect();
    candidates.into_iter().find(|id| !taken.contains(&fold(id))).unwrap_or_default().into()
}

pub fn add_independents(scenario: &mut Scenario) {
    if scenario.factions.iter().all(|(id, _)| **id != *INDEPENDENTS) {
        scenario
            .factions
            .0
            .push((INDEPENDENTS.into(), FactionSpec { independent: true, ..named(INDEPENDENTS) }));
    }
}

fn is_fleet(troops: &Troops, setting: &Setting) -> bool {
    troops
        .squads
        .iter()
        .filter_map(|squad| setting.units.find(&squad.unit))
        .any(|unit| setting.units[unit].is_vessel())
}

/// C5: a percentage of all the land, but reckoned from the land that can be walked to, which may be
/// much less.
fn share(setting: &Setting, starts: &Starts) -> u8 {
    let land = setting.map.places.ids().filter(|&place| setting.terrain(place).is_land());
    let reachable = land.clone().filter(|place| starts.steps[place.index()] != UNREACHABLE).count();
    // Well above an even split, and so lower the more factions there are.
    let wanted = (30 + 80 / starts.places.len().max(1)).min(70);
    // L3: land takes much longer to settle than to march over.
    let wanted = if setting.rules.land.settled_only { wanted * 3 / 5 } else { wanted };
    (wanted * reachable).div_ceil(land.count().max(1)).clamp(1, 100) as u8
}

/// Goes by the steps to the nearest start alone, so that every faction meets the same resistance.
fn militia(steps: u32) -> u16 {
    match steps {
        ..=1 => 10,
        2 => 15,
        _ => 20,
    }
}

/// `red`, `blue` and so on, then `red2`, `blue2`.
pub fn new_factions() -> impl Iterator<Item = (Key, FactionSpec)> {
    let suffixes = std::iter::once(String::new()).chain((2..).map(|round: u32| round.to_string()));
    let ids =
        suffixes.flat_map(|suffix| COLOURS.iter().map(move |(word, _)| format!("{word}{suffix}")));
    ids.map(|id| (Key::from(&*id), FactionSpec { treasury: TREASURY, ..named(&id) }))
}

fn named(id: &str) -> FactionSpec {
    let mut letters = id.chars();
    let initial = letters.next().map(|letter| letter.to_ascii_uppercase());
    FactionSpec {
        name: Some(initial.into_iter().chain(letters).collect()),
        ..FactionSpec::default()
    }
}

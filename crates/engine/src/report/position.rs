//! How things stand for one reader: their armies, what they can see, and their places.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use super::{
    ExploredReport, RealmReport, RouteReport, Told, VillageReport, realm, waterways,
    wording::{self, say},
};
use crate::{
    FactionId, Few, Key, PlaceId, View,
    army::Army,
    rules::Fog,
    scenario::{ArmySpec, SquadSpec},
    tactical::Spot,
    view::{Scene, Sighting},
    words::listed,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The reader's own faction, or in the GM's report none.
    #[serde(default)]
    pub realm: Option<Told<RealmReport>>,
    pub armies: Vec<Told<ArmyReport>>,
    pub sightings: Vec<Told<SightingReport>>,
    /// The owned places that are in sight.
    pub places: Vec<Told<PlaceReport>>,
    /// Its side's villages, and the others that are in sight.
    #[serde(default)]
    pub villages: Vec<Told<VillageReport>>,
    #[serde(default)]
    pub routes: Vec<Told<RouteReport>>,
    /// Under `explored` fog, every place that the reader knows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explored: Vec<Told<ExploredReport>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmyReport {
    pub id: Key,
    pub at: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    pub commander: Option<Key>,
    pub squads: Few<SquadSpec>,
    /// W2: both 0 unless it is a fleet.
    #[serde(default)]
    pub cargo: u64,
    #[serde(default)]
    pub capacity: u64,
    pub allowance: i32,
    /// G4: the unit types that hold the rest back.
    pub slowed_by: Vec<Key>,
    pub inside: bool,
    pub besieged: bool,
    pub hidden: bool,
    pub patrol: bool,
    pub travel: Option<Key>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SightingReport {
    pub id: Key,
    pub faction: Key,
    pub at: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    pub numbers: u64,
    pub exact: bool,
    pub commander: Option<Key>,
    pub units: Vec<Key>,
    pub inside: bool,
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceReport {
    pub id: Key,
    pub terrain: Key,
    pub owner: Key,
    pub fort: Option<Key>,
    pub defence: u64,
    pub unrest: u16,
    pub heat: i8,
    pub snow: bool,
}

impl Position {
    pub fn of(view: &View) -> Self {
        let villages =
            view.board.villages.iter().filter(|one| view.is_friend(one.faction) || view.scene(one.at).is_some());
        let is_explorer = view.faction.is_some() && view.fog == Fog::Explored;
        let known = is_explorer.then(|| view.setting().map.places.iter().filter(|(_, place)| place.known));
        Self {
            realm: view.faction.map(|faction| realm::realm(faction, view)),
            explored: known.into_iter().flatten().map(|(id, _)| realm::explored(id, view)).collect(),
            armies: view.armies.iter().map(|army| own_army(army, view)).collect(),
            sightings: view.sightings().map(|seen| sighting(seen, view)).collect(),
            places: view.places_in_sight().filter_map(|id| place(id, view)).collect(),
            villages: villages.map(|village| waterways::village(village, view)).collect(),
            routes: view.routes.iter().map(|route| waterways::route(route, view)).collect(),
        }
    }
}

fn own_army(army: &Army, view: &View) -> Told<ArmyReport> {
    let setting = view.setting();
    let ArmySpec { at, spot, commander, squads, cargo, inside, hidden, patrol, travel, .. } =
        ArmySpec::of(army, setting);
    let slowed_by: Vec<_> = army.slowed_by(setting).into_iter().map(|unit| setting.units.key(unit).clone()).collect();
    let (allowance, besieged) = (army.allowance(setting), view.is_besieged(army));

    let (id, capacity) = (army.id.clone(), army.capacity(setting));
    let facts = ArmyReport {
        id,
        at,
        spot,
        commander,
        squads,
        cargo,
        capacity,
        allowance,
        slowed_by,
        inside,
        besieged,
        hidden,
        patrol,
        travel,
    };
    let summary = say!("{}", fmt::from_fn(|f| describe_army(f, &facts, army, view)));
    Told::new(facts, summary)
}

fn describe_army(f: &mut fmt::Formatter, facts: &ArmyReport, army: &Army, view: &View) -> fmt::Result {
    let (setting, ArmyReport { id, allowance, slowed_by, cargo, capacity, .. }) = (view.setting(), facts);
    write!(f, "{id} at {}{}", view.board.label_at(army.location()), whereabouts(army.inside, army.hidden))?;
    if facts.besieged {
        f.write_str(", besieged")?;
    }
    if facts.patrol {
        f.write_str(", on patrol")?;
    }
    if let Some(goal) = &facts.travel {
        write!(f, ", travelling to {}", wording::place(goal, setting))?;
    }
    write!(f, ": {}. ", wording::troops(facts.commander.as_ref(), &facts.squads))?;
    if army.commander.is_none() && setting.rules.commanders_needed {
        f.write_str("It can't move without a commander.")?;
    } else if slowed_by.is_empty() {
        write!(f, "Allowance {allowance}.")?;
    } else {
        write!(f, "Allowance {allowance}, slowed by {}.", listed(slowed_by.iter(), "and"))?;
    }
    if army.is_fleet(setting) {
        write!(f, " Load {} of {capacity}", army.load(setting))?;
        if *cargo > 0 {
            write!(f, ", with {cargo} cargo")?;
        }
        f.write_str(if army.is_overloaded(setting) { ": too much to move." } else { "." })?;
    }
    Ok(())
}

fn sighting(seen: &Sighting, view: &View) -> Told<SightingReport> {
    let setting = view.setting();
    let unit = |unit| setting.units.key(unit).clone();
    let Sighting { numbers, exact, inside, hidden, .. } = *seen;
    let (commander, units) = (seen.commander.map(unit), seen.units.iter().copied().map(unit).collect());
    let (id, faction, at) = (seen.id.clone(), setting.faction_key(seen.faction), setting.place_key(seen.at));
    let spot = setting.spot(seen.spot);
    let facts = SightingReport { id, faction, at, spot, numbers, exact, commander, units, inside, hidden };
    Told::new(facts, describe_sighting(seen, view))
}

pub(super) fn describe_sighting(seen: &Sighting, view: &View) -> String {
    let setting = view.setting();
    let led = seen.commander.iter().map(|&unit| Cow::from(format!("commander ({})", setting.units.key(unit))));
    let members = led.chain(seen.units.iter().map(|&unit| Cow::Borrowed(&**setting.units.key(unit))));
    say!(
        "{} ({}) at {}{}, {} strong: {}.",
        seen.id,
        setting.factions[seen.faction].name,
        wording::on_spot(view.board.label(seen.at), setting.spot(seen.spot)),
        whereabouts(seen.inside, seen.hidden),
        wording::about(seen.numbers, seen.exact),
        listed(members, "and"),
    )
}

fn place(id: PlaceId, view: &View) -> Option<Told<PlaceReport>> {
    let (setting, holding) = (view.setting(), view.board.places[id]);
    let Scene { defence, unrest, siege, .. } = *view.scene(id)?;
    let owner = holding.owner?;
    // The GM sees everything, and a list of every independent province would bury the rest.
    if view.faction.is_none() && setting.factions[owner].independent {
        return None;
    }
    let name = |faction: FactionId| &setting.factions[faction].name;
    let key = setting.place_key(id);
    let mut summary = match &setting.map.places[id].name {
        Some(name) => say!("{name} ({key}): {}", setting.terrain_key(id)),
        None => say!("{}: {}", setting.map.label(id), setting.terrain_key(id)),
    };
    let notes = [
        (view.faction != Some(owner)).then(|| say!("owned by {}", name(owner))),
        holding
            .fort
            .map(|holder| if holder == owner { "fort".to_owned() } else { say!("fort held by {}", name(holder)) }),
        (siege > 0).then(|| say!("walls worn to {}", setting.rules.battle.walls_after(siege))),
        (defence > 0).then(|| say!("defence {}", wording::about(defence, view.counts_exactly(owner)))),
        (unrest > 0).then(|| say!("unrest {unrest}")),
        (holding.heat != 0).then(|| say!("heat {:+}", holding.heat)),
        holding.snow.then(|| "snow".to_owned()),
    ];
    summary.extend(notes.iter().flatten().flat_map(|note| [", ", note]).chain(["."]));
    let facts = PlaceReport {
        id: key,
        terrain: setting.terrain_key(id).clone(),
        owner: setting.faction_key(owner),
        fort: holding.fort.map(|holder| setting.faction_key(holder)),
        defence,
        unrest,
        heat: holding.heat,
        snow: holding.snow,
    };
    Some(Told::new(facts, summary))
}

fn whereabouts(inside: bool, hidden: bool) -> &'static str {
    match (inside, hidden) {
        (true, _) => ", in the fort",
        (_, true) => ", hidden",
        _ => "",
    }
}

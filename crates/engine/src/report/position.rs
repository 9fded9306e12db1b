//! How things stand for one reader: their armies, what they can see, and their places.

use serde::{Deserialize, Serialize};

use super::{ExploredReport, RealmReport, RouteReport, Told, VillageReport, realm, waterways, wording};
use crate::{
    Key, PlaceId, View,
    army::Army,
    rules::Fog,
    scenario::{ArmySpec, SquadSpec},
    tactical::Spot,
    view::{Scene, Sighting},
    words::list,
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
    pub squads: Vec<SquadSpec>,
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
        let known = view.setting().map.places.iter().filter(|(_, place)| is_explorer && place.known);
        Self {
            realm: view.faction.map(|faction| realm::realm(faction, view)),
            explored: known.map(|(id, _)| realm::explored(id, view)).collect(),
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

    let mut summary = format!("{} at {}{}", army.id, view.board.label_at(army.location()), whereabouts(inside, hidden));
    summary.extend(besieged.then_some(", besieged"));
    summary.extend(patrol.then_some(", on patrol"));
    summary.extend(travel.as_ref().map(|goal| format!(", travelling to {}", wording::place(goal, setting))));
    summary += &format!(": {}. ", wording::troops(commander.as_ref(), &squads));
    summary += &if commander.is_none() && setting.rules.commanders_needed {
        "It can't move without a commander.".to_owned()
    } else if slowed_by.is_empty() {
        format!("Allowance {allowance}.")
    } else {
        format!("Allowance {allowance}, slowed by {}.", list(&slowed_by, "and"))
    };
    let (id, capacity) = (army.id.clone(), army.capacity(setting));
    if army.is_fleet(setting) {
        summary += &format!(" Load {} of {capacity}", army.load(setting));
        summary.extend((cargo > 0).then(|| format!(", with {cargo} cargo")));
        summary += if army.is_overloaded(setting) { ": too much to move." } else { "." };
    }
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
    Told::new(facts, summary)
}

fn sighting(seen: &Sighting, view: &View) -> Told<SightingReport> {
    let setting = view.setting();
    let unit = |unit| setting.units.key(unit).clone();
    let Sighting { numbers, exact, inside, hidden, .. } = *seen;
    let spot = setting.spot(seen.spot);
    let (commander, units): (_, Vec<_>) = (seen.commander.map(unit), seen.units.iter().copied().map(unit).collect());
    let led = commander.iter().map(|commander| format!("commander ({commander})"));
    let members: Vec<_> = led.chain(units.iter().map(Key::to_string)).collect();
    let summary = format!(
        "{} ({}) at {}{}, {} strong: {}.",
        seen.id,
        setting.factions[seen.faction].name,
        wording::on_spot(view.board.label(seen.at), spot),
        whereabouts(inside, hidden),
        wording::about(numbers, exact),
        list(&members, "and"),
    );
    let (id, faction, at) = (seen.id.clone(), setting.faction_key(seen.faction), setting.place_key(seen.at));
    let facts = SightingReport { id, faction, at, spot, numbers, exact, commander, units, inside, hidden };
    Told::new(facts, summary)
}

fn place(id: PlaceId, view: &View) -> Option<Told<PlaceReport>> {
    let (setting, holding) = (view.setting(), view.board.places[id]);
    let Scene { defence, unrest, siege, .. } = *view.scene(id)?;
    let owner = holding.owner?;
    // The GM sees everything, and a list of every independent province would bury the rest.
    if view.faction.is_none() && setting.factions[owner].independent {
        return None;
    }
    let mut facts = vec![setting.terrain_key(id).to_string()];
    facts.extend((view.faction != Some(owner)).then(|| format!("owned by {}", setting.factions[owner].name)));
    facts.extend(holding.fort.map(|holder| {
        if holder == owner { "fort".to_owned() } else { format!("fort held by {}", setting.factions[holder].name) }
    }));
    facts.extend((siege > 0).then(|| format!("walls worn to {}", setting.rules.battle.walls_after(siege))));
    facts.extend((defence > 0).then(|| format!("defence {}", wording::about(defence, view.counts_exactly(owner)))));
    facts.extend((unrest > 0).then(|| format!("unrest {unrest}")));
    facts.extend((holding.heat != 0).then(|| format!("heat {:+}", holding.heat)));
    facts.extend(holding.snow.then(|| "snow".to_owned()));
    let (key, name) = (setting.place_key(id), setting.map.places[id].name.as_ref());
    let summary = format!(
        "{}: {}.",
        name.map_or_else(|| setting.map.label(id), |name| format!("{name} ({key})")),
        facts.join(", ")
    );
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

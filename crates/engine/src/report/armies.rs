//! A reader's own armies, and those that they can see.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Army, Few, Key, Keyed, Setting, ShuttleSpec, Spot, SquadSpec, is_default},
    view::{Sighting, View},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ArmyReport {
    pub id: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Box<str>>,
    pub at: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    pub commander: Option<Key>,
    pub squads: Few<SquadSpec>,
    /// W2: both 0 unless it has vessels or wagons.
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
    /// P1: the part of its cargo that is food or wares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goods: Keyed<u64>,
    /// P4: in hundredths of a turn, where armies eat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rations: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hungry: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub avoiding: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuttle: Option<Box<ShuttleSpec>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fortifying: bool,
}

impl ArmyReport {
    pub(crate) fn of(army: &Army, view: &View) -> Self {
        let setting = view.setting();
        Self {
            id: army.id.clone(),
            name: army.name.clone(),
            at: setting.place_key(army.at),
            spot: setting.spot(army.spot),
            commander: army.commander_key(setting),
            squads: army.squad_specs(setting),
            cargo: army.cargo.total(),
            goods: setting.goods_spec(&army.cargo),
            rations: setting.rules.supply.on.then_some(army.rations),
            hungry: army.is_hungry(setting),
            avoiding: army.avoiding,
            shuttle: army.shuttle().map(|shuttle| ShuttleSpec::of(shuttle, setting).into()),
            fortifying: army.is_fortifying(),
            capacity: army.capacity(setting),
            allowance: army.allowance(setting),
            slowed_by: army
                .slowed_by(setting)
                .into_iter()
                .map(|unit| setting.units.key(unit).clone())
                .collect(),
            inside: army.inside,
            besieged: view.is_besieged(army),
            hidden: army.hidden,
            patrol: army.is_patrolling(),
            travel: army.travel_goal().map(|goal| setting.place_key(goal)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SightingReport {
    pub id: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Box<str>>,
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
    /// L1, B8: it stands in nobody's way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub party: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hungry: bool,
}

impl SightingReport {
    pub(crate) fn of(seen: &Sighting, setting: &Setting) -> Self {
        let unit = |unit| setting.units.key(unit).clone();
        let Sighting { numbers, exact, inside, hidden, is_party: party, is_hungry: hungry, .. } =
            *seen;
        let (commander, units) =
            (seen.commander.map(unit), seen.units.iter().copied().map(unit).collect());
        let (id, faction, at) =
            (seen.id.clone(), setting.faction_key(seen.faction), setting.place_key(seen.at));
        Self {
            id,
            name: seen.name.map(Into::into),
            faction,
            at,
            spot: setting.spot(seen.spot),
            numbers,
            exact,
            commander,
            units,
            inside,
            hidden,
            party,
            hungry,
        }
    }
}

/// J1: an army that has yet to arrive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ReinforcementReport {
    pub id: Key,
    pub name: Option<Box<str>>,
    pub faction: Key,
    pub at: Key,
    /// The first turn in which it is on the map.
    pub arrives: u32,
    pub commander: Option<Key>,
    pub squads: Few<SquadSpec>,
}

impl ReinforcementReport {
    pub(crate) fn of(army: &Army, setting: &Setting) -> Self {
        Self {
            id: army.id.clone(),
            name: army.name.clone(),
            faction: setting.faction_key(army.faction),
            at: setting.place_key(army.at),
            arrives: army.arrives,
            commander: army.commander_key(setting),
            squads: army.squad_specs(setting),
        }
    }
}

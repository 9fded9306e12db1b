//! A faction that joins a running campaign.

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use super::{
    Scenario,
    tables::{ArmySpec, FactionSpec, PlaceSpec},
};
use crate::{
    model::{
        Army, Board, FactionId, Few, Key, LARGEST_SQUAD, LARGEST_TREASURY, PlaceId, Search,
        SquadSpec, World, is_default,
    },
    rules::{forage, income},
    text::place_named,
};

use std::collections::BTreeSet;

const DEFENCE: u16 = 20;
const LEAST_SOLDIERS: u64 = 20;
/// In turns.
const USUAL_PEACE: u8 = 3;
/// In borders from the nearest player's land, where the map has room for that.
const ELBOW_ROOM: u32 = 3;
const MOST_PLACES: usize = 12;
const NO_ROOM: &str = "no place is left that is neither a player's nor occupied";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Newcomer {
    pub id: Key,
    pub name: Option<String>,
    /// Where it starts. Without one, on the best free land that is clear of the players.
    pub at: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<Key>,
    /// J6: for how many turns its borders are closed. Only an edit that release 0.2.0 stored has
    /// none, and that one gets just its fort, wherever was free.
    #[serde(default, skip_serializing_if = "is_default")]
    pub peace: Option<u8>,
}

/// What a faction starts with, apart from its fort.
struct Endowment {
    land: Vec<PlaceId>,
    soldiers: u64,
    treasury: u64,
}

impl Newcomer {
    /// With its place and its turns of peace filled in.
    pub(super) fn settled(self, world: &World) -> Result<Self, String> {
        let home = match &self.at {
            Some(typed) => place_named(world.board(), typed)?,
            None => best_free_place(world).ok_or(NO_ROOM)?,
        };
        if !is_free_for_a_newcomer(world, home) {
            let label = world.board().label(home);
            return Err(format!(
                "{label} is no free land: it is a player's, or has an army or a village; name \
                 another place, or none"
            ));
        }
        Ok(Self {
            at: Some(world.setting().place_key(home)),
            peace: self.peace.or(Some(USUAL_PEACE)),
            ..self
        })
    }

    pub(super) fn peace_until(&self, world: &World) -> u32 {
        self.peace.filter(|&turns| turns > 0).map_or(0, |turns| world.turn() + u32::from(turns) - 1)
    }

    /// A world as a scenario with this faction.
    pub(super) fn admitted_to(&self, world: &World) -> Result<Scenario, String> {
        let (setting, id) = (world.setting(), &self.id);
        let wanted =
            self.at.as_ref().map(|key| setting.map.places.named("place", key)).transpose()?;
        let home = wanted.filter(|&place| is_free_for_a_newcomer(world, place));
        let home = home.or_else(|| remotest_free_place(world)).ok_or(NO_ROOM)?;
        let mut endowment = Endowment::middling(world, home);
        if let Some(turns) = self.peace {
            endowment.fit_to_the_land(world, home, turns);
        }

        let mut scenario = Scenario::of(world);
        let Endowment { land, soldiers, treasury } = endowment;
        let (name, team, peace_until) =
            (self.name.clone(), self.team.clone(), self.peace_until(world));
        scenario.factions.0.push((
            id.clone(),
            FactionSpec { name, team, treasury, peace_until, ..FactionSpec::default() },
        ));
        for place in land {
            let key = setting.place_key(place);
            let listed = scenario.places.0.iter().position(|(other, _)| *other == key);
            let spec = listed.map(|index| scenario.places.0.remove(index).1).unwrap_or_default();
            let spec = PlaceSpec { owner: Some(id.clone()), defence: 0, unrest: 0, ..spec };
            let fort = || PlaceSpec {
                fort: Some(id.clone()),
                defence: DEFENCE,
                goods: None,
                ..spec.clone()
            };
            scenario.places.0.push((key, if place == home { fort() } else { spec }));
        }
        let economy = &setting.rules.economy;
        let squad = SquadSpec {
            unit: economy.usual_troops.clone(),
            count: soldiers,
            ..SquadSpec::default()
        };
        let army = ArmySpec {
            faction: id.clone(),
            at: setting.place_key(home),
            commander: Some(economy.usual_commander.clone()),
            squads: Few::from([squad]),
            ..ArmySpec::default()
        };
        scenario.armies.0.push((format!("{id}-1").into(), army));
        Ok(scenario)
    }
}

impl Endowment {
    /// The soldiers and money of the middling player, so that joining late is neither hopeless nor
    /// a prize.
    fn middling(world: &World, home: PlaceId) -> Self {
        let soldiers =
            middling(world, |faction| world.armies_of(faction).iter().map(Army::numbers).sum());
        let treasury = middling(world, |faction| world.realms[faction].treasury);
        Self { land: vec![home], soldiers: soldiers.clamp(LEAST_SOLDIERS, LARGEST_SQUAD), treasury }
    }

    /// Adds free land until it earns what the middling player does. It gets gold for any income
    /// that it still lacks during its peace, and for the soldiers that its fort could not feed.
    fn fit_to_the_land(&mut self, world: &World, home: PlaceId, peace: u8) {
        let (board, setting) = (world.board(), world.setting());
        let earnings = |faction: FactionId| {
            world.estates[faction].iter().map(|&place| income(board, faction, place, 0)).sum()
        };
        let (mut lacking, goals) = (middling(world, earnings), setting.goals(None));
        let mut search = Search::new([home]);
        self.land.clear();
        while let Some((place, _)) = search.settle() {
            self.land.push(place);
            lacking = lacking.saturating_sub(setting.map.places[place].income.into());
            if lacking == 0 || self.land.len() == MOST_PLACES {
                break;
            }
            search.offer_steps(
                place,
                setting.map.neighbours(place).filter(|&next| can_be_granted(world, &goals, next)),
            );
        }
        let fed = if setting.rules.supply.on { fed_at(board, home).max(1) } else { u64::MAX };
        let unfed = self.soldiers.saturating_sub(fed);
        let price = setting
            .units
            .find(&setting.rules.economy.usual_troops)
            .map_or(0, |unit| setting.units[unit].cost);
        self.soldiers -= unfed;
        self.treasury = LARGEST_TREASURY
            .min(self.treasury + lacking * u64::from(peace.max(1)) + unfed * u64::from(price));
    }
}

/// How many soldiers on foot a fort's harvest and the land around it keep, besides their commander.
fn fed_at(board: &Board, place: PlaceId) -> u64 {
    let harvest = u64::from(board.setting.map.places[place].harvest);
    (harvest * u64::from(board.setting.rules.supply.soldiers_per_food) + forage(board, place))
        .saturating_sub(2)
}

fn can_be_granted(world: &World, goals: &BTreeSet<PlaceId>, place: PlaceId) -> bool {
    is_free_for_a_newcomer(world, place)
        && world.board.places[place].fort.is_none()
        && !goals.contains(&place)
}

/// Of those that are clear of the players, the one with the most income and food in and around it.
fn best_free_place(world: &World) -> Option<PlaceId> {
    let (map, goals, distances) =
        (&world.setting().map, world.setting().goals(None), distances_from_players(world));
    let worth = |place: PlaceId| {
        let around = map.neighbours(place).filter(|&next| can_be_granted(world, &goals, next));
        let income: u64 =
            around.chain([place; 2]).map(|one| u64::from(map.places[one].income)).sum();
        income + u64::from(map.places[place].harvest)
    };
    let rank = |&place: &PlaceId| {
        // No player can reach an island, and nor could it reach them.
        let distance = distances[place].unwrap_or(0);
        (!goals.contains(&place), distance.min(ELBOW_ROOM), worth(place), distance)
    };
    map.places.ids().filter(|&place| is_free_for_a_newcomer(world, place)).max_by_key(rank)
}

/// Land with no army or village, where no player owns the place or its fort.
fn is_free_for_a_newcomer(world: &World, place: PlaceId) -> bool {
    let (setting, holding) = (world.setting(), world.board.places[place]);
    let is_open_land = setting.terrain(place).is_land() && !setting.map.borders(place).is_empty();
    is_open_land
        && [holding.owner, holding.fort]
            .into_iter()
            .flatten()
            .all(|holder| setting.factions[holder].independent)
        && world.armies_at(place).next().is_none()
        && world.board.villages_at(place).next().is_none()
}

fn remotest_free_place(world: &World) -> Option<PlaceId> {
    let (places, distances) = (world.setting().map.places.ids(), distances_from_players(world));
    places
        .filter(|&place| is_free_for_a_newcomer(world, place))
        .max_by_key(|&place| distances[place])
}

fn distances_from_players(world: &World) -> IndexVec<PlaceId, Option<u32>> {
    let (setting, map) = (world.setting(), &world.setting().map);
    let is_players = |place: &PlaceId| {
        world.board.places[*place].owner.is_some_and(|owner| !setting.factions[owner].independent)
    };
    map.distances(map.places.ids().filter(is_players))
}

fn middling(world: &World, figure: impl Fn(FactionId) -> u64) -> u64 {
    let mut figures = Vec::from_iter(world.board.contenders().map(figure));
    figures.sort_unstable();
    figures.get(figures.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

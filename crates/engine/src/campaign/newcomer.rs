//! A faction that joins a running campaign.

use serde::{Deserialize, Serialize};

use crate::{
    Few, Key, PlaceId, World,
    army::{Army, LARGEST_SQUAD},
    scenario::{ArmySpec, FactionSpec, PlaceSpec, Scenario, SquadSpec},
};

const DEFENCE: u16 = 20;
const LEAST_SOLDIERS: u64 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Newcomer {
    pub id: Key,
    pub name: Option<String>,
    /// Where it starts. Without one, or if that is no longer free, the free place farthest from every player.
    pub at: Option<Key>,
}

impl World {
    /// This world as a scenario with one more faction, and where that starts. It gets a fort, and the soldiers and
    /// money of the middling player, so that joining late is neither hopeless nor a prize.
    pub fn admitting(&self, newcomer: &Newcomer) -> Result<(Scenario, Key), String> {
        let (setting, id) = (self.setting(), &newcomer.id);
        let wanted = newcomer.at.as_ref().map(|key| setting.map.places.named("place", key)).transpose()?;
        let home = wanted.filter(|&place| self.is_free(place)).or_else(|| self.remotest_free_place());
        let home = setting.place_key(home.ok_or("no place is left that is neither a player's nor occupied")?);

        let mut scenario = self.to_scenario();
        let treasury = middling(self.board.contenders().map(|faction| self.realms[faction].treasury));
        scenario
            .factions
            .0
            .push((id.clone(), FactionSpec { name: newcomer.name.clone(), treasury, ..FactionSpec::default() }));
        let listed = scenario.places.0.iter().position(|(key, _)| *key == home);
        let place = listed.map(|index| scenario.places.0.remove(index).1).unwrap_or_default();
        let place = PlaceSpec { owner: Some(id.clone()), fort: Some(id.clone()), defence: DEFENCE, unrest: 0, ..place };
        scenario.places.0.push((home.clone(), place));

        let soldiers =
            middling(self.board.contenders().map(|faction| self.armies_of(faction).iter().map(Army::numbers).sum()));
        let (commander, unit) =
            (setting.rules.economy.usual_commander.clone(), setting.rules.economy.usual_troops.clone());
        let squads = Few::from([SquadSpec {
            unit,
            count: soldiers.clamp(LEAST_SOLDIERS, LARGEST_SQUAD),
            ..SquadSpec::default()
        }]);
        let army = ArmySpec {
            faction: id.clone(),
            at: home.clone(),
            commander: Some(commander),
            squads,
            ..ArmySpec::default()
        };
        scenario.armies.0.push((format!("{id}-1").into(), army));
        Ok((scenario, home))
    }

    /// Land with no army or village, where no player owns the place or its fort.
    pub fn is_free(&self, place: PlaceId) -> bool {
        let (setting, holding) = (self.setting(), self.board.places[place]);
        let is_open_land = setting.terrain(place).is_land() && !setting.map.borders(place).is_empty();
        is_open_land
            && [holding.owner, holding.fort].into_iter().flatten().all(|holder| setting.factions[holder].independent)
            && self.armies_at(place).next().is_none()
            && self.board.villages_at(place).next().is_none()
    }

    fn remotest_free_place(&self) -> Option<PlaceId> {
        let (setting, map) = (self.setting(), &self.setting().map);
        let is_players =
            |place: &PlaceId| self.board.places[*place].owner.is_some_and(|owner| !setting.factions[owner].independent);
        let distances = map.distances(map.places.ids().filter(is_players));
        map.places.ids().filter(|&place| self.is_free(place)).max_by_key(|&place| distances[place])
    }
}

fn middling(figures: impl Iterator<Item = u64>) -> u64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_unstable();
    figures.get(figures.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

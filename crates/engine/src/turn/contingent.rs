//! J3: the armies of one team in one place, which arrive and fight as one.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Entrance, Turn, TurnArmy};
use crate::model::{ArmiesByPlace, FactionId, Parties, PlaceId};

#[derive(Clone)]
pub(super) struct Contingent {
    /// The foremost of its factions: the largest of those that attacked, or else the largest.
    pub faction: FactionId,
    /// The others, in the same order.
    pub mates: Vec<FactionId>,
    pub slots: Vec<usize>,
    /// F6: the place's militia fights with them. It is whole again for each battle.
    pub militia: bool,
}

impl Turn<'_> {
    /// One for each team among some armies of a place. `militia` is the owner of any that stands
    /// with them.
    pub(super) fn contingents(
        &self,
        place: PlaceId,
        slots: impl IntoIterator<Item = usize>,
        militia: Option<FactionId>,
    ) -> Vec<Contingent> {
        let team_of = |faction| self.setting.team_id(faction);
        let mut teams = BTreeMap::from_iter(militia.map(|owner| (team_of(owner), Vec::new())));
        for slot in slots {
            teams.entry(team_of(self.armies[slot].army.faction)).or_default().push(slot);
        }
        let contingent = |(team, slots)| {
            self.contingent(place, team, slots, militia.filter(|&owner| team_of(owner) == team))
        };
        teams.into_iter().map(contingent).collect()
    }

    /// The armies are all of one faction's team.
    pub(super) fn contingent(
        &self,
        place: PlaceId,
        team: FactionId,
        slots: Vec<usize>,
        militia: Option<FactionId>,
    ) -> Contingent {
        let mut contingent =
            Contingent { faction: team, mates: Vec::new(), slots, militia: militia.is_some() };
        if self.setting.team(team).len() == 1 {
            return contingent;
        }
        // Each faction's soldiers who attacked, and all of them.
        let mut sizes = BTreeMap::from_iter(
            militia.map(|owner| (owner, [0, self.locals[place].defence.into()])),
        );
        for TurnArmy { army, entrance, .. } in
            contingent.slots.iter().map(|&slot| &self.armies[slot])
        {
            let [attacking, all] = sizes.entry(army.faction).or_default();
            *attacking += army.numbers() * u64::from(*entrance == Entrance::Attacking);
            *all += army.numbers();
        }
        let mut factions = Vec::from_iter(sizes.keys().copied());
        self.seed.dice("precedence", &[self.setting.map.places.key(place)]).shuffle(&mut factions);
        factions.sort_by_key(|faction| Reverse(sizes[faction]));
        if let Some((&foremost, mates)) = factions.split_first() {
            (contingent.faction, contingent.mates) = (foremost, mates.to_vec());
        }
        contingent
    }

    /// Who gets what a contingent has won: the foremost of its factions that has anybody left.
    pub(super) fn taker(&self, contingent: &Contingent) -> FactionId {
        let armies = contingent.slots.iter().map(|&slot| &self.armies[slot].army);
        let is_left = |&faction: &FactionId| {
            armies.clone().any(|army| army.faction == faction && !army.is_empty())
        };
        let mut factions =
            std::iter::once(contingent.faction).chain(contingent.mates.iter().copied());
        factions.find(is_left).unwrap_or(contingent.faction)
    }

    /// The foremost of a faction's team, among those stationed in a place.
    pub(super) fn foremost(
        &self,
        faction: FactionId,
        stationed: &ArmiesByPlace,
        place: PlaceId,
    ) -> FactionId {
        let slots = stationed
            .at(place)
            .filter(|&slot| self.setting.are_one_team(faction, self.armies[slot].army.faction));
        self.contingent(place, faction, slots.collect(), None).faction
    }

    /// L1: whether it is more than a party.
    pub(super) fn is_a_force(&self, contingent: &Contingent) -> bool {
        let mut armies = contingent.slots.iter().map(|&slot| &self.armies[slot].army);
        let parties = Parties::among(armies.clone(), self.setting);
        contingent.militia || armies.any(|army| parties.obstructs(army))
    }

    /// A ruling can cost even the winner every soldier.
    pub(super) fn is_alive(&self, contingent: &Contingent) -> bool {
        contingent.militia
            || contingent.slots.iter().any(|&slot| !self.armies[slot].army.is_empty())
    }
}

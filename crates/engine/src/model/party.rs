//! L1: forces too small to stand in anybody's way.

use foldhash::HashMap;

use super::{
    army::{Army, Squad},
    catalog::FactionId,
    setting::Setting,
    tactical::Location,
};

/// What a unit type that can't be bought counts as.
const USUAL_COST: u64 = 10;

/// Tells parties from other forces, among some armies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parties {
    least: u64,
    /// J3: the team that each faction's armies count with.
    teams: HashMap<FactionId, FactionId>,
    /// Those inside a fort, those in hiding and those in the open are each a force of their own.
    worth: HashMap<(FactionId, Location, bool, bool), u64>,
}

impl Parties {
    pub fn among<'a>(armies: impl IntoIterator<Item = &'a Army>, setting: &Setting) -> Self {
        let mut parties = Self { least: setting.rules.land.party.into(), ..Self::default() };
        if parties.least > 0 {
            for army in armies.into_iter().filter(|army| !army.avoiding) {
                parties.teams.entry(army.faction).or_insert_with(|| setting.team_id(army.faction));
                let worth = parties.worth.entry(parties.force_of(army)).or_default();
                *worth = worth.saturating_add(army.fighting_worth(setting));
            }
        }
        parties
    }

    /// Whether one of those armies counts as present. B8: one that avoids battle does not.
    pub fn obstructs(&self, army: &Army) -> bool {
        let is_enough =
            || self.worth.get(&self.force_of(army)).is_some_and(|&worth| worth >= self.least);
        !army.avoiding && (self.least == 0 || is_enough())
    }

    fn force_of(&self, army: &Army) -> (FactionId, Location, bool, bool) {
        let team = self.teams.get(&army.faction).copied().unwrap_or(army.faction);
        (team, army.location(), army.inside, army.hidden)
    }
}

impl Army {
    /// What its squads would cost, without wagons and barges.
    pub(crate) fn fighting_worth(&self, setting: &Setting) -> u64 {
        let worth = |squad: &Squad| match &setting.units[squad.unit] {
            unit if unit.is_baggage() => 0,
            unit if unit.cost == 0 => squad.count * USUAL_COST,
            unit => squad.count * u64::from(unit.cost),
        };
        self.squads.iter().map(worth).sum()
    }

    /// Whether it would be one if it stood alone.
    pub(crate) fn is_a_party(&self, setting: &Setting) -> bool {
        self.fighting_worth(setting) < setting.rules.land.party.into()
    }
}

//! L1: forces too small to stand in anybody's way.

use foldhash::{HashMap, HashSet};

use super::{
    army::{Army, Squad},
    catalog::FactionId,
    setting::Setting,
    tactical::Location,
};

/// What a unit type that can't be bought counts as.
const USUAL_COST: u64 = 10;

/// Those inside a fort, those in hiding and those in the open are each a force of their own.
type Force = (FactionId, Location, bool, bool);

/// The forces that are parties, among some armies. There are usually few.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parties(HashSet<Force>);

impl Parties {
    pub fn among<'a>(armies: impl Iterator<Item = &'a Army> + Clone, setting: &Setting) -> Self {
        let least = u64::from(setting.rules.land.party);
        if least == 0 {
            return Self::default();
        }
        // J3: a team's armies count together.
        let force_of = |army: &Army| army.force(setting.team_id(army.faction));
        let present = armies.filter(|army| !army.avoiding);
        let small = present.clone().filter(|army| army.is_a_party(setting));
        let mut worths = HashMap::from_iter(small.map(|army| (force_of(army), 0_u64)));
        if !worths.is_empty() {
            for army in present {
                if let Some(worth) = worths.get_mut(&force_of(army)) {
                    *worth = worth.saturating_add(army.fighting_worth(setting));
                }
            }
        }
        worths.retain(|_, worth| *worth < least);
        let of_each_member = |(team, at, inside, hidden)| {
            setting.team(team).iter().map(move |&member| (member, at, inside, hidden))
        };
        Self(worths.into_keys().flat_map(of_each_member).collect())
    }

    /// Whether one of those armies counts as present. B8: one that avoids battle does not.
    pub fn obstructs(&self, army: &Army) -> bool {
        !army.avoiding && !self.0.contains(&army.force(army.faction))
    }
}

impl Army {
    fn force(&self, side: FactionId) -> Force {
        (side, self.location(), self.inside, self.hidden)
    }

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

//! V1: what is seen of one place, and how exactly.

use smallvec::SmallVec;

use super::View;
use crate::model::{
    A_TURN, Army, FactionId, Key, Location, PlaceId, Setting, Spot, Squad, UnitId, World,
};

/// What can be seen in one place.
#[derive(Debug, Default)]
pub struct Scene<'w> {
    /// Other factions' armies.
    pub sightings: Vec<Sighting<'w>>,
    /// The militia, rounded like an army of the place's owner.
    pub defence: u64,
    /// 0 to a viewer who doesn't learn the owner's true figures.
    pub unrest: u16,
    /// F5: for how many turns its fort has been besieged.
    pub siege: u16,
    /// L2: the turns of work that have gone into a fort.
    pub building: u8,
}

#[derive(Debug)]
pub struct Sighting<'w> {
    pub id: Key,
    pub name: Option<&'w str>,
    pub faction: FactionId,
    pub at: PlaceId,
    pub spot: Spot,
    pub inside: bool,
    /// Only ever true of an ally's army, or in the GM's view.
    pub hidden: bool,
    /// L1, B8: it stands in nobody's way.
    pub is_party: bool,
    pub is_hungry: bool,
    pub numbers: u64,
    /// Whether `numbers` is the true figure.
    pub exact: bool,
    pub commander: Option<UnitId>,
    /// Sorted by id, since their order would tell more than the rounded total does.
    pub units: SmallVec<[UnitId; 4]>,
    /// Known where `numbers` is exact.
    pub squads: Option<&'w [Squad]>,
}

impl<'w> Sighting<'w> {
    /// With its true numbers.
    fn of(army: &'w Army, setting: &Setting) -> Self {
        let mut units = SmallVec::from_iter(army.squads.iter().map(|squad| squad.unit));
        units.sort_unstable();
        units.dedup();
        Self {
            id: army.id.clone(),
            name: army.name.as_deref(),
            faction: army.faction,
            at: army.at,
            spot: army.spot,
            inside: army.inside,
            hidden: army.hidden,
            is_party: false,
            is_hungry: army.is_hungry(setting),
            numbers: army.numbers(),
            exact: true,
            commander: army.commander,
            squads: None,
            units,
        }
    }

    /// The army as well as it can be made out.
    pub(crate) fn guess(&self) -> Army {
        let (soldiers, kinds) =
            (self.numbers.saturating_sub(self.commander.is_some().into()), self.units.len() as u64);
        let share = |(index, &unit): (u64, _)| Squad {
            unit,
            count: ((soldiers + index) / kinds).max(1),
            morale_bonus: 0,
            skirmish: false,
        };
        let squads = self
            .squads
            .map(Into::into)
            .unwrap_or_else(|| (0..).zip(&self.units).map(share).collect());
        let Self { faction, at: place, spot, commander, inside, hidden, .. } = *self;
        let (rations, army) = (
            if self.is_hungry { 0 } else { A_TURN },
            Army::new(self.id.clone(), faction, Location { place, spot }),
        );
        Army { commander, squads, rations, inside, hidden, ..army }
    }
}

impl<'w> View<'w> {
    pub(super) fn look_at(&self, world: &'w World, place: PlaceId) -> Scene<'w> {
        let others = world.armies_at(place).filter(|army| Some(army.faction) != self.faction);
        let seen = others.filter(|army| {
            !army.hidden || self.sees_with(army.faction) || self.board.conclusion.is_some()
        });
        Scene {
            sightings: seen.map(|army| self.sight(army, world)).collect(),
            ..self.empty_scene(world, place)
        }
    }

    pub(super) fn empty_scene(&self, world: &World, place: PlaceId) -> Scene<'w> {
        let (owner, local) = (self.board.places[place].owner, world.locals[place]);
        Scene {
            sightings: Vec::new(),
            defence: owner.map_or(0, |owner| self.estimate(owner, local.defence.into())),
            unrest: if owner.is_some_and(|owner| self.counts_exactly(owner)) {
                local.unrest
            } else {
                0
            },
            siege: local.siege,
            building: local.building,
        }
    }

    pub(crate) fn sight(&self, army: &'w Army, world: &World) -> Sighting<'w> {
        let exact = self.counts_exactly(army.faction);
        Sighting {
            is_party: !world.parties.obstructs(army),
            numbers: self.estimate(army.faction, army.numbers()),
            exact,
            squads: exact.then_some(&army.squads),
            ..Sighting::of(army, self.setting())
        }
    }

    /// The same land with other armies on it: the faction's own, sorted by id, and others, each
    /// with whether its numbers are exact.
    pub(crate) fn with_armies(mut self, own: &'w [Army], others: &'w [(Army, bool)]) -> Self {
        (self.armies, self.known_ways) = (own, None);
        self.in_sight.values_mut().for_each(|scene| scene.sightings.clear());
        for (army, exact) in others {
            let sighting = Sighting { exact: *exact, ..Sighting::of(army, self.setting()) };
            self.in_sight.entry(army.at).or_default().sightings.push(sighting);
        }
        self
    }

    fn estimate(&self, faction: FactionId, numbers: u64) -> u64 {
        if self.counts_exactly(faction) { numbers } else { rounded(numbers) }
    }
}

/// V1: a handful can be counted. More go to the nearest 10, from 100 to the nearest 50, from 1,000
/// to 500, and so on.
pub(crate) fn rounded(numbers: u64) -> u64 {
    let step = match numbers {
        0..10 => 1,
        10..100 => 10,
        _ => 10_u64.pow(numbers.ilog10()) / 2,
    };
    (numbers + step / 2) / step * step
}

#[cfg(test)]
mod tests {
    use super::rounded;

    #[test]
    fn rounding_coarsens_with_size() {
        assert_eq!(
            [0, 7, 14, 15, 99, 137, 1_240, 1_250].map(rounded),
            [0, 7, 10, 20, 100, 150, 1_000, 1_500]
        );
    }
}

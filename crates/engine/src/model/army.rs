//! G3: an army is at most one commander and any number of squads.

use serde::{Deserialize, Serialize};

use super::{
    Few,
    catalog::{FactionId, PlaceId, UnitId},
    goods::Goods,
    is_default,
    key::Key,
    one,
    setting::Setting,
    tactical::{Location, Spot},
    unit::{Trait, Traits, Unit},
};

pub(crate) const MOST_SQUADS: usize = 1_000;
pub(crate) const LARGEST_SQUAD: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Army {
    pub id: Key,
    /// J1: what its player calls it.
    pub name: Option<Box<str>>,
    /// J1: the turn for which a reinforcement comes onto the map. 0 once it is there.
    pub arrives: u32,
    pub faction: FactionId,
    pub at: PlaceId,
    /// T1: the centre, on a map without tactical maps.
    pub spot: Spot,
    pub commander: Option<UnitId>,
    pub squads: Few<Squad>,
    /// W2, P1: only vessels and wagons carry any.
    pub cargo: Goods,
    /// P4: in hundredths of a turn.
    pub rations: u16,
    /// B8: it falls back before a battle, until it is given another order.
    pub avoiding: bool,
    /// In the place's fort.
    pub inside: bool,
    pub hidden: bool,
    pub standing_order: Option<StandingOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squad {
    pub unit: UnitId,
    pub count: u64,
    pub morale_bonus: i8,
    pub skirmish: bool,
}

// A squad as files, events and reports spell it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SquadSpec {
    pub unit: Key,
    #[serde(default = "one::<u64>")]
    pub count: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale_bonus: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skirmish: bool,
}

impl SquadSpec {
    pub(crate) fn of(squad: &Squad, setting: &Setting) -> Self {
        let Squad { unit, count, morale_bonus, skirmish } = *squad;
        Self { unit: setting.units.key(unit).clone(), count, morale_bonus, skirmish }
    }

    pub(crate) fn all(squads: &[Squad], setting: &Setting) -> Vec<Self> {
        squads.iter().map(|squad| Self::of(squad, setting)).collect()
    }
}

/// Newcomers fall in with a squad just like theirs. `None` if that would pass a limit.
pub(crate) fn joined(squads: &[Squad], newcomers: &[Squad]) -> Option<Few<Squad>> {
    let mut squads = Few::from(squads);
    for &newcomer in newcomers {
        match squads.iter_mut().find(|squad| Squad { count: newcomer.count, ..**squad } == newcomer)
        {
            Some(squad) => squad.count += newcomer.count,
            None => squads.push(newcomer),
        }
    }
    (squads.len() <= MOST_SQUADS && squads.iter().all(|squad| squad.count <= LARGEST_SQUAD))
        .then_some(squads)
}

/// An order that goes on until another is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandingOrder {
    Patrol,
    Travel(PlaceId),
    Shuttle(Shuttle),
    /// L2: until the fort stands.
    Fortify,
}

/// M4: going to and fro between two stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuttle {
    pub from: PlaceId,
    pub to: PlaceId,
    /// It carries food one way, in place of wares both ways.
    pub with_food: bool,
    /// It is bound for `from`.
    pub returning: bool,
}

/// The same as files and reports spell it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShuttleSpec {
    pub from: Key,
    pub to: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub with_food: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub returning: bool,
}

impl ShuttleSpec {
    pub(crate) fn of(
        Shuttle { from, to, with_food, returning }: Shuttle,
        setting: &Setting,
    ) -> Self {
        Self { from: setting.place_key(from), to: setting.place_key(to), with_food, returning }
    }
}

impl Shuttle {
    pub fn bound_for(self) -> PlaceId {
        if self.returning { self.from } else { self.to }
    }

    /// As it sets out from a place. At either end it turns round.
    pub(crate) fn leaving(self, place: PlaceId) -> Self {
        Self { returning: place == self.to || (self.returning && place != self.from), ..self }
    }
}

impl Army {
    /// With nobody in it yet.
    pub(crate) fn new(id: Key, faction: FactionId, Location { place: at, spot }: Location) -> Self {
        let (commander, squads, cargo, standing_order) = Default::default();
        let [inside, hidden, avoiding] = [false; 3];
        Self {
            id,
            name: None,
            arrives: 0,
            faction,
            at,
            spot,
            commander,
            squads,
            cargo,
            rations: 0,
            avoiding,
            inside,
            hidden,
            standing_order,
        }
    }

    /// An empty army that stands and fares as this one does, for some of its troops to go into.
    pub(crate) fn offshoot(&self, id: Key) -> Self {
        Self {
            id,
            name: None,
            commander: None,
            squads: Few::new(),
            cargo: Goods::default(),
            standing_order: None,
            ..*self
        }
    }

    pub(crate) fn is_patrolling(&self) -> bool {
        self.standing_order == Some(StandingOrder::Patrol)
    }

    pub(crate) fn is_fortifying(&self) -> bool {
        self.standing_order == Some(StandingOrder::Fortify)
    }

    pub fn shuttle(&self) -> Option<Shuttle> {
        if let Some(StandingOrder::Shuttle(shuttle)) = self.standing_order {
            Some(shuttle)
        } else {
            None
        }
    }

    /// L2: the soldiers of its squads, who could settle a village.
    pub(crate) fn rank_and_file(&self, setting: &Setting) -> u64 {
        self.squads
            .iter()
            .filter(|squad| !setting.units[squad.unit].is_carrier())
            .map(|squad| squad.count)
            .sum()
    }

    /// Takes so many out of each squad, and returns them.
    pub(crate) fn lose(&mut self, mut loss: impl FnMut(&Squad) -> u64) -> Few<Squad> {
        let mut lost = Few::new();
        for squad in &mut self.squads {
            let count = loss(squad).min(squad.count);
            squad.count -= count;
            lost.extend((count > 0).then_some(Squad { count, ..*squad }));
        }
        self.squads.retain(|squad| squad.count > 0);
        lost
    }

    /// Its soldiers, the commander included.
    pub fn numbers(&self) -> u64 {
        self.members().map(|(_, count)| count).sum()
    }

    /// G4, W2: the move figure of the slowest member, or of a fleet's slowest vessel.
    pub fn allowance(&self, setting: &Setting) -> i32 {
        self.paces(setting).min().unwrap_or(0)
    }

    /// G4: the unit types of the squads that hold the rest of the army back.
    pub(crate) fn slowed_by(&self, setting: &Setting) -> Vec<UnitId> {
        let allowance = self.allowance(setting);
        let commander_is_faster = self.commander_pace(setting).is_none_or(|pace| pace > allowance);
        if !commander_is_faster || self.paces(setting).all(|pace| pace == allowance) {
            return Vec::new();
        }
        let mut slow: Vec<_> = self.squads.iter().map(|squad| squad.unit).collect();
        let sets_pace = self.pacemakers(setting);
        slow.retain(|&unit| {
            sets_pace(unit) && i32::from(setting.units[unit].movement) == allowance
        });
        slow.sort();
        slow.dedup();
        slow
    }

    /// G5: the traits that every member has.
    pub(crate) fn shared_traits(&self, setting: &Setting) -> Traits {
        self.units(setting).map(|unit| unit.traits).reduce(Traits::shared_with).unwrap_or_default()
    }

    pub(crate) fn is_stealthy(&self, setting: &Setting) -> bool {
        self.shared_traits(setting).has(Trait::Stealthy)
    }

    pub(crate) fn flies(&self, setting: &Setting) -> bool {
        self.shared_traits(setting).has(Trait::Flying)
    }

    /// Neither hidden nor behind walls, so it fights, bars the way and besieges.
    pub(crate) fn is_in_the_field(&self) -> bool {
        !self.inside && !self.hidden && !self.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.commander.is_none() && self.squads.is_empty()
    }

    /// Each squad's unit type and count, the commander first as a squad of one.
    pub(crate) fn members(&self) -> impl Iterator<Item = (UnitId, u64)> {
        let commander = self.commander.map(|unit| (unit, 1));
        commander.into_iter().chain(self.squads.iter().map(|squad| (squad.unit, squad.count)))
    }

    pub(crate) fn units<'a>(&self, setting: &'a Setting) -> impl Iterator<Item = &'a Unit> {
        self.members().map(|(unit, _)| &setting.units[unit])
    }

    pub(crate) fn commander_key(&self, setting: &Setting) -> Option<Key> {
        self.commander.map(|unit| setting.units.key(unit).clone())
    }

    pub(crate) fn squad_specs(&self, setting: &Setting) -> Few<SquadSpec> {
        self.squads.iter().map(|squad| SquadSpec::of(squad, setting)).collect()
    }

    /// G7: where it is travelling to.
    pub(crate) fn travel_goal(&self) -> Option<PlaceId> {
        match self.standing_order? {
            StandingOrder::Travel(goal) => Some(goal),
            StandingOrder::Patrol | StandingOrder::Shuttle(_) | StandingOrder::Fortify => None,
        }
    }

    pub fn location(&self) -> Location {
        Location { place: self.at, spot: self.spot }
    }

    /// T7: whether it has any unit that is not an HQ.
    pub(crate) fn is_combatant(&self, setting: &Setting) -> bool {
        self.units(setting).any(|unit| !unit.traits.has(Trait::Hq))
    }

    /// T8: one unit with such a trait is enough.
    pub(crate) fn has_unit_with(&self, wanted: Trait, setting: &Setting) -> bool {
        self.units(setting).any(|unit| unit.traits.has(wanted))
    }

    /// Tells the members whose move counts from a fleet's passengers.
    fn pacemakers(&self, setting: &Setting) -> impl Fn(UnitId) -> bool {
        let is_fleet = self.is_fleet(setting);
        move |unit| !is_fleet || setting.units[unit].is_vessel()
    }

    fn commander_pace(&self, setting: &Setting) -> Option<i32> {
        let commander = self.commander.filter(|&unit| self.pacemakers(setting)(unit));
        commander.map(|unit| {
            i32::from(setting.units[unit].movement) + i32::from(setting.rules.commander_move)
        })
    }

    fn paces(&self, setting: &Setting) -> impl Iterator<Item = i32> {
        let sets_pace = self.pacemakers(setting);
        let squads = self
            .squads
            .iter()
            .filter(move |squad| sets_pace(squad.unit))
            .map(|squad| setting.units[squad.unit].movement.into());
        self.commander_pace(setting).into_iter().chain(squads)
    }
}

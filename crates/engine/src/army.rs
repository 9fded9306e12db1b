//! G3: an army is at most one commander and any number of squads.

use crate::{
    FactionId, Few, Key, PlaceId, UnitId,
    board::Setting,
    rules::{Trait, Traits, Unit},
    tactical::Spot,
};

pub(crate) const MOST_SQUADS: usize = 1_000;
pub(crate) const LARGEST_SQUAD: u64 = 1_000_000_000;
/// The highest number in an id that a scenario may start from, which leaves a faction new ids for any campaign.
pub(crate) const LAST_MUSTERED: u32 = 2_000_000_000;

#[derive(Clone, Debug)]
pub struct Army {
    pub id: Key,
    pub faction: FactionId,
    pub at: PlaceId,
    /// T1: the centre, on a map without tactical maps.
    pub spot: Spot,
    pub commander: Option<UnitId>,
    pub squads: Few<Squad>,
    /// W2: only a fleet has any.
    pub cargo: u64,
    /// In the place's fort.
    pub inside: bool,
    pub hidden: bool,
    pub standing: Option<StandingOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squad {
    pub unit: UnitId,
    pub count: u64,
    pub morale_bonus: i8,
    pub skirmish: bool,
}

/// An order that goes on until another is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandingOrder {
    Patrol,
    Travel(PlaceId),
}

impl Army {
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
        slow.retain(|&unit| sets_pace(unit) && i32::from(setting.units[unit].movement) == allowance);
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

    /// Tells the members whose move counts from a fleet's passengers.
    fn pacemakers(&self, setting: &Setting) -> impl Fn(UnitId) -> bool {
        let is_fleet = self.is_fleet(setting);
        move |unit| !is_fleet || setting.units[unit].is_vessel()
    }

    fn commander_pace(&self, setting: &Setting) -> Option<i32> {
        let commander = self.commander.filter(|&unit| self.pacemakers(setting)(unit));
        commander.map(|unit| i32::from(setting.units[unit].movement) + i32::from(setting.rules.commander_move))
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

/// V2: a new id carries its faction and counts up within it, so it says nothing of anybody else's. Each series has
/// its own count, since a village's id is public and a route's is not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Muster(pub [u32; 3]);

#[derive(Clone, Copy)]
pub(crate) enum Series {
    Army,
    Village,
    Route,
}

impl Series {
    /// What stands between the faction and the number.
    fn mark(self) -> &'static str {
        ["", "v", "r"][self as usize]
    }

    /// The faction and the number in an id of this series.
    pub fn read(self, id: &str) -> Option<(&str, u32)> {
        let (faction, rest) = id.rsplit_once('-')?;
        let (mark, number) = rest.split_at_checked(self.mark().len())?;
        Some((faction, number.parse().ok().filter(|_| mark.eq_ignore_ascii_case(self.mark()))?))
    }
}

impl Muster {
    pub fn next(&mut self, series: Series, faction: &Key) -> Key {
        let count = &mut self.0[series as usize];
        *count = count.saturating_add(1);
        format!("{faction}-{}{count}", series.mark()).into()
    }
}

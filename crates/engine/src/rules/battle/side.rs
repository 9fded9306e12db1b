//! One side's squads in a battle: their losses, morale and rout.

use crate::model::{
    Army, BattleFigures, Dice, FactionId, Setting, Squad, Terrain, Trait, Unit, UnitId,
};

/// Wounds and strength are counted in thousandths, so that a few blows on a large squad still add
/// up.
const FINE: u128 = 1000;

/// Where a fighter came from. An army is known by its position in the turn's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Post {
    Commander { army: usize },
    Squad { army: usize, squad: usize },
    Militia,
}

impl Post {
    pub fn army(self) -> Option<usize> {
        match self {
            Self::Commander { army } | Self::Squad { army, .. } => Some(army),
            Self::Militia => None,
        }
    }
}

/// A squad, a militia, or a commander as a squad of one.
#[derive(Clone)]
pub(crate) struct Fighter<'a> {
    pub post: Post,
    pub unit_id: UnitId,
    pub unit: &'a Unit,
    pub count: u64,
    pub lost: u64,
    /// The round in which its morale failed.
    pub broke: Option<usize>,
    pub(super) skirmish: bool,
    /// Taken off both attack and defence.
    pub(super) handicap: i32,
    pub(super) morale: i32,
    wounds: u128,
    last_fell: usize,
}

impl Fighter<'_> {
    pub(super) fn is_commander(&self) -> bool {
        matches!(self.post, Post::Commander { .. })
    }

    /// B7: it stands before the ranged troops, the baggage and the commanders.
    pub(super) fn is_in_the_line(&self) -> bool {
        !self.unit.ranged && !self.unit.is_baggage() && !self.is_commander()
    }

    /// In thousandths, how many of its soldiers are still fighting. A wounded one counts in part,
    /// or an army cut into many squads, each with its own wounded soldier, would be the stronger
    /// for it.
    pub(super) fn fighting(&self) -> u128 {
        let unhurt =
            u128::from(self.count) * FINE - self.wounds / u128::from(self.unit.hit_points.get());
        if self.broke.is_some() { 0 } else { unhurt }
    }
}

pub(crate) struct BattleSide<'a> {
    pub faction: FactionId,
    pub fighters: Vec<Fighter<'a>>,
    /// What the ground adds to its defence, and walls to its protection.
    pub cover: u8,
    pub walls: u8,
    /// It defends a fort, whatever is left of the walls.
    pub is_storm: bool,
    pub(super) setting: &'a Setting,
    pub(super) terrain: &'a Terrain,
}

impl<'a> BattleSide<'a> {
    pub fn new(faction: FactionId, setting: &'a Setting, terrain: &'a Terrain) -> Self {
        Self {
            faction,
            fighters: Vec::new(),
            cover: 0,
            walls: 0,
            is_storm: false,
            setting,
            terrain,
        }
    }

    /// An army's commander comes directly before its squads.
    pub fn enlist(&mut self, index: usize, army: &Army) {
        let leadership = army.commander.map_or(0, |unit| self.setting.units[unit].leadership);
        let hunger = if army.is_hungry(self.setting) {
            self.setting.rules.supply.hunger_morale.into()
        } else {
            0
        };
        if let Some(unit) = army.commander {
            self.add(Post::Commander { army: index }, plain(unit, 1), -hunger);
        }
        for (number, &squad) in army.squads.iter().enumerate() {
            self.add(
                Post::Squad { army: index, squad: number },
                squad,
                i32::from(leadership) - hunger,
            );
        }
    }

    pub fn enlist_militia(&mut self, strength: u16) {
        if strength > 0 {
            self.add(Post::Militia, plain(self.setting.militia, strength.into()), 0);
        }
    }

    fn add(&mut self, post: Post, squad: Squad, spirit: i32) {
        let (unit, figures) = (&self.setting.units[squad.unit], &self.setting.rules.battle);
        let out_of_depth = self.terrain.sea && unit.traits.has(Trait::PoorAmphibian);
        let loose_order = if squad.skirmish { figures.skirmish_morale.into() } else { 0 };
        self.fighters.push(Fighter {
            post,
            unit_id: squad.unit,
            unit,
            count: squad.count,
            lost: 0,
            broke: None,
            skirmish: squad.skirmish,
            handicap: if out_of_depth { figures.poor_amphibian.into() } else { 0 },
            morale: i32::from(unit.morale) + i32::from(squad.morale_bonus) + spirit - loose_order,
            wounds: 0,
            last_fell: 0,
        });
    }

    /// Whether a fighter can be struck. A commander can't be while a squad of the same army stands.
    pub(super) fn is_exposed(&self, index: usize) -> bool {
        let Post::Commander { army } = self.fighters[index].post else { return true };
        if self.setting.rules.tactics.bodies {
            return self.fighters.iter().all(|other| other.is_commander() || other.fighting() == 0);
        }
        let mut escort = self.fighters[index + 1..]
            .iter()
            .take_while(|fighter| fighter.post.army() == Some(army));
        escort.all(|squad| squad.fighting() == 0)
    }

    /// Takes a round's harm, one figure for each fighter, and checks morale. Returns how many died.
    pub(super) fn suffer(
        &mut self,
        harm: &[u128],
        round: usize,
        figures: &BattleFigures,
        dice: &mut Dice,
    ) -> u64 {
        let mut dead = 0;
        for (fighter, &harm) in self.fighters.iter_mut().zip(harm).filter(|(_, harm)| **harm > 0) {
            let each = u128::from(fighter.unit.hit_points.get()) * FINE;
            let all = each * u128::from(fighter.count);
            fighter.wounds = (fighter.wounds + harm).min(all);
            let fallen = (fighter.wounds / each) as u64 - fighter.lost;
            fighter.lost += fallen;
            dead += fallen;
            if fallen > 0 {
                fighter.last_fell = round;
            }
            // By wounds rather than deaths, or small squads would be steadier than large ones.
            let shaken = fighter.wounds * 100 >= all * u128::from(figures.shaken);
            if shaken
                && fighter.fighting() > 0
                && !dice.check(fighter.morale, figures.morale_target)
            {
                fighter.broke = Some(round);
            }
        }
        dead
    }

    /// B7: whether its line still keeps an enemy from the troops behind it.
    pub(super) fn is_screened_from(&self, enemy: &Self) -> bool {
        let line =
            self.total(|fighter| if fighter.is_in_the_line() { fighter.fighting() } else { 0 });
        enemy.fighting() <= line * u128::from(self.setting.rules.tactics.screen)
    }

    pub(super) fn has_a_line(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.is_in_the_line() && fighter.fighting() > 0)
    }

    pub(super) fn is_routed(&self, figures: &BattleFigures) -> bool {
        let gone = self.strength() - self.fighting();
        gone > 0 && gone * 100 >= self.strength() * u128::from(figures.rout)
    }

    /// Compares the shares still standing, then still alive, then unhurt.
    pub(super) fn fared_better_than(&self, other: &Self) -> bool {
        let shares = |side: &Self, scale: u128| {
            (side.fighting() * scale, side.alive() * scale, side.health())
        };
        shares(self, other.strength()) > shares(other, self.strength())
    }

    /// Brings back one who fell in this round. Returns how many that was.
    pub(super) fn spare_one(&mut self, round: usize) -> u64 {
        let fallen = self.fighters.iter_mut().find(|fighter| fighter.last_fell == round);
        fallen.map(|fighter| fighter.lost -= 1).map_or(0, |()| 1)
    }

    pub(super) fn alive(&self) -> u128 {
        self.total(|fighter| (fighter.count - fighter.lost).into())
    }

    fn fighting(&self) -> u128 {
        self.total(|fighter| fighter.fighting())
    }

    fn strength(&self) -> u128 {
        self.total(|fighter| u128::from(fighter.count) * FINE)
    }

    /// Its hit points left, in millionths of those it began with.
    fn health(&self) -> u128 {
        let all = self.total(|fighter| {
            u128::from(fighter.count) * u128::from(fighter.unit.hit_points.get()) * FINE
        });
        (all - self.total(|fighter| fighter.wounds)) * 1_000_000 / all.max(1)
    }

    fn total(&self, figure: impl Fn(&Fighter) -> u128) -> u128 {
        self.fighters.iter().map(figure).sum()
    }
}

fn plain(unit: UnitId, count: u64) -> Squad {
    Squad { unit, count, morale_bonus: 0, skirmish: false }
}

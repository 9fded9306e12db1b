//! What the computer makes of each place: who is in it, who could come, and what it is worth.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use super::{
    larder::Supply,
    might::{POWER_PER_GOLD, militia_power, power},
    stakes::Stakes,
    ways::Ways,
};
use crate::{
    model::{Army, Border, Dice, FactionId, Feature, Ground, PlaceId, UnitId, Village},
    orders::quoted,
    rules::{Mover, Planner, forage, recruits_at},
    view::{Sighting, View},
};

/// In gold. A greater prize would get a militia.
pub(super) const WORTH_KEEPING: u64 = 250;
/// P3: an enemy's square on the railway, which keeps supply from going on for nothing.
const RAILHEAD: u64 = 250;
/// Out of sight, a place is taken to have a militiaman for so much gold of its worth, and an
/// independent's at least so many.
const WORTH_PER_MILITIAMAN: u64 = 25;
const INDEPENDENT_MILITIA: u64 = 15;
/// In mouths.
const SMALL_FORCE: u64 = 20;

pub(super) struct Survey<'a> {
    pub view: &'a View<'a>,
    pub faction: FactionId,
    pub ways: &'a Ways,
    pub stakes: Stakes,
    pub supply: Supply,
    /// The power of each rival that is in sight.
    pub rivals: BTreeMap<FactionId, u64>,
    pub places: IndexVec<PlaceId, Outlook>,
}

/// Forces are in power, and worth is in gold.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The enemies in the field, with their militia.
    pub enemy: u64,
    /// Those inside its fort.
    pub garrison: u64,
    /// The rivals seen elsewhere who could be there next turn.
    pub threat: u64,
    /// That of the computer's own side, and its team-mates' armies.
    pub militia: u64,
    /// What taking it would gain, and what losing it would cost.
    pub prize: u64,
    pub stake: u64,
    /// Up to 30, by the dice. It settles ties, which would otherwise favour one end of the map.
    pub whim: u64,
}

impl<'a> Survey<'a> {
    pub fn of(view: &'a View<'a>, faction: FactionId, ways: &'a Ways) -> Self {
        let (stakes, supply) = (Stakes::of(view.setting(), faction), Supply::of(view, faction));
        let mut survey = Self {
            view,
            faction,
            ways,
            stakes,
            supply,

            rivals: BTreeMap::new(),
            places: IndexVec::new(),
        };
        survey.places = view.setting().map.places.ids().map(|place| survey.ground(place)).collect();
        for seen in view.sightings().filter(|seen| !view.is_friend(seen.faction)) {
            survey.add_enemy(seen);
        }
        // J3: a team-mate who stays fights beside it, but half the time won't have stayed.
        for seen in view
            .sightings()
            .filter(|seen| !seen.inside && view.setting().are_one_team(faction, seen.faction))
        {
            survey.places[seen.at].militia += power(&seen.guess(), view.setting()) / 2;
        }
        survey.discount_the_untenable();
        survey
    }

    /// An enemy with a player, who can move and can win.
    pub fn is_rival(&self, other: FactionId) -> bool {
        !self.view.is_friend(other)
            && !self.view.setting().factions[other].independent
            && self.view.board.is_playing(other)
    }

    /// L4: whether a rival will win with this turn, unless it is stopped.
    pub fn is_last_chance(&self) -> bool {
        let (board, needed) = (self.view.board, self.view.setting().rules.land.hold_turns);
        board
            .contenders()
            .any(|other| self.is_rival(other) && board.progress[other].held + 1 >= needed.max(2))
    }

    /// That of a place in sight, or else a guess.
    pub fn militia(&self, place: PlaceId) -> u64 {
        let (board, setting) = (self.view.board, self.view.setting());
        match (self.view.scene(place), board.places[place].owner) {
            (Some(scene), _) => scene.defence,
            (None, Some(owner)) => {
                let worth: u64 = self.stakes.at(board, place).map(|(_, worth)| worth).sum();
                let least =
                    if setting.factions[owner].independent { INDEPENDENT_MILITIA } else { 0 };
                (worth / WORTH_PER_MILITIAMAN)
                    .min(setting.rules.economy.most_defence.into())
                    .max(least)
            }
            (None, None) => 0,
        }
    }

    fn ground(&self, place: PlaceId) -> Outlook {
        let (view, board, setting) = (self.view, self.view.board, self.view.setting());
        let mut outlook = Outlook::default();
        if setting.terrain(place).impassable
            || !setting.map.places[place].known
            || board.is_closed_by_peace(self.faction, place)
        {
            return outlook;
        }
        // L4: while a count runs, nothing else matters as much.
        let urgency = |holder: FactionId| if board.progress[holder].held > 0 { 4 } else { 1 };
        for (holder, worth) in self.stakes.at(board, place) {
            match holder {
                Some(holder) if view.is_friend(holder) => outlook.stake += worth * urgency(holder),
                Some(holder) if self.is_rival(holder) => {
                    outlook.prize += worth * urgency(holder) * 3 / 2
                }
                _ => outlook.prize += worth,
            }
        }
        let militia = militia_power(self.militia(place), setting);
        match board.ground(self.faction, place) {
            Ground::Friendly => outlook.militia = militia,
            Ground::Enemy => {
                let is_railhead = |border: &Border| {
                    border.features.has(Feature::Rail)
                        && self.supply.feeding(border.to).next().is_some()
                };
                outlook.prize +=
                    u64::from(setting.map.borders(place).iter().any(is_railhead)) * RAILHEAD;
                outlook.enemy = militia;
            }
            Ground::Unowned => {}
        }
        outlook
    }

    fn add_enemy(&mut self, seen: &Sighting) {
        let (setting, army) = (self.view.setting(), Army { inside: false, ..seen.guess() });
        let (power, is_rival) = (power(&army, setting), self.is_rival(seen.faction));
        let outlook = &mut self.places[seen.at];
        *if seen.inside { &mut outlook.garrison } else { &mut outlook.enemy } += power;
        if !is_rival {
            return;
        }
        outlook.prize += power / POWER_PER_GOLD / 2 + army.capacity(setting).min(100);
        if seen.is_party {
            return;
        }
        // What is the computer's own here is as good as lost, unless it is relieved.
        outlook.prize += if seen.inside { 0 } else { 2 * std::mem::take(&mut outlook.stake) };
        self.add_threat(&army);
    }

    fn add_threat(&mut self, army: &Army) {
        let (setting, planner) = (self.view.setting(), Planner::new(self.view, army));
        let mut reach = planner.costs_within(planner.allowance());
        if setting.rules.one_step_always && planner.can_move().is_ok() {
            let (mover, borders) = (Mover::of(army, setting), setting.map.borders(army.at).iter());
            let open =
                borders.filter(|&&border| mover.may_step(self.view.board, army.at, border).is_ok());
            reach.extend(open.map(|border| (border.to, 0)));
        }
        let power = power(army, setting);
        *self.rivals.entry(army.faction).or_default() += power;
        reach.into_keys().for_each(|place| self.places[place].threat += power);
    }

    /// Bare land is worth little where a rival can take it back, or where nobody could be fed.
    fn discount_the_untenable(&mut self) {
        let (board, setting) = (self.view.board, self.view.setting());
        for (place, outlook) in
            self.places.iter_mut_enumerated().filter(|(_, outlook)| outlook.prize < WORTH_KEEPING)
        {
            let is_hungry = setting.rules.supply.on
                && self.supply.feeding(place).next().is_none()
                && forage(board, place) < SMALL_FORCE;
            outlook.prize /= 1 + u64::from(outlook.threat > 0) + u64::from(is_hungry);
        }
    }

    /// So that no two games go alike, and no one opening beats it every time.
    pub fn add_whims(&mut self, dice: &mut Dice) {
        for outlook in &mut self.places {
            outlook.whim = dice.below(31);
            outlook.prize = outlook.prize * (85 + outlook.whim) / 100;
        }
    }

    pub fn name(&self, place: PlaceId) -> String {
        quoted(self.view.setting().map.places.key(place))
    }

    pub fn unit(&self, unit: UnitId) -> String {
        quoted(self.view.setting().units.key(unit))
    }

    pub fn villages(&self) -> impl Iterator<Item = &'a Village> + use<'a> {
        let (board, faction) = (self.view.board, self.faction);
        self.view
            .estates
            .iter()
            .flat_map(|&place| board.villages_at(place))
            .filter(move |village| village.faction == faction)
    }

    /// Where it can recruit this turn.
    pub fn is_a_site(&self, place: PlaceId) -> bool {
        recruits_at(self.view.board, self.faction, place)
            && self.view.enemies_in_the_way(place).next().is_none()
    }
}

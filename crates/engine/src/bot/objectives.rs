//! What the computer takes or holds this turn: the best prizes first, each with just enough.

use std::cmp::Reverse;

use super::{
    columns::Column,
    general::General,
    might::{POWER_PER_GOLD, worth},
    survey::WORTH_KEEPING,
    temper::{Focus, Temper},
};
use crate::model::{Key, PlaceId, Squad};

/// In gold. Less is not worth an order.
const LEAST_PRIZE: u64 = 30;
/// One rival can threaten many places, and can come to only one.
const MOST_DEFENDED: usize = 2;

impl General<'_> {
    pub fn campaign(&mut self, temper: Temper) {
        self.offer_ferries();
        let goal = self.goal(temper);
        let main_body = self.main_body().map(|index| self.idle[index].army.id.clone());
        let mut objectives = self.objectives(temper);
        if temper.focus != Focus::Spread {
            self.mass(&objectives, temper);
            objectives.retain(|&(worth, _)| {
                worth >= WORTH_KEEPING && self.duties.iter().all(|duty| !duty.is_to_fight)
            });
        }
        for (worth, place) in objectives {
            // The main body has better things to do than run errands.
            let kept = main_body
                .as_ref()
                .filter(|_| goal.is_some_and(|(merit, goal)| place != goal && worth < 2 * merit));
            self.gather(place, worth, temper, kept);
        }
        self.advance(main_body, goal.map(|(_, place)| place), temper);
        self.write_moves(temper);
    }

    fn objectives(&self, temper: Temper) -> Vec<(u64, PlaceId)> {
        let places = &self.survey.places;
        let reached = self.places_in_reach();
        let threatened = reached
            .iter()
            .filter(|&&place| places[place].prize < LEAST_PRIZE && self.needed(place, temper) > 0);
        let mut objectives = Vec::from_iter(threatened.map(|&place| {
            ((places[place].stake + places[place].whim) * temper.caution / 150, place)
        }));
        objectives.sort_by_key(|&objective| Reverse(objective));
        objectives.truncate(MOST_DEFENDED);
        objectives.extend(reached.into_iter().map(|place| (places[place].prize, place)));
        objectives.retain(|&(worth, _)| worth >= LEAST_PRIZE);
        objectives.sort_by_key(|&objective| Reverse(objective));
        objectives
    }

    /// Sends everybody who can get there to one place within the main body's reach.
    fn mass(&mut self, objectives: &[(u64, PlaceId)], temper: Temper) {
        let Some(main_body) = self.main_body().map(|index| &self.idle[index]) else { return };
        let is_able = |column: &Column, place| {
            !column.army.squads.is_empty() && self.can_fight_at(column, place)
        };
        let is_within_means = |place| {
            let able = self.idle.iter().filter(|column| is_able(column, place));
            is_able(main_body, place)
                && able.map(|column| column.power).sum::<u64>() >= self.needed(place, temper)
        };
        let places = &self.survey.places;
        let target = match temper.focus {
            Focus::Guard => {
                let threatened = main_body
                    .moves
                    .keys()
                    .copied()
                    .filter(|&place| places[place].threat > places[place].militia);
                threatened
                    .filter(|&place| places[place].stake >= WORTH_KEEPING)
                    .max_by_key(|&place| (places[place].stake, places[place].whim))
            }
            _ => objectives
                .iter()
                .map(|&(_, place)| place)
                .find(|&place| places[place].prize >= WORTH_KEEPING && is_within_means(place)),
        };
        let Some(target) = target else { return };
        let (going, staying) =
            self.idle.iter().cloned().partition::<Vec<_>, _>(|column| is_able(column, target));
        self.idle = staying;
        going.into_iter().for_each(|column| self.post(column, target, true));
    }

    /// Sends the weakest column that is enough, or part of it, or else the strongest few; or
    /// nobody.
    fn gather(&mut self, place: PlaceId, worth: u64, temper: Temper, kept: Option<&Key>) {
        let (needed, party) =
            (self.needed(place, temper), u64::from(self.setting.rules.land.party));
        let mut able = Vec::from_iter(
            (0..self.idle.len()).filter(|&index| self.can_fight_at(&self.idle[index], place)),
        );
        able.sort_by_key(|&index| Reverse(self.idle[index].power));
        let is_enough = |columns: &[usize]| {
            let columns = columns.iter().map(|&index| &self.idle[index]);
            columns.clone().map(|column| column.power).sum::<u64>() >= needed
                && columns.map(|column| column.army.fighting_worth(self.setting)).sum::<u64>()
                    >= party.max(1)
        };
        let is_free = |index: usize| Some(&self.idle[index].army.id) != kept;
        let alone = able.iter().rev().copied().find(|&index| is_enough(&[index]));
        let may_split = alone.filter(|&index| {
            temper.focus == Focus::Spread
                && worth >= 4 * LEAST_PRIZE
                && self.idle[index].power >= 3 * needed
        });
        able.retain(|&index| is_free(index));
        let together =
            (1..=able.len()).map(|count| &able[..count]).find(|columns| is_enough(columns));
        let mut chosen = alone
            .filter(|&index| is_free(index))
            .map(|index| vec![index])
            .or(together.map(<[_]>::to_vec))
            .unwrap_or_default();
        if let Some(column) = may_split.and_then(|index| self.split_off(index, needed, place)) {
            return self.post(column, place, true);
        }
        // A turn of an army's time is worth a fifth of its price.
        if chosen.iter().map(|&index| self.idle[index].power).sum::<u64>() / POWER_PER_GOLD
            > 5 * worth
        {
            return;
        }
        chosen.sort_unstable();
        for index in chosen.into_iter().rev() {
            let column = self.idle.remove(index);
            self.post(column, place, true);
        }
    }

    pub fn can_fight_at(&self, column: &Column, place: PlaceId) -> bool {
        // T5: an enemy in its own square may be over a river.
        let is_kept_apart = || {
            self.setting.is_tactical()
                && place == column.army.at
                && !column.army.inside
                && self.view.enemies_in_the_way(place).next().is_some()
                && self.quarry(&column.army).is_none()
        };
        column.can_reach(place) && self.can_bear(column, place) && !is_kept_apart()
    }

    /// Whether it would have food for as long as it needs in a place.
    fn can_bear(&self, column: &Column, place: PlaceId) -> bool {
        let (board, army) = (self.view.board, &column.army);
        let has_walls = board.places[place].fort.is_some_and(|holder| !self.view.is_friend(holder));
        let is_own = board.has_seat(army.faction, place);
        // A village has a store to capture, a storm comes a turn after the siege, and otherwise it
        // must get back.
        let turns = match board.villages_at(place).next() {
            _ if is_own || (has_walls && army.at == place && !army.is_hungry(self.setting)) => {
                return true;
            }
            Some(_) => 1,
            None if has_walls => 3,
            None => 2,
        };
        self.larder.unfed(army, place, turns) <= army.numbers() / 10
    }

    /// Enough of a column's most numerous troops, if it is left much the stronger.
    fn split_off(&mut self, index: usize, needed: u64, to: PlaceId) -> Option<Column> {
        let (Column { army, power, .. }, setting) = (&self.idle[index], self.setting);
        let in_the_line = army.squads.iter().filter(|squad| !setting.units[squad.unit].ranged);
        let Squad { unit, count: there, .. } = *in_the_line.max_by_key(|squad| squad.count)?;
        let (each, price) = (
            worth(&setting.units[unit], setting).max(1),
            u64::from(setting.units[unit].cost).max(1),
        );
        // With something to spare, so that its first loss doesn't make it a party.
        let count =
            (needed.max(1).div_ceil(each).max(u64::from(setting.rules.land.party).div_ceil(price))
                * 6)
            .div_ceil(5);
        (count <= there && 2 * count * each <= *power)
            .then(|| self.detach_for(index, unit, count, to))?
    }
}

//! Where the computer's armies go when there is nothing for them to take this turn.

use std::{cell::LazyCell, collections::BTreeSet};

use super::{
    columns::Column,
    general::General,
    might::{POWER_PER_GOLD, militia_power},
    temper::{Focus, Temper},
    ways::{Bearings, ONE_TURN, bridge_sites},
};
use crate::{
    model::{Key, PlaceId, Trait},
    rules::{Journey, Marcher},
};

/// How far a column looks for something that it could take alone.
const FORAY: i32 = 3 * ONE_TURN;
/// In gold a turn. For less it joins the main body.
const LEAST_MERIT: u64 = 30;
/// The percentage of a rival's strength that it expects to meet at a distant place of that rival's.
const RELIEF: u64 = 60;

impl General<'_> {
    /// What the main body should make for, with its merit.
    pub fn goal(&self, temper: Temper) -> Option<(u64, PlaceId)> {
        let main_body = &self.idle[self.main_body()?];
        let all: u64 = self.idle.iter().map(|column| column.power).sum();
        let bearings = self.survey.ways.to(main_body.army.location(), self.can_bridge(), i32::MAX);
        let weighed = |(place, distance): (PlaceId, i32)| {
            let board = self.view.board;
            // A rival will defend what is its own, given time.
            let owner = board.places[place].owner.filter(|_| distance > ONE_TURN);
            let relief = owner
                .and_then(|owner| self.survey.rivals.get(&owner))
                .map_or(0, |power| power * RELIEF / 100);
            let (needed, mut merit) =
                (self.needed(place, temper) + relief, self.merit(place, distance));
            if needed > all {
                merit = merit * all / needed * all / needed / 2;
            }
            if board.villages_at(place).next().is_none()
                && self.larder.unfed(&main_body.army, place, 3) > 0
            {
                merit =
                    if board.places[place].owner.is_some_and(|owner| self.survey.is_rival(owner)) {
                        merit / 3
                    } else {
                        merit * 3 / 4
                    };
            }
            (merit, place)
        };
        let is_open = |&(place, _): &(PlaceId, i32)| {
            self.survey.places[place].prize > 0
                && (place != main_body.army.at || self.can_fight_at(main_body, place))
        };
        bearings.places().filter(is_open).map(weighed).max()
    }

    /// A prize, in gold for each turn that it takes.
    fn merit(&self, place: PlaceId, distance: i32) -> u64 {
        self.survey.places[place].prize * ONE_TURN as u64
            / u64::from((distance + 2 * ONE_TURN).unsigned_abs())
    }

    /// T8: whether it has engineers, or could have.
    fn can_bridge(&self) -> bool {
        self.has_engineers() || self.engineers().is_some()
    }

    pub fn has_engineers(&self) -> bool {
        self.view.armies.iter().any(|army| army.has_unit_with(Trait::Pontoon, self.setting))
    }

    /// The main body makes for its goal, and the rest for it or for prizes of their own.
    pub fn advance(&mut self, main_body: Option<Key>, goal: Option<PlaceId>, temper: Temper) {
        let ways = self.survey.ways;
        let is_main = |column: &Column| Some(&column.army.id) == main_body.as_ref();
        let to_the_goal = LazyCell::new({
            let can_bridge = self.can_bridge();
            move || ways.to_any(goal, can_bridge, i32::MAX)
        });
        if let Some(column) =
            self.idle.iter().position(is_main).map(|index| self.idle.remove(index))
        {
            self.front = Some(column.army.location());
            if !self.bridge(&column, &to_the_goal) {
                self.step(column, &to_the_goal, temper, true);
            }
        }
        let duty = self.duties.iter().find(|duty| is_main(&duty.column));
        self.front = duty.map(|duty| duty.column.arrival(duty.to)).or(self.front);
        let Some(front) = self.front else { return };
        let to_the_front = LazyCell::new(|| ways.to(front, false, i32::MAX));
        let mut claimed = BTreeSet::from_iter(self.duties.iter().map(|duty| duty.to).chain(goal));
        self.idle.sort_by_key(|column| column.power);
        while let Some(column) = self.idle.pop() {
            let is_small = column.army.is_a_party(self.setting)
                && !column.army.has_unit_with(Trait::Pontoon, self.setting);
            if column.army.squads.is_empty() {
                self.go_alone(column, &to_the_goal, temper);
            } else if let Some(battle) = self.battle_for(&column).filter(|_| !is_small) {
                self.post(column, battle, true);
            } else if is_small && self.larder.unfed(&column.army, column.army.at, 3) == 0 {
                self.post(column.clone(), column.army.at, false);
            } else if let Some(prize) = self.foray(&column, &claimed, temper) {
                claimed.insert(prize);
                self.step(column, &ways.to_any([prize], false, FORAY + ONE_TURN), temper, false);
            } else {
                self.step(column, &to_the_front, temper, false);
            }
        }
    }

    /// The hardest of the battles ordered that it could join, since the larger side loses fewer.
    fn battle_for(&self, column: &Column) -> Option<PlaceId> {
        let enemy =
            |place: PlaceId| self.survey.places[place].enemy + self.survey.places[place].garrison;
        let battles = self.duties.iter().filter(|duty| duty.is_to_fight).map(|duty| duty.to);
        let battles = battles.filter(|&place| {
            2 * enemy(place) > self.posted(place) && self.can_fight_at(column, place)
        });
        battles.max_by_key(|&place| enemy(place))
    }

    fn foray(
        &self,
        column: &Column,
        claimed: &BTreeSet<PlaceId>,
        temper: Temper,
    ) -> Option<PlaceId> {
        if temper.focus != Focus::Spread || column.army.is_a_party(self.setting) {
            return None;
        }
        let around = self.survey.ways.to(column.army.location(), false, FORAY);
        let is_easy = |&(place, _): &(PlaceId, i32)| {
            !claimed.contains(&place)
                && place != column.army.at
                && self.needed(place, temper) <= column.power
        };
        let (merit, prize) = around
            .places()
            .filter(is_easy)
            .map(|(place, distance)| (self.merit(place, distance), place))
            .max()?;
        (merit >= LEAST_MERIT.max(column.power / POWER_PER_GOLD / 20)).then_some(prize)
    }

    /// Goes as far as it is safe and fed. With `leads`, it counts on the other columns to follow.
    fn step(&mut self, column: Column, bearings: &Bearings, temper: Temper, leads: bool) {
        let demerit = |&place: &PlaceId| {
            let followers = self.idle.iter().filter(|other| leads && other.can_reach(place));
            let (outlook, distance) =
                (&self.survey.places[place], bearings.from(column.arrival(place)));
            // Followers may be needed elsewhere, so they don't count towards an attack.
            let backing =
                if outlook.enemy > 0 { 0 } else { followers.map(|other| other.power).sum() };
            let danger = self.needed(place, temper).saturating_sub(column.power + backing);
            let has_walls = self.view.board.has_friendly_fort(self.survey.faction, place);
            // In hundredths of a turn's delay. An enemy who is there is certain, and one who could
            // come is not.
            let dread = if outlook.enemy > 0 {
                2_000
            } else if has_walls {
                100
            } else {
                300
            };
            let hunger = self
                .larder
                .unfed(&column.army, place, 2)
                .saturating_sub(column.army.numbers() / 10);
            let harm = dread * danger / (danger + column.power).max(1)
                + 1_000 * hunger / column.army.appetite(self.setting).max(1);
            (
                harm + u64::from(distance.unwrap_or(i32::MAX).unsigned_abs()),
                place != column.army.at,
                outlook.whim,
            )
        };
        let to = column.moves.keys().copied().min_by_key(demerit).unwrap_or(column.army.at);
        let is_to_fight = self.needed(to, temper) <= column.power;
        self.post(column, to, is_to_fight);
    }

    /// A scout goes to watch the goal, and any other commander to fetch recruits.
    fn go_alone(&mut self, column: Column, to_the_goal: &Bearings, temper: Temper) {
        let (army, survey) = (&column.army, self.survey);
        if army.is_stealthy(self.setting) {
            let is_quiet = |&place: &PlaceId| {
                survey.places[place].enemy + survey.places[place].garrison
                    < militia_power(self.setting.rules.search.least_defence.into(), self.setting)
            };
            let posts = column.moves.keys().copied().filter(is_quiet);
            let post = posts.min_by_key(|&place| {
                (to_the_goal.from(column.arrival(place)).unwrap_or(i32::MAX), place != army.at)
            });
            if let Some(post) = post.filter(|&post| post != army.at) {
                self.write(format_args!("{} move to {}", army.id, survey.name(post)));
            }
        } else {
            let sites = self.view.estates.iter().copied().filter(|&place| survey.is_a_site(place));
            self.step(column, &survey.ways.to_any(sites, false, 2 * FORAY), temper, false);
        }
    }

    /// T8: lays a pontoon, or goes to where it can, if that is the way on. Returns whether it does.
    fn bridge(&mut self, Column { army, .. }: &Column, bearings: &Bearings) -> bool {
        let can_work = army.has_unit_with(Trait::Pontoon, self.setting)
            && !army.hidden
            && !self.view.is_besieged(army);
        let crossing = bearings.crossing(army.location()).filter(|_| can_work);
        let Some((banks, marcher)) = crossing.zip(Marcher::of(self.view, army)) else {
            return false;
        };
        let sites = Vec::from_iter(bridge_sites(self.view.board, army.at, banks));
        if let Some(site) = army.spot.around().find(|spot| sites.contains(spot)) {
            self.set_to_work(army, format_args!("bridge {site}"));
            return true;
        }
        let shifts = marcher.shifts(true);
        let nearest = shifts
            .costs()
            .filter(|(spot, _)| spot.around().any(|near| sites.contains(&near)))
            .min_by_key(|&(_, cost)| cost);
        let Some(path) = nearest.and_then(|(spot, _)| shifts.path_to(spot)) else { return false };
        let journey = Journey::along(path, army.allowance(self.setting), self.setting);
        let end = journey.path.end_location().spot;
        if end != army.spot {
            self.set_to_work(army, format_args!("shift to {end}"));
        }
        end != army.spot
    }
}

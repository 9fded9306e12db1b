//! Writing the orders of the columns that have been given a place. An army that would do the right
//! thing unordered gets no line.

use super::{
    columns::{Column, Going},
    general::{Duty, General},
    survey::Outlook,
    temper::Temper,
};
use crate::{
    model::{Army, Key, PlaceId},
    orders::{quoted, spell_river_order},
    rules::{Marcher, Planner},
};

impl General<'_> {
    pub fn write_moves(&mut self, temper: Temper) {
        for duty in self.duties.clone() {
            match duty.column.moves.get(&duty.to) {
                None | Some(Going::Nowhere) => self.write_stance(&duty, temper),
                Some(going) => self.write_move(&duty.column.army, going, duty.to),
            }
        }
    }

    pub fn write_move(&mut self, army: &Army, going: &Going, to: PlaceId) {
        let id = &army.id;
        match going {
            Going::Nowhere => {}
            Going::OnFoot(_) => {
                let has_a_fort = self.view.board.has_friendly_fort(army.faction, to);
                let patrol =
                    if has_a_fort && self.holds_the_field(to) { " and patrol" } else { "" };
                self.write(format_args!("{id} attack {}{patrol}", self.survey.name(to)));
            }
            &Going::AlongTheRiver(order) => {
                self.write(format_args!("{id} {}", spell_river_order(order, self.setting)))
            }
            Going::ByBarge { flotilla, village } => {
                self.write(format_args!("{flotilla} load all troops from {id}"));
                self.write(format_args!("{flotilla} barge to {}", quoted(village)));
            }
        }
    }

    fn write_stance(
        &mut self,
        Duty { column: Column { army, .. }, to, is_to_fight }: &Duty,
        temper: Temper,
    ) {
        let (view, board) = (self.view, self.view.board);
        let is_at_an_enemy_fort =
            board.places[*to].fort.is_some_and(|holder| !view.is_friend(holder));
        let is_restless =
            view.scene(*to).is_some_and(|scene| scene.unrest > 0) && !army.is_a_party(self.setting);
        let patrols = match board.has_friendly_fort(army.faction, *to) {
            true => self.holds_the_field(*to),
            false => is_restless || army.is_patrolling(),
        };
        let order = match self.quarry(army).filter(|_| *is_to_fight) {
            _ if army.hidden => {
                (*is_to_fight && !board.is_friendly(army.faction, *to)).then(|| "attack".to_owned())
            }
            // P4: a garrison that is starving has nothing to wait for.
            _ if view.is_besieged(army) => {
                (*is_to_fight || army.is_hungry(self.setting)).then(|| "sally".to_owned())
            }
            Some(quarry) => Some(format!("attack {}", quoted(quarry))),
            None if is_at_an_enemy_fort && self.can_storm(army, temper) => Some("storm".to_owned()),
            None if patrols && army.is_patrolling() => return,
            None => patrols.then(|| "patrol".to_owned()),
        };
        if let Some(order) = order.or_else(|| army.standing_order.map(|_| "defend".to_owned())) {
            self.write(format_args!("{} {order}", army.id));
        }
    }

    /// Whether those posted at a friendly fort should stand outside it, with the militia.
    fn holds_the_field(&self, place: PlaceId) -> bool {
        let Outlook { enemy, threat, militia, .. } = self.survey.places[place];
        4 * (self.posted(place) + militia) >= 3 * (enemy + threat)
    }

    /// Otherwise the besiegers wait for the walls to wear, or the garrison to starve.
    fn can_storm(&self, army: &Army, temper: Temper) -> bool {
        let walls = self
            .setting
            .rules
            .battle
            .walls_after(self.view.scene(army.at).map_or(0, |scene| scene.siege));
        let is_able = |army: &Army| !army.is_hungry(self.setting) && !army.hidden;
        let besiegers = self.duties.iter().filter(|duty| {
            duty.to == army.at && duty.column.army.at == army.at && is_able(&duty.column.army)
        });
        let power: u64 = besiegers.map(|duty| duty.column.power).sum();
        let needed = self.survey.places[army.at].garrison * (35 + u64::from(walls)) / 35;
        is_able(army) && 100 * power >= needed * temper.margin
    }

    /// T1: on two scales, the largest enemy in an army's square that it has a way to.
    pub fn quarry(&self, army: &Army) -> Option<&Key> {
        let mut enemies = self.view.enemies_in_the_field(army.at).peekable();
        enemies.peek()?;
        Planner::new(self.view, army).can_move().ok()?;
        let marcher = Marcher::of(self.view, army)?;
        let shifts = marcher.shifts(false);
        enemies
            .filter(|enemy| shifts.path_to(enemy.spot).is_some())
            .max_by_key(|enemy| enemy.numbers)
            .map(|enemy| &enemy.id)
    }
}

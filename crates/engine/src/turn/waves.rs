//! A1, G8: the two waves of arrival.

use super::{
    Entrance, Turn, TurnArmy,
    event::{Event, Moved},
};
use crate::{
    model::{ArmiesByPlace, Army, FactionId, Ground, StandingOrder},
    orders::{Intent, March},
    rules::Stop,
};

impl TurnArmy {
    /// Its move, until it has made it.
    pub(super) fn march(&self) -> Option<&March> {
        self.intent.march()
    }

    /// Leaves it to defend wherever it ends.
    fn take_march(&mut self) -> Option<March> {
        match std::mem::replace(&mut self.intent, Intent::Defend) {
            Intent::March(march) => Some(march),
            other => {
                self.intent = other;
                None
            }
        }
    }

    /// Ends its move after so many steps.
    pub(super) fn stop_after(&mut self, steps: usize, stop: Stop) {
        if let Intent::March(March { journey, .. }) = &mut self.intent
            && steps < journey.path.steps.len()
        {
            journey.path.steps.truncate(steps);
            journey.stop = Some(stop.into());
        }
    }
}

impl Turn<'_> {
    /// Every army bound for a friendly place, unless it is barred.
    pub(super) fn first_wave(&mut self) {
        let in_the_field = self.unbeaten_in_the_way();
        for index in 0..self.armies.len() {
            let one = &self.armies[index];
            let is_homeward = |march: &March| {
                march.quarry().is_none()
                    && self.scale.ground(self, one.army.faction, march.journey.path.end_location())
                        == Ground::Friendly
            };
            if one.march().is_some_and(is_homeward) && self.bar(one, &in_the_field).is_none() {
                self.arrive(index, 1, &in_the_field);
            }
        }
    }

    /// All the others, as far as enemies standing in the way or coming the other way allow.
    pub(super) fn second_wave(&mut self) {
        let in_the_field = self.unbeaten_in_the_way();
        // T1: a pursuer waits to see where its quarry ends.
        let movers: Vec<_> = (0..self.armies.len())
            .filter(|&index| {
                self.armies[index].march().is_some_and(|march| march.quarry().is_none())
            })
            .collect();
        for &index in &movers {
            self.stop_where_barred(index, &in_the_field);
        }
        self.meet_head_on();
        for index in movers {
            self.arrive(index, 2, &in_the_field);
        }
        self.give_chase(&in_the_field);
        self.break_cover();
        self.take_shelter();
    }

    pub(super) fn stop_where_barred(&mut self, index: usize, in_the_field: &ArmiesByPlace) {
        if let Some((steps, by)) = self.bar(&self.armies[index], in_the_field) {
            self.armies[index].stop_after(steps, Stop::Barred { by: self.setting.faction_key(by) });
        }
    }

    /// G8: after how many steps an army is stopped short, and by whom.
    fn bar(&self, one: &TurnArmy, in_the_field: &ArmiesByPlace) -> Option<(usize, FactionId)> {
        let (march, army) = (one.march()?, &one.army);
        if march.sneaking || army.flies(self.setting) {
            return None;
        }
        let (_, on_the_way) = march.journey.path.steps.split_last()?;
        on_the_way.iter().zip(1..).filter(|(step, _)| !step.afloat).find_map(|(step, taken)| {
            let mut enemies = self.enemies_at(in_the_field, step.to, army.faction);
            let enemy = enemies.find(|enemy| {
                enemy.spot == step.spot && self.setting.rules.bars(enemy.numbers(), army.numbers())
            })?;
            Some((taken, enemy.faction))
        })
    }

    /// Makes an army's move, if it has one. `in_the_field` is how things stood when the wave began.
    pub(super) fn arrive(&mut self, index: usize, wave: u8, in_the_field: &ArmiesByPlace) {
        let Some(march) = self.armies[index].take_march() else { return };
        let (faction, end) = (self.armies[index].army.faction, march.journey.path.end());
        let moves = !march.journey.path.steps.is_empty();
        let (at_home, gate_is_open) =
            (self.board.is_friendly(faction, end), self.gate_is_open(in_the_field, end, faction));

        let TurnArmy { army, intent, entrance, met, came_from, .. } = &mut self.armies[index];
        if moves {
            let path = &march.journey.path;
            let before = path.steps.iter().rev().skip(1).find(|step| !step.afloat);
            *came_from = Some(before.map_or(path.start(), |step| step.location()));
            (army.at, army.spot) = (end, march.journey.path.end_location().spot);
        }
        army.hidden = march.sneaking && if moves { !at_home } else { army.hidden };
        let goes_in = gate_is_open && !army.hidden && !march.then_patrol;
        // A6: an army that is met head-on fights in the open, even at the gate of its own fort.
        army.inside = !*met && (goes_in || (army.inside && !moves));
        army.standing_order.take_if(|&mut order| order == StandingOrder::Travel(end));
        if march.then_patrol && army.is_in_the_field() {
            (*intent, army.standing_order) = (Intent::Patrol, Some(StandingOrder::Patrol));
        }
        *entrance = if wave == 2 && moves { Entrance::Attacking } else { Entrance::Present };
        self.events.extend(self.account(&self.armies[index].army, march, wave));
    }

    fn account(&self, army: &Army, march: March, wave: u8) -> Option<Event> {
        let (path, place) = (&march.journey.path, |place| self.setting.place_key(place));
        let (faction, army, from) =
            (self.setting.faction_key(army.faction), army.id.clone(), place(path.from));
        let sides = self.board.side_keys(march.sides());
        Some(match march.journey.stop {
            None if path.steps.is_empty() => return None,
            Some(stopped) if path.steps.is_empty() => {
                Event::Halted { army, faction, at: from, to: place(march.goal), stopped: *stopped }
            }
            stopped => {
                let entered = path.places().skip(1).map(place).collect();
                Event::Moved(Moved {
                    army,
                    faction,
                    from,
                    path: entered,
                    spots: path.spots(self.setting).into(),
                    cost: path.cost(),
                    wave,
                    sneaking: march.sneaking,
                    sides: sides.into(),
                    stopped,
                })
            }
        })
    }
}

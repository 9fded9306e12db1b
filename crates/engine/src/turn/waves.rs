//! A1, G8: the two waves of arrival.

use super::{Entrance, Host, Stations, Turn};
use crate::{
    FactionId,
    army::{Army, StandingOrder},
    event::{Event, Moved},
    movement::{Mover, Stop},
    orders::{Intent, March},
};

impl Host {
    /// Its move, until it has made it.
    pub(super) fn march(&self) -> Option<&March> {
        match &self.intent {
            Intent::March(march) => Some(march),
            _ => None,
        }
    }

    /// Ends its move after so many steps.
    pub(super) fn stop_after(&mut self, steps: usize, stop: Stop) {
        if let Intent::March(March { journey, .. }) = &mut self.intent
            && steps < journey.path.steps.len()
        {
            journey.path.steps.truncate(steps);
            journey.stop = Some(stop);
        }
    }
}

impl Turn<'_> {
    /// Every army bound for a friendly place, unless it is barred.
    pub(super) fn first_wave(&mut self) {
        let in_the_field = self.stationed(Host::holds_the_field);
        let goes_now = |host: &Host| {
            let homeward =
                host.march().is_some_and(|march| self.board.is_friendly(host.army.faction, march.journey.path.end()));
            homeward && self.bar(host, &in_the_field).is_none()
        };
        let wave = self.stationed(goes_now);
        self.arrive(wave, 1);
    }

    /// All the others, as far as enemies standing in the way or coming the other way allow.
    pub(super) fn second_wave(&mut self) {
        let in_the_field = self.stationed(Host::holds_the_field);
        for index in 0..self.hosts.len() {
            if let Some((steps, by)) = self.bar(&self.hosts[index], &in_the_field) {
                self.hosts[index].stop_after(steps, Stop::Barred { by: self.setting.faction_key(by) });
            }
        }
        self.meet_head_on();
        self.arrive(self.stationed(|host| host.march().is_some()), 2);
        self.take_shelter();
    }

    /// G8: after how many steps an army is stopped short, and by whom.
    fn bar(&self, host: &Host, in_the_field: &Stations) -> Option<(usize, FactionId)> {
        let (march, army) = (host.march()?, &host.army);
        if march.sneaking || Mover::of(army, self.setting).flies() {
            return None;
        }
        let (_, on_the_way) = march.journey.path.steps.split_last()?;
        on_the_way.iter().zip(1..).filter(|(step, _)| !step.afloat).find_map(|(step, taken)| {
            let mut enemies = self.enemies_at(in_the_field, step.to, army.faction);
            let enemy = enemies.find(|enemy| self.setting.rules.bars(enemy.numbers(), army.numbers()))?;
            Some((taken, enemy.faction))
        })
    }

    fn arrive(&mut self, wave: Stations, number: u8) {
        let mut wave: Vec<_> = wave.into_values().flatten().collect();
        wave.sort_unstable();
        for index in wave {
            let host = &mut self.hosts[index];
            let Intent::March(march) = std::mem::replace(&mut host.intent, Intent::Defend) else { continue };
            let (army, path) = (&mut host.army, &march.journey.path);
            // A6: an army that is met head-on fights in the open, even at the gate of its own fort.
            let met = host.met;
            if path.steps.is_empty() && !met {
                army.hidden &= march.sneaking;
            } else {
                army.at = path.end();
                army.hidden = march.sneaking && !self.board.is_friendly(army.faction, army.at);
                army.inside = !(army.hidden || march.then_patrol || met)
                    && self.board.has_friendly_fort(army.faction, army.at)
                    && !self.start.is_besieged(army.at);
            }
            if march.then_patrol && !army.hidden && !army.inside {
                (host.intent, army.standing) = (Intent::Patrol, Some(StandingOrder::Patrol));
            }
            army.standing.take_if(|&mut order| order == StandingOrder::Travel(army.at));
            host.entrance =
                if number == 2 && !path.steps.is_empty() { Entrance::Attacking } else { Entrance::Standing };
            let event = self.account(&self.hosts[index].army, march, number);
            self.events.push(event);
        }
    }

    fn account(&self, army: &Army, march: March, wave: u8) -> Event {
        let (path, place) = (&march.journey.path, |place| self.setting.place_key(place));
        let (faction, army, from) = (self.setting.faction_key(army.faction), army.id.clone(), place(path.from));
        match march.journey.stop {
            Some(stopped) if path.steps.is_empty() => {
                Event::Halted { army, faction, at: from, to: place(march.goal), stopped }
            }
            stopped => {
                let entered = path.steps.iter().map(|step| place(step.to)).collect();
                Event::Moved(Moved {
                    army,
                    faction,
                    from,
                    path: entered,
                    cost: path.cost(),
                    wave,
                    sneaking: march.sneaking,
                    stopped,
                })
            }
        }
    }
}

//! D1, D2: couriers ride once the armies have come to rest, and may be taken on the way.

use std::collections::BTreeMap;

use super::{Turn, event::Event};
use crate::{
    model::{ArmiesByPlace, Despatch, FactionId, PlaceId, Rulings},
    rules::{headquarters, way_of_a_courier},
};

/// Where a turn leaves a courier.
#[derive(Clone, Copy)]
enum Ride {
    RidesOn(PlaceId),
    /// With whoever took him, if it was not his journey's end.
    Ends(PlaceId, Option<FactionId>),
    /// The receiver has nothing left, or no way leads there.
    Lost,
}

impl Turn<'_> {
    pub(super) fn carry_despatches(&mut self, rulings: &Rulings) {
        if self.setting.rules.couriers == 0 {
            return;
        }
        self.send_despatches(rulings);
        let forces = self.in_the_way();
        for from in self.setting.factions.ids() {
            // Despatches of one turn to one faction share a courier, so that copies gain nothing.
            let mut rides = BTreeMap::new();
            for despatch in std::mem::take(&mut self.realms[from].despatches) {
                let Despatch { to, written, at, .. } = despatch;
                match *rides
                    .entry((to, written, at))
                    .or_insert_with(|| self.ride(from, &despatch, &forces))
                {
                    Ride::RidesOn(at) => {
                        self.realms[from].despatches.push(Despatch { at, ..despatch })
                    }
                    Ride::Ends(at, captor) => {
                        let [from, to] = [from, to].map(|end| self.setting.faction_key(end));
                        let (at, captor) = (
                            self.setting.place_key(at),
                            captor.map(|one| self.setting.faction_key(one)),
                        );
                        self.events.push(Event::Despatch {
                            despatch: despatch.id,
                            from,
                            to,
                            written,
                            at,
                            captor,
                        });
                    }
                    Ride::Lost => self.events.push(Event::DespatchLost { despatch: despatch.id }),
                }
            }
        }
    }

    /// They set out from where their writer was when the turn opened.
    fn send_despatches(&mut self, rulings: &Rulings) {
        let (start, mut homes) = (self.start, BTreeMap::new());
        for (id, &[from, to]) in &rulings.despatches {
            match *homes
                .entry(from)
                .or_insert_with(|| headquarters(&start.board, from, start.armies_of(from).iter()))
            {
                Some(at) => self.realms[from].despatches.push(Despatch {
                    id: id.clone(),
                    to,
                    written: start.turn(),
                    at,
                }),
                None => self.events.push(Event::DespatchLost { despatch: id.clone() }),
            }
        }
    }

    fn ride(
        &self,
        from: FactionId,
        &Despatch { to, written, at, .. }: &Despatch,
        forces: &ArmiesByPlace,
    ) -> Ride {
        let (setting, rules) = (self.setting, &self.setting.rules);
        // The receiver's own side lets him through, even at war with the sender.
        let enemy_at = |place| {
            let enemies = self
                .enemies_at(forces, place, from)
                .filter(|army| !self.board.friends(army.faction, to));
            enemies.max_by_key(|army| army.numbers()).map(|army| army.faction)
        };
        let receivers = self.armies.iter().map(|one| &one.army).filter(|army| army.faction == to);
        let way = headquarters(&self.board, to, receivers).and_then(|goal| {
            way_of_a_courier(setting, [at, goal], |place| enemy_at(place).is_some())
        });
        let Some(way) = way else { return Ride::Lost };
        let entered = &way[..way.len().min(rules.couriers.into())];
        let ends = [from, to].map(|end| &**setting.factions.key(end));
        let captor_at = |place| {
            let subject = [setting.map.places.key(place), ends[0], ends[1], &written.to_string()];
            let captor = enemy_at(place).filter(|_| {
                self.seed.dice("courier", &subject).percent(rules.risk_to_couriers())
            })?;
            Some(Ride::Ends(place, Some(captor)))
        };
        let setting_out = (written == self.start.turn()).then_some(at);
        let last = entered.last().copied().unwrap_or(at);
        let unharmed =
            if entered.len() == way.len() { Ride::Ends(last, None) } else { Ride::RidesOn(last) };
        setting_out
            .into_iter()
            .chain(entered.iter().copied())
            .find_map(captor_at)
            .unwrap_or(unharmed)
    }
}

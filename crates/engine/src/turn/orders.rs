//! The first step: the GM's rulings, the transfers, and a second check of every order, each
//! faction's from what it knows.

use super::{
    Orders, Turn, TurnArmy,
    event::{Event, Reason},
};
use crate::{
    model::{
        Army, CargoMoved, FactionId, FactionStatus, Good, Goods, Key, Rulings, Setting, SquadSpec,
    },
    orders::{Force, Handover, Intent, March, Marked, Marshalled, Passage, marshal},
    view::View,
};

impl Turn<'_> {
    pub(super) fn take_orders(&mut self, orders: &Orders, rulings: &Rulings) {
        for army in self.start.armies() {
            self.events.extend(
                rulings.bonuses.get(&army.id).map(|&points| bonus(army, points, self.setting)),
            );
        }
        for faction in self.setting.factions.ids() {
            let is_in = self.board.statuses[faction] == FactionStatus::Playing;
            let text = orders.get(&faction).filter(|_| is_in).map_or("", String::as_str);
            let mut marshalled =
                marshal(&View::ruled(self.start, Some(faction), rulings), text, self.engine);
            self.try_the_ground(faction, &mut marshalled.forces, rulings);
            self.enrol(faction, marshalled);
        }
        let is_settled = |id: &str| {
            let ended = self.events.iter().any(
                |event| matches!(event, Event::RouteEnded { route, .. } if &*route.route == id),
            );
            ended || self.routes.iter().any(|route| &*route.id == id && route.is_approved())
        };
        let unused: Vec<_> = rulings.routes_named().filter(|id| !is_settled(id)).collect();
        self.events
            .extend(unused.into_iter().map(|id| Event::RouteRulingUnused { route: id.into() }));
    }

    fn enrol(&mut self, faction: FactionId, marshalled: Marshalled) {
        let key = self.setting.factions.key(faction);
        self.events.extend(marshalled.checked.refused.into_iter().map(
            |Marked { what, rule, line, text, .. }| Event::Refused {
                faction: key.clone(),
                line,
                text,
                reason: Reason::Fact(what),
                rule: rule.map(str::to_owned),
            },
        ));
        self.events.extend(marshalled.route_news.into_iter().map(Event::from));
        for handover in marshalled.handovers {
            self.log_handover(faction, handover);
        }
        for Force { army, intent } in marshalled.forces {
            if let Intent::March(March { passage: Passage::River(river), .. }) = &intent
                && let Some(points @ 1..) = river.granted
            {
                self.events.push(bonus(&army, points, self.setting));
            }
            self.armies.push(TurnArmy::new(army, intent));
        }
        self.faction_orders.push(marshalled.faction_orders);
        self.musters[faction] = marshalled.muster;
        self.routes.extend(marshalled.routes);
        self.stores.extend(marshalled.stores);
        self.named_sides
            .extend(marshalled.sides.into_iter().map(|(village, side)| (faction, village, side)));
    }

    pub(super) fn log_cargo(
        &mut self,
        army: &Key,
        owner: FactionId,
        goods: &Goods,
        moved: &CargoMoved,
    ) {
        for (good, amount) in goods.iter() {
            let good = (good != Good::PLAIN).then(|| self.setting.good_key(good).into());
            let (army, faction, moved) =
                (army.clone(), self.setting.faction_key(owner), moved.clone());
            self.events.push(Event::Cargo { army, faction, amount, good, moved });
        }
    }

    fn log_handover(&mut self, owner: FactionId, handover: Handover) {
        let faction = self.setting.factions.key(owner);
        match handover {
            Handover::Cargo { army, goods, moved } => self.log_cargo(&army, owner, &goods, &moved),
            Handover::Disbanded { army, commander, squads } => {
                let commander = commander.map(|unit| self.setting.units.key(unit).clone());
                let squads = SquadSpec::all(&squads, self.setting);
                self.events.push(Event::Disbanded {
                    army,
                    faction: faction.clone(),
                    commander,
                    squads,
                    settled: None,
                });
            }
            Handover::Formation { .. } | Handover::Name { .. } => {}
            Handover::Sale { .. } | Handover::Gift { .. } | Handover::Refuge { .. } => {
                self.undertakings.push(handover)
            }
            Handover::Troops { army, to, troops, detached } => {
                self.events.extend(troops.into_iter().map(|(unit, count)| {
                    let unit = self.setting.units.key(unit).clone();
                    Event::Gave {
                        army: army.clone(),
                        faction: faction.clone(),
                        to: to.clone(),
                        unit,
                        count,
                        detached,
                    }
                }))
            }
        }
    }
}

fn bonus(army: &Army, points: u16, setting: &Setting) -> Event {
    Event::Bonus { army: army.id.clone(), faction: setting.faction_key(army.faction), points }
}

//! W2, C1: loading and unloading troops and cargo. Like other transfers, it happens before anybody moves.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Note,
    parse::Troops,
    tokens::{Token, span},
    transfer::{Roster, Transferred},
};
use crate::{
    Key,
    event::{CargoMoved, Event},
    waterways::LARGEST_CARGO,
};

pub(super) enum Goods {
    Troops(Troops),
    /// Every squad that is not a vessel.
    Passengers(Range<usize>),
    /// `None` is as much as there is, or as will fit.
    Cargo(Option<u64>, Range<usize>),
}

pub(super) enum Handling<'t> {
    /// Without an army to take from, cargo comes from a village.
    Load {
        goods: Goods,
        from: Option<&'t [Token<'t>]>,
    },
    /// Without an army to give to, troops form a new one and cargo goes to a village.
    Unload {
        goods: Goods,
        to: Option<&'t [Token<'t>]>,
    },
    Dump(Option<u64>, Range<usize>),
}

impl Roster<'_> {
    pub fn handle(&mut self, fleet: usize, id: &Token, handling: &Handling) -> Result<Transferred, Note> {
        if !self.armies[fleet].is_fleet(self.view.setting()) {
            return Err(Note::new(
                id.span.clone(),
                format!("{} has no vessels; armies use `give` and `detach`", id.text),
            ));
        }
        match handling {
            Handling::Load { goods, from: Some(words) } => self.embark(self.find(words)?, fleet, goods, span(words)),
            Handling::Load { goods: Goods::Cargo(amount, span), from: None } => self.load(fleet, *amount, span),
            Handling::Load { .. } => {
                Err(Note::new(id.span.clone(), "say which army the troops come from: add `from ARMY`"))
            }
            Handling::Unload { goods, to: Some(words) } => self.hand_over(fleet, self.find(words)?, goods, span(words)),
            Handling::Unload { goods: Goods::Cargo(amount, span), to: None } => self.unload(fleet, *amount, span),
            Handling::Unload { goods, to: None } => self.detach(fleet, &self.troops_in(fleet, goods)?),
            Handling::Dump(amount, span) => {
                let amount = self.part_of(self.armies[fleet].cargo, *amount, &self.armies[fleet].id, span)?;
                self.armies[fleet].cargo -= amount;
                Ok(self.log_cargo(fleet, amount, CargoMoved::Dumped, format!("dumps {amount} cargo")))
            }
        }
    }

    /// `give`, for troops or cargo. `other` is where the line names the second army.
    pub fn hand_over(
        &mut self,
        from: usize,
        to: usize,
        goods: &Goods,
        other: Range<usize>,
    ) -> Result<Transferred, Note> {
        let Goods::Cargo(amount, span) = goods else {
            return self.give(from, to, &self.troops_in(from, goods)?, other);
        };
        self.check_contact(from, to, &other)?;
        let amount = self.part_of(self.armies[from].cargo, *amount, &self.armies[from].id, span)?;
        self.check_room(to, amount, span)?;
        self.armies[from].cargo -= amount;
        self.armies[to].cargo += amount;
        let taker = self.armies[to].id.clone();
        Ok(self.log_cargo(
            from,
            amount,
            CargoMoved::Given { to: taker.clone() },
            format!("gives {amount} cargo to {taker}"),
        ))
    }

    /// Unlike `give`, loading refuses to overload the fleet.
    fn embark(&mut self, from: usize, fleet: usize, goods: &Goods, other: Range<usize>) -> Result<Transferred, Note> {
        if !matches!(goods, Goods::Cargo(..)) {
            self.check_contact(from, fleet, &other)?;
            let units = &self.view.setting().units;
            let boarding = self.troops_in(from, goods)?.into_iter().filter(|troops| !units[troops.unit].is_vessel());
            let count = boarding.map(|troops| troops.count.unwrap_or_else(|| self.count_in(from, troops.unit))).sum();
            self.check_room(fleet, count, &other)?;
        }
        let mut done = self.hand_over(from, fleet, goods, other.clone())?;
        let ashore = &self.armies[from];
        if matches!(goods, Goods::Passengers(_)) && ashore.commander.is_some() {
            let reason =
                format!("the commander of {0} stays behind; to go along, `give` the vessels to {0} instead", ashore.id);
            done.warning = Some(Note::new(other, reason));
        }
        Ok(done)
    }

    fn load(&mut self, fleet: usize, amount: Option<u64>, span: &Range<usize>) -> Result<Transferred, Note> {
        let (village, name) = self.quay(fleet, span)?;
        let in_store = self.stores.get(&village).copied().unwrap_or(0);
        let amount =
            self.part_of(in_store, amount.or(Some(self.room(fleet).clamp(1, in_store.max(1)))), &name, span)?;
        self.check_room(fleet, amount, span)?;
        self.stores.insert(village.clone(), in_store - amount);
        self.armies[fleet].cargo += amount;
        Ok(self.log_cargo(fleet, amount, CargoMoved::Loaded { village }, format!("loads {amount} cargo at {name}")))
    }

    fn unload(&mut self, fleet: usize, amount: Option<u64>, span: &Range<usize>) -> Result<Transferred, Note> {
        let amount = self.part_of(self.armies[fleet].cargo, amount, &self.armies[fleet].id, span)?;
        let (village, name) = self.quay(fleet, span)?;
        let in_store = self.stores.entry(village.clone()).or_default();
        if *in_store + amount > LARGEST_CARGO {
            return Err(Note::new(span.clone(), format!("a village stores at most {LARGEST_CARGO} cargo")));
        }
        *in_store += amount;
        self.armies[fleet].cargo -= amount;
        Ok(self.log_cargo(fleet, amount, CargoMoved::Unloaded { village }, format!("unloads {amount} cargo at {name}")))
    }

    /// The id and name of the faction's own village where a fleet lies.
    fn quay(&self, fleet: usize, span: &Range<usize>) -> Result<(Key, String), Note> {
        let fleet = &self.armies[fleet];
        if self.view.is_besieged(fleet) {
            return Err(Note::new(span.clone(), "nothing passes through the walls of a besieged fort"));
        }
        let village = self.view.board.villages_at(fleet.at).find(|village| village.faction == fleet.faction);
        let nowhere = || {
            Note::new(
                span.clone(),
                "cargo is stored only in your own villages; elsewhere it can only be given or dumped",
            )
        };
        village.map(|village| (village.id.clone(), village.name.clone())).ok_or_else(nowhere)
    }

    fn troops_in(&self, army: usize, goods: &Goods) -> Result<Vec<Troops>, Note> {
        let span = match goods {
            Goods::Troops(troops) => return Ok(vec![troops.clone()]),
            Goods::Passengers(span) | Goods::Cargo(_, span) => span,
        };
        let (army, units) = (&self.armies[army], &self.view.setting().units);
        let aboard: BTreeSet<_> =
            army.squads.iter().map(|squad| squad.unit).filter(|&unit| !units[unit].is_vessel()).collect();
        let troops: Vec<_> = aboard.into_iter().map(|unit| Troops { unit, count: None, span: span.clone() }).collect();
        if troops.is_empty() {
            Err(Note::new(span.clone(), format!("{} has no troops in its squads", army.id)))
        } else {
            Ok(troops)
        }
    }

    fn part_of(&self, present: u64, wanted: Option<u64>, holder: &str, span: &Range<usize>) -> Result<u64, Note> {
        match wanted.unwrap_or(present) {
            _ if present == 0 => Err(Note::new(span.clone(), format!("{holder} has no cargo"))),
            wanted if wanted > present => Err(Note::new(span.clone(), format!("{holder} has only {present} cargo"))),
            wanted => Ok(wanted),
        }
    }

    fn room(&self, fleet: usize) -> u64 {
        let (fleet, setting) = (&self.armies[fleet], self.view.setting());
        fleet.capacity(setting).min(LARGEST_CARGO).saturating_sub(fleet.load(setting))
    }

    fn check_room(&self, fleet: usize, wanted: u64, span: &Range<usize>) -> Result<(), Note> {
        let (id, room) = (&self.armies[fleet].id, self.room(fleet));
        if wanted <= room {
            Ok(())
        } else {
            Err(Note::new(span.clone(), format!("{id} has room for {room}, not {wanted}")))
        }
    }

    fn log_cargo(&mut self, fleet: usize, amount: u64, moved: CargoMoved, effect: String) -> Transferred {
        let army = &self.armies[fleet];
        let faction = self.view.setting().faction_key(army.faction);
        self.transfers.push(Event::Cargo { army: army.id.clone(), faction, amount, moved });
        Transferred { army: army.id.clone(), effect, warning: None }
    }
}

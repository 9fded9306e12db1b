//! W2, C1: `load`, `unload` and `dump`, of troops or cargo. Like other transfers, they happen
//! before anybody moves.

use super::transfers::{TransferRefusal, TransferWarning, all_of, count_of};
use crate::{
    model::{Army, CargoMoved, Depot, Good, Goods, Key, LARGEST_CARGO},
    orders::{
        checked::Done,
        names::{Parser, Troops, positive},
        remarks::{Caution, Objection},
        roster::{Handover, Roster},
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Span, Token, span},
        verbs::{Clause, Needs, Verb},
    },
    view::View,
};

pub(super) const CARGO_VERBS: &[Verb] = &[
    Verb::transfer("load", load).written(&["load ARMY", "load 20 cargo"]).needing(Needs::Carriers),
    Verb::transfer("unload", unload)
        .written(&["unload troops", "unload 20 cargo"])
        .needing(Needs::Carriers),
    Verb::transfer("dump", dump).written(&["dump 20 cargo"]).needing(Needs::Carriers).destructive(),
];

pub(crate) enum Consignment {
    Troops(Troops),
    /// Every squad that is not a vessel.
    Passengers(Span),
    Cargo(Portion),
}

/// Some goods, as an order asks for them.
pub(crate) struct Portion {
    /// `None` is `cargo`: goods of any kind.
    pub good: Option<Good>,
    /// `None` is as much as there is, or as will fit.
    pub amount: Option<u64>,
    pub span: Span,
}

impl Portion {
    fn is_of(&self, good: Good) -> bool {
        self.good.is_none_or(|only| only == good)
    }

    /// Takes it out of somebody's goods, of which it must be no more than all.
    pub fn taken_from(&self, goods: &mut Goods, holder: &str) -> Result<Goods, Objection> {
        let present: u64 =
            goods.iter().filter(|&(good, _)| self.is_of(good)).map(|(_, amount)| amount).sum();
        let wanted = self.amount.unwrap_or(present);
        if present == 0 || wanted > present {
            let refusal = CargoRefusal::TooLittleCargo {
                holder: holder.to_owned(),
                present,
                good: self.good,
            };
            return Err(Objection::new(self.span.clone(), refusal));
        }
        Ok(goods.take(wanted, |good| self.is_of(good)))
    }
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum CargoRefusal {
    LoadUsage,
    UnloadUsage,
    DumpUsage,
    NoAmountOfCargo,
    NoVessels {
        army: String,
    },
    NoArmyToLoad,
    StoreIsFull,
    NoStoreHere,
    WaresGoByWater,
    NoPassengers {
        army: Key,
    },
    /// The holder is an army's id, or a store's name.
    TooLittleCargo {
        holder: String,
        present: u64,
        good: Option<Good>,
    },
    NoRoomAboard {
        fleet: Key,
        room: u64,
        wanted: u64,
    },
}

/// `load ARMY`, or `load WHAT [from ARMY]`. Without an army to take from, cargo comes from a
/// village.
fn load(
    roster: &mut Roster,
    parser: &Parser,
    fleet: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let (goods, from) = match split_at_last("from", clause.words) {
        (army @ [word], None) if parser.kind_of_goods(word).is_none() => {
            (Consignment::Passengers(span(army)), Some(army))
        }
        (what @ [_, ..], from @ (None | Some([_, ..]))) => (parser.goods(what)?, from),
        _ => return Err(clause.objection(CargoRefusal::LoadUsage)),
    };
    roster.as_a_carrier(fleet, clause, &goods, |roster| match (&goods, from) {
        (_, Some(army)) => roster.embark(roster.find(army)?, fleet, &goods, span(army)),
        (Consignment::Cargo(portion), None) => roster.load_cargo(fleet, portion),
        (Consignment::Troops(_) | Consignment::Passengers(_), None) => {
            Err(Objection::new(clause.army.span.clone(), CargoRefusal::NoArmyToLoad))
        }
    })
}

/// `unload WHAT [to ARMY]`. Without an army to give to, troops form a new one and cargo goes to a
/// village.
fn unload(
    roster: &mut Roster,
    parser: &Parser,
    fleet: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let (what @ [_, ..], to @ (None | Some([_, ..]))) = split_at_last("to", clause.words) else {
        return Err(clause.objection(CargoRefusal::UnloadUsage));
    };
    let goods = parser.goods(what)?;
    roster.as_a_carrier(fleet, clause, &goods, |roster| match (&goods, to) {
        (_, Some(army)) => roster.hand_over(fleet, roster.find(army)?, &goods, span(army)),
        (Consignment::Cargo(portion), None) => roster.unload_cargo(fleet, portion),
        (Consignment::Troops(_) | Consignment::Passengers(_), None) => {
            roster.detach(fleet, &roster.troops_in(fleet, &goods)?)
        }
    })
}

fn dump(
    roster: &mut Roster,
    parser: &Parser,
    fleet: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let goods = match split_at_last("to", clause.words) {
        (what @ [_, ..], None) => parser.goods(what)?,
        _ => return Err(clause.objection(CargoRefusal::DumpUsage)),
    };
    let Consignment::Cargo(portion) = &goods else {
        return Err(clause.objection(CargoRefusal::DumpUsage));
    };
    roster.as_a_carrier(fleet, clause, &goods, |roster| {
        let dumped = roster.part_of_cargo(fleet, portion)?;
        Ok(roster.part_with(fleet, dumped, CargoMoved::Dumped))
    })
}

fn split_at_last<'t>(
    keyword: &str,
    words: &'t [Token<'t>],
) -> (&'t [Token<'t>], Option<&'t [Token<'t>]>) {
    let at = words.iter().rposition(|word| word.is(keyword));
    at.map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])))
}

impl Parser<'_> {
    /// `10 archer`, `troops`, `20 food` or `all cargo`.
    pub fn goods(&self, words: &[Token]) -> Result<Consignment, Objection> {
        let is_all = |amount: &[Token]| amount.iter().all(|word| word.is("all"));
        let cargo =
            |good, amount| Ok(Consignment::Cargo(Portion { good, amount, span: span(words) }));
        match words {
            [amount @ .., troops] if self.is_word(troops, "troops") && is_all(amount) => {
                Ok(Consignment::Passengers(span(words)))
            }
            [amount @ .., kind]
                if let Some(good) = self.kind_of_goods(kind).filter(|_| is_all(amount)) =>
            {
                cargo(good, None)
            }
            [amount, kind] if let Some(good) = self.kind_of_goods(kind) => match positive(amount) {
                Some(amount) => cargo(good, Some(amount)),
                None => Err(Objection::new(amount.span.clone(), CargoRefusal::NoAmountOfCargo)),
            },
            _ => self.troops(words).map(Consignment::Troops),
        }
    }

    /// `Some(None)` for `cargo`, which is goods of any kind.
    fn kind_of_goods(&self, word: &Token) -> Option<Option<Good>> {
        if self.is_word(word, "cargo") {
            Some(None)
        } else {
            self.board.setting.good_named(word.text).map(Some)
        }
    }

    fn is_word(&self, word: &Token, keyword: &str) -> bool {
        word.is(keyword) && self.board.setting.units.find(keyword).is_none()
    }
}

impl Roster<'_> {
    /// `give`, for troops or cargo. `other` is where the line names the second army.
    pub fn hand_over(
        &mut self,
        from: usize,
        to: usize,
        goods: &Consignment,
        other: Span,
    ) -> Result<Done, Objection> {
        let Consignment::Cargo(portion) = goods else {
            return self.give(from, to, &self.troops_in(from, goods)?, other);
        };
        self.check_contact(from, to, &other)?;
        let given = self.part_of_cargo(from, portion)?;
        self.take_aboard(to, &given, &portion.span)?;
        Ok(self.part_with(from, given, CargoMoved::Given { to: self.armies[to].id.clone() }))
    }

    /// Does what only a fleet can or, with goods, a wagon train too.
    fn as_a_carrier(
        &mut self,
        carrier: usize,
        Clause { army, .. }: Clause,
        goods: &Consignment,
        deed: impl FnOnce(&mut Self) -> Result<Done, Objection>,
    ) -> Result<Done, Objection> {
        let (carrier, setting) = (&self.armies[carrier], self.view.setting());
        let can = carrier.is_fleet(setting)
            || (matches!(goods, Consignment::Cargo(_)) && carrier.is_carrier(setting));
        let no_vessels = || {
            Objection::new(
                army.span.clone(),
                CargoRefusal::NoVessels { army: army.text.to_owned() },
            )
        };
        if can { deed(self) } else { Err(no_vessels()) }.map_err(|objection| objection.under("W2"))
    }

    /// Unlike `give`, loading refuses to overload the fleet.
    fn embark(
        &mut self,
        from: usize,
        fleet: usize,
        goods: &Consignment,
        other: Span,
    ) -> Result<Done, Objection> {
        if !matches!(goods, Consignment::Cargo(..)) {
            self.check_contact(from, fleet, &other)?;
            let (units, ashore) = (&self.view.setting().units, &self.armies[from].squads);
            let boarding = self
                .troops_in(from, goods)?
                .into_iter()
                .filter(|troops| !units[troops.unit].is_vessel());
            let count = boarding
                .map(|troops| troops.count.unwrap_or_else(|| count_of(ashore, troops.unit)))
                .sum();
            self.check_room(fleet, count, &other)?;
        }
        let mut done = self.hand_over(from, fleet, goods, other.clone())?;
        let ashore = &self.armies[from];
        if matches!(goods, Consignment::Passengers(_)) && ashore.commander.is_some() {
            done.warning = Some(Caution::new(
                other,
                TransferWarning::CommanderStaysAshore { army: ashore.id.clone() },
            ));
        }
        Ok(done)
    }

    /// From the first store there that has any.
    fn load_cargo(&mut self, carrier: usize, portion: &Portion) -> Result<Done, Objection> {
        let (army, board) = (&self.armies[carrier], self.view.board);
        let has_any = |depot: &Depot| {
            self.stores
                .get(depot)
                .is_some_and(|store| store.iter().any(|(good, _)| portion.is_of(good)))
        };
        let depot = self.depot(carrier, &portion.span, has_any)?;
        let mut store = self.stores.get(&depot).cloned().unwrap_or_default();
        // `cargo` passes over what the army can't carry, and a name is told why not.
        let left = store
            .take(u64::MAX, |good| portion.good.is_none() && !army.can_carry(good, &board.setting));
        let there: u64 =
            store.iter().filter(|&(good, _)| portion.is_of(good)).map(|(_, amount)| amount).sum();
        let amount = portion.amount.or(Some(army.room(&board.setting).clamp(1, there.max(1))));
        let loaded = Portion { amount, span: portion.span.clone(), ..*portion }
            .taken_from(&mut store, &board.depot_name(&depot))?;
        self.take_aboard(carrier, &loaded, &portion.span)?;
        store.add_all(&left);
        let moved = CargoMoved::loaded(&depot, &board.setting);
        self.stores.insert(depot, store);
        Ok(self.record(Handover::Cargo {
            army: self.armies[carrier].id.clone(),
            goods: loaded,
            moved,
        }))
    }

    /// Food goes to a fort for choice, and anything else to a village.
    fn unload_cargo(&mut self, carrier: usize, portion: &Portion) -> Result<Done, Objection> {
        let goods = self.part_of_cargo(carrier, portion)?;
        let suits =
            |depot: &Depot| matches!(depot, Depot::Fort(_)) == (portion.good == Some(Good::FOOD));
        let depot = match self.depot(carrier, &portion.span, suits) {
            Ok(depot) => depot,
            Err(objection) => return self.store_with_an_ally(carrier, goods).ok_or(objection),
        };
        let store = self.stores.entry(depot.clone()).or_default();
        if store.total() + goods.total() > LARGEST_CARGO {
            return Err(Objection::new(portion.span.clone(), CargoRefusal::StoreIsFull));
        }
        store.add_all(&goods);
        Ok(self.part_with(carrier, goods, CargoMoved::unloaded(&depot, self.view.setting())))
    }

    /// One of the faction's own stores where an army stands: one that suits, if any does.
    fn depot(
        &self,
        army: usize,
        span: &Span,
        suits: impl Fn(&Depot) -> bool,
    ) -> Result<Depot, Objection> {
        let army = &self.armies[army];
        let depot = depots_open_to(self.view, army).min_by_key(|depot| !suits(depot));
        depot.ok_or_else(|| match self.view.is_besieged(army) {
            true => Objection::new(span.clone(), TransferRefusal::ThroughWalls),
            false => Objection::new(span.clone(), CargoRefusal::NoStoreHere),
        })
    }

    pub fn troops_in(&self, army: usize, goods: &Consignment) -> Result<Vec<Troops>, Objection> {
        let span = match goods {
            Consignment::Troops(troops) => return Ok(vec![troops.clone()]),
            Consignment::Passengers(span) | Consignment::Cargo(Portion { span, .. }) => span,
        };
        let (army, units) = (&self.armies[army], &self.view.setting().units);
        let troops = all_of(
            army.squads.iter().map(|squad| squad.unit).filter(|&unit| !units[unit].is_vessel()),
            span,
        );
        if troops.is_empty() {
            return Err(Objection::new(
                span.clone(),
                CargoRefusal::NoPassengers { army: army.id.clone() },
            ));
        }
        Ok(troops)
    }

    /// It stays aboard.
    pub fn part_of_cargo(&self, carrier: usize, portion: &Portion) -> Result<Goods, Objection> {
        let Army { id, cargo, .. } = &self.armies[carrier];
        portion.taken_from(&mut cargo.clone(), id)
    }

    fn take_aboard(&mut self, carrier: usize, goods: &Goods, span: &Span) -> Result<(), Objection> {
        self.check_room(carrier, goods.total(), span)?;
        if goods.iter().any(|(good, _)| !self.armies[carrier].can_carry(good, self.view.setting()))
        {
            return Err(Objection::new(span.clone(), CargoRefusal::WaresGoByWater).under("P1"));
        }
        self.armies[carrier].cargo.add_all(goods);
        Ok(())
    }

    fn check_room(&self, carrier: usize, wanted: u64, span: &Span) -> Result<(), Objection> {
        let (army, room) = (&self.armies[carrier], self.armies[carrier].room(self.view.setting()));
        let refusal = || CargoRefusal::NoRoomAboard { fleet: army.id.clone(), room, wanted };
        if wanted <= room { Ok(()) } else { Err(Objection::new(span.clone(), refusal())) }
    }

    fn part_with(&mut self, carrier: usize, goods: Goods, moved: CargoMoved) -> Done {
        let army = &mut self.armies[carrier];
        goods.iter().for_each(|(good, amount)| drop(army.cargo.take_of(good, amount)));
        let army = army.id.clone();
        self.record(Handover::Cargo { army, goods, moved })
    }
}

/// The faction's own stores that an army can get at. Nothing passes through the walls of a besieged
/// fort.
pub(super) fn depots_open_to(view: &View, army: &Army) -> impl Iterator<Item = Depot> {
    let is_siege = view.enemies_in_the_way(army.at).next().is_some();
    let is_open = move |depot: &Depot| !is_siege || matches!(depot, Depot::Fort(_)) == army.inside;
    let own = view.board.depots_at(army.at).filter(|&(_, holder)| holder == army.faction);
    own.map(|(depot, _)| depot).filter(is_open)
}

impl Suggestions<'_> {
    pub fn cargo(&self, carrier: &Army) -> Vec<Suggestion> {
        let setting = self.view.setting();
        let mut kinds = Vec::from_iter(setting.goods().map(|good| setting.good_key(good)));
        kinds.extend(kinds.is_empty().then_some("cargo"));
        kinds.retain(|_| carrier.is_carrier(setting));
        let all = |verb, after| {
            Suggestion::with_blank(
                ChoiceKind::Transfer,
                format!("{} {verb} ", carrier.id),
                "all",
                after,
            )
        };
        let of_kind = |kind| {
            let alone =
                ["load", "unload", "sell", "dump"].map(|verb| all(verb, format!(" {kind}")));
            let gifts = self
                .companions(carrier)
                .into_iter()
                .map(|other| all("give", format!(" {kind} to {other}")));
            Vec::from_iter(alone.into_iter().chain(gifts))
        };
        kinds.into_iter().flat_map(of_kind).collect()
    }
}

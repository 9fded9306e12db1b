//! One plan in the making: who has been told what, and what is left to give out.

use std::{collections::BTreeSet, fmt};

use foldhash::HashMap;

use super::{
    columns::Column,
    larder::Larder,
    survey::{Outlook, Survey},
    temper::Temper,
};
use crate::{
    model::{Army, Few, Location, Muster, PlaceId, Series, Setting, Squad, Trait, UnitId},
    view::View,
};

/// In gold: the prize of a place that would stop a rival's count.
const DESPERATE: u64 = 2_000;

#[derive(Clone)]
pub(super) struct General<'a> {
    pub survey: &'a Survey<'a>,
    pub view: &'a View<'a>,
    pub setting: &'a Setting,
    pub larder: Larder<'a>,
    /// Those that have no order yet. The carriers have no troops with them.
    pub idle: Vec<Column>,
    pub carriers: Vec<Army>,
    /// How many have been ordered where, which counts towards what a place can raise.
    pub carriers_bought: Vec<(PlaceId, u64)>,
    pub duties: Vec<Duty>,
    /// The power that will end the turn in the field of each place.
    posted: HashMap<PlaceId, u64>,
    /// Where the main body ends the turn, and so where recruits are wanted.
    pub front: Option<Location>,
    pub gold: u64,
    muster: Muster,
    /// How many it will have, which counts towards its cap.
    pub armies: usize,
    pub lines: String,
}

/// A column that has been given a place. Its order is written last, once it is known who is with
/// it.
#[derive(Clone)]
pub(super) struct Duty {
    pub column: Column,
    pub to: PlaceId,
    pub is_to_fight: bool,
}

impl<'a> General<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        let view = survey.view;
        let (idle, carriers, carriers_bought, duties, posted, front, lines) = Default::default();
        Self {
            survey,
            view,
            setting: view.setting(),
            larder: Larder::new(view.board, &survey.supply),
            idle,
            carriers,
            carriers_bought,
            duties,
            posted,
            front,
            gold: view.treasury,
            muster: view.muster,
            armies: view.armies.len(),
            lines,
        }
    }

    pub fn write(&mut self, line: fmt::Arguments) {
        self.lines += &format!("{line}\n");
    }

    pub fn posted(&self, place: PlaceId) -> u64 {
        self.posted.get(&place).copied().unwrap_or(0)
    }

    pub fn post(&mut self, column: Column, to: PlaceId, is_to_fight: bool) {
        *self.posted.entry(to).or_default() += column.power;
        self.larder.feed(&column.army, to);
        self.duties.push(Duty { column, to, is_to_fight });
    }

    /// For an army that stays where it is and works.
    pub fn set_to_work(&mut self, army: &Army, order: fmt::Arguments) {
        self.larder.feed(army, army.at);
        self.write(format_args!("{} {order}", army.id));
    }

    /// The power that it wants in a place, beyond what is there already.
    pub fn needed(&self, place: PlaceId, temper: Temper) -> u64 {
        let Outlook { enemy, garrison, threat, militia, prize, .. } = self.survey.places[place];
        // A garrison may sally.
        let wanted = ((enemy + garrison) * temper.margin + threat * temper.caution) / 100;
        // L4: a rival who is about to win must be fought at any odds.
        let wanted =
            if prize >= DESPERATE && self.survey.is_last_chance() { wanted / 2 } else { wanted };
        wanted.saturating_sub(militia + self.posted(place))
    }

    /// The position of the strongest idle column. Engineers count for much, since the rest can
    /// follow only where they go.
    pub fn main_body(&self) -> Option<usize> {
        let rank = |column: &Column| {
            column.power
                * if column.army.has_unit_with(Trait::Pontoon, self.setting) { 3 } else { 1 }
        };
        (0..self.idle.len()).max_by_key(|&index| rank(&self.idle[index]))
    }

    /// Wherever some idle column could end the turn.
    pub fn places_in_reach(&self) -> BTreeSet<PlaceId> {
        BTreeSet::from_iter(self.idle.iter().flat_map(|column| column.moves.keys().copied()))
    }

    pub fn pay(&mut self, cost: u64) -> bool {
        self.gold.checked_sub(cost).map(|left| self.gold = left).is_some()
    }

    pub fn has_room_for_an_army(&self) -> bool {
        self.armies < usize::from(self.setting.rules.economy.army_cap)
    }

    /// A new army with the id that the next `detach` or `unload` will give it.
    pub fn offshoot(&mut self, of: &Army) -> Army {
        self.armies += 1;
        of.offshoot(self.muster.next(Series::Army, self.setting.factions.key(of.faction)))
    }

    /// Takes so many of one unit type out of an army. `None` if it has no more than that, or at the
    /// cap.
    pub fn detach(&mut self, from: &mut Army, unit: UnitId, count: u64) -> Option<Army> {
        let mut rest = from.clone();
        let mut wanted = count;
        let squads = rest.lose(|squad| {
            let taken = if squad.unit == unit { wanted.min(squad.count) } else { 0 };
            wanted -= taken;
            taken
        });
        if wanted > 0 || rest.is_empty() || !self.has_room_for_an_army() {
            return None;
        }
        *from = rest;
        self.write(format_args!("{} detach {count} {}", from.id, self.survey.unit(unit)));
        Some(Army { squads, ..self.offshoot(from) })
    }

    /// The same from an idle column, if the troops could then get to a place.
    pub fn detach_for(
        &mut self,
        index: usize,
        unit: UnitId,
        count: u64,
        to: PlaceId,
    ) -> Option<Column> {
        let mut parent = self.idle[index].army.clone();
        let squads = Few::from([Squad { unit, count, morale_bonus: 0, skirmish: false }]);
        let mut column =
            Column::of(self.survey, Army { squads, ..parent.offshoot(parent.id.clone()) });
        if !column.can_reach(to) || parent.is_carrier(self.setting) {
            return None;
        }
        column.army = self.detach(&mut parent, unit, count)?;
        self.idle[index] = Column::of(self.survey, parent);
        Some(column)
    }
}

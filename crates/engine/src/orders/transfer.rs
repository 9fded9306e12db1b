//! G9, G4: moving troops between a faction's armies before anybody marches.

use std::collections::HashMap;

use super::{
    Hints, Note,
    parse::Troops,
    tokens::{Token, phrase, span, typed},
};
use crate::{
    UnitId, View,
    army::{Army, LARGEST_SQUAD, MOST_SQUADS, Muster, Squad},
    event::Event,
    words::{excerpt, fold, list, nearest},
};

/// Few enough to list in a message.
const FEW_ARMIES: usize = 8;

/// A faction's armies as the lines read so far have left them.
pub(super) struct Roster<'v> {
    view: &'v View<'v>,
    hints: &'v Hints,
    pub armies: Vec<Army>,
    pub muster: Muster,
    pub transfers: Vec<Event>,
    by_folded_id: HashMap<String, usize>,
}

impl<'v> Roster<'v> {
    pub fn new(view: &'v View<'v>, hints: &'v Hints) -> Self {
        let by_folded_id = view.armies.iter().enumerate().map(|(index, army)| (fold(&army.id), index)).collect();
        Self { view, hints, armies: view.armies.to_vec(), muster: view.muster, transfers: Vec::new(), by_folded_id }
    }

    pub fn has(&self, word: &Token) -> bool {
        self.by_folded_id.contains_key(&fold(word.text))
    }

    /// V2: another faction's army gets the same answer as one that doesn't exist.
    pub fn find(&self, words: &[Token]) -> Result<usize, Note> {
        self.by_folded_id.get(&phrase(words)).copied().ok_or_else(|| {
            let ids = self.armies.iter().map(|army| &*army.id);
            let advice = if (1..=FEW_ARMIES).contains(&ids.len()) {
                format!("; you have {}", list(&Vec::from_iter(ids), "and"))
            } else {
                nearest(&typed(words), self.hints.among(ids))
                    .map(|id| format!("; did you mean `{id}`?"))
                    .unwrap_or_default()
            };
            Note::new(span(words), format!("you have no army `{}`{advice}", excerpt(&typed(words))))
        })
    }

    /// Returns what was done, in words, and any warning.
    pub fn give(&mut self, from: usize, troops: &Troops, receiver: &[Token]) -> Result<(String, Option<Note>), Note> {
        let (to, map) = (self.find(receiver)?, &self.view.setting().map);
        let (giver, taker) = (&self.armies[from], &self.armies[to]);
        let refuse = |reason: String| Err(Note::new(span(receiver), reason));
        if from == to {
            return refuse("an army can't give troops to itself".to_owned());
        }
        if giver.at != taker.at {
            let (here, there) = (map.label(giver.at), map.label(taker.at));
            return refuse(format!("{} is at {there}, not {here}, and troops change armies before any move", taker.id));
        }
        if self.view.is_besieged(giver) != self.view.is_besieged(taker) {
            return refuse("nothing passes through the walls of a besieged fort".to_owned());
        }
        let (kept, given) = self.split(from, troops)?;
        let Some(joined) = joined(&taker.squads, &given) else {
            return refuse(format!("an army has at most {MOST_SQUADS} squads, each of at most {LARGEST_SQUAD}"));
        };
        (self.armies[from].squads, self.armies[to].squads) = (kept, joined);
        let moved = self.record(from, to, &given, false);
        let taker = &mut self.armies[to];
        // N2: an army that gains unstealthy troops can't stay hidden.
        let exposed = taker.hidden && !taker.is_stealthy(self.view.setting());
        taker.hidden &= !exposed;
        let warning = exposed.then(|| format!("these troops are not stealthy, so {} comes out of hiding", taker.id));
        Ok((format!("gives {moved} to {}", taker.id), warning.map(|reason| Note::new(span(receiver), reason))))
    }

    pub fn detach(&mut self, from: usize, troops: &[Troops]) -> Result<String, Note> {
        let mut squads = Vec::new();
        for troops in troops {
            let (kept, given) = self.split(from, troops)?;
            self.armies[from].squads = kept;
            squads.extend(given);
        }
        let parent = &self.armies[from];
        let id = self.muster.next_id(self.view.setting().factions.key(parent.faction));
        let to = self.armies.len();
        self.by_folded_id.insert(fold(&id), to);
        self.armies.push(Army { id, commander: None, squads: squads.clone(), standing: None, ..parent.clone() });
        Ok(format!("detaches {} as the new army {}", self.record(from, to, &squads, true), self.armies[to].id))
    }

    /// The squads that an army would keep, and those that it would part with.
    fn split(&self, from: usize, troops: &Troops) -> Result<(Vec<Squad>, Vec<Squad>), Note> {
        let army = &self.armies[from];
        let present = count_of(&army.squads, troops.unit);
        let mut wanted = troops.count.unwrap_or(present);
        if present == 0 || wanted > present {
            let unit = self.view.setting().units.key(troops.unit);
            let has = if present == 0 { "no".to_owned() } else { format!("only {present}") };
            return Err(Note::new(troops.span.clone(), format!("{} has {has} {unit} in its squads", army.id)));
        }
        let (mut kept, mut given) = (Vec::new(), Vec::new());
        for &squad in &army.squads {
            let taken = if squad.unit == troops.unit { wanted.min(squad.count) } else { 0 };
            wanted -= taken;
            kept.extend((taken < squad.count).then_some(Squad { count: squad.count - taken, ..squad }));
            given.extend((taken > 0).then_some(Squad { count: taken, ..squad }));
        }
        Ok((kept, given))
    }

    /// Logs a transfer, and returns its troops in words.
    fn record(&mut self, from: usize, to: usize, squads: &[Squad], detached: bool) -> String {
        let setting = self.view.setting();
        let mut units: Vec<_> = squads.iter().map(|squad| squad.unit).collect();
        units.dedup();
        let mut parts = Vec::new();
        for unit in units {
            let (count, unit) = (count_of(squads, unit), setting.units.key(unit).clone());
            parts.push(format!("{count} {unit}"));
            let (army, to) = (self.armies[from].id.clone(), self.armies[to].id.clone());
            let faction = setting.faction_key(self.armies[from].faction);
            self.transfers.push(Event::Gave { army, faction, to, unit, count, detached });
        }
        list(&parts, "and")
    }
}

fn count_of(squads: &[Squad], unit: UnitId) -> u64 {
    squads.iter().filter(|squad| squad.unit == unit).map(|squad| squad.count).sum()
}

/// Newcomers fall in with a squad just like theirs. `None` if that would pass a limit.
fn joined(squads: &[Squad], newcomers: &[Squad]) -> Option<Vec<Squad>> {
    let mut squads = squads.to_vec();
    for &newcomer in newcomers {
        match squads.iter_mut().find(|squad| Squad { count: newcomer.count, ..**squad } == newcomer) {
            Some(squad) => squad.count += newcomer.count,
            None => squads.push(newcomer),
        }
    }
    (squads.len() <= MOST_SQUADS && squads.iter().all(|squad| squad.count <= LARGEST_SQUAD)).then_some(squads)
}

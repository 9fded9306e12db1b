//! G6, G9: checking a faction's whole set of orders, on submission and again when the turn runs.

use std::{collections::BTreeMap, ops::Range};

use super::{
    Intent, LARGEST_ORDERS, LONGEST_LINE, MOST_LINES, Note, Receipt,
    intent::Attempt,
    parse::{self, Action, Order, Troops},
    receipt::Line,
    tokens::{Token, lines, phrase, span, tokens},
    transfer::Roster,
};
use crate::{
    Key, View,
    army::{Army, Muster},
    event::Event,
    report::wording,
    words::{fold, slug},
};

/// An army after the transfers, with what it will try to do.
#[derive(Clone, Debug)]
pub(crate) struct Force {
    pub army: Army,
    pub intent: Intent,
}

/// One faction, ready for the turn.
pub(crate) struct Marshalled {
    pub forces: Vec<Force>,
    pub muster: Muster,
    pub transfers: Vec<Event>,
    pub receipt: Receipt,
}

/// Says what each line would do, or why it is refused.
pub fn check(view: &View, text: &str) -> Receipt {
    marshal(view, text, &BTreeMap::new()).receipt
}

pub(crate) fn marshal(view: &View, text: &str, bonuses: &BTreeMap<Key, u16>) -> Marshalled {
    let mut checker =
        Checker { view, bonuses, roster: Roster::new(view), actions: Vec::new(), receipt: Receipt::default() };
    match objection_to_all(view, text) {
        Some((line, note)) => checker.receipt.refuse(line, note),
        None => checker.read(text),
    }
    checker.finish()
}

/// What refuses a whole submission: its size, or a heading for another turn.
fn objection_to_all<'t>(view: &View, text: &'t str) -> Option<(Line<'t>, Note)> {
    if text.len() > LARGEST_ORDERS || lines(text).nth(MOST_LINES).is_some() {
        let reason =
            format!("orders are limited to {MOST_LINES} lines and {} KiB, so none was read", LARGEST_ORDERS >> 10);
        return Some((Line { number: 1, text: "" }, Note::new(0..0, reason)));
    }
    numbered(text).find_map(|line| {
        let words = tokens(line.text);
        let [heading, .., turn] = &words[..] else { return None };
        let (meant, open) = (turn.text.parse::<u32>().ok().filter(|_| heading.is("orders"))?, view.board.turn);
        let reason = format!("these orders are for turn {meant}, but this is turn {open}, so none was taken; if you mean them, change the number");
        (meant != open).then(|| (line, Note::new(turn.span.clone(), reason)))
    })
}

fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).zip(1..).map(|(text, number)| Line { number, text })
}

/// A movement or stance line. It is tried last, because transfers happen before any movement.
struct Pending<'t> {
    line: Line<'t>,
    span: Range<usize>,
    army: usize,
    /// The army as it stood at that line.
    as_ordered: Army,
    action: Action,
}

struct Checker<'v, 't> {
    view: &'v View<'v>,
    bonuses: &'v BTreeMap<Key, u16>,
    roster: Roster<'v>,
    actions: Vec<Pending<'t>>,
    receipt: Receipt,
}

impl<'t> Checker<'_, 't> {
    fn read(&mut self, text: &'t str) {
        let mut ended = false;
        for line in numbered(text) {
            let words = tokens(line.text);
            let Some(first) = words.first() else { continue };
            let verdict = if ended && !self.roster.has(first) {
                // A signature, most likely.
                Ok(())
            } else if ended {
                Err(Note::new(span(&words), "this comes after `END`; move it above"))
            } else if line.text.chars().count() > LONGEST_LINE {
                Err(Note::new(first.span.clone(), format!("a line is limited to {LONGEST_LINE} characters")))
            } else if first.is("end") && words.len() == 1 {
                (ended, self.receipt.framed) = (true, true);
                Ok(())
            } else if first.is("orders") {
                self.heading(line, &words[1..]);
                Ok(())
            } else {
                self.order(line, first, &words[1..])
            };
            if let Err(note) = verdict {
                self.receipt.refuse(line, note);
            }
        }
    }

    fn heading(&mut self, line: Line, words: &[Token]) {
        let setting = self.view.setting();
        let name = match words {
            [name @ .., turn] if turn.text.parse::<u32>().is_ok() => name,
            name => name,
        };
        if !name.is_empty() && phrase(name) != fold(&setting.tag) && slug(&phrase(name)) != slug(&setting.name) {
            let reason = format!("this campaign is `{}`; make sure that these orders are meant for it", setting.tag);
            self.receipt.warn(line, Note::new(span(name), reason));
        }
    }

    fn order(&mut self, line: Line<'t>, id: &Token, words: &[Token]) -> Result<(), Note> {
        let setting = self.view.setting();
        if parse::is_verb(id) && !self.roster.has(id) {
            let example = self.view.armies.first().map_or("a1", |army| &army.id);
            return Err(Note::new(
                id.span.clone(),
                format!("start with the army's id, as in `{example} {} …`", id.text),
            ));
        }
        let index = self.roster.find(std::slice::from_ref(id))?;
        let army = &self.roster.armies[index];
        let effect = match parse::order(id, words, army.at, setting)? {
            Order::Action(action, span) => {
                self.actions.push(Pending { line, span, army: index, as_ordered: army.clone(), action });
                return Ok(());
            }
            Order::Give { troops, to } => self.roster.give(index, &troops, to)?,
            Order::Detach(troops) => self.roster.detach(index, &[troops])?,
            Order::DetachSlowest => {
                let all_of = |unit| Troops { unit, count: None, span: span(words) };
                let slow: Vec<_> = army.slowed_by(setting).into_iter().map(all_of).collect();
                if slow.is_empty() {
                    return Err(Note::new(span(words), format!("no squad slows {} down", army.id)));
                }
                self.roster.detach(index, &slow)?
            }
        };
        self.receipt.accept(line, &self.roster.armies[index].id, &effect, None);
        Ok(())
    }

    fn finish(mut self) -> Marshalled {
        let mut chosen: BTreeMap<usize, (Pending, Intent)> = BTreeMap::new();
        for pending in std::mem::take(&mut self.actions) {
            let Some(intent) = self.try_line(&pending) else { continue };
            let (line, span) = (pending.line, pending.span.clone());
            if let Some((earlier, _)) = chosen.insert(pending.army, (pending, intent)) {
                let reason =
                    format!("this replaces line {}: an army has one move or stance a turn", earlier.line.number);
                self.receipt.warn(line, Note::new(span, reason));
            }
        }
        let mut forces = Vec::with_capacity(self.roster.armies.len());
        for (index, army) in std::mem::take(&mut self.roster.armies).into_iter().enumerate() {
            let intent = match chosen.remove(&index) {
                Some((pending, intent)) => {
                    self.acknowledge(&pending, &army, &intent);
                    intent
                }
                None => self.standing_intent(&army),
            };
            if !army.is_empty() {
                forces.push(Force { army, intent });
            }
        }
        let Roster { muster, transfers, .. } = self.roster;
        Marshalled { forces, muster, transfers, receipt: self.receipt.in_line_order() }
    }

    /// A line that was legal where it stands is kept even if a later transfer spoils it (G6).
    fn try_line(&mut self, pending: &Pending) -> Option<Intent> {
        let army = &self.roster.armies[pending.army];
        let verdict = match self.attempt(pending, army).intent() {
            _ if army.is_empty() => Err(format!("{} gives away all its troops, and so ceases to be", army.id)),
            Ok(intent) => Ok(intent),
            Err(reason)
                if army.squads != pending.as_ordered.squads
                    && self.attempt(pending, &pending.as_ordered).intent().is_ok() =>
            {
                Ok(Intent::Fail { to: pending.action.goal(), reason })
            }
            Err(reason) => Err(wording::refusal(&reason, army, self.view.setting())),
        };
        verdict.map_err(|reason| self.receipt.refuse(pending.line, Note::new(pending.span.clone(), reason))).ok()
    }

    fn acknowledge(&mut self, pending: &Pending, army: &Army, intent: &Intent) {
        for warning in self.attempt(pending, army).warnings(intent) {
            self.receipt.warn(pending.line, Note::new(pending.span.clone(), warning));
        }
        let setting = self.view.setting();
        let arrow = match intent {
            Intent::March(march) => Some((march.journey.path.places().collect(), Some(march.journey.path.cost()))),
            Intent::Fail { to: Some(to), .. } => Some((vec![army.at, *to], None)),
            _ => None,
        };
        let arrow =
            arrow.map(|(places, cost): (Vec<_>, _)| (places.into_iter().map(|p| setting.place_key(p)).collect(), cost));
        self.receipt.accept(pending.line, &army.id, &intent.describe(army, self.view), arrow);
    }

    fn standing_intent(&self, army: &Army) -> Intent {
        let action = Action::standing(army);
        let attempt = Attempt { view: self.view, army, action: &action, may_sneak: true, bonus: self.bonus(army) };
        attempt.intent().unwrap_or_else(|reason| Intent::Fail { to: action.goal(), reason })
    }

    fn attempt<'a>(&'a self, pending: &'a Pending, army: &'a Army) -> Attempt<'a> {
        let may_sneak = pending.as_ordered.is_stealthy(self.view.setting());
        Attempt { view: self.view, army, action: &pending.action, may_sneak, bonus: self.bonus(army) }
    }

    fn bonus(&self, army: &Army) -> u16 {
        self.bonuses.get(&army.id).copied().unwrap_or(0)
    }
}

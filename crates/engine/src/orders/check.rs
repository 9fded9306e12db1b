//! G6, G9: checking a faction's whole set of orders, on submission and again when the turn runs.

use std::{collections::BTreeMap, ops::Range};

use super::{
    Affairs, Hints, Intent, LONGEST_LINE, MOST_ACTIONS, March, Note, Passage, Receipt,
    charter::Charter,
    frame::{is_end, numbered, objection_to_all, other_campaign},
    intent::Attempt,
    parse::{self, Action, Order, Parser, Troops},
    receipt::{Arrow, Line},
    tokens::{Token, span, tokens},
    transfer::Roster,
};
use crate::{
    Few, Key, View,
    army::{Army, Muster},
    event::Event,
    map::Side,
    report::wording,
    waterways::Route,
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
    /// Its own routes, its villages' cargo, and the sides that it has named for them.
    pub routes: Vec<Route>,
    pub stores: BTreeMap<Key, u64>,
    pub sides: BTreeMap<Key, Side>,
    pub affairs: Affairs,
    pub events: Vec<Event>,
    pub receipt: Receipt,
}

/// Says what each line would do, or why it is refused.
pub fn check(view: &View, text: &str) -> Receipt {
    marshal(view, text).receipt
}

pub(crate) fn marshal(view: &View, text: &str) -> Marshalled {
    read(view, text, true)
}

/// For the turn, where nobody reads what an accepted move would do. Its receipt leaves that out.
pub(crate) fn marshal_in_silence(view: &View, text: &str) -> Marshalled {
    read(view, text, false)
}

fn read(view: &View, text: &str, explains: bool) -> Marshalled {
    let hints = &Hints::default();
    let (parser, roster) = (Parser { board: view.board, hints }, Roster::new(view, hints));
    let mut checker = Checker {
        view,
        parser,
        roster,
        charter: Charter::new(view, hints),
        affairs: Affairs::default(),
        actions: Vec::with_capacity(view.armies.len()),
        receipt: Receipt::default(),
        explains,
    };
    match objection_to_all(view, text) {
        Some((line, note)) => checker.receipt.refuse(line, note),
        None => checker.read(text),
    }
    checker.finish()
}

/// A movement or stance line. It is tried last, because transfers happen before any movement.
struct Pending<'t> {
    line: Line<'t>,
    span: Range<usize>,
    /// The army as it stood at that line.
    as_ordered: Army,
    action: Action,
}

impl Pending<'_> {
    fn note(&self, reason: String) -> Note {
        Note::new(self.span.clone(), reason)
    }
}

struct Checker<'v, 't> {
    view: &'v View<'v>,
    parser: Parser<'v>,
    roster: Roster<'v>,
    charter: Charter<'v>,
    affairs: Affairs,
    /// By each army's position in the roster.
    actions: Vec<Few<Pending<'t>>>,
    explains: bool,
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
            } else if is_end(&words) {
                (ended, self.receipt.framed) = (true, true);
                Ok(())
            } else if first.is("orders") {
                if let Some(warning) = other_campaign(&words[1..], self.view.setting()) {
                    self.receipt.warn(line, warning);
                }
                Ok(())
            } else if Charter::takes(&words) {
                self.charter
                    .read(line, &words, &mut self.roster.muster, &mut self.receipt)
                    .map_err(|note| note.under("W10"))
            } else if Affairs::takes(&words) {
                self.affair(line, &words)
            } else {
                self.order(line, first, &words[1..])
            };
            if let Err(note) = verdict {
                self.receipt.refuse(line, note);
            }
        }
    }

    fn affair(&mut self, line: Line, words: &[Token]) -> Result<(), Note> {
        let rule = if words[0].is("alliance") { "C4" } else { "C1" };
        let (effect, warning) =
            self.affairs.read(words, &self.parser, &self.roster).map_err(|note| note.under(rule))?;
        self.receipt.accept(line, None, effect, Arrow::default());
        if let Some(warning) = warning {
            self.receipt.warn(line, Note::new(span(words), warning));
        }
        Ok(())
    }

    fn order(&mut self, line: Line<'t>, id: &Token, words: &[Token]) -> Result<(), Note> {
        let setting = self.view.setting();
        if !self.roster.has(id) && parse::is_verb(id) {
            let example = self.view.armies.first().map_or("a1", |army| &army.id);
            return Err(Note::new(
                id.span.clone(),
                format!("start with the army's id, as in `{example} {} …`", id.text),
            ));
        }
        let index = self.roster.find(std::slice::from_ref(id))?;
        let army = &self.roster.armies[index];
        let done = match self.parser.order(id, words, army.at)? {
            Order::Action(action, span) => {
                self.postpone(index, Pending { line, span, as_ordered: army.clone(), action });
                return Ok(());
            }
            Order::Give { goods, to } => self
                .roster
                .hand_over(index, self.roster.find(to)?, &goods, span(to))
                .map_err(|note| note.under("G9"))?,
            Order::Merge(into) => self.roster.merge(index, into).map_err(|note| note.under("G9"))?,
            Order::Handle(handling) => self.roster.handle(index, id, &handling).map_err(|note| note.under("W2"))?,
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
        self.receipt.accept(line, Some(&done.army), done.effect, Arrow::default());
        if let Some(warning) = done.warning {
            self.receipt.warn(line, warning);
        }
        Ok(())
    }

    fn postpone(&mut self, army: usize, pending: Pending<'t>) {
        self.actions.resize_with(self.roster.armies.len(), Few::new);
        let queue = &mut self.actions[army];
        queue.push(pending);
        if queue.len() > MOST_ACTIONS {
            let Pending { line, span, .. } = queue.remove(0);
            let reason = format!("this is skipped: only an army's last {MOST_ACTIONS} moves and stances are read");
            self.receipt.warn(line, Note::new(span, reason));
        }
    }

    fn finish(mut self) -> Marshalled {
        let mut forces = Vec::with_capacity(self.roster.armies.len());
        let mut actions = std::mem::take(&mut self.actions).into_iter();
        for army in std::mem::take(&mut self.roster.armies) {
            let ordered = self.choose(&army, &actions.next().unwrap_or_default());
            if !army.is_empty() {
                forces.push(Force { intent: ordered.unwrap_or_else(|| Intent::standing(self.view, &army)), army });
            }
        }
        self.receipt.requests.extend(self.charter.requests());
        let (Roster { muster, stores, transfers, .. }, Charter { mut routes, sides, mut events, .. }) =
            (self.roster, self.charter);
        routes.retain(|route| Some(route.faction) == self.view.faction);
        events.extend(transfers);
        Marshalled {
            forces,
            muster,
            routes,
            stores,
            sides,
            affairs: self.affairs,
            events,
            receipt: self.receipt.in_line_order(),
        }
    }

    /// G9: the last of an army's lines that is accepted.
    fn choose(&mut self, army: &Army, lines: &[Pending]) -> Option<Intent> {
        let mut chosen: Option<(&Pending, Intent)> = None;
        for pending in lines {
            match self.try_line(pending, army) {
                Err(note) => self.receipt.refuse(pending.line, note),
                Ok(intent) => {
                    if let Some((Pending { line, .. }, _)) = chosen {
                        let reason =
                            format!("this replaces line {}: an army has one move or stance a turn", line.number);
                        self.receipt.warn(pending.line, pending.note(reason));
                    }
                    chosen = Some((pending, intent));
                }
            }
        }
        chosen.inspect(|(pending, intent)| self.acknowledge(pending, army, intent)).map(|(_, intent)| intent)
    }

    /// A line that was legal where it stands is kept even if a later transfer spoils it (G6).
    fn try_line(&self, pending: &Pending, army: &Army) -> Result<Intent, Note> {
        if army.is_empty() {
            return Err(pending
                .note(format!("{} gives away all its troops, and so ceases to be", army.id))
                .under("G9"));
        }
        let Pending { as_ordered, action, .. } = pending;
        let was_legal = || army.squads != as_ordered.squads && self.attempt(pending, as_ordered).intent().is_ok();
        match self.attempt(pending, army).intent() {
            Ok(intent) => Ok(intent),
            Err(reason) if was_legal() => Ok(Intent::Fail { to: action.goal(self.view.board), reason }),
            Err(reason) => Err(pending.note(wording::refusal(&reason, army, self.view.setting())).under(reason.rule())),
        }
    }

    fn acknowledge(&mut self, pending: &Pending, army: &Army, intent: &Intent) {
        if self.explains {
            for warning in self.attempt(pending, army).warnings(intent) {
                self.receipt.warn(pending.line, pending.note(warning));
            }
            let effect = intent.describe(army, self.view);
            self.receipt.accept(pending.line, Some(&army.id), effect, intent.arrow(army, self.view.board));
        }
        if let Intent::March(March { passage: Passage::River(river), .. }) = intent {
            let request = self.attempt(pending, army).bonus_request(river, pending.line.number);
            self.receipt.requests.extend(request);
            let (army, faction) = (army.id.clone(), self.view.setting().faction_key(army.faction));
            let granted = river.granted.filter(|&points| points > 0);
            self.roster.transfers.extend(granted.map(|points| Event::Bonus { army, faction, points }));
        }
    }

    fn attempt<'a>(&'a self, pending: &'a Pending, army: &'a Army) -> Attempt<'a> {
        let may_sneak = pending.as_ordered.is_stealthy(self.view.setting());
        Attempt {
            view: self.view,
            army,
            action: &pending.action,
            may_sneak,
            routes: &self.charter.routes,
            undecided: &self.charter.undecided,
        }
    }
}

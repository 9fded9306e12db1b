//! G6, G9: checking a faction's whole set of orders, on submission and again when the turn runs.

use std::collections::BTreeMap;

use super::{
    LONGEST_LINE,
    actions::Pending,
    checked::{Checked, Line},
    families::{Levy, Payment, PostureRefusal, RouteBook, Stance},
    frame::{is_end, other_campaign, resembles_an_order, worded_lines},
    intent::{Action, Intent},
    names::{Hints, Parser},
    plain::plain_text,
    remarks::{LineRefusal, Objection},
    roster::{Handover, Roster},
    tokens::{Token, span},
    verbs::{
        Clause, LineReader, Reader, expect_in_force, is_verb, line_reader_of, reader_of,
        unknown_verb,
    },
};
use crate::{
    model::{
        Army, Correction, EngineVersion, FactionId, Few, Key, Muster, Overture, Route, Side, Stores,
    },
    view::{RouteNews, View},
};

/// An army after the transfers, with what it will try to do.
#[derive(Clone, Debug)]
pub(crate) struct Force {
    pub army: Army,
    pub intent: Intent,
}

/// What a faction has ordered apart from its armies and routes. All of it takes effect when the
/// turn ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct FactionOrders {
    pub levies: Vec<Levy>,
    /// One for each other faction, the last line counting.
    pub overtures: BTreeMap<FactionId, Overture>,
    pub resigns: bool,
    /// M5: these alone are made with the transfers.
    pub payments: Vec<Payment>,
}

/// One faction, ready for the turn.
pub(crate) struct Marshalled {
    pub forces: Vec<Force>,
    pub muster: Muster,
    /// Its own routes, its stores, and the sides that it has named for them.
    pub routes: Vec<Route>,
    pub stores: Stores,
    pub sides: BTreeMap<Key, Side>,
    pub faction_orders: FactionOrders,
    pub route_news: Vec<RouteNews>,
    pub handovers: Vec<Handover>,
    pub checked: Checked,
}

/// Who the checker works for, which decides what it can leave undone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Nobody asks what an army without an order does, and planning a standing `travel to` costs a
    /// search of the map.
    Receipt,
    /// Nobody reads what an accepted move would do.
    Turn,
}

/// What each line would do, or why it is refused.
pub fn check(view: &View, text: &str) -> Checked {
    let checker = Checker::new(view, EngineVersion::CURRENT, Purpose::Receipt);
    let Marshalled { checked, forces, stores, .. } = checker.read(&plain_text(view, text)).finish();
    Checked { prospect: view.setting().rules.supply.on.then_some((forces, stores)), ..checked }
}

pub(crate) fn marshal(view: &View, text: &str, engine: EngineVersion) -> Marshalled {
    let text =
        if engine.has(Correction::ForgivingGrammar) { plain_text(view, text) } else { text.into() };
    Checker::new(view, engine, Purpose::Turn).read(&text).finish()
}

#[derive(Clone)]
pub(super) struct Checker<'v, 't> {
    pub view: &'v View<'v>,
    pub parser: Parser<'v>,
    pub roster: Roster<'v>,
    pub routes: RouteBook<'v>,
    pub faction_orders: FactionOrders,
    /// By each army's position in the roster.
    pub actions: Vec<Few<Pending<'t>>>,
    pub purpose: Purpose,
    pub checked: Checked,
}

impl<'v, 't> Checker<'v, 't> {
    pub fn new(view: &'v View<'v>, engine: EngineVersion, purpose: Purpose) -> Self {
        let parser = Parser { board: view.board, engine, hints: Hints::default() };
        Self {
            view,
            roster: Roster::new(view, parser.hints.clone(), engine),
            routes: RouteBook::new(view, parser.clone()),
            parser,
            faction_orders: FactionOrders::default(),
            actions: Vec::with_capacity(view.armies.len()),
            purpose,
            checked: Checked::default(),
        }
    }

    /// Does all but try the moves and stances, which wait for [`Self::finish`].
    pub fn read(mut self, text: &'t str) -> Self {
        match worded_lines(text, self.view.board.turn) {
            Err((line, objection)) => self.checked.refuse(line, objection),
            Ok(lines) => {
                for (line, words) in lines {
                    if let Err(objection) = self.line(line, &words) {
                        self.checked.refuse(line, objection);
                    }
                }
            }
        }
        self
    }

    /// What the lines so far have made of the armies, the routes and the treasury, ready to read
    /// others.
    pub fn groundwork<'next>(self) -> Checker<'v, 'next> {
        let Self { view, parser, roster, routes, faction_orders, purpose, .. } = self;
        let (actions, checked) = Default::default();
        Checker { view, parser, roster, routes, faction_orders, purpose, actions, checked }
    }

    pub fn faction(&self, words: &[Token]) -> Result<FactionId, Objection> {
        self.view.faction.ok_or_else(|| Objection::new(span(words), LineRefusal::NoFaction))
    }

    /// The treasury, less what the lines so far spend.
    pub fn gold_left(&self) -> u64 {
        let FactionOrders { levies, payments, .. } = &self.faction_orders;
        let costs = levies
            .iter()
            .map(|levy| levy.cost)
            .chain(payments.iter().map(|payment| payment.amount));
        self.view.treasury - costs.sum::<u64>()
    }

    fn line(&mut self, line: Line<'t>, words: &[Token]) -> Result<(), Objection> {
        let Some((first, rest)) = words.split_first() else { return Ok(()) };
        let setting = self.view.setting();
        if self.checked.is_framed {
            let is_forgiving = self.roster.engine.has(Correction::ForgivingGrammar);
            // Anything else is a signature, most likely.
            if self.roster.has(first) || (is_forgiving && resembles_an_order(words, false, setting))
            {
                return Err(Objection::new(span(words), LineRefusal::AfterEnd));
            }
        } else if line.text.chars().count() > LONGEST_LINE {
            return Err(Objection::new(first.span.clone(), LineRefusal::LineTooLong));
        } else if is_end(words) {
            self.checked.is_framed = true;
        } else if first.is("orders") {
            if let Some(caution) = other_campaign(rest, self.view.setting()) {
                self.checked.warn(line, caution);
            }
        } else if self.roster.has(first) {
            // Before the verbs, since an army may be older than a verb that shares its id.
            self.army_line(line, first, rest)?;
        } else if let Some(LineReader { read, rule, .. }) = line_reader_of(first, setting) {
            let done = read(self, line.number, words).map_err(|objection| objection.under(rule))?;
            self.checked.accept(line, done);
        } else if is_verb(first, setting) {
            let example = self.view.armies.first().map_or("a1".into(), |army| army.id.clone());
            let refusal = LineRefusal::NoArmyNamed { verb: first.text.to_owned(), example };
            return Err(Objection::new(first.span.clone(), refusal));
        } else {
            expect_in_force(first, setting)?;
            return Err(self.roster.no_such_army(&words[..1]));
        }
        Ok(())
    }

    fn army_line(&mut self, line: Line<'t>, id: &Token, words: &[Token]) -> Result<(), Objection> {
        let index = self.roster.find(std::slice::from_ref(id))?;
        let no_verb =
            || Objection::new(id.span.clone(), LineRefusal::NoVerb { army: id.text.to_owned() });
        let (verb, words) = words.split_first().ok_or_else(no_verb)?;
        let clause = Clause { army: id, verb, words, at: self.roster.armies[index].at };
        expect_in_force(verb, self.view.setting())?;
        match reader_of(verb) {
            Some(Reader::Action(read)) => {
                let (clause, avoids) = clause.without_avoidance(self.view.setting());
                let (action, span) = read(&self.parser, clause)?;
                if avoids
                    && !matches!(
                        action,
                        Action::Move(_) | Action::Shuttle(_) | Action::Stance(Stance::Defend)
                    )
                {
                    return Err(clause.objection(PostureRefusal::AvoidsWhileBusy).under("B8"));
                }
                let as_ordered = self.roster.armies[index].clone();
                self.postpone(index, Pending { line, span, as_ordered, action, avoids });
            }
            Some(Reader::Transfer(read)) => {
                let done = read(&mut self.roster, &self.parser, index, clause)?;
                self.checked.accept(line, done);
            }
            Some(Reader::Line(_)) | None => {
                return Err(clause.objection(LineRefusal::UnknownOrder(unknown_verb(
                    verb,
                    self.view.setting(),
                ))));
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Marshalled {
        if self.roster.engine.has(Correction::ForgivingGrammar) {
            self.refuse_twin_villages();
        }
        self.refuse_unpaid_works();
        let mut forces = Vec::with_capacity(self.roster.armies.len());
        let mut actions = std::mem::take(&mut self.actions).into_iter();
        for mut army in std::mem::take(&mut self.roster.armies) {
            let ordered = self.choose(&mut army, &actions.next().unwrap_or_default());
            if army.is_empty() {
                continue;
            }
            let mut intent = ordered.unwrap_or_else(|| match self.purpose {
                Purpose::Receipt => Intent::Defend,
                Purpose::Turn => Intent::unordered(self.view, &army),
            });
            if let Intent::Shuttle(shuttle, leg) = intent {
                self.roster.turn_round(&mut army, shuttle);
                intent = *leg;
            }
            forces.push(Force { intent, army });
        }
        self.settle_recruits_warnings(&forces);
        self.checked.petitions.extend(self.routes.petitions());
        let Roster { muster, stores, handovers, .. } = self.roster;
        let RouteBook { mut routes, sides, news: route_news, .. } = self.routes;
        routes.retain(|route| Some(route.faction) == self.view.faction);
        let (faction_orders, checked) = (self.faction_orders, self.checked.in_line_order());
        Marshalled {
            forces,
            muster,
            routes: routes.into(),
            stores,
            sides,
            faction_orders,
            route_news,
            handovers,
            checked,
        }
    }
}

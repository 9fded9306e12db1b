//! Orders in the making: the text that a player has so far, and changing it a line at a time.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Force, Hints, Intent, Receipt, Understood,
    frame::is_end,
    marshal,
    parse::{Order, Parser},
    tokens::{lines, tokens},
};
use crate::{Key, PlaceId, View, words::fold};

pub struct Draft<'a> {
    pub(super) view: &'a View<'a>,
    /// Each line before any `END`, with the folded id of the army whose move or stance it is.
    lines: Vec<(&'a str, Option<String>)>,
    /// `END` and what follows it.
    tail: Vec<&'a str>,
    /// The armies as the transfers leave them.
    pub(super) forces: Vec<Force>,
    pub receipt: Receipt,
}

/// An army in the list of who has been told what to do.
#[derive(Debug, Serialize)]
pub struct Posting {
    pub army: Key,
    pub at: Key,
    pub place: String,
    pub numbers: u64,
    /// A move or stance was accepted for it, or it has a standing order that it can go on with.
    pub has_orders: bool,
}

/// What the checker made of one more line.
pub(super) struct Trial {
    pub understood: Understood,
    pub warnings: Vec<String>,
    pub intent: Option<Intent>,
}

impl<'a> Draft<'a> {
    pub fn new(view: &'a View<'a>, text: &'a str) -> Self {
        let marshalled = marshal(view, text);
        let armies = view.armies.iter().chain(marshalled.forces.iter().map(|force| &force.army));
        let places: BTreeMap<_, _> = armies.map(|army| (fold(&army.id), army.at)).collect();
        let mut body: Vec<_> = lines(text).collect();
        let tail = body.split_off(body.iter().position(|line| is_end(&tokens(line))).unwrap_or(body.len()));
        let hints = Hints::default();
        let parser = Parser { board: view.board, hints: &hints };
        let lines = body.into_iter().map(|line| (line, actor(&parser, line, |id| places.get(id).copied()))).collect();
        Self { view, lines, tail, forces: marshalled.forces, receipt: marshalled.receipt }
    }

    pub fn roll(&self) -> Vec<Posting> {
        let actor = |order: &Understood| self.lines.get(order.line - 1)?.1.as_ref();
        let ordered: Vec<_> = self.receipt.accepted.iter().filter_map(actor).collect();
        let posting = |Force { army, intent }: &Force| Posting {
            army: army.id.clone(),
            at: self.view.setting().place_key(army.at),
            place: self.view.board.label(army.at).into_owned(),
            numbers: army.numbers(),
            has_orders: ordered.contains(&&fold(&army.id)) || matches!(intent, Intent::March(_) | Intent::Patrol),
        };
        self.forces.iter().map(posting).collect()
    }

    /// The text with one more order, or why that would be refused. A move or stance replaces the army's last (G9),
    /// and a transfer goes above the army's move, so that the move is made with the troops that are left (N4).
    pub fn with(&self, order: &str) -> Result<String, String> {
        let trial = self.try_order(order)?;
        let army = trial.understood.army.as_deref().map(fold);
        let (own, others): (Vec<_>, Vec<_>) =
            self.lines.iter().partition(|(_, actor)| army.is_some() && *actor == army);
        let parser = Parser { board: self.view.board, hints: &Hints::default() };
        let is_action = actor(&parser, order, |id| self.force(id).map(|force| force.army.at)).is_some();
        // An army that has given everything away has nothing left to move.
        let kept = own.into_iter().filter(|_| !is_action && trial.intent.is_some());
        let body = others.into_iter().map(|(line, _)| *line).chain([order]).chain(kept.map(|(line, _)| *line));
        Ok(joined(body.chain(self.tail.iter().copied())))
    }

    /// The text without the line of that number, counted from 1.
    pub fn without(&self, number: usize) -> String {
        let all = self.lines.iter().map(|(line, _)| *line).chain(self.tail.iter().copied());
        joined(all.zip(1..).filter(|&(_, at)| at != number).map(|(line, _)| line))
    }

    pub(super) fn force(&self, id: &str) -> Option<&Force> {
        self.forces.iter().find(|force| fold(&force.army.id) == fold(id))
    }

    /// Checks an order after everything but the moves and stances, which can't change its verdict and cost the most.
    pub(super) fn try_order(&self, order: &str) -> Result<Trial, String> {
        if lines(order).nth(1).is_some() {
            return Err("give one order at a time".to_owned());
        }
        let groundwork: Vec<_> =
            self.lines.iter().filter(|(_, actor)| actor.is_none()).map(|(line, _)| *line).collect();
        let number = groundwork.len() + 1;
        let marshalled = marshal(self.view, &joined(groundwork.into_iter().chain([order])));
        let Receipt { accepted, mut refused, warnings, .. } = marshalled.receipt;
        let Some(understood) = accepted.into_iter().find(|order| order.line == number) else {
            return Err(refused.pop().map_or_else(|| "that is no order".to_owned(), |remark| remark.reason));
        };
        let force = marshalled.forces.into_iter().find(|force| Some(&force.army.id) == understood.army.as_ref());
        let warnings = warnings.into_iter().filter(|remark| remark.line == number).map(|remark| remark.reason);
        Ok(Trial { understood, warnings: warnings.collect(), intent: force.map(|force| force.intent) })
    }
}

/// Whose move or stance a line is. One that can't be read is nobody's, and so is never replaced.
fn actor(parser: &Parser, line: &str, place_of: impl Fn(&str) -> Option<PlaceId>) -> Option<String> {
    let words = tokens(line);
    let (id, rest) = words.split_first()?;
    let army = fold(id.text);
    matches!(parser.order(id, rest, place_of(&army)?), Ok(Order::Action(..))).then_some(army)
}

fn joined<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

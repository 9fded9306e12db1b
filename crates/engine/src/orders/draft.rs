//! Orders in the making: the text that a player has so far, and changing it a line at a time.

use std::{cell::OnceCell, collections::BTreeMap};

use super::{
    check::{Checker, Marshalled, Purpose, check},
    checked::{Checked, Effect},
    families::Levy,
    frame::is_end,
    intent::Intent,
    names::{Hints, Parser},
    plain::plain_text,
    remarks::{LineRefusal, Refusal, Warning},
    tokens::{lines, tokens},
    verbs::{Clause, Reader, reader_of},
};
use crate::{
    model::{Army, EngineVersion, PlaceId},
    view::View,
    words::{Directory, fold},
};

pub struct Draft<'a> {
    pub view: &'a View<'a>,
    text: &'a str,
    /// Each line before any `END`, with the folded id of the army whose move or stance it is.
    lines: Vec<(&'a str, Option<String>)>,
    /// `END` and what follows it.
    tail: Vec<&'a str>,
    /// Everything but the moves and stances, which can't change another line's verdict and cost the
    /// most.
    groundwork: Checker<'a, 'static>,
    /// As the transfers leave them.
    pub(super) armies: Vec<Army>,
    /// A menu has no need of it.
    checked: OnceCell<Checked>,
}

/// An army, with what it will do.
pub struct Posting<'d> {
    pub army: &'d Army,
    pub intent: Intent,
    /// The line that says so. Without one it keeps to its standing order, or defends.
    pub line: Option<usize>,
}

/// What the checker made of one more line.
pub(super) struct Trial {
    pub effect: Effect,
    pub warnings: Vec<Warning>,
    /// False if it leaves its army with nobody.
    army_remains: bool,
}

impl<'a> Draft<'a> {
    pub fn new(view: &'a View<'a>, text: &'a str) -> Self {
        let plain = plain_text(view, text);
        let groundwork =
            Checker::new(view, EngineVersion::CURRENT, Purpose::Receipt).read(&plain).groundwork();
        let all = &groundwork.roster.armies;
        let places: Directory<_> = all.iter().map(|army| (&*army.id, army.at)).collect();
        let parser = Parser { hints: Hints::default(), ..groundwork.parser.clone() };
        let actors = lines(&plain).take_while(|line| !is_end(&tokens(line)));
        let actors = Vec::from_iter(actors.map(|line| actor(&parser, line, |id| places.find(id))));
        let mut body = Vec::from_iter(lines(text));
        let tail = body.split_off(actors.len().min(body.len()));
        let armies = all.iter().filter(|army| !army.is_empty()).cloned().collect();
        let lines = body.into_iter().zip(actors).collect();
        Self { view, text, lines, tail, groundwork, armies, checked: OnceCell::new() }
    }

    pub fn checked(&self) -> &Checked {
        self.checked.get_or_init(|| check(self.view, self.text))
    }

    pub(crate) fn postings(&self) -> impl Iterator<Item = Posting<'_>> {
        let action = |(line, effect): &'_ (usize, Effect)| match effect {
            Effect::Action { army, intent } => Some((army.id.clone(), (*line, intent.clone()))),
            _ => None,
        };
        let mut ordered = BTreeMap::from_iter(self.checked().accepted.iter().filter_map(action));
        self.armies.iter().map(move |army| {
            let (line, intent) = ordered.remove(&army.id).unzip();
            Posting {
                army,
                line,
                intent: intent.unwrap_or_else(|| Intent::unordered(self.view, army)),
            }
        })
    }

    /// C1: the treasury, less what its lines spend on recruits and payments.
    pub fn gold_left(&self) -> u64 {
        self.groundwork.gold_left()
    }

    pub(super) fn levies(&self) -> &[Levy] {
        &self.groundwork.faction_orders.levies
    }

    /// The text with one more order, or why that would be refused. A move or stance replaces the
    /// army's last (G9), and a transfer goes above the army's move, so that the move is made with
    /// the troops that are left (N4).
    pub fn with(&self, order: &str) -> Result<String, Box<Refusal>> {
        let trial = self.try_order(order)?;
        let army = trial.effect.army().map(|army| fold(army));
        let (own, others): (Vec<_>, Vec<_>) =
            self.lines.iter().partition(|(_, actor)| army.is_some() && *actor == army);
        let place_of = |id: &str| self.army(id).map(|army| army.at);
        let is_action =
            actor(&self.groundwork.parser, &plain_text(self.view, order), place_of).is_some();
        // An army that has given everything away has nothing left to move.
        let kept = own.into_iter().filter(|_| !is_action && trial.army_remains);
        let body = others
            .into_iter()
            .map(|(line, _)| *line)
            .chain([order])
            .chain(kept.map(|(line, _)| *line));
        Ok(as_text(body.chain(self.tail.iter().copied())))
    }

    /// The text without the line of that number, counted from 1.
    pub fn without(&self, number: usize) -> String {
        let all = self.lines.iter().map(|(line, _)| *line).chain(self.tail.iter().copied());
        as_text(all.zip(1..).filter(|&(_, at)| at != number).map(|(line, _)| line))
    }

    pub(super) fn army(&self, id: &str) -> Option<&Army> {
        self.armies.iter().find(|army| fold(&army.id) == fold(id))
    }

    pub(super) fn try_order(&self, order: &str) -> Result<Trial, Box<Refusal>> {
        if lines(order).nth(1).is_some() {
            return Err(Box::new(LineRefusal::SeveralLines.into()));
        }
        let order = plain_text(self.view, order);
        let Marshalled { checked, forces, .. } =
            self.groundwork.clone().groundwork().read(&order).finish();
        let Checked { accepted, mut refused, warnings, .. } = checked;
        let Some((_, effect)) = accepted.into_iter().next() else {
            return Err(refused
                .pop()
                .map_or_else(|| Box::new(LineRefusal::NoOrder.into()), |remark| remark.what));
        };
        let army_remains = forces.iter().any(|force| Some(&force.army.id) == effect.army());
        Ok(Trial {
            effect,
            warnings: warnings.into_iter().map(|remark| *remark.what).collect(),
            army_remains,
        })
    }
}

/// Whose move or stance a line is. One that can't be read is nobody's, and so is never replaced.
fn actor(
    parser: &Parser,
    line: &str,
    place_of: impl Fn(&str) -> Option<PlaceId>,
) -> Option<String> {
    let words = tokens(line);
    let [army, verb, words @ ..] = &words[..] else { return None };
    let (id, Reader::Action(read)) = (fold(army.text), reader_of(verb)?) else { return None };
    let (clause, _) =
        Clause { army, verb, words, at: place_of(&id)? }.without_avoidance(&parser.board.setting);
    read(parser, clause).is_ok().then_some(id)
}

fn as_text<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

//! What the checker made of a text: each line's effect, or why it has none.

use super::{
    LONGEST_LINE,
    check::Force,
    families::{DiplomacyEffect, Levy, Payment, RouteEffect},
    intent::{Intent, March},
    remarks::{Caution, Note, Objection, Refusal, Warning},
    request::Petition,
    roster::Handover,
};
use crate::{
    model::{Army, Key, Stores},
    rules::Forecast,
    view::View,
};

#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Each with its line's number.
    pub accepted: Vec<(usize, Effect)>,
    pub refused: Vec<Marked<Refusal>>,
    pub warnings: Vec<Marked<Warning>>,
    pub petitions: Vec<Petition>,
    /// The text had an `END`, so a set without orders is meant.
    pub is_framed: bool,
    /// Where armies eat: the armies and stores as the transfers leave them.
    pub(super) prospect: Option<(Vec<Force>, Stores)>,
}

/// What an accepted line will do.
#[derive(Clone, Debug)]
pub enum Effect {
    /// The army is as the transfers leave it.
    Action {
        army: Army,
        intent: Intent,
    },
    Handover(Handover),
    Route(RouteEffect),
    /// With the money that is left after it.
    Levy(Levy, u64),
    /// The same.
    Payment(Payment, u64),
    Diplomacy(DiplomacyEffect),
}

impl Effect {
    /// The army that acts, or that gives.
    pub fn army(&self) -> Option<&Key> {
        match self {
            Self::Action { army, .. } => Some(&army.id),
            Self::Handover(handover) => Some(handover.army()),
            Self::Route(_) | Self::Levy(..) | Self::Payment(..) | Self::Diplomacy(_) => None,
        }
    }

    pub fn march(&self) -> Option<&March> {
        match self {
            Self::Action { intent, .. } => intent.march(),
            _ => None,
        }
    }
}

/// A line that was carried out as soon as it was read.
pub(super) struct Done {
    pub effect: Effect,
    pub warning: Option<Caution>,
}

impl From<Effect> for Done {
    fn from(effect: Effect) -> Self {
        Self { effect, warning: None }
    }
}

/// A remark, with its line and the words in it that it is about.
#[derive(Clone, Debug)]
pub struct Marked<T> {
    pub what: Box<T>,
    pub rule: Option<&'static str>,
    pub line: usize,
    pub text: String,
    pub word: String,
    /// Where `word` starts, in characters from 1.
    pub column: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    pub number: usize,
    pub text: &'t str,
}

impl Line<'_> {
    fn mark<T>(self, Note { span, what, rule }: Note<T>) -> Marked<T> {
        let printable = |text: &str| {
            text.chars().take(LONGEST_LINE).map(|c| if c.is_control() { ' ' } else { c }).collect()
        };
        let column = 1 + self.text.get(..span.start).map_or(0, |before| before.chars().count());
        let word = printable(self.text.get(span).unwrap_or_default());
        Marked { what, rule, line: self.number, text: printable(self.text), word, column }
    }
}

impl Checked {
    /// P5: how each army will be fed where its order ends.
    pub fn forecast(&self, view: &View) -> Vec<Forecast> {
        let Some((forces, stores)) = &self.prospect else { return Vec::new() };
        let arrived = |Force { army, intent }: &Force| {
            let intent = if army.standing_order.is_some() && matches!(intent, Intent::Defend) {
                &Intent::unordered(view, army)
            } else {
                intent
            };
            let end =
                intent.march().map_or(army.location(), |march| march.journey.path.end_location());
            let stays_in =
                army.inside && end == army.location() && !matches!(intent, Intent::Sally);
            Army { at: end.place, spot: end.spot, inside: stays_in, ..army.clone() }
        };
        Forecast::all(view, &Vec::from_iter(forces.iter().map(arrived)), stores)
    }

    pub(super) fn accept(&mut self, line: Line, Done { effect, warning }: Done) {
        self.accepted.push((line.number, effect));
        self.warnings.extend(warning.map(|warning| line.mark(warning)));
    }

    pub(super) fn refuse(&mut self, line: Line, objection: Objection) {
        self.refused.push(line.mark(objection));
    }

    pub(super) fn warn(&mut self, line: Line, caution: Caution) {
        self.warnings.push(line.mark(caution));
    }

    pub(super) fn in_line_order(mut self) -> Self {
        self.accepted.sort_by_key(|&(line, _)| line);
        self.refused.sort_by_key(|remark| remark.line);
        self.warnings.sort_by_key(|remark| remark.line);
        self
    }
}

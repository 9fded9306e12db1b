//! The answer to a submission: each line as it was understood, or why it was not.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::{
    arithmetic::arithmetic,
    goods::forecast,
    orders::{effect, refusal, warning},
    report::Told,
    request::Request,
};
use crate::{
    model::{Key, Spot},
    orders::{
        AcceptedLines, Checked, Effect, Intent, Marked, Passage, Refusal, RouteEffect, Warning,
        check,
    },
    rules::Forecast,
    view::View,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Receipt {
    pub accepted: Vec<Understood>,
    pub refused: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// What the faction asks of the GM, if these are its orders.
    #[serde(default)]
    pub requests: Vec<Request>,
    /// P5: how each army will be fed, where armies eat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub supply: Vec<Told<Forecast>>,
    /// The text had an `END`, so a set without orders is meant.
    #[serde(skip)]
    framed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Understood {
    pub line: usize,
    /// Missing for a line about a route or a village.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub army: Option<Key>,
    /// What it will do and cost, as a sentence.
    pub effect: String,
    /// For a move, the start and each place entered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrow: Vec<Key>,
    /// The water sides of a route, or of a journey by barge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<Key>,
    /// T: on two scales, the spot where a move starts and each one entered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spots: Vec<Spot>,
    /// S6: the arithmetic of a move, a line for each step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// Missing for an arrow that will fail.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Remark {
    pub line: usize,
    /// Names the kind of refusal or warning, such as `too-far`, and never changes. Receipts that
    /// were stored before release 0.3.0 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub reason: String,
    /// The number of the rule that applied, such as `G7`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The line, and the words in it that the remark is about.
    pub text: String,
    pub word: String,
    /// Where `word` starts, in characters from 1.
    pub column: usize,
}

impl Receipt {
    /// Checks a faction's orders, and says what each line would do or why it is refused.
    pub fn for_orders(view: &View, text: &str) -> Self {
        Self::of(&check(view, text), view)
    }

    pub fn of(checked: &Checked, view: &View) -> Self {
        let refused = |one: &Marked<Refusal>| {
            Remark::new(one, one.what.code(), refusal(&one.what, view.board))
        };
        let warned = |one: &Marked<Warning>| {
            Remark::new(one, one.what.code(), warning(&one.what, view.board))
        };
        Self {
            accepted: checked
                .accepted
                .iter()
                .map(|(line, one)| Understood::new(*line, one, view))
                .collect(),
            refused: checked.refused.iter().map(refused).collect(),
            warnings: checked.warnings.iter().map(warned).collect(),
            requests: checked
                .petitions
                .iter()
                .map(|petition| Request::of(petition, view.board))
                .collect(),
            supply: checked.forecast(view).into_iter().map(|facts| forecast(facts, view)).collect(),
            framed: checked.is_framed,
        }
    }

    /// P5: the armies that will run out of food, the soonest first.
    pub fn shortages(&self) -> Vec<&Told<Forecast>> {
        let mut short =
            Vec::from_iter(self.supply.iter().filter(|told| told.facts.turns.is_some()));
        short.sort_by_key(|told| told.facts.turns);
        short
    }

    /// Whether the submission should replace the orders on file. One with no valid line doesn't.
    pub fn is_taken(&self) -> bool {
        !self.accepted.is_empty() || (self.framed && self.refused.is_empty())
    }

    /// The accepted lines of this receipt's text that a newer text leaves out.
    pub fn dropped(&self, text: &str, (new_text, new): (&str, &Self)) -> Vec<String> {
        self.accepted_lines(text).dropped_by(&new.accepted_lines(new_text))
    }

    fn accepted_lines<'a>(&'a self, text: &'a str) -> AcceptedLines<'a> {
        AcceptedLines {
            text,
            lines: self.accepted.iter().map(|order| (order.line, order.army.as_ref())).collect(),
        }
    }

    /// The refusals and warnings as a compiler would show them, each pointing at its word.
    pub fn diagnostics(&self, file_name: &str) -> Vec<String> {
        let errors = self.refused.iter().map(|remark| (remark, Level::ERROR));
        let mut remarks: Vec<_> =
            errors.chain(self.warnings.iter().map(|remark| (remark, Level::WARNING))).collect();
        remarks.sort_by_key(|(remark, _)| remark.line);
        let render = |(remark, level): (&Remark, Level)| {
            let [before, word, _] = remark.parts();
            let pointer = AnnotationKind::Primary.span(before.len()..before.len() + word.len());
            let snippet = Snippet::source(&remark.text)
                .path(file_name)
                .line_start(remark.line)
                .annotation(pointer);
            Renderer::plain().render(&[level.primary_title(&remark.reason).element(snippet)])
        };
        remarks.into_iter().map(render).collect()
    }
}

impl Understood {
    pub(super) fn new(line: usize, facts: &Effect, view: &View) -> Self {
        let board = view.board;
        let key = |place| board.setting.place_key(place);
        let (arrow, sides, spots, steps) = Default::default();
        let mut order = Self {
            line,
            army: facts.army().cloned(),
            effect: effect(facts, view),
            arrow,
            sides,
            spots,
            steps,
            cost: None,
        };
        match facts {
            _ if let Some(march) = facts.march() => {
                let path = &march.journey.path;
                order.arrow = path.places().map(key).collect();
                order.sides = board.side_keys(march.sides());
                order.spots = path.spots(&board.setting);
                // Points buy only steps from place to place.
                if order.spots.is_empty() && !matches!(march.passage, Passage::Barge(_)) {
                    order.steps = arithmetic(path, board);
                }
                order.cost = Some(path.cost());
            }
            Effect::Action { army, intent: Intent::Fail { to: Some(to), .. } } => {
                order.arrow = vec![key(army.at), key(*to)]
            }
            Effect::Route(RouteEffect::NamesSide { side, .. }) => {
                order.sides = board.side_keys(&[*side])
            }
            Effect::Route(RouteEffect::Proposes { now: Some(route), .. }) => {
                order.sides = board.side_keys(&route.sides)
            }
            _ => {}
        }
        order
    }
}

impl Remark {
    fn new<T>(marked: &Marked<T>, code: &str, reason: String) -> Self {
        let Marked { line, column, .. } = *marked;
        let (rule, text, word) =
            (marked.rule.map(str::to_owned), marked.text.clone(), marked.word.clone());
        Self { line, code: Some(code.to_owned()), reason, rule, text, word, column }
    }

    /// The line as three parts: before the word, the word, and after it.
    pub fn parts(&self) -> [&str; 3] {
        let start = self
            .text
            .char_indices()
            .nth(self.column.saturating_sub(1))
            .map_or(self.text.len(), |(at, _)| at);
        let (before, rest) = self.text.split_at(start);
        let (word, after) = rest.split_at_checked(self.word.len()).unwrap_or((rest, ""));
        [before, word, after]
    }
}

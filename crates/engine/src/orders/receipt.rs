//! The answer to a submission: each line as it was understood, or why it was not.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::{LONGEST_LINE, Note, Request};
use crate::{Key, tactical::Spot};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub accepted: Vec<Understood>,
    pub refused: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// What the faction asks of the GM, if these are its orders.
    #[serde(default)]
    pub requests: Vec<Request>,
    /// The text had an `END`, so a set without orders is meant.
    #[serde(skip)]
    pub(super) framed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub line: usize,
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

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    pub number: usize,
    pub text: &'t str,
}

/// How a line is drawn on the map; see [`Understood`].
#[derive(Default)]
pub(super) struct Arrow {
    pub places: Vec<Key>,
    pub spots: Vec<Spot>,
    pub steps: Vec<String>,
    pub sides: Vec<Key>,
    pub cost: Option<i32>,
}

impl Receipt {
    /// Whether the submission should replace the orders on file. One with no valid line doesn't.
    pub fn is_taken(&self) -> bool {
        !self.accepted.is_empty() || (self.framed && self.refused.is_empty())
    }

    /// An army's effect follows its id; any other is a whole sentence.
    pub(super) fn accept(&mut self, line: Line, army: Option<&Key>, effect: String, arrow: Arrow) {
        let effect = if let Some(army) = army { format!("{army} {effect}.") } else { effect };
        let Arrow { places, spots, steps, sides, cost } = arrow;
        self.accepted.push(Understood {
            line: line.number,
            army: army.cloned(),
            effect,
            arrow: places,
            spots,
            steps,
            sides,
            cost,
        });
    }

    pub(super) fn refuse(&mut self, line: Line, note: Note) {
        self.refused.push(Remark::new(line, note));
    }

    pub(super) fn warn(&mut self, line: Line, note: Note) {
        self.warnings.push(Remark::new(line, note));
    }

    pub(super) fn in_line_order(mut self) -> Self {
        self.accepted.sort_by_key(|order| order.line);
        self.refused.sort_by_key(|remark| remark.line);
        self.warnings.sort_by_key(|remark| remark.line);
        self
    }

    /// The refusals and warnings as a compiler would show them, each pointing at its word.
    pub fn diagnostics(&self, file_name: &str) -> Vec<String> {
        let errors = self.refused.iter().map(|remark| (remark, Level::ERROR));
        let mut remarks: Vec<_> = errors.chain(self.warnings.iter().map(|remark| (remark, Level::WARNING))).collect();
        remarks.sort_by_key(|(remark, _)| remark.line);
        let render = |(remark, level): (&Remark, Level)| {
            let [before, word, _] = remark.parts();
            let pointer = AnnotationKind::Primary.span(before.len()..before.len() + word.len());
            let snippet = Snippet::source(&remark.text).path(file_name).line_start(remark.line).annotation(pointer);
            Renderer::plain().render(&[level.primary_title(&remark.reason).element(snippet)])
        };
        remarks.into_iter().map(render).collect()
    }
}

impl Remark {
    fn new(line: Line, Note { span, reason, rule }: Note) -> Self {
        let printable =
            |text: &str| text.chars().take(LONGEST_LINE).map(|c| if c.is_control() { ' ' } else { c }).collect();
        let column = 1 + line.text.get(..span.start).map_or(0, |before| before.chars().count());
        let word = printable(line.text.get(span).unwrap_or_default());
        Self { line: line.number, reason, rule: rule.map(str::to_owned), text: printable(line.text), word, column }
    }

    /// The line as three parts: before the word, the word, and after it.
    pub fn parts(&self) -> [&str; 3] {
        let start = self.text.char_indices().nth(self.column.saturating_sub(1)).map_or(self.text.len(), |(at, _)| at);
        let (before, rest) = self.text.split_at(start);
        let (word, after) = rest.split_at_checked(self.word.len()).unwrap_or((rest, ""));
        [before, word, after]
    }
}

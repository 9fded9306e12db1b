//! What a verb is, and finding the one that a word means.

use super::{
    check::Checker,
    checked::Done,
    families::verbs,
    intent::Action,
    names::Parser,
    remarks::{LineRefusal, Objection, Refusal},
    roster::Roster,
    tokens::{Span, Token, span},
};
use crate::{
    model::{PlaceId, Setting, Waters},
    words::{Unknown, fold},
};

/// A word that says what to do.
pub struct Verb {
    pub word: &'static str,
    /// How it is written, for the help. Words in capitals stand for names.
    pub forms: &'static [&'static str],
    pub needs: Needs,
    pub(super) reader: Reader,
    /// Its order can't be undone, so it is suggested only for a slip of one letter.
    is_destructive: bool,
}

/// The campaigns in which a verb is of any use.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    Waters,
    TwoScales,
    /// Vessels or wagons.
    Carriers,
    /// A rule that a campaign can do without. The verb is then refused.
    Rule(fn(&Setting) -> bool),
}

#[derive(Clone, Copy)]
pub(super) enum Reader {
    /// G9: follows an army's id, and is its one move or stance of the turn.
    Action(ActionReader),
    /// Follows an army's id, and is done at once. An army can have many.
    Transfer(TransferReader),
    /// Starts a line, and is the whole faction's.
    Line(LineReader),
}

/// Gives the action, and what to point at if it can't be carried out.
type ActionReader = fn(&Parser, Clause) -> Result<(Action, Span), Objection>;
/// Gets the army's position in the roster.
type TransferReader = fn(&mut Roster, &Parser, usize, Clause) -> Result<Done, Objection>;

#[derive(Clone, Copy)]
pub(super) struct LineReader {
    /// Gets the line's number and all of its words.
    pub read: fn(&mut Checker, usize, &[Token]) -> Result<Done, Objection>,
    /// Tells an order from a sentence that starts with the same word, by the words after it.
    pub resembles: fn(&[Token]) -> bool,
    /// The rule that its refusals cite.
    pub rule: &'static str,
}

/// A line that starts with an army's id.
#[derive(Clone, Copy)]
pub(super) struct Clause<'t> {
    pub army: &'t Token<'t>,
    pub verb: &'t Token<'t>,
    /// Those after the verb.
    pub words: &'t [Token<'t>],
    /// Where the army stands.
    pub at: PlaceId,
}

impl Clause<'_> {
    /// The verb and all after it.
    pub fn span(&self) -> Span {
        self.verb.span.start..span(self.words).end.max(self.verb.span.end)
    }

    /// Points at the verb.
    pub fn objection(&self, refusal: impl Into<Refusal>) -> Objection {
        Objection::new(self.verb.span.clone(), refusal)
    }
}

impl Verb {
    pub(super) const fn action(word: &'static str, read: ActionReader) -> Self {
        Self::new(word, Reader::Action(read))
    }

    pub(super) const fn transfer(word: &'static str, read: TransferReader) -> Self {
        Self::new(word, Reader::Transfer(read))
    }

    pub(super) const fn line(word: &'static str, reader: LineReader) -> Self {
        Self::new(word, Reader::Line(reader))
    }

    pub(super) const fn written(self, forms: &'static [&'static str]) -> Self {
        Self { forms, ..self }
    }

    pub(super) const fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub(super) const fn destructive(self) -> Self {
        Self { is_destructive: true, ..self }
    }

    const fn new(word: &'static str, reader: Reader) -> Self {
        Self { word, forms: &[], needs: Needs::Nothing, reader, is_destructive: false }
    }

    fn is_in_force(&self, setting: &Setting) -> bool {
        !matches!(self.needs, Needs::Rule(is_in_force) if !is_in_force(setting))
    }

    pub fn applies_to(&self, setting: &Setting) -> bool {
        match self.needs {
            Needs::Nothing => true,
            Needs::Waters => Waters::of(setting).is_some(),
            Needs::TwoScales => setting.is_tactical(),
            Needs::Carriers => Waters::of(setting).is_some() || setting.has_goods(),
            Needs::Rule(is_in_force) => is_in_force(setting),
        }
    }
}

/// Refuses a verb whose rule this campaign does without.
pub(super) fn expect_in_force(word: &Token, setting: &Setting) -> Result<(), Objection> {
    match verbs().find(|verb| word.text.eq_ignore_ascii_case(verb.word)) {
        Some(verb) if !verb.is_in_force(setting) => {
            Err(Objection::new(word.span.clone(), LineRefusal::NotInForce { verb: verb.word }))
        }
        _ => Ok(()),
    }
}

fn army_verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    verbs().filter(|verb| !matches!(verb.reader, Reader::Line(_)))
}

/// How to read what follows an army's id.
pub(super) fn reader_of(word: &Token) -> Option<Reader> {
    army_verbs().find(|verb| word.text.eq_ignore_ascii_case(verb.word)).map(|verb| verb.reader)
}

/// How to read a line that starts with this word rather than with an army.
pub(super) fn line_reader_of(word: &Token, setting: &Setting) -> Option<LineReader> {
    verbs().filter(|verb| verb.is_in_force(setting)).find_map(|verb| match verb.reader {
        Reader::Line(reader) if word.is(verb.word) => Some(reader),
        _ => None,
    })
}

/// Whether a word is one that follows an army's id. One whose rule is not in force is talk, as it
/// was before the rule.
pub(super) fn is_verb(word: &Token, setting: &Setting) -> bool {
    word.keyword().and(reader_of(word)).is_some() && expect_in_force(word, setting).is_ok()
}

/// A verb, or one with a letter wrong. "Moved" and "moves" are talk.
pub(super) fn is_nearly_a_verb(word: &Token, setting: &Setting) -> bool {
    let typed = fold(word.text);
    let is_slip =
        |verb: &Verb| !typed.starts_with(verb.word) && strsim::osa_distance(&typed, verb.word) == 1;
    is_verb(word, setting)
        || ((4..10).contains(&typed.len())
            && army_verbs().filter(|verb| verb.is_in_force(setting)).any(is_slip))
}

pub(super) fn unknown_verb(word: &Token, setting: &Setting) -> Unknown {
    let is_safe = |verb: &&Verb| {
        !verb.is_destructive || strsim::osa_distance(&fold(word.text), verb.word) <= 1
    };
    Unknown::new(
        "order",
        word.text,
        army_verbs().filter(|verb| verb.is_in_force(setting)).filter(is_safe).map(|verb| verb.word),
    )
}

//! J1: `name`, and the lines that call an army by its name.

use std::borrow::Cow;

use crate::{
    model::{Army, Correction, Key},
    orders::{
        checked::Done,
        names::Parser,
        remarks::{LineRefusal, Objection},
        roster::{Handover, Roster},
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Token, after, tokens, typed},
        verbs::{Clause, Verb, is_nearly_a_verb, unknown_verb},
    },
    view::View,
    words::{breaks_line, fold_name},
};

pub(super) const NAMING_VERBS: &[Verb] =
    &[Verb::transfer("name", name).written(&["name NAME"]), Verb::transfer("rename", name)];

/// In characters.
pub(crate) const LONGEST_ARMY_NAME: usize = 40;
/// The most words of an unquoted name that are looked for at the start of a line.
const MOST_WORDS: usize = 8;

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum NamingRefusal {
    NameUsage,
    NameIsTaken { by: Key },
}

fn name(
    roster: &mut Roster,
    parser: &Parser,
    army: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    if !roster.engine.has(Correction::ArmiesHaveNames) {
        let unknown = unknown_verb(clause.verb, &parser.board.setting);
        return Err(clause.objection(LineRefusal::UnknownOrder(unknown)));
    }
    let refuse = |refusal| Objection::new(clause.span(), refusal).under("J1");
    let typed = typed(after("to", clause.words).unwrap_or(clause.words));
    let (name, folded) = (typed.trim(), fold_name(&typed));
    if folded.is_empty()
        || name.chars().count() > LONGEST_ARMY_NAME
        || name.chars().any(breaks_line)
    {
        return Err(refuse(NamingRefusal::NameUsage));
    }
    if let Some(other) = roster.claim_name(&folded, army) {
        return Err(refuse(NamingRefusal::NameIsTaken { by: other }));
    }
    roster.armies[army].name = Some(name.into());
    Ok(roster.record(Handover::Name { army: roster.armies[army].id.clone(), name: name.into() }))
}

/// A line with an army's id in place of the name that it starts with. An id wins over a name.
pub(crate) fn with_army_id<'t>(view: &View, line: Cow<'t, str>) -> Cow<'t, str> {
    if !view.has_named_armies() {
        return line;
    }
    let words = tokens(&line);
    let is_spoken_for =
        |first: &Token| view.armies.iter().any(|army| army.id.eq_ignore_ascii_case(first.text));
    let called = |length: usize| {
        let army = view.army_named(&typed(&words[..length]))?;
        let is_an_order = is_nearly_a_verb(&words[length], view.setting());
        (is_an_order && !is_spoken_for(&words[0]))
            .then(|| format!("{} {}", army.id, &line[words[length].span.start..]))
    };
    let respelt = (1..words.len().min(MOST_WORDS + 1)).rev().find_map(called);
    drop(words);
    respelt.map_or(line, Cow::Owned)
}

impl Suggestions<'_> {
    pub fn naming(&self, army: &Army) -> Vec<Suggestion> {
        let name = army.name.as_deref().unwrap_or(&army.id);
        vec![Suggestion::with_blank(ChoiceKind::Transfer, format!("{} name ", army.id), name, "")]
    }
}

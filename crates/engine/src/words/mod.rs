//! Matching words as people type them.

mod phrases;
mod vocabulary;

use std::fmt::{self, Display};

use ecow::EcoString;
use foldhash::{HashMap, HashMapExt};

pub use self::phrases::{alternatives, excerpt, list};
pub(crate) use self::{
    phrases::{listed, plural},
    vocabulary::vocabulary,
};

/// The form in which ids and names are compared: without case, quotation marks, or the choice of
/// space or dash.
pub fn fold(text: &str) -> String {
    if is_folded(text) {
        return text.to_owned();
    }
    let mut folded = String::with_capacity(text.len());
    for word in text.split(is_space).filter(|word| !word.is_empty()) {
        if !folded.is_empty() {
            folded.push(' ');
        }
        let letters = word.chars().filter(|&c| !is_quote(c) && !matches!(c, '\'' | '‘' | '’'));
        folded.extend(
            letters
                .map(|c| if ('‐'..='―').contains(&c) { '-' } else { c })
                .flat_map(char::to_lowercase),
        );
    }
    folded
}

/// An order's final full stop and its commas are dropped, so a name's own can't count either.
pub(crate) fn fold_name(name: &str) -> String {
    fold(&name.replace([',', ';', ':'], " ")).trim_end_matches('.').to_owned()
}

/// A line break in a name could pass for a line of a report, or for a mail header.
pub(crate) fn breaks_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// A quick test that most ids pass.
fn is_folded(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Finds things by an id, however it is typed.
#[derive(Clone, Debug)]
pub struct Directory<T>(HashMap<EcoString, T>);

impl<T: Clone> Directory<T> {
    pub fn with_capacity(ids: usize) -> Self {
        Self(HashMap::with_capacity(ids))
    }

    pub fn find(&self, typed: &str) -> Option<T> {
        self.0.get(typed).or_else(|| self.0.get(fold(typed).as_str())).cloned()
    }

    /// Gives back whatever had that id before.
    pub fn insert(&mut self, id: &str, thing: T) -> Option<T> {
        self.0.insert(if is_folded(id) { id.into() } else { fold(id).into() }, thing)
    }
}

impl<'a, T: Clone> FromIterator<(&'a str, T)> for Directory<T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        let mut directory = Self::with_capacity(entries.size_hint().0);
        for (id, thing) in entries {
            directory.insert(id, thing);
        }
        directory
    }
}

/// Any kind of space, the invisible ones that editors and mail programs leave behind included.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»')
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let slips = typed.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= 2 * slips)
        .map(|candidate| (strsim::osa_distance(&typed, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= slips && distance < typed.chars().count().max(1))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A word that names nothing, with what may have been meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    what: &'static str,
    typed: String,
    nearest: Option<String>,
    /// All the candidates, when they are few.
    choices: Vec<String>,
}

impl Unknown {
    pub fn new<'a>(
        what: &'static str,
        typed: &str,
        candidates: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        const FEW: usize = 16;
        let are_few = candidates.clone().nth(FEW).is_none();
        let choices =
            if are_few { candidates.clone().map(str::to_owned).collect() } else { Vec::new() };
        Self {
            what,
            typed: excerpt(typed),
            nearest: nearest(typed, candidates).map(str::to_owned),
            choices,
        }
    }
}

/// Worded here rather than in `text`, because serde wants a message from whatever reads a word.
impl Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is no {} `{}`", self.what, self.typed)?;
        match &self.nearest {
            Some(nearest) => write!(f, "; did you mean `{nearest}`?"),
            None if self.choices.is_empty() => Ok(()),
            None => write!(f, "; use {}", alternatives(&self.choices)),
        }
    }
}

impl std::error::Error for Unknown {}

impl From<Unknown> for String {
    fn from(unknown: Unknown) -> Self {
        unknown.to_string()
    }
}

/// An [`Unknown`] as a message.
pub fn unknown<'a>(
    what: &'static str,
    typed: &str,
    candidates: impl Iterator<Item = &'a str> + Clone,
) -> String {
    Unknown::new(what, typed, candidates).into()
}

/// `Border raid!` as `border-raid`: one word that is safe in an address or on an `ORDERS` line.
pub fn slug(name: &str) -> String {
    const LONGEST: usize = 32;
    let name = fold(name);
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(LONGEST).collect();
    if slug.is_empty() { "campaign".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}

/// An id as a person may type it: `Light infantry` for `light-infantry`.
pub fn as_id(typed: &str) -> String {
    Vec::from_iter(
        fold(typed).split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()),
    )
    .join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_forgets_what_phones_and_editors_change() {
        assert_eq!(fold("\u{feff}“King’s\u{a0} Lynn–East”"), fold("king's lynn-east"));
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        assert_eq!(nearest("mvoe", ["give", "move"]), Some("move"));
        assert_eq!(nearest("dance", ["give", "move"]), None);
        assert_eq!(nearest("9", ["1", "2"]), None);
    }

    #[test]
    fn a_slug_is_never_empty() {
        assert_eq!(slug("Border raid!"), "border-raid");
        assert_eq!(slug("戦国"), "campaign");
    }
}

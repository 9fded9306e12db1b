//! The little English that every layer may need to write.

use std::fmt::{self, Display};

/// Words to type, of which one is to be chosen: `` `a`, `b` or `c` ``.
pub fn alternatives(words: &[impl AsRef<str>]) -> String {
    listed(words.iter().map(|word| format!("`{}`", word.as_ref())), "or").to_string()
}

/// Enough of somebody's text to recognise it, and safe to print on a terminal.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let mut short: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    listed(items.iter().map(AsRef::as_ref), conjunction).to_string()
}

/// As [`list`], but written straight into a sentence.
pub(crate) fn listed(
    items: impl Iterator<Item: Display> + Clone,
    conjunction: &str,
) -> impl Display {
    fmt::from_fn(move |f| {
        let mut items = items.clone().peekable();
        items.next().map_or(Ok(()), |first| first.fmt(f))?;
        while let Some(item) = items.next() {
            if items.peek().is_some() {
                write!(f, ", {item}")?
            } else {
                write!(f, " {conjunction} {item}")?
            }
        }
        Ok(())
    })
}

/// The English plural of a kind of troops. A scenario spells out any that this gets wrong.
pub(crate) fn plural(one: &str) -> String {
    const COLLECTIVE: [&str; 9] =
        ["s", "ntry", "alry", "llery", "anry", "militia", "foot", "horse", "shot"];
    /// Each ending, with what takes its place.
    const ENDINGS: [(&str, &str); 11] = [
        ("human", "humans"),
        ("shaman", "shamans"),
        ("man", "men"),
        ("ey", "eys"),
        ("ay", "ays"),
        ("oy", "oys"),
        ("y", "ies"),
        ("ch", "ches"),
        ("sh", "shes"),
        ("x", "xes"),
        ("lf", "lves"),
    ];
    if COLLECTIVE.iter().any(|ending| one.ends_with(ending)) {
        return one.to_owned();
    }
    let changed = ENDINGS.iter().find_map(|&(old, new)| Some([one.strip_suffix(old)?, new]));
    changed.unwrap_or([one, "s"]).concat()
}

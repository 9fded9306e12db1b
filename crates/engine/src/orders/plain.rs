//! Taking off what a mail program or a word processor has put on a text. Every line keeps its
//! number.

use std::{borrow::Cow, cell::LazyCell, collections::BTreeMap};

use unicode_normalization::UnicodeNormalization;

use super::{
    families::with_army_id,
    frame::{is_too_long, without_preamble},
    tokens::lines,
};
use crate::{
    view::View,
    words::{fold, is_quote},
};

const BULLETS: [char; 14] =
    ['-', '*', '+', '–', '—', '•', '◦', '·', '‣', '⁃', '▪', '●', '○', '\u{f0b7}'];

/// The text as the checker reads it.
pub(super) fn plain_text<'t>(view: &View, text: &'t str) -> Cow<'t, str> {
    if is_too_long(text) {
        return text.into();
    }
    let spellings = LazyCell::new(|| Spellings::of(view));
    let respelt = |word: &str| spellings.respell(word);
    let read =
        without_preamble(view, text).map(|line| with_army_id(view, rewritten(line, respelt)));
    if read.clone().eq(lines(text)) {
        return text.into();
    }
    read.map(|line| line + "\n").collect::<String>().into()
}

/// A line without its bullet or number, its emphasis, or any invisible character, and with its
/// accents composed.
pub fn plain_line(line: &str) -> Cow<'_, str> {
    rewritten(line, plain_word)
}

fn rewritten(line: &str, rewrite: impl Fn(&str) -> String) -> Cow<'_, str> {
    let line = without_bullet(line);
    // A comment is left alone, since the template's are full of names.
    let order = &line[..line.bytes().position(|byte| byte == b'#').unwrap_or(line.len())];
    if is_plain(order) && !line.contains(is_quote) {
        return line.into();
    }
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(ends_a_word);
        if is_plain(word) { piece.to_owned() } else { rewrite(word) + &piece[word.len()..] }
    };
    // A bold number is a bullet too.
    without_bullet(&String::from_iter(line.split_inclusive(ends_a_word).map(piece)))
        .to_owned()
        .into()
}

fn without_bullet(line: &str) -> &str {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let number = start.strip_prefix('(').unwrap_or(start);
    let after_digits = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < number.len() {
        after_digits.strip_prefix(['.', ')']).filter(|rest| !rest.starts_with(char::is_numeric))
    } else {
        start.strip_prefix(BULLETS).filter(|rest| !rest.starts_with(BULLETS))
    };
    rest.map_or(line, str::trim_start)
}

fn ends_a_word(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';' | ':' | '.' | '#')
}

pub(super) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii() && !matches!(byte, b'*' | b'_' | b'`'))
}

fn plain_word(word: &str) -> String {
    let visible: String =
        word.chars().filter(|&c| !is_invisible(c) && !matches!(c, '*' | '`')).nfc().collect();
    visible.trim_matches('_').to_owned()
}

/// Soft hyphens, joiners, marks of direction, variation selectors and the byte-order mark.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}')
}

/// The ways in which the world's own names spell each word, by its plain and folded form. A map
/// saved on a Mac may have its accents decomposed, and a Persian name needs its joiners.
struct Spellings<'w>(BTreeMap<String, Vec<&'w str>>);

impl<'w> Spellings<'w> {
    fn of(view: &View<'w>) -> Self {
        let setting = view.setting();
        let places = setting.map.places.iter().filter_map(|(_, place)| place.name.as_deref());
        let villages =
            view.board.villages.iter().flat_map(|village| [village.name.as_str(), &village.id]);
        let factions = setting.factions.iter().map(|(_, faction)| faction.name.as_str());
        let ids =
            setting.map.places.keys().chain(setting.units.keys()).chain(setting.factions.keys());
        let names = places
            .chain(villages)
            .chain(factions)
            .chain(ids)
            .chain(view.armies.iter().map(|army| &*army.id));

        let mut spellings = BTreeMap::<_, Vec<_>>::new();
        for word in names.filter(|name| !is_plain(name)).flat_map(|name| name.split(ends_a_word)) {
            let known = spellings.entry(fold(&plain_word(word))).or_default();
            if !known.contains(&word) && known.len() < 2 {
                known.push(word);
            }
        }
        Self(spellings)
    }

    /// Where the names differ among themselves, only the word as it was typed can say which is
    /// meant.
    fn respell(&self, typed: &str) -> String {
        let plain = plain_word(typed);
        match self.0.get(&fold(&plain)).map(Vec::as_slice) {
            Some(&[only]) if fold(only) != fold(&plain) => only.to_owned(),
            Some([a, b]) if fold(a) != fold(b) => typed.to_owned(),
            _ => plain,
        }
    }
}

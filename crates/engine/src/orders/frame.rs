//! A submission as a whole: its limits, and its `ORDERS` and `END` lines.

use super::{
    LARGEST_ORDERS, MOST_LINES, Note,
    receipt::Line,
    tokens::{Token, lines, phrase, span, tokens},
};
use crate::{
    View,
    board::Setting,
    words::{fold, slug},
};

/// What refuses a whole submission: its size, or a heading for another turn.
pub(super) fn objection_to_all<'t>(view: &View, text: &'t str) -> Option<(Line<'t>, Note)> {
    if text.len() > LARGEST_ORDERS || (text.len() > MOST_LINES && lines(text).nth(MOST_LINES).is_some()) {
        let reason =
            format!("orders are limited to {MOST_LINES} lines and {} KiB, so none was read", LARGEST_ORDERS >> 10);
        return Some((Line { number: 1, text: "" }, Note::new(0..0, reason)));
    }
    // Most lines can be passed over without being split into words.
    let may_be_frame = |line: &Line| {
        line.text
            .as_bytes()
            .windows(3)
            .any(|part| part.eq_ignore_ascii_case(b"end") || part.eq_ignore_ascii_case(b"ord"))
    };
    let worded = numbered(text).filter(may_be_frame).map(|line| (line, tokens(line.text)));
    worded.take_while(|(_, words)| !is_end(words)).find_map(|(line, words)| {
        let [heading, .., turn] = &words[..] else { return None };
        let (meant, open) = (turn.text.parse::<u32>().ok().filter(|_| heading.is("orders"))?, view.board.turn);
        let advice = "if you mean them, change the number";
        let reason = format!("these orders are for turn {meant}, but this is turn {open}, so none was taken; {advice}");
        (meant != open).then(|| (line, Note::new(turn.span.clone(), reason)))
    })
}

pub(super) fn is_end(words: &[Token]) -> bool {
    matches!(words, [word] if word.is("end"))
}

pub(super) fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).zip(1..).map(|(text, number)| Line { number, text })
}

/// A warning if what follows `ORDERS` names another campaign.
pub(super) fn other_campaign(words: &[Token], setting: &Setting) -> Option<Note> {
    let name = match words {
        [name @ .., turn] if turn.text.parse::<u32>().is_ok() => name,
        name => name,
    };
    let is_other = !name.is_empty() && phrase(name) != fold(&setting.tag) && slug(&phrase(name)) != slug(&setting.name);
    let reason = || format!("this campaign is `{}`; make sure that these orders are meant for it", setting.tag);
    is_other.then(|| Note::new(span(name), reason()))
}

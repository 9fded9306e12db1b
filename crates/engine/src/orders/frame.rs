//! A submission as a whole: its limits, its `ORDERS` and `END` lines, and what stands outside them.

use super::{
    LARGEST_ORDERS, MOST_LINES,
    checked::Line,
    families::with_army_id,
    plain::{is_plain, plain_line},
    remarks::{Caution, LineRefusal, LineWarning, Objection},
    tokens::{Token, Words, lines, phrase, span, tokens},
    verbs::{is_nearly_a_verb, is_verb, line_reader_of},
};
use crate::{
    model::Setting,
    view::View,
    words::{Directory, fold, slug},
};

type WordedLine<'t> = (Line<'t>, Words<'t>);

/// Each line with its words, or what refuses the whole submission: its size, or a heading for
/// another turn.
pub(super) fn worded_lines(
    text: &str,
    open_turn: u32,
) -> Result<Vec<WordedLine<'_>>, (Line<'_>, Objection)> {
    if is_too_long(text) {
        return Err((
            Line { number: 1, text: "" },
            Objection::new(0..0, LineRefusal::OrdersTooLong),
        ));
    }
    let worded = Vec::from_iter(
        lines(text).zip(1..).map(|(text, number)| (Line { number, text }, tokens(text))),
    );
    for (line, words) in worded.iter().take_while(|(_, words)| !is_end(words)) {
        if let [first, .., turn] = &words[..]
            && first.is("orders")
            && let Ok(meant) = turn.text.parse()
            && meant != open_turn
        {
            return Err((
                *line,
                Objection::new(turn.span.clone(), LineRefusal::WrongTurn { meant }),
            ));
        }
    }
    Ok(worded)
}

pub(super) fn is_too_long(text: &str) -> bool {
    text.len() > LARGEST_ORDERS
        || (text.len() > MOST_LINES && lines(text).nth(MOST_LINES).is_some())
}

/// Each line, or an empty one in place of a greeting or a line of our report above the `ORDERS`
/// line.
pub(super) fn without_preamble<'t>(
    view: &View,
    text: &'t str,
) -> impl Iterator<Item = &'t str> + Clone {
    let mut all = Vec::from_iter(lines(text));
    let length = preamble_length(text);
    let armies: Directory<()> =
        view.armies.iter().filter(|_| length > 0).map(|army| (&*army.id, ())).collect();
    let mut is_report = false;
    for at in 0..length {
        is_report |= is_report_title(all[at]) || all[at + 1].starts_with("---");
        // A report has bullets and indents of its own, and repeats the lines that it refused.
        let line = if is_report { all[at].into() } else { with_army_id(view, plain_line(all[at])) };
        let words = tokens(&line);
        let has_army = words.first().is_some_and(|word| armies.find(word.text).is_some());
        let is_meant = match is_report {
            true => {
                !line.starts_with(char::is_whitespace)
                    && resembles_an_order(&words, has_army, view.setting())
            }
            false => has_army || resembles_an_order(&words, false, view.setting()),
        };
        if !is_meant {
            all[at] = "";
        }
    }
    all.into_iter()
}

/// "Orders for turn 3" is the report's heading for the block, and not the block's own.
fn preamble_length(text: &str) -> usize {
    // Such a text can't have a heading, so its lines need not be split into words.
    if is_plain(text) && !text.to_ascii_lowercase().contains("orders") {
        return 0;
    }
    for (at, line) in lines(text).enumerate() {
        match &tokens(&plain_line(line))[..] {
            words if is_end(words) => break,
            [_, word, ..] if word.is("for") => {}
            [first] | [first, _] if first.is("orders") => return at,
            [first, .., turn] if first.is("orders") && turn.text.parse::<u32>().is_ok() => {
                return at;
            }
            _ => {}
        }
    }
    0
}

/// Old reports are quoted too, so this must go on knowing their titles if those are ever reworded.
pub fn is_report_title(line: &str) -> bool {
    line.contains(": opening position for ")
        || line.split_once(": turn ").is_some_and(|(_, rest)| rest.contains(" report for "))
}

/// Whether a line has the shape of an order, right or wrong, rather than that of a sentence.
pub fn looks_like_an_order(view: &View, line: &str) -> bool {
    let line = with_army_id(view, plain_line(line));
    let words = tokens(&line);
    let [id, verb, ..] = &words[..] else { return false };
    let is_own = |id: String| view.armies.iter().any(|army| army.id.eq_ignore_ascii_case(&id));
    resembles_an_order(&words, false, view.setting())
        || (is_nearly_a_verb(verb, view.setting()) && is_own(fold(id.text)))
}

pub(super) fn resembles_an_order(
    words: &[Token],
    starts_with_an_army: bool,
    setting: &Setting,
) -> bool {
    let [first, second, ..] = words else { return false };
    match line_reader_of(first, setting) {
        Some(reader) => (reader.resembles)(&words[1..]),
        None => is_verb(second, setting) && (starts_with_an_army || first.has_digit()),
    }
}

pub(super) fn is_end(words: &[Token]) -> bool {
    matches!(words, [word] if word.is("end"))
}

/// A warning if what follows `ORDERS` names another campaign.
pub(super) fn other_campaign(words: &[Token], setting: &Setting) -> Option<Caution> {
    let name = match words {
        [name @ .., turn] if turn.text.parse::<u32>().is_ok() => name,
        name => name,
    };
    let is_other = !name.is_empty()
        && phrase(name) != fold(&setting.tag)
        && slug(&phrase(name)) != slug(&setting.name);
    is_other.then(|| Caution::new(span(name), LineWarning::OtherCampaign))
}

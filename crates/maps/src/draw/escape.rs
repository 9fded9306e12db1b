//! Putting anybody's text into a drawing. `askama.toml` sends every template's through here.

use std::fmt;

use askama::filters::{Escaper, Html};

#[derive(Clone, Copy)]
pub struct Xml;

impl Escaper for Xml {
    fn write_escaped_str<W: fmt::Write>(&self, out: W, text: &str) -> fmt::Result {
        match text.contains(is_forbidden) {
            true => Html.write_escaped_str(out, &text.replace(is_forbidden, "\u{fffd}")),
            false => Html.write_escaped_str(out, text),
        }
    }
}

/// XML has no way to write these, even as entities.
fn is_forbidden(letter: char) -> bool {
    matches!(
        letter,
        '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}'
    )
}

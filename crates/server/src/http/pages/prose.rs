//! A message on a page: the words that it puts in backticks are set as code.

use askama::Template;

#[derive(Template)]
#[template(
    ext = "html",
    source = "{% for part in parts %}{% if loop.index.is_multiple_of(2) %}<code>{{ part }}</code>\
              {% else %}{{ part }}{% endif %}{% endfor %}"
)]
pub struct Prose<'a> {
    parts: Vec<&'a str>,
}

impl askama::filters::HtmlSafe for Prose<'_> {}

pub fn prose(message: &str) -> Prose<'_> {
    let paired = message.matches('`').count().is_multiple_of(2);
    Prose { parts: if paired { message.split('`').collect() } else { vec![message] } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_become_code_and_the_rest_stays_text() {
        assert_eq!(prose("no `<b>` & so").to_string(), "no <code>&#60;b&#62;</code> &#38; so");
        assert_eq!(prose("no `a`b`").to_string(), "no `a`b`");
    }
}

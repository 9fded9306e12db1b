//! A report as plain text, with the template last.

use std::io::{self, Write};

use super::{
    report::Report,
    sections::{Entries, Entry, Section},
};

/// Narrow enough to survive being quoted in a reply.
const WIDTH: usize = 72;
/// How much of the GM's report is held before it is written.
const PAGE: usize = 60 << 10;

impl Report {
    /// `notice` is what the sender has to add, such as the deadline.
    pub fn text(&self, notice: &[String]) -> String {
        let mut text = Text::titled(&self.title());
        text.written.reserve((self.events.len() + self.position.armies.len()) * 2 * WIDTH);
        let note = self.note.as_ref().map(|note| format!("A note from the GM: {note}"));
        for paragraph in notice.iter().chain(&self.briefing).chain(&note) {
            text.paragraph(paragraph.trim());
        }
        for Section { heading, entries } in self.sections() {
            entries.for_each(|entry| text.entry(heading, &entry));
        }
        if !self.template.is_empty() {
            text.under(&format!("Orders for turn {}", self.turn + 1));
            text.written += &self.template;
        }
        text.written
    }
}

/// Writes a page at a time, for a report that is too long to hold.
pub(super) fn write_sections<'a>(
    title: &str,
    sections: impl Iterator<Item = Section<Entries<'a>>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut text = Text::titled(title);
    for Section { heading, entries } in sections {
        for entry in entries {
            text.entry(heading, &entry);
            if text.written.len() > PAGE {
                out.write_all(text.written.as_bytes())?;
                text.written.clear();
            }
        }
    }
    out.write_all(text.written.as_bytes())
}

struct Text {
    written: String,
    /// The last one written.
    heading: &'static str,
}

impl Text {
    fn titled(title: &str) -> Self {
        Self {
            written: format!("{title}\n{}\n", "=".repeat(title.chars().count().min(WIDTH))),
            heading: "",
        }
    }

    fn paragraph(&mut self, paragraph: &str) {
        self.written.push('\n');
        self.wrap(paragraph, "", "");
    }

    fn under(&mut self, heading: &str) {
        self.written += &format!("\n{heading}\n{}\n", "-".repeat(heading.len()));
    }

    fn entry(&mut self, heading: &'static str, Entry { summary, details, .. }: &Entry) {
        if std::mem::replace(&mut self.heading, heading) != heading {
            self.under(heading);
        }
        self.wrap(summary, "- ", "  ");
        for detail in details.iter() {
            // Somebody's own words keep their mark on every line, so that none can pass for an
            // order.
            self.wrap(detail, "    ", if detail.starts_with("| ") { "    | " } else { "      " });
        }
    }

    /// Never inside a word, so that ids and links stay whole. A wrapping library took a tenth of a
    /// large turn's time.
    fn wrap<'a>(&mut self, text: &str, mut indent: &'a str, rest: &'a str) {
        let is_one_line =
            !text.is_empty() && indent.len() + text.len() <= WIDTH && !text.contains('\n');
        if is_one_line {
            return self.written.extend([indent, text.trim_end(), "\n"]);
        }
        let is_ascii = text.is_ascii();
        for mut line in text.lines() {
            loop {
                let room = WIDTH - indent.len();
                let limit = if is_ascii {
                    room
                } else {
                    line.char_indices().nth(room).map_or(line.len(), |(at, _)| at)
                };
                let is_space = |&at: &usize| line.as_bytes()[at] == b' ';
                let cut = (line.len() > limit)
                    .then(|| (1..=limit).rev().chain(limit..line.len()).find(is_space))
                    .flatten();
                self.written.extend([indent, line[..cut.unwrap_or(line.len())].trim_end(), "\n"]);
                indent = rest;
                let Some(cut) = cut else { break };
                line = line[cut..].trim_start();
            }
        }
    }
}

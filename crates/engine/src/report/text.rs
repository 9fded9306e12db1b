//! A report as plain text, with the template last.

use std::io::{self, Write};

use super::{
    Report,
    position::describe_sighting,
    sections::{ALL_ARMIES, News, Section},
    story,
};
use crate::{View, turn::Outcome};

/// Narrow enough to survive being quoted in a reply.
const WIDTH: usize = 72;
/// How much of the GM's report is held before it is written.
const PAGE: usize = 60 << 10;

impl Report {
    /// `notice` is what the sender has to add, such as the deadline.
    pub fn text(&self, notice: &[String]) -> String {
        let mut text = Text::titled(&self.title());
        let note = self.note.as_ref().map(|note| format!("A note from the GM: {note}"));
        for paragraph in notice.iter().chain(&self.briefing).chain(&note) {
            text.paragraph(paragraph.trim());
        }
        self.sections().iter().for_each(|section| text.section(section));
        if !self.template.is_empty() {
            text.under(&format!("Orders for turn {}", self.turn + 1));
            text.written += &self.template;
        }
        text.written
    }
}

/// The text of the GM's report, which tells of every event and army, without holding the whole of it.
pub fn write_gm_report(outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let view = View::of_the_land(&outcome.world);
    let rest = Report::new(&view, Vec::new());
    let mut text = Text::titled(&rest.title());
    let mut events = Vec::from_iter(outcome.events.iter().map(|event| (News::of(event), event)));
    events.sort_by_key(|&(news, _)| news);
    for (news, event) in events {
        let (summary, details) = story::words(event, &view);
        text.entry(news.heading(), &summary, &details);
        text.spill(out)?;
    }
    for section in rest.position_sections() {
        if section.heading == ALL_ARMIES {
            for army in outcome.world.armies_by_place() {
                text.entry(ALL_ARMIES, &describe_sighting(&view.sight(army), &view), &[]);
                text.spill(out)?;
            }
        }
        text.section(&section);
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
        Self { written: format!("{title}\n{}\n", "=".repeat(title.chars().count().min(WIDTH))), heading: "" }
    }

    fn paragraph(&mut self, paragraph: &str) {
        self.written.push('\n');
        self.wrap(paragraph, "", "");
    }

    fn under(&mut self, heading: &str) {
        self.written += &format!("\n{heading}\n{}\n", "-".repeat(heading.len()));
    }

    fn section(&mut self, Section { heading, entries }: &Section) {
        self.written.reserve(entries.len() * WIDTH);
        entries.iter().for_each(|entry| self.entry(heading, entry.summary, entry.details));
    }

    fn entry(&mut self, heading: &'static str, summary: &str, details: &[String]) {
        if std::mem::replace(&mut self.heading, heading) != heading {
            self.under(heading);
        }
        self.wrap(summary, "- ", "  ");
        details.iter().for_each(|detail| self.wrap(detail, "    ", "      "));
    }

    fn spill(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.written.len() > PAGE {
            out.write_all(self.written.as_bytes())?;
            self.written.clear();
        }
        Ok(())
    }

    /// Never inside a word, so that ids and links stay whole. A wrapping library took a tenth of a large turn's time.
    fn wrap<'a>(&mut self, text: &str, mut indent: &'a str, rest: &'a str) {
        let is_one_line = !text.is_empty() && indent.len() + text.len() <= WIDTH && !text.contains('\n');
        if is_one_line {
            return self.written.extend([indent, text.trim_end(), "\n"]);
        }
        let is_ascii = text.is_ascii();
        for mut line in text.lines() {
            loop {
                let room = WIDTH - indent.len();
                let limit =
                    if is_ascii { room } else { line.char_indices().nth(room).map_or(line.len(), |(at, _)| at) };
                let is_space = |&at: &usize| line.as_bytes()[at] == b' ';
                let cut =
                    (line.len() > limit).then(|| (1..=limit).rev().chain(limit..line.len()).find(is_space)).flatten();
                self.written.extend([indent, line[..cut.unwrap_or(line.len())].trim_end(), "\n"]);
                indent = rest;
                let Some(cut) = cut else { break };
                line = line[cut..].trim_start();
            }
        }
    }
}

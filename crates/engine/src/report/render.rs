//! A report as plain text and as HTML: the same sections, what needs attention first and the template last.

use askama::Template;

use super::{Report, Told, placed::Placed};
use crate::{
    Key,
    event::{Event, Overture, RouteEnd},
};

/// Narrow enough to survive being quoted in a reply.
const WIDTH: usize = 72;

struct Section<'a> {
    heading: &'static str,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    summary: &'a str,
    details: &'a [String],
    rule: Option<&'a str>,
    place: Option<&'a Key>,
}

#[derive(Template)]
#[template(path = "report/body.html")]
struct Body<'a> {
    report: &'a Report,
    sections: Vec<Section<'a>>,
    link: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "report/document.html")]
struct Document<'a> {
    report: &'a Report,
    sections: Vec<Section<'a>>,
    notice: &'a [String],
    link: Option<&'a str>,
}

impl Report {
    /// `notice` is what the sender has to add, such as the deadline.
    pub fn text(&self, notice: &[String]) -> String {
        let mut text = format!("{}\n{}\n", self.title(), "=".repeat(self.title().chars().count().min(WIDTH)));
        let note = self.note.as_ref().map(|note| format!("A note from the GM: {note}"));
        for paragraph in notice.iter().chain(&self.briefing).chain(&note) {
            text.push('\n');
            wrap(&mut text, paragraph.trim(), "", "");
        }
        for Section { heading, entries } in self.sections() {
            text += &format!("\n{heading}\n{}\n", "-".repeat(heading.len()));
            for Entry { summary, details, .. } in entries {
                wrap(&mut text, summary, "- ", "  ");
                details.iter().for_each(|detail| wrap(&mut text, detail, "    ", "      "));
            }
        }
        if !self.template.is_empty() {
            let heading = format!("Orders for turn {}", self.turn + 1);
            text += &format!("\n{heading}\n{}\n{}", "-".repeat(heading.len()), self.template);
        }
        text
    }

    /// A fragment to go in a page, under the page's own heading. The rules are at `link` and `/rules`.
    pub fn html_body(&self, link: Option<&str>) -> String {
        Body { report: self, sections: self.sections(), link }.to_string()
    }

    /// A whole document, for a file or a mail, with an optional link to the campaign.
    pub fn html(&self, notice: &[String], link: Option<&str>) -> String {
        Document { report: self, sections: self.sections(), notice, link }.to_string()
    }

    /// The places that its lines are about.
    pub fn places(&self) -> Vec<&Key> {
        self.sections().into_iter().flat_map(|section| section.entries).filter_map(|entry| entry.place).collect()
    }

    fn sections(&self) -> Vec<Section<'_>> {
        let events = |heading| section(heading, self.events.iter().filter(|told| heading_of(&told.facts) == heading));
        let (own, others): (Vec<_>, Vec<_>) =
            self.position.places.iter().partition(|told| Some(&told.facts.owner) == self.faction.as_ref());
        let gm = self.faction.is_none();
        let mut sections = Vec::from([RESULT, ATTENTION, BATTLES, MOVES, MAP, WATERWAYS, REALM].map(events));
        sections.extend([
            section("Your realm", &self.position.realm),
            section("Your armies", &self.position.armies),
            section(if gm { "Armies" } else { "Armies in sight" }, &self.position.sightings),
            section("Villages", &self.position.villages),
            section("Barge routes", &self.position.routes),
            section("Your places", own),
            section(if gm { "Places" } else { "Places in sight" }, others),
            section("The known world", &self.position.explored),
        ]);
        sections.retain(|section| !section.entries.is_empty());
        sections
    }
}

const RESULT: &str = "The campaign is over";
const REALM: &str = "Affairs of state";
const ATTENTION: &str = "Needs attention";
const BATTLES: &str = "Battles";
const MOVES: &str = "Moves";
const MAP: &str = "Gains and losses";
const WATERWAYS: &str = "News of villages and routes";

fn heading_of(event: &Event) -> &'static str {
    match event {
        Event::Refused { .. } | Event::Failed { .. } | Event::RulingUnused { .. } => ATTENTION,
        Event::Stranded { .. } | Event::RouteRulingUnused { .. } => ATTENTION,
        Event::RouteEnded { reason: RouteEnd::Dropped | RouteEnd::Replaced, .. } => WATERWAYS,
        Event::RouteEnded { .. } => ATTENTION,
        Event::Village { .. } | Event::RouteProposed { .. } | Event::RouteApproved { .. } => WATERWAYS,
        Event::Wrecked { .. } => BATTLES,
        Event::Ended(_) => RESULT,
        Event::LevyFailed { .. } | Event::Alliance { overture: Overture::Left, .. } => ATTENTION,
        Event::Income { .. } | Event::Recruited { .. } | Event::DefenceRaised { .. } | Event::Season { .. } => REALM,
        Event::Alliance { .. } | Event::Out { .. } => REALM,
        Event::Cargo { .. } | Event::Bridge { .. } => MOVES,
        Event::Found { .. } | Event::Battle(_) | Event::BattleSeen { .. } | Event::Retreated(_) => BATTLES,
        Event::Bonus { .. } | Event::Gave { .. } | Event::Moved(_) | Event::Halted { .. } | Event::Meeting { .. } => {
            MOVES
        }
        Event::Captured { .. } | Event::FortTaken { .. } => MAP,
    }
}

fn section<'a, T: Placed + 'a>(heading: &'static str, told: impl IntoIterator<Item = &'a Told<T>>) -> Section<'a> {
    Section {
        heading,
        entries: told
            .into_iter()
            .map(|told| Entry {
                summary: &told.summary,
                details: &told.details,
                rule: told.cites.as_deref(),
                place: told.facts.place(),
            })
            .collect(),
    }
}

/// Never inside a word, so that ids and links stay whole. A wrapping library took a tenth of a large turn's time.
fn wrap<'a>(out: &mut String, text: &str, mut indent: &'a str, rest: &'a str) {
    for mut line in text.lines() {
        loop {
            let room = WIDTH - indent.len();
            let limit =
                if line.is_ascii() { room } else { line.char_indices().nth(room).map_or(line.len(), |(at, _)| at) };
            let is_space = |&at: &usize| line.as_bytes()[at] == b' ';
            let cut = (line.len() > limit).then(|| (1..=limit).rev().chain(limit..line.len()).find(is_space)).flatten();
            out.extend([indent, line[..cut.unwrap_or(line.len())].trim_end(), "\n"]);
            indent = rest;
            let Some(cut) = cut else { break };
            line = line[cut..].trim_start();
        }
    }
}

//! From MIME parts to sheets of text.

use html2text::Handle;
use mail_parser::{Message, MessagePart, MimeHeaders, PartType};
use turnpike_engine::orders::{LARGEST_ORDERS, LONGEST_LINE};

use crate::{
    Command,
    block::{self, Block},
    sheet::{Form, Sheet},
};

pub const LARGEST_MESSAGE: usize = 10 << 20;
const MOST_PARTS: usize = 200;
/// Room for the largest orders, and a quoted report.
const LARGEST_TEXT: usize = 2 * LARGEST_ORDERS;
/// Parsing HTML takes time that grows with the square of its nesting, which isn't known until it is parsed.
const MOST_TAGS: usize = 25_000;
const DEEPEST_HTML: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is larger than {} MiB; send it again without the large attachments", LARGEST_MESSAGE >> 20)]
    TooLarge,
    #[error("it has more than {MOST_PARTS} parts; send it again without the attachments")]
    TooManyParts,
    #[error("it has more than {} MiB of text; send it again without the quotation", LARGEST_TEXT >> 20)]
    TooMuchText,
    #[error("its HTML is too long or too deeply nested; send it again as plain text")]
    TangledHtml,
}

impl Unreadable {
    /// What can be told without parsing.
    pub(crate) fn at_a_glance(raw: &[u8]) -> Option<Self> {
        let starts_a_part =
            |line: &&[u8]| line.get(..12).is_some_and(|name| name.eq_ignore_ascii_case(b"content-type"));
        if raw.len() > LARGEST_MESSAGE {
            return Some(Self::TooLarge);
        }
        raw.split(|&byte| byte == b'\n').filter(starts_a_part).nth(MOST_PARTS).map(|_| Self::TooManyParts)
    }
}

#[derive(Debug)]
pub struct Body {
    subject: String,
    pub(crate) text: Sheet,
    /// The same as the sender's program wrote it in HTML, where lines are never wrapped.
    pub(crate) html: Option<Sheet>,
    pub(crate) attachments: Vec<Sheet>,
}

impl Body {
    pub(crate) fn of(message: &Message) -> Result<Self, Unreadable> {
        let attached: Vec<_> = message.attachments().filter_map(attached_text).collect();
        let written = message.text_bodies().filter_map(MessagePart::text_contents).map(str::len);
        if written.chain(attached.iter().map(String::len)).sum::<usize>() > LARGEST_TEXT {
            return Err(Unreadable::TooMuchText);
        }
        let has_both = message.html_body != message.text_body;
        let (text, html) =
            (sheet(message.text_bodies())?, has_both.then(|| sheet(message.html_bodies()).ok()).flatten());
        let (text, html) = match html {
            Some(html) if text.lines.iter().all(|line| line.text.is_empty()) => (html, None),
            html => (text, html),
        };
        let attachments = attached.iter().map(|text| Sheet::new([(text.as_str(), Form::Verbatim)])).collect();
        Ok(Self { subject: message.subject().unwrap_or_default().to_owned(), text, html, attachments })
    }

    /// Those in the subject and in the writer's own lines, once each. In talk to another faction, which is all of an
    /// answer to a message or whatever follows `MESSAGE`, only a word in capitals is a command.
    pub fn commands(&self, mut is_talk: bool) -> Vec<Command> {
        const MOST: usize = 100;
        let mut commands = Vec::new();
        for line in [self.subject.as_str()].into_iter().chain(self.text.own_lines()) {
            let Some(command) = Command::parse(line).filter(|_| !is_talk || is_shouted(line)) else { continue };
            is_talk |= matches!(command, Command::Message(_));
            if !commands.contains(&command) && commands.len() < MOST {
                commands.push(command);
            }
        }
        commands
    }

    /// What may be passed on to another faction: the writer's own lines, without any block of orders or any command
    /// but `MESSAGE`.
    pub fn talk(&self) -> String {
        let mut lines = self.text.lines.clone();
        for block in block::find(&self.text) {
            lines[block.range].iter_mut().for_each(|line| line.quoted = true);
        }
        let is_command = |line: &&str| {
            is_shouted(line) && Command::parse(line).is_some_and(|command| !matches!(command, Command::Message(_)))
        };
        Vec::from_iter(Sheet { lines, ..self.text }.own_lines().filter(|line| !is_command(line)))
            .join("\n")
            .trim()
            .to_owned()
    }

    pub fn has_own_block(&self) -> bool {
        [&self.text].into_iter().chain(&self.attachments).flat_map(block::find).any(|block| !block.quoted)
    }

    /// The campaigns that `ORDERS` lines name, as slugs, the writer's own first.
    pub fn campaigns(&self) -> Vec<String> {
        let mut blocks: Vec<Block> = [&self.text].into_iter().chain(&self.attachments).flat_map(block::find).collect();
        blocks.sort_by_key(|block| block.quoted);
        blocks.into_iter().filter_map(|block| block.heading.campaign).collect()
    }
}

/// Some programs split the body into several parts round an attachment.
fn sheet<'m>(parts: impl Iterator<Item = &'m MessagePart<'m>>) -> Result<Sheet, Unreadable> {
    let (mut pieces, mut tags) = (Vec::new(), 0);
    for part in parts {
        let says = |name, value: &str| {
            part.content_type()
                .and_then(|kind| kind.attribute(name))
                .is_some_and(|found| found.eq_ignore_ascii_case(value))
        };
        match &part.body {
            PartType::Html(html) => {
                tags += html.matches('<').count();
                let text = (tags <= MOST_TAGS && html.len() <= LARGEST_TEXT).then(|| html_as_text(html)).flatten();
                pieces.push((text.ok_or(Unreadable::TangledHtml)?, Form::Verbatim));
            }
            PartType::Text(text) if says("format", "flowed") => {
                pieces.push((text.to_string(), Form::Flowed { delete_space: says("delsp", "yes") }));
            }
            PartType::Text(text) => pieces.push((text.to_string(), Form::Plain)),
            _ => {}
        }
    }
    Ok(Sheet::new(pieces.iter().map(|(text, form)| (text.as_str(), *form))))
}

/// The rich style marks a `blockquote` with `>`, and adds nothing to bold words or links.
fn html_as_text(html: &str) -> Option<String> {
    let style = html2text::config::rich().use_doc_css().raw_mode(true).allow_width_overflow();
    let document = style.parse_html(html.as_bytes()).ok().filter(|dom| is_shallow(&dom.document, DEEPEST_HTML))?;
    style.render_to_string(style.dom_to_render_tree(&document).ok()?, 2 * LONGEST_LINE).ok()
}

fn is_shallow(node: &Handle, levels: usize) -> bool {
    levels > 0 && node.children.borrow().iter().all(|child| is_shallow(child, levels - 1))
}

fn attached_text(part: &MessagePart) -> Option<String> {
    let is_txt = part.attachment_name().is_some_and(|name| name.to_lowercase().ends_with(".txt"));
    let is_plain = part.content_type().is_none() || part.is_content_type("text", "plain");
    match &part.body {
        PartType::Text(text) if is_plain || is_txt => Some(text.to_string()),
        PartType::Binary(bytes) if is_txt => Some(encoding_rs::UTF_8.decode(bytes).0.into_owned()),
        _ => None,
    }
}

fn is_shouted(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| !word.contains(char::is_lowercase))
}

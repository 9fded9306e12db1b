//! Reading XML within limits.

use std::str::FromStr;

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};
use turnpike_engine::words::excerpt;

/// The parser that builds the tree recurses, and compares each attribute with all the others.
const DEEPEST: usize = 32;
const LONGEST_TAG: usize = 16 << 10;
const MOST_NODES: u32 = 3_000_000;

pub fn parse(text: &str) -> Result<Document<'_>, String> {
    let not_xml =
        |error: &dyn std::fmt::Display| format!("it is not XML: {}", excerpt(&error.to_string()));
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(|error| not_xml(&error))? {
            Event::Start(_) if depth == DEEPEST => {
                return Err(format!("its elements are nested over {DEEPEST} deep"));
            }
            Event::Start(tag) if tag.len() > LONGEST_TAG => {
                return Err(format!("one of its tags is over {} KiB", LONGEST_TAG >> 10));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            // Old versions of Tiled name a DTD, which is never fetched.
            Event::DocType(declaration) if declaration.contains('[') => {
                return Err("it declares entities, which a map has no use for".to_owned());
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| not_xml(&error))
}

pub fn children<'a, 't>(
    node: Node<'a, 't>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub fn number<T: FromStr>(node: Node, attribute: &str) -> Option<T> {
    node.attribute(attribute)?.trim().parse().ok()
}

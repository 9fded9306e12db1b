//! The limits of a message, and why one can't be read.

use turnpike_engine::orders::LARGEST_ORDERS;

pub const LARGEST_MESSAGE: usize = 10 << 20;
const MOST_PARTS: usize = 200;
/// Room for the largest orders, and a quoted report.
pub(crate) const LARGEST_TEXT: usize = 2 * LARGEST_ORDERS;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "it is larger than {} MiB; send it again without the large attachments",
        LARGEST_MESSAGE >> 20
    )]
    TooLarge,
    #[error("it has more than {MOST_PARTS} parts; send it again without the attachments")]
    TooManyParts,
    #[error(
        "it has more than {} MiB of text; send it again without the quotation",
        LARGEST_TEXT >> 20
    )]
    TooMuchText,
    #[error("its HTML is too deeply nested; send it again as plain text")]
    TangledHtml,
    #[error("it is not in the form of a mail; send it again as plain text")]
    Malformed,
}

impl Unreadable {
    /// What can be told without parsing.
    pub(crate) fn at_a_glance(raw: &[u8]) -> Option<Self> {
        let starts_a_part = |line: &&[u8]| {
            line.get(..12).is_some_and(|name| name.eq_ignore_ascii_case(b"content-type"))
        };
        if raw.len() > LARGEST_MESSAGE {
            return Some(Self::TooLarge);
        }
        raw.split(|&byte| byte == b'\n')
            .filter(starts_a_part)
            .nth(MOST_PARTS)
            .map(|_| Self::TooManyParts)
    }
}

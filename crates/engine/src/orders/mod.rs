//! The order language. One parser and one checker serve the browser, the command line and the turn.

mod check;
mod intent;
mod parse;
mod receipt;
mod template;
mod tokens;
mod transfer;

use std::ops::Range;

pub use self::{
    check::check,
    receipt::{Receipt, Remark, Understood},
    template::template,
};
pub(crate) use self::{
    check::{Force, marshal},
    intent::{Intent, March},
};

pub const LARGEST_ORDERS: usize = 512 << 10;
pub const MOST_LINES: usize = 10_000;
pub const LONGEST_LINE: usize = 2_000;

/// Words that can start a line, so no army may have them as its id. Those that no order uses yet are held back
/// because reserving one later would refuse scenarios that are valid today.
pub(crate) const RESERVED_WORDS: &[&str] = &[
    "orders", "end", "ready", "route", "village", "help", "status", "resend", "confirm", "approve", "reject",
    "recruit", "alliance", "message", "resign",
];

/// Something to say about a line, and the bytes of it that it is about.
#[derive(Clone, Debug)]
struct Note {
    span: Range<usize>,
    reason: String,
}

impl Note {
    fn new(span: Range<usize>, reason: impl Into<String>) -> Self {
        Self { span, reason: reason.into() }
    }
}

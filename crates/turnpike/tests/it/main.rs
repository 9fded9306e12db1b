//! The real binary, as people run it.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod browser;
mod check;
mod map;
mod rivers;
mod run;
mod serve;
mod support;

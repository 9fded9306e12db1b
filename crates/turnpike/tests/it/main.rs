//! The real binary, as people run it.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod browser;
mod check;
mod club;
mod community;
mod editor;
mod faults;
mod full_disk;
mod inbox;
mod layers;
mod manual;
mod map;
mod moving;
mod phone;
mod queue;
mod rivers;
mod run;
mod serve;
mod support;
mod table;
mod tls;

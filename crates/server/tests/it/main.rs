//! The real server, over HTTP, on a real database. `support::TestApp` starts one for each test.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod bad_input;
mod campaigns;
mod clock;
mod concurrency;
mod delivery;
mod desk;
mod letters;
mod openapi;
mod orders;
mod play_page;
mod requests;
mod roles;
mod rules_page;
mod seats;
mod sign_in;
mod support;

//! The real server, over HTTP, on a real database. `support::TestApp` starts one for each test.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod bad_input;
mod blind;
mod campaigns;
mod clock;
mod clubs;
mod concurrency;
mod deadlines;
mod delivery;
mod desk;
mod forms;
mod handovers;
mod history;
mod letters;
mod mailbox;
mod no_lost_orders;
mod openapi;
mod orders;
mod play_page;
mod releases;
mod replies;
mod requests;
mod review;
mod roles;
mod rules_page;
mod seats;
mod second_edition;
mod secrets;
mod sign_in;
mod stalls;
mod support;
mod table;
mod threads;
mod war;

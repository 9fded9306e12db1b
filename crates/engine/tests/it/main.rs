//! The engine from outside: rule cases, odds, properties and messages.
#![allow(clippy::unwrap_used)]

mod battles;
mod campaign;
mod cases;
mod corrections;
mod faults;
mod forgiving;
mod game;
mod language;
mod odds_arrival;
mod odds_retreat;
mod orders;
mod patrols;
mod properties;
mod reports;
mod squares;
mod table;
mod tactics;
mod waterways;

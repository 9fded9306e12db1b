#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod drawing;
mod editor;
mod explored;
mod generated;
mod geometry;
mod hexes;
mod import;
mod other_programs;
mod outlines;
mod pictures;
mod real_maps;
mod refusals;
mod samples;
mod spreadsheets;
mod squares;
mod starts;
mod support;
mod tiled;
mod windows;

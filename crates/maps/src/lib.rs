//! Generates, imports, edits and draws Turnpike's maps. Internal: the product's interfaces are its
//! commands, files and routes.
//!
//! [`generate`], [`import`] and [`dominions::import`] make scenarios, and [`editor`] changes them.
//! An [`Atlas`] works out a campaign's geometry once, and then draws what any reader knows on it.

mod colours;
pub mod dominions;
mod draw;
pub mod editor;
mod generate;
mod geometry;
mod grid;
mod import;
mod landscape;
mod pictures;
mod realms;
pub mod samples;
pub mod tables;

pub use colours::colour;
pub use draw::{
    Area, Arrow, Atlas, Extent, Look, NoPicture, Sheet, battlefield, legend, png, swatches,
    tactical_map,
};
pub use generate::{Blank, Recipe, generate};
pub use import::{Import, LARGEST_FILE, Legend, MapFile, Name, Refusal, Wishes, import};
pub use landscape::usually_has_roads;
pub use pictures::{LARGEST_PICTURE, tidy_picture};

//! Imports and draws Turnpike's maps. Internal: the product's interfaces are its commands, files and routes.
//!
//! [`dominions::import`] makes a scenario from another game's map. An [`Atlas`] works out a campaign's geometry once,
//! and then draws what any reader knows on it.

pub mod dominions;
mod draw;
mod geometry;
mod livery;
pub mod samples;
pub mod tables;

pub use draw::{Area, Arrow, Atlas, Extent, NoPicture, Phase, Sheet, legend, png, tactical_map};
pub use livery::colour;

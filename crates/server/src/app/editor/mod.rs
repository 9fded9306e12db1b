//! The worlds that an organiser keeps in the editor.
//!
//! Saving a stroke only writes it down, so it costs the same on any map. The strokes are applied,
//! and the world checked and drawn, when somebody next looks.

mod changes;
mod keeping;
mod looking;
mod trials;

pub use self::{
    changes::{Basis, Change},
    keeping::Origin,
    looking::Sitting,
};

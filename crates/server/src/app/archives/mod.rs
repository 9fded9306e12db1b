//! A whole campaign as one file: export, import, and the proof that its turns follow.

mod packing;
mod transfer;
mod unpacking;
mod verify;

pub use self::{
    packing::{Packing, without_note},
    unpacking::LARGEST_ARCHIVE,
    verify::verify,
};

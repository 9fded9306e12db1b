//! A player's orders: choosing, checking, saving and holding them.

mod advice;
mod filing;
mod held;
mod saving;
mod submissions;

pub(in crate::app) use self::filing::close_file;
pub use self::{
    advice::{Pointing, Revision},
    filing::{Channel, Filing, Submitted},
    submissions::{SUBMISSIONS_PAGE, SubmissionsQuery},
};

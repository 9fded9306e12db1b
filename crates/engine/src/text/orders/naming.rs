//! The names of armies.

use super::Meanings;
use crate::orders::{LONGEST_ARMY_NAME, NamingRefusal};

pub(super) const NAMING_HELP: Meanings = &[
    ("name", "what to call it; from the next turn, orders can call it so too"),
    ("rename", "the same as “name”"),
];

pub(super) fn naming_refusal(refusal: &NamingRefusal) -> String {
    match refusal {
        NamingRefusal::NameUsage => {
            format!("write it as `name Old Guard`, in at most {LONGEST_ARMY_NAME} characters")
        }
        NamingRefusal::NameIsTaken { by } => format!("{by} goes by that already"),
    }
}

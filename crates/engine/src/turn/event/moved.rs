//! G7: an army's move, as an event.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Few, Key, Spot, is_default},
    rules::Stop,
};

// Boxed slices and a boxed stop, since a large turn holds tens of thousands of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Moved {
    pub army: Key,
    pub faction: Key,
    pub from: Key,
    /// The places entered.
    pub path: Few<Key>,
    /// On two scales, the spot where it began and each one entered. A shift enters no place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spots: Box<[Spot]>,
    pub cost: i32,
    /// A1: the wave that it arrived in, 1 or 2.
    pub wave: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sneaking: bool,
    /// W8: for a journey by barge, the water sides travelled. Its `path` has only the villages'
    /// hexes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: Box<[Key]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stopped: Option<Box<Stop>>,
}

impl Moved {
    pub fn end(&self) -> &Key {
        self.path.last().unwrap_or(&self.from)
    }

    pub(super) fn rule(&self) -> &'static str {
        match self {
            Self { stopped: Some(stop), .. } => stop.rule(),
            Self { sneaking: true, .. } => "N2",
            _ if !self.sides.is_empty() => "W9",
            _ if self.spots.is_empty() => "G7",
            _ if self.path.is_empty() => "T2",
            _ => "T6",
        }
    }
}

//! C5: the ways to win a campaign, and its result.

use serde::{Deserialize, Serialize};

use super::{is_default, key::Key};
use crate::words::vocabulary;

/// Any one of these ends the campaign. With none, it goes on until the GM ends it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Victory {
    /// Places to hold at once: all of them, or `hold_count`.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Vec<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub hold_count: Option<usize>,
    /// A percentage of the land.
    #[serde(skip_serializing_if = "is_default")]
    pub share: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_standing: bool,
    /// M3: the gold to take in sales.
    #[serde(skip_serializing_if = "is_default")]
    pub trade: Option<u32>,
    /// The turn after which the best score wins. Among a faction's own conditions, it wins by
    /// lasting so long.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
}

vocabulary! {
    How, "way to end" {
        Hold = "hold",
        Share = "share",
        LastStanding = "last-standing",
        Trade = "trade",
        HoldingOut = "holding-out",
        Score = "score",
        Gm = "gm",
        Vote = "vote",
    }
}

/// The result of a finished campaign. With no winner, it is a draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Conclusion {
    /// The last turn that was played.
    pub turn: u32,
    pub how: How,
    #[serde(default)]
    pub winners: Vec<Key>,
}

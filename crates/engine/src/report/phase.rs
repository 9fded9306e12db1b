//! The steps of a turn, and which of them an event belongs to.

use serde::Deserialize;

use crate::turn::Event;

/// The steps in which a past turn is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Start,
    FirstWave,
    SecondWave,
    Failed,
    Battles,
    Retreats,
    #[default]
    End,
}

impl Phase {
    /// Each with its word in an address, and its name.
    pub const ALL: [(Self, &str, &str); 7] = [
        (Self::Start, "start", "Start"),
        (Self::FirstWave, "first-wave", "First wave"),
        (Self::SecondWave, "second-wave", "Second wave"),
        (Self::Failed, "failed", "Failed moves"),
        (Self::Battles, "battles", "Battles"),
        (Self::Retreats, "retreats", "Retreats"),
        (Self::End, "end", "Whole turn"),
    ];

    pub fn of(event: &Event) -> Self {
        match event {
            Event::Bonus { .. }
            | Event::Gave { .. }
            | Event::Cargo { .. }
            | Event::Gift { .. }
            | Event::Paid { .. } => Self::Start,
            Event::Sold { .. } | Event::Disbanded { settled: None, .. } => Self::Start,
            Event::Moved(moved) if moved.wave == 1 => Self::FirstWave,
            Event::Moved(_) | Event::Meeting { .. } | Event::Found { .. } => Self::SecondWave,
            Event::Refused { .. } | Event::Failed { .. } | Event::Halted { .. } => Self::Failed,
            Event::Battle(_)
            | Event::BattleSeen { .. }
            | Event::Avoided { .. }
            | Event::Wrecked { .. } => Self::Battles,
            Event::Retreated(_) => Self::Retreats,
            _ => Self::End,
        }
    }
}

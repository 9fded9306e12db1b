//! The few ways in which the computer can draw up a campaign.

#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// The power that it wants for an attack, in percent of the enemy's.
    pub margin: u64,
    /// The percentage of the rivals who could come to a place that it reckons with.
    pub caution: u64,
    pub focus: Focus,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    /// Each prize gets just enough, and the main body gives up troops for them.
    Spread,
    /// Everybody makes for one prize.
    Strike,
    /// Everybody makes for the one of its own places that it can least afford to lose.
    Guard,
}

impl Temper {
    pub const STEADY: Self = Self { margin: 135, caution: 70, focus: Focus::Spread };
    pub const BOLD: Self = Self { margin: 110, caution: 0, focus: Focus::Spread };
    pub const STRIKE: Self = Self { margin: 110, caution: 20, focus: Focus::Strike };
    pub const GUARD: Self = Self { margin: 135, caution: 90, focus: Focus::Guard };
    const RECKLESS: Self = Self { margin: 50, caution: 0, focus: Focus::Strike };
    pub const TIMID: Self = Self { margin: 190, caution: 100, focus: Focus::Spread };
    /// Of plans that turn out alike, the earlier is taken.
    pub const ALL: [Self; 4] = [Self::STEADY, Self::STRIKE, Self::GUARD, Self::BOLD];
    /// What it guesses that its rivals may do.
    pub const FEARED: [Self; 3] = [Self::RECKLESS, Self::BOLD, Self::STRIKE];
}

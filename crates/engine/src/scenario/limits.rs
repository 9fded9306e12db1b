//! The limits of a scenario that whatever makes one must keep to as well.

/// The most rows or columns of a grid. A hex's id has room for three digits each way.
pub const LONGEST_SIDE: usize = 999;
pub const MOST_PLANES: usize = 16;
/// Leaves room in an army's id for the faction's and a count (V2).
pub const LONGEST_FACTION_ID: usize = 28;
pub const LONGEST_NAME: usize = 200;
pub const LONGEST_PROSE: usize = 10_000;

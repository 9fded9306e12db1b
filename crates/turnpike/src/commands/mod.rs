//! One module a command. Each struct's documentation is its `--help`.

pub mod check;
pub mod map;
pub mod odds;
pub mod reach;
pub mod run;
pub mod serve;
pub mod simulate;

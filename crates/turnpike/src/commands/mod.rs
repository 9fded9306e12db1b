//! One module a command. Each struct's documentation is its `--help`.

pub mod check;
pub mod map;
pub mod reach;
pub mod run;
pub mod serve;

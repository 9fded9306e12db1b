//! One module a command. Each struct's documentation is its `--help`.

pub mod check;
pub mod completions;
pub mod mail;
pub mod map;
pub mod odds;
pub mod reach;
pub mod run;
pub mod serve;
pub mod simulate;
pub mod site;
pub mod verify;

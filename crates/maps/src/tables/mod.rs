//! Spreadsheets.

mod export;

pub use export::armies_csv;

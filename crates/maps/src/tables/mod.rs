//! Spreadsheets: a grid of terrain, a list of armies, or a table of unit types.

mod export;
mod ids;
mod lists;
mod read;
mod workbook;

pub use self::export::armies_csv;
pub(crate) use self::{
    lists::List,
    read::{Row, Table},
    workbook::Workbook,
};

const ARMY_COLUMNS: [&str; 6] = ["army", "faction", "at", "commander", "unit", "count"];

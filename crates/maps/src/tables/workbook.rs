//! The sheets of an xlsx file.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
};

use calamine::{Data, Reader, SheetVisible, Xlsx};

use super::read::{Row, Table, too_large};

const LARGEST_UNPACKED: u64 = 64 << 20;

pub struct Workbook<'b>(Xlsx<Cursor<&'b [u8]>>);

impl<'b> Workbook<'b> {
    pub fn open(bytes: &'b [u8]) -> Result<Self, String> {
        let (mut archive, mut room) =
            (zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, LARGEST_UNPACKED);
        for part in 0..archive.len() {
            room -=
                io::copy(&mut archive.by_index(part).map_err(damaged)?.take(room), &mut io::sink())
                    .map_err(damaged)?;
            if room == 0 {
                return Err(format!("it unpacks to over {} MiB", LARGEST_UNPACKED >> 20));
            }
        }
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// The names of those that are shown, and of those that are hidden.
    pub fn sheets(&self) -> (Vec<String>, Vec<String>) {
        let names = |is_shown: bool| {
            let sheets = self
                .0
                .sheets_metadata()
                .iter()
                .filter(|sheet| (sheet.visible == SheetVisible::Visible) == is_shown);
            sheets.map(|sheet| sheet.name.clone()).collect()
        };
        (names(true), names(false))
    }

    pub fn table(&mut self, sheet: &str) -> Result<Table, String> {
        let (mut cells, mut rows) =
            (self.0.worksheet_cells_reader(sheet).map_err(damaged)?, BTreeMap::<_, Vec<_>>::new());
        // Counted as they are read, since one long string can be shared by every cell.
        let mut room = LARGEST_UNPACKED as usize;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let ((row, column), text) =
                (cell.get_position(), Data::from(cell.get_value().clone()).to_string());
            if !text.trim().is_empty() {
                let (row, column) = (rows.entry(row as usize + 1).or_default(), column as usize);
                let added = (column + 1).saturating_sub(row.len());
                room = room
                    .checked_sub(text.len() + added * size_of::<String>())
                    .ok_or_else(too_large)?;
                row.resize(row.len() + added, String::new());
                row[column] = text;
            }
        }
        Table::tidy(rows.into_iter().map(|(number, cells)| Row { number, cells }).collect())
    }
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it can't be read as a workbook: {error}")
}

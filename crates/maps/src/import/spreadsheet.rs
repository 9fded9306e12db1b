//! A spreadsheet as a grid of terrain, or as a list to add to a scenario.

use std::collections::BTreeSet;

use turnpike_engine::words::{excerpt, fold, list, unknown};

use super::{Import, Refusal, Wishes, legend::EMPTY, sketch::Sketch};
use crate::{
    realms,
    tables::{List, Row, Table, Workbook},
};

/// So many of a workbook's sheets are tried.
const MOST_SHEETS: usize = 10;

pub fn read_workbook(bytes: &[u8], title: &str, wishes: &Wishes) -> Result<Import, Refusal> {
    let mut workbook = Workbook::open(bytes)?;
    let (shown, hidden) = workbook.sheets();
    let tried = match &wishes.sheet {
        Some(wanted) => {
            let all = || shown.iter().chain(&hidden);
            let found = all().find(|name| fold(name) == fold(wanted));
            vec![found.ok_or_else(|| unknown("sheet", wanted, all().map(|name| &**name)))?]
        }
        None => shown.iter().take(MOST_SHEETS).collect(),
    };
    let mut refusals = Vec::new();
    for name in tried {
        match workbook
            .table(name)
            .map_err(Refusal::from)
            .and_then(|table| read(table, title, wishes))
        {
            Ok(import) => return Ok(with_sheets(import, name, shown.iter().chain(&hidden))),
            Err(Refusal::Fault(cause)) if shown.len() > 1 => {
                refusals.push(Refusal::Fault(format!("sheet `{}`: {cause}", excerpt(name))))
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    // A sheet of notes has names that mean nothing, and a map has some that mean something.
    let promise = |refusal: &Refusal| match refusal {
        Refusal::Unmapped(legend) => 1 + legend.names.len() - legend.unknown().len(),
        Refusal::Fault(_) => 1,
    };
    Err(refusals
        .into_iter()
        .rev()
        .max_by_key(promise)
        .unwrap_or("all its sheets are hidden".to_owned().into()))
}

fn with_sheets<'s>(
    mut import: Import,
    read: &'s String,
    all: impl Iterator<Item = &'s String>,
) -> Import {
    let others = Vec::from_iter(all.filter(|&name| name != read).take(MOST_SHEETS));
    if !others.is_empty() {
        let quoted = Vec::from_iter(others.iter().map(|name| format!("`{}`", excerpt(name))));
        import.warnings.push(format!(
            "read the sheet `{}`, and not {}",
            excerpt(read),
            list(&quoted, "or")
        ));
        import.sheets = [read].into_iter().chain(others).cloned().collect();
    }
    import
}

pub fn read(table: Table, title: &str, wishes: &Wishes) -> Result<Import, Refusal> {
    let Some(list) = List::of(&table) else { return grid(table.rows)?.into_import(title, wishes) };
    let no_base = "this is a table of armies or unit types, so it needs a scenario to be added to";
    let mut scenario = wishes.base.clone().ok_or(no_base.to_owned())?;
    let world = realms::world_of(&scenario)?;
    let warnings = list.add_to(&mut scenario, world.board())?;
    realms::world_of(&scenario)?;
    Ok(Import { is_addition: true, ..Import::of_map(scenario, warnings) })
}

fn grid(rows: Vec<Row>) -> Result<Sketch, String> {
    let mut rows = without_title(rows);
    let margin = rows
        .iter()
        .filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty()))
        .min()
        .unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
    drop_headings(&mut rows);
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if let Some(short) = rows.iter().find(|row| filled(row) < width) {
        let (row, cells) = (short.number, filled(short));
        return Err(format!(
            "row {row} has {cells} cells filled, and the grid is {width} wide; write `{EMPTY}` \
             where there is no place"
        ));
    }
    let mut sketch = Sketch::grid(None, width, rows.len())?;
    for (place, name) in rows.iter().flat_map(|row| &row.cells).enumerate() {
        sketch.put(place, name)?;
    }
    Ok(sketch)
}

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Rows at the top with one cell, unlike any in the grid, are its title.
fn without_title(rows: Vec<Row>) -> Vec<Row> {
    let wide = rows.iter().filter(|row| filled(row) > 1);
    let terrains =
        BTreeSet::from_iter(wide.flat_map(|row| &row.cells).map(|cell| cell.to_lowercase()));
    let is_title = |row: &Row| {
        filled(row) == 1
            && !terrains.is_empty()
            && row.cells.last().is_some_and(|cell| !terrains.contains(&cell.to_lowercase()))
    };
    rows.into_iter().skip_while(is_title).collect()
}

/// Headings count up, as `A B C` or `1 2 3`. So may a map's own codes, but those come again within
/// it.
fn drop_headings(rows: &mut Vec<Row>) {
    let [top, rest @ ..] = &rows[..] else { return };
    let (corner, within) =
        (&top.cells[0], BTreeSet::from_iter(rest.iter().flat_map(|row| row.cells.iter().skip(1))));
    let are_headings = |cells: &[&String]| {
        let counts =
            cells.iter().map(|cell| position(cell)).collect::<Option<Vec<_>>>().unwrap_or_default();
        counts.len() > 1
            && counts.array_windows().all(|[one, next]| one + 1 == *next)
            && (corner.is_empty() || !cells.iter().any(|cell| within.contains(cell)))
    };
    let has_top = are_headings(&Vec::from_iter(
        top.cells.iter().skip(usize::from(top.cells.len() > 2 || corner.is_empty())),
    ));
    let has_side =
        are_headings(&Vec::from_iter(rows.iter().skip(has_top.into()).map(|row| &row.cells[0])));
    rows.drain(..usize::from(has_top));
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..usize::from(has_side))));
}

/// Of a number, or of a column's letters.
fn position(heading: &str) -> Option<u64> {
    let letter = |number: u64, letter: char| {
        Some(
            26 * number
                + u64::from(letter.to_digit(36)?.checked_sub(9).filter(|&place| place > 0)?),
        )
    };
    heading.parse::<u32>().ok().map(u64::from).or_else(|| {
        Some(heading)
            .filter(|letters| (1..=3).contains(&letters.len()))?
            .chars()
            .try_fold(0, letter)
    })
}

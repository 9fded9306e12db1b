//! The armies that a reader knows of, as a table.

use turnpike_engine::report::Position;

/// One row for each squad of the reader's own, and for each army in sight. `own` is the reader's faction.
pub fn armies_csv(position: &Position, own: Option<&str>) -> std::io::Result<Vec<u8>> {
    // Without a byte-order mark, Excel takes UTF-8 for the system's code page.
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut row = |cells: [&str; 6]| table.write_record(cells.map(inert));
    row(["army", "faction", "at", "commander", "unit", "count"])?;
    for army in position.armies.iter().map(|told| &told.facts) {
        let (faction, commander) = (own.unwrap_or_default(), army.commander.as_deref().unwrap_or_default());
        if army.squads.is_empty() {
            row([&army.id, faction, &army.at, commander, "", ""])?;
        }
        for squad in &army.squads {
            row([&army.id, faction, &army.at, commander, &squad.unit, &squad.count.to_string()])?;
        }
    }
    for seen in position.sightings.iter().map(|told| &told.facts) {
        let units = Vec::from_iter(seen.units.iter().map(|unit| &**unit)).join(" ");
        let count = format!("{}{}", if seen.exact { "" } else { "about " }, seen.numbers);
        row([&seen.id, &seen.faction, &seen.at, seen.commander.as_deref().unwrap_or_default(), &units, &count])?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        assert_eq!(["=1+1", "-x", "\t@sum", "a-1"].map(inert), ["'=1+1", "'-x", "'\t@sum", "a-1"]);
    }
}

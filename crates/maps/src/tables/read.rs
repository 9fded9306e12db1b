//! A table as rows of text, and reading one from CSV.

const MOST_CELLS: usize = 1_000_000;
const MOST_COLUMNS: usize = 1_000;
const SEPARATORS: [u8; 3] = *b",;\t";

/// Without empty rows, and with each cell trimmed.
pub struct Table {
    pub rows: Vec<Row>,
}

pub struct Row {
    /// As the spreadsheet numbers it.
    pub number: usize,
    /// Up to the last that has anything in it.
    pub cells: Vec<String>,
}

impl Table {
    pub fn csv(bytes: &[u8]) -> Result<Self, String> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err("it is not UTF-8 text; save it as \"CSV UTF-8\", or as .xlsx".to_owned());
        }
        let reader = |separator| {
            csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes())
        };
        // The true separator parts every row, where another parts only a title or a cell.
        let fit = |&separator: &u8| {
            let widths = Vec::from_iter(
                reader(separator).into_records().take(100).flatten().map(|record| record.len()),
            );
            (widths.iter().filter(|&&width| width > 1).count(), widths.iter().sum::<usize>())
        };
        if text.bytes().filter(|byte| SEPARATORS.contains(byte) || *byte == b'\n').count()
            > 2 * MOST_CELLS
        {
            return Err(too_large());
        }
        let mut rows = Vec::new();
        for record in
            reader(SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(b',')).into_records()
        {
            let record = record.map_err(|error| error.to_string())?;
            // A record's position is that of any blank lines before it.
            let at =
                record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let blanks = text.as_bytes()[at.1..]
                .iter()
                .take_while(|byte| b"\r\n".contains(byte))
                .filter(|&&byte| byte == b'\n');
            rows.push(Row {
                number: at.0 + blanks.count(),
                cells: record.iter().map(str::to_owned).collect(),
            });
        }
        Self::tidy(rows)
    }

    pub(super) fn tidy(mut rows: Vec<Row>) -> Result<Self, String> {
        for Row { cells, .. } in &mut rows {
            cells.iter_mut().for_each(|cell| *cell = cell.trim().to_owned());
            cells.truncate(
                cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1),
            );
        }
        rows.retain(|row| !row.cells.is_empty());
        if rows.iter().any(|row| row.cells.len() > MOST_COLUMNS)
            || rows.iter().map(|row| row.cells.len()).sum::<usize>() > MOST_CELLS
        {
            return Err(too_large());
        }
        if rows.is_empty() { Err("it is empty".to_owned()) } else { Ok(Self { rows }) }
    }
}

pub(super) fn too_large() -> String {
    format!("a table may have {MOST_COLUMNS} columns and {MOST_CELLS} cells")
}

//! Writing an archive, a row at a time.

use std::{
    fs::File,
    io::{BufWriter, Seek, Write},
};

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use tokio::sync::mpsc::Receiver;
use turnpike_engine::text::Report;

use crate::db;

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Plain,
    Gzip,
}

pub(super) enum Piece {
    /// The rows that follow are this table's.
    Table(&'static str),
    Row(String),
}

pub(super) struct Packer {
    pub campaign: String,
    /// The faction whose player it is for. A GM gets everything.
    pub reader: Option<String>,
    pub packing: Packing,
}

impl Packer {
    /// To a file without a name, so that a slow download keeps no connection to the database.
    pub fn pack(&self, pieces: Receiver<Piece>) -> anyhow::Result<File> {
        let mut file = tempfile::tempfile()?;
        match self.packing {
            Packing::Plain => self.write(&file, pieces)?,
            Packing::Gzip => {
                let mut gzip = GzEncoder::new(&file, Compression::default());
                self.write(&mut gzip, pieces)?;
                gzip.finish()?;
            }
        }
        file.rewind()?;
        Ok(file)
    }

    fn write(&self, to: impl Write, mut pieces: Receiver<Piece>) -> anyhow::Result<()> {
        let mut to = BufWriter::new(to);
        write!(to, r#"{{"format":1,"campaign":{},"tables":{{"#, json!(self.campaign))?;
        let (mut table, mut before_table, mut before_row) = ("", "", "");
        while let Some(piece) = pieces.blocking_recv() {
            match piece {
                Piece::Table(next) => {
                    write!(to, "{before_table}\n\"{next}\":[")?;
                    (table, before_table, before_row) = (next, "],", "");
                }
                Piece::Row(row) => {
                    if let Some(row) = self.shown(table, row)? {
                        write!(to, "{before_row}\n{row}")?;
                        before_row = ",";
                    }
                }
            }
        }
        writeln!(to, "]}}}}")?;
        Ok(to.flush()?)
    }

    /// A player gets all that a replay needs, and nothing that people said to others or that says
    /// who they are.
    fn shown(&self, table: &str, json: String) -> serde_json::Result<Option<String>> {
        let Some(reader) = &self.reader else { return Ok(Some(json)) };
        let mut row: Value = serde_json::from_str(&json)?;
        let blanks = match table {
            "messages" | "report_notes" => return Ok(None),
            // The log of who sat where is the GMs'.
            "log" if row["kind"] == db::log::SEAT => return Ok(None),
            "reports" if row["faction"] != **reader => {
                vec![(
                    "report",
                    json!(without_note(serde_json::from_value(row["report"].take())?)?),
                )]
            }
            "seats" => vec![
                ("email", Value::Null),
                ("player", Value::Null),
                ("aliases", json!([])),
                ("computer", json!(false)),
                ("covered", json!(false)),
            ],
            "submissions" => vec![
                ("channel", json!("web")),
                ("received_at", json!("epoch")),
                ("written_at", Value::Null),
                ("disowned", Value::Null),
            ],
            _ => return Ok(Some(json)),
        };
        blanks.into_iter().for_each(|(column, blank)| row[column] = blank);
        Ok(Some(row.to_string()))
    }
}

/// A stored report as anybody but its own reader may see it. The GM's note was written in
/// confidence.
pub fn without_note(report: String) -> serde_json::Result<String> {
    if !report.contains("\"note\"") {
        return Ok(report);
    }
    serde_json::to_string(&Report { note: None, ..serde_json::from_str(&report)? })
}

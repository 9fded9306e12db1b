//! Reading an archive of any size. Its tables may come in any order, so its rows are first put in a
//! temporary file, and then read from there one at a time.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fmt,
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    os::unix::fs::FileExt,
};

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Datelike, Utc};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::value::RawValue;
use turnpike_engine::{
    model::Version,
    words::{excerpt, slug},
};

use crate::db;

/// In bytes, before compression.
pub const LARGEST_ARCHIVE: u64 = 16 << 30;
/// The most that Postgres takes as one JSON document.
const LARGEST_ROW: usize = 256 << 20;
const MOST_ROWS: usize = 10_000_000;
const LAST_YEAR: i32 = 9_000;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub(crate) struct Archive {
    pub campaign: String,
    rows: File,
    tables: BTreeMap<String, Vec<Slot>>,
}

/// Where a row is in the temporary file.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    start: u64,
    length: usize,
}

impl Archive {
    pub fn unpack(file: impl Read) -> Result<Self> {
        let mut file = BufReader::new(file);
        let bytes: Box<dyn Read> = if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
            Box::new(MultiGzDecoder::new(file))
        } else {
            Box::new(file)
        };
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        let allowance = Cell::new(LARGEST_ROW);
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(Metered {
            text,
            allowance: &allowance,
        }));
        let rows = BufWriter::new(tempfile::tempfile().context("can't make a temporary file")?);
        let (campaign, tables) = Default::default();
        let mut pile = Pile { campaign, tables, rows, size: 0, count: 0, allowance: &allowance };
        let read = Part { pile: &mut pile, within: Within::File }
            .deserialize(&mut json)
            .and_then(|()| json.end());
        read.context("this is no archive that `turnpike export` wrote")?;
        let Pile { campaign, tables, rows, .. } = pile;
        let is_plain =
            campaign.len() <= 64 && campaign.split(['-', '_']).all(|word| slug(word) == word);
        ensure!(is_plain, "the archive is damaged: its campaign has no valid id");
        Ok(Self { campaign, tables, rows: rows.into_inner()? })
    }

    pub fn rows<T: DeserializeOwned>(
        &self,
        table: &str,
    ) -> impl Iterator<Item = Result<(Slot, T)>> {
        let read = move |&slot| {
            let row = self.row(slot).with_context(|| format!("its table `{table}` is damaged"))?;
            Ok((slot, row))
        };
        self.tables.get(table).into_iter().flatten().map(read)
    }

    /// For a table whose rows, as far as `T` reads them, are small.
    pub fn all<T: DeserializeOwned>(&self, table: &str) -> Result<Vec<T>> {
        self.rows(table).map(|row| Ok(row?.1)).collect()
    }

    pub fn row<T: DeserializeOwned>(&self, Slot { start, length }: Slot) -> Result<T> {
        let mut json = vec![0; length];
        self.rows.read_exact_at(&mut json, start)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

/// Postgres takes dates that no calendar of ours can count with.
pub(super) fn check_dates(table: &str, row: &db::archive::Row) -> Result<()> {
    let is_a_date =
        |column: &str| column == "at" || column.ends_with("_at") || column.ends_with("deadline");
    let is_usable = |date: &str| {
        date == "epoch"
            || date
                .parse::<DateTime<Utc>>()
                .is_ok_and(|date| (1..=LAST_YEAR).contains(&date.year()))
    };
    for (column, date) in row.iter().filter(|(column, value)| is_a_date(column) && !value.is_null())
    {
        ensure!(
            date.as_str().is_some_and(is_usable),
            "`{table}.{}` is {}, not a time up to the year {LAST_YEAR}",
            excerpt(column),
            excerpt(&date.to_string())
        );
    }
    Ok(())
}

/// Fails once its allowance is spent, so that no one value can fill the memory.
struct Metered<'a, R> {
    text: R,
    allowance: &'a Cell<usize>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.text.read(buffer)?;
        let too_long =
            || io::Error::other(format!("a row is limited to {} MiB", LARGEST_ROW >> 20));
        self.allowance.set(self.allowance.get().checked_sub(read).ok_or_else(too_long)?);
        Ok(read)
    }
}

/// What has been read so far.
struct Pile<'a> {
    campaign: String,
    tables: BTreeMap<String, Vec<Slot>>,
    rows: BufWriter<File>,
    size: u64,
    count: usize,
    allowance: &'a Cell<usize>,
}

struct Part<'p, 'a> {
    pile: &'p mut Pile<'a>,
    within: Within,
}

#[derive(PartialEq)]
enum Within {
    File,
    Tables,
    Table(String),
}

impl<'de> DeserializeSeed<'de> for Part<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        match self.within {
            Within::File | Within::Tables => json.deserialize_map(self),
            Within::Table(_) => json.deserialize_seq(self),
        }
    }
}

impl<'de> Visitor<'de> for Part<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a campaign's tables and their rows")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut keys: A) -> Result<(), A::Error> {
        let Self { pile, within } = self;
        let mut has_format = within != Within::File;
        while let Some(key) = keys.next_key::<String>()? {
            match (&within, &*key) {
                (Within::File, "format") => {
                    has_format = keys.next_value::<Version>().map(|_| true)?
                }
                (Within::File, "campaign") => pile.campaign = keys.next_value()?,
                (Within::File, "tables") => {
                    keys.next_value_seed(Part { pile, within: Within::Tables })?
                }
                (Within::Tables, name)
                    if db::archive::TABLES.iter().any(|(table, _)| *table == name) =>
                {
                    keys.next_value_seed(Part { pile, within: Within::Table(key) })?
                }
                _ => keys.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        if has_format { Ok(()) } else { Err(de::Error::missing_field("format")) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let Self { pile, within: Within::Table(table) } = self else { return Ok(()) };
        let slots = pile.tables.entry(table).or_default();
        while let Some(row) = rows.next_element::<Box<RawValue>>()? {
            let (start, length) = (pile.size, row.get().len());
            (pile.size, pile.count) = (start + length as u64, pile.count + 1);
            if pile.size > LARGEST_ARCHIVE || pile.count > MOST_ROWS {
                let gib = LARGEST_ARCHIVE >> 30;
                return Err(de::Error::custom(format!(
                    "an archive is limited to {gib} GiB and {MOST_ROWS} rows"
                )));
            }
            pile.rows.write_all(row.get().as_bytes()).map_err(de::Error::custom)?;
            slots.push(Slot { start, length });
            pile.allowance.set(LARGEST_ROW);
        }
        Ok(())
    }
}

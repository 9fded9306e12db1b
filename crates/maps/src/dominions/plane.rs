//! What one file says, in its own province numbers.

use std::collections::{BTreeMap, BTreeSet};

use turnpike_engine::scenario::limits::{LONGEST_NAME, LONGEST_PROSE};

use super::{
    Error,
    commands::{Command, Commands},
    notes::Notes,
    trace::Run,
};
use crate::{
    import::{LARGEST_FILE, MapFile},
    realms::Mark,
};

const MOST_PROVINCES: i128 = 10_000;
const LONGEST_SIDE: i128 = 30_000;
const MOST_BORDERS: usize = 200_000;
/// For all of a map's planes together.
pub(super) const MOST_RUNS: usize = 1_000_000;

/// Each entry that may yet be dropped starts with its line.
#[derive(Default)]
pub(super) struct PlaneFile {
    pub title: Option<String>,
    pub name: Option<String>,
    pub description: Option<String>,
    pub version: Option<u32>,
    pub size: Option<[u16; 2]>,
    pub terrain: BTreeMap<u32, u64>,
    pub names: BTreeMap<u32, (usize, String)>,
    pub neighbours: BTreeMap<[u32; 2], usize>,
    pub specs: BTreeMap<[u32; 2], (usize, u64)>,
    /// By gate number and province.
    pub gates: BTreeMap<(i32, u32), usize>,
    pub marks: Vec<(usize, u32, Mark)>,
    pub runs: Vec<(usize, Run)>,
}

impl PlaneFile {
    pub fn read(file: MapFile, runs_left: usize, notes: &mut Notes) -> Result<Self, Error> {
        let refuse = |line, cause: &str| Error::new(file.name, line, cause);
        if file.bytes.len() > LARGEST_FILE {
            return Err(refuse(
                None,
                &format!("the file is over the limit of {} MiB", LARGEST_FILE >> 20),
            ));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(file.bytes);
        if text.trim().is_empty() {
            return Err(refuse(Some(1), "the file is empty"));
        }
        let (mut plane, mut commands) = (Self::default(), Commands::new(&text));
        while let Some(command) = commands.next(notes) {
            let line = Some(command.line);
            plane.obey(command, notes).map_err(|cause| refuse(line, &cause))?;
            if plane.runs.len() > runs_left {
                return Err(refuse(
                    line,
                    &format!("a map has at most {MOST_RUNS} `#pb` lines, in all its planes"),
                ));
            }
            if plane.neighbours.len().max(plane.specs.len()).max(plane.gates.len()) > MOST_BORDERS {
                return Err(refuse(line, &format!("a plane has at most {MOST_BORDERS} borders")));
            }
        }
        plane.add_provinces_without_terrain();
        if plane.terrain.is_empty() {
            return Err(refuse(
                Some(1),
                "this is not a Dominions map: it has no `#terrain` line, and so no provinces",
            ));
        }
        Ok(plane)
    }

    fn obey(&mut self, mut command: Command, notes: &mut Notes) -> Result<(), String> {
        let (line, command) = (command.line, &mut command);
        match command.name.as_str() {
            "dom2title" => self.title = name(command, notes),
            "planename" => self.name = name(command, notes),
            "description" => self.description = description(command.text()),
            "domversion" => self.version = Some(command.number("a version", 0..=u32::MAX.into())?),
            "mapsize" => {
                let width = command.number("a width", 1..=LONGEST_SIDE)?;
                self.size = Some([width, command.number("a height", 1..=LONGEST_SIDE)?]);
            }
            "terrain" => {
                self.terrain
                    .insert(command.number("a province", 1..=MOST_PROVINCES)?, mask(command)?);
            }
            "landname" => {
                let province = province(command)?;
                self.names.extend(name(command, notes).map(|name| (province, (line, name))));
            }
            "neighbour" => {
                self.neighbours.entry(pair(command)?).or_insert(line);
            }
            "neighbourspec" => {
                let (pair, mask) = (pair(command)?, mask(command)?);
                self.specs.entry(pair).or_insert((line, 0)).1 |= mask;
            }
            "gate" => {
                let province = province(command)?;
                self.gates.insert((any_number(command, "a gate number")?, province), line);
            }
            "start" => self.marks.push((line, start(command)?, Mark::Named)),
            "nostart" => self.marks.push((line, start(command)?, Mark::Forbidden)),
            "specstart" => {
                any_number(command, "a nation")?;
                self.marks.push((line, start(command)?, Mark::Named));
            }
            "pb" => self.runs.push((line, run(command)?)),
            _ => {}
        }
        Ok(())
    }

    /// A province that has both borders and pixels exists, and is plains, even if no line gives its
    /// terrain.
    fn add_provinces_without_terrain(&mut self) {
        let drawn: BTreeSet<_> =
            self.runs.iter().map(|(_, run)| run.owner).filter(|&owner| owner != 0).collect();
        for &province in
            self.neighbours.keys().flatten().filter(|province| drawn.contains(province))
        {
            self.terrain.entry(province).or_default();
        }
    }
}

/// Real files have 0 for "none", which is dropped later like any province that doesn't exist.
fn province(command: &mut Command) -> Result<u32, String> {
    command.number("a province", 0..=MOST_PROVINCES)
}

/// The first file can name a start on any plane.
fn start(command: &mut Command) -> Result<u32, String> {
    command.number("a province", 0..=16 * MOST_PROVINCES)
}

fn pair(command: &mut Command) -> Result<[u32; 2], String> {
    let (a, b) = (province(command)?, province(command)?);
    Ok([a.min(b), a.max(b)])
}

fn any_number(command: &mut Command, what: &str) -> Result<i32, String> {
    command.number(what, i32::MIN.into()..=i32::MAX.into())
}

/// Tools write the 64 bits as signed or unsigned.
fn mask(command: &mut Command) -> Result<u64, String> {
    command.number::<i128>("a mask", i64::MIN.into()..=u64::MAX.into()).map(|bits| bits as u64)
}

fn run(command: &mut Command) -> Result<Run, String> {
    let x: i32 = command.number("a column", 0..=LONGEST_SIDE - 1)?;
    let y = command.number("a row", 0..=LONGEST_SIDE - 1)?;
    let length: i32 = command.number("a length", 0..=LONGEST_SIDE - i128::from(x))?;
    let owner = any_number(command, "a province")?.try_into().unwrap_or(0);
    Ok(Run { y, start: x, end: x + length, owner })
}

fn name(command: &Command, notes: &mut Notes) -> Option<String> {
    let text = command.text();
    if text.contains(char::REPLACEMENT_CHARACTER) {
        notes.warn(
            command.line,
            "a name has lost letters that are not UTF-8; save the file as UTF-8 to keep them",
        );
    }
    if text.chars().nth(LONGEST_NAME).is_some() {
        notes.warn(command.line, format!("cut a name to {LONGEST_NAME} characters"));
    }
    one_line(text)
}

/// Text as a scenario allows it in a name.
pub(super) fn one_line(text: &str) -> Option<String> {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let name: String =
        words.flat_map(|word| word.chars().chain([' '])).take(LONGEST_NAME).collect();
    Some(name.trim_end().to_owned()).filter(|name| !name.is_empty())
}

fn description(text: &str) -> Option<String> {
    let printable = text.trim().chars().filter(|&c| c == '\n' || !c.is_control());
    Some(printable.take(LONGEST_PROSE).collect::<String>()).filter(|text| !text.is_empty())
}

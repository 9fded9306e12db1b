//! Reading and writing the files that commands name.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use turnpike_engine::{
    model::{Rulings, World},
    orders::LARGEST_ORDERS,
    scenario::{Document, Fault, Format, LARGEST_FILE, Scenario, load_rulings},
    text,
};

use crate::json::Lines;

const BUFFER: usize = 64 << 10;

/// Stops just past the limit, so that the reader can refuse an endless file without holding it.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size(path).min(limit as u64) as usize + 1);
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("can't read {}", path.display()))?;
    Ok(bytes)
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("can't read {}", path.display()))
}

pub fn world(path: &Path) -> Result<World> {
    let valid =
        Scenario::load(&document(path)?, format(path)?).map_err(|faults| refusal(path, &faults))?;
    for warning in valid.warnings {
        eprintln!("warning: {}", warning.in_file(&path.to_string_lossy()));
    }
    Ok(valid.world)
}

/// As it is written, and not yet validated.
pub fn scenario(path: &Path) -> Result<Scenario> {
    Document::new(&document(path)?, format(path)?)
        .and_then(|document| document.parse())
        .map_err(|fault| refusal(path, &[fault]))
}

pub fn unfinished_world(path: &Path) -> Result<World> {
    let world = world(path)?;
    if let Some(result) = &world.board().conclusion {
        bail!(
            "{}: this campaign is over. {} To play on, remove `result`.",
            path.display(),
            text::result(result, world.board())
        );
    }
    Ok(world)
}

pub fn rulings(path: &Path, world: &World) -> Result<Rulings> {
    load_rulings(&document(path)?, format(path)?, world).map_err(|faults| refusal(path, &faults))
}

/// A byte that isn't text spoils only its own line, which the checker then points at.
pub fn orders(path: &Path) -> Result<String> {
    // Twice the limit, since UTF-16 shrinks by half when it is decoded.
    Ok(encoding_rs::UTF_8.decode(&read(path, 2 * LARGEST_ORDERS + 2)?).0.into_owned())
}

pub fn format(path: &Path) -> Result<Format> {
    Format::of(&path.to_string_lossy()).map_err(|fault| refusal(path, &[fault]))
}

pub fn write(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(text.as_ref()))
}

/// The outermost `levels` get a line for each entry.
pub fn write_json(path: &Path, value: &impl Serialize, levels: usize) -> Result<()> {
    write_with(path, |file| {
        value.serialize(&mut serde_json::Serializer::with_formatter(
            &mut *file,
            Lines::new(levels),
        ))?;
        file.write_all(b"\n")
    })
}

pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = BufWriter::with_capacity(BUFFER, File::create(path)?);
        fill(&mut file)?;
        file.flush()
    };
    attempt().with_context(|| format!("can't write {}", path.display()))
}

/// On a terminal only.
pub fn progress(steps: usize, what: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("can't write the output")
        }
        _ => Ok(()),
    }
}

/// For work that goes on whether or not anybody is reading.
pub fn print_progress(line: String) {
    print(&(line + "\n")).ok();
}

/// Refuses a file past the limit without reading any of it.
pub fn read_whole(path: &Path, limit: usize) -> Result<Vec<u8>> {
    ensure!(
        size(path) <= limit as u64,
        "{}: the file is over the limit of {} MiB",
        path.display(),
        limit >> 20
    );
    read(path, limit)
}

/// 0 where it is unknown, as for a pipe.
fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

fn document(path: &Path) -> Result<Vec<u8>> {
    read_whole(path, LARGEST_FILE)
}

fn refusal(path: &Path, faults: &[Fault]) -> anyhow::Error {
    let lines: Vec<_> = faults.iter().map(|fault| fault.in_file(&path.to_string_lossy())).collect();
    anyhow!(lines.join("\nerror: "))
}

//! Joining a map's planes into one scenario, and dropping what refers to nothing.

use std::collections::BTreeMap;

use turnpike_engine::{
    model::{Edition, Key, Plane, Preset},
    scenario::{BorderSpec, PlaceSpec, Scenario},
};

use super::{
    Error, MapFile, files,
    masks::{self, TerrainMask},
    notes::Notes,
    plane::{MOST_RUNS, PlaneFile, one_line},
    trace::{self, Run},
};
use crate::realms::Mark;

/// Every two provinces at a gate get a border, so this bounds their number.
const MOST_AT_A_GATE: usize = 16;

pub(super) struct Conversion {
    pub scenario: Scenario,
    pub marks: BTreeMap<Key, Mark>,
    pub warnings: Vec<String>,
    /// Each border's mask, its lower province first.
    borders: BTreeMap<[u32; 2], u64>,
}

struct Source<'a> {
    name: &'a str,
    file: PlaneFile,
    notes: Notes<'a>,
    /// What to add to the file's province numbers.
    offset: u32,
}

impl Source<'_> {
    /// A province's number in the whole map. Warns that the command is dropped if there is none.
    fn find(&mut self, province: u32, line: usize, command: &str) -> Option<u32> {
        let exists = self.file.terrain.contains_key(&province);
        if !exists {
            self.notes.warn(line, format!("dropped `#{command}`: there is no province {province}"));
        }
        exists.then(|| self.offset + province)
    }
}

impl Conversion {
    pub fn of(first: MapFile, further: &[MapFile]) -> Result<Self, Error> {
        let mut sources = read(first, further)?;
        let name = one_line(files::stem(first.name)).unwrap_or_else(|| "Imported map".to_owned());
        let scenario = Scenario::new(name, Preset::HalfStep, Edition::Second);
        let mut conversion = Self {
            scenario,
            marks: BTreeMap::new(),
            warnings: Vec::new(),
            borders: BTreeMap::new(),
        };
        let mut version = 0;
        for (number, source) in (1..).zip(&mut sources) {
            if number == 1 {
                conversion.take_heading(source);
            }
            version = source.file.version.unwrap_or(version);
            conversion.add_plane(source, number, version);
            conversion.add_borders(source);
        }
        conversion.add_gates(&mut sources)?;
        sources.iter_mut().for_each(|source| conversion.add_marks(source));
        conversion.warnings =
            sources.into_iter().flat_map(|source| source.notes.finish()).collect();
        let border = |(ends, &mask): (&[u32; 2], _)| BorderSpec {
            between: ends.map(key).into(),
            features: masks::features(mask),
        };
        conversion.scenario.map.borders = conversion.borders.iter().map(border).collect();
        Ok(conversion)
    }

    fn take_heading(&mut self, first: &mut Source) {
        if files::is_further_plane(first.name) {
            first.notes.warn(
                1,
                "this is named as a further plane, but came alone, so it is the whole map",
            );
        }
        if let Some(title) = first.file.title.take() {
            self.scenario.name = title;
        }
        self.scenario.description = first.file.description.take();
    }

    fn add_plane(&mut self, source: &mut Source, number: u8, version: u32) {
        let (size @ [width, height], runs) = picture(source);
        let mut shapes = trace::shapes(size, runs);
        let unnamed = || if number == 1 { "Surface".to_owned() } else { format!("Plane {number}") };
        self.scenario.map.planes.push(Plane {
            name: source.file.name.take().unwrap_or_else(unnamed),
            width,
            height,
        });
        let names = std::mem::take(&mut source.file.names).into_iter();
        let named =
            |(province, (line, name))| Some((source.find(province, line, "landname")?, name));
        let mut names: BTreeMap<_, _> = names.filter_map(named).collect();
        for (province, &bits) in &source.file.terrain {
            let (id, mask) = (source.offset + province, TerrainMask::new(bits, version));
            let shape = shapes.remove(province).unwrap_or_default();
            let place = PlaceSpec {
                name: names.remove(&id),
                terrain: Some(mask.terrain().into()),
                heat: mask.heat(),
                plane: (number > 1).then_some(number),
                centre: shape.centre,
                outline: shape.outline,
                ..PlaceSpec::default()
            };
            self.scenario.places.0.push((key(id), place));
            self.marks.insert(key(id), mark(mask));
        }
    }

    fn add_borders(&mut self, source: &mut Source) {
        for (ends @ [a, b], line) in std::mem::take(&mut source.file.neighbours) {
            if a == b {
                source
                    .notes
                    .warn(line, format!("dropped `#neighbour`: province {a} can't border itself"));
            } else if let [Some(a), Some(b)] = ends.map(|end| source.find(end, line, "neighbour")) {
                self.borders
                    .insert([a, b], source.file.specs.remove(&ends).map_or(0, |(_, mask)| mask));
            }
        }
        for ([a, b], (line, _)) in &source.file.specs {
            source
                .notes
                .warn(*line, format!("dropped `#neighbourspec`: {a} and {b} are not neighbours"));
        }
    }

    fn add_gates(&mut self, sources: &mut [Source]) -> Result<(), Error> {
        // For each gate, the provinces at it, with the source and line that say so.
        let mut gates: BTreeMap<i32, Vec<(u32, usize, usize)>> = BTreeMap::new();
        for (index, source) in sources.iter_mut().enumerate() {
            for ((gate, province), line) in std::mem::take(&mut source.file.gates) {
                let Some(province) = source.find(province, line, "gate") else { continue };
                let ends = gates.entry(gate).or_default();
                if ends.len() == MOST_AT_A_GATE {
                    let cause = format!(
                        "a gate joins at most {MOST_AT_A_GATE} provinces, and gate {gate} has more"
                    );
                    return Err(Error::new(source.name, Some(line), cause));
                }
                for &(other, ..) in &*ends {
                    self.borders.entry([other, province]).or_default();
                }
                ends.push((province, index, line));
            }
        }
        for ends in gates.values() {
            if let [(_, index, line)] = ends[..] {
                sources[index]
                    .notes
                    .warn(line, "dropped a `#gate` that leads nowhere; is a plane's file missing?");
            }
        }
        Ok(())
    }

    /// The first file's numbers run on through the further planes, so these are looked up in the
    /// whole map.
    fn add_marks(&mut self, source: &mut Source) {
        for &(line, province, mark) in &source.file.marks {
            match self.marks.get_mut(&key(source.offset + province)).filter(|_| province != 0) {
                Some(known) => *known = mark.max(*known),
                None => source
                    .notes
                    .warn(line, format!("dropped a start: there is no province {province}")),
            }
        }
    }
}

fn read<'a>(first: MapFile<'a>, further: &[MapFile<'a>]) -> Result<Vec<Source<'a>>, Error> {
    let (mut sources, mut offset, mut runs_left) = (Vec::new(), 0, MOST_RUNS);
    for &map_file in std::iter::once(&first).chain(further) {
        let mut notes = Notes::new(map_file.name);
        let file = PlaneFile::read(map_file, runs_left, &mut notes)?;
        let highest = file.terrain.keys().next_back().copied().unwrap_or(0);
        runs_left -= file.runs.len();
        sources.push(Source { name: map_file.name, file, notes, offset });
        offset += highest;
    }
    Ok(sources)
}

/// A plane's size, and the runs of pixels that lie in it and belong to a province.
fn picture(Source { file, notes, .. }: &mut Source) -> ([u16; 2], Vec<Run>) {
    let extent = |side: fn(&Run) -> i32| {
        file.runs.iter().filter_map(|(_, run)| u16::try_from(side(run)).ok()).fold(1, u16::max)
    };
    let size = file.size.unwrap_or_else(|| [extent(|run| run.end), extent(|run| run.y + 1)]);
    let [width, height] = size.map(i32::from);
    let mut runs = Vec::with_capacity(file.runs.len());
    for &(line, run) in &file.runs {
        if !file.terrain.contains_key(&run.owner) {
            notes.warn(line, "dropped `#pb` pixels that belong to no province");
            continue;
        }
        if run.end > width || run.y >= height {
            notes.warn(line, "dropped `#pb` pixels that lie outside `#mapsize`");
        }
        if run.y < height {
            runs.push(Run { y: height - 1 - run.y, end: run.end.min(width), ..run });
        }
    }
    (size, runs)
}

fn key(province: u32) -> Key {
    province.to_string().into()
}

fn mark(mask: TerrainMask) -> Mark {
    match (mask.is_no_start(), mask.is_good_start()) {
        (true, _) => Mark::Forbidden,
        (_, true) => Mark::Good,
        _ => Mark::Allowed,
    }
}

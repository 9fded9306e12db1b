//! Text Mapper's hex maps: `0102 swamp village "Name"` for a hex, and `0101-0405 river` for a line.

use std::sync::LazyLock;

use regex::Regex;

use super::{guess::line_called, hexes::Hexes, legend::EMPTY, sketch::Sketch};

/// Column, row and perhaps a level: two digits each, or any number with dots between.
const HEX: &str =
    r"(?:(-?[0-9]{2,4})\.(-?[0-9]{2,4})(?:\.([0-9]{2,4}))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?)";

/// A line of the file that starts with one hex or a chain of them.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"^\s*(?<hexes>{HEX}(?:-{HEX})*)[ \t]+(?<rest>[^0-9,;\s].*)"))
});
static STOP: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{HEX}-?")));
/// With its size, and any way that it is turned.
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:([a-z]+)=)?["“]([^"”]*)["”]\s*[0-9]*(?:\s*[a-z]+\([^)]*\))*"#));

struct Entry<'t> {
    /// Each a column and a row. More than one make a line.
    hexes: Vec<[i32; 2]>,
    level: i32,
    rest: &'t str,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the tests of imports use every pattern")
}

/// One such line may be only a table's title, as in `1805 campaign`.
pub fn is_one(text: &str) -> bool {
    text.lines().filter(|line| ENTRY.is_match(line)).nth(1).is_some()
}

pub fn read(text: &str) -> Result<Sketch, String> {
    let (entries, below): (Vec<_>, Vec<_>) =
        text.lines().filter_map(Entry::of).partition(|entry| entry.level == 0);
    let (places, lines): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| entry.hexes.len() == 1);
    let span = |axis: usize| {
        let all = || places.iter().map(|entry| entry.hexes[0][axis]);
        all()
            .min()
            .zip(all().max())
            .map_or((0, 0), |(least, most)| (least, (most - least) as usize + 1))
    };
    let [(west, width), (north, height)] = [0, 1].map(span);
    let hexes = Hexes { width, height, is_pointy: false, shifts_odd: west % 2 != 0 };
    let mut sketch = hexes.sketch()?;
    sketch.is_lenient = true;
    for Entry { hexes: at, rest, .. } in places {
        let place = hexes.place((at[0][0] - west) as usize, (at[0][1] - north) as usize);
        let is_name =
            |label: &regex::Captures| label.get(1).is_none_or(|tag| tag.as_str() == "name");
        if let Some(label) = LABEL.captures_iter(rest).find(is_name) {
            sketch.label(place, &label[2]);
        }
        // Its `empty` is open land, where ours is no place at all.
        let words = LABEL.replace_all(rest, " ");
        let kinds = Vec::from_iter(
            words.split_whitespace().filter(|kind| !kind.eq_ignore_ascii_case(EMPTY)),
        );
        for kind in if kinds.is_empty() { &["blank"][..] } else { &kinds } {
            sketch.put(place, kind)?;
        }
    }
    let point = |&[x, y]: &[i32; 2]| {
        hexes.point((x - west).into(), f64::from(y - north) + if x % 2 == 0 { 0.5 } else { 0.0 })
    };
    let line = |entry: &Entry| {
        Some((
            line_called(entry.rest.split_whitespace().next()?)?,
            entry.hexes.iter().map(point).collect(),
        ))
    };
    sketch.lines = lines.iter().filter_map(line).collect();
    sketch.dropped(lines.len() - sketch.lines.len(), "lines that are no river or road");
    sketch.dropped(below.len(), "hexes and lines on further levels");
    Ok(sketch)
}

impl<'t> Entry<'t> {
    fn of(line: &'t str) -> Option<Self> {
        let found = ENTRY.captures(line)?;
        let mut entry = Self { hexes: Vec::new(), level: 0, rest: found.name("rest")?.as_str() };
        for stop in STOP.captures_iter(&found["hexes"]) {
            let mut numbers =
                stop.iter().skip(1).flatten().filter_map(|number| number.as_str().parse().ok());
            entry.hexes.push([numbers.next()?, numbers.next()?]);
            entry.level = numbers.next().unwrap_or(entry.level);
        }
        Some(entry)
    }
}

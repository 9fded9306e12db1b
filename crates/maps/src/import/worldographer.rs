//! Worldographer's `.wxx` maps, of 2017 and of 2025: gzipped XML in UTF-16.

use std::{collections::HashMap, io::Read};

use flate2::read::GzDecoder;
use roxmltree::Node;
use turnpike_engine::{model::Feature, words::excerpt};

use super::{
    guess::line_called,
    hexes::Hexes,
    sketch::Sketch,
    xml::{self, children, number},
};

const LARGEST_UNPACKED: u64 = 128 << 20;
/// In the file's pixels, whatever size a hex is shown at: from one hex to the next in its line,
/// from one line to the next, and from the corner to the middle of the first hex.
const ALONG: f64 = 300.0;
const ACROSS: f64 = 225.0;
const FIRST: f64 = 150.0;

struct Reader<'a, 't> {
    map: Node<'a, 't>,
    /// A world can hold closer views of its parts, each with pixels of its own.
    level: Option<&'a str>,
    hexes: Hexes,
    sketch: Sketch,
}

pub fn read(bytes: &[u8]) -> Result<Sketch, String> {
    let mut unpacked = Vec::new();
    GzDecoder::new(bytes)
        .take(LARGEST_UNPACKED)
        .read_to_end(&mut unpacked)
        .map_err(|_| "it is no Worldographer map, or it is damaged; save it again as .wxx")?;
    if unpacked.len() as u64 == LARGEST_UNPACKED {
        return Err(format!("it unpacks to over {} MiB", LARGEST_UNPACKED >> 20));
    }
    let text = encoding_rs::UTF_16BE.decode(&unpacked).0;
    let document = xml::parse(&text)?;
    let map = document.root_element();
    let tiles = children(map, "tiles").next().ok_or("it has no hexes")?;
    let is_pointy = match map.attribute("hexOrientation").unwrap_or_default() {
        "COLUMNS" => false,
        "ROWS" => true,
        other => {
            return Err(format!(
                "its grid is `{}`, and only hexes can be imported",
                excerpt(other)
            ));
        }
    };
    let [width, height] = ["tilesWide", "tilesHigh"].map(|side| number(tiles, side).unwrap_or(0));
    let hexes = Hexes { width, height, is_pointy, shifts_odd: true };
    let mut reader =
        Reader { map, level: tiles.attribute("viewLevel"), hexes, sketch: hexes.sketch()? };
    reader.sketch.is_lenient = true;
    reader.terrain(tiles)?;
    reader.things()?;
    reader.shapes();
    Ok(reader.sketch)
}

impl<'a, 't> Reader<'a, 't> {
    /// Each `tilerow` is a column, with a line for each hex that starts with its terrain's number.
    fn terrain(&mut self, tiles: Node) -> Result<(), String> {
        let table = children(self.map, "terrainmap")
            .next()
            .and_then(|node| node.text())
            .unwrap_or_default();
        let table = Vec::from_iter(table.split('\t').map(str::trim));
        let names: HashMap<_, _> =
            table.as_chunks().0.iter().map(|&[name, number]| (number, name)).collect();
        for (x, column) in children(tiles, "tilerow").take(self.hexes.width).enumerate() {
            let numbers = column
                .text()
                .unwrap_or_default()
                .lines()
                .filter_map(|line| line.split_whitespace().next());
            for (y, number) in numbers.take(self.hexes.height).enumerate() {
                let unknown =
                    || format!("a hex has the terrain `{}`, which its list lacks", excerpt(number));
                self.sketch.put(
                    self.hexes.place(x, y),
                    without_set(names.get(number).ok_or_else(unknown)?),
                )?;
            }
        }
        let layered = self.map.descendants().filter(|node| node.has_tag_name("terrainAndLocation"));
        self.sketch.dropped(layered.count(), "terrain on further layers");
        Ok(())
    }

    /// Features, with their own names, and then the labels that lie loose.
    fn things(&mut self) -> Result<(), String> {
        let (mut secrets, mut strays) = (0, 0);
        for thing in self.all("features", "feature").chain(self.all("labels", "label")) {
            let location = children(thing, "location")
                .next()
                .filter(|at| at.attribute("viewLevel") == self.level);
            match location
                .and_then(|at| self.position(at))
                .and_then(|(x, y)| self.hexes.place_at(x, y))
            {
                _ if is_secret(thing) => secrets += 1,
                None => strays += 1,
                Some(place) => {
                    if let Some(kind) = thing.attribute("type") {
                        let sign =
                            self.sketch.number(without_set(kind), |name| name.is_sign = true)?;
                        self.sketch.stacks[place].push(sign);
                    }
                    let label = children(thing, "label").next().unwrap_or(thing);
                    let words = label
                        .children()
                        .filter(|_| !is_secret(label))
                        .filter(Node::is_text)
                        .filter_map(|node| node.text());
                    self.sketch.label(place, &String::from_iter(words));
                }
            }
        }
        self.sketch.dropped(secrets, "features and labels that are for the GM only");
        self.sketch
            .dropped(strays, "features and labels that lie off the map, or on a closer view");
        self.sketch.dropped(self.all("notes", "note").count(), "notes");
        Ok(())
    }

    /// A path is what its tags say or, if it is blue, a river.
    fn shapes(&mut self) {
        let mut others = 0;
        for shape in self.all("shapes", "shape") {
            let colour = shape.attribute("strokeColor").unwrap_or_default().split(',');
            let is_blue = matches!(
                Vec::from_iter(colour.filter_map(|part| part.parse::<f64>().ok()))[..],
                [red, green, blue, _] if blue > red + 0.2 && blue >= green
            );
            let feature =
                shape.attribute("tags").and_then(line_called).or(is_blue.then_some(Feature::River));
            let is_path = shape.attribute("type") == Some("Path")
                && shape
                    .attribute("currentShapeViewLevel")
                    .is_none_or(|level| Some(level) == self.level);
            match feature.filter(|_| is_path && !is_secret(shape)) {
                Some(feature) => {
                    let points = children(shape, "p").filter_map(|point| self.position(point));
                    let line = points.map(|(x, y)| self.hexes.point(x, y)).collect();
                    self.sketch.lines.push((feature, line));
                }
                None => others += 1,
            }
        }
        self.sketch.dropped(others, "shapes that are not tagged as a river or a road");
    }

    fn all(
        &self,
        list: &'static str,
        tag: &'static str,
    ) -> impl Iterator<Item = Node<'a, 't>> + use<'a, 't> {
        children(self.map, list).flat_map(move |list| children(list, tag))
    }

    /// In hexes from the middle of the first.
    fn position(&self, node: Node) -> Option<(f64, f64)> {
        let [x, y] =
            ["x", "y"].map(|axis| number(node, axis).filter(|along: &f64| along.is_finite()));
        let (wide, high) = if self.hexes.is_pointy { (ALONG, ACROSS) } else { (ACROSS, ALONG) };
        Some(((x? - FIRST) / wide, (y? - FIRST) / high))
    }
}

fn is_secret(node: Node) -> bool {
    node.attribute("isGMOnly") == Some("true")
}

/// From 2025 on, a name starts with its set of pictures, as in `Classic/Flat Beach`.
fn without_set(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

//! Tiled's `.tmx` maps.
//!
//! They are read here, and not by the `tiled` crate, which inflates a layer without a limit, panics
//! at a short one, and takes the flag of a turned hex for part of its number.

use std::{
    collections::{BTreeMap, HashMap},
    io::Read,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::Node;
use turnpike_engine::{model::MapKind, words::excerpt};

use super::{
    Lend,
    guess::{guess, line_called},
    hexes::Hexes,
    legend::TOWN,
    sketch::Sketch,
    tilesets::Tilesets,
    xml::{self, children, number},
};

const MOST_LAYERS: usize = 64;
/// The four highest bits say how a tile is flipped and turned.
const TILE_NUMBER: u32 = 0x0fff_ffff;

/// `choices` are the GM's answers so far.
pub fn read(
    bytes: &[u8],
    lend: Lend,
    choices: &BTreeMap<String, String>,
) -> Result<Sketch, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let document = xml::parse(&text)?;
    let map = document.root_element();
    if map.attribute("infinite") == Some("1") {
        return Err(
            "an infinite map has no edges; in Tiled, untick Infinite in the map's properties"
                .to_owned(),
        );
    }
    let [width, height] = ["width", "height"].map(|side| number(map, side).unwrap_or(0));
    let hexes = match map.attribute("orientation").unwrap_or("not given") {
        "orthogonal" => None,
        "hexagonal" => {
            let (is_pointy, shifts_odd) = (
                map.attribute("staggeraxis") != Some("x"),
                map.attribute("staggerindex") != Some("even"),
            );
            Some(Hexes { width, height, is_pointy, shifts_odd })
        }
        other => {
            return Err(format!(
                "its orientation is {}, and only orthogonal and hexagonal maps can be imported",
                excerpt(other)
            ));
        }
    };
    let mut sketch =
        hexes.map_or_else(|| Sketch::grid(Some(MapKind::Squares), width, height), Hexes::sketch)?;
    let (layers, tilesets) = (visible_layers(map)?, Tilesets::of(map, lend, &mut sketch.warnings)?);

    for (depth, &layer) in layers.iter().enumerate() {
        let title =
            layer.attribute("name").filter(|&title| depth > 0 && stands_on_the_ground(title));
        let mut names = HashMap::new();
        for (index, tile) in tiles(layer, width * height)?.into_iter().enumerate() {
            let name = match (tile & TILE_NUMBER, title) {
                (0, _) => continue,
                (tile, _) if let Some(&name) = names.get(&tile) => name,
                (tile, Some(title)) if !tilesets.is_known(tile, choices) => {
                    *names.entry(tile).or_insert(sketch.number(title, |_| {})?)
                }
                (tile, _) => *names.entry(tile).or_insert(tilesets.name(tile, &mut sketch)?),
            };
            sketch.stacks[hexes.map_or(index, |hexes| hexes.place(index % width, index / width))]
                .push(name);
        }
    }
    let objects = map.descendants().filter(|node| {
        node.has_tag_name("object") && !node.ancestors().any(|up| up.has_tag_name("tileset"))
    });
    sketch.dropped(objects.count(), "objects");
    Ok(sketch)
}

/// Such as a layer called Roads, whose many bends and forks are all one thing to us.
fn stands_on_the_ground(title: &str) -> bool {
    line_called(title).is_some() || guess(title).is_some_and(|means| means == [TOWN.into()])
}

fn visible_layers<'a, 't>(map: Node<'a, 't>) -> Result<Vec<Node<'a, 't>>, String> {
    let is_visible =
        |layer: &Node| layer.ancestors().all(|node| node.attribute("visible") != Some("0"));
    let layers = Vec::from_iter(
        map.descendants().filter(|node| node.has_tag_name("layer")).filter(is_visible),
    );
    match layers.len() {
        0 => Err("it has no visible tile layer".to_owned()),
        1..=MOST_LAYERS => Ok(layers),
        _ => Err(format!("a map may have {MOST_LAYERS} layers")),
    }
}

fn tiles(layer: Node, size: usize) -> Result<Vec<u32>, String> {
    let damaged = |cause: &str| format!("a layer {cause}; open it in Tiled and save it again");
    let data = children(layer, "data").next().ok_or_else(|| damaged("is empty"))?;
    let text = data.text().unwrap_or_default();
    let tiles = match data.attribute("encoding") {
        Some("csv") => text.split(',').take(size).map(|tile| tile.trim().parse().ok()).collect(),
        Some("base64") => unpacked(text, data.attribute("compression"), size),
        Some(_) => None,
        None => Some(
            children(data, "tile")
                .take(size)
                .map(|tile| number(tile, "gid").unwrap_or(0))
                .collect(),
        ),
    };
    match tiles.ok_or_else(|| damaged("can't be read"))? {
        tiles if tiles.len() == size => Ok(tiles),
        tiles => Err(damaged(&format!("has only {} of its {size} tiles", tiles.len()))),
    }
}

fn unpacked(text: &str, compression: Option<&str>, size: usize) -> Option<Vec<u32>> {
    let packed = BASE64_STANDARD.decode(text.trim()).ok()?;
    let reader: Box<dyn Read> = match compression.unwrap_or_default() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).ok()?),
        _ => return None,
    };
    let mut bytes = Vec::new();
    reader.take(4 * size as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

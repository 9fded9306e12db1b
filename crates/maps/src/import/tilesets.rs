//! What a Tiled map's tilesets say of each tile, and its picture if that came too.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
};

use image::DynamicImage;
use roxmltree::Node;
use turnpike_engine::words::excerpt;

use super::{
    Lend,
    guess::guess,
    legend::label,
    sketch::Sketch,
    xml::{self, children, number},
};
use crate::pictures;

const MOST_TILESETS: usize = 64;
/// In pixels a side.
const THUMBNAIL: u32 = 48;
const LARGEST_TILE: u32 = 512;
const LARGEST_SHEET: u32 = 2_048;

pub struct Tilesets<'a> {
    sets: Vec<Tileset>,
    lend: Lend<'a>,
}

#[derive(Default)]
struct Tileset {
    first: u32,
    tiles: HashMap<u32, Tile>,
    sheet: Option<Sheet>,
}

#[derive(Default)]
struct Tile {
    /// Its `terrain` property, or else its class.
    name: Option<String>,
    hint: Option<String>,
    picture: Option<PathBuf>,
}

/// One picture that has all the tiles in rows.
struct Sheet {
    path: PathBuf,
    size: [u32; 2],
    margin: u32,
    spacing: u32,
}

impl<'a> Tilesets<'a> {
    pub fn of(map: Node, lend: Lend<'a>, warnings: &mut Vec<String>) -> Result<Self, String> {
        if children(map, "tileset").count() > MOST_TILESETS {
            return Err(format!("a map may have {MOST_TILESETS} tilesets"));
        }
        let read = |node: Node| {
            let first = number(node, "firstgid").unwrap_or(1);
            let Some(path) = node.attribute("source").map(Path::new) else {
                return Ok(Tileset::of(node, first, Path::new("")));
            };
            let (name, is_xml) = (
                excerpt(&path.to_string_lossy()),
                path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("tsx")),
            );
            let Some(bytes) = is_xml.then(|| lend(path)).flatten() else {
                warnings.push(format!(
                    "the tileset `{name}` is missing or is no .tsx, so its tiles \
                    go by their numbers"
                ));
                return Ok(Tileset { first, ..Tileset::default() });
            };
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let document =
                xml::parse(&text).map_err(|cause| format!("the tileset `{name}`: {cause}"))?;
            Ok(Tileset::of(document.root_element(), first, path.parent().unwrap_or(path)))
        };
        Ok(Self { sets: children(map, "tileset").map(read).collect::<Result<_, String>>()?, lend })
    }

    pub fn name(&self, number: u32, sketch: &mut Sketch) -> Result<u16, String> {
        let (key, set, id) = self.find(number).ok_or("it has a tile that is in no tileset")?;
        sketch.number(&key, |name| {
            name.hint = set.tiles.get(&id).and_then(|tile| tile.hint.clone());
            name.picture =
                set.picture(id, self.lend).map(|picture| pictures::data_url(picture, THUMBNAIL));
        })
    }

    /// Whether the GM has said what it is, or it can be guessed.
    pub fn is_known(&self, number: u32, choices: &BTreeMap<String, String>) -> bool {
        self.find(number).is_some_and(|(key, set, id)| {
            let hint = set.tiles.get(&id).and_then(|tile| tile.hint.as_ref());
            choices.keys().any(|name| label(name) == label(&key))
                || [&key].into_iter().chain(hint).any(|word| guess(word).is_some())
        })
    }

    /// Its name, its tileset and its id there. One without a name goes by its id, as Tiled shows
    /// it.
    fn find(&self, number: u32) -> Option<(String, &Tileset, u32)> {
        let within = self.sets.iter().enumerate().filter(|(_, set)| set.first <= number);
        let (index, set) = within.max_by_key(|(_, set)| set.first)?;
        let id = number - set.first;
        let key =
            set.tiles.get(&id).and_then(|tile| tile.name.clone()).unwrap_or_else(|| {
                match self.sets.len() {
                    1 => format!("tile-{id}"),
                    _ => format!("set-{}-tile-{id}", index + 1),
                }
            });
        Some((key, set, id))
    }
}

impl Tileset {
    fn of(node: Node, first: u32, folder: &Path) -> Self {
        let picture =
            |node| Some(folder.join(children(node, "image").next()?.attribute("source")?));
        let tile = |tile| {
            let properties = || children(tile, "properties").flat_map(|all| all.descendants());
            let terrain = properties().find(|one| {
                one.attribute("name").is_some_and(|name| name.eq_ignore_ascii_case("terrain"))
            });
            let name = terrain
                .and_then(|one| one.attribute("value"))
                .or(tile.attribute("type"))
                .or(tile.attribute("class"));
            let word = properties()
                .filter(|one| !one.has_attribute("type"))
                .find_map(|one| one.attribute("value"));
            let picture = picture(tile);
            let file = picture.as_deref().and_then(Path::file_name).and_then(|name| name.to_str());
            let (name, hint) =
                (name.filter(|name| !name.is_empty()).map(excerpt), file.or(word).map(excerpt));
            Some((number(tile, "id")?, Tile { name, hint, picture }))
        };
        let [width, height, margin, spacing] = ["tilewidth", "tileheight", "margin", "spacing"]
            .map(|key| number(node, key).unwrap_or(0_u16).into());
        let sheet =
            picture(node).map(|path| Sheet { path, size: [width, height], margin, spacing });
        Self { first, tiles: children(node, "tile").filter_map(tile).collect(), sheet }
    }

    fn picture(&self, id: u32, lend: Lend) -> Option<DynamicImage> {
        if let Some(own) = self.tiles.get(&id).and_then(|tile| tile.picture.as_ref()) {
            return pictures::decode(&lend(own)?, LARGEST_TILE).ok();
        }
        let &Sheet { ref path, size: [width, height], margin, spacing } = self.sheet.as_ref()?;
        let all = pictures::decode(&lend(path)?, LARGEST_SHEET).ok()?;
        let columns = (all.width() + spacing).checked_sub(margin)?.checked_div(width + spacing)?;
        let start = |count: u32, side: u32| count.checked_mul(side + spacing)?.checked_add(margin);
        let tile = all.crop_imm(
            start(id.checked_rem(columns)?, width)?,
            start(id / columns, height)?,
            width,
            height,
        );
        (tile.width() > 0 && tile.height() > 0).then_some(tile)
    }
}

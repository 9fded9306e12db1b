use roxmltree::{Document, Node};
use turnpike_engine::{
    model::World,
    scenario::{Format, PlaceSpec, Scenario},
    view::View,
};
use turnpike_maps::{
    Arrow, Atlas, Import, MapFile,
    dominions::{self, Error},
};

pub fn try_import(files: &[(&str, &str)], factions: Option<usize>) -> Result<Import, Error> {
    let files: Vec<_> =
        files.iter().map(|(name, text)| MapFile { name, bytes: text.as_bytes() }).collect();
    dominions::import(&files, factions)
}

pub fn import(text: &str) -> Import {
    try_import(&[("x.map", text)], None).expect("the map should import")
}

pub fn place<'a>(scenario: &'a Scenario, id: &str) -> &'a PlaceSpec {
    scenario.places.iter().find(|(key, _)| &***key == id).expect("the place should exist").1
}

/// Each border as `1-2 river bridge`.
pub fn borders(scenario: &Scenario) -> Vec<String> {
    let borders = scenario.map.borders.iter().map(|border| {
        let features: String =
            border.features.iter().map(|feature| format!(" {}", feature.word())).collect();
        format!("{}-{}{features}", border.between[0], border.between[1])
    });
    borders.collect()
}

/// A Dominions map of plains, numbered along its rows.
pub fn grid(columns: u32, rows: u32) -> String {
    let mut text = String::new();
    for id in 1..=columns * rows {
        text += &format!("#terrain {id} 0\n");
        if id % columns != 0 {
            text += &format!("#neighbour {id} {}\n", id + 1);
        }
        if id > columns {
            text += &format!("#neighbour {id} {}\n", id - columns);
        }
    }
    text
}

/// The `#mapsize` and `#pb` lines for a picture in which a digit is a square of that province,
/// `scale` pixels wide.
pub fn pixels(picture: &[impl AsRef<str>], scale: usize) -> String {
    let mut text =
        format!("#mapsize {} {}\n", picture[0].as_ref().len() * scale, picture.len() * scale);
    for (y, row) in picture.iter().rev().flat_map(|row| std::iter::repeat_n(row, scale)).enumerate()
    {
        for (column, owner) in
            row.as_ref().char_indices().filter(|(_, owner)| owner.is_ascii_digit())
        {
            text += &format!("#pb {} {y} {scale} {owner}\n", column * scale);
        }
    }
    text
}

pub fn world_of(scenario: &Scenario) -> World {
    scenario.validate().expect("the scenario should be valid").world
}

/// `tables` goes on from inside `[map]`.
pub fn world(tables: &str) -> World {
    let text = format!(
        "format = 1\nname = 'Test'\n[rules]\npreset = 'half-step'\n[map]\nkind = \
         'provinces'\n{tables}"
    );
    Scenario::load(text.as_bytes(), Format::Toml).expect("the scenario should be valid").world
}

/// Any reader that is no faction is the GM.
pub fn view<'w>(world: &'w World, reader: &str) -> View<'w> {
    View::for_reader(world, world.setting().factions.find(reader))
}

pub fn arrow(world: &World, path: &[&str], failed: bool) -> Arrow {
    let find = |id: &&str| world.setting().map.places.find(id).expect("the place should exist");
    Arrow { path: path.iter().map(find).collect(), failed, ..Arrow::default() }
}

pub fn sheets(world: &World, reader: &str, arrows: &[Arrow]) -> Vec<String> {
    Atlas::of(world.setting())
        .draw(&view(world, reader), arrows)
        .into_iter()
        .map(|sheet| sheet.svg)
        .collect()
}

pub fn parse(svg: &str) -> Document<'_> {
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "a coordinate is no number");
    Document::parse(svg).expect("the drawing should be well-formed")
}

pub fn of_class<'a>(svg: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class = |node: &Node| {
        node.attribute("class").is_some_and(|all| all.split(' ').any(|one| one == class))
    };
    svg.descendants().filter(has_class).collect()
}

pub fn count(svg: &str, class: &str) -> usize {
    of_class(&parse(svg), class).len()
}

/// All the text within an element, titles included.
pub fn words(node: Node) -> Vec<String> {
    let texts = node.descendants().filter(Node::is_text).filter_map(|node| node.text());
    texts.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect()
}

/// A square picture, from the colour of each pixel.
pub fn png(side: u32, colour: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_fn(side, side, |x, y| colour(x, y).into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

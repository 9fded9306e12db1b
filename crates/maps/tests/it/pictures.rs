//! A GM's own picture under the map.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use turnpike_engine::scenario::{Format, Scenario};
use turnpike_maps::{Area, Atlas, tidy_picture};

use crate::support::{of_class, parse, png, view};

/// Red sees the two western squares of the top row, and the one below its own.
const WORLD: &str = r#"format = 1
name = "Test"
rules = { preset = "road-and-rail", fog = "explored" }
map = { kind = "squares", rows = ["....", "....", "....", "...."], legend = { "." = "grassland" } }
factions = { red = {} }
armies.home = { faction = "red", at = "A1", commander = "colonel" }
"#;

fn sent_to(reader: &str, world: &str) -> RgbImage {
    let world = Scenario::load(world.as_bytes(), Format::Toml).unwrap().world;
    let is_known = |column, row| column + row < 2;
    let (jpeg, shape) =
        tidy_picture(&png(
            256,
            |x, y| if is_known(x / 64, y / 64) { [0, 0, 200] } else { [200, 0, 0] },
        ))
        .unwrap();
    let atlas = Atlas::of(world.setting())
        .over(jpeg, Area { x: 60.0, y: 60.0, width: 480.0, height: 480.0 * shape });
    let svg = atlas.draw(&view(&world, reader), &[]).remove(0).svg;
    let document = parse(&svg);
    let (_, data) =
        of_class(&document, "backdrop")[0].attribute("href").unwrap().split_once(',').unwrap();
    image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into_rgb8()
}

#[test]
fn an_explorer_is_sent_no_pixel_of_what_they_have_not_seen() {
    let reds = |picture: &RgbImage| {
        picture.pixels().filter(|pixel| pixel[0] > 150 && pixel[1] < 80).count()
    };
    let (own, whole) = (sent_to("red", WORLD), sent_to("gm", WORLD));
    assert_eq!((own.dimensions(), reds(&own)), ((128, 128), 0));
    assert!(own.get_pixel(100, 30)[0] < 50 && reds(&whole) > 12 * 64 * 64);
}

#[test]
fn what_is_no_picture_or_too_large_is_refused_by_name() {
    assert!(tidy_picture(b"GIF89a").unwrap_err().contains("no PNG or JPEG"));
    let mut strip = std::io::Cursor::new(Vec::new());
    RgbImage::new(10_001, 1).write_to(&mut strip, image::ImageFormat::Png).unwrap();
    assert!(tidy_picture(strip.get_ref()).unwrap_err().contains("10000 pixels a side"));
}

#[test]
fn nor_of_an_enclave_within_what_they_have() {
    let world = r#"format = 1
name = "Test"
rules = { preset = "half-step", fog = "explored" }
map = { kind = "provinces" }
places.1 = { outline = ["60,60 540,60 540,540 60,540"] }
places.2 = { outline = ["300,300 420,300 420,420 300,420"] }
factions = { red = {} }
armies.home = { faction = "red", at = "1", commander = "captain" }
"#;
    let sent = sent_to("red", world);
    assert!(sent.get_pixel(160, 160)[1] > 200 && sent.get_pixel(230, 230)[1] < 50);
}

//! A picture that stands alone: a map with its title and legend.

use askama::Template;
use turnpike_engine::view::View;

use super::{Area, Arrow, Atlas, Extent, legend, png, svg};

/// The poster's own units.
const WIDTH: f64 = 1_000.0;
const HEADING: f64 = 46.0;
const TALLEST_MAP: f64 = 1_400.0;
/// The widths in pixels of a picture for a letter, and the bounds of one for print.
const FOR_MAIL: u32 = 1_200;
const FOR_PRINT: [f64; 2] = [1_600.0, 4_000.0];

#[derive(Template)]
#[template(path = "map/poster.svg", whitespace = "minimize")]
struct Poster<'a> {
    title: String,
    caption: String,
    map: &'a str,
    map_height: f64,
    legend: String,
    height: f64,
}

/// Sheets are counted from 0, as in [`Atlas::extents`].
impl Atlas {
    /// A PNG for a letter, 1,200 pixels wide: the reader's first sheet or, of a large one, the part
    /// around their armies.
    pub fn postcard(&self, view: &View, arrows: &[Arrow]) -> Result<Vec<u8>, png::NoPicture> {
        let at_home: Vec<_> = view.armies.iter().map(|army| army.at).collect();
        let sheet = self.centres(view, &at_home).first().map_or(0, |&(_, sheet, _)| sheet);
        let extent = self.extent_of(view, sheet)?;
        let map = self.window(view, sheet, extent.home, arrows).ok_or(png::NoPicture::Unknown)?;
        png::png(&poster(view, &extent.name, &map, extent.home), FOR_MAIL)
    }

    /// A whole sheet as an SVG file with a title and a legend. One of over `most_detailed` places
    /// gets an overview.
    pub fn poster(
        &self,
        view: &View,
        sheet: usize,
        most_detailed: usize,
    ) -> Result<String, png::NoPicture> {
        let extent = self.extent_of(view, sheet)?;
        let map = self
            .detailed_up_to(most_detailed, view, sheet, extent.whole, &[])
            .ok_or(png::NoPicture::Unknown)?;
        Ok(poster(view, &extent.name, &map, extent.whole))
    }

    /// The same as a PNG. A large sheet gets an overview.
    pub fn poster_png(&self, view: &View, sheet: usize) -> Result<Vec<u8>, png::NoPicture> {
        let extent = self.extent_of(view, sheet)?;
        let map = self.window(view, sheet, extent.whole, &[]).ok_or(png::NoPicture::Unknown)?;
        let width = extent.whole.width.clamp(FOR_PRINT[0], FOR_PRINT[1]);
        png::png(&poster(view, &extent.name, &map, extent.whole), width as u32)
    }

    fn extent_of(&self, view: &View, sheet: usize) -> Result<Extent, png::NoPicture> {
        self.extents(view).into_iter().nth(sheet).ok_or(png::NoPicture::Unknown)
    }
}

pub(super) fn poster(view: &View, name: &str, map: &str, area: Area) -> String {
    let reader = view.faction.map_or("The GM", |faction| &view.setting().factions[faction].name);
    let map_height = (WIDTH * area.height / area.width).min(TALLEST_MAP).round();
    let (legend, legend_height) = legend::in_rows(view, WIDTH);
    let poster = Poster {
        title: svg::shortened(name, 40),
        caption: format!("{}, turn {}", svg::shortened(reader, 30), view.board.turn),
        map,
        map_height,
        legend,
        height: HEADING + map_height + legend_height,
    };
    poster.to_string()
}

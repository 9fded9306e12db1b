//! Drawing a large map a piece at a time.

use kurbo::{Point, Rect, Size};
use serde::{Deserialize, Serialize};
use turnpike_engine::{model::PlaceId, view::View};

use super::{Arrow, Atlas, Canvas, Stakes, overview};
use crate::{
    colours::Palette,
    geometry::{PLACE, polygon},
};

/// A window with more places than this gets an overview.
const MOST_DETAILED: usize = 1_500;
/// Names can still be read when this much fills a screen.
const READABLE: Size = Size::new(20.0 * PLACE, 15.0 * PLACE);

/// A rectangle in a sheet's own units, as in its `viewBox`. A place is about 100 wide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// The size of one sheet, as far as its reader knows it.
#[derive(Clone, Debug, Serialize)]
pub struct Extent {
    pub name: String,
    pub whole: Area,
    /// Where to look first: all of a small sheet, or as much as can be read around the reader's
    /// armies.
    pub home: Area,
    /// Whether a window on the whole sheet would be an overview. If not, one drawing serves for
    /// every zoom.
    pub is_large: bool,
}

impl Atlas {
    /// One for each sheet of [`Self::draw`], in the same order. It draws nothing, and so is quick.
    pub fn extents(&self, view: &View) -> Vec<Extent> {
        let (palette, stakes) = (Palette::of(view.setting()), Stakes::of(view));
        let extents = self.known(view).map(|(name, layout)| {
            let canvas = Canvas::whole(view, &layout, &palette, &stakes);
            let is_large = layout.cells.len() > MOST_DETAILED;
            Extent {
                name: name.to_owned(),
                whole: canvas.window.into(),
                home: canvas.home().into(),
                is_large,
            }
        });
        extents.collect()
    }

    /// An SVG of only what lies in `area`, on the sheet with that index in [`Self::extents`].
    /// `None` if there is no such sheet, or the area misses it.
    ///
    /// Its `viewBox` is the area, cut to the sheet, and its coordinates are those of every other
    /// drawing of the sheet. So a page starts with [`Extent::home`], pans and zooms by changing the
    /// `viewBox`, and asks for a new window, somewhat larger than the view, when the view nears the
    /// edge of the one that it has. The arrows from [`Self::overlay`] fit any window's `<g
    /// class="orders">`.
    ///
    /// Past 1,500 places the SVG has the classes `map overview`. It then has terrain, owners,
    /// rivers, roads and a `.marker` (with `data-army` and `data-at`) for each cluster of armies,
    /// but no `.place` and no `.counter`.
    pub fn window(
        &self,
        view: &View,
        sheet: usize,
        area: Area,
        arrows: &[Arrow],
    ) -> Option<String> {
        self.detailed_up_to(MOST_DETAILED, view, sheet, area, arrows)
    }

    /// A window that is an overview past so many places.
    pub(super) fn detailed_up_to(
        &self,
        places: usize,
        view: &View,
        sheet: usize,
        area: Area,
        arrows: &[Arrow],
    ) -> Option<String> {
        let (palette, stakes) = (Palette::of(view.setting()), Stakes::of(view));
        let (name, layout) = self.known(view).nth(sheet)?;
        let whole = Canvas::whole(view, &layout, &palette, &stakes);
        let window =
            Some(Rect::from(area)).filter(Rect::is_finite)?.expand().intersect(whole.window);
        let (canvas, prefix) = (Canvas { window, ..whole }, format!("map{}", sheet + 1));
        (window.area() > 0.0).then(|| match canvas.cells().nth(places) {
            Some(_) => overview::draw(canvas, name, arrows, self.backdrop(canvas)),
            None => canvas.picture("map", name, &prefix, arrows, self.backdrop(canvas)),
        })
    }

    /// For each place that the reader knows, the index of its sheet and the `[x, y]` of its centre
    /// there.
    pub fn centres(&self, view: &View, places: &[PlaceId]) -> Vec<(PlaceId, usize, [f64; 2])> {
        let mut centres = Vec::new();
        for (sheet, (_, layout)) in self.known(view).enumerate() {
            let found = places
                .iter()
                .filter_map(|&place| Some((place, layout.cells.get(&place)?.centre.at)));
            centres.extend(found.map(|(place, at)| (place, sheet, [at.x.round(), at.y.round()])));
        }
        centres
    }
}

impl Canvas<'_> {
    fn home(self) -> Rect {
        let centre = |place| Some(self.layout.cells.get(&place)?.centre.at);
        let armies: Vec<Point> =
            self.view.armies.iter().filter_map(|army| centre(army.at)).collect();
        let fits = |all: &Rect| {
            all.width() + PLACE < READABLE.width && all.height() + PLACE < READABLE.height
        };
        let middle = polygon::bounds(&armies)
            .filter(fits)
            .map(|all| all.center())
            .or(armies.first().copied());
        // Cropping a little would lose more than it gained.
        let is_small = self.window.area() < 1.6 * READABLE.area();
        if is_small {
            self.window
        } else {
            self.slid(middle.unwrap_or(self.window.center()), READABLE)
        }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { x: rect.x0, y: rect.y0, width: rect.width(), height: rect.height() }
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self::from_origin_size((area.x, area.y), (area.width, area.height))
    }
}

impl Area {
    /// Whether a picture can lie there.
    pub fn is_sensible(self) -> bool {
        const FARTHEST: f64 = 2_000_000.0;
        [self.x, self.y].iter().all(|along| along.abs() < FARTHEST)
            && [self.width, self.height].iter().all(|side| (1.0..FARTHEST).contains(side))
    }
}

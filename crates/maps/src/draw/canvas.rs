//! What every layer of a picture is drawn from, and how much of the sheet it shows.

use kurbo::{Point, Rect, Size};
use turnpike_engine::{
    model::{PlaceId, Pricing, Setting},
    view::View,
};

use super::{Arrow, Stakes};
use crate::{
    colours::Palette,
    geometry::{Cell, Layout, PLACE, polygon, tiling},
};

const MARGIN: f64 = 28.0;
/// Leaves room for the mist around what has been explored.
const MISTY_MARGIN: f64 = 70.0;
/// The least that an excerpt shows. It is never taller than it is wide.
const EXCERPT: Size = Size::new(4.5 * PLACE, 3.0 * PLACE);

#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub view: &'a View<'a>,
    pub setting: &'a Setting,
    pub layout: &'a Layout,
    pub palette: &'a Palette,
    pub stakes: &'a Stakes,
    pub window: Rect,
}

impl<'a> Canvas<'a> {
    pub fn whole(
        view: &'a View,
        layout: &'a Layout,
        palette: &'a Palette,
        stakes: &'a Stakes,
    ) -> Self {
        let margin = if layout.is_partial { MISTY_MARGIN } else { MARGIN };
        Self {
            view,
            setting: view.setting(),
            layout,
            palette,
            stakes,
            window: layout.frame.inflate(margin, margin).expand(),
        }
    }

    /// Cropped to some arrows, if any of them is on this sheet.
    pub fn around(self, arrows: &[Arrow]) -> Option<Self> {
        let places = arrows.iter().flat_map(|arrow| &arrow.path);
        let centres =
            places.filter_map(|place| self.layout.cells.get(place)).map(|cell| cell.centre.at);
        let points: Vec<_> =
            centres.chain(arrows.iter().flat_map(|arrow| self.course(arrow))).collect();
        // A route needs room for the other ways that it could be sent.
        let margin =
            PLACE * if arrows.iter().all(|arrow| arrow.path.is_empty()) { 1.8 } else { 0.9 };
        let needed = polygon::bounds(&points)?.inflate(margin, margin);
        let size = Size::new(needed.width().max(needed.height()), needed.height()).max(EXCERPT);
        Some(Self { window: self.slid(needed.center(), size), ..self })
    }

    /// A part of the window about a point, slid back onto the sheet rather than show blank paper
    /// beyond its edge.
    pub fn slid(self, Point { x, y }: Point, size: Size) -> Rect {
        let slid = |at: f64, length: f64, low: f64, high: f64| {
            at.min(high - length / 2.0).max(low + length / 2.0)
        };
        let Rect { x0, y0, x1, y1 } = self.window;
        let centre = (slid(x, size.width, x0, x1), slid(y, size.height, y0, y1));
        Rect::from_center_size(centre, size).expand().intersect(self.window)
    }

    /// The line along an arrow's water sides, which only a grid has.
    pub fn course(self, arrow: &Arrow) -> Vec<Point> {
        self.layout.tiling.map(|_| tiling::course(&arrow.sides)).unwrap_or_default()
    }

    /// Whether anything is drawn on a place's borders. A hex of high mountains can have a pass; a
    /// cave wall can't.
    pub fn has_ways(self, place: PlaceId) -> bool {
        self.layout.tiling.is_some() || !self.setting.terrain(place).impassable
    }

    /// S3: whether climbing and descending change the cost of a step.
    pub fn has_slopes(self) -> bool {
        self.setting.rules.pricing == Pricing::Left
    }

    pub fn shows<'p>(self, points: impl IntoIterator<Item = &'p Point>) -> bool {
        polygon::bounds(points).is_some_and(|bounds| bounds.overlaps(self.window))
    }

    /// Those in the window.
    pub fn cells(self) -> impl Iterator<Item = (PlaceId, &'a Cell)> {
        let all = self.layout.cells.iter().map(|(&place, cell)| (place, cell));
        // A grid's cells are all one size, which spares measuring each of many thousands.
        let tile = self.layout.tiling.and_then(|tiling| polygon::bounds(&tiling.outline()));
        all.filter(move |(_, cell)| match tile {
            Some(tile) => (tile + cell.centre.at.to_vec2()).overlaps(self.window),
            None => self.shows(cell.rings.iter().flatten()),
        })
    }
}

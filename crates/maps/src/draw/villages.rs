//! Villages. One with a side stands at the water's edge, and any other is a row of its place's
//! label.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};
use turnpike_engine::model::{self, Key, PlaceId};

use super::{
    Canvas,
    provisions::{Tag, Trade},
    svg,
};
use crate::{
    colours::Colours,
    geometry::{polygon::Spot, tiling},
};

/// The height of a village with its name below it.
pub const ROW: f64 = 36.0;
const TAG_ROW: f64 = 9.0;
const NAME_SIZE: f64 = 11.5;
const LONGEST_NAME: usize = 16;
/// From the middle of the houses to the middle of the name.
const TO_NAME: f64 = 16.0;

pub struct Village {
    pub id: Key,
    pub name: String,
    pub caption: String,
    pub title: String,
    pub trade: Trade,
    pub colours: Colours,
    pub meeting_house: bool,
    /// Puts the origin at the middle of the houses.
    pub transform: String,
    pub caption_at: Point,
    pub half_width: f64,
    /// From the houses to the water.
    pub jetty: Option<String>,
}

/// The villages of one place.
#[derive(Default)]
pub struct Settlement<'a> {
    pub waterside: Vec<(&'a model::Village, Point)>,
    pub inland: Vec<&'a model::Village>,
}

pub fn by_place(canvas: Canvas<'_>) -> BTreeMap<PlaceId, Settlement<'_>> {
    let mut places: BTreeMap<_, Settlement> = BTreeMap::new();
    for village in &canvas.view.board.villages {
        let place = places.entry(village.at).or_default();
        match village.side {
            Some(side) => place.waterside.push((village, tiling::middle(side))),
            None => place.inland.push(village),
        }
    }
    places
}

impl Settlement<'_> {
    /// What the waterside villages leave of a hex for its label.
    pub fn rest_of(&self, Spot { at, room }: Spot) -> Spot {
        match self.waterside[..] {
            [] => Spot { at, room },
            [(_, water)] => {
                // The name of a village in the upper half hangs below it, and takes up the middle.
                let away = match (water.x == at.x, water.y < at.y) {
                    (true, _) => Vec2::new(0.0, 12.0_f64.copysign(at.y - water.y)),
                    (false, true) => Vec2::new(0.0, 27.0),
                    (false, false) => Vec2::new(12.0_f64.copysign(at.x - water.x), -12.0),
                };
                Spot { at: at + away, room: 0.62 * room }
            }
            _ => Spot { at, room: 0.45 * room },
        }
    }

    /// Whether a village stands where the hex's id would be.
    pub fn covers_top(&self, centre: Point) -> bool {
        self.waterside.iter().any(|(_, water)| water.x == centre.x && water.y < centre.y)
    }

    pub fn at_the_water(&self, canvas: Canvas, Spot { at: centre, room }: Spot) -> Vec<Village> {
        let scale = if self.waterside.len() > 1 { 0.7 } else { 1.0 };
        let mut waterside = self.waterside.clone();
        waterside.sort_by_key(|(village, _)| village.side);
        let mut villages = Vec::new();
        for sharing in waterside.chunk_by(|a, b| a.1 == b.1) {
            for (index, &(village, water)) in sharing.iter().enumerate() {
                let inwards = (centre - water).normalize();
                let along = room * ((index as f64 + 0.5) / sharing.len() as f64 - 0.5);
                let at = water + (5.0 + 15.0 * scale) * inwards + along * inwards.turn_90();
                let village = Village::new(canvas, village, svg::scaled(at, scale));
                // The name goes below unless the water is there, and no further out than the hex is
                // wide.
                let y = if inwards.y < -0.9 { -TO_NAME - 3.0 } else { TO_NAME };
                let (out, fits) =
                    ((at.x - centre.x).abs(), room - 0.45 * (at.y + scale * y - centre.y).abs());
                let x =
                    (out + scale * village.half_width - fits).max(0.0).min(out).copysign(inwards.x)
                        / scale;
                let jetty = svg::line(&[Point::ORIGIN, (-18.0 * inwards).to_point()]);
                villages.push(Village {
                    caption_at: Point::new(svg::number(x), y),
                    jetty: Some(jetty),
                    ..village
                });
            }
        }
        villages
    }
}

/// The height of a village in a place's label.
pub fn height(canvas: Canvas, village: &model::Village) -> f64 {
    ROW + TAG_ROW * Trade::of(canvas.view, village).tags().len() as f64
}

impl Village {
    /// Each with its baseline. At the water they go on the far side of the houses, clear of the
    /// hex's armies.
    pub fn tags(&self) -> Vec<(f64, Tag)> {
        let (tags, away) = (self.trade.tags(), -self.caption_at.y.signum());
        let first = match self.jetty {
            None => TO_NAME + TAG_ROW + 2.0,
            Some(_) if away > 0.0 => TO_NAME,
            Some(_) => -TO_NAME - 4.0 - TAG_ROW * (tags.len() as f64 - 1.0),
        };
        (0..).map(|row| first + TAG_ROW * f64::from(row)).zip(tags).collect()
    }

    pub fn new(canvas: Canvas, village: &model::Village, transform: String) -> Self {
        let Canvas { setting, palette, .. } = canvas;
        let model::Village { id, name, faction, at, side, meeting_house, .. } = village;
        let side = setting.map.grid.as_ref().zip(*side).map(|(grid, side)| grid.side_key(side));
        let trade = Trade::of(canvas.view, village);
        let title = format!(
            "{name} ({id}): village of {} in {}{}, {} meeting house{}",
            setting.factions[*faction].name,
            setting.map.label(*at),
            side.map(|side| format!(", on side {side}")).unwrap_or_default(),
            if *meeting_house { "with a" } else { "no" },
            trade.in_words(),
        );
        let caption = svg::shortened(name, LONGEST_NAME);
        Self {
            id: id.clone(),
            name: name.clone(),
            half_width: svg::number(svg::width(&caption, NAME_SIZE) / 2.0),
            caption,
            trade,
            title,
            colours: palette.get(*faction),
            meeting_house: *meeting_house,
            transform,
            caption_at: Point::new(0.0, TO_NAME),
            jetty: None,
        }
    }
}

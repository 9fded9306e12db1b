//! A GM's own picture under the first plane. Each drawing carries its own piece of it, so a reader
//! is sent no pixel of a place that they don't know.

use std::{convert::Infallible, sync::Arc};

use kurbo::{Affine, Rect, Size, Vec2};
use quick_cache::sync::Cache;
use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use turnpike_engine::model::PlaceId;

use super::Area;
use crate::{
    geometry::{Cell, Layout, polygon},
    pictures::{self, LONGEST_KEPT, PAPER},
};

const LONGEST_SENT: u32 = 2_400;
/// A piece takes some tenths of a second to make, and a reader asks for the same one all turn.
const PIECES_KEPT: usize = 16;

/// A part of the sheet, and the places that show in it if not all do.
type Cut = ([i64; 4], Option<Vec<PlaceId>>);

#[derive(Debug)]
pub struct Backdrop {
    jpeg: Vec<u8>,
    /// Where it lies on the whole sheet.
    pub(super) at: Rect,
    pieces: Cache<Cut, Arc<str>>,
}

pub struct Piece {
    pub href: Arc<str>,
    pub at: Area,
}

impl Backdrop {
    pub(super) fn new(jpeg: Vec<u8>, at: Rect) -> Self {
        Self { jpeg, at, pieces: Cache::new(PIECES_KEPT) }
    }

    /// What a window shows of it. `known` is the reader's part of `whole`, and may have been moved.
    pub(super) fn piece(&self, whole: &Layout, known: &Layout, window: Rect) -> Option<Piece> {
        let shift_of = |(place, cell): (&PlaceId, &Cell)| {
            Some(cell.centre.at - whole.cells.get(place)?.centre.at)
        };
        let shift = known.cells.iter().next().and_then(shift_of).unwrap_or(Vec2::ZERO);
        let mut area = (window - shift).intersect(self.at);
        let shown = known.is_partial.then(|| {
            // Those that were brought across the seam of a map that wraps go without.
            let is_in_line = |&cell: &(&PlaceId, &Cell)| {
                shift_of(cell).is_some_and(|own| (own - shift).length() < 1.0)
            };
            Vec::from_iter(known.cells.iter().filter(is_in_line).map(|(&place, _)| place))
        });
        if let Some(places) = &shown {
            let cells = places.iter().filter_map(|place| whole.cells.get(place));
            area = area.intersect(polygon::bounds(cells.flat_map(|cell| &cell.rings).flatten())?);
        }
        let key = ([area.x0, area.y0, area.x1, area.y1].map(|edge| edge as i64), shown);
        let cut = || {
            Ok::<_, Infallible>(self.cut(area, whole, key.1.as_deref()).unwrap_or_default().into())
        };
        let Ok(href) = self.pieces.get_or_insert_with(&key, cut);
        (!href.is_empty()).then(|| Piece { href, at: (area + shift).into() })
    }

    fn cut(&self, area: Rect, whole: &Layout, shown: Option<&[PlaceId]>) -> Option<String> {
        let picture = pictures::decode(&self.jpeg, LONGEST_KEPT).ok()?;
        let size = Size::new(picture.width().into(), picture.height().into());
        let to_pixels =
            Affine::scale_non_uniform(size.width / self.at.width(), size.height / self.at.height())
                .pre_translate(-self.at.origin().to_vec2());
        let crop = Some(to_pixels.transform_rect_bbox(area).round())
            .filter(|crop| area.area() > 0.0 && crop.area() >= 1.0)?;
        let mut pixels = picture
            .crop_imm(crop.x0 as u32, crop.y0 as u32, crop.width() as u32, crop.height() as u32)
            .into_rgb8();
        if let Some(shown) = shown {
            let to_crop = to_pixels.then_translate(-crop.origin().to_vec2());
            // One province may lie on top of another, as the cells of a grid never do.
            let [seen, unseen] = [true, false].map(|is_seen| {
                let cells = whole
                    .cells
                    .iter()
                    .filter(|(place, _)| shown.binary_search(place).is_ok() == is_seen);
                mask(
                    cells.map(|(_, cell)| cell).filter(|_| is_seen || whole.tiling.is_none()),
                    to_crop,
                    pixels.dimensions(),
                )
            });
            let (seen, unseen) = (seen?, unseen?);
            for (pixel, (&seen, &unseen)) in
                pixels.pixels_mut().zip(seen.data().iter().zip(unseen.data()))
            {
                if seen == 0 || unseen > 0 {
                    *pixel = PAPER;
                }
            }
        }
        Some(pictures::data_url(pixels.into(), LONGEST_SENT))
    }
}

fn mask<'c>(
    cells: impl Iterator<Item = &'c Cell>,
    to_pixels: Affine,
    (width, height): (u32, u32),
) -> Option<Mask> {
    let mut mask = Mask::new(width, height)?;
    for cell in cells {
        let mut path = PathBuilder::new();
        for ring in &cell.rings {
            for (index, at) in ring.iter().map(|&at| to_pixels * at).enumerate() {
                let draw = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
                draw(&mut path, at.x as f32, at.y as f32);
            }
            path.close();
        }
        if let Some(path) = path.finish() {
            mask.fill_path(&path, FillRule::EvenOdd, false, Transform::identity());
        }
    }
    Some(mask)
}

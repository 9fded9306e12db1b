//! Turning a drawing into pixels. The fonts are built in, so a picture is the same on every
//! machine.

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Font, FontData, FontFamily, FontKey, FontResolver, Options, Resolvers, Tree},
};

const LONGEST_SIDE: f32 = 4_096.0;
/// Condensed, since labels are laid out for Helvetica and Georgia, and plain DejaVu is much wider.
const FACES: [fn() -> &'static [u8]; 3] =
    [dejavu::sans_condensed::regular, dejavu::sans_condensed::bold, dejavu::serif_condensed::bold];

#[derive(Debug, thiserror::Error)]
pub enum NoPicture {
    #[error("the map has no such plane, or this faction knows nothing of it")]
    Unknown,
    #[error("the map can't be made into a PNG: {0}")]
    Failed(String),
}

/// Renders an SVG from this crate so many pixels wide, or smaller if a side would be over 4,096.
pub fn png(svg: &str, width: u32) -> Result<Vec<u8>, NoPicture> {
    let failed = |cause: &dyn std::fmt::Display| NoPicture::Failed(cause.to_string());
    let resolvers = Resolvers { font: &DejaVu, ..Resolvers::default() };
    let tree =
        Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| failed(&error))?;
    let size = tree.size();
    let scale = (width as f32 / size.width()).min(LONGEST_SIDE / size.width().max(size.height()));
    let [width, height] =
        [size.width(), size.height()].map(|side| (side * scale).round().max(1.0) as u32);
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed(&"it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    // On a map, harder packing takes over twice as long and saves next to nothing.
    let (mut file, packing) = (Vec::new(), CompressionType::Level(2));
    PngEncoder::new_with_quality(&mut file, packing, FilterType::Adaptive)
        .write_image(&pixels.take_demultiplied(), width, height, ExtendedColorType::Rgba8)
        .map_err(|error| failed(&error))?;
    Ok(file)
}

struct DejaVu;

impl FontResolver for DejaVu {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let is_serif = font.families().contains(&FontFamily::Serif);
        Some(FontKey(if is_serif { 2 } else { (font.weight() > 500).into() }))
    }

    /// The sans face has the most scripts.
    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn load(&self, FontKey(face): FontKey) -> Option<FontData> {
        FACES.get(face as usize).map(|face| FontData::new(face(), 0))
    }
}

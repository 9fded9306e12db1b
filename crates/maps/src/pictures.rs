//! Reading and writing the pictures that people upload.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits, Rgb, RgbImage,
    codecs::jpeg::JpegEncoder,
};

pub const LARGEST_PICTURE: usize = 24 << 20;
const LONGEST_UPLOADED: u32 = 10_000;
/// A larger one is scaled down.
pub(crate) const LONGEST_KEPT: u32 = 4_096;
pub(crate) const PAPER: Rgb<u8> = Rgb([0xf3, 0xec, 0xda]);

/// An upload as it is kept: a JPEG that is the right way up, and has nothing in it but its pixels.
/// Also returns its height, as a share of its width.
pub fn tidy_picture(bytes: &[u8]) -> Result<(Vec<u8>, f64), String> {
    let too_large = || {
        format!(
            "a picture may be {} MiB, and {LONGEST_UPLOADED} pixels a side",
            LARGEST_PICTURE >> 20
        )
    };
    if bytes.len() > LARGEST_PICTURE {
        return Err(too_large());
    }
    let pixels = decode(bytes, LONGEST_UPLOADED).map_err(|error| match error {
        ImageError::Limits(_) => too_large(),
        _ => "that is no PNG or JPEG, or it is damaged; save it as one of those".to_owned(),
    })?;
    let pixels = on_paper(&within(pixels, LONGEST_KEPT));
    Ok((jpeg(&pixels, 90), f64::from(pixels.height()) / f64::from(pixels.width())))
}

pub(crate) fn decode(bytes: &[u8], longest_side: u32) -> ImageResult<DynamicImage> {
    let (mut reader, mut limits) =
        (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(longest_side), Some(longest_side));
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut pixels = DynamicImage::from_decoder(decoder)?;
    pixels.apply_orientation(orientation);
    Ok(pixels)
}

/// For an `href` or a `src`, and no larger than so many pixels a side.
pub(crate) fn data_url(pixels: DynamicImage, longest_side: u32) -> String {
    format!(
        "data:image/jpeg;base64,{}",
        BASE64_STANDARD.encode(jpeg(&on_paper(&within(pixels, longest_side)), 75))
    )
}

fn within(pixels: DynamicImage, longest_side: u32) -> DynamicImage {
    if pixels.width().max(pixels.height()) > longest_side {
        pixels.thumbnail(longest_side, longest_side)
    } else {
        pixels
    }
}

/// A JPEG has no transparency.
fn on_paper(pixels: &DynamicImage) -> RgbImage {
    if !pixels.color().has_alpha() {
        return pixels.to_rgb8();
    }
    let mut paper =
        DynamicImage::from(RgbImage::from_pixel(pixels.width(), pixels.height(), PAPER));
    image::imageops::overlay(&mut paper, pixels, 0, 0);
    paper.into_rgb8()
}

fn jpeg(pixels: &RgbImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    // It fails only for a picture with no pixels, or a side over 65,535.
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(pixels).ok();
    bytes
}

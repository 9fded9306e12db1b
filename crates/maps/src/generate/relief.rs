//! Heights and moisture. Both are ranks from 0 to 1, so every map has the same shares of sea, hills
//! and peaks.

use fastnoise_lite::{FastNoiseLite, FractalType};
use kurbo::Point;

use super::{Dice, lattice::Lattice, symmetry::Symmetry};

const SHORE: f64 = 0.18;
const FOOTHILLS: f64 = 0.7;
const PEAKS: f64 = 0.88;
const ROUGHNESS: f64 = 0.16;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Zone {
    Sea,
    Lowland,
    Upland,
    Peak,
}

pub struct Relief {
    pub heights: Vec<f64>,
    pub moisture: Vec<f64>,
    /// The heights with some roughness. On a smooth slope, rivers would run side by side like a
    /// comb.
    pub gullies: Vec<f64>,
}

impl Relief {
    pub fn raise(lattice: &Lattice, symmetry: &Symmetry, dice: &mut Dice) -> Self {
        // Features grow with the map, but more slowly, so that a large one has more of them too.
        let span = 2.6 * f64::from(lattice.size.width * lattice.size.height).powf(0.27);
        let [land, ridges, rain] = [span * 1.3, span * 1.7, span * 0.8].map(|span| {
            // Blending a place's images leaves no crease where they meet.
            let (noise, scale) = (noise(span, dice), (symmetry.seats() as f64).sqrt());
            move |place| {
                symmetry.images(place).map(|image| noise(lattice.centres[image])).sum::<f64>()
                    / scale
            }
        });
        let coast = f64::from(lattice.size.width.min(lattice.size.height)) / 4.0;
        let height = |place| {
            let inland = (f64::from(lattice.depth(place)) / coast).min(1.0);
            // Where noise crosses zero it does so along lines, which make ranges.
            let crest = (1.0 - 5.0 * ridges(place).abs()).max(0.0);
            let height = land(place) + 0.5 * inland + 0.85 * crest * inland.max(0.5);
            if symmetry.covers(place) { height } else { f64::INFINITY }
        };
        let places = 0..lattice.centres.len();
        let heights = ranks(&symmetry.spread(&Vec::from_iter(places.clone().map(height))));
        let gullies =
            Vec::from_iter(heights.iter().map(|height| height + ROUGHNESS * dice.fraction()));
        let moisture = ranks(&symmetry.spread(&Vec::from_iter(places.map(rain))));
        Self { heights, moisture, gullies: symmetry.spread(&gullies) }
    }

    pub fn zone(&self, place: usize) -> Zone {
        match self.heights[place] {
            ..SHORE => Zone::Sea,
            SHORE..FOOTHILLS => Zone::Lowland,
            FOOTHILLS..PEAKS => Zone::Upland,
            _ => Zone::Peak,
        }
    }

    /// How high a peak is among peaks, from 0 to 1.
    pub fn prominence(&self, place: usize) -> f64 {
        (self.heights[place] - PEAKS) / (1.0 - PEAKS)
    }
}

fn noise(span: f64, dice: &mut Dice) -> impl Fn(Point) -> f64 + use<> {
    let mut noise = FastNoiseLite::with_seed((dice.fraction() * 1e9) as i32);
    noise.set_frequency(Some(1.0 / span as f32));
    noise.set_fractal_type(Some(FractalType::FBm));
    // Noise is always zero at its origin.
    let (east, south) = (100.0 * dice.fraction(), 100.0 * dice.fraction());
    move |at| noise.get_noise_2d((at.x + east) as f32, (at.y + south) as f32).into()
}

/// Equal values have one rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank =
        |value: &f64| sorted.partition_point(|other| other < value) as f64 / sorted.len() as f64;
    values.iter().map(rank).collect()
}

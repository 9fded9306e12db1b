//! Making a playable world from a seed: land, then water, then towns and roads, then the factions.

mod lattice;
mod names;
mod relief;
mod roads;
mod to_scenario;
mod water;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use serde::Deserialize;
use turnpike_engine::{
    model::{Edition, Preset},
    scenario::{Scenario, preset_defaults},
};

use self::{lattice::Lattice, relief::Relief, roads::Roads, to_scenario::Geography, water::Rivers};
use crate::{
    landscape::Landscape,
    realms::{self, Fit},
};

const SIDES: std::ops::RangeInclusive<u16> = 4..=999;
/// Some lands have no room for fair starts. The next is then made from the same seed.
const ATTEMPTS: usize = 24;
/// In percent. Failing that, the most even is taken.
const EVEN_ENOUGH: usize = 80;
/// A larger land takes too long to make twice for that.
const LARGEST_COMPARED: u32 = 10_000;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub preset: Preset,
    /// In places. Without them, a size that suits two to four factions.
    pub width: Option<u16>,
    pub height: Option<u16>,
    pub factions: usize,
    pub seed: u32,
    /// H3: unless it says, a grid has roads and provinces have none.
    pub roads: Option<bool>,
}

struct Dice(ChaCha8Rng);

impl Dice {
    /// From 0 up to 1.
    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        items.sort_by_cached_key(|_| self.0.next_u32());
        items
    }
}

pub fn generate(recipe: Recipe) -> Result<Scenario, String> {
    let landscape = Landscape::of(recipe.preset);
    let [width, height] =
        [recipe.width.unwrap_or(landscape.size[0]), recipe.height.unwrap_or(landscape.size[1])];
    if !SIDES.contains(&width) || !SIDES.contains(&height) {
        return Err(format!(
            "a map is from {} to {} places wide and high",
            SIDES.start(),
            SIDES.end()
        ));
    }
    realms::check_count(recipe.factions)?;
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(recipe.seed.into()));
    let mut attempt = || {
        let lattice = Lattice::new(landscape.kind, [width, height], &mut dice);
        let relief = Relief::raise(&lattice, &mut dice);
        let rivers = Rivers::flow(
            &lattice,
            &relief,
            preset_defaults(recipe.preset, Edition::Second).0.tactical.maps,
        );
        let roads = Roads::build(&lattice, &relief, &rivers, recipe.factions, &mut dice);
        Geography { recipe, landscape: &landscape, lattice, relief, rivers, roads }
            .into_scenario(&mut dice)
    };
    let evenness =
        if u32::from(width) * u32::from(height) > LARGEST_COMPARED { 0 } else { EVEN_ENOUGH };
    let fit = |made: &Result<(Fit, _), _>| made.as_ref().ok().map(|&(fit, _)| fit);
    let first = attempt();
    let better = |best, _| match fit(&best) >= Some(Fit { has_all_armies: true, evenness }) {
        true => best,
        false => std::cmp::max_by_key(attempt(), best, fit),
    };
    (1..ATTEMPTS).fold(first, better).map(|(_, scenario)| scenario)
}

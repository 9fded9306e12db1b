//! Making a playable world from a seed: land, then water, then towns and roads, then the factions.

mod blank;
mod lattice;
mod names;
mod relief;
mod roads;
mod symmetry;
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

pub use self::blank::Blank;
use self::{
    lattice::Lattice, relief::Relief, roads::Roads, symmetry::Symmetry, to_scenario::Geography,
    water::Rivers,
};
use crate::{
    landscape::Landscape,
    realms::{self, Fit},
};

const SIDES: std::ops::RangeInclusive<u16> = 4..=999;
/// Some lands have no room for fair starts. The next is then made from the same seed.
const ATTEMPTS: usize = 24;
/// In percent. Failing that, the most even is taken.
const EVEN_ENOUGH: usize = 85;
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
    /// Whether it is the same from every seat. Unless it says, a map for two or four is.
    pub symmetric: Option<bool>,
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
    let can_be_symmetric = matches!(recipe.factions, 2 | 4);
    let seats = match recipe.symmetric.unwrap_or(can_be_symmetric) {
        true if can_be_symmetric => recipe.factions,
        true => return Err("only a map for two or four factions can be symmetric".to_owned()),
        false => 1,
    };
    // A mirror runs down the middle of a column of hexes.
    let usual_width = landscape.size[0] | u16::from(seats == 4);
    let [width, height] =
        sides([recipe.width.unwrap_or(usual_width), recipe.height.unwrap_or(landscape.size[1])])?;
    realms::check_count(recipe.factions)?;
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(recipe.seed.into()));
    let mut attempt = || {
        let lattice = Lattice::new(landscape.kind, [width, height], &mut dice);
        let symmetry = Symmetry::of(&lattice, seats);
        let relief = Relief::raise(&lattice, &symmetry, &mut dice);
        let rivers = Rivers::flow(
            &lattice,
            &relief,
            &symmetry,
            preset_defaults(recipe.preset, Edition::Second).0.tactical.maps,
        );
        let roads = Roads::build(&lattice, &relief, &rivers, &symmetry, recipe.factions, &mut dice);
        Geography { recipe, landscape: &landscape, lattice, symmetry, relief, rivers, roads }
            .into_scenario(&mut dice)
    };
    let evenness = if seats > 1 || u32::from(width) * u32::from(height) > LARGEST_COMPARED {
        0
    } else {
        EVEN_ENOUGH
    };
    let fit = |made: &Result<(Fit, _), _>| made.as_ref().ok().map(|&(fit, _)| fit);
    let first = attempt();
    let better = |best, _| match fit(&best) >= Some(Fit { has_all_armies: true, evenness }) {
        true => best,
        false => std::cmp::max_by_key(attempt(), best, fit),
    };
    (1..ATTEMPTS).fold(first, better).map(|(_, scenario)| scenario)
}

fn sides(sides: [u16; 2]) -> Result<[u16; 2], String> {
    let fault =
        || format!("a map is from {} to {} places wide and high", SIDES.start(), SIDES.end());
    sides.iter().all(|side| SIDES.contains(side)).then_some(sides).ok_or_else(fault)
}

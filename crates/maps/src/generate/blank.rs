//! A map of open land and nothing else, to draw on.

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use serde::Deserialize;
use turnpike_engine::{
    model::{Edition, MapKind, Preset},
    scenario::{BorderSpec, PlaceSpec, Scenario, preset_defaults},
};

use super::{Dice, lattice::Lattice, sides};
use crate::{grid, landscape::Landscape, realms};

#[derive(Clone, Copy, Deserialize)]
pub struct Blank {
    pub preset: Preset,
    pub width: Option<u16>,
    pub height: Option<u16>,
}

impl Blank {
    /// It has two factions, who have nothing yet.
    pub fn scenario(self) -> Result<Scenario, String> {
        let landscape = Landscape::of(self.preset);
        let size @ [width, height] = sides([
            self.width.unwrap_or(landscape.size[0]),
            self.height.unwrap_or(landscape.size[1]),
        ])?;
        let mut scenario = landscape.scenario("A new world".to_owned(), self.preset);
        if landscape.kind == MapKind::Provinces {
            let lattice =
                Lattice::new(landscape.kind, size, &mut Dice(ChaCha8Rng::seed_from_u64(0)));
            let place = |place| {
                (
                    lattice.key(place),
                    PlaceSpec { centre: Some(lattice.centre(place)), ..PlaceSpec::default() },
                )
            };
            let border = |ends: &[usize; 2]| BorderSpec {
                between: ends.map(|end| lattice.key(end)).into(),
                features: Vec::new(),
            };
            scenario.places = (0..lattice.centres.len()).map(place).collect();
            scenario.map.borders = lattice.borders.keys().map(border).collect();
        } else {
            let land = preset_defaults(self.preset, Edition::Second).0.default_terrain;
            grid::write_rows(&mut scenario.map, (0..height).map(|_| (0..width).map(|_| &*land)));
        }
        scenario.factions = realms::new_factions().take(2).collect();
        scenario.victory.last_standing = true;
        Ok(scenario)
    }
}

//! Painting places, and putting things in them.

use turnpike_engine::{
    model::{Key, PlaceId, SquadSpec, Waters},
    scenario::{ArmySpec, Line, PlaceSpec, VillageSpec},
    words::{as_id, fold},
};

use super::{Brush, Easel, unused_id};
use crate::grid;

const WIDEST_BRUSH: u8 = 10;
/// Leaves room in an id for a number that tells it from another.
const LONGEST_STEM: usize = 32;

impl Easel<'_> {
    pub fn paint(&mut self, brush: &Brush, dab: impl Fn(&mut Self, PlaceId)) -> Result<(), String> {
        for place in self
            .graph()
            .within(self.place(&brush.at)?.index(), brush.radius.min(WIDEST_BRUSH).into())
        {
            dab(self, PlaceId::new(place));
        }
        Ok(())
    }

    pub fn spec(&mut self, place: PlaceId) -> &mut PlaceSpec {
        let (key, is_it, specs) = (self.key(place), self.means(place), &mut self.scenario.places.0);
        let index = specs.iter().position(|(written, _)| is_it(written)).unwrap_or_else(|| {
            specs.push((key, PlaceSpec::default()));
            specs.len() - 1
        });
        &mut specs[index].1
    }

    /// An unknown one is refused, since in a legend it would be a fault that no other stroke could
    /// mend.
    pub fn paint_terrain(&mut self, brush: &Brush, typed: &str) -> Result<(), String> {
        let terrains = &self.world.setting().terrains;
        let terrain = terrains.key(terrains.named("terrain", typed)?);
        self.paint(brush, |easel, place| easel.set_terrain(place, terrain))
    }

    fn set_terrain(&mut self, place: PlaceId, terrain: &Key) {
        let Some(cell) = self.world.setting().map.grid.as_ref().map(|grid| grid.cell(place)) else {
            self.spec(place).terrain = Some(terrain.clone());
            return;
        };
        self.spec(place).terrain = None;
        let letter = grid::letter(&mut self.scenario.map, terrain);
        if let Some(row) = self.scenario.map.rows.get_mut(cell.row as usize - 1) {
            *row = row
                .chars()
                .zip(1..)
                .map(|(old, column)| if column == cell.column { letter } else { old })
                .collect();
        }
    }

    pub fn toggle_fort(&mut self, at: &str, faction: Key) -> Result<(), String> {
        let spec = self.spec(self.place(at)?);
        if spec.fort.take().is_none_or(|holder| fold(&holder) != fold(&faction)) {
            (spec.fort, spec.owner) = (Some(faction.clone()), Some(faction));
        }
        Ok(())
    }

    /// On hexes it faces the first water that there is.
    pub fn add_village(&mut self, at: &str, faction: Key, name: String) -> Result<(), String> {
        let place = self.place(at)?;
        let side = Waters::of(self.world.setting())
            .and_then(|waters| waters.water_sides(place).first().copied());
        let id = unused_id(&self.scenario.villages, village_ids(&name));
        let village = VillageSpec {
            name: Some(name),
            faction,
            at: self.key(place),
            side,
            ..VillageSpec::default()
        };
        self.scenario.villages.0.push((id, village));
        Ok(())
    }

    /// Without a commander, the troops join the faction's last army there, if it has one.
    pub fn add_army(
        &mut self,
        at: &str,
        faction: Key,
        commander: Option<Key>,
        (unit, count): (Key, u64),
    ) -> Result<(), String> {
        let (place, squad) = (
            self.place(at)?,
            (count > 0).then(|| SquadSpec { unit, count, ..SquadSpec::default() }),
        );
        let (at, is_here, armies) = (self.key(place), self.means(place), &mut self.scenario.armies);
        let joins = |army: &ArmySpec| {
            commander.is_none() && fold(&army.faction) == fold(&faction) && is_here(&army.at)
        };
        match armies.0.iter_mut().rfind(|(_, army)| joins(army)) {
            Some((_, army)) => army.squads.extend(squad),
            None => {
                let id = unused_id(armies, (1..).map(|number| format!("{faction}-{number}")));
                armies.0.push((
                    id,
                    ArmySpec {
                        faction,
                        at,
                        commander,
                        squads: squad.into_iter().collect(),
                        ..ArmySpec::default()
                    },
                ));
            }
        }
        Ok(())
    }

    pub fn clear(&mut self, at: &str) -> Result<(), String> {
        let place = self.place(at)?;
        let (is_here, had_fort, scenario) =
            (self.means(place), self.spec(place).fort.take().is_some(), &mut *self.scenario);
        let before = scenario.armies.0.len() + scenario.villages.0.len();
        scenario.armies.0.retain(|(_, army)| !is_here(&army.at));
        let gone = Vec::from_iter(
            scenario
                .villages
                .0
                .extract_if(.., |(_, village)| is_here(&village.at))
                .map(|(id, _)| fold(&id)),
        );
        scenario.routes.0.retain(|(_, route)| {
            !gone.contains(&fold(&route.from)) && !gone.contains(&fold(&route.to))
        });
        // A course is long to draw again, so it goes only once there is nothing else.
        if !had_fort && before == scenario.armies.0.len() + scenario.villages.0.len() {
            let passes = |line: &Line| line.places().iter().any(&is_here);
            scenario.map.courses.retain(|course| !passes(&course.through));
        }
        Ok(())
    }
}

fn village_ids(name: &str) -> impl Iterator<Item = String> + use<> {
    let stem = as_id(&String::from_iter(as_id(name).chars().take(LONGEST_STEM)));
    let stem = if stem.is_empty() { "village".to_owned() } else { stem };
    [stem.clone()].into_iter().chain((2..).map(move |number| format!("{stem}-{number}")))
}

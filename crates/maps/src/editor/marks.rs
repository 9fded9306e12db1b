//! Painting places, and putting things in them.

use std::collections::{BTreeSet, HashMap, HashSet};

use turnpike_engine::{
    model::{Direction, Feature, Key, PlaceId, SquadSpec, Waters},
    scenario::{ArmySpec, Line, PlaceSpec, VillageSpec},
    words::{as_id, fold},
};

use super::{
    Brush, Easel,
    lines::{Borders, WATERS, border},
    settings::drop_loose_ends,
};
use crate::{grid, realms};

/// Leaves room in an id for a number that tells it from another.
const LONGEST_STEM: usize = 32;

impl Easel<'_> {
    pub(super) fn paint(
        &mut self,
        brush: &Brush,
        dab: impl Fn(&mut PlaceSpec),
    ) -> Result<(), String> {
        self.under(brush)?.into_iter().for_each(|place| dab(self.spec(place)));
        Ok(())
    }

    /// An unknown one is refused, since in a legend it would be a fault that no other stroke could
    /// mend. The sea drowns rivers and roads.
    pub(super) fn paint_terrain(&mut self, brush: &Brush, typed: &str) -> Result<(), String> {
        let (terrains, places) = (&self.setting().terrains, self.under(brush)?);
        let terrain = terrains.named("terrain", typed)?;
        if terrains[terrain].sea {
            self.remove(
                &self.around(&places),
                &[&WATERS[..], &[Feature::Road, Feature::Rail]].concat(),
            );
        }
        let (key, grid) = (terrains.key(terrain), self.map().grid.as_ref());
        for &place in &places {
            self.spec(place).terrain = grid.is_none().then(|| key.clone());
        }
        if let Some(grid) = grid {
            let (letter, file) =
                (grid::letter(&mut self.scenario.map, key), &mut self.scenario.map);
            let mut rows = Vec::from_iter(file.rows.iter().map(|row| Vec::from_iter(row.chars())));
            for cell in places.into_iter().map(|place| grid.cell(place)) {
                rows[cell.row as usize - 1][cell.column as usize - 1] = letter;
            }
            file.rows = rows.into_iter().map(String::from_iter).collect();
        }
        Ok(())
    }

    pub(super) fn toggle_fort(&mut self, at: &str, faction: Key) -> Result<(), String> {
        let spec = self.spec(self.place(at)?);
        if spec.fort.take().is_none_or(|holder| fold(&holder) != fold(&faction)) {
            (spec.fort, spec.owner) = (Some(faction.clone()), Some(faction));
        }
        Ok(())
    }

    /// It has its fleets only if it is by the water.
    pub(super) fn give_start(&mut self, at: &str, faction: &Key) -> Result<(), String> {
        let (place, setting) = (self.place(at)?, self.setting());
        realms::give_start(self.scenario, setting, faction, place, setting.is_waterside(place));
        Ok(())
    }

    /// On hexes each faces the first water that there is.
    pub fn add_villages(
        &mut self,
        faction: &Key,
        named: impl IntoIterator<Item = (PlaceId, String)>,
    ) {
        let waters = Waters::of(self.setting());
        let mut taken: HashSet<_> = self.scenario.villages.iter().map(|(id, _)| fold(id)).collect();
        let mut counts = HashMap::<_, usize>::new();
        for (place, name) in named {
            let stem = stem_of(&name);
            let count = counts.entry(stem.clone()).or_default();
            let mut ids = std::iter::repeat_with(|| {
                *count += 1;
                if *count == 1 { stem.clone() } else { format!("{stem}-{count}") }
            });
            let id = ids.find(|id| taken.insert(fold(id))).unwrap_or_default();
            let side = waters.and_then(|waters| waters.water_sides(place).first().copied());
            let village = VillageSpec {
                name: Some(name),
                faction: faction.clone(),
                at: self.key(place),
                side,
                ..VillageSpec::default()
            };
            self.scenario.villages.0.push((id.into(), village));
        }
    }

    /// A village that was inland takes its stand on a new river.
    pub(super) fn face_villages_to(&mut self, rivers: &Borders) {
        let (map, Some(waters)) = (self.map(), Waters::of(self.setting())) else { return };
        for (_, village) in
            self.scenario.villages.0.iter_mut().filter(|(_, one)| one.side.is_none())
        {
            let Some(at) = map.places.find(&village.at) else { continue };
            let is_new = |&way: &Direction| {
                waters
                    .grid
                    .beyond(at, way)
                    .is_some_and(|other| rivers.contains(&border([at, other])))
            };
            let new = Direction::ALL.iter().copied().find(is_new);
            village.side = new.map(|new| waters.water_sides(at).first().copied().unwrap_or(new));
        }
    }

    /// Without a commander, the troops join the faction's last army there, if it has one.
    pub(super) fn add_army(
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
        let (at, is_here) = (self.key(place), self.means(place));
        let joins = |army: &ArmySpec| {
            commander.is_none() && fold(&army.faction) == fold(&faction) && is_here(&army.at)
        };
        match self.scenario.armies.0.iter_mut().rfind(|(_, army)| joins(army)) {
            Some((_, army)) => army.squads.extend(squad),
            None => {
                let squads = squad.into_iter().collect();
                realms::add_army(
                    self.scenario,
                    ArmySpec { faction, at, commander, squads, ..ArmySpec::default() },
                );
            }
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, brush: &Brush) -> Result<(), String> {
        let (places, map, before) = (self.under(brush)?, self.map(), self.scenario.clone());
        let mut had_things = false;
        for &place in &places {
            let spec = self.spec(place);
            let PlaceSpec { terrain, elevation, plane, centre, outline, tactical, .. } =
                spec.clone();
            let bare = PlaceSpec {
                terrain,
                elevation,
                plane,
                centre,
                outline,
                tactical,
                ..PlaceSpec::default()
            };
            had_things |= *spec != bare;
            *spec = bare;
        }
        let is_here = |key: &Key| map.places.find(key).is_some_and(|place| places.contains(&place));
        self.scenario.armies.0.retain(|(_, army)| !is_here(&army.at));
        self.scenario.villages.0.retain(|(_, village)| !is_here(&village.at));
        drop_loose_ends(self.scenario);
        // Lines are long to draw again, so they go only once there is nothing else.
        if !had_things
            && (&before.armies, &before.villages)
                == (&self.scenario.armies, &self.scenario.villages)
        {
            self.remove(&self.around(&places), Feature::ALL);
            let passes = |line: &Line| line.places().iter().any(is_here);
            self.scenario.map.courses.retain(|course| !passes(&course.through));
        }
        Ok(())
    }

    fn around(&self, places: &BTreeSet<PlaceId>) -> Borders {
        places
            .iter()
            .flat_map(|&place| {
                self.map().neighbours(place).map(move |other| border([place, other]))
            })
            .collect()
    }
}

fn stem_of(name: &str) -> String {
    let stem = as_id(&String::from_iter(as_id(name).chars().take(LONGEST_STEM)));
    if stem.is_empty() { "village".to_owned() } else { stem }
}

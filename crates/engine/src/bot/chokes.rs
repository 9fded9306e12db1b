//! P3: where the computer could stand to cut a rival's largest force off from its food.

use super::{
    larder::heart_of,
    might::{POWER_PER_GOLD, power},
    survey::Survey,
    ways::ONE_TURN,
};
use crate::{
    model::Army,
    rules::{Lines, forage},
    view::Sighting,
};

/// Each costs a search from every source.
const MOST_TRIED: usize = 8;
const MOST_SOURCES: usize = 12;

impl Survey<'_> {
    pub fn add_chokes(&mut self) {
        let (view, board, setting) = (self.view, self.view.board, self.view.setting());
        let rivals = view.sightings().filter(|seen| !seen.inside && self.is_rival(seen.faction));
        let Some(quarry) = rivals.max_by_key(|seen| seen.numbers).map(Sighting::guess) else {
            return;
        };
        let (Some(own), true) =
            (view.armies.iter().find(|army| army.is_in_the_field()), setting.rules.supply.on)
        else {
            return;
        };
        let mouths = quarry.appetite(setting);
        let dependent = mouths.saturating_sub(forage(board, quarry.at));
        let open = Lines::new(board, &[], |_| true);
        let line_to_it = |lines: &Lines, source| {
            let reached = lines.from(heart_of(source, setting), quarry.faction);
            let length = reached.iter().position(|reached| reached.place == quarry.at)?;
            Some(Vec::from_iter(reached[..length].iter().map(|reached| reached.place)))
        };
        let around = self.ways.to(quarry.location(), false, 4 * ONE_TURN);
        let mut seats = Vec::from_iter(
            around.places().filter(|&(place, _)| board.has_seat(quarry.faction, place)),
        );
        seats.sort_by_key(|&(_, distance)| distance);
        let seats = seats.into_iter().take(MOST_SOURCES);
        let (sources, lines): (Vec<_>, Vec<_>) =
            seats.filter_map(|(seat, _)| Some((seat, line_to_it(&open, seat)?))).unzip();
        // A place that cuts every line lies within the reach of each.
        let mut chokes = lines.first().cloned().unwrap_or_default();
        chokes.retain(|place| dependent > 0 && lines.iter().all(|line| line.contains(place)));
        chokes.sort_by_key(|&place| around.cost_from(place));
        for place in chokes.into_iter().take(MOST_TRIED) {
            let picket = Army { at: place, spot: heart_of(place, setting).spot, ..own.clone() };
            let blocked = Lines::new(board, &[&picket], |_| true);
            if sources.iter().all(|&source| line_to_it(&blocked, source).is_none()) {
                self.places[place].prize +=
                    power(&quarry, setting) / POWER_PER_GOLD / 3 * dependent / mouths;
            }
        }
    }
}

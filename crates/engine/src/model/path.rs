//! A way over the map, with what each step of it costs.

use super::{
    Few,
    catalog::PlaceId,
    setting::Setting,
    tactical::{Location, Spot},
};

#[derive(Clone, Debug)]
pub struct Path {
    pub from: PlaceId,
    pub spot: Spot,
    pub steps: Few<Step>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// T2: every step of a shift is to the square that it began in.
    pub to: PlaceId,
    pub spot: Spot,
    /// The cost so far. Signed, since a step downhill can give points (S4).
    pub spent: i32,
    /// H10, W12, T8: the army is being carried past this place, so it can't stop here.
    pub afloat: bool,
}

impl Step {
    pub(crate) fn to(place: PlaceId, spent: i32) -> Self {
        Self { to: place, spot: Spot::CENTRE, spent, afloat: false }
    }

    pub(crate) fn location(&self) -> Location {
        Location { place: self.to, spot: self.spot }
    }
}

impl Path {
    /// With no steps yet, on a map without tactical maps.
    pub(crate) fn at(from: PlaceId) -> Self {
        Self { from, spot: Spot::CENTRE, steps: Few::new() }
    }

    /// From its steps in reverse, the last of which is where it starts. `None` without even that.
    pub(crate) fn retracing(way_back: impl Iterator<Item = Step>) -> Option<Self> {
        let mut steps = Few::from_iter(way_back);
        let start = steps.pop()?;
        steps.reverse();
        Some(Self { from: start.to, spot: start.spot, steps })
    }

    pub fn end(&self) -> PlaceId {
        self.end_location().place
    }

    pub fn cost(&self) -> i32 {
        self.steps.last().map_or(0, |step| step.spent)
    }

    /// The start, then each place entered.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        let is_shift = self.is_shift();
        std::iter::once(self.from)
            .chain(self.steps.iter().filter(move |_| !is_shift).map(|step| step.to))
    }

    /// T2: whether it stays within one square.
    pub(crate) fn is_shift(&self) -> bool {
        self.steps.first().is_some_and(|step| step.to == self.from)
    }

    pub(crate) fn start(&self) -> Location {
        Location { place: self.from, spot: self.spot }
    }

    pub(crate) fn end_location(&self) -> Location {
        self.steps.last().map_or(self.start(), Step::location)
    }

    /// On two scales, the spot where it starts and each one entered.
    pub(crate) fn spots(&self, setting: &Setting) -> Vec<Spot> {
        let spots = std::iter::once(self.spot).chain(self.steps.iter().map(|step| step.spot));
        spots.map_while(|spot| setting.spot(spot)).collect()
    }
}

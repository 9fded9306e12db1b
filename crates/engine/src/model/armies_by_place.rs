//! Finding armies by the place where they stand.

use super::catalog::PlaceId;

/// Positions in a list of armies, sorted by place.
#[derive(Clone, Debug, Default)]
pub(crate) struct ArmiesByPlace {
    armies: Vec<u32>,
    /// The first place that has any.
    first: usize,
    /// Where in `armies` those of that place begin, and those of each place after it.
    starts: Vec<u32>,
}

impl ArmiesByPlace {
    pub fn at(&self, place: PlaceId) -> impl Iterator<Item = usize> {
        let from = place.index().checked_sub(self.first).and_then(|at| self.starts.get(at..));
        let here = match from {
            Some(&[start, end, ..]) => &self.armies[start as usize..end as usize],
            _ => &[],
        };
        here.iter().map(|&army| army as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.armies.is_empty()
    }

    /// Place by place.
    pub fn armies(&self) -> impl Iterator<Item = usize> {
        self.armies.iter().map(|&army| army as usize)
    }

    /// Each place that has any, with them.
    pub fn places(&self) -> impl Iterator<Item = (PlaceId, Vec<usize>)> {
        let places = (self.first..).take(self.starts.len()).map(PlaceId::new);
        places.map(|at| (at, Vec::from_iter(self.at(at)))).filter(|(_, here)| !here.is_empty())
    }
}

/// A counting sort. Those of one place keep their order.
impl FromIterator<(usize, PlaceId)> for ArmiesByPlace {
    fn from_iter<I: IntoIterator<Item = (usize, PlaceId)>>(placed: I) -> Self {
        let placed = Vec::from_iter(placed.into_iter().map(|(army, at)| (army as u32, at)));
        let places = placed.iter().map(|(_, at)| at.index());
        let Some((first, last)) = places.clone().min().zip(places.clone().max()) else {
            return Self::default();
        };
        let mut starts = vec![0; last - first + 2];
        places.for_each(|place| starts[place - first] += 1);
        // Each becomes the end of its place's armies, and moves back as they are put in.
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut armies = vec![0; placed.len()];
        for (army, at) in placed.into_iter().rev() {
            let start = &mut starts[at.index() - first];
            *start -= 1;
            armies[*start as usize] = army;
        }
        Self { armies, first, starts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_has_its_own_armies_in_their_order() {
        let sorted: ArmiesByPlace =
            [7, 3, 7, 4].map(PlaceId::new).into_iter().enumerate().collect();
        let at = |place| Vec::from_iter(sorted.at(PlaceId::new(place)));
        assert_eq!([3, 4, 7].map(at), [vec![1], vec![3], vec![0, 2]]);
        assert!([0, 2, 5, 8, 9].map(at).iter().all(Vec::is_empty));
        assert_eq!(Vec::from_iter(sorted.places().map(|(place, _)| place.index())), [3, 4, 7]);
    }
}

//! What can be ordered next. Nothing is offered that the checker has not accepted, so a menu holds
//! no rule of its own.

use std::collections::BTreeMap;

use super::{
    checked::Effect,
    draft::{Draft, Trial},
    intent::{March, Passage},
    remarks::{Refusal, Warning},
    suggestions::{Suggestion, Suggestions},
};
use crate::{
    model::{Army, Key, Location, NoSpot, PlaceId, Spot, Step},
    rules::{Hindrance, Planner, Reach},
    words::Unknown,
};

#[derive(Debug)]
pub struct Offers {
    pub subject: Subject,
    /// Why the army can't move, or can't get to the target this turn. Without one, the first offer
    /// gets it there.
    pub obstacle: Option<OutOfReach>,
    /// Each place where the army can end this turn, by any means, with the lowest cost.
    pub places: BTreeMap<Key, i32>,
    /// The same for the spots of its tactical map.
    pub spots: BTreeMap<Key, i32>,
    pub offers: Vec<Offer>,
}

/// What a menu is about.
#[derive(Debug)]
pub enum Subject {
    Army {
        army: Army,
        allowance: i32,
    },
    Place(PlaceId),
    Spot(Location),
    /// The faction itself.
    Realm,
}

#[derive(Debug)]
pub enum OutOfReach {
    Stuck(Hindrance),
    Refused(Box<Refusal>),
    NotThisTurn,
}

/// A suggestion that the checker accepted.
#[derive(Debug)]
pub struct Offer {
    pub suggestion: Suggestion,
    pub effect: Effect,
    pub warnings: Vec<Warning>,
}

#[derive(Debug)]
pub enum NoMenu {
    Unknown(Unknown),
    Spot(NoSpot),
    NoSubject,
}

impl Draft<'_> {
    /// For the faction, an army, a place, or an army and its target: a place, or a spot of its
    /// tactical map.
    pub fn offers(
        &self,
        army: Option<&str>,
        place: Option<&str>,
        spot: Option<&str>,
    ) -> Result<Offers, NoMenu> {
        let places = &self.view.setting().map.places;
        let no_army =
            |id| Unknown::new("army of yours called", id, self.armies.iter().map(|army| &*army.id));
        let army = army
            .map(|id| self.army(id).ok_or_else(|| no_army(id)))
            .transpose()
            .map_err(NoMenu::Unknown)?;
        // V2: a place that has not been explored gets the answer of one that doesn't exist.
        let no_place = |id| NoMenu::Unknown(Unknown::new("place", id, std::iter::empty()));
        let known =
            |id| places.find(id).filter(|&place| places[place].known).ok_or_else(|| no_place(id));
        let (place, spot) = (
            place.map(known).transpose()?,
            spot.map(str::parse).transpose().map_err(NoMenu::Spot)?,
        );
        match (army, place, spot) {
            (Some(army), None, None) => Ok(self.for_army(army)),
            (Some(army), Some(place), None) => Ok(self.ways_to(army, place)),
            (Some(army), None, Some(spot)) => Ok(self.ways_to_spot(army, spot)),
            (None, Some(place), None) => {
                let suggest = self.suggestions();
                let all = suggest.levies(place, None).into_iter().chain(suggest.routes_from(place));
                Ok(Offers::new(Subject::Place(place), self.legal(all)))
            }
            (None, None, None) => {
                let suggest = self.suggestions();
                let all = [suggest.payments(), suggest.routes_to_drop(None), suggest.diplomacy()];
                Ok(Offers::new(Subject::Realm, self.legal(all.into_iter().flatten())))
            }
            _ => Err(NoMenu::NoSubject),
        }
    }

    fn for_army(&self, army: &Army) -> Offers {
        let (suggest, reach) = (self.suggestions(), Reach::of(self.view, army));
        let moves = [
            suggest.stances(army),
            suggest.postures(army),
            suggest.shuttles(army),
            suggest.barges(army, &reach),
            suggest.manoeuvres(army, &reach),
        ];
        let mut offers = self.legal(moves.into_iter().flatten());
        offers.extend(self.along_the_river(army, None));
        let transfers = [suggest.transfers(army), suggest.cargo(army)];
        let works =
            [suggest.bridges(army), suggest.works(army), suggest.levies(army.at, Some(army))];
        offers.extend(
            self.legal(transfers.into_iter().chain(works).flatten().chain(suggest.naming(army))),
        );

        let mut places: BTreeMap<_, _> = reach.places.0.into_iter().collect();
        for &Step { to, spent, .. } in offers.iter().flat_map(Offer::stops) {
            let least = places.entry(self.view.setting().place_key(to)).or_insert(spent);
            *least = spent.min(*least);
        }
        let stuck = Planner::new(self.view, army).can_move().err().filter(|_| places.is_empty());
        Offers {
            subject: Subject::Army { army: army.clone(), allowance: reach.allowance },
            obstacle: stuck.map(OutOfReach::Stuck),
            places,
            spots: reach.shifts.into_iter().flat_map(|shifts| shifts.0).collect(),
            offers,
        }
    }

    fn ways_to(&self, army: &Army, place: PlaceId) -> Offers {
        let suggest = self.suggestions();
        let mut offers = self.legal(suggest.approaches(army, place));
        offers.extend(self.along_the_river(army, Some(place)));
        offers.retain(|offer| offer.stops().last().is_some_and(|end| end.to == place));
        offers.sort_by_key(|offer| offer.stops().last().map(|end| end.spent));
        if !offers.is_empty() {
            return Offers::new(Subject::Place(place), offers);
        }
        let obstacle = Some(self.why_not(&suggest.plain_approach(army, place)));
        Offers {
            obstacle,
            ..Offers::new(Subject::Place(place), self.legal([suggest.travel(army, place)]))
        }
    }

    fn ways_to_spot(&self, army: &Army, spot: Spot) -> Offers {
        let offers = self.legal(self.suggestions().on_the_spot(army, spot));
        let obstacle =
            offers.is_empty().then(|| self.why_not(&self.suggestions().shift(army, spot)));
        Offers { obstacle, ..Offers::new(Subject::Spot(Location { place: army.at, spot }), offers) }
    }

    /// W4: the side is named only where the order is refused without it.
    fn along_the_river(&self, army: &Army, to: Option<PlaceId>) -> Vec<Offer> {
        let plain = self.legal(self.suggestions().rivers(army, false, to));
        if plain.is_empty() { self.legal(self.suggestions().rivers(army, true, to)) } else { plain }
    }

    fn why_not(&self, suggestion: &Suggestion) -> OutOfReach {
        self.try_order(&suggestion.order())
            .err()
            .map_or(OutOfReach::NotThisTurn, OutOfReach::Refused)
    }

    pub(super) fn suggestions(&self) -> Suggestions<'_> {
        Suggestions { view: self.view, armies: &self.armies }
    }

    fn legal(&self, suggestions: impl IntoIterator<Item = Suggestion>) -> Vec<Offer> {
        let offer = |suggestion: Suggestion| {
            let Trial { effect, warnings, .. } = self.try_order(&suggestion.order()).ok()?;
            Some(Offer { suggestion, effect, warnings })
        };
        suggestions.into_iter().filter_map(offer).collect()
    }
}

impl Offers {
    fn new(subject: Subject, offers: Vec<Offer>) -> Self {
        Self { subject, obstacle: None, places: BTreeMap::new(), spots: BTreeMap::new(), offers }
    }
}

impl Offer {
    /// Where such an order can end: a fleet can be told to stop anywhere along its river (W5).
    fn stops(&self) -> &[Step] {
        let Some(March { journey, passage, .. }) = self.effect.march() else { return &[] };
        let steps = &journey.path.steps;
        if matches!(passage, Passage::River(_)) {
            steps
        } else {
            &steps[steps.len().saturating_sub(1)..]
        }
    }
}

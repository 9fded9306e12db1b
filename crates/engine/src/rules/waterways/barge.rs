//! W7, W9, W12: a flotilla's journeys over approved routes.

use std::collections::BTreeMap;

use crate::{
    model::{
        Army, Board, FactionId, Key, Path, PlaceId, Route, Routes, Search, Side, Step, Village,
    },
    rules::movement::Hindrance,
    view::View,
};

/// Villages joined by routes, each of which runs both ways (W10).
pub(crate) struct Network<'a> {
    pub(super) board: &'a Board,
    routes: &'a Routes,
    in_use: InUse,
}

/// Which of the routes count.
#[derive(Clone, Copy)]
enum InUse {
    All,
    Approved,
    Serving(FactionId),
}

/// A journey over one route or a chain of them.
#[derive(Clone, Debug)]
pub(crate) struct Voyage {
    /// Enters only the hexes of the villages on the way.
    pub path: Path,
    pub sides: Vec<Side>,
}

impl<'a> Network<'a> {
    /// The approved routes that serve a faction.
    pub fn of(view: &'a View) -> Self {
        Self::approved(view.board, &view.routes)
    }

    pub fn approved(board: &'a Board, routes: &'a Routes) -> Self {
        Self { board, routes, in_use: InUse::Approved }
    }

    /// Those that serve a faction, picked from every faction's routes.
    pub fn serving(faction: FactionId, board: &'a Board, routes: &'a Routes) -> Self {
        Self { board, routes, in_use: InUse::Serving(faction) }
    }

    /// As it would be if the GM approved them all.
    pub fn hoped_for(board: &'a Board, routes: &'a Routes) -> Self {
        Self { board, routes, in_use: InUse::All }
    }

    /// The villages where this turn's journey can end, with the lowest cost of each.
    pub fn reach(&self, flotilla: &Army) -> BTreeMap<Key, i32> {
        let allowance = self.board.setting.rules.barge_allowance.into();
        let reached = self.explore(&self.harbours(flotilla).unwrap_or_default(), |_| false);
        let ends = reached.costs().into_iter();
        let ends = ends.filter(|&(id, cost)| cost <= allowance && self.can_end_at(id, flotilla.at));
        ends.map(|(id, cost)| (id.clone(), cost)).collect()
    }

    /// Whether routes lead from a place to a meeting house elsewhere, in however many turns.
    pub fn leads_away_from(&self, place: PlaceId) -> bool {
        let is_a_goal = |id: &Key| self.can_end_at(id, place);
        let starts = Vec::from_iter(self.board.villages_at(place));
        self.explore(&starts, is_a_goal).costs().iter().any(|(id, _)| is_a_goal(id))
    }

    /// The cheapest journey that calls at each village in turn, and ends at the last.
    pub fn voyage(&self, flotilla: &Army, calls: &[Key]) -> Result<Voyage, Hindrance> {
        let mut starts = self.harbours(flotilla)?;
        let calls: Vec<_> = calls.iter().filter_map(|id| self.board.village(id)).collect();
        match calls.last() {
            Some(goal) if goal.at == flotilla.at => return Err(Hindrance::AlreadyThere),
            Some(goal) if !goal.meeting_house => {
                return Err(Hindrance::NoMeetingHouse { village: goal.name.clone() });
            }
            _ => {}
        }
        let mut voyage = Voyage { path: Path::at(flotilla.at), sides: Vec::new() };
        for call in calls {
            let no_route =
                || Hindrance::NoRoute { from: starts[0].name.clone(), to: call.name.clone() };
            for (route, arrival) in self.legs(&starts, call).ok_or_else(no_route)? {
                voyage.add(route, arrival);
            }
            starts = vec![call];
        }
        if let Some(last) = voyage.path.steps.last_mut() {
            last.afloat = false;
        }
        let (cost, allowance) =
            (voyage.path.cost(), self.board.setting.rules.barge_allowance.into());
        if cost > allowance {
            Err(Hindrance::VoyageTooLong { cost, allowance })
        } else {
            Ok(voyage)
        }
    }

    /// M4: the last meeting house that this turn's points reach on the way to a village.
    pub fn call_towards(&self, flotilla: &Army, goal: &'a Village) -> Option<&'a Village> {
        let (mut spent, allowance) = (0, self.board.setting.rules.barge_allowance.into());
        let legs = self.legs(&self.harbours(flotilla).ok()?, goal)?.into_iter().take_while(
            |(route, _)| {
                spent += route.cost();
                spent <= allowance
            },
        );
        legs.map(|(_, village)| village).filter(|village| village.meeting_house).last()
    }

    /// A journey ends at a meeting house, and not in the place where it began.
    fn can_end_at(&self, village: &Key, start: PlaceId) -> bool {
        self.board.village(village).is_some_and(|one| one.meeting_house && one.at != start)
    }

    /// W7, W9: the villages that an army can set out from; never none.
    fn harbours(&self, army: &Army) -> Result<Vec<&'a Village>, Hindrance> {
        let setting = &self.board.setting;
        if !army.is_fleet(setting) {
            return Err(Hindrance::NotAFleet);
        }
        if let Some(unit) = army.other_than_barge(setting) {
            return Err(Hindrance::MixedFleet { unit: setting.units.key(unit).clone() });
        }
        let village = self.board.villages_at(army.at).next().ok_or(Hindrance::NotAtAVillage)?;
        let harbours: Vec<_> =
            self.board.villages_at(army.at).filter(|village| village.meeting_house).collect();
        if harbours.is_empty() {
            Err(Hindrance::NoMeetingHouse { village: village.name.clone() })
        } else {
            Ok(harbours)
        }
    }

    /// Each route of the cheapest way to a village, with the village that it arrives at.
    fn legs(
        &self,
        starts: &[&'a Village],
        goal: &'a Village,
    ) -> Option<Vec<(&'a Route, &'a Village)>> {
        let mut calls = Vec::from_iter(
            self.explore(starts, |id| *id == goal.id).way_back(&goal.id).map(|(id, _)| id),
        );
        calls.reverse();
        calls.first()?;
        let leg = |&[from, to]: &[&'a Key; 2]| {
            let between = self.leaving(from).filter(|(_, there)| *there == to);
            Some((
                between.map(|(route, _)| route).min_by_key(|route| route.cost())?,
                self.board.village(to)?,
            ))
        };
        calls.array_windows().map(leg).collect()
    }

    fn leaving(&self, village: &'a Key) -> impl Iterator<Item = (&'a Route, &'a Key)> {
        self.routes.leaving(village).filter(|(route, _)| match self.in_use {
            InUse::All => true,
            InUse::Approved => route.is_approved(),
            InUse::Serving(own) => route.is_approved() && self.board.friends(route.faction, own),
        })
    }

    /// Stops once the cheapest way to a goal is known.
    fn explore(&self, starts: &[&'a Village], is_a_goal: impl Fn(&Key) -> bool) -> Search<&'a Key> {
        let mut search = Search::new(starts.iter().map(|village| &village.id));
        while let Some((here, spent)) = search.settle().filter(|&(here, _)| !is_a_goal(here)) {
            for (route, there) in self.leaving(here) {
                search.offer(here, there, spent + route.cost());
            }
        }
        search
    }
}

impl Voyage {
    fn add(&mut self, route: &Route, arrival: &Village) {
        let mut sides = route.sides.clone();
        if route.to != arrival.id {
            sides.reverse();
        }
        self.sides.extend(sides.into_iter().skip(usize::from(!self.sides.is_empty())));
        // G8: nothing stops a flotilla on the way.
        self.path
            .steps
            .push(Step { afloat: true, ..Step::to(arrival.at, self.path.cost() + route.cost()) });
    }
}

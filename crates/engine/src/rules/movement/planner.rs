//! G7: turning `move to`, a list of steps or `travel to` into a journey, or into the reason why
//! there is none.

use std::collections::BTreeMap;

use super::{
    journey::Journey,
    mover::{Gait, Mover},
    pathfinder::{Pathfinder, Position},
    reasons::{Hindrance, Obstacle},
};
use crate::{
    model::{Army, FactionId, Path, PlaceId, Search},
    rules::tactical::Marcher,
    view::View,
};

/// Plans for one army from what its faction knows.
pub struct Planner<'a> {
    view: &'a View<'a>,
    army: &'a Army,
    mover: Mover,
    allowance: i32,
    sneaking: bool,
}

impl<'a> Planner<'a> {
    /// For a plain `move`, on which a stealthy army sneaks (N1).
    pub fn new(view: &'a View<'a>, army: &'a Army) -> Self {
        let setting = view.setting();
        let bonus = view.decided.bonuses.get(&army.id).copied().map_or(0, i32::from);
        let (mover, allowance) = (Mover::of(army, setting), army.allowance(setting) + bonus);
        Self { view, army, mover, allowance, sneaking: army.is_stealthy(setting) }
    }

    pub(crate) fn sneaking(self, sneaking: bool) -> Self {
        Self { sneaking, ..self }
    }

    pub fn allowance(&self) -> i32 {
        self.allowance
    }

    /// Every other place where a `move to` can end, with its lowest cost.
    pub fn reach(&self) -> BTreeMap<PlaceId, i32> {
        self.reach_round(&|_| false)
    }

    /// The same if some other places barred the way too.
    pub(crate) fn reach_round(
        &self,
        is_shunned: &dyn Fn(PlaceId) -> bool,
    ) -> BTreeMap<PlaceId, i32> {
        if self.can_move().is_err() {
            return BTreeMap::new();
        }
        if let Some(marcher) = self.marcher() {
            return marcher.marches().map(|(_, entry)| (entry.place, 1)).collect();
        }
        let mut costs = self
            .search(self.allowance, &|place| is_shunned(place) || self.barred_by(place).is_some())
            .costs();
        for border in self.view.setting().map.borders(self.army.at) {
            if let Some(path) = self.single_step(border.to) {
                costs.entry(border.to).or_insert(path.cost());
            }
        }
        costs
    }

    /// The cost of each place within so many points, over however many turns.
    pub(crate) fn costs_within(&self, budget: i32) -> BTreeMap<PlaceId, i32> {
        match (self.can_move(), self.marcher()) {
            (Err(_), _) => BTreeMap::new(),
            (Ok(()), None) => self.search(budget, &|_| false).costs(),
            (Ok(()), Some(marcher)) => marcher.squares_within(budget / self.allowance),
        }
    }

    pub fn can_move(&self) -> Result<(), Hindrance> {
        self.is_free()?;
        if self.allowance > 0 { Ok(()) } else { Err(Hindrance::Immobile) }
    }

    /// Whether it can leave at all. Its allowance is another matter, since routes and rivers bring
    /// points (W6, W9).
    pub(crate) fn is_free(&self) -> Result<(), Hindrance> {
        if self.view.setting().rules.commanders_needed && self.army.commander.is_none() {
            Err(Hindrance::NoCommander)
        } else if self.army.is_overloaded(self.view.setting()) {
            let setting = self.view.setting();
            Err(Hindrance::Overloaded {
                load: self.army.load(setting),
                capacity: self.army.capacity(setting),
            })
        } else if self.view.is_besieged(self.army) && !self.sneaking {
            Err(Hindrance::Besieged)
        } else {
            Ok(())
        }
    }

    pub(crate) fn move_to(&self, goal: PlaceId) -> Result<Journey, Hindrance> {
        self.can_leave_for(goal)?;
        if let Some(marcher) = self.marcher() {
            return marcher.march_to(goal);
        }
        if let Some(path) = self.within_reach(goal) {
            return Ok(Journey { path, stop: None });
        }
        let in_the_way = |path: Path| self.first_bar(&path);
        if let Some((at, by)) =
            self.search(self.allowance, &|_| false).path_to(goal).and_then(in_the_way)
        {
            let setting = self.view.setting();
            return Err(Hindrance::Barred {
                at: setting.place_key(at),
                by: setting.faction_key(by),
            });
        }
        Err(Hindrance::TooFar { cost: self.whole_way(goal)?.cost(), allowance: self.allowance })
    }

    pub(crate) fn travel_to(&self, goal: PlaceId) -> Result<Journey, Hindrance> {
        self.can_leave_for(goal)?;
        if let Some(marcher) = self.marcher() {
            return marcher.travel_to(goal);
        }
        Ok(match self.within_reach(goal) {
            Some(path) => Journey { path, stop: None },
            None => Journey::along(self.whole_way(goal)?, self.allowance, self.view.setting()),
        })
    }

    /// Whether [`Self::travel_to`] has a journey, which is far quicker to tell than to plan.
    pub(crate) fn can_travel_to(&self, goal: PlaceId) -> bool {
        // A march is cheap to plan, and so is a way that is remembered.
        if self.marcher().is_some() || self.view.known_ways.is_some() {
            return self.travel_to(goal).is_ok();
        }
        self.can_leave_for(goal).is_ok() && self.search(i32::MAX, &|_| false).leads_to(goal)
    }

    /// Known enemies don't refuse a list, since they may have left by the time it is walked.
    pub(crate) fn follow(&self, places: &[PlaceId]) -> Result<Journey, Hindrance> {
        self.can_move()?;
        if let Some(marcher) = self.marcher() {
            return if let &[goal] = places {
                marcher.march_to(goal)
            } else {
                Err(Hindrance::OneSquareATurn)
            };
        }
        let this_turn = |path| Journey::along(path, self.allowance, self.view.setting());
        let attempts = self.gaits().iter().map(|&gait| self.walk(places, gait).map(this_turn));
        let merit = |journey: &Journey| (journey.path.steps.len(), -journey.path.cost());
        let best = attempts.reduce(|walked, sailed| match (walked, sailed) {
            (Ok(walked), Ok(sailed)) => {
                Ok(if merit(&sailed) > merit(&walked) { sailed } else { walked })
            }
            (Ok(journey), Err(_)) | (Err(_), Ok(journey)) => Ok(journey),
            (Err(_), Err(sailed)) => Err(sailed),
        });
        best.unwrap_or(Err(Hindrance::NoWay))
    }

    /// G8: the first place before a path's end where a known enemy would stop the army.
    pub(crate) fn first_bar(&self, path: &Path) -> Option<(PlaceId, FactionId)> {
        // A shift is planned round the enemies that it knows of.
        let (_, on_the_way) = path.steps.split_last().filter(|_| !path.is_shift())?;
        on_the_way
            .iter()
            .filter(|step| !step.afloat)
            .find_map(|step| Some((step.to, self.barred_by(step.to)?)))
    }

    pub(crate) fn can_be_barred(&self) -> bool {
        !self.sneaking && !self.army.flies(self.view.setting())
    }

    /// T1: on two scales a move is a march to the next square, which banks decide, and not points.
    fn marcher(&self) -> Option<Marcher<'a>> {
        Marcher::of(self.view, self.army)
    }

    fn barred_by(&self, place: PlaceId) -> Option<FactionId> {
        if !self.can_be_barred() {
            return None;
        }
        let rules = &self.view.setting().rules;
        let mut enemies = self.view.enemies_in_the_way(place);
        enemies
            .find(|enemy| rules.bars(enemy.numbers, self.army.numbers()))
            .map(|enemy| enemy.faction)
    }

    fn search<'s>(&'s self, budget: i32, is_barred: &'s dyn Fn(PlaceId) -> bool) -> Pathfinder<'s> {
        Pathfinder {
            board: self.view.board,
            mover: &self.mover,
            from: self.army.at,
            budget,
            is_barred,
        }
    }

    fn gaits(&self) -> &'static [Gait] {
        self.mover.gaits(self.view.setting().terrain(self.army.at))
    }

    fn can_leave_for(&self, goal: PlaceId) -> Result<(), Hindrance> {
        self.can_move()?;
        if goal == self.army.at { Err(Hindrance::AlreadyThere) } else { Ok(()) }
    }

    fn within_reach(&self, goal: PlaceId) -> Option<Path> {
        let paid_for =
            self.search(self.allowance, &|place| self.barred_by(place).is_some()).path_to(goal);
        paid_for.or_else(|| self.single_step(goal))
    }

    /// H6: one step that an army may take whatever it costs.
    fn single_step(&self, to: PlaceId) -> Option<Path> {
        let map = &self.view.setting().map;
        let allowed =
            self.view.setting().rules.one_step_always && map.border(self.army.at, to).is_some();
        allowed.then(|| self.walk(&[to], self.gaits()[0]).ok()).flatten()
    }

    /// The cheapest way however long it takes: round known enemies if there is one, else up to and
    /// through them.
    fn whole_way(&self, goal: PlaceId) -> Result<Path, Hindrance> {
        let find = || {
            let round =
                self.search(i32::MAX, &|place| self.barred_by(place).is_some()).path_to(goal);
            round.or_else(|| self.search(i32::MAX, &|_| false).path_to(goal))
        };
        let way = match self.view.known_ways {
            Some(known) => known.way(self.army, self.can_be_barred(), goal, find),
            None => find(),
        };
        way.ok_or_else(|| self.why_no_way(goal))
    }

    /// Names the first thing that closes the most direct way.
    fn why_no_way(&self, goal: PlaceId) -> Hindrance {
        let mut search = Search::new([goal]);
        while let Some((place, _)) = search.settle().filter(|&(place, _)| place != self.army.at) {
            search.offer_steps(place, self.view.setting().map.neighbours(place));
        }
        let direct = Vec::from_iter(search.way_back(self.army.at).skip(1).map(|(place, _)| place));
        self.follow(&direct).err().unwrap_or(Hindrance::NoWay)
    }

    /// Prices a list of steps, whatever the allowance.
    fn walk(&self, places: &[PlaceId], gait: Gait) -> Result<Path, Hindrance> {
        let setting = self.view.setting();
        let mut here = Position { place: self.army.at, gait, at_sea: 0 };
        let mut path = Path::at(here.place);
        for (taken, &to) in places.iter().enumerate() {
            let from = here.place;
            let closed = |obstacle| Hindrance::Closed {
                from: setting.place_key(from),
                to: setting.place_key(to),
                obstacle,
            };
            let border = setting.map.border(from, to).ok_or_else(|| closed(Obstacle::NoBorder))?;
            let (next, cost) = here.step(&self.mover, self.view.board, border).map_err(closed)?;
            if next.at_sea > 0 && taken + 1 == places.len() {
                return Err(closed(Obstacle::EndsAtSea));
            }
            path.steps.push(next.reached(path.cost().saturating_add(cost)));
            here = next;
        }
        Ok(path)
    }
}

//! G7: turning `move to`, a list of steps or `travel to` into a journey, or into the reason why there is none.

use std::collections::{BTreeMap, VecDeque, btree_map::Entry};

use super::{
    Hindrance, Journey, Obstacle, Path, Stop,
    mover::{Gait, Mover},
    search::{Position, Search},
};
use crate::{FactionId, PlaceId, View, army::Army, report::wording, rules::Rules};

/// Plans for one army from what its faction knows.
pub struct Planner<'a> {
    view: &'a View<'a>,
    army: &'a Army,
    mover: Mover,
    allowance: i32,
    sneaking: bool,
}

impl Rules {
    /// G8: whether an enemy army is large enough to stop another.
    pub(crate) fn bars(&self, enemy_numbers: u64, own_numbers: u64) -> bool {
        enemy_numbers.saturating_mul(self.bar_ratio.into()) >= own_numbers
    }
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
        if self.can_move().is_err() {
            return BTreeMap::new();
        }
        let mut costs = self.search(self.allowance, &|place| self.barred_by(place).is_some()).explore(None).costs();
        for border in self.view.setting().map.borders(self.army.at) {
            if let Some(path) = self.single_step(border.to) {
                costs.entry(border.to).or_insert(path.cost());
            }
        }
        costs
    }

    /// The cost of each place within so many points, over however many turns.
    pub(crate) fn costs_within(&self, budget: i32) -> BTreeMap<PlaceId, i32> {
        self.can_move().map(|()| self.search(budget, &|_| false).explore(None).costs()).unwrap_or_default()
    }

    /// Why the army can't move at all, in words.
    pub fn why_stuck(&self) -> Option<String> {
        self.can_move().err().map(|reason| wording::hindrance(&reason, self.view.setting()))
    }

    fn can_move(&self) -> Result<(), Hindrance> {
        self.is_free()?;
        if self.allowance > 0 { Ok(()) } else { Err(Hindrance::Immobile) }
    }

    /// Whether it can leave at all. Its allowance is another matter, since routes and rivers bring points (W6, W9).
    pub(crate) fn is_free(&self) -> Result<(), Hindrance> {
        if self.view.setting().rules.commanders_needed && self.army.commander.is_none() {
            Err(Hindrance::NoCommander)
        } else if self.army.is_overloaded(self.view.setting()) {
            let setting = self.view.setting();
            Err(Hindrance::Overloaded { load: self.army.load(setting), capacity: self.army.capacity(setting) })
        } else if self.view.is_besieged(self.army) && !self.sneaking {
            Err(Hindrance::Besieged)
        } else {
            Ok(())
        }
    }

    pub(crate) fn move_to(&self, goal: PlaceId) -> Result<Journey, Hindrance> {
        if let Some(path) = self.within_reach(goal)? {
            return Ok(Journey { path, stop: None });
        }
        let in_the_way = |path: Path| self.first_bar(&path);
        if let Some((at, by)) = self.search(self.allowance, &|_| false).path_to(goal).and_then(in_the_way) {
            let setting = self.view.setting();
            return Err(Hindrance::Barred { at: setting.place_key(at), by: setting.faction_key(by) });
        }
        Err(Hindrance::TooFar { cost: self.whole_way(goal)?.cost(), allowance: self.allowance })
    }

    pub(crate) fn travel_to(&self, goal: PlaceId) -> Result<Journey, Hindrance> {
        Ok(match self.within_reach(goal)? {
            Some(path) => Journey { path, stop: None },
            None => self.as_far_as_it_gets(self.whole_way(goal)?),
        })
    }

    /// Known enemies don't refuse a list, since they may have left by the time it is walked.
    pub(crate) fn follow(&self, places: &[PlaceId]) -> Result<Journey, Hindrance> {
        self.can_move()?;
        let attempts = self.gaits().iter().map(|&gait| Ok(self.as_far_as_it_gets(self.walk(places, gait)?)));
        let merit = |journey: &Journey| (journey.path.steps.len(), -journey.path.cost());
        let best = attempts.reduce(|walked, sailed| match (walked, sailed) {
            (Ok(walked), Ok(sailed)) => Ok(if merit(&sailed) > merit(&walked) { sailed } else { walked }),
            (Ok(journey), Err(_)) | (Err(_), Ok(journey)) => Ok(journey),
            (Err(_), Err(sailed)) => Err(sailed),
        });
        best.unwrap_or(Err(Hindrance::NoWay))
    }

    /// G8: the first place before a path's end where a known enemy would stop the army.
    pub(crate) fn first_bar(&self, path: &Path) -> Option<(PlaceId, FactionId)> {
        let (_, on_the_way) = path.steps.split_last()?;
        on_the_way.iter().filter(|step| !step.afloat).find_map(|step| Some((step.to, self.barred_by(step.to)?)))
    }

    fn barred_by(&self, place: PlaceId) -> Option<FactionId> {
        if self.sneaking || self.mover.flies() {
            return None;
        }
        let rules = &self.view.setting().rules;
        let mut enemies = self.view.enemies_in_the_field(place);
        enemies.find(|enemy| rules.bars(enemy.numbers, self.army.numbers())).map(|enemy| enemy.faction)
    }

    fn search<'s>(&'s self, budget: i32, is_barred: &'s dyn Fn(PlaceId) -> bool) -> Search<'s> {
        Search { board: self.view.board, mover: &self.mover, from: self.army.at, budget, is_barred }
    }

    fn gaits(&self) -> &'static [Gait] {
        self.mover.gaits(self.view.setting().terrain(self.army.at))
    }

    fn within_reach(&self, goal: PlaceId) -> Result<Option<Path>, Hindrance> {
        self.can_move()?;
        if goal == self.army.at {
            return Err(Hindrance::AlreadyThere);
        }
        let paid_for = self.search(self.allowance, &|place| self.barred_by(place).is_some()).path_to(goal);
        Ok(paid_for.or_else(|| self.single_step(goal)))
    }

    /// H6.
    fn single_step(&self, to: PlaceId) -> Option<Path> {
        let map = &self.view.setting().map;
        let allowed = self.view.setting().rules.one_step_always && map.border(self.army.at, to).is_some();
        allowed.then(|| self.walk(&[to], self.gaits()[0]).ok()).flatten()
    }

    /// The cheapest way however long it takes: round known enemies if there is one, else up to and through them.
    fn whole_way(&self, goal: PlaceId) -> Result<Path, Hindrance> {
        let round = self.search(i32::MAX, &|place| self.barred_by(place).is_some()).path_to(goal);
        round.or_else(|| self.search(i32::MAX, &|_| false).path_to(goal)).ok_or_else(|| self.why_no_way(goal))
    }

    /// Names the first thing that closes the most direct way.
    fn why_no_way(&self, goal: PlaceId) -> Hindrance {
        let mut towards_goal = BTreeMap::from([(goal, None)]);
        let mut queue = VecDeque::from([goal]);
        while let Some(place) = queue.pop_front().filter(|&place| place != self.army.at) {
            for border in self.view.setting().map.borders(place) {
                if let Entry::Vacant(unseen) = towards_goal.entry(border.to) {
                    unseen.insert(Some(place));
                    queue.push_back(border.to);
                }
            }
        }
        let next = |place: &PlaceId| towards_goal.get(place).copied().flatten();
        let direct: Vec<_> = std::iter::successors(next(&self.army.at), next).collect();
        self.follow(&direct).err().unwrap_or(Hindrance::NoWay)
    }

    /// Prices a list of steps, whatever the allowance.
    fn walk(&self, places: &[PlaceId], gait: Gait) -> Result<Path, Hindrance> {
        let setting = self.view.setting();
        let mut here = Position { place: self.army.at, gait, at_sea: 0 };
        let mut path = Path { from: here.place, steps: Vec::with_capacity(places.len()) };
        for (taken, &to) in places.iter().enumerate() {
            let from = here.place;
            let closed =
                |obstacle| Hindrance::Closed { from: setting.place_key(from), to: setting.place_key(to), obstacle };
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

    /// Cuts a path at the last place that the army can pay for and may end a turn in.
    fn as_far_as_it_gets(&self, mut path: Path) -> Journey {
        let setting = self.view.setting();
        let affordable = path.steps.iter().take_while(|step| step.spent <= self.allowance).count();
        let at_least = usize::from(setting.rules.one_step_always);
        let last_ashore = path.steps.iter().take(affordable.max(at_least)).rposition(|step| !step.afloat);
        let rest = path.steps.split_off(last_ashore.map_or(0, |last| last + 1));
        let stop = rest.iter().find(|step| !step.afloat).map(|next| Stop::OutOfPoints {
            next: setting.place_key(next.to),
            cost: next.spent - path.cost(),
            left: (self.allowance - path.cost()).max(0),
        });
        Journey { path, stop }
    }
}

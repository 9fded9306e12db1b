//! P3: where a supply line can run.

use foldhash::HashMap;

use crate::{
    model::{
        Area, Army, Board, FactionId, Feature, Few, Ground, Location, PlaceId, Search, Spot, Trait,
    },
    rules::{movement::Mover, tactical::Field},
};

/// The armies that bear on supply lines, by place.
pub(crate) struct Lines<'a> {
    board: &'a Board,
    /// Those that stand in an enemy's way.
    blockers: HashMap<PlaceId, Few<(FactionId, Spot)>>,
    /// T8: the river transports.
    ferries: HashMap<PlaceId, Few<(FactionId, Spot)>>,
}

/// Somewhere that a line comes to.
pub(crate) struct Reached {
    pub place: PlaceId,
    pub cost: i32,
    /// On two scales, the spots that it serves there.
    pub spots: Option<Area>,
}

impl<'a> Lines<'a> {
    pub fn new(board: &'a Board, armies: &[&Army], obstructs: impl Fn(&Army) -> bool) -> Self {
        let by_place = |counts: &dyn Fn(&Army) -> bool| {
            let mut by_place = HashMap::<_, Few<_>>::default();
            for army in armies.iter().filter(|army| counts(army)) {
                // A faction's armies come one after another, and one will do for them all.
                let (here, post) =
                    (by_place.entry(army.at).or_default(), (army.faction, army.spot));
                if here.last() != Some(&post) {
                    here.push(post);
                }
            }
            by_place
        };
        Self {
            board,
            blockers: by_place(&|army| army.is_in_the_field() && obstructs(army)),
            ferries: by_place(&|army| {
                board.setting.is_tactical()
                    && army.has_unit_with(Trait::RiverTransport, &board.setting)
            }),
        }
    }

    /// Whether an enemy of a faction stands in a place.
    pub fn is_held_against(&self, faction: FactionId, place: PlaceId) -> bool {
        self.enemies(faction, place).next().is_some()
    }

    /// Everywhere that a source could feed a faction's armies, nearest first.
    pub fn from(&self, source: Location, faction: FactionId) -> Vec<Reached> {
        let mover = Mover::of_supplies(faction, &self.board.setting);
        match self.board.setting.is_tactical() {
            true => self.by_marches(source, &mover),
            false => self.by_steps(source.place, &mover),
        }
    }

    fn by_steps(&self, source: PlaceId, mover: &Mover) -> Vec<Reached> {
        let (board, setting) = (self.board, &*self.board.setting);
        let (mut search, mut reached) = (Search::new([source]), Vec::new());
        let is_under_the_sea = setting.terrain(source).sea && board.places[source].fort.is_some();
        while let Some((place, cost)) = search.settle() {
            reached.push(Reached { place, cost, spots: None });
            let is_offshore = setting.terrain(place).sea && place != source && !is_under_the_sea;
            if is_offshore || self.is_held_against(mover.faction, place) {
                continue;
            }
            for &border in setting.map.borders(place) {
                if search.cost(border.to).is_some_and(|known| known <= cost) {
                    continue;
                }
                let is_enemys = |end| board.ground(mover.faction, end) == Ground::Enemy;
                let is_free = border.features.has(Feature::Rail)
                    && !is_enemys(place)
                    && !is_enemys(border.to);
                // With the climb free by rail, a step that gave points back would pay for a loop.
                let step = mover
                    .step(board, place, border)
                    .map(|step| if is_free { 0 } else { step.max(0) });
                if let Some(total) =
                    step.map(|step| cost + step).filter(|&total| total <= self.range())
                {
                    search.offer(place, border.to, total);
                }
            }
        }
        reached
    }

    fn by_marches(&self, source: Location, mover: &Mover) -> Vec<Reached> {
        let (mut search, mut reached) = (Search::new([source]), Vec::new());
        let mut covered = HashMap::<PlaceId, Area>::default();
        while let Some((at, cost)) = search.settle() {
            let covered = covered.entry(at.place).or_default();
            if covered.contains(at.spot) {
                continue;
            }
            let field = Field::new(self.board, at.place, self.ferries(mover.faction, at.place));
            let open = field.range_clear_of(at.spot, self.enemies(mover.faction, at.place));
            *covered = covered.and(open);
            reached.push(Reached { place: at.place, cost, spots: Some(field.range(at.spot)) });
            if cost < self.range() {
                search.offer_steps(at, field.entries_beyond(self.board, mover, at, &open));
            }
        }
        reached
    }

    fn range(&self) -> i32 {
        self.board.setting.rules.supply.range.into()
    }

    fn enemies(&self, faction: FactionId, place: PlaceId) -> impl Iterator<Item = Spot> {
        let there = self.blockers.get(&place).into_iter().flatten();
        there.filter(move |&&(other, _)| !self.board.friends(faction, other)).map(|&(_, spot)| spot)
    }

    fn ferries(&self, faction: FactionId, place: PlaceId) -> impl Iterator<Item = Spot> {
        let there = self.ferries.get(&place).into_iter().flatten();
        there.filter(move |&&(other, _)| self.board.friends(faction, other)).map(|&(_, spot)| spot)
    }
}

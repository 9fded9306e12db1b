//! T1, T4 to T7: where one army can march or shift, from what its faction knows.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    banks::{bearing, corner},
    field::Field,
    shift::Shifts,
};
use crate::{
    model::{
        Area, Army, Board, Compass, Few, Footing, Location, Path, PlaceId, Search, Spot, Step,
        Trait,
    },
    rules::movement::{Hindrance, Journey, Mover},
    view::{Sighting, View},
};

pub struct Marcher<'a> {
    view: &'a View<'a>,
    army: &'a Army,
    field: Field,
    /// T4: an enemy army is in the square.
    is_watched: bool,
    bank: Area,
}

impl<'a> Marcher<'a> {
    /// `None` unless the campaign is on two scales. T8: it counts on every river transport of its
    /// side in the square staying put.
    pub fn of(view: &'a View<'a>, army: &'a Army) -> Option<Self> {
        if !view.setting().is_tactical() {
            return None;
        }
        let allied = view
            .scene(army.at)
            .into_iter()
            .flat_map(|scene| &scene.sightings)
            .filter(|seen| view.is_friend(seen.faction));
        let side = view
            .armies
            .iter()
            .filter(|other| other.at == army.at)
            .cloned()
            .chain(allied.map(Sighting::guess));
        let ferries = side.filter(|other| {
            other.id != army.id && other.has_unit_with(Trait::RiverTransport, view.setting())
        });
        Some(Self::with_ferries(view, army, ferries.map(|ferry| ferry.spot)))
    }

    pub(crate) fn with_ferries(
        view: &'a View<'a>,
        army: &'a Army,
        ferries: impl IntoIterator<Item = Spot>,
    ) -> Self {
        let field = Field::new(view.board, army.at, ferries);
        let is_watched = enemies(view, army.at).next().is_some();
        let bank = if is_watched { field.bank(army.spot) } else { field.range(army.spot) };
        Self { view, army, field, is_watched, bank }
    }

    /// The spots that it can march from: its bank while an enemy is in the square, and otherwise
    /// all that it can get to.
    pub fn bank(&self) -> Area {
        self.bank
    }

    /// Each way that is open, and where it would enter.
    pub fn marches(&self) -> impl Iterator<Item = (Compass, Location)> {
        Compass::ALL.iter().filter_map(|&way| Some((way, self.entry(way).ok()?)))
    }

    pub(crate) fn march(&self, way: Compass) -> Result<Journey, Hindrance> {
        let Location { place, spot } = self.entry(way)?;
        let steps = Few::from([Step { to: place, spot, spent: 1, afloat: false }]);
        Ok(Journey { path: Path { from: self.army.at, spot: self.army.spot, steps }, stop: None })
    }

    pub(crate) fn march_to(&self, goal: PlaceId) -> Result<Journey, Hindrance> {
        let grid = self.view.setting().map.grid.as_ref();
        self.march(
            grid.and_then(|grid| grid.way_to(self.army.at, goal))
                .ok_or(Hindrance::OneSquareATurn)?,
        )
    }

    /// G7: the first march of the shortest way, which may go round by a bridge.
    pub(crate) fn travel_to(&self, goal: PlaceId) -> Result<Journey, Hindrance> {
        let mut entered = self.explore(i32::MAX);
        let first = entered.find(|&(place, ..)| place == goal).map_or(goal, |(_, _, first)| first);
        let no_way =
            |reason| if reason == Hindrance::OneSquareATurn { Hindrance::NoWay } else { reason };
        self.march_to(first).map_err(no_way)
    }

    /// The other squares within so many marches, and how many each takes.
    pub(crate) fn squares_within(&self, most: i32) -> BTreeMap<PlaceId, i32> {
        let mut squares = BTreeMap::new();
        for (place, marches, _) in self.explore(most).filter(|&(place, ..)| place != self.army.at) {
            squares.entry(place).or_insert(marches);
        }
        squares
    }

    /// Each entry into a square within so many marches, nearest first, with their number and the
    /// first square.
    fn explore(&self, most: i32) -> impl Iterator<Item = (PlaceId, i32, PlaceId)> {
        let (board, mover) = (self.view.board, Mover::of(self.army, self.view.setting()));
        let mut search = Search::new(self.marches().map(|(_, entry)| entry));
        // The spots of each square that have been marched from, and the first square on the way to
        // each entry.
        let (mut covered, mut firsts) = (BTreeMap::<PlaceId, Area>::new(), BTreeMap::new());
        std::iter::from_fn(move || {
            let (at, further) = search.settle()?;
            let before = search.way_back(at).nth(1).and_then(|(before, _)| firsts.get(&before));
            let first = *before.unwrap_or(&at.place);
            firsts.insert(at, first);
            let covered = covered.entry(at.place).or_default();
            if further + 1 < most && !covered.contains(at.spot) {
                let field = Field::new(board, at.place, []);
                let range = field.range(at.spot);
                search.offer_steps(at, field.entries_beyond(board, &mover, at, &range));
                *covered = covered.and(range);
            }
            Some((at.place, further + 1, first))
        })
    }

    /// G8: with `can_be_barred`, paths lead up to known enemies but not through them.
    pub(crate) fn shifts(&self, can_be_barred: bool) -> Shifts<'_> {
        let rules = &self.view.setting().rules;
        let bars = self
            .view
            .enemies_in_the_way(self.army.at)
            .filter(|enemy| can_be_barred && rules.bars(enemy.numbers, self.army.numbers()));
        let barred: BTreeSet<_> = bars.map(|enemy| enemy.spot).collect();
        Shifts::new(&self.field, self.army.location(), &rules.tactical, &|spot| {
            barred.contains(&spot)
        })
    }

    pub(crate) fn shift(
        &self,
        goal: Spot,
        allowance: i32,
        can_be_barred: bool,
    ) -> Result<Journey, Hindrance> {
        if goal == self.army.spot {
            return Err(Hindrance::AlreadyThere);
        }
        if self.view.board.tactical_map(self.army.at).at(goal).is_river() {
            return Err(Hindrance::SpotInRiver { spot: goal });
        }
        let within = |path: &Path| path.cost() <= allowance;
        match (self.shifts(can_be_barred).path_to(goal), self.shifts(false).path_to(goal)) {
            (Some(path), _) if within(&path) => Ok(Journey { path, stop: None }),
            (_, Some(path)) if within(&path) => Err(Hindrance::ShiftBarred),
            (round, Some(through)) => {
                Err(Hindrance::ShiftTooFar { cost: round.unwrap_or(through).cost(), allowance })
            }
            (_, None) => Err(Hindrance::NoCrossing { spot: goal }),
        }
    }

    fn entry(&self, way: Compass) -> Result<Location, Hindrance> {
        let (view, army, setting) = (self.view, self.army, self.view.setting());
        let next = next_square(view.board, &Mover::of(army, setting), army.at, way)?;
        if self.is_watched && self.field.map.at(army.spot) == Footing::Mountain {
            return Err(Hindrance::OnNoBank);
        }
        if !self.field.leads(&self.bank, way) {
            let crossing = self.field.nearest_crossing(army.spot, way).filter(|_| self.is_watched);
            return Err(Hindrance::WrongBank {
                way,
                bank: bearing(&self.bank),
                watched: self.is_watched,
                crossing,
            });
        }
        let within = setting.rules.tactical.marsh_edge;
        let is_pinned = || enemies(view, army.at).any(|enemy| enemy.guess().is_combatant(setting));
        if setting.terrain(army.at).pins && !army.spot.is_near(way, within.into()) && is_pinned() {
            return Err(Hindrance::FarFromTheEdge { way, within });
        }
        let is_taken = |spot| view.enemies_in_the_way(next).any(|enemy| enemy.spot == spot);
        enter(view.board, army.location(), next, way, &self.bank, &is_taken)
            .ok_or(Hindrance::NoEntry { way })
    }
}

impl Field {
    /// Where marches from some spots of a square enter the squares around it, with no enemy about.
    pub(crate) fn entries_beyond(
        &self,
        board: &Board,
        mover: &Mover,
        at: Location,
        range: &Area,
    ) -> impl Iterator<Item = Location> {
        let ways = Compass::ALL.iter().filter(|&&way| self.leads(range, way));
        ways.filter_map(move |&way| {
            enter(board, at, next_square(board, mover, at.place, way).ok()?, way, range, &|_| false)
        })
    }
}

/// Those inside a fort count too, and parties don't.
fn enemies<'v>(view: &'v View, place: PlaceId) -> impl Iterator<Item = &'v Sighting<'v>> {
    view.scene(place)
        .into_iter()
        .flat_map(|scene| &scene.sightings)
        .filter(|seen| !view.is_friend(seen.faction) && !seen.is_party)
}

fn next_square(
    board: &Board,
    mover: &Mover,
    from: PlaceId,
    way: Compass,
) -> Result<PlaceId, Hindrance> {
    let (setting, map) = (&board.setting, &board.setting.map);
    let border = map
        .grid
        .as_ref()
        .and_then(|grid| map.border(from, grid.towards(from, way)?))
        .ok_or(Hindrance::OffTheMap { way })?;
    let closed = |obstacle| Hindrance::Closed {
        from: setting.place_key(from),
        to: setting.place_key(border.to),
        obstacle,
    };
    mover.may_step(board, from, border).map(|()| border.to).map_err(closed)
}

/// T6: where a march enters the next square. Spots are tried in order of column and then row, and
/// the first of the nearest wins.
fn enter(
    board: &Board,
    from: Location,
    next: PlaceId,
    way: Compass,
    bank: &Area,
    is_taken: &dyn Fn(Spot) -> bool,
) -> Option<Location> {
    let beyond = board.tactical_map(next);
    let is_free = |spot: Spot| beyond.at(spot).is_clear() && !is_taken(spot);
    let spot = if way.is_diagonal() {
        let facing = corner(way).facing(way);
        let free = Spot::all().filter(|&spot| beyond.at(spot) == Footing::Open && is_free(spot));
        if is_free(facing) { Some(facing) } else { free.min_by_key(|spot| spot.distance(facing)) }
    } else {
        let exits =
            Spot::edge(way).filter(|&exit| bank.contains(exit) && is_free(exit.facing(way)));
        exits.min_by_key(|exit| exit.distance(from.spot)).map(|exit| exit.facing(way))
    };
    Some(Location { place: next, spot: spot? })
}

/// G9: whether two of a faction's armies in one square can hand each other troops.
pub(crate) fn are_on_one_bank(view: &View, a: &Army, b: &Army) -> bool {
    a.spot == b.spot || Marcher::with_ferries(view, a, []).bank.contains(b.spot)
}

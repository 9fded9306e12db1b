//! W3 to W5: following a river along one bank.

use crate::{
    model::{Army, Board, Direction, Path, PlaceId, Step, Waters},
    rules::movement::{Hindrance, Journey, Mover, Stop},
    words::vocabulary,
};

vocabulary! {
    /// Where the river is, as the fleet goes.
    Hand, "hand" { Left = "left", Right = "right" }
}

impl Hand {
    /// W4: with the river on the right, the way out of a hex is looked for anticlockwise.
    fn turn(self) -> i8 {
        match self {
            Self::Left => 1,
            Self::Right => -1,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RiverOrder {
    pub hand: Hand,
    pub from: Option<Direction>,
    pub to: Option<PlaceId>,
}

/// A fleet's place on a bank, and the river side that it is following.
#[derive(Clone, Copy)]
pub(crate) struct Bank<'a> {
    board: &'a Board,
    waters: Waters<'a>,
    mover: Mover,
    hand: Hand,
    pub place: PlaceId,
    side: Direction,
}

impl<'a> Bank<'a> {
    /// Where an order sets out from.
    pub fn start(board: &'a Board, fleet: &Army, order: RiverOrder) -> Result<Self, Hindrance> {
        if !fleet.is_fleet(&board.setting) {
            return Err(Hindrance::NotAFleet);
        }
        let stretches = Self::all(board, fleet, order.hand);
        let sides = || stretches.iter().map(|bank| bank.side).collect();
        match (order.from, &stretches[..]) {
            (_, []) => Err(Hindrance::NoBankToFollow),
            (None, &[only]) => Ok(only),
            (None, _) => Err(Hindrance::TwoStretches { sides: sides() }),
            (Some(side), [bank, ..]) if bank.has_river(side) => Ok(Self { side, ..*bank }),
            (Some(side), _) => Err(Hindrance::NoRiverOnSide { side, sides: sides() }),
        }
    }

    /// One for each separate stretch of river that touches the fleet's hex. A hex ringed by river
    /// has no way out.
    pub fn all(board: &'a Board, fleet: &Army, hand: Hand) -> Vec<Self> {
        let Some(waters) =
            Waters::of(&board.setting).filter(|_| !board.setting.terrain(fleet.at).sea)
        else {
            return Vec::new();
        };
        let mover = Mover::of(fleet, &board.setting).on_the_bank();
        let banks = Direction::ALL.iter().map(|&side| Self {
            board,
            waters,
            mover,
            hand,
            place: fleet.at,
            side,
        });
        banks
            .filter(|bank| bank.has_river(bank.side) && !bank.has_river(bank.side.turned(-1)))
            .collect()
    }

    /// The order that picks this bank from its hex, with the side only if it must be named.
    pub fn order(&self, name_the_side: bool) -> RiverOrder {
        RiverOrder { hand: self.hand, from: name_the_side.then_some(self.side), to: None }
    }

    /// The side by which it leaves its hex, which is the same for every side of one stretch.
    pub fn exit(&self) -> Option<Direction> {
        (1..6)
            .map(|sides| self.side.turned(sides * self.hand.turn()))
            .find(|&side| !self.has_river(side))
    }

    /// The next hex along the bank and its cost, or why there is none.
    pub fn next(&self) -> Result<(Self, i32), Stop> {
        let (setting, grid) = (&*self.board.setting, self.waters.grid);
        let exit = self.exit().ok_or(Stop::RiverEnds)?;
        let place = grid.beyond(self.place, exit).ok_or(Stop::EdgeOfMap)?;
        if !setting.map.places[place].known {
            return Err(Stop::Unexplored);
        }
        let across = grid.beyond(self.place, exit.turned(-self.hand.turn()));
        if [Some(place), across].into_iter().flatten().any(|place| setting.terrain(place).sea) {
            return Err(Stop::RiverMouth);
        }
        // Three sides meet at the corner where it leaves: the river behind, the exit, and this one.
        let next = Self { place, side: exit.turned(-2 * self.hand.turn()), ..*self };
        if !next.has_river(next.side) {
            return Err(Stop::RiverEnds);
        }
        let cost = setting
            .map
            .border(self.place, place)
            .and_then(|border| self.mover.step(self.board, self.place, border));
        Ok((next, cost.ok_or_else(|| Stop::BankClosed { next: setting.place_key(place) })?))
    }

    /// Goes on until the points, the bank or the order end. Every loop costs something (S5), so
    /// this ends too.
    pub fn follow(mut self, allowance: i32, goal: Option<PlaceId>) -> Journey {
        let mut path = Path::at(self.place);
        let stop = loop {
            let left = allowance - path.cost();
            match self.next() {
                Err(stop) => break Some(stop),
                Ok((next, cost)) if cost > left => {
                    break Some(Stop::OutOfPoints {
                        next: self.board.setting.place_key(next.place),
                        cost,
                        left,
                    });
                }
                Ok((next, cost)) => {
                    path.steps.push(Step::to(next.place, path.cost() + cost));
                    self = next;
                }
            }
            if Some(self.place) == goal {
                break None;
            }
        };
        Journey { path, stop: stop.map(Box::new) }
    }

    fn has_river(&self, side: Direction) -> bool {
        self.waters.is_river(self.waters.grid.side(self.place, side))
    }
}

/// R5: the neighbours that a fleet could reach by following a river one step, either way.
pub(crate) fn bank_steps(board: &Board, fleet: &Army) -> Vec<PlaceId> {
    let hands = Hand::ALL.iter().filter(|_| fleet.is_fleet(&board.setting));
    let banks = hands.flat_map(|&hand| Bank::all(board, fleet, hand));
    banks.filter_map(|bank| bank.next().ok()).map(|(next, _)| next.place).collect()
}

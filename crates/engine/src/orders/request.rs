//! W6, W10: what a faction's orders ask of the GM.

use serde::{Deserialize, Serialize};

use crate::{Key, board::Board, report::wording, rulings::Fallback, waterways::Route, words::vocabulary};

vocabulary! {
    RequestKind, "kind of request" { Route = "route", Bonus = "bonus" }
}

/// Listed whether or not it has been decided, for as long as the faction still asks for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub kind: RequestKind,
    /// The exact chain or river order. It is the same in every submission that asks for the same thing.
    pub subject: String,
    /// `None` for a route that was proposed in an earlier turn.
    pub line: Option<usize>,
    pub summary: String,
    /// Of the route, or of the river move with its bonus.
    pub cost: i32,
    /// A route's water sides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<Key>,
    /// A river move's start and each hex entered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrow: Vec<Key>,
}

impl Request {
    pub fn for_route(route: &Route, line: Option<usize>, board: &Board) -> Self {
        let change = if route.replaces.is_some() { "A change to the" } else { "The" };
        Self {
            kind: RequestKind::Route,
            subject: route.subject(board),
            line,
            summary: format!("{change} {}, at a cost of {}.", wording::route(&route.named(board)), route.cost()),
            cost: route.cost(),
            sides: board.side_keys(&route.sides),
            arrow: Vec::new(),
        }
    }
}

impl Fallback {
    /// What a player is told of a request that waits.
    pub fn if_undecided(self, kind: RequestKind) -> &'static str {
        match (self, kind) {
            (Self::Automatic | Self::Pass, _) => "left undecided, it passes at the deadline",
            (Self::Hold, _) => "the turn waits until it is decided",
            (Self::Wait, RequestKind::Route) => "left undecided, it waits for the next turn",
            (Self::Lapse | Self::Wait, _) => "left undecided, it lapses",
        }
    }
}

//! What is at stake in a place: a fort under siege, or a place that wins the campaign.

use std::collections::BTreeSet;

use turnpike_engine::{model::PlaceId, view::View};

use super::counters;

pub struct Stakes {
    /// F5: where an enemy of the fort's holder is seen to stand before it.
    pub sieges: BTreeSet<PlaceId>,
    /// C5: those of the places to hold that the reader has found.
    pub goals: BTreeSet<PlaceId>,
}

impl Stakes {
    pub fn of(view: &View) -> Self {
        let board = view.board;
        let in_the_field = counters::known(view).filter(|army| !army.inside && !army.hidden);
        let besiegers = in_the_field.filter(|army| {
            board.places[army.at].fort.is_some_and(|held| !board.friends(held, army.faction))
        });
        Self { sieges: besiegers.map(|army| army.at).collect(), goals: view.goals() }
    }
}

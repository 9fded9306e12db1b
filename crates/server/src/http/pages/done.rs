//! The notice of what a form has just done.

use axum::response::Redirect;

use crate::db::seats::Seat;

/// It travels in the address, so it is a fixed word and never somebody's text.
#[derive(Clone, Copy)]
pub struct Done {
    word: &'static str,
    pub text: &'static str,
    pub is_warning: bool,
}

impl Done {
    pub const SAVED: Self = Self::new("saved", "Your orders are saved. Mark them ready when you have finished.");
    pub const PARTLY: Self = Self {
        is_warning: true,
        ..Self::new("partly", "Some lines were refused, and will be skipped. The rest are saved, but not marked ready.")
    };
    pub const READY: Self = Self::new("ready", "You are ready. You can still change your orders until the turn runs.");
    pub const WITHDRAWN: Self = Self::new("withdrawn", "Your orders are withdrawn.");
    pub const STARTED: Self =
        Self::new("started", "The campaign has started, and the opening position is on its way to every address.");
    pub const RAN: Self = Self::new("ran", "The turn has run, and the reports are on their way.");
    pub const PAUSED: Self = Self::new("paused", "No deadline falls until you resume. Players can still give orders.");
    pub const CLOCK: Self = Self::new("clock", "The clock is set. Players with an address are told of any change.");
    pub const INVITED: Self = Self::new("invited", "The invitation is on its way.");
    pub const VACATED: Self = Self::new("vacated", "The seat is empty. Its links and tokens no longer work.");
    pub const DECIDED: Self =
        Self::new("decided", "That is logged, and the player is told. You can change it until the turn runs.");
    pub const TERMS: Self = Self::new("terms", "The terms are saved.");
    const ALL: &[Self] = &[
        Self::SAVED,
        Self::PARTLY,
        Self::READY,
        Self::WITHDRAWN,
        Self::STARTED,
        Self::RAN,
        Self::PAUSED,
        Self::CLOCK,
        Self::INVITED,
        Self::VACATED,
        Self::DECIDED,
        Self::TERMS,
    ];

    const fn new(word: &'static str, text: &'static str) -> Self {
        Self { word, text, is_warning: false }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|done| done.word == word)
    }

    pub fn back_to_queue(self, gm: &Seat) -> Redirect {
        Redirect::to(&format!("/seats/{}/requests?done={}", gm.id, self.word))
    }

    pub fn back_to(self, seat: &Seat) -> Redirect {
        Redirect::to(&format!("/seats/{}?done={}", seat.id, self.word))
    }
}

//! The notice of what a form has just done.

use axum::response::Redirect;

use crate::db::seats::Seat;

/// It travels in the address, so it is a fixed word and never somebody's text.
#[derive(Clone, Copy)]
pub struct Done {
    word: &'static str,
    pub text: &'static str,
}

/// Declares each notice once, so that none can be missing from the list that reads them back.
macro_rules! notices {
    ($($name:ident = $text:literal,)+) => {
        impl Done {
            $(pub const $name: Self = Self { word: stringify!($name), text: $text };)+
            const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

notices! {
    SAVED = "Your orders are saved. Mark them ready when you have finished.",
    PARTLY = "Some lines were refused, and will be skipped. The rest are saved, but not marked \
        ready.",
    READY = "You are ready. You can still change your orders until the turn runs.",
    NOT_READY = "You are no longer marked ready. Your orders stand.",
    WITHDRAWN = "Your orders are withdrawn, and you are not marked ready.",
    DROPPED = "The held orders are dropped.",
    ASKED = "The GM has been asked. The deadline stands until you are told otherwise.",
    STARTED = "The campaign has started, and the opening position is on its way to every address.",
    RAN = "The turn has run, and the reports are on their way.",
    CLOSED = "Orders have closed, and the turn waits for review.",
    PAUSED = "No deadline falls until you resume. Players can still give orders.",
    CLOCK = "The clock is set. Players with an address are told of any change.",
    INVITED = "The invitation is on its way.",
    ADDRESS_WAITS = "A link is on its way to the new address. The old one keeps the seat until \
        that link is used.",
    SEATED = "That seat is yours, in this browser.",
    ADJUSTED = "The change is part of the turn. Those whom it affects are told when you \
        publish it.",
    RESENT = "The letters are on their way again.",
    VACATED = "The seat has changed hands. Its links and tokens no longer work.",
    DECIDED = "That is logged, and the player is told. You can change it until the turn runs.",
    KEPT = "That is saved.",
    UNREVIEWED = "Turns are not held for review while every GM is blind. The rest is saved.",
    SIGHTED = "You can see again, and the players are told. Requests and turns wait for you only \
        if you set them to.",
    HOOKED = "The webhook is saved. Send a test to see that it works.",
    HOOK_WORKS = "The test has arrived.",
    HOOK_FAILS = "The test has not arrived. The webhook's card says why.",
    VOTED = "Your vote is counted. It lasts until this turn runs.",
    CARRIED = "Yours was the last vote that was needed, and everybody is told.",
    ANSWERED = "That is done, and they are told.",
    SENT = "It is sent.",
    ANNOUNCED = "That is done, and the players are told.",
    EDITED = "The change is logged, and those whom it affects are told.",
    ROLLED_BACK = "The campaign is rolled back and paused, and the players are told. Resume it \
        when you are ready.",
}

impl Done {
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|done| done.word.eq_ignore_ascii_case(word))
    }

    pub fn is_warning(self) -> bool {
        [Self::PARTLY.word, Self::UNREVIEWED.word, Self::HOOK_FAILS.word].contains(&self.word)
    }

    pub fn at(self, seat: &Seat, page: &str) -> Redirect {
        Redirect::to(&format!("/seats/{}/{page}?done={}", seat.id, self.word.to_lowercase()))
    }

    /// For a notice that is true only while that turn is open.
    pub fn of_turn(self, seat: &Seat, turn: i32) -> Redirect {
        Redirect::to(&format!("/seats/{}?done={}&of={turn}", seat.id, self.word.to_lowercase()))
    }

    pub fn back_to(self, seat: &Seat) -> Redirect {
        Redirect::to(&format!("/seats/{}?done={}", seat.id, self.word.to_lowercase()))
    }
}

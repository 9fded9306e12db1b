//! Many campaigns share a deadline. Their turns go first, since the picture in one letter takes
//! longer than a whole turn, and a stored turn can already be read in the browser.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// So that a server which never catches up still sends its mail.
const LONGEST: Duration = Duration::from_secs(120);

/// Since when every look for a due turn has found one.
#[derive(Default)]
pub struct Rush(Mutex<Option<Instant>>);

impl Rush {
    pub fn note(&self, found_a_turn: bool, now: Instant) {
        let mut since = self.since();
        *since = found_a_turn.then(|| since.unwrap_or(now));
    }

    pub fn is_on(&self, now: Instant) -> bool {
        self.since().is_some_and(|since| now - since < LONGEST)
    }

    fn since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_ends_when_no_turn_is_due_or_it_has_lasted_too_long() {
        let (rush, began) = (Rush::default(), Instant::now());
        let is_on_after = |found_a_turn, time| {
            rush.note(found_a_turn, began + time);
            rush.is_on(began + time)
        };
        assert!(is_on_after(true, Duration::ZERO) && is_on_after(true, LONGEST / 2));
        assert!(!is_on_after(true, LONGEST) && !is_on_after(false, LONGEST));
        assert!(is_on_after(true, LONGEST));
    }
}

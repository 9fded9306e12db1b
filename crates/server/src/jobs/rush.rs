//! Many campaigns share a deadline. Their turns go first, since the picture in one letter takes
//! longer than a whole turn, and a stored turn can already be read in the browser.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// A few turns together are no reason to put mail off.
const SHORTEST: Duration = Duration::from_millis(200);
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
        self.since().is_some_and(|since| (SHORTEST..LONGEST).contains(&(now - since)))
    }

    fn since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it is on after each look, which finds a turn or not at so many seconds.
    fn course<const N: usize>(looks: [(bool, f32); N]) -> [bool; N] {
        let (rush, began) = (Rush::default(), Instant::now());
        looks.map(|(found_a_turn, seconds)| {
            let now = began + Duration::from_secs_f32(seconds);
            rush.note(found_a_turn, now);
            rush.is_on(now)
        })
    }

    #[test]
    fn it_ends_when_no_turn_is_due_or_it_has_lasted_too_long() {
        assert_eq!(course([(true, 0.0), (true, 60.0), (false, 61.0)]), [false, true, false]);
        assert_eq!(course([(true, 0.0), (true, 60.0), (true, 120.0)]), [false, true, false]);
    }

    #[test]
    fn a_trickle_of_turns_delays_no_mail() {
        let looks = [(true, 0.0), (false, 0.1), (true, 0.9), (false, 1.0), (true, 1.2)];
        assert_eq!(course(looks), [false; 5]);
    }
}

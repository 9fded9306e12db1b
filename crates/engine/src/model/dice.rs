//! Dice. Each decision draws from a stream of its own, so a ruling on one battle changes no other.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use sha2::{Digest, Sha256};

/// The source of all of one turn's streams.
pub(crate) struct Seed<'a> {
    pub text: &'a str,
    pub turn: u32,
}

impl Seed<'_> {
    /// The stream for one purpose and subject, such as a battle's place and sides.
    pub fn dice(&self, purpose: &str, subject: &[&str]) -> Dice {
        let mut hash = Sha256::new_with_prefix(self.turn.to_le_bytes());
        for part in [self.text, purpose].iter().chain(subject) {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Dice(ChaCha8Rng::from_seed(hash.finalize().into()))
    }
}

/// Sampling is spelled out here because `rand` may change its algorithms between versions, and a
/// turn must replay.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn percent(&mut self, chance: u8) -> bool {
        self.below(100) < chance.into()
    }

    pub fn per_mille(&mut self, chance: u64) -> bool {
        self.below(1000) < chance
    }

    /// So many thousandths of a number. What is left over of a whole one counts with its own
    /// chance.
    pub fn part_of(&mut self, number: u64, thousandths: u64) -> u64 {
        let exact = number * thousandths;
        exact / 1000 + u64::from(self.per_mille(exact % 1000))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len() as u64) as usize).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// B2: the open-ended 2d6.
    pub fn roll(&mut self) -> i32 {
        self.open_die() + self.open_die()
    }

    /// B2: whether `figure` and a roll come to at least `target` and a roll.
    pub fn check(&mut self, figure: i32, target: u8) -> bool {
        figure + self.roll() >= i32::from(target) + self.roll()
    }

    fn open_die(&mut self) -> i32 {
        let mut total = 0;
        loop {
            match self.below(6) as i32 + 1 {
                6 => total += 5,
                face => return total + face,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEED: Seed = Seed { text: "test", turn: 1 };

    #[test]
    fn an_open_ended_roll_averages_eight_and_can_pass_twelve() {
        let mut dice = SEED.dice("roll", &[]);
        let rolls: Vec<_> = (0..50_000).map(|_| dice.roll()).collect();
        assert!((396_000..404_000).contains(&rolls.iter().sum::<i32>()));
        assert_eq!(rolls.iter().min(), Some(&2));
        assert!(rolls.iter().any(|&roll| roll > 24));
    }

    #[test]
    fn a_morale_check_passes_on_a_tie() {
        // Two rolls tie about 1 time in 10, so equal figures pass about 55% of the time.
        let mut dice = SEED.dice("morale", &[]);
        assert!((5_300..5_600).contains(&(0..10_000).filter(|_| dice.check(14, 14)).count()));
    }

    #[test]
    fn subjects_that_join_to_the_same_text_have_different_streams() {
        let first = |subject| SEED.dice("battle", subject).below(u64::MAX);
        assert_ne!(first(&["1", "12"]), first(&["11", "2"]));
    }
}

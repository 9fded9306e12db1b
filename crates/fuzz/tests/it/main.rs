//! Each reader, given a good input that has been damaged at random, must answer and not panic.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};
use turnpike_engine::{
    bot::play_turn,
    scenario::{Format, Scenario},
    text::Narrator,
};
use turnpike_fuzz::Reader;

const AWKWARD: &str = "|0|1|-1|255|65535|2147483647|4294967295|18446744073709551615|1e99|\"|\\|\n|\
    \r\n| |#|,|[|{|<|>|=|\0|é|\u{feff}|\u{202e}|İ|null|true|--";

/// Replaces some words and signs of one of the seeds, with awkward ones or with others of its own.
fn damage(seeds: &[Vec<u8>], read: impl Fn(&[u8])) {
    let word = |letter: char| letter.is_alphanumeric() || letter == '-';
    let pieces = Vec::from_iter(
        seeds
            .iter()
            .map(|seed| Vec::from_iter(seed.chunk_by(|&a, &b| word(a.into()) && word(b.into())))),
    );
    let awkward = prop::option::of(select(Vec::from_iter(AWKWARD.split('|'))));
    let changes = prop::collection::vec((any::<Index>(), any::<Index>(), awkward), 1..4);
    let config = Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&(any::<Index>(), changes), |(which, changes)| {
        let mut damaged = which.get(&pieces).clone();
        for (at, other, awkward) in changes {
            *at.get_mut(&mut damaged) = awkward.map_or(*other.get(&damaged), str::as_bytes);
        }
        let bytes = damaged.concat();
        let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes)));
        prop_assert!(attempt.is_ok(), "{}", String::from_utf8_lossy(&bytes));
        Ok(())
    });
    outcome.unwrap();
}

fn fuzz(reader: Reader) {
    damage(&reader.seeds(), |bytes| reader.read(bytes));
}

#[test]
fn orders() {
    fuzz(Reader::Orders);
}

#[test]
fn mail() {
    fuzz(Reader::Mail);
}

#[test]
fn scenarios() {
    fuzz(Reader::Scenarios);
}

#[test]
fn archives() {
    fuzz(Reader::Archives);
}

#[test]
fn maps() {
    fuzz(Reader::Maps);
}

#[test]
fn the_computer_plays_any_scenario_that_loads() {
    damage(&Reader::Scenarios.seeds(), |bytes| {
        if let Ok(valid) = Scenario::load(bytes, Format::Toml) {
            Narrator::new(&valid.world, &play_turn(&valid.world, "seed")).report(None).text(&[]);
        }
    });
}

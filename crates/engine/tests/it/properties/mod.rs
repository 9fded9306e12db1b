//! What must hold in any campaign. The seed is fixed, so a failure shows on every run.

mod campaign;
mod paths;
mod replay;
mod secrecy;
mod typing;

use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngSeed, TestRunner},
};

use self::campaign::{Played, campaigns};

fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    };
    let verdict = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    verdict.unwrap();
}

/// Tests each turn of so many campaigns.
fn for_all_turns(cases: u32, test: impl Fn(&Played)) {
    for_all(cases, campaigns(), |campaign| campaign.play().iter().for_each(&test));
}

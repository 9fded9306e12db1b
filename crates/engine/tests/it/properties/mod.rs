//! What must hold in any campaign. The seed is fixed, so a failure shows on every run.

mod accounts;
mod campaign;
mod delta;
mod games;
mod paths;
mod replay;
mod rivers;
mod secrecy;
mod slopes;
mod squares;
mod typing;

use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngSeed, TestRunner},
};

use self::campaign::{Campaign, Played, campaigns, deltas};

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

/// Tests so many campaigns on provinces, and half as many on hexes.
fn for_all_campaigns(cases: u32, test: impl Fn(Campaign)) {
    for_all(cases, campaigns(), &test);
    for_all(cases / 2, deltas(), &test);
}

/// Half as many again are under the second edition, and as many once more with a team as well.
fn for_all_turns(cases: u32, test: impl Fn(&Played)) {
    for_all_campaigns(cases, |campaign| campaign.play().iter().for_each(&test));
    for_all_campaigns(cases / 2, |campaign| {
        let campaign = campaign.second_edition();
        campaign.play().iter().chain(&campaign.in_a_team().play()).for_each(&test)
    });
}

/// As [`for_all_turns`], and half as many again under `explored` fog.
fn for_all_turns_and_fogs(cases: u32, test: impl Fn(&Played)) {
    for_all_turns(cases, &test);
    for_all_campaigns(cases / 2, |campaign| campaign.unexplored().play().iter().for_each(&test));
}

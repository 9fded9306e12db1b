//! A turn can be played again from anything that was saved.

use std::{cell::RefCell, collections::BTreeSet};

use serde_json::json;
use turnpike_engine::{
    report::Phase,
    scenario::{Opening, Scenario, Snapshot},
    text::{Narrator, Report},
    turn::Outcome,
    view::View,
};

use super::{
    campaign::{Campaign, Played, load, resolve},
    for_all_campaigns, for_all_turns, for_all_turns_and_fogs,
};
use crate::game::state;

pub fn bytes(outcome: &Outcome) -> String {
    serde_json::to_string(&(Scenario::of(&outcome.world), &outcome.events)).unwrap()
}

/// Guards the other properties against a generator that has become too tame.
#[test]
fn random_campaigns_bring_about_every_kind_of_event() {
    let seen = RefCell::new(BTreeSet::new());
    for_all_turns(120, |Played { outcome, .. }| {
        for event in outcome.events.iter().map(|event| json!(event)) {
            seen.borrow_mut().extend(
                ["kind", "stage", "fate"].map(|key| event[key].as_str().map(str::to_owned)),
            );
        }
    });
    let wanted = "refused gave failed moved halted meeting found battle storm captured fort-taken \
                  escaped into-fort enemy-ground nowhere-to-go caught-in-fort \
                  cargo wrecked village route-proposed route-ended stranded \
                  income recruited defence-raised levy-failed alliance";
    let missing: Vec<_> =
        wanted.split(' ').filter(|&word| !seen.borrow().contains(&Some(word.to_owned()))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_state_loads_again_and_gives_the_same_bytes() {
    for_all_turns_and_fogs(30, |Played { before, orders, outcome }| {
        let reloaded = load(&state(before));
        let again = resolve(&reloaded, orders);
        assert_eq!(bytes(&again), bytes(outcome));
        for reader in before.setting().players().map(Some).chain([None]) {
            let report = |before, outcome| Narrator::new(before, outcome).report(reader);
            assert_eq!(report(&reloaded, &again), report(before, outcome));
        }
    });
}

#[test]
fn a_snapshot_restores_over_the_first_scenario() {
    let test = |campaign: Campaign| {
        let turns = campaign.play();
        for Played { before, orders, outcome } in &turns {
            let opening =
                Opening::from_json(&Opening::of(&turns[0].before).to_json().unwrap()).unwrap();
            let snapshot = Snapshot::from_json(&Snapshot::of(before).to_json().unwrap()).unwrap();
            let restored = snapshot.restore(opening).unwrap();
            assert_eq!(bytes(&resolve(&restored, orders)), bytes(outcome));
        }
    };
    for_all_campaigns(20, test);
    for_all_campaigns(10, |campaign| test(campaign.unexplored()));
}

#[test]
fn the_order_of_a_file_changes_nothing() {
    for_all_turns(25, |Played { before, orders, outcome }| {
        let mut scenario = Scenario::of(before);
        scenario.armies.0.reverse();
        scenario.places.0.reverse();
        scenario.factions.0.reverse();
        scenario.units.0.reverse();
        scenario.villages.0.reverse();
        scenario.routes.0.reverse();
        scenario.map.rivers.reverse();
        scenario.map.borders.reverse();
        scenario.map.borders.iter_mut().for_each(|border| border.between.reverse());
        scenario.factions.0.iter_mut().for_each(|(_, faction)| faction.allies.reverse());

        assert_eq!(bytes(&resolve(&scenario.validate().unwrap().world, orders)), bytes(outcome));
    });
}

#[test]
fn a_report_survives_json() {
    for_all_turns_and_fogs(14, |Played { before, outcome, .. }| {
        for reader in before.setting().players().map(Some).chain([None]) {
            let report = Narrator::new(before, outcome).report(reader);
            assert_eq!(
                serde_json::from_str::<Report>(&serde_json::to_string(&report).unwrap()).unwrap(),
                report
            );
        }
    });
}

#[test]
fn after_the_retreats_a_replay_has_each_army_where_the_turn_leaves_it() {
    for_all_turns(24, |Played { before, outcome, .. }| {
        let narrator = Narrator::new(before, outcome);
        for reader in before.setting().players().map(Some) {
            let opening = View::for_reader(before, reader);
            let moment = narrator.report(reader).moment(Phase::Retreats, &opening);
            for army in moment.in_view(opening).armies {
                let left = outcome.world.army(&army.id);
                assert!(
                    left.is_none_or(|left| left.at == army.at),
                    "{} in {:#?}",
                    army.id,
                    outcome.events
                );
            }
        }
    });
}

//! What earlier releases stored opens whole, plays on and verifies. `bench/fixtures.py` made the
//! files.

use serde_json::{Value, json};
use std::{cell::Cell, fs::File, io::read_to_string};

use flate2::read::GzDecoder;

use crate::{
    history::verified,
    support::{Caller, TestApp, assert_has},
};

const SAMPLES: [&str; 5] = ["border-raid", "four-crowns", "iron-road", "river-line", "river-trade"];
/// With the samples that each had added to those.
const RELEASES: [(&str, &[&str]); 2] = [("0.2.0", &[]), ("0.3.0", &["two-roads"])];

fn fixture(release: &str, name: &str) -> String {
    let path = format!("{}/tests/fixtures/{release}/{name}.gz", env!("CARGO_MANIFEST_DIR"));
    read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap()
}

fn archive(release: &str, sample: &str) -> String {
    fixture(release, &format!("{sample}.turnpike.json"))
}

/// Returns what `verify` then says.
async fn play_on(gm: &Caller) -> String {
    let seats = gm.read("").await["seats"].take();
    let (player, _) =
        seats.as_object().unwrap().iter().find(|(_, seat)| seat["held"].is_string()).unwrap();
    assert_eq!(gm.read(&format!("/turns/5/report?as={player}")).await["note"], "A note on turn 5");
    assert_eq!(gm.list("/messages").await[0]["text"], "Welcome");
    gm.post("/resume", ()).await.expect(200);
    gm.post("/turns/6/run", ()).await.expect(200);
    gm.post("/turns/6/publish", ()).await.expect(200);
    verified(&gm.post("/export", ()).await.text).unwrap()
}

#[test]
fn the_archives_of_each_release_verify_with_their_rulings_edits_and_rollbacks() {
    let deeds = ["The GM ruled that", "set the weather", "rolled back", "all 5 turns follow"];
    for (release, added) in RELEASES {
        for sample in SAMPLES.iter().chain(added) {
            let verdict = verified(&archive(release, sample)).unwrap();
            deeds.iter().for_each(|deed| assert_has(&verdict, deed));
        }
    }
}

#[tokio::test]
async fn the_archives_of_each_release_are_imported_and_play_on() {
    for (release, added) in RELEASES {
        let app = TestApp::start().await;
        for sample in SAMPLES.iter().chain(added) {
            app.host().post("/archives", &*archive(release, sample)).await.expect(201);
            assert_has(&play_on(&app.gm_of(sample).await).await, "all 6 turns follow");
        }
    }
}

#[tokio::test]
async fn the_database_of_each_release_opens_whole_and_plays_on() {
    for (release, added) in RELEASES {
        let app = TestApp::restored(fixture(release, "database.sql").leak()).await;
        for sample in SAMPLES.iter().chain(added) {
            assert_has(&play_on(&app.gm_of(sample).await).await, "all 6 turns follow");
        }
    }
}

#[tokio::test]
async fn the_database_of_0_3_0_keeps_its_community_and_its_worlds() {
    // Only a host who has never signed in is offered a link.
    let dump = fixture("0.3.0", "database.sql") + "delete from public.grants";
    let app = TestApp::restored(dump.leak()).await;
    let gm = app.gm_of("club").await;
    for (caller, path, kept) in [
        (&app.host(), "/organisers", "organiser@example.org"),
        (&gm, "/votes", "draw"),
        (&gm, "/joining", "green"),
        (&gm, "/hooks/channel", "whsec_"),
        (&app.host_browser().await, "/editor/1/download", "swamp"),
    ] {
        assert_has(&caller.get(path).await.expect(200).text, kept);
    }
}

#[tokio::test]
async fn a_database_of_the_first_release_opens_whole_and_plays_on() {
    let app = TestApp::restored(include_str!("../fixtures/v1.sql")).await;
    let gm = app.gm_of("river-trade").await;
    assert_eq!(gm.read("/turns/2/report?as=red").await["note"], "Well sailed");
    assert_eq!(gm.list("/messages").await[0]["text"], "Welcome");
    assert_eq!(gm.list("/requests").await[0]["status"], "approved");
    gm.post("/turns/3/run", ()).await.expect(200);
    gm.post("/turns/3/publish", ()).await.expect(200);
    assert_has(&verified(&gm.post("/export", ()).await.text).unwrap(), "Turn 3 is confirmed");
}

/// Applies a change to the JSON that one column of an archive holds as text.
fn rewritten(sample: &str, change: impl Fn(&str, &mut Value)) -> String {
    let mut archive: Value = serde_json::from_str(&archive("0.2.0", sample)).unwrap();
    for (table, column) in [("campaigns", "scenario"), ("turns", "snapshot"), ("turns", "events")] {
        for row in archive["tables"][table].as_array_mut().unwrap() {
            let Some(mut stored) =
                row[column].as_str().map(|text| serde_json::from_str(text).unwrap())
            else {
                continue;
            };
            change(column, &mut stored);
            row[column] = stored.to_string().into();
        }
    }
    archive.to_string()
}

/// To today's code, this is what an old game looks like once a sentence has been changed.
#[tokio::test]
async fn a_game_whose_sentences_are_not_today_s_verifies_and_plays_on() {
    let (app, reworded) = (TestApp::start().await, Cell::new(0));
    for sample in SAMPLES {
        let archive = rewritten(sample, |_, stored| {
            for refusal in stored
                .as_array_mut()
                .into_iter()
                .flatten()
                .filter(|event| event["kind"] == "refused")
            {
                refusal["reason"] = "as an earlier release put it".into();
                reworded.set(reworded.get() + 1);
            }
        });
        app.host().post("/archives", &*archive).await.expect(201);
        assert_has(&play_on(&app.gm_of(sample).await).await, "all 6 turns follow");
    }
    assert!(reworded.get() >= SAMPLES.len());
}

/// The same once the preset has gained a unit type, and a check of scenarios has been tightened.
#[tokio::test]
async fn a_game_from_before_a_new_unit_and_a_stricter_check_plays_on_unchanged() {
    let archive = rewritten("border-raid", |column, stored| {
        if column == "scenario" {
            stored["units"].as_object_mut().unwrap().remove("great-eagle").unwrap();
            stored["victory"]["share"] = 101.into();
        }
    });
    let app = TestApp::start().await;
    let scenario: Value = serde_json::from_str(&archive).unwrap();
    let scenario: Value =
        serde_json::from_str(scenario["tables"]["campaigns"][0]["scenario"].as_str().unwrap())
            .unwrap();
    assert_has(
        &app.host().post("/campaigns", json!({"scenario": scenario})).await.expect(422).text,
        "victory.share",
    );

    app.host().post("/archives", &*archive).await.expect(201);
    let gm = app.gm_of("border-raid").await;
    assert_has(&play_on(&gm).await, "all 6 turns follow");
    let units = gm.read("/rules").await["units"].take();
    assert!(units.get("archer").is_some() && units.get("great-eagle").is_none());
}

#[test]
fn a_changed_fact_fails_the_proof() {
    let archive = rewritten("iron-road", |_, stored| {
        let incomes =
            stored.as_array_mut().into_iter().flatten().filter(|event| event["kind"] == "income");
        incomes.for_each(|income| income["amount"] = 1.into());
    });
    assert!(verified(&archive).is_err());
}

//! Seats that change hands, stand empty, or are undone by a rollback.

use serde_json::json;

use crate::support::{BLOCK, LOCK_WAITS, TestApp, assert_has, assert_lacks, eventually};

#[tokio::test]
async fn a_request_that_began_before_its_sender_was_replaced_does_not_land() {
    let (app, game, _) = TestApp::by_mail(json!({})).await;
    let (second, mut long_turn) = (app.twin().await, app.db.begin().await.unwrap());
    sqlx::query("select from campaigns for no key update").execute(&mut *long_turn).await.unwrap();
    let await_queue = async |length| {
        eventually("the lock to be waited for", async || app.sql(LOCK_WAITS).await == length).await;
    };
    let red = game.red.at(&second);
    let late = async {
        await_queue(1).await;
        tokio::join!(
            red.put("/turns/1/orders", "resign for good"),
            red.put("/details", json!({"aliases": ["planted@example.org"], "subscribed": true})),
            red.post("/messages", json!({"to": "blue", "text": "War!"})),
            red.post("/token", ()),
        )
    };
    let release = async {
        await_queue(2).await;
        eventually("them all to arrive", async || {
            app.sql("select from tallies where count = 3").await > 0
        })
        .await;
        long_turn.rollback().await.unwrap();
    };
    let (replaced, late, ()) = tokio::join!(
        game.gm.put("/seats/red", json!({"email": "heir@example.org"})),
        late,
        release
    );
    replaced.expect(204);
    assert_eq!([late.0.status, late.1.status, late.2.status, late.3.status], [401; 4]);
    for trace in ["resign for good", "planted@", "War!"] {
        assert_lacks(&app.dump().await, trace);
    }
}

#[tokio::test]
async fn a_replaced_player_is_told_the_change_is_logged_and_their_replies_count_for_nothing() {
    let (app, game, report) = TestApp::by_mail(json!({})).await;
    game.gm.put("/seats/red", json!({"email": "heir@example.org"})).await.expect(204);
    assert_eq!(app.take_one("red@example.org", "no longer have a seat").await.reply_to, None);
    game.gm.delete("/seats/blue?computer=true").await.expect(204);
    app.take_one("blue@example.org", "no longer have a seat").await;
    let log = Vec::from_iter(game.gm.list("/log").await.iter().map(|entry| entry["text"].clone()));
    assert_eq!(
        log,
        [
            "The seat of Bluewater has gone to the computer.",
            "The seat of Redmarch has gone to a substitute."
        ]
    );

    app.pipe(&report.reply(BLOCK)).await;
    assert_eq!((app.take_mail().await.len(), app.sql("select from submissions").await), (0, 0));
}

#[tokio::test]
async fn an_emptied_seat_is_not_waited_for_and_misses_no_turn() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"early_minutes": 0}})).await;
    game.gm.delete("/seats/blue").await.expect(204);
    game.red.put("/turns/1/ready", json!({"ready": true})).await.expect(200);
    game.await_turn(2).await;
    assert_eq!(game.gm.read("").await["seats"]["blue"]["missed"], 0);

    game.gm.delete("/seats/red").await.expect(204);
    app.pass_deadline(&game).await;
    game.await_turn(3).await;
    app.player_page(&game, "blue").await;
    assert_eq!(game.gm.read("").await["seats"]["blue"]["vacant"], false);
}

#[tokio::test]
async fn a_rollback_past_a_newcomer_keeps_their_record_and_tells_them_and_the_gm() {
    let (app, game, _) = TestApp::by_mail(json!({"sample": "border-raid"})).await;
    let green = json!({"kind": "add-faction", "id": "green", "name": "Greenwood"});
    game.run().await;
    game.gm.post("/turns/2/edits", green.clone()).await.expect(201);
    game.gm.put("/seats/green", json!({"email": "green@example.org"})).await.expect(204);
    app.answer(&app.take_one("green@example.org", "invited").await, "green-1 patrol").await;
    assert_has(&app.desk(&game).await.get("/manage").await.text, "Greenwood joined in turn 2");

    let warnings =
        &game.gm.post("/turns/2/rollback", json!({"to": 1})).await.expect(200).json()["warnings"];
    assert_has(warnings[0].as_str().unwrap(), "Greenwood joined after turn 1");
    assert_has(&app.take_one("green@example.org", "").await.text, "rollback");
    assert_has(
        game.gm.list("/submissions?faction=green").await[0]["text"].as_str().unwrap(),
        "patrol",
    );
    assert_eq!(app.sql("select from inbox where raw is not null").await, 1);
    assert!(game.gm.read("").await["seats"]["green"].is_null());

    game.run().await;
    let archive = game.gm.post("/export", ()).await.text;
    turnpike_server::verify(archive.as_bytes(), &mut drop).unwrap();
    TestApp::start().await.host().post("/archives", &*archive).await.expect(201);
    game.gm.post("/turns/2/edits", green).await.expect(201);
    assert_eq!(game.gm.read("").await["seats"]["green"]["standing"], "playing");
}

#[tokio::test]
async fn a_village_on_a_map_of_provinces_is_in_the_table() {
    let app = TestApp::start().await;
    let game = app.game().await;
    game.red.put("/turns/1/orders", "r1 found village Newton").await.expect(200);
    game.run().await;
    assert_eq!(app.sql("select from villages where name = 'Newton'").await, 1);
}

#[tokio::test]
async fn a_substitute_who_comes_by_a_link_is_waited_for() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"early_minutes": 60}})).await;
    game.gm.delete("/seats/blue").await.expect(204);
    game.red.put("/turns/1/ready", json!({"ready": true})).await.expect(200);
    assert!(game.gm.read("").await["early_at"].is_string());
    app.player_page(&game, "blue").await;
    assert!(game.gm.read("").await["early_at"].is_null());
    assert_has(&game.gm.get("/log").await.text, "has been taken by its link");
}

//! Deleting campaigns, pruning autosaves, and archives of any size.

use serde_json::json;

use crate::history::verified;
use crate::support::{Form, TestApp, assert_has, eventually, river};

#[tokio::test]
async fn a_deleted_campaign_stands_still_and_can_be_brought_back() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    assert!(game.gm.delete("").await.expect(200).json()["goes_at"].is_string());
    app.take_one("red@example.org", "deleted").await;
    app.pass_deadline(&game).await;
    app.let_scheduler_look().await;
    assert_has(&game.red.put("/turns/1/orders", "r1 patrol").await.problem(409), "deleted");
    game.red.post("/messages", json!({"text": "Why?"})).await.problem(409);
    game.gm.post("/resume", ()).await.problem(409);
    game.gm.post("/export", ()).await.expect(200);

    let back = game.gm.post("/undelete", ()).await.expect(200).json();
    assert_eq!((&back["turn"], &back["paused"]), (&json!(1), &json!(true)));
    game.red.put("/turns/1/orders", "r1 patrol").await.expect(200);
}

#[tokio::test]
async fn in_the_end_nothing_is_left_of_it_and_its_id_can_go_to_another_map() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"sample": "river-trade", "name": "Long road"})).await;
    game.red.put("/turns/1/orders", river::ROUTE).await.expect(200);
    game.gm.post("/requests/approve", ()).await.expect(200);
    game.gm.put("/joining", json!({"factions": ["red"]})).await.expect(200);
    game.run().await;
    game.red.get("/map").await.expect(200);
    game.gm.delete("").await.expect(200);
    app.await_empty_outbox().await;

    app.sql("update campaigns set goes_at = now()").await;
    // A server tidies up as it starts.
    let _twin = app.twin().await;
    eventually("the purge", async || app.sql("select from campaigns").await == 0).await;
    let left = app.dump().await;
    for trace in ["Redmarch", "Long road", "long-road", "Stonehaven"] {
        assert!(!left.contains(trace), "{trace}");
    }
    let again = app.game().await;
    assert_eq!(again.id, game.id);
    assert_has(&again.red.get("/map").await.expect(200).text, "Stonehaven");
}

#[tokio::test]
async fn publishing_prunes_superseded_autosaves_and_nothing_else() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let page = app.player_page(&game, "red").await;
    game.red.put("/turns/1/orders", "r1 defend").await.expect(200);
    for (revision, text) in [("1", "r1 patrol"), ("2", "r1 move to 3"), ("3", "r1 move to 2")] {
        let form = [("turn", "1"), ("revision", revision), ("text", text), ("save", "true")];
        page.post("/draft", Form(&form)).await.expect(200);
    }
    assert_eq!(game.red.list("/submissions").await.len(), 4);
    game.run().await;
    let kept = Vec::from_iter(
        game.red.list("/submissions").await.into_iter().map(|mut one| one["text"].take()),
    );
    assert_eq!(kept, ["r1 move to 2", "r1 defend"]);
    verified(&game.gm.post("/export", ()).await.text).unwrap();
}

#[tokio::test]
async fn an_archive_past_the_limit_of_other_uploads_is_imported_plain_or_compressed() {
    let [old, plain, packed] =
        [TestApp::start().await, TestApp::start().await, TestApp::start().await];
    let game = old.game().await;
    game.red.put("/turns/1/orders", "r1 patrol").await.expect(200);
    game.run().await;
    old.sql(
        "insert into submissions (turn, seat, channel, text, receipt, taken)
         select turn, seat, channel, repeat('# a comment ', 40000), receipt, taken
         from submissions, generate_series(1, 72)",
    )
    .await;
    let whole = game.gm.post("/export", ()).await.expect(200).bytes;
    let gzip = game.gm.post("/export?gzip=true", ()).await.expect(200).bytes;
    assert!(whole.len() > 32 << 20 && gzip.len() < 1 << 20);
    packed.host().post("/archives", gzip[..gzip.len() - 4].to_vec()).await.problem(422);
    for (app, archive) in [(plain, whole), (packed, gzip)] {
        app.host().post("/archives", archive).await.expect(201);
        assert_eq!(app.sql("select from submissions").await, 73);
    }
}

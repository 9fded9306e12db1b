//! When a turn runs, and when it waits for its GM.

use chrono::{TimeDelta, Utc};
use serde_json::json;

use crate::support::{Game, LOCK_WAITS, TestApp, assert_has, eventually};

async fn await_hold(game: &Game, reason: &str) {
    eventually(reason, async || {
        game.gm.read("").await["trouble"].as_str().is_some_and(|text| text.contains(reason))
    })
    .await;
    assert_eq!(game.turn().await, 1);
}

#[tokio::test]
async fn a_turn_with_most_orders_missing_waits_and_the_misses_are_counted() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"options": {}})).await;
    app.pass_deadline(&game).await;
    await_hold(&game, "most players").await;
    app.take_one("gm@example.org", "the turn is held").await;
    game.run().await;
    assert_eq!(game.gm.read("").await["seats"]["red"]["missed"], 1);
}

#[tokio::test]
async fn a_deadline_that_fell_in_an_outage_waits() {
    let app = TestApp::start().await;
    let game = app.game().await;
    app.sql(
        "update site set seen_at = now() - interval '1 day'; update turns set deadline = now() \
         - interval '1 hour' where state = 'open'",
    )
    .await;
    await_hold(&game, "the server was down").await;
}

#[tokio::test]
async fn a_turn_that_met_a_full_disk_waits_until_its_gm_gives_a_new_deadline() {
    let app = TestApp::start().await;
    let game = app.game().await;
    app.sql(
        "create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
         create trigger no_room before insert on reports execute function no_room()",
    )
    .await;
    app.pass_deadline(&game).await;
    let is_noted = async || app.sql("select from site where disk_full_at is not null").await == 1;
    eventually("the full disk to be noted", is_noted).await;
    app.sql("drop trigger no_room on reports").await;
    await_hold(&game, "disk was full").await;

    let later = json!({"deadline": Utc::now() + TimeDelta::days(1)});
    game.gm.put("/turns/1/deadline", later).await.expect(200);
    app.sql("update turns set deadline = now() where state = 'open'").await;
    game.await_turn(2).await;
}

#[tokio::test]
async fn a_turn_waits_if_another_met_a_full_disk_while_it_was_being_played() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let mut obstacle = app.db.begin().await.unwrap();
    sqlx::raw_sql("lock table reports").execute(&mut *obstacle).await.unwrap();
    app.pass_deadline(&game).await;
    let waits = format!("{LOCK_WAITS} and query like '%insert into reports%'");
    eventually("the turn to reach its reports", async || app.sql(&waits).await == 1).await;
    app.sql("update site set disk_full_at = now()").await;
    obstacle.rollback().await.unwrap();
    await_hold(&game, "disk was full").await;
}

#[tokio::test]
async fn orders_are_taken_during_the_grace_period() {
    let app = TestApp::start().await;
    let game =
        app.game_with(json!({"options": {"grace_minutes": 30, "wait_for_most": false}})).await;
    app.pass_deadline(&game).await;
    app.let_scheduler_look().await;
    game.red.put("/turns/1/orders", "r1 patrol").await.expect(200);
    app.sql("update turns set deadline = deadline - interval '30 min'").await;
    game.await_turn(2).await;
}

#[tokio::test]
async fn an_early_run_can_be_taken_back_and_leaves_the_grid_alone() {
    let app = TestApp::start().await;
    let game = app
        .game_with(json!({"schedule": {"cron": "0 18 1 1 *"}, "options": {"early_minutes": 5}}))
        .await;
    let first = game.gm.read("").await["deadline"].clone();
    for (player, ready, is_coming) in
        [(&game.red, true, 0), (&game.blue, true, 1), (&game.red, false, 0), (&game.red, true, 1)]
    {
        player.put("/turns/1/ready", json!({"ready": ready})).await.expect(200);
        assert_eq!(app.sql("select from turns where early_at is not null").await, is_coming);
    }
    app.sql("update turns set early_at = now() where state = 'open'").await;
    game.await_turn(2).await;
    let next = game.gm.read("").await["deadline"].clone();
    assert!(
        next.as_str().unwrap().ends_with("-01-01T18:00:00Z") && next.as_str() >= first.as_str()
    );
}

#[tokio::test]
async fn a_turn_that_all_are_ready_for_runs_once_play_resumes() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"early_minutes": 0}})).await;
    game.gm.post("/pause", ()).await.expect(200);
    game.get_ready().await;
    assert!(game.red.read("").await["early_at"].is_null());
    game.gm.post("/resume", ()).await.expect(200);
    game.await_turn(2).await;
}

#[tokio::test]
async fn of_the_gm_s_changes_only_a_new_deadline_calls_off_an_early_run() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"options": {"early_minutes": 5}})).await;
    game.gm.put("/blind", json!({"blind": true})).await.expect(204);
    game.get_ready().await;
    for (path, body, is_coming) in [
        ("/options", json!({"early_minutes": 6}), true),
        ("/turns/1/deadline", json!({"deadline": Utc::now() + TimeDelta::days(1)}), false),
        ("/options", json!({"early_minutes": 6, "reminder_hours": [3]}), false),
        ("/schedule", json!({"cron": "0 18 29 2 *"}), true),
    ] {
        for campaign in [game.gm.put(path, body).await.expect(200).json(), game.red.read("").await]
        {
            assert_eq!(campaign["early_at"].is_string(), is_coming, "after {path}");
        }
    }
    assert_has(&app.take_one("red@example.org", "a new schedule").await.text, "Everybody is ready");
}

#[tokio::test]
async fn a_holiday_moves_the_deadline_past_it_until_it_is_cleared() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"schedule": {"cron": "0 18 * * *"}})).await;
    let (from, to) = (Utc::now().date_naive(), Utc::now().date_naive() + TimeDelta::days(9));
    let campaign = game
        .gm
        .put("/options", json!({"holidays": [{"from": from, "to": to}]}))
        .await
        .expect(200)
        .json();
    assert_eq!(campaign["deadline"], format!("{}T18:00:00Z", to + TimeDelta::days(1)));

    let cleared = game.gm.put("/options", json!({"holidays": []})).await.expect(200).json();
    let soon = format!("{}T18:00:00Z", from + TimeDelta::days(2));
    assert!(*cleared["deadline"].as_str().unwrap() <= *soon, "{cleared}");
}

#[tokio::test]
async fn asking_for_the_same_time_twice_tells_the_gm_once() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"schedule": {"cron": "0 18 * * *"}})).await;
    let later = json!({"deadline": Utc::now() + TimeDelta::days(3)});
    for _ in 0..2 {
        game.red.put("/turns/1/extension", later.clone()).await.expect(200);
    }
    app.take_one("gm@example.org", "more time").await;
    assert_has(&app.desk(&game).await.get("").await.text, "Redmarch asks for time");
}

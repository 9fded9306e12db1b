//! The scheduler, and the GM's control of time.

use chrono::{DateTime, TimeDelta, Timelike, Utc};
use serde_json::{Value, json};

use crate::support::{TestApp, assert_has, eventually};

/// Yearly and half a year away, so that it never falls due during a test.
fn far_schedule() -> Value {
    let month = (Utc::now() + TimeDelta::days(180)).format("%m");
    json!({"cron": format!("0 18 1 {month} *"), "time_zone": "Asia/Tokyo"})
}

fn deadline(campaign: &Value) -> DateTime<Utc> {
    campaign["deadline"].as_str().unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_turn_runs_at_its_deadline_and_the_next_gets_one() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"schedule": far_schedule()})).await;
    assert_eq!(deadline(&game.red.read("").await).hour(), 9);
    game.red.put("/turns/1/orders", "r1 move to 2").await.expect(200);

    app.pass_deadline(&game).await;
    game.await_turn(2).await;
    assert_eq!(game.events(1, "moved").await.len(), 1);
    assert!(deadline(&game.red.read("").await) > Utc::now());
}

#[tokio::test]
async fn a_schedule_runs_turn_after_turn() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"schedule": {"cron": "* * * * * *"}})).await;
    game.await_turn(3).await;
    assert!(game.gm.delete("/schedule").await.expect(200).json()["deadline"].is_null());
}

#[tokio::test]
async fn nothing_happens_until_the_campaign_is_started() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"start": false, "schedule": far_schedule()})).await;
    assert!(game.red.read("").await["deadline"].is_null());
    game.red.put("/turns/1/orders", "r1 patrol").await.problem(409);
    game.gm.post("/turns/1/run", ()).await.problem(409);
    assert!(app.take_mail().await.iter().all(|mail| mail.subject.contains("invited")));

    assert!(deadline(&game.gm.post("/start", ()).await.expect(200).json()) > Utc::now());
    game.gm.post("/start", ()).await.problem(409);
    assert_has(
        &app.take_one("red@example.org", "opening position").await.text,
        "18:00 (Asia/Tokyo)",
    );
}

#[tokio::test]
async fn no_deadline_falls_during_a_pause() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"schedule": far_schedule()})).await;
    for _ in 0..2 {
        assert_eq!(game.gm.post("/pause", ()).await.expect(200).json()["paused"], true);
    }
    app.take_one("blue@example.org", "paused").await;
    app.pass_deadline(&game).await;
    app.let_scheduler_look().await;
    game.red.put("/turns/1/orders", "r1 patrol").await.expect(200);

    let resumed = game.gm.post("/resume", ()).await.expect(200).json();
    assert!(resumed["turn"] == 1 && deadline(&resumed) > Utc::now());
    app.take_one("blue@example.org", "play resumes").await;
}

#[tokio::test]
async fn a_deadline_moves_only_to_a_time_to_come_and_a_repeat_is_no_news() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"schedule": far_schedule()})).await;
    let first = deadline(&game.gm.read("").await);
    let extend = async |turn: i32, by| {
        game.gm.put(&format!("/turns/{turn}/deadline"), json!({"deadline": first + by})).await
    };

    extend(1, TimeDelta::days(-5_000)).await.problem(422);
    extend(1, TimeDelta::days(5_000)).await.problem(422);
    extend(2, TimeDelta::days(1)).await.problem(409);
    for _ in 0..2 {
        extend(1, TimeDelta::days(1) + TimeDelta::nanoseconds(1)).await.expect(200);
    }
    assert_eq!(deadline(&game.red.read("").await), first + TimeDelta::days(1));
    app.take_one("red@example.org", "a new deadline").await;
}

#[tokio::test]
async fn going_without_a_schedule_drops_a_deadline_set_by_hand() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    game.gm
        .put("/turns/1/deadline", json!({"deadline": Utc::now() + TimeDelta::days(1)}))
        .await
        .expect(200);
    for _ in 0..2 {
        assert!(game.gm.delete("/schedule").await.expect(200).json()["deadline"].is_null());
    }
    assert_has(&app.take_one("red@example.org", "a new schedule").await.text, "no deadline");
}

#[tokio::test]
async fn a_bad_schedule_is_refused_with_its_cause() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let set = game.gm.put("/schedule", far_schedule()).await.expect(200).json();
    for (cron, zone, cause) in [
        ("on Mondays", "UTC", "no cron line"),
        ("0 18 * * *\0", "UTC", "no cron line"),
        ("0 18 30 2 *", "UTC", "never falls due"),
        ("0 18 * * *", "Europe/Lodnon", "Europe/London"),
    ] {
        assert_has(
            &game.gm.put("/schedule", json!({"cron": cron, "time_zone": zone})).await.problem(422),
            cause,
        );
    }
    assert_eq!(game.gm.read("").await["deadline"], set["deadline"]);
}

#[tokio::test]
async fn a_failing_turn_holds_only_its_campaign_until_the_gm_sets_a_deadline() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    game.red.put("/turns/1/orders", "r1 move to 2").await.expect(200);
    // This fails after the turn is published, so all of that must be undone.
    app.sql("alter table turns add constraint fault check (campaign <> 'long-road' or number < 2)")
        .await;
    app.pass_deadline(&game).await;
    app.let_scheduler_look().await;
    eventually("the hold", async || game.gm.read("").await["trouble"].is_string()).await;

    assert_has(
        &app.take_one("gm@example.org", "the turn is held").await.text,
        "All orders are kept",
    );
    game.gm.post("/turns/1/run", ()).await.problem(500);
    game.red.get("/turns/1/report").await.problem(404);

    app.sql("alter table turns drop constraint fault").await;
    game.gm
        .put("/turns/1/deadline", json!({"deadline": Utc::now() + TimeDelta::days(1)}))
        .await
        .expect(200);
    app.pass_deadline(&game).await;
    game.await_turn(2).await;
    assert_eq!(game.events(1, "moved").await.len(), 1);
}

#[tokio::test]
async fn a_schedule_that_falls_due_every_minute_gets_a_warning() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let campaign = game.gm.put("/schedule", json!({"cron": "* 18 1 1 *"})).await.expect(200).json();
    assert_has(campaign["warnings"][0].as_str().unwrap(), "more than once an hour");
    assert_has(&app.desk(&game).await.get("").await.text, "more than once an hour");
}

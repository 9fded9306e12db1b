//! Keeping players from missing turns, and looking after the seats of those who do.

use serde_json::json;

use crate::support::{Form, TestApp, assert_has, eventually};

#[tokio::test]
async fn the_computer_covers_a_seat_after_turns_missed_in_a_row_until_its_player_is_back() {
    let app = TestApp::start().await;
    let game =
        app.mailed_game(json!({"sample": "border-raid", "options": {"cover_after": 2}})).await;
    let is_covered = async || game.gm.read("").await["seats"]["blue"]["covered"] == true;
    for (turn, blue_plays) in [(1, false), (2, true), (3, false), (4, false)] {
        assert!(!is_covered().await);
        for player in [&game.red, &game.blue].into_iter().take(1 + usize::from(blue_plays)) {
            player.put(&format!("/turns/{turn}/ready"), json!({"ready": true})).await.expect(200);
        }
        game.run().await;
    }
    assert!(is_covered().await);
    app.take_one("blue@example.org", "looks after your seat").await;

    game.gm.put("/options", json!({"cover_after": 2, "early_minutes": 0})).await.expect(200);
    game.red.put("/turns/5/ready", json!({"ready": true})).await.expect(200);
    game.await_turn(6).await;
    assert_eq!(game.blue.list("/submissions").await[0]["channel"], "computer");

    game.blue.put("/turns/6/ready", json!({"ready": false})).await.expect(200);
    assert!(!is_covered().await);
}

#[tokio::test]
async fn a_rollback_ends_the_cover() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"cover_after": 1}})).await;
    game.run().await;
    assert_eq!(app.sql("select from seats where covered").await, 2);
    game.gm.post("/turns/2/rollback", json!({"to": 1})).await.expect(200);
    assert_eq!(app.sql("select from seats where covered").await, 0);
}

#[tokio::test]
async fn a_campaign_that_everybody_has_left_is_held_and_not_played_out() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"cover_after": 1}})).await;
    game.run().await;
    app.pass_deadline(&game).await;
    eventually("the hold", async || game.gm.read("").await["trouble"].is_string()).await;
    assert_eq!(game.turn().await, 2);
}

#[tokio::test]
async fn a_person_s_calendar_has_all_their_deadlines_until_its_address_is_replaced() {
    let app = TestApp::start().await;
    let weekly = json!({"cron": "0 18 * * Mon"});
    let game = app.mailed_game(json!({"schedule": weekly, "name": "War; again, and again"})).await;
    let red = app.follow(app.take_one("red@example.org", "invited").await.link()).await;
    app.mailed_game(json!({"schedule": weekly})).await;
    let path_in = |text: &str| text[text.find("/calendars/").unwrap()..][..47].to_owned();

    let path = path_in(&red.post("/calendar", Form(&[])).await.expect(200).text);
    let feed = app.browser().get(&path).await.expect(200).text;
    assert_eq!(feed.matches("BEGIN:VEVENT\r\n").count(), 8);
    assert_has(&feed, r"SUMMARY:War\; again\, and again: orders for turn 1 are due");
    let deadline = game.gm.read("").await["deadline"].as_str().unwrap().replace(['-', ':'], "");
    assert_has(&feed, &format!("DTSTART:{deadline}"));
    app.api().bearing(&path[11..43]).get("/campaigns").await.problem(401);

    let of_seat = path_in(&game.red.post("/calendar", ()).await.expect(200).text);
    assert_eq!(app.browser().get(&of_seat).await.text.matches("BEGIN:VEVENT").count(), 4);
    red.post("/calendar", Form(&[])).await.expect(200);
    game.gm.delete("/seats/red").await.expect(204);
    for ended in [path, of_seat] {
        app.browser().get(&ended).await.expect(404);
    }
}

//! Giving seats out, and taking them back.

use serde_json::json;

use crate::support::{Form, TestApp, assert_has, assert_lacks, path_of};

#[tokio::test]
async fn a_copied_link_opens_one_seat_and_not_its_player_s_others() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    app.mailed_game(json!({"name": "Private war"})).await;
    let home = app.player_page(&game, "red").await.under("").get("/").await.expect(200).text;
    assert_eq!(home.matches("href=\"/seats/").count(), 1);
    assert_lacks(&home, "Private war");
}

#[tokio::test]
async fn inviting_another_address_takes_the_seat_from_the_first() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let person = app.follow(app.take_one("red@example.org", "invited").await.link()).await;
    let (by_link, unused) = (app.player_page(&game, "red").await, game.link("red").await);

    game.gm.put("/seats/red", json!({"email": "Red@example.org"})).await.expect(204);
    for caller in [&person, &by_link, &game.red] {
        caller.get("").await.expect(200);
    }
    app.take_one("red@example.org", "invited").await;

    game.gm.put("/seats/red", json!({"email": "heir@example.org"})).await.expect(204);
    for (caller, status) in [(&person, 404), (&by_link, 401), (&game.red, 401), (&game.blue, 200)] {
        caller.get("").await.expect(status);
    }
    app.browser().post(path_of(&unused), ()).await.expect(410);
    let heir = app.follow(app.take_one("heir@example.org", "invited").await.link()).await;
    assert_eq!(heir.prefix, person.prefix);
    game.run().await;
    assert!(app.take_mail().await.iter().all(|mail| mail.to != "red@example.org"));
}

#[tokio::test]
async fn a_player_who_came_by_link_keeps_the_seat_until_it_is_emptied() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let (by_link, unused) = (app.player_page(&game, "red").await, game.link("red").await);
    game.gm.put("/seats/red", json!({"email": "red@example.org"})).await.expect(204);
    by_link.get("").await.expect(200);
    assert_has(&game.gm.delete("/seats/rde").await.problem(404), "did you mean `red`");

    game.gm.delete("/seats/red").await.expect(204);
    by_link.get("").await.expect(401);
    game.red.get("").await.problem(401);
    app.browser().post(path_of(&unused), ()).await.expect(410);
    app.player_page(&game, "red").await.get("").await.expect(200);
}

#[tokio::test]
async fn the_gm_can_sign_in_by_an_address_given_later() {
    let app = TestApp::start().await;
    let game = app.game().await;
    game.gm.put("/gm", json!({"email": "gm@example.org"})).await.expect(204);
    let desk = app.follow(app.take_one("gm@example.org", "be the GM").await.link()).await;
    assert_has(&desk.get("").await.expect(200).text, "Run turn 1");
}

#[tokio::test]
async fn a_new_token_ends_the_old_one() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let renewed = game.red.post("/token", ()).await.expect(200).json();
    game.red.get("").await.problem(401);
    assert_eq!(
        game.red.bearing(renewed["token"].as_str().unwrap()).read("").await["faction"],
        "red"
    );
}

#[tokio::test]
async fn the_roster_says_who_is_ready_unless_the_campaign_is_anonymous() {
    let app = TestApp::start().await;
    for (anonymous, ready) in [(false, json!([false, true])), (true, json!([null, null]))] {
        let game = app.game_with(json!({"options": {"anonymous": anonymous}})).await;
        game.red.put("/turns/1/ready", json!({"ready": true})).await.expect(200);
        let roster = game.blue.list("/roster").await;
        assert!(roster.iter().map(|entry| &entry["faction"]).eq(["blue", "red"]));
        assert_eq!(json!([roster[0]["ready"], roster[1]["ready"]]), ready);
    }
}

#[tokio::test]
async fn a_gm_s_new_address_counts_once_its_link_is_used() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let old = app.follow(app.take_one("gm@example.org", "be the GM").await.link()).await;
    old.submit("/address", Form(&[("email", "gn@example.org")])).await;
    let mistyped = app.take_one("gn@example.org", "confirm").await;
    game.run().await;
    app.take_one("gm@example.org", "turn 1 report").await;

    old.submit("/address", Form(&[("email", "new@example.org")])).await;
    let meant = app.take_one("new@example.org", "confirm").await;
    app.follow(mistyped.link()).await.under(&old.prefix).get("").await.expect(404);
    assert_has(&app.follow(meant.link()).await.get("").await.expect(200).text, "Run turn 2");
    game.run().await;
    app.take_one("new@example.org", "turn 2 report").await;
}

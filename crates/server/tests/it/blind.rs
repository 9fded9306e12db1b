//! A GM who plays too, and so runs the campaign blind.

use reqwest::multipart;
use serde_json::json;

use crate::support::{Form, TestApp, assert_has, assert_lacks, path_of};

#[tokio::test]
async fn a_gm_who_is_blind_from_the_first_fills_the_seats_and_gets_the_archive_at_the_end() {
    let app = TestApp::start().await;
    let host = app.host_browser().await;
    let form = multipart::Form::new()
        .text("sample", "border-raid")
        .text("blind", "true")
        .text("gm", "gm@example.org");
    let desk = host.under(host.post("/new", form).await.expect(303).header("location"));
    assert_lacks(&desk.get("").await.expect(200).text, "blue-1");

    assert_has(&desk.submit("/sit", Form(&[("faction", "red")])).await, r#"id="own""#);
    desk.post("/sit", Form(&[("faction", "blue")])).await.expect(409);
    desk.post("/invite", Form(&[("faction", "blue"), ("email", "gm@example.org")]))
        .await
        .expect(422);
    desk.post("/link", Form(&[("faction", "blue")])).await.expect(403);
    desk.submit("/invite", Form(&[("faction", "blue"), ("email", "blue@example.org")])).await;
    desk.submit("/start", ()).await;
    desk.post("/export", ()).await.expect(403);

    let to_the_computer = [("faction", "blue"), ("computer", "true"), ("confirmed", "true")];
    assert_has(&desk.submit("/vacate", Form(&to_the_computer)).await, "Computer</span>");
    assert_has(&desk.submit("/manage/end", Form(&[("turn", "1")])).await, "Download the archive");
    assert_has(&desk.post("/export", ()).await.expect(200).text, "blue-1");
}

#[tokio::test]
async fn a_rollback_from_the_end_says_that_no_gm_is_blind_any_more() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"blind": true})).await;
    game.run().await;
    game.gm.post("/turns/2/end", json!({"winners": []})).await.expect(200);
    let turn = game.turn().await;
    game.gm.post(&format!("/turns/{turn}/rollback"), json!({"to": 1})).await.expect(200);
    assert_has(&app.take_one("red@example.org", "back to turn 1").await.text, "blind");
}

#[tokio::test]
async fn a_blind_gm_can_t_give_a_seat_to_their_own_address_after_the_start() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"blind": true})).await;
    for own in ["gm@example.org", "red@example.org"] {
        game.gm.put("/seats/blue", json!({"email": own})).await.problem(422);
    }
    app.take_mail().await;
    game.gm.put("/seats/blue", json!({"email": "heir@example.org"})).await.expect(204);
    app.take_one("red@example.org", "changed hands").await;
}

#[tokio::test]
async fn a_blind_gm_keeps_the_clock_and_sees_nothing() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"options": {"review": true, "anonymous": true}})).await;
    let (desk, kept_link) = (app.desk(&game).await, game.link("blue").await);
    game.blue.post("/messages", json!({"text": "May b1 sneak?"})).await.expect(201);
    app.take_mail().await;
    game.gm.put("/blind", json!({"blind": true})).await.expect(204);
    app.take_one("red@example.org", "playing blind").await;
    assert_eq!(game.gm.read("").await["undecided"]["routes"], "automatic");

    game.run().await;
    assert!(
        app.take_mail()
            .await
            .iter()
            .all(|mail| mail.to != "gm@example.org" || !mail.raw.contains("b1"))
    );
    for path in [
        "/turns/1/report",
        "/map",
        "/submissions",
        "/requests",
        "/routes",
        "/fortunes",
        "/downloads/map.svg",
    ] {
        game.gm.get(path).await.problem(403);
    }
    game.gm.post("/export", ()).await.problem(403);
    game.gm.put("/options", json!({})).await.problem(403);
    app.browser().post(path_of(&kept_link), ()).await.expect(410);
    assert_eq!(game.gm.list("/messages").await.len(), 0);
    game.blue.post("/messages", json!({"text": "Well?"})).await.problem(409);
    assert_lacks(&desk.get("").await.expect(200).text, "b1");

    game.gm.put("/blind", json!({"blind": false})).await.expect(204);
    app.take_one("blue@example.org", "left blind mode").await;
}

#[tokio::test]
async fn a_blind_gm_is_not_offered_a_review_and_leaves_another_gm_s_alone() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"review": true}})).await;
    let desk = app.desk(&game).await;
    game.gm.put("/gms/second@example.org", ()).await.expect(204);
    let second = app.follow(app.take_one("second@example.org", "invited").await.link()).await;
    game.gm.put("/blind", json!({"blind": true})).await.expect(204);
    let page = desk.get("/manage").await.expect(200).text;
    assert_lacks(&page, "for my review");
    assert_has(&page, r#"type="hidden" name="review" value="true""#);
    assert_has(&desk.submit("/manage", Form(&[("review", "true")])).await, "That is saved");

    second.submit("/manage/blind", Form(&[("blind", "true")])).await;
    assert_has(&desk.submit("/manage", Form(&[("review", "true")])).await, "not held for review");
    assert_eq!(
        game.gm.put("/options", json!({"review": true})).await.expect(200).json()["options"]["review"],
        false
    );
}

//! The queue, as plain forms.

use serde_json::json;

use crate::support::{
    Form, TestApp, assert_has, assert_lacks,
    river::{FOLLOW, ROUTE},
};

#[tokio::test]
async fn the_queue_draws_each_request_and_takes_each_decision() {
    let app = TestApp::start().await;
    let game = app.river_game().await;
    let route = game.ask(ROUTE).await[0]["id"].to_string();
    let bonus = game.ask(&format!("{ROUTE}\n{FOLLOW}")).await[1]["id"].to_string();
    let desk = app.desk(&game).await;
    assert_has(&desk.get("").await.text, "3 requests wait");
    // The routes in force are drawn too.
    assert_eq!(desk.get("/requests").await.expect(200).text.matches("<svg").count(), 3 + 4);

    for (form, shown) in [
        (
            [("request", &*route), ("button", "amend"), ("via", "0805/N, 0906/NE")],
            "As amended, it costs 13.",
        ),
        (
            [("request", &bonus), ("button", "amend"), ("points", "4")],
            "As amended, it gives 4 points.",
        ),
        ([("route", "gorge"), ("button", "reject"), ("via", "")], "Revoked"),
    ] {
        assert_has(&desk.submit("/requests", Form(&form)).await, shown);
    }
    let page =
        desk.submit("/requests/terms", Form(&[("routes", "hold"), ("bonuses", "lapse")])).await;
    assert_has(&page, r#"<option value="hold" selected>"#);
}

#[tokio::test]
async fn approving_all_approves_only_what_the_page_showed() {
    let app = TestApp::start().await;
    let game = app.river_game().await;
    let seen = game.gm.read("/requests").await[0]["id"].to_string();
    game.ask(ROUTE).await;
    app.desk(&game)
        .await
        .submit("/requests/approve", Form(&[("seen", &seen), ("seen", "0")]))
        .await;
    assert!(
        game.gm
            .list("/requests")
            .await
            .iter()
            .map(|request| &request["status"])
            .eq(["approved", "pending"])
    );
}

#[tokio::test]
async fn a_note_stays_text_wherever_it_is_shown() {
    let app = TestApp::start().await;
    let game = app.river_game().await;
    let id = game.ask(ROUTE).await[0]["id"].to_string();
    let (desk, red) = (app.desk(&game).await, app.player_page(&game, "red").await);
    let form = [
        ("request", &*id),
        ("button", "approve"),
        ("note", "\"><script>alert(1)</script> `<script>`"),
    ];
    let mut pages = vec![desk.submit("/requests", Form(&form)).await, red.get("").await.text];
    game.run().await;
    pages.extend([
        desk.get("/log").await.text,
        red.get("/log").await.text,
        red.get("/reports/1").await.text,
    ]);
    pages.push(app.take_one("red@example.org", "turn 1 report").await.html);
    for page in pages {
        assert_has(&page, "alert(1)");
        assert_lacks(&page, "<script>");
    }
}

#[tokio::test]
async fn approving_grants_what_was_typed_and_a_later_note_keeps_it() {
    let app = TestApp::start().await;
    let game = app.river_game().await;
    let route = game.ask(ROUTE).await[0]["id"].to_string();
    let bonus = game.ask(&format!("{ROUTE}\n{FOLLOW}")).await[1]["id"].to_string();
    let desk = app.desk(&game).await;
    let points =
        [("request", &*bonus), ("button", "approve"), ("was.asked", "10"), ("points", "3")];
    assert_has(&desk.submit("/requests", Form(&points)).await, "it gives 3 points");

    let mut via = "0805/N".to_owned();
    for note in ["", "Mind the reeds"] {
        let form = [("request", &*route), ("button", "approve"), ("via", &via), ("note", note)];
        let page = desk.submit("/requests", Form(&form)).await;
        assert_has(&page, "As amended, it costs 13.");
        let mut shown = page.split(r#"name="via" value=""#).skip(1);
        via = shown
            .find(|rest| !rest.starts_with('"'))
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .to_owned();
    }
}

#[tokio::test]
async fn the_count_of_route_changes_leaves_out_abandoned_turns() {
    let app = TestApp::start().await;
    let game = app.river_game_on("automatic", "automatic").await;
    game.ask(ROUTE).await;
    game.run().await;
    game.gm.post("/turns/2/rollback", json!({"to": 1})).await.expect(200);
    game.run().await;
    game.ask(FOLLOW).await;
    let page = app.desk(&game).await.get("/requests").await.text;
    assert_has(page.split_once(r#"data-faction="red""#).unwrap().1, "turns: <strong>1</strong>");
}

//! What every form gets: a repeat has the first one's result, and a mistake is shown in place.

use reqwest::multipart;
use serde_json::json;

use crate::support::{Caller, Form, TestApp, assert_has, assert_lacks, path_of};

/// The hidden field that a page gives its forms.
async fn stamp(browser: &Caller, page: &str) -> String {
    let html = browser.get(page).await.expect(200).text;
    html.split_once(r#"name="_stamp" value=""#).unwrap().1.split('"').next().unwrap().to_owned()
}

#[tokio::test]
async fn a_double_click_makes_one_army_and_one_message_on_whichever_server() {
    let app = TestApp::start().await;
    let (game, twin) = (app.game().await, app.twin().await);
    let desk = app.desk(&game).await;
    let army = [
        ("turn", "1"),
        ("kind", "add-army"),
        ("faction", "red"),
        ("at", "1"),
        ("troops", "3 archer"),
    ];
    for (page, fields) in [("/adjust", &army[..]), ("/messages", &[("to", "*"), ("text", "Hello")])]
    {
        let (stamp, elsewhere) = (stamp(&desk, page).await, desk.at(&twin));
        let form = [fields, &[("_stamp", &stamp)]].concat();
        let (first, second) =
            tokio::join!(desk.post(page, Form(&form)), elsewhere.post(page, Form(&form)));
        assert_eq!(first.expect(303).header("location"), second.expect(303).header("location"));
    }
    assert_eq!(game.gm.list("/turns/1/edits").await.len(), 1);
    assert_eq!(game.gm.list("/messages").await.len(), 1);

    let on_purpose = [("to", "*"), ("text", "Hello"), ("_stamp", &stamp(&desk, "/messages").await)];
    desk.submit("/messages", Form(&on_purpose)).await;
    assert_eq!(game.gm.list("/messages").await.len(), 2);
}

#[tokio::test]
async fn the_second_click_on_a_link_signs_in_though_the_first_answer_was_lost() {
    let app = TestApp::start().await;
    let link = app.game().await.link("red").await;
    let (path, lost, kept) = (path_of(&link), app.browser(), app.browser());
    let (clicked, opened_elsewhere) = (stamp(&lost, path).await, stamp(&lost, path).await);
    lost.post(path, Form(&[("_stamp", &clicked)])).await.expect(303);
    assert_has(&kept.submit(path, Form(&[("_stamp", &clicked)])).await, "Redmarch");

    app.browser().post(path, Form(&[("_stamp", &opened_elsewhere)])).await.expect(410);
    assert_lacks(&app.dump().await, kept.cookie().unwrap().split_once('=').unwrap().1);
}

#[tokio::test]
async fn a_double_click_makes_one_campaign_and_leaves_the_host_signed_in() {
    let app = TestApp::start().await;
    let host = app.host_browser().await;
    let stamp = stamp(&host, "/new").await;
    // The browser hangs up on the first click, and so never gets its answer.
    let first_click = app.browser().with_header("cookie", &host.cookie().unwrap());
    for browser in [&first_click, &host] {
        let form =
            multipart::Form::new().text("_stamp", stamp.clone()).text("sample", "border-raid");
        browser.post("/new", form).await.expect(303);
    }
    assert_eq!(app.sql("select from campaigns").await, 1);
    assert_has(&host.get("/").await.text, "New campaign");
}

#[tokio::test]
async fn a_mistake_is_shown_beside_its_field_with_all_that_was_typed() {
    let app = TestApp::start().await;
    let desk = app.desk(&app.game().await).await;
    let form = [
        ("_stamp", &*stamp(&desk, "/adjust").await),
        ("kind", "add-army"),
        ("faction", "red"),
        ("at", "Oxly"),
        ("troops", "3 archer"),
        ("name", "\"><b>Guard"),
        ("turn", "1"),
    ];
    let page = desk.post("/adjust", Form(&form)).await.expect(422).text;
    assert_has(&page, r#"value="Oxly" aria-invalid="true""#);
    assert_has(page.split_once(r#"id="mistake""#).unwrap().1, "Oxley");
    assert_has(&page, r#"value="3 archer""#);
    assert_lacks(&page, "\"><b>");
}

#[tokio::test]
async fn what_was_typed_for_a_form_that_has_gone_can_still_be_copied() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"review": true}})).await;
    let desk = app.desk(&game).await;
    game.run().await;
    let stamp = stamp(&desk, "/review").await;
    game.gm.post("/turns/1/publish", ()).await.expect(200);
    let form = [
        ("_stamp", &*stamp),
        ("turn", "1"),
        ("note.red", "A long tale"),
        ("result.a", "draw"),
        ("lost.a.r1.archer", "7"),
    ];
    let page = desk.post("/review", Form(&form)).await.expect(409).text;
    assert_has(&page, "A long tale");
    assert_has(&page, "r1.archer: 7");
}

#[tokio::test]
async fn nothing_that_can_t_be_undone_is_done_unasked() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let desk = app.desk(&game).await;
    for (path, form, warning) in [
        ("/invite", &[("faction", "red"), ("email", "rde@example.org")][..], "loses the seat"),
        ("/vacate", &[("faction", "blue")], "blue@example.org loses the seat"),
        ("/manage/gms", &[("add", "other@example.org")], "can see every army"),
        ("/adjust", &[("turn", "1"), ("kind", "remove-army"), ("army", "r1")], "be undone"),
    ] {
        app.take_mail().await;
        let before = app.dump().await;
        assert_has(&desk.post(path, Form(form)).await.expect(200).text, warning);
        assert_eq!(app.dump().await, before, "{path}");
        desk.submit(path, Form(&[form, &[("confirmed", "true")]].concat())).await;
        assert_ne!(app.dump().await, before, "{path}");
    }
}

//! People who make campaigns of their own, and the host's view of them all.

use serde_json::json;

use crate::support::{TestApp, assert_has, assert_lacks};

#[tokio::test]
async fn an_organiser_makes_campaigns_within_a_quota_and_sees_no_others() {
    let app = TestApp::start().await;
    let others = app.game().await;
    let ((browser, organiser), new) =
        (app.organiser("org@example.org").await, json!({"sample": "border-raid"}));
    app.host().put("/organisers/Org@example.org", json!({"most_campaigns": 1})).await.expect(204);

    organiser
        .post("/campaigns", json!({"sample": "border-raid", "gm": {"email": "a@example.org"}}))
        .await
        .problem(422);
    let (first, second) = tokio::join!(
        organiser.post("/campaigns", new.clone()),
        organiser.post("/campaigns", new.clone())
    );
    assert_eq!((first.status.min(second.status), first.status.max(second.status)), (201, 409));
    assert_eq!(organiser.list("/campaigns").await.len(), 1);
    let home = browser.get("/").await.text;
    assert_has(&home, "Border raid");
    assert_lacks(&home, "Long road");
    organiser.get(&format!("/campaigns/{}", others.id)).await.problem(404);
    organiser.post(&format!("/campaigns/{}/gm/token", others.id), ()).await.problem(403);
    browser.post(&format!("/campaigns/{}/gm", others.id), ()).await.expect(403);
    browser.get("/host").await.expect(403);

    let gm = app.gm_of("border-raid").await;
    gm.delete("").await.expect(200);
    organiser.post("/campaigns", new.clone()).await.expect(201);
    assert_has(&gm.post("/undelete", ()).await.problem(409), "ask the host");

    app.host().delete("/organisers/org@example.org").await.expect(204);
    organiser.post("/campaigns", new).await.problem(401);
    browser.get("/new").await.expect(403);
    assert_has(&browser.get("/").await.text, "Border raid");
}

#[tokio::test]
async fn the_host_s_page_names_a_held_turn_and_mail_that_has_not_arrived() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({"options": {}})).await;
    let host = app.host_browser().await;
    assert_has(&host.get("/host").await.expect(200).text, "Nothing is stuck");
    app.pass_deadline(&game).await;
    app.await_one("gm@example.org", "held").await;
    app.sql("update outbox set state = 'bounced', last_error = 'No such user' where recipient like 'red%'").await;
    let page = host.get("/host").await.text;
    for words in ["Turn 1 is held", "Mail to red@example.org", "No such user", "Long road"] {
        assert_has(&page, words);
    }
}

//! Webhooks, against a server of our own.

use base64::{Engine, prelude::BASE64_STANDARD};
use ring::hmac;
use serde_json::json;

use crate::support::{Caller, Form, Hook, TestApp, assert_has, assert_lacks, eventually, river};

async fn hook_of(caller: &Caller, whose: &str, service: &str) -> Hook {
    let hook = Hook::start().await;
    caller
        .put(&format!("/hooks/{whose}"), json!({"url": hook.url, "service": service}))
        .await
        .expect(200);
    hook
}

#[tokio::test]
async fn a_channel_hears_who_is_late_and_each_stage_of_the_game_signed_and_in_order() {
    let app = TestApp::with_hooks().await;
    let game = app.game_with(json!({"start": false, "options": {}})).await;
    let hook = hook_of(&game.gm, "channel", "json").await;
    game.gm.post("/start", ()).await.expect(200);
    game.red.put("/turns/1/orders", "r1 move to Oxley").await.expect(200);
    game.red.post("/messages", json!({"to": "blue", "text": "In confidence"})).await.expect(201);
    app.near_deadline().await;
    assert_has(&hook.await_post("deadline.near").await.body, "none yet from Bluewater.");
    game.run().await;
    app.pass_deadline(&game).await;
    hook.await_post("turn.held").await;
    game.gm.post("/turns/2/end", json!({"winners": ["red"]})).await.expect(200);
    hook.await_post("Redmarch won").await;

    let kinds = Vec::from_iter(hook.posts().iter().map(|post| post.json()["type"].take()));
    assert_eq!(
        kinds,
        ["campaign.started", "deadline.near", "turn.ran", "turn.held", "campaign.over"]
    );
    let secret = game.gm.read("/hooks/channel").await["secret"].take();
    let key =
        BASE64_STANDARD.decode(secret.as_str().unwrap().strip_prefix("whsec_").unwrap()).unwrap();
    for post in hook.posts() {
        let [id, time, signature] = ["id", "timestamp", "signature"]
            .map(|name| post.headers[format!("webhook-{name}")].to_str().unwrap());
        let signature = BASE64_STANDARD.decode(signature.strip_prefix("v1,").unwrap()).unwrap();
        let signed = format!("{id}.{time}.{}", post.body);
        hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, &key), signed.as_bytes(), &signature)
            .unwrap();
        ["Oxley", "confidence"].into_iter().for_each(|secret| assert_lacks(&post.body, secret));
    }
}

#[tokio::test]
async fn an_anonymous_campaign_s_channel_is_told_no_names() {
    let app = TestApp::with_hooks().await;
    let game = app.game_with(json!({"options": {"anonymous": true}})).await;
    let hook = hook_of(&game.gm, "channel", "json").await;
    game.blue.put("/details", json!({"player": "Sam", "subscribed": true})).await.expect(204);
    app.near_deadline().await;
    let post = hook.await_post("deadline.near").await;
    ["Sam", "Bluewater", "Redmarch"].into_iter().for_each(|name| assert_lacks(&post.body, name));
}

#[tokio::test]
async fn a_seat_without_an_address_hears_of_its_reports_and_messages_as_plain_text() {
    let app = TestApp::with_hooks().await;
    let game = app.game().await;
    let (discord, slack) =
        (hook_of(&game.red, "seat", "discord").await, hook_of(&game.blue, "seat", "slack").await);
    let text = format!("@everyone <!channel> **[a](https://example.org)** {}", "*<".repeat(4_000));
    game.gm.post("/messages", json!({"text": text})).await.expect(201);

    let post = discord.await_post("a message from").await;
    let content = post.json()["content"].as_str().unwrap().to_owned();
    assert_has(&content, r"\@everyone \<!channel\> \*\*\[a\](https\://example.org)");
    assert!(content.chars().count() <= 2_000 && content.ends_with("/messages"));
    assert_eq!(
        (&post.json()["allowed_mentions"], post.uri.query()),
        (&json!({"parse": []}), Some("wait=true"))
    );
    let post = slack.await_post("a message from").await.json();
    assert_has(post["text"].as_str().unwrap(), "&lt;!channel&gt;");
    assert!(post["text"].as_str().unwrap().chars().count() <= 4_000 && post["mrkdwn"] == false);

    game.red.put("/turns/1/orders", "r1 move to Oxley").await.expect(200);
    game.run().await;
    assert_has(&discord.await_post("/reports/1").await.body, "Oxley");
    assert_lacks(&slack.await_post("/reports/1").await.body, "r1");
}

#[tokio::test]
async fn a_gm_s_own_hook_says_that_a_request_waits() {
    let app = TestApp::with_hooks().await;
    let game = app.game_with(json!({"sample": "river-trade"})).await;
    let hook = hook_of(&game.gm, "seat", "json").await;
    game.red.put("/turns/1/orders", river::ROUTE).await.expect(200);
    assert_has(&hook.await_post("seat.requests").await.body, "for you");
}

#[tokio::test]
async fn a_busy_service_is_waited_for_and_a_deleted_hook_is_left_alone() {
    let app = TestApp::with_hooks().await;
    let game = app.game().await;
    let hook = hook_of(&game.gm, "channel", "discord").await;
    hook.answer(429);
    game.run().await;
    game.run().await;
    let waits = "select from outbox where hook is not null and due_at > now() + interval '9 min'";
    eventually("the wait", async || app.sql(waits).await == 1).await;
    assert_eq!(
        (hook.posts().len(), &game.gm.read("/hooks/channel").await["waiting"]),
        (1, &json!(2))
    );
    app.sql("update outbox set due_at = now()").await;
    hook.await_post("turn 2 has run").await;
    assert_has(&hook.posts()[1].body, "turn 1 has run");

    app.await_empty_outbox().await;
    hook.answer(404);
    let state = game.gm.post("/hooks/channel/test", ()).await.expect(200).json();
    assert_eq!(
        (&state["stopped"], &state["error"]),
        (&json!(true), &json!("it answered 404 Not Found"))
    );
    game.run().await;
    game.gm.post("/hooks/channel/test", ()).await.problem(409);
    app.await_empty_outbox().await;
    assert_eq!(hook.posts().len(), 4);
    assert_has(&app.host().get("/server").await.text, "A webhook fails");
}

#[tokio::test]
async fn no_redirect_is_followed_and_the_page_shows_the_result_but_never_the_address() {
    let app = TestApp::with_hooks().await;
    let (game, hook) = (app.game().await, Hook::start().await);
    let desk = app.desk(&game).await;
    let press = async |button| {
        desk.submit(
            "/hook",
            Form(&[("whose", "channel"), ("url", &hook.url), ("service", ""), ("button", button)]),
        )
        .await
    };
    press("save").await;
    hook.answer(307);
    let page = press("test").await;
    assert_has(&page, "redirects are not followed");
    assert_eq!(hook.posts().len(), 1);
    assert_has(&press("test").await, "The test has arrived");
    for text in [
        page,
        game.gm.get("/hooks/channel").await.text,
        game.gm.post("/export", ()).await.text,
        game.gm.get("/log").await.text,
    ] {
        ["the-secret-path", "the body of its answer"]
            .into_iter()
            .for_each(|secret| assert_lacks(&text, secret));
    }
}

#[tokio::test]
async fn a_private_address_is_refused_whether_it_is_given_or_resolved() {
    let (app, hook) = (TestApp::start().await, Hook::start().await);
    let game = app.game().await;
    assert_has(
        &game.red.put("/hooks/seat", json!({"url": hook.url})).await.problem(422),
        "not a public address",
    );
    game.red
        .put("/hooks/seat", json!({"url": hook.url.replace("127.0.0.1", "localhost")}))
        .await
        .expect(200);
    assert_has(
        &game.red.post("/hooks/seat/test", ()).await.expect(200).text,
        "not a public address",
    );
    assert!(hook.posts().is_empty());
}

#[tokio::test]
async fn a_hook_is_its_owner_s_alone_and_goes_when_they_lose_the_seat() {
    let app = TestApp::with_hooks().await;
    let game = app.game().await;
    let hook = hook_of(&game.red, "seat", "json").await;
    for (method, path) in [("GET", ""), ("PUT", ""), ("DELETE", ""), ("POST", "/test")] {
        game.red
            .send(method, &format!("/hooks/channel{path}"), json!({"url": hook.url}))
            .await
            .problem(403);
    }
    assert!(game.blue.read("/hooks/seat").await.is_null());
    game.gm.delete("/seats/red").await.expect(204);
    assert_eq!(app.sql("select from hooks").await, 0);
}

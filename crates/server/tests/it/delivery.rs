//! Handing mail to an SMTP server that is not always willing.

use serde_json::json;

use crate::support::{Game, Smtp, TestApp, assert_has, eventually};

/// A campaign that has queued one message, red's invitation.
async fn invite_through(smtp: &Smtp) -> (TestApp, Game) {
    let app = TestApp::with(|settings| settings.smtp_url = Some(smtp.url.clone())).await;
    let game = app.game_with(json!({"start": false, "seats": {"red": {"email": "red@example.org"}}})).await;
    (app, game)
}

async fn await_failure(app: &TestApp) {
    let failed = "select from outbox where last_error is not null";
    eventually("an attempt to fail", async || app.sql(failed).await == 1).await;
}

async fn mail_problem(game: &Game) -> String {
    game.gm.read("").await["seats"]["red"]["mail_problem"].as_str().unwrap_or_default().to_owned()
}

#[tokio::test]
async fn a_message_outlasts_an_outage_under_one_id() {
    let smtp = Smtp::start(None).await;
    let (app, game) = invite_through(&smtp).await;
    await_failure(&app).await;
    smtp.answer(Some("451 4.3.0 try later"));
    app.sql("update outbox set due_at = now()").await;
    eventually("the GM to be told", async || mail_problem(&game).await.contains("try later")).await;
    assert_has(&mail_problem(&game).await, "Still trying");

    smtp.answer(Some("250 taken"));
    app.sql("update outbox set due_at = now()").await;
    app.await_empty_outbox().await;
    let offered = smtp.offered();
    assert!(offered.len() >= 3 && offered.iter().all(|mail| mail.id == offered[0].id));
    assert_eq!(mail_problem(&game).await, "");
    app.follow(offered.last().unwrap().link()).await.get("").await.expect(200);
}

#[tokio::test]
async fn a_refused_address_is_not_retried_and_shows_on_the_desk() {
    let smtp = Smtp::start(Some("550 5.1.1 no such <mailbox>")).await;
    let (app, game) = invite_through(&smtp).await;
    app.await_empty_outbox().await;
    assert_eq!(smtp.offered().len(), 1);
    assert_has(&mail_problem(&game).await, "Not delivered");
    assert_has(&app.desk(&game).await.get("").await.text, "no such &#60;mailbox&#62;");
}

#[tokio::test]
async fn retries_end_after_five_days() {
    let smtp = Smtp::start(Some("451 4.3.0 try later")).await;
    let (app, game) = invite_through(&smtp).await;
    app.sql("update outbox set due_at = now(), queued_at = now() - interval '6 days'").await;
    app.await_empty_outbox().await;
    assert_has(&mail_problem(&game).await, "Not delivered");
}

#[tokio::test]
async fn waiting_mail_does_not_follow_a_removed_player() {
    let smtp = Smtp::start(None).await;
    let (app, game) = invite_through(&smtp).await;
    await_failure(&app).await;
    app.sql("update outbox set due_at = now() + interval '1 hour'").await;
    game.gm.delete("/seats/red").await.expect(204);
    assert_eq!(app.sql("select from outbox").await, 0);
}

//! One campaign can't hold up another.

use serde_json::{Value, json};

use crate::support::{BLOCK, LOCK_WAITS, TestApp, assert_has, eventually};

#[tokio::test]
async fn a_stranger_s_style_sheet_holds_up_no_turn() {
    let (app, game, _) = TestApp::by_mail(json!({})).await;
    let html =
        format!("<style>p{} {{display:none}}</style>{}", " div".repeat(12), "<div>".repeat(60));
    app.pipe(&format!("From: stranger@example.org\r\nContent-Type: text/html\r\n\r\n{html}")).await;
    app.pass_deadline(&game).await;
    game.await_turn(2).await;
}

#[tokio::test]
async fn a_turn_waits_for_its_own_mail_and_for_no_other() {
    let (app, slow, report) = TestApp::by_mail(json!({})).await;
    let other = app.game_with(json!({"seats": {"red": {"email": "ann@example.org"}}})).await;
    let others_report = app.take_one("ann@example.org", "opening").await;
    let mut long_job = app.db.begin().await.unwrap();
    sqlx::query("select from campaigns where id = $1 for no key update")
        .bind(&slow.id)
        .execute(&mut *long_job)
        .await
        .unwrap();

    app.store_mail(&report.reply(BLOCK)).await;
    app.store_mail(&others_report.reply("r1 patrol")).await;
    app.sql("update turns set deadline = now() where state = 'open'").await;
    other.await_turn(2).await;
    assert_eq!(app.sql("select from inbox where outcome is null").await, 1);
    long_job.rollback().await.unwrap();
    slow.await_turn(2).await;
    assert_has(&other.on_file().await, "patrol");
    assert_has(&slow.on_file().await, "Oxley");
}

#[tokio::test]
async fn a_mail_that_keeps_failing_is_set_aside_and_its_writer_told() {
    let (app, game, report) = TestApp::by_mail(json!({})).await;
    app.sql("alter table submissions add check (text not like '%Oxley%')").await;
    assert_has(&app.answer(&report, BLOCK).await.text, "set aside");
    app.answer(&report, "r1 patrol").await;
    assert_has(&game.on_file().await, "patrol");
}

#[tokio::test]
async fn a_job_that_panics_over_one_campaign_leaves_the_others_running() {
    let (app, broken, report) = TestApp::by_mail(json!({})).await;
    // Decoding this time panics.
    app.sql("update turns set deadline = 'infinity' where state = 'open'").await;
    app.pipe(&report.reply(BLOCK)).await;
    assert_eq!(app.sql("select from inbox where outcome = 'failed'").await, 1);
    app.let_scheduler_look().await;

    app.sql("update turns set deadline = '262142-12-31 23:59Z' where state = 'open'").await;
    broken.gm.put("/options", json!({"grace_minutes": 60})).await.expect(200);
    app.pipe(&report.reply(BLOCK)).await;
    assert_has(&broken.on_file().await, "Oxley");
}

#[tokio::test]
async fn an_archive_with_a_date_beyond_any_calendar_is_refused() {
    let (old, new) = (TestApp::start().await, TestApp::start().await);
    let archive = old.game().await.gm.post("/export", ()).await.json();
    for date in ["262142-12-31T23:59:00+00:00", "infinity"] {
        let mut archive: Value = archive.clone();
        archive["tables"]["turns"][1]["deadline"] = json!(date);
        assert_has(&new.host().post("/archives", archive).await.problem(422), "`turns.deadline`");
    }
}

#[tokio::test]
async fn downloads_whose_client_has_gone_leave_the_queue() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let crowd =
        futures_util::future::join_all((0..100).map(|_| game.red.get("/downloads/map.png")));
    let arrival = eventually("the crowd", async || {
        app.sql("select from tallies where count = 100").await == 1
    });
    tokio::select! {
        _ = crowd => panic!("the pictures were not made one at a time"),
        () = arrival => {}
    }
    // Behind a hundred pictures, this would come last.
    tokio::select! {
        biased;
        reply = game.red.get("/downloads/armies.csv") => drop(reply.expect(200)),
        _ = futures_util::future::join_all((0..10).map(|_| game.blue.get("/downloads/map.png"))) => panic!("it waited"),
    }
}

#[tokio::test]
async fn erasing_an_address_waits_for_its_mail_without_locking_the_campaign() {
    let (app, game, _) = TestApp::by_mail(json!({})).await;
    app.sql(
        "update outbox set state = 'waiting', due_at = now() + interval '1 day' where recipient \
         like 'red@%'",
    )
    .await;
    let mut sender = app.db.begin().await.unwrap();
    sqlx::query("select from outbox where recipient like 'red@%' for update")
        .execute(&mut *sender)
        .await
        .unwrap();
    let host = app.host();
    let play_on = async {
        eventually("the erasure to wait", async || app.sql(LOCK_WAITS).await > 0).await;
        game.blue.put("/turns/1/orders", "b1 patrol").await.expect(200);
        sender.rollback().await.unwrap();
    };
    tokio::join!(host.delete("/addresses/red@example.org"), play_on).0.expect(204);
}

//! The host's form and the GM's desk, as a browser without scripts uses them.

use chrono::{Datelike, Utc};
use reqwest::multipart::{self, Part};
use serde_json::json;

use crate::support::{Form, TestApp, assert_has, scenario};

#[tokio::test]
async fn the_host_uploads_a_scenario_invites_and_plays_a_turn() {
    let app = TestApp::start().await;
    let host = app.host_browser().await;
    let fields = [
        ("sample", "border-raid"),
        ("days", "Mon"),
        ("days", "Thu"),
        ("time_zone", "europe/paris"),
    ];
    let form = fields
        .into_iter()
        .fold(multipart::Form::new(), |form, (name, value)| form.text(name, value));
    let form = form.part("files", Part::text(scenario().to_string()).file_name("Road.JSON"));
    let desk = host.under(host.post("/new", form).await.expect(303).header("location"));
    let page = desk.get("").await.expect(200).text;
    for part in ["Long road", "Not started", "Every Monday and Thursday at 18:00 (Europe/Paris)"] {
        assert_has(&page, part);
    }

    desk.submit("/invite", Form(&[("faction", "red"), ("email", "red@example.org")])).await;
    let red = app.follow(app.take_one("red@example.org", "invited").await.link()).await;
    assert_has(&red.get("").await.text, "has not started yet");
    assert_has(&desk.post("/link", Form(&[("faction", "blue")])).await.expect(200).text, "/links/");

    assert_has(&desk.submit("/start", ()).await, "no orders from");
    assert_has(&desk.submit("/run", Form(&[("turn", "1")])).await, "/reports/1");
    desk.post("/run", Form(&[("turn", "1")])).await.expect(409);
    assert_has(&red.get("/reports/1").await.expect(200).text, "turn 1 report for Redmarch");

    desk.submit("/vacate", Form(&[("faction", "red"), ("confirmed", "true")])).await;
    red.get("").await.expect(404);
}

#[tokio::test]
async fn a_refused_upload_does_not_fall_back_to_a_sample() {
    let app = TestApp::start().await;
    let host = app.host_browser().await;
    assert_has(&host.get("/new").await.text, r#"value="border-raid" checked"#);
    let form = multipart::Form::new()
        .text("sample", "border-raid")
        .part("files", Part::text("?").file_name("a.toml"));
    assert_has(
        &host.post("/new", form).await.expect(422).text,
        r#"name="sample" value="" checked"#,
    );
}

#[tokio::test]
async fn the_desk_pauses_and_sets_times_in_the_campaign_s_zone() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let desk = app.desk(&game).await;
    assert_has(&desk.submit("/pause", Form(&[("paused", "true")])).await, "Resume");

    desk.submit(
        "/schedule",
        Form(&[("days", "Sun"), ("time", "09:30"), ("time_zone", "Asia/Tokyo")]),
    )
    .await;
    assert_eq!(
        game.gm.read("").await["schedule"],
        json!({"cron": "30 9 * * Sun", "time_zone": "Asia/Tokyo"})
    );
    let both =
        desk.post("/schedule", Form(&[("days", "Sun"), ("cron", "0 0 * * *")])).await.expect(422);
    assert_has(&both.text, "not both");

    let year = Utc::now().year() + 2;
    desk.submit("/deadline", Form(&[("turn", "1"), ("deadline", &format!("{year}-03-01T12:00"))]))
        .await;
    assert_eq!(game.gm.read("").await["deadline"], format!("{year}-03-01T03:00:00Z"));
}

#[tokio::test]
async fn saving_a_schedule_keeps_its_zone_and_a_deadline_set_by_hand() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let (desk, year) = (app.desk(&game).await, Utc::now().year() + 2);
    let no_day = [("time", "18:00"), ("time_zone", "Asia/Tokyo")];
    assert_has(&desk.submit("/schedule", Form(&no_day)).await, "Asia/Tokyo");
    desk.submit("/deadline", Form(&[("turn", "1"), ("deadline", &format!("{year}-03-01T12:00"))]))
        .await;
    for form in [&no_day[..], &[("days", "Sun"), no_day[0], no_day[1]]] {
        desk.submit("/schedule", Form(form)).await;
        assert_eq!(game.gm.read("").await["deadline"], format!("{year}-03-01T03:00:00Z"));
    }

    let earlier =
        [("turn", "1"), ("deadline", &*format!("{year}-02-01T12:00")), ("confirmed", "true")];
    assert_has(&desk.post("/deadline", Form(&earlier[..2])).await.expect(200).text, "forward?");
    desk.submit("/deadline", Form(&earlier)).await;
    assert_eq!(game.gm.read("").await["deadline"], format!("{year}-02-01T03:00:00Z"));
}

#[tokio::test]
async fn each_gm_s_list_has_the_other() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    game.gm.put("/gms/second@example.org", ()).await.expect(204);
    let second = app.follow(app.take_one("second@example.org", "invited").await.link()).await;
    assert_has(&second.get("/manage").await.text, "gm@example.org");
    assert_has(&app.desk(&game).await.get("/manage").await.text, "second@example.org");
}

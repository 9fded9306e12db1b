//! Worlds that are kept on the server, as the editor's script uses them.

use reqwest::multipart::{self, Part};
use serde_json::{Value, json};

use crate::support::{Caller, Form, Reply, TestApp, assert_has, assert_lacks};

/// Two pixels by one.
const PICTURE: &[u8] = include_bytes!("../fixtures/picture.png");

/// One tab's hold on a world.
#[derive(Clone)]
struct Tab {
    page: Caller,
    revision: i64,
}

fn form(fields: &[(&'static str, &str)]) -> multipart::Form {
    fields
        .iter()
        .fold(multipart::Form::new(), |form, &(name, value)| form.text(name, value.to_owned()))
}

impl Tab {
    async fn open(browser: &Caller, source: (&'static str, &str)) -> Self {
        let made = browser.post("/editor", form(&[source])).await.expect(200).json();
        Self { page: browser.under(&format!("/editor/{}", made["world"])), revision: 0 }
    }

    async fn blank(browser: &Caller) -> Self {
        Self::open(browser, ("blank", r#"{"preset": "road-and-rail", "width": 4, "height": 4}"#))
            .await
    }

    async fn attempt(&self, stamp: &str, change: multipart::Form) -> Reply {
        self.page
            .post(
                "",
                change.text("revision", self.revision.to_string()).text("stamp", stamp.to_owned()),
            )
            .await
    }

    async fn change(&mut self, change: multipart::Form) {
        self.revision =
            self.attempt("own", change).await.expect(200).json()["revision"].as_i64().unwrap();
    }

    async fn stroke(&mut self, stroke: Value) {
        self.change(form(&[("change", "stroke"), ("stroke", &stroke.to_string())])).await;
    }

    async fn rename(&mut self, name: &str) {
        self.stroke(json!({"tool": "set", "path": ["name"], "value": name})).await;
    }

    async fn name(&self) -> Value {
        self.page.read("/view").await["name"].take()
    }
}

#[tokio::test]
async fn a_stale_tab_overwrites_nothing_and_a_repeat_does_nothing() {
    let app = TestApp::start().await;
    let mut first = Tab::blank(&app.host_browser().await).await;
    let second = first.clone();
    first.rename("Mine").await;
    assert_has(
        &second.attempt("other", form(&[("change", "undo")])).await.expect(409).text,
        "another tab",
    );
    second.attempt("own", form(&[("change", "undo")])).await.expect(200);
    assert_eq!(first.name().await, "Mine");
    assert_has(first.page.get("/download").await.header("content-disposition"), "mine.toml");
}

#[tokio::test]
async fn undo_passes_over_strokes_that_came_to_nothing_and_reaches_across_checkpoints() {
    let app = TestApp::start().await;
    let mut tab = Tab::blank(&app.host_browser().await).await;
    for number in 1..=45 {
        tab.rename(&number.to_string()).await;
        tab.name().await;
    }
    assert_eq!(app.sql("select from world_steps where scenario is not null").await, 4);
    tab.rename("45").await;
    tab.stroke(json!({"tool": "fort", "at": "Z9", "faction": "red"})).await;
    assert_has(&tab.page.read("/view").await["refusals"].to_string(), "no place `Z9`");
    for (change, times, name) in
        [("undo", 1, "44"), ("undo", 30, "14"), ("redo", 2, "16"), ("undo", 20, "A new world")]
    {
        for _ in 0..times {
            tab.change(form(&[("change", change)])).await;
        }
        assert_eq!(tab.name().await, name);
    }
    tab.change(form(&[("change", "restore"), ("step", "31")])).await;
    assert_eq!(
        (tab.name().await, tab.page.read("/view").await["can_redo"].take()),
        (json!("30"), json!(false))
    );
}

#[tokio::test]
async fn history_is_bounded_but_no_number_of_rolls_pushes_work_out() {
    let app = TestApp::start().await;
    let mut tab = Tab::blank(&app.host_browser().await).await;
    for _ in 0..60 {
        tab.change(form(&[("text", turnpike_maps::samples::ALL[0].toml)])).await;
    }
    assert_eq!(app.sql("select from world_steps").await, 50);
    tab.rename("Drawn").await;
    for _ in 0..60 {
        tab.change(form(&[("sample", "iron-road")])).await;
    }
    for _ in 0..5 {
        tab.change(form(&[("change", "undo")])).await;
    }
    assert_eq!(tab.name().await, "Drawn");
}

#[tokio::test]
async fn an_organiser_keeps_worlds_within_a_quota_and_reaches_no_others() {
    let app = TestApp::start().await;
    let (host, organiser) = (app.host_browser().await, app.organiser("org@example.org").await.0);
    app.host().put("/organisers/org@example.org", json!({"most_worlds": 1})).await.expect(204);
    let (theirs, own) =
        (Tab::open(&host, ("sample", "iron-road")).await, Tab::blank(&organiser).await);
    assert_has(&own.page.post("/copy", ()).await.expect(409).text, "may keep 1");
    assert_lacks(&organiser.get("/editor").await.text, "/editor/1");

    let intruder = Tab { page: organiser.under(&theirs.page.prefix), revision: 0 };
    for (method, path) in [
        ("GET", ""),
        ("GET", "/view"),
        ("GET", "/download"),
        ("POST", "/copy"),
        ("POST", "/delete"),
        ("POST", "/games"),
    ] {
        intruder.page.send(method, path, Form(&[("game", "1")])).await.expect(404);
    }
    intruder.attempt("a", form(&[("change", "undo")])).await.expect(404);
    organiser.post("/new", form(&[("world", "1")])).await.expect(404);

    theirs.page.post("/copy", ()).await.expect(303);
    assert_has(&host.get("/editor").await.text, "Copy of");
    own.page.submit("/delete", Form(&[("confirmed", "true")])).await;
    Tab::blank(&organiser).await;
}

#[tokio::test]
async fn a_picture_reaches_the_players_and_travels_in_the_archive() {
    let app = TestApp::start().await;
    let host = app.host_browser().await;
    let mut tab = Tab::open(&host, ("sample", "border-raid")).await;
    let upload = |bytes: &'static [u8]| {
        form(&[("change", "picture")]).part("files", Part::bytes(bytes).file_name("a.png"))
    };
    assert_has(&tab.attempt("a", upload(b"a picture")).await.expect(422).text, "no PNG or JPEG");
    tab.change(upload(PICTURE)).await;
    host.post("/new", form(&[("world", "1")])).await.expect(303);
    let gm = app.gm_of("border-raid").await;
    assert_has(&gm.get("/map?as=red").await.expect(200).text, "data:image/jpeg");

    let (archive, other) =
        (gm.post("/export", ()).await.expect(200).json(), TestApp::start().await);
    other.host().post("/archives", archive).await.expect(201);
    assert_has(&other.gm_of("border-raid").await.get("/map").await.text, "data:image/jpeg");
}

#[tokio::test]
async fn a_test_of_the_balance_names_the_winners_or_says_why_it_cannot() {
    let app = TestApp::start().await;
    let mut tab = Tab::blank(&app.host_browser().await).await;
    tab.stroke(json!({"tool": "start", "at": "A1", "faction": "red"})).await;
    tab.stroke(json!({"tool": "set", "path": ["victory", "turn"], "value": 3})).await;
    assert_eq!(
        tab.page.post("/games", Form(&[("game", "1")])).await.expect(200).json(),
        json!(["red"])
    );
    tab.stroke(json!({"tool": "set", "path": ["victory"]})).await;
    assert_has(
        &tab.page.post("/games", Form(&[("game", "1")])).await.expect(422).text,
        "a way to win",
    );
}

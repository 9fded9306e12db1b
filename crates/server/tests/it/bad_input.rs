//! Bad input gets a clear error, and changes nothing.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use reqwest::multipart::{self, Part};
use serde_json::json;

use crate::support::{Form, HOST_TOKEN, TestApp, assert_has, scenario};

fn upload(name: &'static str, bytes: impl Into<Vec<u8>>) -> multipart::Form {
    multipart::Form::new().part("files", Part::bytes(bytes.into()).file_name(name))
}

#[tokio::test]
async fn a_bad_request_creates_nothing() {
    let app = TestApp::start().await;
    let before = app.dump().await;
    let mut broken = scenario();
    broken["armies"]["r1"]["at"] = json!("99");
    for (mut request, cause) in [
        (json!({"scenario": broken}), "armies.r1.at"),
        (json!({"scenario": null}), "either `scenario` or `sample`"),
        (json!({"scenario": null, "sample": "border-riad"}), "border-raid"),
        (json!({"shedule": {}}), "did you mean `schedule`"),
        (json!({"schedule": {"cron": "0 0 31 2 *"}}), "never falls due"),
        (json!({"seats": {"green": {}}}), "no faction `green`"),
        (json!({"seats": {"red": {"email": "red"}}}), "not an email address"),
        (
            json!({"gm": {"email": "gm@example.org\r\nBcc: spy@example.org"}}),
            "not an email address",
        ),
        (json!({"name": "War\r\nBcc: spy@example.org"}), "one line"),
        (json!({"name": "War\0"}), "one line"),
    ] {
        request.as_object_mut().unwrap().entry("scenario").or_insert_with(scenario);
        assert_has(&app.host().post("/campaigns", request).await.problem(422), cause);
    }
    assert_has(&app.host().post("/campaigns", "{\n\"scenario\": ").await.problem(422), "request:2");
    assert_eq!(app.dump().await, before);
}

#[tokio::test]
async fn a_broken_or_huge_upload_creates_nothing() {
    let app = TestApp::start().await;
    let host = app.host_browser().await;
    let before = app.dump().await;
    for (form, status, cause) in [
        (upload("war.toml", "format = 1\nnmae = 'War'"), 422, "war.toml:2"),
        (upload("war.map", "#terrain 1 0\n#neighbour 1 two"), 422, "war.map:2"),
        (upload("war.png", [0x89, 0, 0xff]), 422, "it is a picture"),
        (upload("war.map", "").text("factions", "six"), 422, "whole number"),
        (multipart::Form::new().text("sample", ""), 422, "Choose a sample"),
        (upload("war.map", vec![b' '; 33 << 20]), 413, "32 MiB"),
    ] {
        assert_has(&host.post("/new", form).await.expect(status).text, cause);
    }
    assert_has(
        &app.host().post("/maps/import", upload("war.map", [0, 1, 2])).await.problem(422),
        "war.map",
    );
    assert_eq!(app.dump().await, before);
}

/// As Python's and many other clients do, this sends the whole body before it reads a byte.
fn post_blindly(url: &str, path: &str, headers: &str, body: &[&[u8]]) -> String {
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    write!(stream, "POST /api/v1{path} HTTP/1.1\r\nHost: test\r\n{headers}\r\n\r\n").unwrap();
    body.iter().for_each(|part| stream.write_all(part).unwrap());
    let mut status_line = [0; 12];
    stream.read_exact(&mut status_line).unwrap();
    String::from_utf8_lossy(&status_line[9..]).into_owned()
}

#[tokio::test]
async fn a_client_that_sends_too_much_still_gets_the_answer() {
    let app = TestApp::start().await;
    let url = app.url.clone();
    let sending = tokio::task::spawn_blocking(move || {
        let (huge, large) = (vec![b' '; 64 << 20], vec![b' '; 24 << 20]);
        let post = |path, token, header: &str, body: &[&[u8]]| {
            post_blindly(&url, path, &format!("Authorization: Bearer {token}\r\n{header}"), body)
        };
        let sized = |body: &[u8]| {
            format!("Content-Length: {}\r\nContent-Type: application/json", body.len())
        };
        let chunk = format!("{:x}\r\n", huge.len());
        [
            post("/campaigns", HOST_TOKEN, &sized(&huge), &[&huge]),
            post("/campaigns", HOST_TOKEN, &(sized(&huge) + "\r\nConnection: close"), &[&huge]),
            post("/campaigns", HOST_TOKEN, &sized(&huge), &[]),
            post(
                "/campaigns",
                HOST_TOKEN,
                "Transfer-Encoding: chunked",
                &[chunk.as_bytes(), &huge, b"\r\n0\r\n\r\n"],
            ),
            post("/sign-in", "", &sized(&large), &[&large]),
            post("/campaigns", "guess", &sized(&large), &[&large]),
        ]
    });
    assert_eq!(sending.await.unwrap(), ["413", "413", "413", "413", "413", "401"]);
}

#[tokio::test]
async fn huge_orders_change_nothing() {
    let app = TestApp::start().await;
    let game = app.game().await;
    assert_has(
        &game.red.put("/turns/1/orders", &*"r1 patrol\n".repeat(300_000)).await.problem(413),
        "512 KiB",
    );
    assert_eq!(app.sql("select from submissions").await, 0);
}

#[tokio::test]
async fn the_router_s_own_refusals_are_problems_too() {
    let app = TestApp::start().await;
    let game = app.game().await;
    app.api().get("/nowhere").await.problem(404);
    app.api().delete("/healthz").await.problem(405);
    for path in ["/turns/one/report", "/turns/99999999999/report", "/turns/0/report?format=pdf"] {
        game.red.get(path).await.problem(400);
    }
    game.red.put("/turns/1/ready", "yes").await.problem(415);
    game.red.put("/turns/1/ready", json!({"ready": "yes"})).await.problem(422);
    assert_eq!(app.api().get("/campaigns").await.header("www-authenticate"), "Bearer");
    assert_has(&app.browser().get("/nowhere").await.expect(404).text, "nothing at this address");
}

/// Postgres refuses text with a NUL in it, so none may get that far.
#[tokio::test]
async fn a_nul_is_the_sender_s_mistake_wherever_it_is() {
    let app = TestApp::start().await;
    let game = app.game().await;
    app.host().post("/campaigns/a%00/gm/token", ()).await.problem(404);
    game.gm.post("/seats/a%00/link", ()).await.problem(404);
    game.red.get("/armies/a%00/reach").await.problem(404);
    game.gm.put("/seats/red", json!({"email": "a\0@example.org"})).await.problem(422);
    app.browser().post("/links/a%00", ()).await.expect(410);
    app.browser().post("/sign-in", Form(&[("email", "a\0@example.org")])).await.expect(422);
    for place in ["/description", "/places/1/name", "/factions/red/name"] {
        let mut scenario = scenario();
        scenario["description"] = json!("");
        *scenario.pointer_mut(place).unwrap() = json!("a\0");
        app.host().post("/campaigns", json!({"scenario": scenario})).await.problem(422);
    }
}

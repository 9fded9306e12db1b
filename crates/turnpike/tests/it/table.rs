//! The map table and the GM's desk, in a real browser.

use serde_json::json;

use crate::support::{Browser, Chromium, Folder, Serving, link_in};

/// The GM's desk, and red's page in a campaign against the computer.
pub async fn sit_down(
    chromium: &Chromium,
    server: &Serving<'_>,
    host: &Browser,
    sample: &str,
) -> Browser {
    server.create(json!({"sample": sample, "seats": {"blue": {"computer": true}}})).await;
    host.0.goto(&server.url).await.unwrap();
    host.follow(&format!("[action='/campaigns/{sample}/gm'] button")).await;
    host.follow("[data-faction=red] .heading button").await;
    let red = chromium.sign_in(&host.value("#secret").await).await;
    host.follow("main a[href^='/seats/']").await;
    red
}

pub async fn run_the_turn(gm: &Browser) {
    gm.click("#run > summary").await;
    gm.follow("#run button").await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_turn_of_each_preset_is_played_by_pointing() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = chromium.sign_in(&link_in(&server.banner)).await;
    for (sample, target, order) in [
        ("border-raid", ".place[data-place='13']", "red-1 move to"),
        ("river-trade", ".place[data-place='0404']", "red-1 follow river left to 0404"),
        ("iron-road", ".place[data-place=E3]", "red-1 move to E3"),
        ("river-line", "#menu .spot[data-spot='7-9']", "red-1 shift to 7-9"),
    ] {
        let red = sit_down(&chromium, &server, &gm, sample).await;
        red.point_at(".map .counter[data-army=red-1]").await;
        red.find(".hints .reachable").await;
        red.point_at(target).await;
        red.sees("#state", "Saved").await;
        assert!(red.value("#text").await.starts_with(order), "{sample}");
        red.click("#ready").await;
        red.sees("#state", "Ready").await;

        run_the_turn(&gm).await;
        red.script("window.dispatchEvent(new Event('focus'))").await;
        red.sees("#news", "What happened in turn 1").await;
        red.follow("a[href$='/reports/1']").await;
        red.sees(".report", "red-1").await;
        red.click(".report .locate").await;
        red.find(".spotlight").await;
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn work_can_be_undone_and_never_overwrites_another_tab_unasked() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = chromium.sign_in(&link_in(&server.banner)).await;
    let red = sit_down(&chromium, &server, &gm, "border-raid").await;
    red.click("#next").await;
    red.click("[data-order='red-1 patrol']").await;
    red.sees("#state", "Saved").await;
    red.click("#undo").await;
    red.sees("#state", "No orders").await;

    gm.follow("[data-faction=red] .heading button").await;
    let other = chromium.sign_in(&gm.value("#secret").await).await;
    other.fill("#text", "red-2 patrol").await;
    other.sees("#state", "Saved").await;
    red.fill("#text", "red-1 move to Oxley").await;
    red.sees("#rival", "red-2 patrol").await;
    red.click("#rival [value=mine]").await;
    red.sees("#state", "Saved").await;
    other.reload().await;
    assert_eq!(other.value("#text").await, "red-1 move to Oxley");

    gm.follow("main a[href^='/seats/']").await;
    run_the_turn(&gm).await;
    other.reload().await;
    other.fill("#text", "red-2 patrol").await;
    other.sees("#state", "Saved").await;
    red.0.execute("window.dispatchEvent(new Event('focus'))", vec![]).await.unwrap();
    red.sees("#trouble", "Turn 1 has already run").await;
    red.sees("#moved-on:not([hidden])", "no longer open").await;
    red.sees("#clock", "Turn 2").await;
    red.fill("#text", "red-3 patrol").await;
    red.reload().await;
    red.sees("#left-over", "red-3 patrol").await;
    assert_eq!(red.value("#text").await, "red-2 patrol");

    server.sql("update orders set held = submission, held_because = 'it has no END'").await;
    other.0.execute("window.dispatchEvent(new Event('focus'))", vec![]).await.unwrap();
    other.sees("#held", "red-2 patrol").await;
    other.follow("#held [name=confirm]").await;
    other.find("#held[hidden]").await;

    other.click("#ready").await;
    other.sees("#pointer", "You are ready").await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH, and `npm ci`"]
async fn a_turn_goes_through_review_on_pages_that_axe_finds_accessible() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = chromium.sign_in(&link_in(&server.banner)).await;
    let red = sit_down(&chromium, &server, &gm, "border-raid").await;
    gm.click("#vacate > summary").await;
    gm.click("#vacate [value=blue]").await;
    gm.follow("#vacate button:not([name])").await;
    gm.follow("a[href$='/manage']").await;
    gm.click("[name=review]").await;
    gm.follow("#options button").await;
    gm.audit().await;
    red.fill("#text", "red-1 move to Eastbridge").await;
    red.sees("#state", "Saved").await;
    red.click("#next").await;
    red.find("#menu h2").await;
    red.audit().await;

    gm.follow(".masthead nav a").await;
    gm.audit().await;
    run_the_turn(&gm).await;
    gm.follow("#review").await;
    gm.click("[name^=result] [value='win red']").await;
    gm.fill("[name='note.red']", "Fought on the kitchen table").await;
    gm.follow("[value=save]").await;
    gm.sees(".battle .state", "Ruled").await;
    gm.audit().await;
    gm.follow("[value=publish]").await;
    gm.follow("#publish button").await;

    red.reload().await;
    red.follow("a[href$='/reports/1']").await;
    red.sees(".report", "Fought on the kitchen table").await;
    red.follow(".tabs a[href$=battles]").await;
    red.find(".map .battle").await;
    for next in ["a[href$=messages]", "a[href$=rules]", "a[href$=settings]", "a.brand"] {
        red.audit().await;
        red.follow(next).await;
    }
    red.audit().await;
}

//! No click is lost or invented, on a slow line or a dead one.

use crate::{
    support::{Browser, Chromium, Folder, Serving, link_in},
    table::sit_down,
};

const ARMY: &str = ".map .counter[data-army=red-1]";
const DESTINATION: &str = ".place[data-place='13']";

async fn at_the_table(chromium: &Chromium, server: &Serving<'_>) -> Browser {
    let host = chromium.sign_in(&link_in(&server.banner)).await;
    sit_down(chromium, server, &host, "border-raid").await
}

/// Waits until red's orders on file are like this pattern, and ready or not.
async fn await_on_file(server: &Serving<'_>, like: &str, is_ready: bool) {
    let found = format!(
        "select from orders o join submissions s on s.id = submission where s.text like \
         '{like}' and ready = {is_ready}"
    );
    server.await_row(&found).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn on_a_slow_line_every_click_counts_once() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let red = at_the_table(&chromium, &server).await;
    chromium.slow_down(&red, 300).await;

    red.point_at(ARMY).await;
    red.point_at(DESTINATION).await;
    red.keys("n").await;
    red.sees("#menu h2", "red-2").await;
    red.point_twice_at("[data-order='red-2 patrol']").await;
    await_on_file(&server, "red-1 move to %\nred-2 patrol\n", false).await;

    red.find("#unsaved[hidden]").await;
    red.point_twice_at("#receipt [data-line='1'] .cancel").await;
    red.point_at(ARMY).await;
    red.point_at(DESTINATION).await;
    red.point_twice_at("#ready").await;
    await_on_file(&server, "red-2 patrol\nred-1 move to %", true).await;

    red.fill("#text", "red-1 patrol\nred-2 dance").await;
    red.sees("#state", "Saved").await;
    red.click("#ready").await;
    red.sees("#trouble", "A line is refused").await;
    await_on_file(&server, "%dance", false).await;
    red.click("#ready-anyway").await;
    await_on_file(&server, "%dance", true).await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn work_outlasts_a_dead_line_and_a_reload() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let red = at_the_table(&chromium, &server).await;

    chromium.cut_off(&red).await;
    red.fill("#text", "red-2 patrol").await;
    red.point_at(ARMY).await;
    red.point_at(DESTINATION).await;
    red.click("#ready").await;
    red.sees("#trouble", "will be sent again").await;
    red.sees("#waiting", "red-1 to 13").await;
    red.sees("#unsaved", "Not saved").await;
    assert!(!red.find("#pointer").await.text().await.unwrap().contains("moves to"));

    // The old page can send nothing more, so only what the tab has kept can get there.
    red.script("window.fetch = () => new Promise(() => {})").await;
    chromium.slow_down(&red, 0).await;
    red.reload().await;
    await_on_file(&server, "red-2 patrol\nred-1 move to %", true).await;
    red.sees("#state", "Ready").await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_click_that_is_refused_late_is_told_of_and_takes_its_undo_and_readiness_with_it() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let red = at_the_table(&chromium, &server).await;
    red.fill("#text", "red-2 patrol").await;
    red.sees("#state", "Saved").await;

    chromium.cut_off(&red).await;
    red.point_at(ARMY).await;
    red.point_at(".place[data-place='10']").await;
    red.click("#undo").await;
    red.point_at(ARMY).await;
    red.point_at(DESTINATION).await;
    red.click("#ready").await;
    chromium.slow_down(&red, 0).await;
    red.find("#unsaved[hidden]").await;
    red.sees("#refusals", "You are not marked ready").await;
    await_on_file(&server, "red-2 patrol\nred-1 move to %", false).await;
}

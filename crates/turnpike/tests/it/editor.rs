//! Making a world, in a real browser.

use std::time::Duration;

use turnpike_engine::{
    scenario::{Format, Scenario},
    view::View,
};
use turnpike_maps::{Atlas, samples};

use crate::{
    support::{Browser, Chromium, Folder, eventually, link_in},
    table::run_the_turn,
};

const TAB: &str = "\u{e004}";
const UNDO: &str = "\u{e009}z\u{e000}";
const REDO: &str = "\u{e009}y\u{e000}";

/// Until the server has saved and drawn every stroke.
async fn settle(gm: &Browser) {
    let is_dry = "return document.querySelector('#saved').textContent !== 'Saving…' && !!document.querySelector('.wet:empty')";
    eventually("the paint to dry", async || (gm.script(is_dry).await == true).then_some(())).await;
}

async fn take(gm: &Browser, tool: &str) {
    gm.click(&format!("[name=tool][value={tool}]")).await;
}

async fn drag(gm: &Browser, places: &[&str], aside: f64) {
    gm.script("window.scrollTo(0, 0)").await;
    let selectors =
        Vec::from_iter(places.iter().map(|place| format!(".place[data-place='{place}']")));
    gm.drag(&Vec::from_iter(selectors.iter().map(String::as_str)), aside).await;
    settle(gm).await;
}

async fn shows(gm: &Browser, place: &str, words: &str) {
    let title = format!(
        "return document.querySelector(`.place[data-place='{place}'] title`)?.textContent ?? ''"
    );
    eventually(words, async || gm.script(&title).await.as_str()?.contains(words).then_some(()))
        .await;
}

async fn open_editor(chromium: &Chromium, link: &str) -> Browser {
    let gm = chromium.sign_in(link).await;
    gm.follow("a[href='/new']").await;
    gm.follow("a[href='/editor']").await;
    // Its scripts are fetched after the page has loaded.
    gm.script("return import('/assets/editor/main.js').then(() => true)").await;
    gm
}

/// Another browser of the same person's.
async fn second_browser(chromium: &Chromium, first: &Browser) -> Browser {
    let editor = first.0.current_url().await.unwrap().join("/editor").unwrap();
    let second = chromium.open(editor.as_str()).await;
    for cookie in first.0.get_all_cookies().await.unwrap() {
        second.0.add_cookie(cookie).await.unwrap();
    }
    second.reload().await;
    second
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH, and `npm ci`"]
async fn a_river_country_is_drawn_from_blank_found_elsewhere_and_sailed() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = open_editor(&chromium, &link_in(&server.banner)).await;
    gm.click("#generate [value=waterways]").await;
    gm.fill("#generate [name=width]", "9").await;
    gm.fill("#generate [name=height]", "7").await;
    gm.click("#generate [value=blank]").await;

    take(&gm, "terrain").await;
    gm.click("[name=terrain][value=ocean]").await;
    drag(&gm, &["0107", "0207", "0307", "0407", "0507", "0607", "0707", "0807", "0907"], 0.0).await;
    gm.click("[name=terrain][value=forest]").await;
    drag(&gm, &["0701", "0704"], 0.0).await;
    shows(&gm, "0703", "forest").await;
    gm.keys(UNDO).await;
    shows(&gm, "0703", "prairie").await;
    gm.keys(REDO).await;
    shows(&gm, "0703", "forest").await;
    gm.audit().await;
    take(&gm, "river").await;
    drag(&gm, &["0401", "0403", "0406"], 30.0).await;
    take(&gm, "village").await;
    for (name, place) in [("Upton", "0402"), ("Weir", "0405")] {
        gm.fill("#name", name).await;
        drag(&gm, &[place], 0.0).await;
    }
    take(&gm, "start").await;
    drag(&gm, &["0402"], 0.0).await;
    gm.find("#faction").await.select_by_value("blue").await.unwrap();
    drag(&gm, &["0902"], 0.0).await;
    take(&gm, "look").await;
    drag(&gm, &["0405"], 0.0).await;
    gm.click("#place [data-path$='meeting_house\"]']").await;
    gm.audit().await;

    let gm = second_browser(&chromium, &gm).await;
    gm.follow("#worlds a").await;
    gm.find(".village[data-name=Weir]").await;
    chromium.make_a_phone_of(&gm).await;
    take(&gm, "terrain").await;
    gm.script("window.scrollTo(0, 200)").await;
    gm.audit().await;
    gm.follow("#start:enabled").await;
    gm.follow("main button.primary").await;
    let gm = second_browser(&chromium, &gm).await;
    gm.follow(".masthead a[href='/']").await;
    gm.follow("main a[href^='/seats/']").await;
    gm.follow("#start button").await;
    gm.follow("[data-faction=red] .heading button").await;
    let red = chromium.sign_in(&gm.value("#secret").await).await;
    gm.follow("main a[href^='/seats/']").await;
    red.fill("#text", "route Upton to Weir\nred-3 barge to Weir").await;
    red.click("button[value=save]").await;
    red.find("#unsaved[hidden]").await;
    gm.reload().await;
    gm.follow("#queue").await;
    gm.follow(".request [value=approve]").await;
    gm.follow(".masthead a[href^='/seats/']").await;
    run_the_turn(&gm).await;
    gm.follow("a[href$='/reports/1']").await;
    gm.sees(".report", "went by barge").await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH, and `npm ci`"]
async fn nothing_is_lost_to_a_slow_line_a_second_tab_or_a_roll_of_the_dice() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = open_editor(&chromium, &link_in(&server.banner)).await;
    let held = serde_json::json!(samples::ALL[0].toml);
    gm.script(&format!("localStorage.setItem('scenario', {held})")).await;
    gm.reload().await;
    gm.sees("h1", "Border raid").await;
    assert!(gm.script("return localStorage.getItem('scenario')").await.is_null());
    let stale = second_browser(&chromium, &gm).await;
    stale.follow("#worlds a").await;
    stale.find(".place").await;

    chromium.slow_down(&gm, 150).await;
    gm.click("#factions summary").await;
    gm.click("#factions input").await;
    gm.keys(&format!(" Minor{TAB}")).await;
    gm.sees("#saved", "Saved").await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    gm.keys(&format!("350{TAB}")).await;
    gm.click("#source summary").await;
    eventually("the treasury", async || {
        gm.value("#source textarea").await.contains("treasury = 350 ").then_some(())
    })
    .await;

    take(&stale, "clear").await;
    drag(&stale, &["1"], 0.0).await;
    stale.sees("#trouble", "another tab").await;

    gm.find("#source textarea").await.send_keys("# mine").await.unwrap();
    take(&gm, "fort").await;
    chromium.cut_off(&gm).await;
    gm.point_at(".place[data-place='13']").await;
    gm.sees("#trouble", "will be sent again").await;
    chromium.slow_down(&gm, 0).await;
    shows(&gm, "13", "fort held").await;
    assert!(gm.value("#source textarea").await.ends_with("# mine"));
    gm.click("#source [type=reset]").await;

    gm.click("#generate [value=roll]").await;
    gm.0.accept_alert().await.unwrap();
    gm.sees("h1", "The lands of").await;
    gm.click("#balance summary").await;
    gm.fill("#balance input", "2").await;
    gm.click("#balance button").await;
    gm.sees("#balance [role=status]", "After 2 of 2 games").await;
    gm.audit().await;
    gm.click("#undo").await;
    shows(&gm, "13", "fort held").await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH, and `npm ci`"]
async fn a_large_map_an_import_and_a_picture_can_each_be_worked_on() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = open_editor(&chromium, &link_in(&server.banner)).await;
    folder.write("vale.csv", "Woods,prairie,quag\nprairie,lake,prairie\n");
    folder.write("vale.png", vale());
    gm.click("#open summary").await;
    gm.fill("#open [name=files]", folder.path("vale.csv").to_str().unwrap()).await;
    gm.click("#open form > button").await;
    gm.find("[data-name=quag]").await.select_by_label("swamp").await.unwrap();
    gm.click("#open form > button").await;
    shows(&gm, "0101", "forest").await;
    gm.find("[data-name=woods]").await.select_by_label("jungle").await.unwrap();
    gm.click("#open form > button").await;
    shows(&gm, "0101", "jungle").await;
    gm.audit().await;

    gm.click("#generate summary").await;
    gm.click("#generate [value=waterways]").await;
    for side in ["width", "height"] {
        gm.fill(&format!("#generate [name={side}]"), "60").await;
    }
    gm.click("#generate [value=blank]").await;
    gm.0.accept_alert().await.unwrap();
    gm.find(".place[data-place='3030']").await;
    take(&gm, "terrain").await;
    gm.click("[data-zoom=all]").await;
    gm.sees(".far", "too far off").await;
    gm.point_at(".map > svg").await;
    gm.find(".place[data-place='3030']").await;

    gm.click("#generate summary").await;
    gm.click("#generate [value=half-step]").await;
    for side in ["width", "height"] {
        gm.fill(&format!("#generate [name={side}]"), "4").await;
    }
    gm.click("#generate [value=blank]").await;
    gm.sees("#size", "16 provinces").await;
    gm.click("#size summary").await;
    gm.click("#size button").await;
    gm.sees("#size", "0 provinces").await;
    gm.click("#picture summary").await;
    gm.fill("#picture [type=file]", folder.path("vale.png").to_str().unwrap()).await;
    gm.find(".backdrop").await;
    take(&gm, "province").await;
    for aside in [-150.0, 0.0, 150.0] {
        gm.drag(&[".map > svg"], aside).await;
        settle(&gm).await;
    }
    gm.sees("#size", "3 provinces").await;
    gm.audit().await;
}

/// Any picture will do, and a map of our own is at hand.
fn vale() -> Vec<u8> {
    let world = Scenario::load(samples::ALL[0].toml.as_bytes(), Format::Toml).unwrap().world;
    Atlas::of(world.setting()).postcard(&View::of_gm(&world), &[]).unwrap()
}

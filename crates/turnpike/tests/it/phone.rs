//! The play page by touch on a phone, in the dark theme, and by keyboard alone.

use fantoccini::key::Key;
use serde_json::json;

use crate::{
    support::{Chromium, Folder, link_in},
    table::sit_down,
};

/// The controls that are in view and smaller than a fingertip, and the fleets that are out of view.
const FAULTS: &str = "
    const box = (element) => element.getBoundingClientRect();
    const controls = [...document.querySelectorAll('button, summary, input, .button, nav a, .own .alone')];
    const isSmall = ({width, height}) => width > 0 && Math.min(width, height) < 43.5;
    const map = box(document.querySelector('.map'));
    const isOut = ({x, y, right, bottom}) => right < map.x || x > map.right || bottom < map.y || y > map.bottom;
    const fleets = [...document.querySelectorAll('.own.fleet')].slice(0, 1);
    const faults = [...controls.filter((one) => isSmall(box(one))), ...fleets.filter((one) => isOut(box(one)))];
    return faults.map((one) => one.outerHTML.slice(0, 90))";

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH, and `npm ci`"]
async fn a_turn_is_played_by_touch() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let host = chromium.sign_in(&link_in(&server.banner)).await;
    let red = sit_down(&chromium, &server, &host, "river-trade").await;
    chromium.make_a_phone_of(&red).await;
    red.find(".alone[style]").await;
    assert_eq!(red.script(FAULTS).await, json!([]));

    red.tap(".village[data-name=Elmstead] .reach").await;
    red.sees("#menu", "Recruit, with").await;
    red.tap("[aria-label='Add warriors']").await;
    red.sees("#menu", "ordered").await;
    assert_eq!(red.script(FAULTS).await, json!([]));
    red.audit().await;

    red.tap("#roll [data-army=red-1]").await;
    red.find(".hints .reachable").await;
    red.tap(".place[data-place='0303']").await;
    red.sees("#pointer", "red-1 ").await;
    red.tap("#roll [data-army=red-2]").await;
    red.tap("#sketch").await;
    red.tap(".village[data-name=Ashford] .reach").await;
    red.sees("#pointer", "Now the second").await;
    red.tap("#ready").await;
    red.sees("#state", "Ready").await;
    red.follow("#try").await;
    red.sees(".report", "red-1").await;
    red.audit().await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn an_army_is_moved_by_keyboard() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let host = chromium.sign_in(&link_in(&server.banner)).await;
    let red = sit_down(&chromium, &server, &host, "border-raid").await;
    red.keys("n").await;
    red.find("#menu h2:focus").await;
    for target in ["[data-part=reach] summary", "[data-place]"] {
        while red.script(&format!("return document.activeElement.matches('#menu {target}')")).await
            == false
        {
            red.keys(&Key::Tab.to_string()).await;
        }
        red.keys(&Key::Enter.to_string()).await;
    }
    red.sees("#roll [data-army=red-1]", "It moves to").await;
    red.find("#next:focus").await;
}

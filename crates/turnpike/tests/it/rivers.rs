//! The life of a chain of barge routes, in a real browser.

use crate::support::{Browser, Chromium, Folder, link_in};

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_route_is_proposed_approved_sailed_and_lost() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = chromium.sign_in(&link_in(&server.banner)).await;
    gm.follow("a[href='/new']").await;
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../config/first-edition/river-trade.toml");
    gm.fill("[name=files]", std::fs::canonicalize(file).unwrap().to_str().unwrap()).await;
    gm.follow("main button.primary").await;
    // Blue gives no orders, and the computer must not step in and spoil red's plans.
    server.sql(r#"update campaigns set options = options || '{"cover_after": null}'"#).await;
    gm.follow("#start button").await;
    gm.follow("[data-faction=red] .heading button").await;
    let red = chromium.sign_in(&gm.value("#secret").await).await;
    gm.follow("main a[href^='/seats/']").await;

    // Newhaven is on the lake's north shore, which makes Millbrook the middle of a longer chain.
    play(&red, &gm, "red-4 move to 0705").await;
    play(&red, &gm, "red-4 found village Newhaven side S").await;
    play(&red, &gm, "red-4 build meeting house").await;

    propose_on_the_map(&red).await;
    save(&red).await;
    red.sees("#requests .state", "Waiting").await;
    gm.reload().await;
    gm.follow("#queue").await;
    let request = ".request[data-faction=red]";
    gm.sees(request, "from Millbrook to Newhaven").await;
    gm.find(&format!("{request} svg .proposal")).await;
    gm.fill(&format!("{request} [name=note]"), "Mind the reeds").await;
    gm.follow(&format!("{request} [value=approve]")).await;
    gm.follow(".masthead a[href^='/seats/']").await;
    red.reload().await;
    red.sees("#requests", "Mind the reeds").await;

    let proposal = red.value("#text").await;
    play(&red, &gm, &format!("{proposal}red-1 barge to Newhaven")).await;
    red.follow("a[href$='/reports/4']").await;
    red.sees(".report", "went by barge").await;
    red.follow(".masthead a[href^='/seats/']").await;

    play(&red, &gm, "red-5 move to 0606").await;
    play(&red, &gm, "red-5 raze village").await;
    red.follow("a[href$='/reports/6']").await;
    for news in [
        "from Elmstead to Millbrook",
        "from Millbrook to Newhaven",
        "is stranded at Newhaven",
        "needs a new route",
    ] {
        red.sees(".report", news).await;
    }
}

async fn propose_on_the_map(red: &Browser) {
    red.fill("#text", "").await;
    red.click("[data-zoom=all]").await;
    red.click("#sketch").await;
    for village in ["Millbrook", "Newhaven"] {
        red.point_at(&format!(".village[data-name={village}] .reach")).await;
    }
    red.sees("#receipt .accepted", "from Millbrook to Newhaven as red-r1, at a cost of 2.").await;
    red.point_at(".water[data-side='0808/N'], .water[data-side='0807/S']").await;
    red.sees("#receipt .accepted", "at a cost of 12.").await;
    red.find(".map .orders .proposal").await;
}

async fn save(player: &Browser) {
    player.click("button[value=save]").await;
    player.find("#unsaved[hidden]").await;
    player.reload().await;
}

/// Leaves both at their own pages, in the next turn.
async fn play(player: &Browser, gm: &Browser, orders: &str) {
    player.fill("#text", orders).await;
    save(player).await;
    gm.click("#run > summary").await;
    gm.follow("#run button").await;
    player.reload().await;
}

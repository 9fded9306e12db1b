//! A club's turn in real browsers, on a slow line and with every button pressed twice.

use serde_json::json;

use crate::support::{Browser, Chromium, Folder, link_in};

const PLAN: &str = "Meet me at Kingsmeet";

async fn over_a_slow_line(chromium: &Chromium, link: &str) -> Browser {
    let browser = chromium.open(link).await;
    chromium.slow_down(&browser, 200).await;
    browser.double_click("main button").await;
    browser
}

async fn order(player: &Browser, orders: &str) {
    player.fill("#text", orders).await;
    player.sees("#state", "Saved").await;
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH, and `npm ci`"]
async fn two_team_mates_fight_one_ruled_battle_and_a_despatch_is_captured() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    // The sample some turns on: both of the League's corps have come up to the Crown's at
    // Kingsmeet.
    let mut world: serde_json::Value =
        toml::from_str(include_str!("../../../../config/samples/two-roads.toml")).unwrap();
    for (army, spot) in
        [("red-1", "7-5"), ("gold-1", "7-9"), ("blue-1", "7-7"), ("blue-2", "14-14")]
    {
        world["armies"][army]["at"] = json!("E4");
        world["armies"][army]["spot"] = json!(spot);
    }
    world["places"]["E4"] = json!({"name": "Kingsmeet", "owner": "blue"});
    world["rules"]["courier_risk"] = json!(100);
    server.create(json!({"scenario": world, "options": {"review": true}})).await;

    let gm = over_a_slow_line(&chromium, &link_in(&server.banner)).await;
    gm.double_click("[action='/campaigns/two-roads/gm'] button").await;
    let mut players = Vec::new();
    for faction in ["red", "gold", "blue"] {
        gm.double_click(&format!("[data-faction={faction}] .heading button")).await;
        players.push(over_a_slow_line(&chromium, &gm.value("#secret").await).await);
        gm.follow("main a[href^='/seats/']").await;
    }
    let [red, gold, blue] = &players[..] else { unreachable!() };

    red.sees("#briefing", "Take Norbury").await;
    order(red, "First Corps attack blue-1").await;
    order(gold, "Second Corps attack blue-1").await;
    red.follow("a[href$=messages]").await;
    red.click("[name=to][value=gold]").await;
    red.fill("[name=text]", PLAN).await;
    red.double_click("main button.primary").await;
    assert_eq!(server.sql("select from messages").await, 1);

    gm.click("#run > summary").await;
    gm.double_click("#run button").await;
    gm.follow("#review").await;
    gm.sees(".battle", "Second Corps").await;
    gm.double_click("[value^=send]").await;
    gold.reload().await;
    gold.follow(".sheet-sent a").await;
    gold.sees(".sheet-sides", "First Corps").await;
    gold.audit().await;

    gm.click("[name^=result] [value^='win red '], [name^=result] [value^='win gold ']").await;
    gm.fill("[name$='.blue-1.infantry']", "15").await;
    gm.fill("[name='note.gold']", "Your guns won the day").await;
    gm.double_click("[value=publish]").await;
    gm.sees("#publish", "Ruled").await;
    gm.double_click("#publish button").await;

    for (player, news) in [(gold, "Your guns won the day"), (blue, PLAN), (blue, "25 infantry")] {
        player.follow(".masthead a[href^='/seats/']").await;
        player.follow("a[href$='/reports/1']").await;
        player.sees(".report", news).await;
    }
    gold.follow("a[href$=messages]").await;
    gold.sees("main", "There are no messages yet").await;
}

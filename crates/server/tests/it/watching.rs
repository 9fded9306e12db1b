//! Public campaigns.

use serde_json::json;

use crate::support::{TestApp, assert_has, assert_lacks, scenario};

#[tokio::test]
async fn a_campaign_is_private_until_its_gm_says_otherwise() {
    let app = TestApp::start().await;
    let (game, stranger) = (app.game().await, app.browser());
    game.gm.put("/joining", json!({"factions": ["blue"]})).await.expect(200);
    for path in ["", "/window?x=0&y=0&width=9&height=9", "/squares/1"] {
        stranger.get(&format!("/watch/long-road{path}")).await.expect(404);
    }
    for path in ["", "/map", "/turns/0/report"] {
        app.api().get(&format!("/public/long-road{path}")).await.problem(404);
    }
    assert_lacks(&stranger.get("/").await.text, "Long road");

    game.gm.put("/options", json!({"public": true})).await.expect(200);
    assert_has(&stranger.get("/").await.text, "Free: Bluewater");
    game.gm.delete("").await.expect(200);
    assert!(app.api().list("/public").await.is_empty());
    stranger.get("/watch/long-road").await.expect(404);
}

#[tokio::test]
async fn a_flood_is_refused_the_list_but_not_the_way_in() {
    let app = TestApp::start().await;
    app.game_with(json!({"options": {"public": true}})).await;
    assert_has(&app.browser().get("/").await.text, "Long road");

    app.sql("update tallies set count = 1200").await;
    app.api().get("/public").await.problem(429);
    assert_lacks(&app.browser().get("/").await.expect(200).text, "Long road");
}

#[tokio::test]
async fn a_spectator_sees_no_army_until_the_end_and_then_every_step() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"public": true}})).await;
    game.red.put("/turns/1/orders", "r1 move to Oxley").await.expect(200);
    game.run().await;
    game.red.put("/turns/2/ready", json!({"ready": true})).await.expect(200);
    let (stranger, public) =
        (app.browser().under("/watch/long-road"), app.api().under("/api/v1/public/long-road"));
    for text in [stranger.get("").await.expect(200).text, public.get("/map").await.expect(200).text]
    {
        assert_has(&text, "Stonehaven");
        assert_lacks(&text, "data-army");
    }
    assert_has(&stranger.get("").await.text, "Ready");
    stranger.get("?turn=1").await.expect(409);
    public.get("/turns/1/report").await.problem(409);

    game.gm.post("/turns/2/end", json!({"winners": []})).await.expect(200);
    for query in ["", "?turn=1", "?turn=1&phase=first-wave", "?turn=2"] {
        let page = stranger.get(query).await.expect(200).text;
        ["data-army=\"r1\"", "data-army=\"b1\""]
            .into_iter()
            .for_each(|army| assert_has(&page, army));
    }
    assert_has(&public.get("/turns/1/report").await.expect(200).text, "Oxley");
}

/// Two worlds that differ only in what some faction doesn't know must look the same.
#[tokio::test]
async fn the_public_map_shows_nothing_that_any_faction_is_kept_from() {
    let app = TestApp::start().await;
    let map = async |scenario| {
        let game = app.game_with(json!({"scenario": scenario, "options": {"public": true}})).await;
        app.api().get(&format!("/public/{}/map", game.id)).await
    };
    let plain = app.host().read("/samples/river-trade?edition=2").await;
    let mut other = plain.clone();
    other["factions"]["red"]["victory"] = json!({"hold": [other["armies"]["blue-1"]["at"]]});
    (other["armies"], other["routes"]) = (json!({"red-1": other["armies"]["red-1"]}), json!({}));
    let [plain, other] = [plain, other].map(|mut world| {
        world["rules"]["fog"] = json!("armies");
        world
    });
    let plain = map(plain).await.expect(200).text;
    assert_lacks(&plain, "pays");
    assert_eq!(plain, map(other).await.expect(200).text);

    let mut world = scenario();
    world["rules"]["fog"] = json!("explored");
    assert_has(&map(world.clone()).await.problem(404), "secret");
    world["rules"]["fog"] = json!("none");
    assert_has(&map(world).await.expect(200).text, "data-army=\"r1\"");
}

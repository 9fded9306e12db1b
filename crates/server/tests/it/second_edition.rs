//! Supply and trade through the server's doors.

use serde_json::json;

use crate::support::{Form, Game, TestApp, assert_has, assert_lacks};

async fn river_trade(app: &TestApp) -> Game {
    app.game_with(json!({"sample": "river-trade", "edition": 2})).await
}

#[tokio::test]
async fn a_sample_is_the_first_editions_unless_the_second_is_asked_for() {
    let app = TestApp::start().await;
    let edition = async |query: &str| {
        app.host().read(&format!("/samples/iron-road{query}")).await["rules"]["edition"].clone()
    };
    assert_eq!([edition("").await, edition("?edition=2").await], [json!(null), json!(2)]);
    app.host().get("/samples/iron-road?edition=3").await.expect(400);
    let misplaced = json!({"scenario": crate::support::scenario(), "edition": 2});
    assert_has(&app.host().post("/campaigns", misplaced).await.problem(422), "rules.edition");
}

#[tokio::test]
async fn a_player_is_warned_of_hunger_and_shown_the_rules_in_force() {
    let app = TestApp::start().await;
    let game = river_trade(&app).await;
    game.red.put("/turns/1/orders", "red-2 travel to 1005").await.expect(200);
    let page = app.player_page(&game, "red").await;
    assert_has(&page.get("").await.expect(200).text, "Short of food:");
    let rules = page.get("/rules").await.expect(200).text;
    ["id=\"P3\"", "at most 9", "Forage", "wares go by water"]
        .iter()
        .for_each(|words| assert_has(&rules.replace('\n', " "), words));
    let first =
        app.player_page(&app.game().await, "red").await.get("/rules").await.expect(200).text;
    ["Provisions", "Markets", "Forage", "party"]
        .iter()
        .for_each(|words| assert_lacks(&first, words));
}

#[tokio::test]
async fn the_gm_sets_a_treasury_a_store_and_a_village() {
    let app = TestApp::start().await;
    let game = river_trade(&app).await;
    let desk = app.desk(&game).await;
    for form in [
        &[("kind", "set-treasury"), ("faction", "red"), ("amount", "777")][..],
        &[("kind", "set-store"), ("at", "Ashford"), ("goods", "3 food, 40 Iron")],
        &[
            ("kind", "set-village"),
            ("village", "oakley"),
            ("owner", "red"),
            ("meeting_house", "true"),
        ],
        &[
            ("kind", "set-village"),
            ("village", "millbrook"),
            ("owner", ""),
            ("meeting_house", "false"),
        ],
    ] {
        desk.submit("/adjust", Form(&[form, &[("turn", "1")]].concat())).await;
    }
    let page = app.player_page(&game, "red").await.get("").await.expect(200).text;
    for words in [">777</dd>", "has 40 iron and 3 food", "Oakley (oakley): village of Redbank"] {
        assert_has(&page, words);
    }
    assert_lacks(&app.player_page(&game, "blue").await.get("").await.expect(200).text, "40 iron");
}

//! A club's campaign: teams, despatches, and battles that are fought on a table.

use serde_json::{Value, json};

use crate::{
    history::verified,
    support::{Form, Game, TestApp, assert_has, assert_lacks, scenario},
};

const PLAN: &str = "We march at dawn";

/// Red, at 1, and gold, at 3, are a team, with blue at 2 between them.
async fn club(app: &TestApp, rules: Value) -> Game {
    let mut world = scenario();
    world["rules"] = rules;
    for (key, value) in [("preset", json!("half-step")), ("edition", json!(2))] {
        world["rules"][key] = value;
    }
    world["factions"]["red"]["team"] = json!("West");
    world["factions"]["gold"] = json!({"name": "Goldcrest", "team": "West"});
    world["armies"]["g1"] = world["armies"]["r1"].clone();
    for (army, faction, at) in [("r1", "red", "1"), ("b1", "blue", "2"), ("g1", "gold", "3")] {
        world["places"][at]["owner"] = json!(faction);
        world["armies"][army]["faction"] = json!(faction);
        world["armies"][army]["at"] = json!(at);
    }
    world["armies"]["r1"]["name"] = json!("Old Guard");
    app.mailed_game(json!({"scenario": world, "options": {"review": true}})).await
}

impl Game {
    async fn publish(&self) {
        self.gm.post(&format!("/turns/{}/publish", self.turn().await), ()).await.expect(200);
    }

    /// Both of the team attack blue. Returns the battle's id.
    async fn join_battle(&self, app: &TestApp) -> String {
        self.red.put("/turns/1/orders", "Old Guard move to 2").await.expect(200);
        let orders =
            [("turn", "1"), ("revision", "0"), ("text", "g1 move to 2"), ("button", "save")];
        app.player_page(self, "gold").await.submit("/orders", Form(&orders)).await;
        self.run().await;
        let battles = self.gm.read("/turns/1/review").await["battles"].clone();
        assert_eq!(battles.as_array().unwrap().len(), 1);
        battles[0]["id"].as_str().unwrap().to_owned()
    }
}

#[tokio::test]
async fn a_despatch_comes_with_a_later_report_and_says_when_it_was_written() {
    let app = TestApp::start().await;
    let game = club(&app, json!({"couriers": 1, "courier_risk": 0})).await;
    let gold = app.player_page(&game, "gold").await;
    assert_has(&gold.get("/messages").await.text, "the GM reads");
    game.red.post("/messages", json!({"to": "gold", "text": PLAN})).await.expect(201);
    assert_eq!(game.gm.list("/messages").await[0]["text"], PLAN);
    for _ in 0..2 {
        assert_lacks(&gold.get("/messages").await.text, PLAN);
        game.run().await;
        game.publish().await;
    }
    assert_has(&gold.get("/messages").await.text, PLAN);
    let report = gold.get("/reports/2").await.text;
    assert_has(&report, PLAN);
    assert_has(&report, "written in turn 1");
    assert_lacks(&game.blue.get("/turns/2/report").await.text, PLAN);
}

#[tokio::test]
async fn a_captor_reads_a_despatch_and_neither_end_is_told() {
    let app = TestApp::start().await;
    let game = club(&app, json!({"couriers": 2, "courier_risk": 100})).await;
    let gold = app.player_page(&game, "gold").await;
    game.red.post("/messages", json!({"to": "gold", "text": PLAN})).await.expect(201);
    let as_sent = game.red.list("/messages").await;
    game.run().await;
    app.take_mail().await;
    game.publish().await;

    assert_has(&app.take_one("blue@example.org", "turn 1 report").await.text, PLAN);
    assert_eq!(game.blue.list("/messages").await[0]["text"], PLAN);
    assert_eq!(game.red.list("/messages").await, as_sent);
    assert_lacks(&game.red.get("/turns/1/report").await.text, "\"kind\":\"despatch");
    for page in ["/messages", "/reports/1", "/log"] {
        assert_lacks(&gold.get(page).await.expect(200).text, PLAN);
    }
    verified(&game.gm.post("/export", ()).await.text).unwrap();

    game.gm.post("/turns/2/rollback", json!({"to": 1})).await.expect(200);
    assert_eq!(game.gm.list("/messages").await[0]["fate"], "riding");
}

#[tokio::test]
async fn a_despatch_on_its_way_survives_a_move_to_another_server() {
    let (old, new) = (TestApp::start().await, TestApp::start().await);
    let game = club(&old, json!({"couriers": 1, "courier_risk": 0})).await;
    game.red.post("/messages", json!({"to": "gold", "text": PLAN})).await.expect(201);
    game.run().await;
    game.publish().await;
    new.host().post("/archives", &*game.gm.post("/export", ()).await.text).await.expect(201);
    let gm = new.gm_of(&game.id).await;
    for step in ["run", "publish"] {
        gm.post(&format!("/turns/2/{step}"), ()).await.expect(200);
    }
    assert_has(&gm.get("/turns/2/report?as=gold").await.expect(200).text, PLAN);
}

#[tokio::test]
async fn a_side_gets_its_part_of_a_battle_once_the_gm_sends_it() {
    let app = TestApp::start().await;
    let game = club(&app, json!({})).await;
    let battle = game.join_battle(&app).await;
    let (sheet, page) = (format!("/turns/1/battles/{battle}"), format!("/battles/{battle}"));
    game.blue.get(&sheet).await.problem(404);

    let whole = app.desk(&game).await.get(&page).await.expect(200).text;
    for part in ["Old Guard", "Goldcrest", "Bluewater", "Ashford", "Westbridge", "<svg"] {
        assert_has(&whole, part);
    }
    game.gm.post(&format!("{sheet}/send"), ()).await.expect(204);
    let gold = app.player_page(&game, "gold").await;
    assert_has(&gold.get("").await.text, &page);
    assert_has(&gold.get(&page).await.expect(200).text, "Old Guard");
    assert_lacks(&game.blue.get(&sheet).await.expect(200).text, "winner");
}

#[tokio::test]
async fn one_form_saves_a_ruling_and_every_note_whichever_button_is_pressed() {
    let app = TestApp::start().await;
    let game = club(&app, json!({})).await;
    let (battle, desk) = (game.join_battle(&app).await, app.desk(&game).await);
    let form = [
        ("turn", "1"),
        (&*format!("result.{battle}"), "draw"),
        (&*format!("lost.{battle}.r1.archer"), "4"),
        ("note.red", "A hard day.\r\n\r\nA cold night."),
        ("note.blue", "You held."),
        ("button", "publish"),
    ];
    assert_has(&desk.submit("/review", Form(&form)).await, "2 reports have a note");
    desk.submit("/review", Form(&[("turn", "1")])).await;

    assert_eq!(game.red.read("/turns/1/report").await["note"], "A hard day.\n\nA cold night.");
    let told = game.red.get("/turns/1/report?format=text").await.text;
    assert_has(&told, "draw");
    assert_has(&told, "6 archer");
    assert_eq!(game.blue.read("/turns/1/report").await["note"], "You held.");
}

#[tokio::test]
async fn the_gm_is_warned_of_a_winner_with_no_soldier_left() {
    let app = TestApp::start().await;
    let game = club(&app, json!({})).await;
    let ruling = format!("/turns/1/battles/{}/ruling", game.join_battle(&app).await);
    game.gm.put(&ruling, json!({"winner": "blue", "losses": {"blue": 11}})).await.expect(204);
    assert_has(&app.desk(&game).await.get("/review/publish").await.text, "no soldier left");
}

#[tokio::test]
async fn an_edit_in_review_changes_what_the_turn_leaves_and_can_be_withdrawn() {
    let app = TestApp::start().await;
    let game = club(&app, json!({})).await;
    let ruling = format!("/turns/1/battles/{}/ruling", game.join_battle(&app).await);
    game.gm.put(&ruling, json!({"winner": "gold", "retreat_to": "Millbrook"})).await.expect(204);
    app.take_mail().await;
    let rename = json!({"kind": "name-army", "army": "b1", "name": "The Remnant"});
    game.gm.post("/turns/1/edits", rename).await.expect(201);
    let removal =
        game.gm.post("/turns/1/edits", json!({"kind": "remove-army", "army": "r1"})).await;
    game.gm
        .delete(&format!("/turns/1/edits/{}", removal.expect(201).json()["id"]))
        .await
        .expect(204);
    assert!(app.take_mail().await.is_empty());

    game.publish().await;
    assert_has(&game.blue.get("/turns/1/report?format=text").await.text, "The Remnant");
    game.red.put("/turns/2/orders", "r1 patrol").await.expect(200);
    game.run().await;
    game.publish().await;
    verified(&game.gm.post("/export", ()).await.text).unwrap();
}

#[tokio::test]
async fn no_page_shows_a_team_mate_s_distant_army_without_shared_sight() {
    let app = TestApp::start().await;
    let game = club(&app, json!({"shared_sight": false})).await;
    game.run().await;
    game.publish().await;
    let gold = app.player_page(&game, "gold").await;
    for page in ["", "/reports/0", "/reports/1", "/downloads/map.svg", "/messages", "/log"] {
        assert_lacks(&gold.get(page).await.expect(200).text, "Old Guard");
    }
    assert_has(&game.blue.get("/turns/1/report").await.text, "Old Guard");
}

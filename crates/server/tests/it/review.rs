//! The GM's hand: previews, edits and review.

use serde_json::json;

use crate::support::{Form, TestApp, assert_has, assert_lacks, scenario};

#[tokio::test]
async fn a_preview_stores_nothing() {
    let app = TestApp::start().await;
    let game = app.game().await;
    game.red.put("/turns/1/orders", "r1 move to 2").await.expect(200);
    assert_has(&game.gm.get("/turns/1/preview?format=text").await.expect(200).text, "Oxley");
    assert_lacks(&game.gm.get("/turns/1/preview?as=blue").await.expect(200).text, "r1");
    assert_eq!((game.turn().await, app.sql("select from reports").await), (1, 3));
}

#[tokio::test]
async fn a_ruling_in_review_changes_one_battle_and_nothing_is_sent_until_it_is_published() {
    let (app, mut world) = (TestApp::start().await, scenario());
    for (army, like, at) in [("r1", "r1", 3), ("b1", "b1", 4), ("r2", "r1", 1), ("b2", "b1", 2)] {
        world["armies"][army] = world["armies"][like].clone();
        world["armies"][army]["at"] = json!(at);
    }
    world["places"]["2"]["owner"] = json!("blue");
    let game = app.mailed_game(json!({"scenario": world, "options": {"review": true}})).await;
    game.red.put("/turns/1/orders", "r1 move to 4\nr2 move to 2").await.expect(200);
    app.take_mail().await;
    game.run().await;
    app.take_one("gm@example.org", "waits for your review").await;
    game.red.get("/turns/1/report").await.problem(404);
    game.red.put("/turns/1/orders", "r1 patrol").await.problem(409);

    let before = game.gm.read("/turns/1/review").await["battles"].clone();
    let battle = format!("/turns/1/battles/{}", before[0]["id"].as_str().unwrap());
    game.gm.post(&format!("{battle}/send"), ()).await.expect(204);
    assert_has(&app.take_one("blue@example.org", "order of battle").await.text, "archer");
    let winner = if before[0]["winner"] == "red" { "blue" } else { "red" };
    for losses in
        [json!({"red": 99}), json!({"nobody": {}}), json!({"red\0": {}}), json!({"red": {"\0": 0}})]
    {
        game.gm
            .put(&format!("{battle}/ruling"), json!({"winner": winner, "losses": losses}))
            .await
            .problem(422);
    }
    for losses in
        [json!({"red": {}}), json!({"“Red”": {"'Archer' ": 1}}), json!({"red": 1, "RED": 2})]
    {
        game.gm
            .put(&format!("{battle}/ruling"), json!({"winner": winner, "losses": losses}))
            .await
            .expect(204);
        game.gm.get("/turns/1/review").await.expect(200);
    }
    game.gm
        .put(&format!("{battle}/ruling"), json!({"winner": winner, "losses": {"red": 3}}))
        .await
        .expect(204);
    game.gm.put("/turns/1/notes/red", json!({"note": "Well fought"})).await.expect(204);
    game.gm.post("/turns/1/publish", ()).await.expect(200);

    let battles = game.events(1, "battle").await;
    assert_eq!(
        (&battles[0]["winner"], &battles[1]["rounds"]),
        (&json!(winner), &before[1]["rounds"])
    );
    assert_eq!(game.red.read("/turns/1/report").await["note"], "Well fought");
    assert_lacks(&game.blue.get("/turns/1/report").await.text, "Well fought");
}

#[tokio::test]
async fn an_edit_is_checked_logged_and_told_only_to_those_it_affects() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let desk = app.desk(&game).await;
    game.red.put("/turns/1/ready", json!({"ready": true})).await.expect(200);
    app.take_mail().await;
    assert_has(
        &game
            .gm
            .post("/turns/1/edits", json!({"kind": "move-army", "army": "r1", "to": "Oxly"}))
            .await
            .problem(422),
        "Oxley",
    );

    let troops = [
        ("turn", "1"),
        ("kind", "set-troops"),
        ("army", "r1"),
        ("commander", ""),
        ("troops", "7 archer"),
    ];
    assert_has(&desk.submit("/adjust", Form(&troops)).await, "Changed this turn");
    assert_eq!(
        Vec::from_iter(app.take_mail().await.into_iter().map(|mail| mail.to)),
        ["red@example.org"]
    );
    assert_lacks(&game.blue.get("/log").await.text, "r1");
    assert_eq!(game.red.read("").await["orders"], "no-orders");
    game.run().await;
    assert_has(&game.red.get("/turns/1/report?format=text").await.text, "7 archer");
}

#[tokio::test]
async fn every_form_for_an_edit_makes_its_edit() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"sample": "river-trade"})).await;
    let desk = app.desk(&game).await;
    for fields in [
        "move-army&army=red-4&to=0705&inside=false",
        "add-army&faction=red&at=0705&commander=&troops=3+warrior",
        "grant-bonus&army=red-1&points=4",
        "set-owner&at=0705&owner=",
        "set-weather&at=&heat=-1&snow=true",
        "add-village&name=Newhaven&faction=red&at=0705&side=S",
        "remove-village&village=newhaven",
        "remove-army&army=red-4",
        "add-faction&id=green&name=&at=",
    ] {
        let form = desk.with_header("content-type", "application/x-www-form-urlencoded");
        form.post("/adjust", &*format!("turn=1&confirmed=true&kind={fields}")).await.expect(303);
    }
    assert_eq!(game.gm.list("/turns/1/edits").await.len(), 9);
}

#[tokio::test]
async fn an_edit_does_what_it_says_or_is_refused() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"sample": "river-trade"})).await;
    let edit = async |edit| game.gm.post("/turns/1/edits", edit).await;
    let twin = json!({"kind": "add-village", "name": "ashford", "faction": "red", "at": "0705"});
    assert_has(&edit(twin).await.problem(422), "another name");
    assert_has(
        &edit(json!({"kind": "add-faction", "id": "green", "at": "Ashford"})).await.problem(422),
        "no free land",
    );

    let land = edit(json!({"kind": "set-owner", "at": "Elmstead", "owner": "blue"})).await;
    assert_has(land.expect(201).json()["summary"].as_str().unwrap(), "Elmstead stays");
}

#[tokio::test]
async fn the_form_for_an_army_s_troops_starts_with_those_that_it_has() {
    let app = TestApp::start().await;
    let page = app.desk(&app.game().await).await.get("/adjust?army=r1").await.expect(200).text;
    assert_has(&page, r#"value="captain""#);
    assert_has(&page, r#"value="10 archer""#);
}

//! One link to a campaign's free seats.

use serde_json::{Value, json};

use crate::support::{Caller, Form, Game, TestApp, assert_has, assert_lacks};

/// Returns the link's path.
async fn free(game: &Game, seats: Value) -> String {
    let url = game.gm.put("/joining", seats).await.expect(200).json()["url"].take();
    format!("/join/{}", url.as_str().unwrap().rsplit('/').next().unwrap())
}

/// Returns the link that is mailed.
async fn ask(app: &TestApp, path: &str, faction: &str, email: &str) -> String {
    let form = [("faction", faction), ("email", email), ("player", "Buy my wares")];
    assert_has(&app.browser().post(path, Form(&form)).await.expect(200).text, "Check your mail");
    let mail = app.take_one(email, "confirm your address").await;
    assert_lacks(&mail.raw, "wares");
    mail.link().to_owned()
}

async fn join(app: &TestApp, path: &str, faction: &str, email: &str) -> Caller {
    app.follow(&ask(app, path, faction, email).await).await
}

#[tokio::test]
async fn the_first_to_prove_an_address_gets_a_seat_and_the_last_seat_starts_the_campaign() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"start": false})).await;
    let path =
        free(&game, json!({"factions": ["red", "Bluewater"], "start_when_full": true})).await;
    let slow = ask(&app, &path, "red", "slow@example.org").await;
    assert!(game.gm.read("").await["seats"]["red"]["email"].is_null());

    let quick = join(&app, &path, "red", "quick@example.org").await;
    assert_has(&quick.get("").await.expect(200).text, "Redmarch");
    game.red.get("").await.problem(401);
    let twice = [("faction", "blue"), ("email", "quick@example.org"), ("player", "")];
    assert_has(
        &quick.under("").post(&path, Form(&twice)).await.expect(409).text,
        "has a seat in this campaign",
    );

    let slow = app.follow(&slow).await;
    assert_has(&slow.get("").await.text, "can no longer be had");
    assert_eq!(game.gm.read("").await["started"], false);
    let again = [("faction", "blue"), ("email", "slow@example.org"), ("player", "")];
    assert_has(&slow.under("").submit(&path, Form(&again)).await, "Bluewater");
    assert_eq!(game.gm.read("").await["started"], true);
    app.take_one("quick@example.org", "opening").await;
}

#[tokio::test]
async fn a_gm_vets_those_who_ask_for_an_abandoned_seat() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let path = free(&game, json!({"factions": ["blue"], "vetted": true})).await;
    ask(&app, &path, "blue", "unproved@example.org").await;
    for name in ["first", "second", "third"] {
        let waiting = join(&app, &path, "blue", &format!("{name}@example.org")).await;
        assert_has(&waiting.get("").await.text, "when the GM has decided");
    }
    app.take_one("gm@example.org", "asks to join").await;
    game.blue.get("").await.expect(200);
    let asked = game.gm.read("/joining").await["applications"].take();
    assert_eq!(asked.as_array().unwrap().len(), 3);

    game.gm.post(&format!("/applications/{}/decline", asked[0]["id"]), ()).await.expect(204);
    assert_has(&app.take_one("first@example.org", "your request").await.text, "turned down");
    app.game()
        .await
        .gm
        .post(&format!("/applications/{}/accept", asked[1]["id"]), ())
        .await
        .problem(404);
    game.gm.post(&format!("/applications/{}/accept", asked[1]["id"]), ()).await.expect(204);
    let mail = app.take_mail().await;
    for (to, subject) in
        [("blue", "no longer have a seat"), ("second", "opening"), ("third", "your request")]
    {
        assert!(
            mail.iter().any(|one| one.to.starts_with(to) && one.subject.contains(subject)),
            "{to}"
        );
    }
    game.blue.get("").await.problem(401);
    assert_has(&app.browser().get(&path).await.text, "No seat is free");
}

#[tokio::test]
async fn an_ended_link_lets_nobody_in_even_with_a_letter_in_hand() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let path = free(&game, json!({"factions": ["blue"]})).await;
    let link = ask(&app, &path, "blue", "late@example.org").await;
    app.api().post(&path, json!({"faction": "red", "email": "a@example.org"})).await.problem(409);
    game.gm.delete("/joining").await.expect(204);
    app.api().get(&path).await.problem(404);
    free(&game, json!({"factions": ["blue"]})).await;
    app.follow(&link).await;
    assert_eq!(app.sql("select from seats where email is not null").await, 0);
}

#[tokio::test]
async fn strangers_can_have_only_a_few_letters_sent() {
    let app = TestApp::with(|settings| settings.behind_proxy = true).await;
    let path = free(&app.game().await, json!({"factions": ["red"]})).await;
    let ask = async |client: u32, email: String| {
        let stranger = app.api().with_header("x-forwarded-for", &format!("192.0.2.{client}"));
        stranger.post(&path, json!({"faction": "red", "email": email})).await.status
    };
    for n in 0..5 {
        assert_eq!(ask(n, format!("victim+{n}@example.org")).await, if n < 3 { 202 } else { 429 });
    }
    for n in 5..70 {
        ask(n, format!("{n}@example.org")).await;
    }
    let letters = app.take_mail().await;
    assert_eq!(letters.len(), 50);
    // One who did ask still gets in.
    app.follow(letters[10].link()).await;
    assert_eq!(app.sql("select from seats where email is not null").await, 1);
}

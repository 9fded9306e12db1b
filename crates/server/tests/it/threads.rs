//! Messages in threads, and what is unread.

use serde_json::json;

use crate::support::{Form, TestApp, assert_has, assert_lacks};

const UNREAD: &str = r#"class="unread""#;

#[tokio::test]
async fn a_message_is_marked_until_it_is_read_and_its_answer_goes_to_its_writer() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let blue = app.player_page(&game, "blue").await;
    game.red.post("/messages", json!({"to": "blue", "text": "Peace?"})).await.expect(201);
    assert_has(&blue.get("").await.text, UNREAD);
    assert_has(&blue.under("").get("/").await.text, UNREAD);

    let thread = blue.get("/messages").await.expect(200).text;
    assert_has(&thread, r#"type="hidden" name="to" value="red""#);
    assert_lacks(&thread, UNREAD);
    assert_lacks(&blue.get("").await.text, UNREAD);
    assert_has(
        &blue.post("/messages", Form(&[("text", "To whom?")])).await.expect(422).text,
        "whom it is for",
    );
}

#[tokio::test]
async fn several_factions_share_a_thread_that_nobody_else_reads() {
    let (app, other) = (TestApp::start().await, TestApp::start().await);
    let game = app.mailed_game(json!({"sample": "four-crowns"})).await;
    let (green, gold) =
        (app.player_page(&game, "green").await, app.player_page(&game, "gold").await);
    game.red
        .post("/messages", json!({"to": "blue", "also": ["GREEN"], "text": "All on gold?"}))
        .await
        .expect(201);
    app.take_one("blue@example.org", "Emberfall to Highmere and Thornwood").await;
    let answer = [("to", "blue"), ("to", "red"), ("text", "Gladly")];
    assert_has(&green.submit("/messages", Form(&answer)).await, "All on gold?");

    for player in [&game.red, &game.blue] {
        let messages = player.list("/messages").await;
        assert!(messages.iter().map(|message| &message["thread"]).eq(["blue green red"; 2]));
    }
    assert_lacks(&gold.get("/messages?thread=blue+green+red").await.expect(200).text, "Gladly");
    assert!(game.gm.list("/messages").await.is_empty());

    gold.submit("/messages", Form(&[("to", "*"), ("text", "Friends!")])).await;
    assert_eq!(game.red.list("/messages").await[0]["thread"], "blue gold green red");
    other.host().post("/archives", &*game.gm.post("/export", ()).await.text).await.expect(201);
    assert_eq!(other.sql("select distinct thread from messages").await, 2);
}

//! A player's page, as a browser without scripts uses it.

use serde_json::json;

use crate::support::{Caller, Form, Game, Reply, TestApp, assert_has, assert_lacks, scenario};

fn hidden<'a>(page: &'a str, name: &str) -> &'a str {
    page.split(&format!("name=\"{name}\" value=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// Presses a button of the orders form on a page that was loaded earlier.
async fn press(browser: &Caller, page: &str, button: &str, text: &str) -> Reply {
    let fields = [
        ("turn", hidden(page, "turn")),
        ("revision", hidden(page, "revision")),
        ("text", text),
        ("button", button),
    ];
    let reply = browser.post("/orders", Form(&fields)).await;
    if reply.status == 303 { browser.under("").get(reply.header("location")).await } else { reply }
}

#[tokio::test]
async fn the_buttons_save_mark_ready_and_withdraw() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    let mut page = red.get("").await.expect(200).text;
    assert_has(&page, "No orders, so it defends Ashford");
    for (button, state) in [
        ("check", "no-orders"),
        ("save", "saved"),
        ("ready", "ready"),
        ("not-ready", "saved"),
        ("withdraw", "no-orders"),
    ] {
        page = press(&red, &page, button, "r1 move to Oxley\r\n").await.expect(200).text;
        assert_eq!(game.red.read("").await["orders"], state, "after {button}");
        assert_lacks(&page, "Some lines were refused");
    }
}

#[tokio::test]
async fn a_partly_refused_set_is_saved_with_a_warning_and_not_marked_ready() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    let page = press(&red, &red.get("").await.text, "ready", "r1 patrol\r\nr1 move to Oxly")
        .await
        .expect(200)
        .text;
    assert_has(&page, "Some lines were refused");
    assert_has(&page, "did you mean <code>Oxley</code>");
    assert_eq!(game.red.read("").await["orders"], "saved");
}

#[tokio::test]
async fn orders_saved_elsewhere_are_replaced_only_after_a_warning() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    let stale = red.get("").await.text;
    game.red.put("/turns/1/orders", "r1 move to Oxley").await.expect(200);

    let previewed = press(&red, &stale, "check", "r1 patrol").await.expect(200).text;
    let warned = press(&red, &previewed, "save", "r1 patrol").await.expect(412).text;
    assert_has(&warned, "<pre>r1 move to Oxley</pre>");
    press(&red, &warned, "save", "r1 patrol").await.expect(200);
    assert_eq!(game.red.read("/turns/1/orders").await["text"], "r1 patrol");
}

#[tokio::test]
async fn refused_or_late_orders_stay_in_the_box() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    let page = red.get("").await.text;
    assert_has(
        &press(&red, &page, "save", "r1 dance").await.expect(422).text,
        "r1 dance</textarea>",
    );

    game.run().await;
    for button in ["save", "ready"] {
        let late = press(&red, &page, button, "r1 patrol").await.expect(409).text;
        assert_has(&late, "Turn 1 has already run");
        assert_has(&late, "r1 patrol</textarea>");
    }
    assert_eq!(game.red.read("").await["orders"], "no-orders");
}

#[tokio::test]
async fn a_refused_line_that_was_saved_earlier_still_holds_back_being_ready() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let (red, text) = (app.player_page(&game, "red").await, "r1 patrol\nr1 dance");
    game.red.put("/turns/1/orders", text).await.expect(200);
    for (button, state) in [("ready", "saved"), ("ready-anyway", "ready")] {
        press(&red, &red.get("").await.text, button, text).await.expect(200);
        assert_eq!(game.red.read("").await["orders"], state);
    }
}

async fn with_blue_at_the_border(app: &TestApp) -> Game {
    let mut world = scenario();
    world["armies"]["b1"]["at"] = json!(4);
    app.game_with(json!({"scenario": world})).await
}

#[tokio::test]
async fn the_next_turn_opens_on_the_news_and_not_on_being_ready() {
    let app = TestApp::start().await;
    let game = with_blue_at_the_border(&app).await;
    let red = app.player_page(&game, "red").await;
    let form = [("turn", "1"), ("revision", "0"), ("text", "r1 move to 3"), ("button", "ready")];
    let sent = red.post("/orders", Form(&form)).await.expect(303);
    game.blue.put("/turns/1/orders", "b1 move to 3").await.expect(200);
    game.run().await;
    let page = red.under("").get(sent.header("location")).await.expect(200).text;
    assert_lacks(&page, "You are ready");
    assert_has(
        page.split_once(r#"id="news" class="card" open"#).unwrap().1,
        r#"data-about="3">Battle at Westbridge"#,
    );

    let step = red.get("/reports/1?phase=battles").await.expect(200).text;
    assert_has(&step, r#"data-army="r1" data-at="3""#);
    assert_has(&step, r#"class="arrow""#);
    assert_lacks(&step, "Your realm");
    assert_eq!(red.get("/orders").await.expect(303).header("location"), red.prefix);
}

#[tokio::test]
async fn a_change_that_is_sent_again_is_made_once() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    let form = [
        ("turn", "1"),
        ("revision", "0"),
        ("text", ""),
        ("add", "r1 detach 2 archer"),
        ("save", "true"),
    ];
    for _ in 0..2 {
        let changed = red.post("/draft", Form(&form)).await.expect(200).json();
        assert_eq!((&changed["is_saved"], &changed["rival"]), (&json!(true), &json!(null)));
    }
    assert_eq!(game.on_file().await, "r1 detach 2 archer\n");
}

#[tokio::test]
async fn trying_a_turn_stores_nothing_and_meets_no_unseen_army() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    game.red.put("/turns/1/orders", "r1 move to 3").await.expect(200);
    let before = app.dump().await;
    let page = red.get("/try").await.expect(200).text;
    assert_has(&page, "to Westbridge");
    assert_lacks(&page, "b1");
    let guess = json!({"text": "r1 patrol", "guesses": {"b1": "attack 4"}});
    assert_has(&game.red.post("/try", guess).await.problem(422), "no army in sight");
    assert_eq!(app.dump().await, before);
}

#[tokio::test]
async fn not_being_ready_shows_that_the_early_run_is_off() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"early_minutes": 60}})).await;
    game.get_ready().await;
    let red = app.player_page(&game, "red").await;
    let page = red.get("").await.text;
    assert_has(&page, "Everybody is ready");
    assert_lacks(&press(&red, &page, "not-ready", "").await.expect(200).text, "Everybody is ready");
}

#[tokio::test]
async fn a_box_without_orders_withdraws_those_on_file() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let red = app.player_page(&game, "red").await;
    for text in ["", "# hold still\r\n"] {
        for (button, states) in [("save", ["no-orders"; 2]), ("ready", ["no-orders", "ready"])] {
            game.red.put("/turns/1/orders", "r1 patrol").await.expect(200);
            // The second time there is nothing left to withdraw.
            for state in states {
                press(&red, &red.get("").await.text, button, text).await.expect(200);
                let orders = game.red.read("/turns/1/orders").await;
                assert_eq!(
                    (&orders["text"], &orders["state"]),
                    (&json!(""), &json!(state)),
                    "{button} {text}"
                );
            }
        }
    }
}

#[tokio::test]
async fn a_tab_left_open_over_a_turn_replaces_the_next_turn_s_orders_only_after_a_warning() {
    let app = TestApp::start().await;
    let game = app.game().await;
    game.red.put("/turns/1/orders", "r1 patrol").await.expect(200);
    let red = app.player_page(&game, "red").await;
    let old = red.get("").await.text;
    game.run().await;
    game.red.put("/turns/2/orders", "r1 move to Oxley").await.expect(200);
    let send = async |page: &str, save| {
        let (turn, revision) = (hidden(page, "turn"), hidden(page, "revision"));
        let fields =
            [("turn", turn), ("revision", revision), ("text", "r1 patrol"), ("save", save)];
        red.post("/draft", Form(&fields)).await.expect(200).json()
    };

    assert_has(send(&old, "false").await["problem"].as_str().unwrap(), "Turn 1 has already run");
    let late = press(&red, &old, "ready", "r1 patrol").await.expect(409).text;
    assert_eq!(send(&late, "true").await["rival"][0], "r1 move to Oxley");
    let warned = press(&red, &late, "save", "r1 patrol").await.expect(412).text;
    assert_eq!(game.red.read("/turns/2/orders").await["text"], "r1 move to Oxley");
    press(&red, &warned, "save", "r1 patrol").await.expect(200);
}

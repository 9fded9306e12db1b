//! Links, sessions and their limits.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Caller, Form, HOST_TOKEN, Reply, TestApp, assert_has, assert_lacks, path_of};

const RED: &str = "red@example.org";

async fn ask(browser: &Caller, email: &str) -> Reply {
    browser.post("/sign-in", Form(&[("email", email)])).await
}

#[tokio::test]
async fn an_emailed_link_opens_all_of_a_person_s_seats() {
    let app = TestApp::start().await;
    for name in ["First war", "Second war"] {
        app.mailed_game(json!({"name": name})).await;
    }
    app.game_with(json!({"name": "Third war"})).await;
    ask(&app.browser(), " Red <RED@Example.org> ").await.expect(200);

    let home = app
        .follow(app.take_one(RED, "sign-in link").await.link())
        .await
        .get("/")
        .await
        .expect(200)
        .text;
    assert_eq!(home.matches("Play Redmarch").count(), 2);
    for other in ["Third war", "Bluewater", "New campaign"] {
        assert_lacks(&home, other);
    }
}

#[tokio::test]
async fn a_stranger_gets_the_same_answer_and_no_mail() {
    let app = TestApp::start().await;
    app.mailed_game(json!({})).await;
    app.take_mail().await;
    let (known, unknown) =
        (ask(&app.browser(), RED).await, ask(&app.browser(), "who@example.org").await);
    assert_eq!((known.status, known.text.replace("red@", "who@")), (unknown.status, unknown.text));
    app.api().post("/sign-in", json!({"email": "who@example.org"})).await.expect(202);
    assert_eq!(Vec::from_iter(app.take_mail().await.iter().map(|mail| &*mail.to)), [RED]);
}

#[tokio::test]
async fn a_link_outlasts_a_mail_scanner_and_then_works_once() {
    let app = TestApp::start().await;
    app.mailed_game(json!({})).await;
    let mail = app.take_one(RED, "invited").await;
    let (link, scanner) = (path_of(mail.link()), app.browser());
    scanner.send("HEAD", link, ()).await.expect(200);
    assert_has(&scanner.get(link).await.expect(200).text, RED);
    scanner.with_header("sec-fetch-site", "cross-site").post(link, ()).await.expect(403);
    assert_eq!(scanner.cookie(), None);

    let tries = join_all((0..6).map(async |_| app.browser().post(link, ()).await.status)).await;
    assert_eq!(tries.iter().filter(|&&status| status == 303).count(), 1, "{tries:?}");
    assert_has(&scanner.get(link).await.expect(410).text, "expired or been used");
}

#[tokio::test]
async fn links_and_sessions_expire() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let (session, copied) = (app.player_page(&game, "red").await, game.link("blue").await);
    ask(&app.browser(), RED).await.expect(200);
    let emailed = app.take_one(RED, "sign-in link").await;
    let wait = async |time| {
        app.sql(&format!("update grants set expires_at = expires_at - interval '{time}'")).await
    };

    wait("61 minutes").await;
    app.browser().post(path_of(emailed.link()), ()).await.expect(410);
    app.browser().get(path_of(&copied)).await.expect(200);
    wait("7 days").await;
    app.browser().post(path_of(&copied), ()).await.expect(410);

    for (absence, status) in [("80 days", 200), ("80 days", 200), ("91 days", 401)] {
        wait(absence).await;
        session.get("").await.expect(status);
    }
    game.red.get("").await.expect(200);
}

#[tokio::test]
async fn sign_in_is_limited_for_each_address_across_servers() {
    let app = TestApp::start().await;
    let twin = app.twin().await;
    app.mailed_game(json!({})).await;
    app.take_mail().await;
    for _ in 0..5 {
        ask(&app.browser(), RED).await.expect(200);
    }
    assert_has(
        &twin.api().post("/sign-in", json!({"email": "RED@example.org"})).await.problem(429),
        "Try again in",
    );
    assert_eq!(app.take_mail().await.len(), 5);

    app.sql("update tallies set resets_at = now()").await;
    ask(&app.browser(), RED).await.expect(200);
}

#[tokio::test]
async fn a_forwarded_address_counts_only_behind_a_proxy() {
    for (behind_proxy, neighbour_gets) in [(true, 200), (false, 429)] {
        let app = TestApp::with(|settings| settings.behind_proxy = behind_proxy).await;
        let browser = app.browser();
        let from = |addresses| browser.with_header("x-forwarded-for", addresses);
        ask(&from("2001:db8::1"), "a@example.org").await.expect(200);
        from("2001:db8::1").get("/links/guess").await.expect(410);
        app.sql("update tallies set count = 1000").await;

        let same_household = from("192.0.2.9, 2001:db8::2");
        ask(&same_household, "b@example.org").await.expect(429);
        same_household.post("/links/guess", ()).await.expect(429);
        ask(&from("192.0.2.9"), "c@example.org").await.expect(neighbour_gets);
    }
}

#[tokio::test]
async fn the_database_holds_no_token() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    let (emailed, copied) = (app.take_one(RED, "invited").await, game.link("red").await);
    let cookie = app.player_page(&game, "blue").await.cookie().unwrap();
    let renewed = game.red.post("/token", ()).await.expect(200).json();

    let dump = app.dump().await;
    assert_has(&dump, RED);
    for text in [emailed.link(), &copied, &cookie, renewed["token"].as_str().unwrap(), HOST_TOKEN] {
        let token = text.rsplit(['/', '=']).next().unwrap();
        assert_lacks(&dump, token);
        let hashed = app.sql(&format!("select from grants where hash = sha256('{token}')")).await;
        assert_eq!(hashed, u64::from(token != HOST_TOKEN));
    }
}

#[tokio::test]
async fn a_token_works_only_as_its_own_kind() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let (page, link) = (app.player_page(&game, "red").await, game.link("red").await);
    for text in [&page.cookie().unwrap(), &link] {
        game.red.bearing(text.rsplit(['/', '=']).next().unwrap()).get("").await.problem(401);
    }
    let as_cookie = format!("turnpike={}", link.rsplit('/').next().unwrap());
    app.browser().with_header("cookie", &as_cookie).get(&page.prefix).await.expect(401);
}

#[tokio::test]
async fn the_cookie_is_kept_from_scripts_other_sites_and_plain_http() {
    for (public_url, secure) in
        [("http://games.example.org", false), ("https://games.example.org", true)]
    {
        let app = TestApp::with(|settings| settings.public_url = Some(public_url.to_owned())).await;
        let link = app.game().await.link("red").await;
        assert!(link.starts_with(public_url));
        let reply = app
            .browser()
            .with_header("origin", public_url)
            .post(path_of(&link), ())
            .await
            .expect(303);
        assert_has(reply.header("set-cookie"), "; HttpOnly; SameSite=Lax");
        assert_eq!(reply.header("set-cookie").contains("; Secure"), secure);
        assert_has(reply.header("content-security-policy"), "frame-ancestors 'none'");
        assert_eq!(reply.header("cache-control"), "no-store");
    }
}

#[tokio::test]
async fn signing_in_or_out_ends_the_cookie_held_before() {
    let app = TestApp::start().await;
    let game = app.game().await;
    let browser = app.player_page(&game, "red").await;
    let copy =
        || app.browser().under(&browser.prefix).with_header("cookie", &browser.cookie().unwrap());

    let first = copy();
    browser.under("").post(path_of(&game.link("blue").await), ()).await.expect(303);
    first.get("").await.expect(401);
    let second = copy();
    second.get("").await.expect(200);
    browser.under("").post("/sign-out", ()).await.expect(303);
    second.get("").await.expect(401);
}

#[tokio::test]
async fn only_who_signed_in_by_an_address_can_sign_it_out_everywhere() {
    let app = TestApp::start().await;
    app.mailed_game(json!({})).await;
    let laptop = app.follow(app.take_one(RED, "invited").await.link()).await;
    let other = app.game().await;
    for path in ["/gm", "/seats/red"] {
        other.gm.put(path, json!({"email": RED})).await.expect(204);
    }
    app.player_page(&other, "red")
        .await
        .post("/revoke", Form(&[("confirmed", "true")]))
        .await
        .expect(303);
    other.gm.delete("/access").await.expect(204);
    other.gm.get("").await.problem(401);
    laptop.get("").await.expect(200);

    ask(&app.browser(), RED).await.expect(200);
    let phone = app.follow(app.take_one(RED, "sign-in link").await.link()).await;
    phone.under(&laptop.prefix).post("/revoke", Form(&[("confirmed", "true")])).await.expect(303);
    laptop.get("").await.expect(401);
}

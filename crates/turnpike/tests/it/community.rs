//! A community's campaign from first to last, with real browsers, a real mail server and a webhook.

use crate::support::{Browser, Chromium, Folder, Mailpit, channel, eventually, link_in};

async fn join(chromium: &Chromium, mailpit: &Mailpit, link: &str, faction: &str) -> Browser {
    let (browser, email) = (chromium.open(link).await, format!("{faction}@example.org"));
    chromium.make_a_phone_of(&browser).await;
    browser.click(&format!("[name=faction][value={faction}]")).await;
    browser.fill("[name=email]", &email).await;
    browser.audit().await;
    chromium.slow_down(&browser, 200).await;
    browser.double_click("#join button").await;
    browser
        .0
        .goto(&link_in(&mailpit.message(&email, "confirm your address").await.text))
        .await
        .unwrap();
    browser.double_click("main button").await;
    browser
}

#[tokio::test]
#[ignore = "needs chromium, chromedriver and mailpit on PATH, and `npm ci`"]
async fn an_organiser_s_campaign_fills_by_link_covers_a_dropout_and_ends_by_a_vote() {
    let (folder, chromium, mailpit) =
        (Folder::new(), Chromium::start().await, Mailpit::start().await);
    let settings =
        [("TURNPIKE_SMTP_URL", &*mailpit.smtp_url), ("TURNPIKE_PRIVATE_HOOKS", "127.0.0.1")];
    let (server, (hook, heard)) = (folder.serve("", &settings).await, channel().await);
    let hears = async |words| {
        eventually(words, async || heard.lock().unwrap().contains(words).then_some(())).await
    };

    let host = chromium.sign_in(&link_in(&server.banner)).await;
    host.follow("[href='/host']").await;
    host.fill("#invite [name=email]", "gm@example.org").await;
    host.follow("#invite button").await;

    let gm = chromium
        .sign_in(&link_in(&mailpit.message("gm@example.org", "run campaigns").await.text))
        .await;
    gm.follow("[href='/new']").await;
    gm.click("[name=sample][value=border-raid]").await;
    gm.click("[name=days][value=Mon]").await;
    gm.follow("main button.primary").await;
    gm.click("[name=start_when_full]").await;
    gm.follow("#free-seats button").await;
    let link = gm.value("#join-link").await;
    gm.audit().await;
    gm.follow("[href$=manage]").await;
    gm.click("[name=public]").await;
    gm.fill("[name=cover_after]", "1").await;
    gm.follow("#options button").await;
    gm.fill("#hook [name=url]", &hook).await;
    gm.click("#hook [value=discord]").await;
    gm.follow("#hook [value=save]").await;
    gm.follow("#hook [value=test]").await;
    gm.sees("#hook-state", "arrived").await;
    gm.audit().await;

    let red = join(&chromium, &mailpit, &link, "red").await;
    join(&chromium, &mailpit, &link, "blue").await;
    hears("the campaign has started").await;
    red.reload().await;
    red.click("#ready").await;
    red.sees("#state", "Ready").await;

    let open_turn =
        async |change| server.sql(&format!("update turns set {change} where state = 'open'")).await;
    open_turn("deadline = now() + interval '1 h', opened_at = now() - interval '2 days'").await;
    hears("There are none yet from Blue").await;
    open_turn("deadline = now()").await;
    hears("turn 1 has run").await;
    mailpit.message("blue@example.org", "looks after your seat").await;
    open_turn("deadline = now()").await;
    // The one player who is left has sent nothing this time.
    hears("turn 2 is held").await;
    host.reload().await;
    host.sees("#stuck", "Turn 2 is held").await;
    host.audit().await;
    gm.follow(".masthead nav a").await;
    gm.sees("[data-faction=blue]", "Covered").await;
    server.sql("update campaigns set options = options || '{\"cover_after\": 2}'").await;
    gm.click("#run > summary").await;
    gm.follow("#run button").await;
    server.await_row("select from submissions where channel = 'computer'").await;

    host.0.goto(&format!("{}/watch/border-raid", server.url)).await.unwrap();
    host.sees("main", "only what every faction knows").await;
    host.audit().await;
    red.follow("[href$=settings]").await;
    red.click("#propose > summary").await;
    red.audit().await;
    red.follow("[value=draw]").await;
    red.double_click("#question button").await;
    hears("The players agreed on a draw").await;
    mailpit.message("blue@example.org", "turn 3").await;

    host.reload().await;
    host.follow("#later").await;
    host.find("[data-army=blue-1]").await;
    host.audit().await;
    assert!(!folder.read("serve.log").contains("the-secret-path"));
}

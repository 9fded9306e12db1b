//! The main job, in a real browser and through a real mail server.

use crate::support::{Browser, Chromium, Folder, Mailpit, assert_has, link_in};

const PLAYERS: [(&str, &str); 2] = [("red", "red@example.org"), ("blue", "blue@example.org")];

#[tokio::test]
#[ignore = "needs chromium, chromedriver and mailpit on PATH"]
async fn a_campaign_is_created_played_and_reported() {
    let (folder, mailpit, chromium) =
        (Folder::new(), Mailpit::start().await, Chromium::start().await);
    let server = folder.serve("", &[("TURNPIKE_SMTP_URL", &mailpit.smtp_url)]).await;
    let gm = chromium.sign_in(&link_in(&server.banner)).await;
    create_and_start(&gm).await;
    // A loser that died to the last soldier would not retreat, so the dice are not left to chance.
    assert_eq!(server.sql("update turns set seed = 'the bridge' where state = 'open'").await, 1);

    let red =
        chromium.sign_in(&link_in(&mailpit.message("red@example.org", "invited").await.text)).await;
    red.sees("#state", "No orders").await;
    red.fill("#text", "red-1 move to Eastbrige").await;
    red.sees("#receipt .refused", "did you mean Eastbridge?").await;
    red.fill("#text", "red-1 move to Eastbridge").await;
    red.sees("#receipt .accepted", "Eastbridge").await;

    red.sees("#state", "Saved").await;
    red.find("svg .arrow").await;

    let blue = chromium
        .sign_in(&link_in(&mailpit.message("blue@example.org", "invited").await.text))
        .await;
    for player in [&red, &blue] {
        player.click("#ready").await;
        player.sees("#state", "Ready").await;
    }
    gm.reload().await;
    for (faction, _) in PLAYERS {
        gm.sees(&format!("[data-faction={faction}] .state"), "Ready").await;
    }

    gm.click("#schedule > summary").await;
    gm.click("#schedule details > summary").await;
    gm.fill("[name=cron]", "*/5 * * * * *").await;
    gm.follow("#schedule button").await;

    let mut reports = String::new();
    for (faction, address) in PLAYERS {
        let report = mailpit.message(address, "turn 1 report").await;
        assert_has(&report.html, "Battle at Eastbridge");
        assert_has(&report.text, &format!("ORDERS border-raid 2\r\n{faction}-"));
        reports += &report.html;
    }
    assert_has(&reports, "retreated from Eastbridge");
    red.reload().await;
    red.follow("a[href$='/reports/1']").await;
    red.sees(".report", "Battle at Eastbridge").await;
}

/// Leaves the host at the GM's desk.
async fn create_and_start(host: &Browser) {
    host.follow("a[href='/new']").await;
    host.click("[name=sample][value=border-raid]").await;
    host.follow("main button.primary").await;
    for (faction, address) in PLAYERS {
        host.fill(&format!("[data-faction={faction}] [name=email]"), address).await;
        host.follow(&format!("[data-faction={faction}] .row button")).await;
    }
    host.follow("#start button").await;
    host.sees(".clock", "Turn 1").await;
}

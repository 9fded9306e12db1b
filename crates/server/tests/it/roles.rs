//! Every route, tried by everybody who may not use it.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{
    openapi::operations,
    support::{TestApp, assert_has},
};

/// Each operation's summary starts with who may call it, so the document is checked against the
/// server too.
#[tokio::test]
async fn every_api_route_admits_only_the_roles_that_its_document_names() {
    let app = TestApp::start().await;
    let (game, other) = (app.game().await, app.game().await);
    let (cookie, blind) = (app.desk(&game).await, app.game().await);
    blind.gm.put("/blind", json!({"blind": true})).await.expect(204);
    let organiser = app.organiser("org@example.org").await.1;
    let before = app.dump().await;

    for (method, path, operation) in operations(&app.api().read("/openapi.json").await) {
        let who = operation["summary"].as_str().unwrap().split(':').next().unwrap();
        let mut refused = match who {
            "Anyone" => continue,
            "Any token" => vec![],
            "Host" | "Organiser" => vec![(game.gm.clone(), 403), (game.red.clone(), 403)],
            "GM" | "Any GM" => vec![(game.red.clone(), 403)],
            "Player" => vec![(game.gm.clone(), 403)],
            "Player or GM" => vec![],
            _ => panic!("the summary of {method} {path} should start with who may call it"),
        };
        refused.extend([
            (app.api(), 401),
            (app.api().bearing("guess"), 401),
            (cookie.clone(), 401),
        ]);
        if matches!(who, "GM" | "Any GM" | "Player" | "Player or GM") {
            refused.extend([(other.red.clone(), 404), (other.gm.clone(), 404), (app.host(), 404)]);
        }
        match who {
            "Host" => refused.push((organiser.clone(), 403)),
            "Organiser" | "Any token" => {}
            _ => refused.push((organiser.clone(), 404)),
        }
        let path = path
            .replace("{id}", &game.id)
            .replace("{n}", "1")
            .replace("{faction}", "red")
            .replace("{army}", "r1");
        let path = path
            .replace("{request}", "1")
            .replace("{edit}", "1")
            .replace("{route}", "r1")
            .replace("{email}", "a@example.org")
            .replace("{file}", "map.svg")
            .replace(['{', '}'], "");
        if who == "GM" {
            blind
                .gm
                .under("")
                .send(&method, &path.replace(&game.id, &blind.id), ())
                .await
                .problem(403);
        }
        for (caller, status) in refused {
            caller.under("").send(&method, &path, ()).await.problem(status);
        }
    }
    assert_eq!(app.dump().await, before);
}

enum Who {
    Host,
    Organiser,
    Seat,
    Player,
    Gm,
}

const OPEN_PAGES: [&str; 12] = [
    "/calendars/{file}",
    "/join/{token}",
    "/watch/{id}",
    "/watch/{id}/window",
    "/watch/{id}/squares/{place}",
    "/",
    "/sign-in",
    "/sign-out",
    "/links/{token}",
    "/unsubscribe/{token}",
    "/erase",
    "/deadlines",
];
const PRIVATE_PAGES: &[(&str, &str, Who)] = &[
    ("GET", "/new", Who::Organiser),
    ("GET", "/editor", Who::Organiser),
    ("POST", "/editor", Who::Organiser),
    ("GET", "/editor/{world}", Who::Organiser),
    ("POST", "/editor/{world}", Who::Organiser),
    ("GET", "/editor/{world}/view", Who::Organiser),
    ("GET", "/editor/{world}/download", Who::Organiser),
    ("POST", "/editor/{world}/games", Who::Organiser),
    ("POST", "/editor/{world}/copy", Who::Organiser),
    ("POST", "/editor/{world}/delete", Who::Organiser),
    ("POST", "/new", Who::Organiser),
    ("POST", "/campaigns/{id}/gm", Who::Host),
    ("GET", "/seats/{seat}", Who::Seat),
    ("GET", "/seats/{seat}/reports/{turn}", Who::Seat),
    ("GET", "/seats/{seat}/rules", Who::Seat),
    ("POST", "/seats/{seat}/token", Who::Seat),
    ("POST", "/seats/{seat}/orders", Who::Player),
    ("GET", "/seats/{seat}/orders", Who::Player),
    ("GET", "/seats/{seat}/try", Who::Player),
    ("POST", "/seats/{seat}/draft", Who::Player),
    ("POST", "/seats/{seat}/menu", Who::Player),
    ("POST", "/seats/{seat}/held", Who::Player),
    ("POST", "/seats/{seat}/extension", Who::Player),
    ("GET", "/seats/{seat}/settings", Who::Seat),
    ("POST", "/seats/{seat}/settings", Who::Seat),
    ("POST", "/seats/{seat}/revoke", Who::Seat),
    ("POST", "/seats/{seat}/export", Who::Seat),
    ("GET", "/seats/{seat}/window", Who::Seat),
    ("GET", "/seats/{seat}/squares/{place}", Who::Seat),
    ("GET", "/seats/{seat}/downloads/{file}", Who::Seat),
    ("GET", "/seats/{seat}/clock", Who::Seat),
    ("GET", "/seats/{seat}/messages", Who::Seat),
    ("POST", "/seats/{seat}/messages", Who::Seat),
    ("GET", "/seats/{seat}/odds", Who::Seat),
    ("GET", "/seats/{seat}/submissions", Who::Seat),
    ("GET", "/seats/{seat}/preview", Who::Gm),
    ("GET", "/seats/{seat}/adjust", Who::Gm),
    ("POST", "/seats/{seat}/adjust", Who::Gm),
    ("GET", "/seats/{seat}/review", Who::Gm),
    ("POST", "/seats/{seat}/review", Who::Gm),
    ("GET", "/seats/{seat}/review/publish", Who::Gm),
    ("GET", "/seats/{seat}/battles/{battle}", Who::Seat),
    ("POST", "/seats/{seat}/adjust/withdraw", Who::Gm),
    ("POST", "/seats/{seat}/sit", Who::Gm),
    ("POST", "/seats/{seat}/address", Who::Gm),
    ("GET", "/seats/{seat}/manage", Who::Gm),
    ("POST", "/seats/{seat}/manage", Who::Gm),
    ("POST", "/seats/{seat}/manage/gms", Who::Gm),
    ("POST", "/seats/{seat}/manage/blind", Who::Gm),
    ("POST", "/seats/{seat}/manage/rollback", Who::Gm),
    ("POST", "/seats/{seat}/manage/end", Who::Gm),
    ("GET", "/seats/{seat}/log", Who::Seat),
    ("GET", "/seats/{seat}/requests", Who::Gm),
    ("POST", "/seats/{seat}/requests", Who::Gm),
    ("POST", "/seats/{seat}/requests/approve", Who::Gm),
    ("POST", "/seats/{seat}/requests/terms", Who::Gm),
    ("POST", "/seats/{seat}/start", Who::Gm),
    ("POST", "/seats/{seat}/run", Who::Gm),
    ("POST", "/seats/{seat}/pause", Who::Gm),
    ("POST", "/seats/{seat}/deadline", Who::Gm),
    ("POST", "/seats/{seat}/schedule", Who::Gm),
    ("POST", "/seats/{seat}/invite", Who::Gm),
    ("POST", "/seats/{seat}/vacate", Who::Gm),
    ("POST", "/seats/{seat}/resend", Who::Gm),
    ("POST", "/seats/{seat}/link", Who::Gm),
    ("POST", "/seats/{seat}/joining", Who::Gm),
    ("POST", "/seats/{seat}/applications", Who::Gm),
    ("POST", "/seats/{seat}/manage/delete", Who::Gm),
    ("POST", "/seats/{seat}/manage/undelete", Who::Gm),
    ("POST", "/seats/{seat}/hook", Who::Seat),
    ("POST", "/seats/{seat}/calendar", Who::Seat),
    ("POST", "/seats/{seat}/vote", Who::Player),
    ("GET", "/host", Who::Host),
    ("POST", "/host/organisers", Who::Host),
    ("POST", "/token", Who::Organiser),
];

/// A router can't list its routes, so they are read from its source.
#[test]
fn no_page_is_missing_from_the_lists_here() {
    let strings = include_str!("../../src/http/pages/mod.rs").split('"');
    let routed = BTreeSet::from_iter(
        strings.filter(|string| string.starts_with('/') && !string.contains('\n')),
    );
    assert_eq!(routed, PRIVATE_PAGES.iter().map(|page| page.1).chain(OPEN_PAGES).collect());
}

#[tokio::test]
async fn every_page_admits_only_its_role_and_no_form_from_another_site() {
    let app = TestApp::start().await;
    let (game, other) = (app.game().await, app.game().await);
    let (red, blue) = (app.player_page(&game, "red").await, app.player_page(&game, "blue").await);
    let (outsider, gm, stranger) =
        (app.player_page(&other, "red").await, app.desk(&game).await, app.browser());
    let organiser = app.organiser("org@example.org").await.0;
    let before = app.dump().await;

    for &(method, path, ref who) in PRIVATE_PAGES {
        // The rightful caller, and then others, each with the seat whose address it tries.
        let (rightful, mut refused) = match who {
            Who::Host => (&gm, vec![(&red, &red, 403), (&organiser, &gm, 403)]),
            Who::Organiser => (&organiser, vec![(&red, &red, 403)]),
            Who::Seat => (
                &red,
                vec![
                    (&blue, &red, 404),
                    (&red, &gm, 404),
                    (&gm, &red, 404),
                    (&outsider, &red, 404),
                ],
            ),
            Who::Player => (
                &red,
                vec![(&gm, &gm, 403), (&blue, &red, 404), (&gm, &red, 404), (&outsider, &red, 404)],
            ),
            Who::Gm => (&gm, vec![(&red, &red, 403), (&red, &gm, 404), (&outsider, &gm, 404)]),
        };
        let forgeries = [
            rightful.with_header("sec-fetch-site", "cross-site"),
            rightful.with_header("sec-fetch-site", "same-site"),
            rightful.with_header("origin", "https://elsewhere.example"),
        ];
        refused.extend([
            (&stranger, rightful, 401),
            (&game.red, rightful, 401),
            (&game.gm, rightful, 401),
        ]);
        refused.extend(
            forgeries.iter().filter(|_| method == "POST").map(|forged| (forged, rightful, 403)),
        );
        for (caller, seat, status) in refused {
            let path = path
                .replace("/seats/{seat}", &seat.prefix)
                .replace("{id}", &game.id)
                .replace("{turn}", "0")
                .replace("{world}", "1")
                .replace("{battle}", "a1");
            let refusal = caller.under("").send(method, &path, ()).await.expect(status);
            assert_has(refusal.header("content-type"), "text/html");
        }
    }
    assert_eq!(app.dump().await, before);
}

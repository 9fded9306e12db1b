//! Draws, concessions and pauses by vote.

use serde_json::json;

use crate::history::verified;
use crate::support::{Caller, TestApp, assert_has, assert_lacks, eventually};

/// Returns whether it was carried.
async fn vote(player: &Caller, path: &str) -> bool {
    player.put(path, ()).await.expect(200).json()["carried"] == true
}

#[tokio::test]
async fn a_draw_needs_everybody_in_one_turn_and_its_archive_verifies() {
    let app = TestApp::start().await;
    let game = app.mailed_game(json!({})).await;
    assert!(!vote(&game.red, "/turns/1/votes/draw").await);
    assert_has(&app.take_one("blue@example.org", "a vote on a draw").await.text, "Redmarch");
    game.run().await;
    game.blue.put("/turns/1/votes/draw", ()).await.problem(409);
    assert!(!vote(&game.blue, "/turns/2/votes/draw").await);
    game.blue.delete("/turns/2/votes/draw").await.expect(204);
    assert!(!vote(&game.red, "/turns/2/votes/draw").await);
    assert_eq!(game.blue.list("/votes").await[0]["voters"], json!(["Redmarch"]));
    assert!(vote(&game.blue, "/turns/2/votes/draw").await);
    assert_has(game.red.read("").await["result"].as_str().unwrap(), "agreed on a draw");
    assert_has(
        &verified(&game.red.post("/export", ()).await.text).unwrap(),
        "A vote of the players ended",
    );
}

#[tokio::test]
async fn a_concession_needs_all_but_the_winner_to_name_the_same_one() {
    let app = TestApp::start().await;
    let created = app
        .host()
        .post("/campaigns", json!({"sample": "four-crowns", "options": {"anonymous": true}}))
        .await
        .json();
    let seats = created["seats"].as_object().unwrap();
    let seat = |(id, seat): (&String, &serde_json::Value)| {
        (
            id.clone(),
            app.api()
                .under("/api/v1/campaigns/four-crowns")
                .bearing(seat["token"].as_str().unwrap()),
        )
    };
    let [(winner, first), (other, second), (_, third), (_, fourth)] =
        &Vec::from_iter(seats.iter().map(seat))[..]
    else {
        panic!("the sample has four seats")
    };
    let to = |faction: &str| format!("/turns/1/votes/concede?winner={faction}");
    first.put(&to(winner), ()).await.problem(422);
    second.put("/turns/1/votes/concede", ()).await.problem(422);
    assert!(
        !vote(second, &to(winner)).await
            && !vote(third, &to(winner)).await
            && !vote(fourth, &to(other)).await
    );
    assert!(first.list("/votes").await.iter().all(|proposal| proposal["voters"].is_null()));
    assert!(vote(fourth, &to(winner)).await);
    assert_has(first.read("").await["result"].as_str().unwrap(), "by concession");
}

#[tokio::test]
async fn players_end_their_own_pause_but_not_the_gm_s() {
    let app = TestApp::start().await;
    let game = app.game().await;
    for (motion, paused) in [("pause", true), ("resume", false)] {
        let path = format!("/turns/1/votes/{motion}");
        assert!(!vote(&game.red, &path).await && vote(&game.blue, &path).await);
        assert_eq!(game.gm.read("").await["paused"], paused);
    }
    assert!(!vote(&game.red, "/turns/1/votes/pause").await);
    game.gm.post("/pause", ()).await.expect(200);
    game.red.put("/turns/1/votes/resume", ()).await.problem(409);
    game.gm.put("/options", json!({"votes": false})).await.expect(200);
    game.red.put("/turns/1/votes/draw", ()).await.problem(409);
}

#[tokio::test]
async fn a_vote_can_be_cast_by_mail_and_a_substitute_inherits_none() {
    let (app, game, report) = TestApp::by_mail(json!({})).await;
    assert_lacks(&app.answer(&report, "Vote draw if you like").await.subject, "vote counted");
    app.pipe(&report.reply("VOTE for a draw")).await;
    app.take_one("red@example.org", "vote counted").await;
    game.gm.put("/seats/red", json!({"email": "heir@example.org"})).await.expect(204);
    assert!(!vote(&game.blue, "/turns/1/votes/draw").await);
}

#[tokio::test]
async fn a_held_turn_takes_votes_and_they_are_counted_again_when_a_seat_is_emptied() {
    let app = TestApp::start().await;
    let game = app.game_with(json!({"options": {"wait_for_most": true}})).await;
    app.pass_deadline(&game).await;
    eventually("the hold", async || game.gm.read("").await["trouble"].is_string()).await;
    assert!(!vote(&game.red, "/turns/1/votes/draw").await);
    game.gm.delete("/seats/blue").await.expect(204);
    assert_has(game.red.read("").await["result"].as_str().unwrap(), "agreed on a draw");
}

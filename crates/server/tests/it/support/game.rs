//! A small campaign, with a caller for each seat.

use serde_json::{Value, json};

use super::{Caller, Mail, TestApp, eventually};

/// Orders of red's for the first turn of [`scenario`].
pub const BLOCK: &str = "ORDERS long-road 1\nr1 move to Oxley\nEND\n";

/// Each caller has its seat's token, and its paths are under `/api/v1/campaigns/ID`.
pub struct Game {
    pub id: String,
    pub gm: Caller,
    pub red: Caller,
    pub blue: Caller,
}

/// Five provinces in a row, with red's `r1` at one end and blue's `b1` out of its sight at the
/// other.
pub fn scenario() -> Value {
    let army = |faction, at| json!({"faction": faction, "at": at, "commander": "captain", "squads": [{"unit": "archer", "count": 10}]});
    json!({
        "format": 1,
        "name": "Long road",
        "rules": {"preset": "half-step"},
        "factions": {"red": {"name": "Redmarch"}, "blue": {"name": "Bluewater"}},
        "places": {
            "1": {"name": "Ashford", "owner": "red"},
            "2": {"name": "Oxley", "owner": "red"},
            "3": {"name": "Westbridge", "owner": "red"},
            "4": {"name": "Millbrook", "owner": "blue"},
            "5": {"name": "Stonehaven", "owner": "blue"},
        },
        "map": {"kind": "provinces", "borders": Vec::from_iter((1..5).map(|n| json!({"between": [n, n + 1]})))},
        "armies": {"r1": army("red", 1), "b1": army("blue", 5)},
    })
}

impl TestApp {
    /// A started campaign on [`scenario`], with no schedule and no addresses.
    pub async fn game(&self) -> Game {
        self.game_with(json!({})).await
    }

    /// As [`Self::game_with`], with the addresses `gm@`, `red@` and `blue@example.org`.
    pub async fn mailed_game(&self, mut request: Value) -> Game {
        request["gm"] = json!({"email": "gm@example.org"});
        request["seats"] =
            json!({"red": {"email": "red@example.org"}, "blue": {"email": "blue@example.org"}});
        self.game_with(request).await
    }

    /// A server that takes replies, with a [`Self::mailed_game`] and red's opening report.
    pub async fn by_mail(request: Value) -> (Self, Game, Mail) {
        let app = Self::with(|settings| settings.mail_pipe = true).await;
        let game = app.mailed_game(request).await;
        let report = app.take_one("red@example.org", "opening").await;
        (app, game, report)
    }

    /// Takes the body of `POST /campaigns`, in which the scenario may be left out.
    pub async fn game_with(&self, mut request: Value) -> Game {
        if request.get("sample").is_none() {
            request.as_object_mut().unwrap().entry("scenario").or_insert_with(scenario);
        }
        // Most tests let a deadline pass without giving orders.
        request
            .as_object_mut()
            .unwrap()
            .entry("options")
            .or_insert(json!({"wait_for_most": false}));
        let created = self.host().post("/campaigns", request).await.expect(201).json();
        let id = created["id"].as_str().unwrap().to_owned();
        let seat = |token: &Value| {
            self.api().under(&format!("/api/v1/campaigns/{id}")).bearing(token.as_str().unwrap())
        };
        let seats = &created["seats"];
        Game {
            gm: seat(&created["gm_token"]),
            red: seat(&seats["red"]["token"]),
            blue: seat(&seats["blue"]["token"]),
            id,
        }
    }

    /// Somebody whom the host has invited to make campaigns: their browser, and their token.
    pub async fn organiser(&self, email: &str) -> (Caller, Caller) {
        self.host().put(&format!("/organisers/{email}"), json!({})).await.expect(204);
        let browser = self.follow(self.take_one(email, "run campaigns").await.link()).await;
        let page = browser.post("/token", ()).await.expect(200).text;
        let token = &page.split("class=\"mono\" value=\"").nth(1).unwrap()[..32];
        (browser, self.api().bearing(token))
    }

    /// The GM of a campaign that came from elsewhere.
    pub async fn gm_of(&self, id: &str) -> Caller {
        let token =
            self.host().post(&format!("/campaigns/{id}/gm/token"), ()).await.expect(200).json();
        self.api()
            .under(&format!("/api/v1/campaigns/{id}"))
            .bearing(token["token"].as_str().unwrap())
    }

    /// A browser at a faction's page, by a link that the GM copied.
    pub async fn player_page(&self, game: &Game, faction: &str) -> Caller {
        self.follow(&game.link(faction).await).await
    }

    /// The host's browser, at the GM's desk.
    pub async fn desk(&self, game: &Game) -> Caller {
        let host = self.host_browser().await;
        host.under(
            host.post(&format!("/campaigns/{}/gm", game.id), ())
                .await
                .expect(303)
                .header("location"),
        )
    }

    /// Puts the open turn's deadline in the past.
    pub async fn pass_deadline(&self, game: &Game) {
        let id = &game.id;
        let passed = format!(
            "update turns set deadline = now() - interval '1s' where state = 'open' and \
             campaign = '{id}'"
        );
        assert_eq!(self.sql(&passed).await, 1);
    }

    /// Returns once the scheduler has done what it will with every turn that is due now.
    pub async fn let_scheduler_look(&self) {
        let latecomer = self.game().await;
        self.pass_deadline(&latecomer).await;
        latecomer.await_turn(2).await;
        // Other workers may still have earlier turns in hand.
        self.sql("select from campaigns order by id for no key update").await;
    }
}

impl Game {
    /// The open turn.
    pub async fn turn(&self) -> i64 {
        self.gm.read("").await["turn"].as_i64().unwrap()
    }

    /// Red's, for the first turn.
    pub async fn on_file(&self) -> String {
        self.red.read("/turns/1/orders").await["text"].as_str().unwrap().to_owned()
    }

    pub async fn await_turn(&self, turn: i64) {
        eventually(&format!("turn {turn} of {}", self.id), async || self.turn().await >= turn)
            .await;
    }

    /// Runs the open turn, as the GM.
    pub async fn run(&self) {
        self.gm.post(&format!("/turns/{}/run", self.turn().await), ()).await.expect(200);
    }

    /// Marks both players ready for the open turn.
    pub async fn get_ready(&self) {
        for player in [&self.red, &self.blue] {
            player
                .put(&format!("/turns/{}/ready", self.turn().await), json!({"ready": true}))
                .await
                .expect(200);
        }
    }

    pub async fn link(&self, faction: &str) -> String {
        let copied = self.gm.post(&format!("/seats/{faction}/link"), ()).await.expect(200).json();
        copied["url"].as_str().unwrap().to_owned()
    }

    /// The events of one kind in the GM's report of a turn.
    pub async fn events(&self, turn: i64, kind: &str) -> Vec<Value> {
        let report = self.gm.read(&format!("/turns/{turn}/report")).await;
        report["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["kind"] == kind)
            .cloned()
            .collect()
    }
}

//! Two servers on one Postgres take orders and run turns, while they, the database and the mail
//! server are killed. The campaign is of the second edition, and has a webhook.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use serde_json::{Value, json};
use sqlx::{ConnectOptions, PgPool};
use tokio::time::sleep;
use turnpike_postgres::Cluster;

use crate::support::{Folder, Mailpit, assert_has, channel, eventually, free_port, http};

/// For each turn, the number of the last orders that a server said it had saved.
type Acknowledged = BTreeMap<i32, u32>;

#[tokio::test]
#[ignore = "needs mailpit on PATH"]
async fn no_order_turn_or_report_is_lost_or_doubled() {
    let kills: u32 = std::env::var("TURNPIKE_KILLS").map_or(20, |kills| kills.parse().unwrap());
    let (home, folders, mut mailpit) =
        (Folder::new(), [Folder::new(), Folder::new()], Mailpit::start().await);
    let mut cluster = Cluster::start(&home.path("")).await.unwrap();
    let (url, smtp) =
        (cluster.connect_options().to_url_lossy().to_string(), mailpit.smtp_url.clone());
    let addresses = [free_port(), free_port()].map(|port| format!("127.0.0.1:{port}"));
    let serve = async |which: usize| {
        let settings = [
            ("DATABASE_URL", &*url),
            ("TURNPIKE_SMTP_URL", &smtp),
            ("TURNPIKE_MAIL_FROM", "gm@example.org"),
            ("TURNPIKE_PRIVATE_HOOKS", "127.0.0.1"),
        ];
        folders[which].serve_at(&addresses[which], "", &settings).await
    };
    let mut servers = [serve(0).await, serve(1).await];
    let seats = json!({"red": {"email": "red@example.org"}});
    let schedule = json!({"cron": "*/2 * * * * *"});
    // Without a way to win, it goes on for as long as the test does.
    let mut scenario: toml::Table =
        include_str!("../../../../config/samples/border-raid.toml").parse().unwrap();
    scenario.remove("victory");
    let options = json!({"wait_for_most": false});
    let created =
        servers[0].create(json!({"scenario": scenario, "seats": seats, "options": options})).await;
    let (hook, heard) = channel().await;
    for (what, setting) in [("hooks/channel", json!({"url": hook})), ("schedule", schedule)] {
        let put = http().put(format!("{}/api/v1/campaigns/border-raid/{what}", servers[0].url));
        let put = put.bearer_auth(created["gm_token"].as_str().unwrap()).json(&setting);
        put.send().await.unwrap().error_for_status().unwrap();
    }

    let is_over = Cell::new(false);
    let havoc = async {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..kills {
            sleep(Duration::from_millis(dice.next_u64() % 900)).await;
            match dice.next_u32() % 6 {
                0 => {
                    // Postgres's immediate shutdown, after which it recovers as from a crash.
                    let pid = home
                        .read("postgres/data/postmaster.pid")
                        .lines()
                        .next()
                        .unwrap()
                        .parse()
                        .unwrap();
                    kill(Pid::from_raw(pid), Signal::SIGQUIT).unwrap();
                    drop(cluster);
                    cluster = Cluster::start(&home.path("")).await.unwrap();
                }
                1 => {
                    mailpit.kill();
                    mailpit.resume().await;
                }
                roll => {
                    let which = roll as usize % 2;
                    servers[which].stop(Signal::SIGKILL);
                    servers[which] = serve(which).await;
                }
            }
        }
        is_over.set(true);
        cluster
    };
    let (cluster, (acknowledged, count)) = tokio::join!(
        havoc,
        give_orders(&addresses, created["seats"]["red"]["token"].as_str().unwrap(), &is_over)
    );

    let db = PgPool::connect_with(cluster.connect_options()).await.unwrap();
    sqlx::query("update campaigns set paused = true").execute(&db).await.unwrap();
    await_the_outbox(&db).await;
    let turns = check_the_record(&db, &acknowledged).await;
    let delivered = BTreeSet::from_iter(mailpit.subjects().await);
    for turn in 1..=turns {
        assert_has(&heard.lock().unwrap(), &format!("turn {turn} has run"));
        assert!(
            delivered.iter().any(|subject| subject.contains(&format!("turn {turn} report"))),
            "turn {turn} was not delivered"
        );
    }
    let beside = |arguments| {
        folders[0].command(arguments).env("DATABASE_URL", &url).output().unwrap().status.success()
    };
    assert!(beside("export border-raid --out all.json") && beside("verify all.json"));
    println!("{kills} kills, {count} acknowledged orders, {turns} turns");
}

/// Many kills leave a long queue, so the wait lasts for as long as it is getting shorter.
async fn await_the_outbox(db: &PgPool) {
    let hurry = "update outbox set due_at = now()
        where id in (select id from outbox where due_at > now() for no key update skip locked)";
    let count = "select count(*) from outbox where state <> 'sent'";
    let mut unsent = i64::MAX;
    while unsent > 0 {
        unsent = eventually("another letter or post to go", async || {
            sqlx::query(hurry).execute(db).await.unwrap();
            let left = sqlx::query_scalar(count).fetch_one(db).await.unwrap();
            (left < unsent).then_some(left)
        })
        .await;
    }
}

/// Sends numbered orders to each server in turn. Also returns how many were acknowledged.
async fn give_orders(
    addresses: &[String],
    token: &str,
    is_over: &Cell<bool>,
) -> (Acknowledged, u32) {
    let (client, mut acknowledged, mut count) = (http(), Acknowledged::new(), 0);
    for (number, address) in (1..).zip(addresses.iter().cycle()).take_while(|_| !is_over.get()) {
        sleep(Duration::from_millis(60)).await;
        let attempt = async {
            let campaign = format!("http://{address}/api/v1/campaigns/border-raid");
            let open: Value =
                client.get(&campaign).bearer_auth(token).send().await.ok()?.json().await.ok()?;
            let put =
                client.put(format!("{campaign}/turns/{}/orders", open["turn"])).bearer_auth(token);
            put.body(format!("red-2 patrol # {number}"))
                .send()
                .await
                .ok()?
                .error_for_status()
                .ok()?;
            i32::try_from(open["turn"].as_i64()?).ok()
        };
        if let Some(turn) = attempt.await {
            acknowledged.insert(turn, number);
            count += 1;
        }
    }
    (acknowledged, count)
}

/// Returns how many turns have run.
async fn check_the_record(db: &PgPool, acknowledged: &Acknowledged) -> i32 {
    let record = "select t.number, t.state, (select count(*) from reports where turn = t.id),
            (select count(*) from outbox where letter->>'kind' = 'report' and (letter->>'turn')::int = t.number),
            (select m.text from orders o join submissions m on m.id = o.submission where o.turn = t.id)
        from turns t where number > 0 order by number";
    let rows: Vec<(i32, String, i64, i64, Option<String>)> =
        sqlx::query_as(record).fetch_all(db).await.unwrap();
    let open = i32::try_from(rows.len()).unwrap();
    assert!(open > 2 && !acknowledged.is_empty(), "too little happened to prove anything");
    for ((turn, state, reports, letters, orders), expected) in rows.into_iter().zip(1..) {
        let whole = if expected == open { ("open", 0, 0) } else { ("published", 3, 1) };
        assert_eq!((turn, (&*state, reports, letters)), (expected, whole));
        // Later orders may have been saved by a server that died before it could say so.
        let on_file = orders.map(|text| text.rsplit(' ').next().unwrap().parse::<u32>().unwrap());
        assert!(on_file >= acknowledged.get(&turn).copied(), "turn {turn} lost its orders");
    }
    open - 1
}

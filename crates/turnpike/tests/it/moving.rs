//! Moving and keeping campaigns: archives, backups, and servers with one role each.

use serde_json::json;
use sqlx::ConnectOptions;
use turnpike_postgres::Cluster;

use crate::support::{Folder, HOST_TOKEN, assert_has, http};

const ARCHIVE: &str = include_str!("../fixtures/v1.turnpike.json");

#[tokio::test]
async fn an_archive_of_format_1_is_verified_imported_and_exported_again() {
    let folder = Folder::new();
    folder.write("old.json", ARCHIVE);
    let verdict = folder.run("verify old.json", 0).out;
    assert_has(&verdict, "rolled back");

    let _server = folder.serve("", &[]).await;
    assert_has(&folder.run("import old.json", 0).out, "/links/");
    assert_has(&folder.run("export river-trad --out new.json", 1).err, "river-trade");
    for file in ["new.json", "new.json.gz"] {
        folder.run(&format!("export river-trade --out {file}"), 0);
        assert_eq!(folder.run(&format!("verify {file}"), 0).out, verdict);
    }
    assert!(std::fs::read(folder.path("new.json.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
}

#[tokio::test]
async fn a_backup_is_restored_into_either_kind_of_database() {
    let [old, new, own] = [(); 3].map(|()| Folder::new());
    let server = old.serve("", &[]).await;
    let token = server
        .create(json!({"sample": "river-trade", "gm": {"email": "gm@example.org"}}))
        .await["gm_token"]
        .take();
    old.run("backup --out running.zip", 0);
    drop(server);
    old.run("backup --out stopped.zip", 0);
    let [running, stopped] =
        ["running.zip", "stopped.zip"].map(|file| old.path(file).display().to_string());
    assert_has(&old.run(&format!("restore {running}"), 1).err, "has been used");

    let mut damaged = std::fs::read(&stopped).unwrap();
    let middle = damaged.len() / 2;
    damaged[middle] ^= 0xff;
    new.write("damaged.zip", damaged);
    assert_has(&new.run("restore damaged.zip", 1).err, "nothing was restored");
    new.run(&format!("restore {running}"), 0);
    let cluster = Cluster::start(&own.path("")).await.unwrap();
    let url = cluster.connect_options().to_url_lossy();
    assert!(
        own.command(&format!("restore {stopped}"))
            .env("DATABASE_URL", url.as_str())
            .status()
            .unwrap()
            .success()
    );

    for restored in
        [new.serve("", &[]).await, own.serve("", &[("DATABASE_URL", url.as_str())]).await]
    {
        let run = http().post(format!("{}/api/v1/campaigns/river-trade/turns/1/run", restored.url));
        assert_eq!(run.bearer_auth(token.as_str().unwrap()).send().await.unwrap().status(), 200);
        restored.create(json!({"sample": "border-raid"})).await;
    }
}

#[tokio::test]
async fn the_backup_of_0_3_0_is_restored_whole() {
    let folder = Folder::new();
    folder.write("old.zip", include_bytes!("../../../server/tests/fixtures/0.3.0/backup.zip"));
    folder.run("restore old.zip", 0);
    let _server = folder.serve("", &[]).await;
    folder.run("export two-roads --out game.json", 0);
    assert_has(&folder.run("verify game.json", 0).out, "all 5 turns follow");
}

#[tokio::test]
async fn a_worker_runs_the_turns_of_a_web_server_and_serves_only_its_status() {
    let (front, back) = (Folder::new(), Folder::new());
    let web = front.serve("--role web", &[]).await;
    web.create(
        json!({"sample": "border-raid", "schedule": {"cron": "* * * * * *"}, "options": {"wait_for_most": false}}),
    )
    .await;
    let url = turnpike_postgres::connect_options(&front.path("")).unwrap().to_url_lossy();
    let worker = back
        .serve("--role worker", &[("DATABASE_URL", url.as_str()), ("TURNPIKE_JSON_LOG", "true")])
        .await;
    web.await_row("select from turns where number = 3").await;

    let get = async |path| {
        http().get(format!("{}{path}", worker.url)).bearer_auth(HOST_TOKEN).send().await.unwrap()
    };
    assert_eq!(get("/api/v1/campaigns").await.status(), 404);
    assert_has(&get("/api/v1/metrics").await.text().await.unwrap(), "turnpike_turn_seconds");
    assert_has(&back.read("serve.log"), r#""message":"ran a turn""#);
    assert!(!front.read("serve.log").contains("ran a turn"));
}

#[test]
fn a_vast_file_that_is_no_archive_is_refused_at_its_first_byte() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("vast.json")).unwrap().set_len(1 << 32).unwrap();
    assert_has(&folder.run("verify vast.json", 1).err, "line 1 column 1");
}

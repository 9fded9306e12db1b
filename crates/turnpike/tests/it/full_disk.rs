//! The disk fills up under the database, or under the folder of mail.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
    process::Command,
};

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Folder, Serving, assert_has, eventually, http};

/// A small file system in memory.
struct Disk(PathBuf);

impl Disk {
    fn mount(at: PathBuf, size: &str) -> Self {
        fs::create_dir(&at).unwrap();
        let options = format!("size={size},mode=755");
        let mount =
            Command::new("mount").args(["-t", "tmpfs", "-o", &options, "none"]).arg(&at).status();
        assert!(mount.unwrap().success(), "this test needs the right to mount a tmpfs");
        Self(at)
    }

    fn fill(&self) {
        let filled =
            io::copy(&mut io::repeat(1), &mut File::create(self.0.join("ballast")).unwrap());
        assert_eq!(filled.unwrap_err().kind(), io::ErrorKind::StorageFull);
    }

    fn make_room(&self) {
        fs::remove_file(self.0.join("ballast")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        Command::new("umount").arg("--lazy").arg(&self.0).status().ok();
    }
}

async fn ask(
    server: &Serving<'_>,
    token: &Value,
    method: Method,
    path: &str,
    body: &str,
) -> (u16, Value) {
    let url = format!("{}/api/v1/campaigns/border-raid/turns/{path}", server.url);
    let request = http().request(method, url).bearer_auth(token.as_str().unwrap());
    let answer = request.body(body.to_owned()).send().await.unwrap();
    (answer.status().as_u16(), answer.json().await.unwrap())
}

#[tokio::test]
#[ignore = "needs the right to mount a tmpfs"]
async fn under_the_database_it_is_named_and_no_saved_order_is_lost() {
    let folder = Folder::new();
    let disk = Disk::mount(folder.path("postgres"), "200m");
    let server = folder.serve("", &[]).await;
    let eager = |sample| json!({"sample": sample, "options": {"wait_for_most": false}});
    let created = server.create(eager("border-raid")).await;
    for sample in ["iron-road", "river-line", "river-trade"] {
        server.create(eager(sample)).await;
    }
    let (gm, red) = (&created["gm_token"], &created["seats"]["red"]["token"]);
    let save = async |text: &str| ask(&server, red, Method::PUT, "1/orders", text).await;
    let mut saved = "red-2 patrol".to_owned();
    assert_eq!(save(&saved).await.0, 200);

    // This leaves spare pages, so that the deadlines can be moved once the disk is full.
    server.sql(&"update turns set deadline = null;".repeat(10)).await;
    server.sql("vacuum (truncate false) turns").await;
    disk.fill();
    // The first few fit into pages that the database already has.
    let mut texts = (0..1_000).map(|number| format!("red-2 patrol # {number}"));
    let (status, problem) = loop {
        let text = texts.next().expect("every save was taken");
        match save(&text).await {
            (200, _) => saved = text,
            refusal => break refusal,
        }
    };
    assert_eq!(status, 503);
    assert_has(problem["detail"].as_str().unwrap(), "disk is full");
    assert_eq!(ask(&server, gm, Method::POST, "1/run", "").await.0, 503);
    server.sql("update turns set deadline = now() where state = 'open'").await;
    let has_failed = || folder.read("serve.log").contains(r#"job="turns""#).then_some(());
    eventually("the deadline to meet the full disk", async || has_failed()).await;
    assert_has(&folder.read("serve.log"), "No space left on device");

    disk.make_room();
    let held = "select from campaigns where trouble like '%disk was full%' having count(*) = 4";
    server.await_row(held).await;
    assert_eq!(ask(&server, red, Method::GET, "1/orders", "").await.1["text"], saved);
    assert_eq!(ask(&server, gm, Method::POST, "1/run", "").await.0, 200);
    let (_, report) = ask(&server, red, Method::GET, "1/report", "").await;
    assert_eq!(report["armies"][1]["patrol"], true);
}

#[tokio::test]
#[ignore = "needs the right to mount a tmpfs"]
async fn under_the_mail_it_is_named_and_each_letter_waits_and_is_written_whole() {
    let folder = Folder::new();
    let disk = Disk::mount(folder.path("mail"), "4m");
    disk.fill();
    let server = folder.serve("", &[]).await;
    let seats = json!({"red": {"email": "red@example.org"}});
    server.create(json!({"sample": "border-raid", "seats": seats})).await;
    server.await_row("select from outbox where last_error like '%No space left on device%'").await;

    disk.make_room();
    let all_sent = async || server.sql("select from outbox where state <> 'sent'").await == 0;
    eventually("all mail to be written", async || all_sent().await.then_some(())).await;
    assert_has(&folder.read("serve.log"), &format!("can't write to {}", disk.0.display()));
    let letters = Vec::from_iter(
        fs::read_dir(&disk.0)
            .unwrap()
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap()),
    );
    assert_eq!(letters.len() as u64, server.sql("select from outbox").await);
    letters.iter().for_each(|letter| assert_has(letter, "To: red@example.org"));
}

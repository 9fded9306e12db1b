//! Mailpit, a real SMTP server that keeps what it is sent.

use std::process::Command;

use reqwest::Client;
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use super::{Helper, eventually, free_port, http};

pub struct Mailpit {
    pub smtp_url: String,
    api: String,
    client: Client,
    _process: Helper,
    _data: TempDir,
}

#[derive(Deserialize)]
pub struct Message {
    #[serde(rename = "Text")]
    pub text: String,
    #[serde(rename = "HTML")]
    pub html: String,
}

impl Mailpit {
    pub async fn start() -> Self {
        let [smtp, web] = [free_port(), free_port()].map(|port| format!("127.0.0.1:{port}"));
        let (data, mut command) = (TempDir::new().unwrap(), Command::new("mailpit"));
        command.args(["--smtp", &smtp, "--listen", &web, "--disable-version-check", "--smtp-disable-rdns"]);
        let process = Helper::spawn(command.arg("--database").arg(data.path().join("mail.db")));
        let (client, api) = (http(), format!("http://{web}/api/v1"));
        eventually("Mailpit to start", async || client.get(format!("{api}/messages")).send().await.ok()).await;
        Self { smtp_url: format!("smtp://{smtp}"), api, client, _process: process, _data: data }
    }

    /// Waits for a message to this address with these words in its subject, and returns the newest.
    pub async fn message(&self, to: &str, subject: &str) -> Message {
        let is_wanted = |message: &&Value| {
            message["To"][0]["Address"] == to && message["Subject"].as_str().unwrap().contains(subject)
        };
        let id = eventually(&format!("`{subject}` to reach {to}"), async || {
            let listing = self.read("messages?limit=500").await;
            Some(listing["messages"].as_array()?.iter().find(is_wanted)?["ID"].as_str()?.to_owned())
        })
        .await;
        serde_json::from_value(self.read(&format!("message/{id}")).await).unwrap()
    }

    async fn read(&self, path: &str) -> Value {
        self.client.get(format!("{}/{path}", self.api)).send().await.unwrap().json().await.unwrap()
    }
}

//! Posting a note to a hook, and reading the answer as its service means it.

use std::{error::Error as _, fmt::Debug, time::Duration};

use chrono::Utc;
use reqwest::{Client, Response, StatusCode, header, redirect::Policy};

use super::{
    addresses::{NOT_PUBLIC, NotPublic, Reachable},
    payload::{Note, signature},
};
use crate::{
    db::hooks::{Hook, Service},
    settings::Settings,
};

const PATIENCE: Duration = Duration::from_secs(15);

pub struct HookSender {
    client: Client,
    reachable: Reachable,
}

/// Its reason holds neither the address, which is a secret, nor the answer's body, which would let
/// a hook be used to read pages.
pub struct Refused {
    pub reason: String,
    pub next: Sequel,
}

#[derive(Debug, PartialEq)]
pub enum Sequel {
    /// After so many seconds, if the service has said.
    TryAgain(Option<i32>),
    DropTheLetter,
    StopTheHook,
}

impl HookSender {
    pub fn new(settings: &Settings) -> anyhow::Result<Self> {
        let reachable = Reachable::of(settings)?;
        // A proxy or a redirect would lead to an address that was never judged.
        let client = Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .dns_resolver(reachable.clone())
            .tls_backend_preconfigured(settings.tls()?)
            .timeout(PATIENCE)
            .user_agent(concat!("Turnpike/", env!("CARGO_PKG_VERSION")))
            .build()?;
        Ok(Self { client, reachable })
    }

    pub async fn send(&self, hook: &Hook, note: &Note) -> Result<(), Refused> {
        // The host may have allowed less since the hook was set.
        let url = self.reachable.parse(&hook.url);
        let mut url = url.map_err(|reason| Refused { reason, next: Sequel::DropTheLetter })?;
        if hook.service == Service::Discord {
            // Otherwise Discord answers before it knows whether the message was saved.
            url.query_pairs_mut().append_pair("wait", "true");
        }
        let body = note.body(hook.service).to_string();
        let mut request = self.client.post(url).header(header::CONTENT_TYPE, "application/json");
        if hook.service == Service::Json {
            let now = Utc::now().timestamp();
            request = request
                .header("webhook-id", &note.id)
                .header("webhook-timestamp", now)
                .header("webhook-signature", signature(&hook.secret, &note.id, now, &body));
        }
        judge(hook.service, &request.body(body).send().await.map_err(unanswered)?)
    }
}

fn unanswered(error: reqwest::Error) -> Refused {
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    if causes.any(|cause| cause.is::<NotPublic>()) {
        return Refused { reason: NOT_PUBLIC.to_owned(), next: Sequel::DropTheLetter };
    }
    let reason = if error.is_timeout() {
        "it did not answer in time"
    } else {
        "no connection to it could be made"
    };
    Refused { reason: reason.to_owned(), next: Sequel::TryAgain(None) }
}

fn judge(service: Service, answer: &Response) -> Result<(), Refused> {
    let (status, is_chat) = (answer.status(), service != Service::Json);
    let next = match status {
        _ if status.is_success() => return Ok(()),
        StatusCode::GONE => Sequel::StopTheHook,
        // Discord bans an address that goes on posting to a deleted hook.
        StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN if is_chat => {
            Sequel::StopTheHook
        }
        StatusCode::TOO_MANY_REQUESTS => Sequel::TryAgain(retry_after(answer)),
        _ if is_chat && !status.is_server_error() => Sequel::DropTheLetter,
        // Standard Webhooks has every other failure tried again.
        _ => Sequel::TryAgain(retry_after(answer)),
    };
    let advice = if status.is_redirection() { ", and redirects are not followed" } else { "" };
    Err(Refused { reason: format!("it answered {status}{advice}"), next })
}

/// Discord's may have a fraction.
fn retry_after(answer: &Response) -> Option<i32> {
    let seconds: f32 = answer.headers().get(header::RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(seconds.ceil() as i32)
}

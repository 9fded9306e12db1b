//! Setting and testing webhooks: a campaign's shared one, and each seat's own.

use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use url::Url;
use utoipa::ToSchema;

use super::notify::{Audience, News, notify};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Timekeeper,
        limits,
    },
    db::{
        self,
        hooks::{Hook, Service},
        letter::Occasion,
        seats::Seat,
    },
    hooks::new_secret,
};

const LONGEST_ADDRESS: usize = 2_000;
/// A little longer than a hook has to answer.
const LONGEST_TEST: Duration = Duration::from_secs(17);
const GLANCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Whose {
    /// The campaign's, which any GM sets.
    Channel,
    Seat,
}

/// It leaves out the hook's address, which can't be read again.
#[derive(Serialize, ToSchema)]
pub struct HookState {
    pub service: Service,
    /// The name of its server.
    pub host: String,
    /// For `json`: the key that each request is signed with.
    pub secret: Option<String>,
    /// Its service has said that it is gone, so nothing more is sent.
    pub stopped: bool,
    pub tried_at: Option<DateTime<Utc>>,
    /// Why the last try failed.
    pub error: Option<String>,
    pub waiting: i64,
}

impl Whose {
    /// The seat that the hook is stored under.
    fn seat(self, asker: &Seat) -> Result<Option<i64>> {
        match self {
            Self::Channel => Timekeeper::try_from(asker.clone()).map(|_| None),
            Self::Seat => Ok(Some(asker.id)),
        }
    }
}

impl App {
    pub async fn hook(&self, asker: &Seat, whose: Whose) -> Result<Option<HookState>> {
        let seat = whose.seat(asker)?;
        let hooks = db::hooks::of_campaign(&self.pool, &asker.campaign).await?;
        Ok(hooks.into_iter().find(|hook| hook.seat == seat).map(HookState::of))
    }

    /// Replaces any other. Without a service, the address tells which it is.
    pub async fn set_hook(
        &self,
        asker: &Seat,
        whose: Whose,
        typed: &str,
        service: Option<Service>,
    ) -> Result<()> {
        let seat = whose.seat(asker)?;
        let url = match typed.len() {
            0..=LONGEST_ADDRESS => self.reachable.parse(typed),
            _ => Err(format!("an address has at most {LONGEST_ADDRESS} characters")),
        };
        let url = url.map_err(|reason| Error::invalid(reason).in_field("url"))?;
        let service = service.unwrap_or_else(|| service_at(&url));
        self.count_against(&limits::HOOKS_A_SEAT, asker.id).await?;
        let (mut transaction, campaign) = self.lock(asker).await?;
        db::hooks::delete(&mut *transaction, &campaign.id, seat).await?;
        db::hooks::insert(
            &mut *transaction,
            &campaign.id,
            seat,
            service,
            url.as_str(),
            &new_secret()?,
        )
        .await?;
        transaction.commit().await
    }

    pub async fn remove_hook(&self, asker: &Seat, whose: Whose) -> Result<()> {
        let seat = whose.seat(asker)?;
        let (mut transaction, campaign) = self.lock(asker).await?;
        db::hooks::delete(&mut *transaction, &campaign.id, seat).await?;
        transaction.commit().await
    }

    /// Sends a test the way that all else goes, and waits to hear how it went.
    pub async fn test_hook(&self, asker: &Seat, whose: Whose) -> Result<HookState> {
        let state = async || {
            let found = self.hook(asker, whose).await?;
            found.ok_or_else(|| Error::NotFound("No webhook is set.".to_owned()))
        };
        let before = state().await?;
        if before.stopped {
            return Err(Error::Conflict(
                "That webhook is gone. Make a new one, and save it here.".to_owned(),
            ));
        }
        self.count_against(&limits::HOOKS_A_SEAT, asker.id).await?;
        let (mut transaction, campaign) = self.lock(asker).await?;
        let audience = match whose {
            Whose::Channel => Audience::Channel(&campaign),
            Whose::Seat => Audience::Seat(asker),
        };
        let news = News::bulletin(Occasion::Test, "a test", "This webhook works.");
        notify(&mut transaction, news, audience).await?;
        self.commit(transaction).await?;
        let began = Instant::now();
        loop {
            tokio::time::sleep(GLANCE).await;
            let now = state().await?;
            if now.tried_at != before.tried_at || began.elapsed() > LONGEST_TEST {
                return Ok(now);
            }
        }
    }
}

impl HookState {
    fn of(Hook { service, url, secret, stopped, tried_at, error, waiting, .. }: Hook) -> Self {
        let host = Url::parse(&url).ok().and_then(|url| url.host_str().map(str::to_owned));
        let secret = (service == Service::Json).then_some(secret);
        Self { service, host: host.unwrap_or_default(), secret, stopped, tried_at, error, waiting }
    }
}

fn service_at(url: &Url) -> Service {
    let host = format!(".{}", url.host_str().unwrap_or_default());
    let is_under = |domains: [&str; 2]| domains.iter().any(|domain| host.ends_with(domain));
    if is_under([".discord.com", ".discordapp.com"]) {
        Service::Discord
    } else if is_under([".hooks.slack.com", ".hooks.slack-gov.com"]) {
        Service::Slack
    } else {
        Service::Json
    }
}

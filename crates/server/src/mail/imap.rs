//! Reading an ordinary mailbox. It goes by UID and opens the folder read-only, since the mailbox
//! may be the GM's own.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, anyhow};
use async_imap::Client;
use chrono::TimeDelta;
use tokio::net::TcpStream;
use tokio_rustls::{TlsConnector, rustls::pki_types::ServerName};
use url::Url;

use super::{
    decoded,
    imap_session::{Fetched, Reader, Refusal, Stream},
    is_this_machine,
};
use crate::{db::mailbox::Bookmark, settings::Settings};

const PATIENCE_TO_CONNECT: Duration = Duration::from_secs(15);
/// A batch ends at any of these, and is stored before the next begins.
const BATCH: usize = 20;
const BATCH_BYTES: usize = 20 << 20;
const BATCH_TIME: Duration = Duration::from_secs(10);
/// A message that is refused so often, while others are handed over, is given up.
const MOST_TRIES: u32 = 5;
const MOST_REFUSED: usize = 100;

/// What one look brought. The bookmark has moved past it, even if the look then failed.
#[derive(Default)]
pub struct Haul {
    pub messages: Vec<Fetched>,
    /// By UID.
    pub given_up: Vec<i64>,
    pub failure: Option<Error>,
}

impl Haul {
    pub fn whole(self) -> Result<Vec<Fetched>> {
        self.failure.map_or(Ok(self.messages), Err)
    }
}

pub struct Mailbox {
    /// Its URL without the password.
    name: String,
    host: String,
    port: u16,
    user: String,
    password: String,
    folder: String,
    /// `imaps`. Otherwise it asks for STARTTLS, unless the server is on this machine.
    starts_in_tls: bool,
    tls: TlsConnector,
}

impl Mailbox {
    pub fn new(settings: &Settings) -> Result<Option<Self>> {
        let Some(text) = &settings.imap_url else { return Ok(None) };
        // The cause is left out, since it may quote the password.
        let advice = "the IMAP URL should be like imaps://USER:PASSWORD@HOST, with any `/`, `#` or \
             `%` in them percent-encoded";
        let url = Url::parse(text)
            .ok()
            .filter(|url| matches!(url.scheme(), "imap" | "imaps"))
            .context(advice)?;
        let (host, password) = url.host_str().zip(url.password()).context(advice)?;
        let (user, starts_in_tls) = (decoded(url.username()), url.scheme() == "imaps");
        let folder = Some(decoded(url.path().trim_matches('/')))
            .filter(|name| !name.is_empty())
            .unwrap_or("INBOX".to_owned());

        Ok(Some(Self {
            name: format!("{user} at {host}/{folder}"),
            host: host.trim_matches(['[', ']']).to_owned(),
            port: url.port().unwrap_or(if starts_in_tls { 993 } else { 143 }),
            password: decoded(password),
            tls: Arc::new(settings.tls()?).into(),
            user,
            folder,
            starts_in_tls,
        }))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next batch of what is new.
    pub async fn fetch(&self, bookmark: &mut Bookmark) -> Haul {
        let mut haul = Haul::default();
        let look = async {
            let silent =
                || format!("the IMAP server at {}:{} did not answer", self.host, self.port);
            let mut reader = tokio::time::timeout(PATIENCE_TO_CONNECT, self.log_in())
                .await
                .with_context(silent)??;
            let read = self.read(&mut reader, bookmark, &mut haul).await;
            reader.log_out().await;
            read
        };
        let failure = look.await.err();
        Haul { failure, ..haul }
    }

    async fn log_in(&self) -> Result<Reader> {
        let Self { host, port, .. } = self;
        let socket = TcpStream::connect((host.as_str(), *port))
            .await
            .with_context(|| format!("can't connect to the IMAP server at {host}:{port}"))?;
        let mut client = Client::<Box<dyn Stream>>::new(if self.starts_in_tls {
            self.secure(Box::new(socket)).await?
        } else {
            Box::new(socket)
        });
        client
            .read_response()
            .await?
            .context("the IMAP server hung up; is that the right port?")?;
        if !self.starts_in_tls && !is_this_machine(host) {
            client
                .run_command_and_check_ok("STARTTLS", None)
                .await
                .context("the IMAP server offers no TLS; try imaps://")?;
            client = Client::new(self.secure(client.into_inner()).await?);
        }
        let refused = |(error, _)| {
            anyhow!(
                "the IMAP server refused the user or the password (many need an app password): \
                 {error}"
            )
        };
        client.login(&self.user, &self.password).await.map(Reader).map_err(refused)
    }

    async fn secure(&self, plain: Box<dyn Stream>) -> Result<Box<dyn Stream>> {
        let secured = self.tls.connect(ServerName::try_from(self.host.clone())?, plain).await;
        Ok(Box::new(secured.context(
            "TLS with the IMAP server failed; a private certificate goes in TURNPIKE_CERTIFICATE",
        )?))
    }

    async fn read(
        &self,
        reader: &mut Reader,
        bookmark: &mut Bookmark,
        haul: &mut Haul,
    ) -> Result<()> {
        let validity = reader.examine(&self.folder).await?;
        // A rebuilt folder has new UIDs, so it is read again from about the last look. What comes
        // twice counts once.
        if validity != bookmark.uid_validity {
            (bookmark.uid_validity, bookmark.last_uid, bookmark.refusals) =
                (validity, 0, Default::default());
        }
        let since =
            (bookmark.fetched_until - TimeDelta::days(1)).format("SINCE %d-%b-%Y").to_string();
        let query =
            if bookmark.last_uid > 0 { format!("UID {}:*", bookmark.last_uid + 1) } else { since };
        let mut new = reader.search(&query).await?;
        new.retain(|&uid| uid > bookmark.last_uid);

        let (began, refusals, mut refusal) = (Instant::now(), &mut bookmark.refusals.0, None);
        let mut wanted =
            Vec::from_iter(refusals.tries.keys().copied()).into_iter().chain(new).peekable();
        let is_full = |haul: &Haul| {
            let bytes: usize = haul.messages.iter().map(|(raw, _)| raw.len()).sum();
            haul.messages.len() >= BATCH
                || bytes >= BATCH_BYTES
                || (bytes > 0 && began.elapsed() > BATCH_TIME)
        };
        let mut refused = Vec::new();
        while let Some(uid) = wanted.next_if(|_| !is_full(haul) && refused.len() < MOST_REFUSED) {
            match reader.fetch(uid).await? {
                Ok(found) => {
                    refusals.tries.remove(&uid);
                    refusals.last_fetched = found.as_ref().map(|_| uid).or(refusals.last_fetched);
                    haul.messages.extend(found);
                }
                Err(Refusal(reason)) => {
                    refusals.tries.entry(uid).or_default();
                    refused.push(uid);
                    refusal = Some(anyhow!(
                        "the IMAP server refused to hand over message {uid}: {reason}"
                    ));
                }
            }
            bookmark.last_uid = bookmark.last_uid.max(uid);
        }

        // A server that refuses every message is out of order, and turns must go on waiting for it.
        let is_in_order =
            match refusals.last_fetched.filter(|_| !refused.is_empty() && haul.messages.is_empty())
            {
                Some(uid) => matches!(reader.fetch(uid).await?, Ok(Some(_))),
                None => !haul.messages.is_empty(),
            };
        for uid in refused.into_iter().filter(|_| is_in_order) {
            let tries = refusals.tries.remove(&uid).unwrap_or(0) + 1;
            if tries < MOST_TRIES {
                refusals.tries.insert(uid, tries);
            } else {
                haul.given_up.push(uid);
            }
        }
        if let Some(refusal) = refusal.filter(|_| !refusals.tries.is_empty()) {
            return Err(refusal);
        }
        if wanted.peek().is_none() {
            bookmark.fetched_until = bookmark.now;
        }
        Ok(())
    }
}

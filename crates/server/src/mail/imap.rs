//! Reading an ordinary mailbox. It goes by UID and opens the folder read-only, since the mailbox may be the GM's own.

use std::{fmt::Debug, net::IpAddr, sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use async_imap::{Client, Session};
use chrono::{DateTime, TimeDelta, Utc};
use futures_util::TryStreamExt;
use percent_encoding::percent_decode_str;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};
use tokio_rustls::{
    TlsConnector,
    rustls::{
        ClientConfig, RootCertStore,
        crypto::ring,
        pki_types::{CertificateDer, ServerName, pem::PemObject},
    },
};
use turnpike_inbox::LARGEST_MESSAGE;
use url::Url;

use crate::{Settings, db::mailbox::Bookmark};

const PATIENCE_TO_CONNECT: Duration = Duration::from_secs(15);
const PATIENCE_TO_FETCH: Duration = Duration::from_secs(90);
const BATCH: usize = 20;

trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Debug {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + Debug> Stream for T {}

/// A raw message, and when the mailbox got it.
pub type Fetched = (Vec<u8>, Option<DateTime<Utc>>);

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
        let advice =
            "the IMAP URL should be like imaps://USER:PASSWORD@HOST, with any `/`, `#` or `%` in them percent-encoded";
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "imap" | "imaps")).context(advice)?;
        let decoded = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let (host, password) = url.host_str().zip(url.password()).context(advice)?;
        let (user, starts_in_tls) = (decoded(url.username()), url.scheme() == "imaps");
        let folder =
            Some(decoded(url.path().trim_matches('/'))).filter(|name| !name.is_empty()).unwrap_or("INBOX".to_owned());

        let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
        if let Some(path) = &settings.imap_certificate {
            let unreadable = || format!("can't read the certificates in {}", path.display());
            for certificate in CertificateDer::pem_file_iter(path).with_context(unreadable)? {
                roots.add(certificate.with_context(unreadable)?).with_context(unreadable)?;
            }
        }
        #[expect(deprecated, reason = "ring builds without cmake, and lettre uses it too")]
        let config = ClientConfig::builder_with_provider(ring::default_provider().into())
            .with_safe_default_protocol_versions()?;
        Ok(Some(Self {
            name: format!("{user} at {host}/{folder}"),
            host: host.trim_matches(['[', ']']).to_owned(),
            port: url.port().unwrap_or(if starts_in_tls { 993 } else { 143 }),
            password: decoded(password),
            tls: Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into(),
            user,
            folder,
            starts_in_tls,
        }))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next batch of what is new. The bookmark moves only if all of it was read.
    pub async fn fetch(&self, bookmark: &mut Bookmark) -> Result<Vec<Fetched>> {
        let silent = || format!("the IMAP server at {}:{} did not answer", self.host, self.port);
        let session = tokio::time::timeout(PATIENCE_TO_CONNECT, self.log_in()).await.with_context(silent)??;
        tokio::time::timeout(PATIENCE_TO_FETCH, self.read(session, bookmark)).await.with_context(silent)?
    }

    async fn log_in(&self) -> Result<Session<Box<dyn Stream>>> {
        let Self { host, port, .. } = self;
        let socket = TcpStream::connect((host.as_str(), *port))
            .await
            .with_context(|| format!("can't connect to the IMAP server at {host}:{port}"))?;
        let mut client = Client::<Box<dyn Stream>>::new(if self.starts_in_tls {
            self.secure(Box::new(socket)).await?
        } else {
            Box::new(socket)
        });
        client.read_response().await?.context("the IMAP server hung up; is that the right port?")?;
        if !self.starts_in_tls
            && host != "localhost"
            && !host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        {
            client
                .run_command_and_check_ok("STARTTLS", None)
                .await
                .context("the IMAP server offers no TLS; try imaps://")?;
            client = Client::new(self.secure(client.into_inner()).await?);
        }
        let refused = |(error, _)| {
            anyhow!("the IMAP server refused the user or the password (many need an app password): {error}")
        };
        client.login(&self.user, &self.password).await.map_err(refused)
    }

    async fn secure(&self, plain: Box<dyn Stream>) -> Result<Box<dyn Stream>> {
        let secured = self.tls.connect(ServerName::try_from(self.host.clone())?, plain).await;
        Ok(Box::new(
            secured
                .context("TLS with the IMAP server failed; a private certificate goes in TURNPIKE_IMAP_CERTIFICATE")?,
        ))
    }

    async fn read(&self, mut session: Session<Box<dyn Stream>>, bookmark: &mut Bookmark) -> Result<Vec<Fetched>> {
        let folder =
            session.examine(&self.folder).await.with_context(|| format!("can't open the folder {}", self.folder))?;
        let validity = folder.uid_validity.map(i64::from);
        // A rebuilt folder has new UIDs, so it is read again from about the last look. What comes twice counts once.
        let after = if validity == bookmark.uid_validity { bookmark.last_uid } else { 0 };
        let since = (bookmark.fetched_until - TimeDelta::days(1)).format("SINCE %d-%b-%Y").to_string();
        let query = if after > 0 { format!("UID {}:*", after + 1) } else { since };
        let mut uids =
            Vec::from_iter(session.uid_search(query).await?.into_iter().map(i64::from).filter(|&uid| uid > after));
        uids.sort_unstable();

        let mut messages = Vec::new();
        for uid in uids.iter().take(BATCH) {
            let wanted = format!("(INTERNALDATE BODY.PEEK[]<0.{}>)", LARGEST_MESSAGE + 1);
            let answers: Vec<_> = session.uid_fetch(uid.to_string(), wanted).await?.try_collect().await?;
            let found = answers
                .iter()
                .find_map(|answer| Some((answer.body()?.to_vec(), answer.internal_date().map(|date| date.to_utc()))));
            // Unless its owner has just deleted it, the connection broke.
            ensure!(
                found.is_some() || session.uid_search(format!("UID {uid}")).await?.is_empty(),
                "message {uid} could not be fetched"
            );
            messages.extend(found);
        }
        // A broken connection can look like an empty answer, so only a clean goodbye shows that nothing was missed.
        session.logout().await?;
        (bookmark.uid_validity, bookmark.last_uid) =
            (validity, uids.iter().take(BATCH).next_back().copied().unwrap_or(after));
        if uids.len() <= BATCH {
            bookmark.fetched_until = bookmark.now;
        }
        Ok(messages)
    }
}

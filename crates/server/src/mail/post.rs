//! Where mail goes: an SMTP server, or else files in the data folder.

use std::{fs::DirBuilder, os::unix::fs::DirBuilderExt, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use lettre::{
    Address, AsyncFileTransport, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::Mailbox,
    transport::smtp::response::{Category, Severity},
};

use crate::Settings;

/// For a whole message. A server that accepts the connection and then says nothing must not hold up the queue.
const TIMEOUT: Duration = Duration::from_secs(60);

/// With `+` and a token of 32, a local part is then within its 64 characters.
const LONGEST_USER: usize = 31;

pub struct Post {
    pub from: Mailbox,
    transport: Transport,
}

enum Transport {
    Smtp(AsyncSmtpTransport<Tokio1Executor>),
    Folder(PathBuf),
}

pub struct Undelivered {
    pub reason: String,
    /// Trying again won't help.
    pub is_final: bool,
}

impl Post {
    pub fn new(settings: &Settings) -> Result<Self> {
        let from = settings.mail_from.as_deref().unwrap_or("Turnpike <turnpike@localhost>");
        let from: Mailbox =
            from.parse().with_context(|| format!("the sender `{from}` should be like `Turnpike <gm@example.org>`"))?;
        ensure!(
            from.email.user().len() <= LONGEST_USER,
            "the sender's address has at most {LONGEST_USER} characters before its `@`, to leave room for a reply token"
        );
        let Some(url) = &settings.smtp_url else {
            let (data_dir, folder) = (settings.data_dir(), settings.data_dir().join("mail"));
            // Private, because the files hold sign-in links.
            let made = std::fs::create_dir_all(data_dir)
                .and_then(|()| DirBuilder::new().recursive(true).mode(0o700).create(&folder));
            made.with_context(|| format!("can't make {}; choose a data folder with --data-dir", folder.display()))?;
            tracing::info!("no SMTP server is set, so mail is written to {}", folder.display());
            return Ok(Self { from, transport: Transport::Folder(folder) });
        };
        // The cause is left out, since it may quote the password.
        let smtp = AsyncSmtpTransport::<Tokio1Executor>::from_url(url).ok();
        let smtp = smtp.context("the SMTP URL should be like smtps://USER:PASSWORD@HOST or smtp://HOST:PORT")?;
        Ok(Self { from, transport: Transport::Smtp(smtp.build()) })
    }

    /// `gm+TOKEN@example.org`.
    pub fn reply_address(&self, token: &str) -> Result<Mailbox> {
        let Mailbox { name, email } = &self.from;
        Ok(Mailbox::new(name.clone(), Address::new(format!("{}+{token}", email.user()), email.domain())?))
    }

    pub async fn send(&self, message: Message) -> Result<(), Undelivered> {
        let for_now = |reason: String| Undelivered { reason, is_final: false };
        match &self.transport {
            Transport::Smtp(smtp) => {
                let answer = tokio::time::timeout(TIMEOUT, smtp.send(message)).await;
                let answer = answer.map_err(|_| for_now("the SMTP server did not answer".to_owned()))?;
                answer.map(drop).map_err(|error| {
                    // 55x refuses this mailbox or message. Other 5xx, a wrong password above all, the host can mend.
                    let refused = error.status().is_some_and(|code| {
                        code.severity == Severity::PermanentNegativeCompletion && code.category == Category::MailSystem
                    });
                    Undelivered { reason: error.to_string(), is_final: refused }
                })
            }
            Transport::Folder(folder) => {
                let written = AsyncFileTransport::<Tokio1Executor>::new(folder).send(message).await;
                let name = written.map_err(|error| for_now(error.to_string()))?;
                tracing::info!("wrote mail to {}", folder.join(name + ".eml").display());
                Ok(())
            }
        }
    }
}

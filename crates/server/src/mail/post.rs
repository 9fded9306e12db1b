//! Where mail goes: an SMTP server, or else files in the data folder.

use std::{
    fs::DirBuilder,
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use lettre::{Address, Message, message::Mailbox, transport::smtp::client::AsyncSmtpConnection};

use super::smtp::{self, Smtp};
use crate::settings::Settings;

/// With `+` and a token of 32, a local part is then within its 64 characters.
const LONGEST_USER: usize = 31;
/// Servers limit how many letters one connection may bring.
const MOST_ON_A_LINE: u32 = 10;

pub struct Post {
    pub from: Mailbox,
    transport: Transport,
}

enum Transport {
    Smtp(Box<Smtp>),
    Folder(PathBuf),
}

pub struct Undelivered {
    pub reason: String,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// No letter can go until the host or the provider has seen to it.
    Server,
    /// The server took too long over this letter, as it may over any to that address.
    Hanging,
    /// This letter can't go just now.
    Letter,
    /// Its address or its size is refused, so trying again won't help.
    Final,
}

/// One sender's connection, which is kept from one letter to the next.
#[derive(Default)]
pub struct Line {
    connection: Option<AsyncSmtpConnection>,
    letters: u32,
}

impl Line {
    pub async fn hang_up(&mut self) {
        if let Some(connection) = self.connection.take() {
            smtp::hang_up(connection).await;
        }
    }
}

impl Post {
    pub fn new(settings: &Settings) -> Result<Self> {
        let from = settings.mail_from.as_deref().unwrap_or("Turnpike <turnpike@localhost>");
        let from: Mailbox = from.parse().with_context(|| {
            format!("the sender `{from}` should be like `Turnpike <gm@example.org>`")
        })?;
        ensure!(
            from.email.user().len() <= LONGEST_USER,
            "the sender's address has at most {LONGEST_USER} characters before its `@`, to \
             leave room for a reply token"
        );
        let Some(url) = &settings.smtp_url else {
            let (data_dir, folder) = (settings.data_dir(), settings.data_dir().join("mail"));
            // Private, because the files hold sign-in links.
            let made = std::fs::create_dir_all(data_dir)
                .and_then(|()| DirBuilder::new().recursive(true).mode(0o700).create(&folder));
            made.with_context(|| {
                format!("can't make {}; choose a data folder with --data-dir", folder.display())
            })?;
            tracing::info!("no SMTP server is set, so mail is written to {}", folder.display());
            return Ok(Self { from, transport: Transport::Folder(folder) });
        };
        Ok(Self { from, transport: Transport::Smtp(Box::new(Smtp::new(url, settings)?)) })
    }

    /// `gm+TOKEN@example.org`.
    pub fn reply_address(&self, token: &str) -> Result<Mailbox> {
        let Mailbox { name, email } = &self.from;
        Ok(Mailbox::new(
            name.clone(),
            Address::new(format!("{}+{token}", email.user()), email.domain())?,
        ))
    }

    /// Connects, unless the line is open. It comes before a letter is written, which can cost a
    /// picture.
    pub async fn open(&self, line: &mut Line) -> Result<(), Undelivered> {
        let Transport::Smtp(smtp) = &self.transport else { return Ok(()) };
        if let Some(connection) = &mut line.connection
            && line.letters < MOST_ON_A_LINE
            && smtp::reset(connection).await
        {
            return Ok(());
        }
        line.hang_up().await;
        *line = Line { connection: Some(smtp.connect().await?), letters: 0 };
        Ok(())
    }

    /// On a line that has just been opened.
    pub async fn send(&self, line: &mut Line, message: Message) -> Result<(), Undelivered> {
        let unavailable = |reason: String| Undelivered { reason, fault: Fault::Server };
        if let Transport::Folder(folder) = &self.transport {
            let file = write(folder, &message).await.map_err(|error| {
                unavailable(format!("can't write to {}: {error}", folder.display()))
            })?;
            tracing::info!("wrote mail to {}", file.display());
            return Ok(());
        }
        let connection = line
            .connection
            .as_mut()
            .ok_or_else(|| unavailable("there is no connection".to_owned()))?;
        let sent = smtp::send(connection, &message).await;
        line.letters += 1;
        if sent
            .as_ref()
            .is_err_and(|failure| matches!(failure.fault, Fault::Server | Fault::Hanging))
        {
            line.hang_up().await;
        }
        sent
    }
}

/// Leaves no part of a letter behind if the disk is full.
async fn write(folder: &Path, message: &Message) -> io::Result<PathBuf> {
    let file =
        tempfile::Builder::new().prefix("").rand_bytes(16).suffix(".eml").tempfile_in(folder);
    let file = file?.into_temp_path();
    tokio::fs::write(&file, message.formatted()).await?;
    Ok(file.keep()?)
}

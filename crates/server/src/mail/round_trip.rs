//! `turnpike mail test`: a letter to our own reply address, which must come back through the
//! mailbox.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use chrono::Utc;
use lettre::Message;
use turnpike_inbox::Mail;

use super::{
    imap::Mailbox,
    post::{Line, Post},
    with_header,
};
use crate::{db::mailbox::Bookmark, settings::Settings, token::secret};

/// Gives `tell` a line for each step that works, and fails with what is wrong. It needs no
/// database.
pub async fn test_mail(
    settings: &Settings,
    patience: Duration,
    tell: &mut dyn FnMut(String),
) -> Result<()> {
    ensure!(settings.smtp_url.is_some(), "no SMTP server is set; put one in TURNPIKE_SMTP_URL");
    ensure!(
        settings.mail_from.is_some(),
        "no sender is set; put the mailbox's address in TURNPIKE_MAIL_FROM"
    );
    let (post, mailbox, token) = (Post::new(settings)?, Mailbox::new(settings)?, secret()?);
    let mut bookmark = Bookmark {
        uid_validity: None,
        last_uid: 0,
        refusals: Default::default(),
        fetched_until: Utc::now(),
        now: Utc::now(),
    };
    if let Some(mailbox) = &mailbox {
        while !mailbox.fetch(&mut bookmark).await.whole()?.is_empty() {}
        tell(format!("IMAP works: signed in as {}.", mailbox.name()));
    }

    let to = post.reply_address(&token)?;
    let message = with_header(
        Message::builder().from(post.from.clone()).to(to.clone()),
        "Auto-Submitted",
        "auto-generated",
    );
    let message = message
        .message_id(None)
        .subject("Turnpike mail test")
        .body("You can delete this.\n".to_owned())?;
    let mut line = Line::default();
    let sent = async {
        post.open(&mut line).await?;
        post.send(&mut line, message).await
    }
    .await;
    line.hang_up().await;
    sent.map_err(|failure| {
        anyhow!("the SMTP server did not take a letter to {}: {}", to.email, failure.reason)
    })?;
    tell(format!("SMTP works: sent a letter to {}.", to.email));
    if mailbox.is_none() && settings.mail_pipe {
        tell(
            "Replies come by a pipe, so look in the mail server's log for that letter's delivery."
                .to_owned(),
        );
        return Ok(());
    }

    let (mailbox, began) = (
        mailbox
            .context("no mailbox is set, so players can't reply; put one in TURNPIKE_IMAP_URL")?,
        Instant::now(),
    );
    let is_ours =
        |(raw, _): &(Vec<u8>, _)| Mail::parse(raw).is_some_and(|mail| mail.tokens.contains(&token));
    while !mailbox.fetch(&mut bookmark).await.whole()?.iter().any(is_ours) {
        ensure!(
            began.elapsed() < patience,
            "the letter has not reached {} after {} s; see that the sender's address is that \
             mailbox's, that it takes `+` addresses, and that they aren't filed as spam",
            mailbox.name(),
            patience.as_secs()
        );
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    tell("The letter came back with its token, so players can reply.".to_owned());
    Ok(())
}

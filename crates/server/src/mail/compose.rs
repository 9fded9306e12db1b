//! From a row of the outbox to a message: its headers and its parts.

use anyhow::{Context, Result};
use lettre::{
    Message,
    message::{
        Mailbox, MessageBuilder, MultiPart, SinglePart,
        header::{HeaderName, HeaderValue},
    },
};

use super::{
    Post,
    letters::{self, Writer},
};
use crate::{
    app::App,
    db::outbox::{Letter, Queued},
};

pub(super) struct Draft {
    pub subject: String,
    pub body: Body,
}

pub(super) enum Body {
    Text(String),
    Parts(MultiPart),
}

pub async fn compose(app: &App, post: &Post, queued: &Queued) -> Result<Message> {
    let (letter, domain) = (serde_json::from_value(queued.letter.clone())?, post.from.email.domain());
    let message = Message::builder()
        .from(post.from.clone())
        .to(Mailbox::new(None, queued.recipient.parse()?))
        .message_id(Some(format!("<{}@{domain}>", queued.message_id)));
    let mut message = with(
        message,
        "Auto-Submitted",
        if matches!(letter, Letter::Answer { .. }) { "auto-replied" } else { "auto-generated" },
    );
    // Exchange goes by this instead.
    message = with(message, "X-Auto-Response-Suppress", "OOF, AutoReply");

    let Draft { subject, body } = match letter {
        Letter::SignIn => letters::sign_in(app, &queued.recipient).await?,
        letter => {
            let seat = app.addressee(queued.seat.context("the letter is for no seat")?).await?;
            let writer = Writer { app, campaign: app.campaign(&seat.campaign).await?, seat };
            let mut thread = format!("<campaign.{}@{domain}>", writer.campaign.id);
            match &letter {
                Letter::Answer { to: Some(id), .. } => {
                    thread += &format!(" <{id}>");
                    message = message.in_reply_to(format!("<{id}>"));
                }
                Letter::Reminder | Letter::Message { .. } => {
                    message = with(message, "List-Unsubscribe", &format!("<{}>", writer.unsubscribe_url()));
                    message = with(message, "List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
                }
                _ => {}
            }
            message = message.references(thread).reply_to(post.reply_address(&queued.message_id.replace('-', ""))?);
            writer.write(letter, &queued.recipient).await?
        }
    };
    Ok(match body {
        Body::Text(text) => message.subject(subject).singlepart(SinglePart::plain(text))?,
        Body::Parts(parts) => message.subject(subject).multipart(parts)?,
    })
}

pub(super) fn with(message: MessageBuilder, name: &'static str, value: &str) -> MessageBuilder {
    message.raw_header(HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned()))
}

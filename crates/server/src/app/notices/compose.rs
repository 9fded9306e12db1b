//! From a row of the outbox to a message: its headers and its parts.

use anyhow::{Context, Result};
use lettre::{
    Message,
    message::{Mailbox, MultiPart, SinglePart},
};
use turnpike_inbox::Phrases;

use super::letters::{self, Writer};
use crate::{
    app::App,
    db::{delivery::Queued, letter::Letter},
    mail::{Post, with_header},
};

pub(crate) struct Draft {
    pub subject: String,
    pub body: Body,
}

pub(super) enum Body {
    Text(String),
    /// With the phrases of its text and its HTML.
    Parts(MultiPart, Phrases),
}

/// The message with its phrases, or `None` if it is out of date.
pub async fn compose(
    app: &App,
    post: &Post,
    queued: &Queued,
) -> Result<Option<(Message, Phrases)>> {
    let (letter, domain) =
        (serde_json::from_value(queued.letter.clone())?, post.from.email.domain());
    let message = Message::builder()
        .from(post.from.clone())
        .to(Mailbox::new(None, queued.recipient.parse()?))
        .message_id(Some(format!("<{}@{domain}>", queued.message_id)));
    let mut message = with_header(
        message,
        "Auto-Submitted",
        if matches!(letter, Letter::Answer { .. }) { "auto-replied" } else { "auto-generated" },
    );
    // Exchange goes by this instead.
    message = with_header(message, "X-Auto-Response-Suppress", "OOF, AutoReply");

    let Draft { subject, body } = match letter {
        Letter::SignIn => letters::sign_in(app, &queued.recipient).await?,
        Letter::NewAddress { seat } => {
            match letters::new_address(app, seat, &queued.recipient).await? {
                Some(draft) => draft,
                None => return Ok(None),
            }
        }
        Letter::Application { id } => match letters::application(app, id).await? {
            Some(draft) => draft,
            None => return Ok(None),
        },
        Letter::Organiser => letters::organiser(app, &queued.recipient).await?,
        Letter::Farewell { subject, text } => Draft { subject, body: Body::Text(text + "\n") },
        letter => {
            let seat = app.addressee(queued.seat.context("the letter is for no seat")?).await?;
            let writer = Writer { app, campaign: app.campaign(&seat.campaign).await?, seat };
            if app.has_lapsed(&letter, queued.turn, &writer.seat, &writer.campaign).await? {
                return Ok(None);
            }
            let mut thread = format!("<campaign.{}@{domain}>", writer.campaign.id);
            match &letter {
                Letter::Answer { to: Some(id), .. } => {
                    thread += &format!(" <{id}>");
                    message = message.in_reply_to(format!("<{id}>"));
                }
                Letter::Reminder | Letter::Message { .. } => {
                    message = with_header(
                        message,
                        "List-Unsubscribe",
                        &format!("<{}>", writer.unsubscribe_url()),
                    );
                    message =
                        with_header(message, "List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
                }
                _ => {}
            }
            message = message
                .references(thread)
                .reply_to(post.reply_address(&queued.message_id.replace('-', ""))?);
            writer.write(letter, &queued.recipient).await?
        }
    };
    let (of_subject, message) = (Phrases::of(&subject), message.subject(subject));
    let (of_body, message) = match body {
        Body::Text(text) => (Phrases::of(&text), message.singlepart(SinglePart::plain(text))?),
        Body::Parts(parts, phrases) => (phrases, message.multipart(parts)?),
    };
    Ok(Some((message, Phrases::from_iter([of_subject, of_body]))))
}

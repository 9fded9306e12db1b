//! From a row of the outbox to a message.

use anyhow::{Context, Result};
use lettre::{
    Message,
    message::{
        Attachment, Mailbox, MultiPart, SinglePart,
        header::{ContentType, HeaderName, HeaderValue},
    },
};

use crate::{
    app::{App, INVITATION_LIFE, SIGN_IN_LIFE},
    db::{
        campaigns::Campaign,
        outbox::{Letter, Queued},
        seats::Seat,
    },
};

/// Gmail clips a message near 100 kB, so a longer report is attached instead.
const LONGEST_PART: usize = 80_000;

struct Draft {
    subject: String,
    body: Body,
}

enum Body {
    Text(String),
    Parts(MultiPart),
}

pub async fn compose(app: &App, from: &Mailbox, queued: &Queued) -> Result<Message> {
    let domain = from.email.domain();
    let mut message = Message::builder()
        .from(from.clone())
        .to(Mailbox::new(None, queued.recipient.parse()?))
        .message_id(Some(format!("<{}@{domain}>", queued.message_id)))
        .raw_header(HeaderValue::new(HeaderName::new_from_ascii_str("Auto-Submitted"), "auto-generated".to_owned()));

    let draft = match serde_json::from_value(queued.letter.clone())? {
        Letter::SignIn => sign_in(app, &queued.recipient).await?,
        letter => {
            let seat = app.addressee(queued.seat.context("the letter is for no seat")?).await?;
            let campaign = app.campaign(&seat.campaign).await?;
            message = message.references(format!("<campaign.{}@{domain}>", campaign.id));
            match letter {
                Letter::Report { turn } => report(app, &seat, &campaign, turn).await?,
                Letter::Notice { subject, text } => Draft {
                    subject: format!("{}: {subject}", campaign.name),
                    body: Body::Text(format!("{text}\n\n{}\n", seat_url(app, &seat))),
                },
                _ => invitation(app, &queued.recipient, &seat, &campaign).await?,
            }
        }
    };
    let message = message.subject(draft.subject);
    Ok(match draft.body {
        Body::Text(text) => message.singlepart(SinglePart::plain(text))?,
        Body::Parts(parts) => message.multipart(parts)?,
    })
}

async fn sign_in(app: &App, email: &str) -> Result<Draft> {
    let (link, minutes) = (app.personal_link(email, SIGN_IN_LIFE).await?, SIGN_IN_LIFE.num_minutes());
    let text = format!(
        "Open this link to sign in to Turnpike:\n\n{link}\n\n\
         It works once, within {minutes} minutes. If you didn't ask for it, you can\nignore this message.\n"
    );
    Ok(Draft { subject: "Your Turnpike sign-in link".to_owned(), body: Body::Text(text) })
}

async fn invitation(app: &App, email: &str, seat: &Seat, campaign: &Campaign) -> Result<Draft> {
    let (link, days) = (app.personal_link(email, INVITATION_LIFE).await?, INVITATION_LIFE.num_days());
    let part = if seat.faction.is_some() { format!("play {}", seat.name) } else { "be the GM".to_owned() };
    let text = format!(
        "You are invited to {part} in {}.\n\nOpen this link to take your seat:\n\n{link}\n\n\
         It works once, within {days} days, and signs you in, so don't forward it.\n\
         After that, ask for a new link at any time:\n\n{}\n",
        campaign.name, app.public_url
    );
    Ok(Draft { subject: format!("{}: you are invited to {part}", campaign.name), body: Body::Text(text) })
}

/// Allies forward their reports, so one holds no sign-in link.
async fn report(app: &App, seat: &Seat, campaign: &Campaign, turn: i32) -> Result<Draft> {
    let (report, url) = (app.report(seat, turn).await?, seat_url(app, seat));
    let is_latest = turn + 1 == campaign.turn;
    let mut notice =
        vec![if is_latest { campaign.deadline_notice() } else { format!("It is now turn {}.", campaign.turn) }];
    let html = report.html(&notice, Some(&url));
    notice.push(format!("{} {url}", if seat.faction.is_some() { "Give your orders at" } else { "Your desk is at" }));
    let text = report.text(&notice);

    let parts = if text.len().max(html.len()) <= LONGEST_PART {
        MultiPart::alternative_plain_html(text, html)
    } else {
        MultiPart::mixed()
            .singlepart(SinglePart::plain(format!(
                "{}\n\nThe report is long, so it is attached.\n",
                notice.join("\n\n")
            )))
            .singlepart(Attachment::new(format!("turn-{turn}.txt")).body(text, ContentType::TEXT_PLAIN))
            .singlepart(Attachment::new(format!("turn-{turn}.html")).body(html, ContentType::TEXT_HTML))
    };
    Ok(Draft { subject: report.title(), body: Body::Parts(parts) })
}

fn seat_url(app: &App, seat: &Seat) -> String {
    format!("{}/seats/{}", app.public_url, seat.id)
}

//! What each kind of letter says.

use anyhow::Result;
use lettre::message::{Attachment, MultiPart, SinglePart, header::ContentType};
use turnpike_engine::report::Phase;
use turnpike_engine::text::{self, Report};
use turnpike_inbox::Phrases;
use turnpike_maps::Arrow;

use super::compose::{Body, Draft};
use crate::{
    app::{
        App,
        identity::{INVITATION_LIFE, Player, SIGN_IN_LIFE},
        inbox::marked,
        seat_view::Vantage,
    },
    db::{campaigns::Campaign, letter::Letter, seats::Seat},
};

/// Gmail clips a message near 100 kB, so a longer report is attached instead.
const LONGEST_PART: usize = 80_000;

pub(super) struct Writer<'a> {
    pub app: &'a App,
    pub seat: Seat,
    pub campaign: Campaign,
}

pub(super) async fn sign_in(app: &App, email: &str) -> Result<Draft> {
    let (link, minutes) =
        (app.personal_link(email, SIGN_IN_LIFE).await?, SIGN_IN_LIFE.num_minutes());
    let text = format!(
        "Open this link to sign in to Turnpike:\n\n{link}\n\n\
         It works once, within {minutes} minutes. If you didn't ask for it, you can\nignore this \
         message.\n"
    );
    Ok(Draft { subject: "Your Turnpike sign-in link".to_owned(), body: Body::Text(text) })
}

/// It tells nothing of the campaign but its name, since the address may be a stranger's.
pub(super) async fn new_address(app: &App, seat: i64, email: &str) -> Result<Option<Draft>> {
    let Some(link) = app.link_for_new_address(seat, email).await? else { return Ok(None) };
    let (name, days) = (
        app.campaign(&app.addressee(seat).await?.campaign).await?.name,
        INVITATION_LIFE.num_days(),
    );
    let text = format!(
        "The GM of {name} has asked to move to this address. If that is you,\nopen this link \
        within {days} days:\n\n{link}\n\n\
        Until then the old address keeps the seat. If it is not you, please\nignore this \
        message.\n"
    );
    Ok(Some(Draft {
        subject: format!("{name}: you are invited to confirm this address"),
        body: Body::Text(text),
    }))
}

/// A stranger can have it sent to anybody, so it holds no word that they typed.
pub(super) async fn application(app: &App, id: i64) -> Result<Option<Draft>> {
    let Some((application, link)) = app.link_for_application(id).await? else { return Ok(None) };
    let (name, faction) =
        (app.campaign(&application.campaign).await?.name, application.faction_name);
    let text = format!(
        "Somebody has asked to play {faction} in {name} with this address.\nIf that is you, open \
         this link within {} days:\n\n{link}\n\nIf it is not, please ignore this message, and you \
         will hear no more.\n",
        INVITATION_LIFE.num_days()
    );
    Ok(Some(Draft {
        subject: format!("{name}: confirm your address to join"),
        body: Body::Text(text),
    }))
}

pub(super) async fn organiser(app: &App, email: &str) -> Result<Draft> {
    let (link, days) =
        (app.personal_link(email, INVITATION_LIFE).await?, INVITATION_LIFE.num_days());
    let text = format!(
        "The host of {} invites you to run\ncampaigns of your own there. Open this link to sign \
         in:\n\n{link}\n\n\
         It works once, within {days} days. After that, ask for a new link on the\nfront page.\n",
        app.public_url
    );
    Ok(Draft {
        subject: "You are invited to run campaigns on Turnpike".to_owned(),
        body: Body::Text(text),
    })
}

impl Writer<'_> {
    pub async fn write(&self, letter: Letter, recipient: &str) -> Result<Draft> {
        let url = self.url();
        let (subject, text) = match letter {
            Letter::Report { turn } => return self.report(turn).await,
            Letter::Notice { subject, text }
            | Letter::Passing { subject, text }
            | Letter::Farewell { subject, text }
            | Letter::Bulletin { subject, text, .. }
            | Letter::Requests { subject, text, .. } => (subject, format!("{text}\n\n{url}\n")),
            // The deadline is told as it is now, however long the receipt has waited.
            Letter::Answer { subject, text, .. } => {
                (subject, format!("{text}\n\n{}\n\n{url}\n", self.campaign.deadline_notice()))
            }
            Letter::Reminder => self.reminder().await?,
            Letter::Message { sender, text, .. } => {
                let quoted = marked(&text) + "\n";
                let how =
                    if self.app.takes_replies { "Reply to this mail, or answer" } else { "Answer" };
                let stop = self.unsubscribe_url();
                (
                    format!("a message from {sender}"),
                    format!("{quoted}\n{how} at {url}/messages\n\nTo stop these mails: {stop}\n"),
                )
            }
            Letter::Invitation
            | Letter::SignIn
            | Letter::Organiser
            | Letter::Application { .. }
            | Letter::NewAddress { .. } => self.invitation(recipient).await?,
        };
        Ok(Draft { subject: format!("{}: {subject}", self.campaign.name), body: Body::Text(text) })
    }

    async fn invitation(&self, email: &str) -> Result<(String, String)> {
        let (link, days) =
            (self.app.personal_link(email, INVITATION_LIFE).await?, INVITATION_LIFE.num_days());
        let part = if self.seat.faction.is_some() {
            format!("play {}", self.seat.name)
        } else {
            "be the GM".to_owned()
        };
        let mut text = format!(
            "You are invited to {part} in {}.\n\nOpen this link to take your seat:\n\n{link}\n\n\
             It works once, within {days} days, and signs you in, so don't forward it.\n\
             After that, ask for a new link at any time:\n\n{}\n",
            self.campaign.name, self.app.public_url
        );
        if self.app.takes_replies && self.seat.faction.is_some() {
            text += "\nYou can also play by mail alone: reply to each report with your \
                 orders.\nReply to this with the word HELP to see how.\n";
        }
        Ok((format!("you are invited to {part}"), text))
    }

    async fn reminder(&self) -> Result<(String, String)> {
        let Self { app, seat, campaign } = self;
        let (name, turn) = (&seat.name, campaign.turn);
        let (subject, state) = match app
            .orders(&Player::try_from(seat.clone())?, turn)
            .await?
            .held_because
        {
            Some(reason) => (
                format!("your orders for turn {turn} are held"),
                format!(
                    "Orders of {name} are held, and don't apply, because {reason}. Confirm them on \
                     your page, or reply with the word STATUS to see them."
                ),
            ),
            None => {
                (format!("no orders yet for turn {turn}"), format!("{name} has sent no orders."))
            }
        };
        let template =
            app.as_seen_by(seat, campaign, |seen| Ok(text::template(&seen.view))).await?;
        let (notice, how, stop) =
            (campaign.deadline_notice(), self.how_to_order(), self.unsubscribe_url());
        Ok((
            subject,
            format!(
                "{state} {notice}\n\n{how}\n\nTo stop reminders: {stop}\n\nOrders for turn \
                 {turn}\n{template}"
            ),
        ))
    }

    /// Allies forward their reports, so one holds no sign-in link and no token.
    async fn report(&self, turn: i32) -> Result<Draft> {
        let (Self { app, seat, campaign }, url) = (self, self.url());
        let report = app.report(seat, turn, &Vantage::default()).await?;
        let is_latest = turn + 1 == campaign.turn;
        let is_open = is_latest && !campaign.is_over();
        let mut notice = app.absences(seat, turn).await?;
        notice.push(if is_latest {
            campaign.deadline_notice()
        } else {
            format!("It is now turn {}.", campaign.turn)
        });
        notice.extend((is_open && seat.is_playing()).then(|| self.how_to_order()));
        notice.extend(is_open.then(|| {
            format!("The hash of turn {}'s dice is {}", campaign.turn, campaign.seed_hash)
        }));
        let address = (!is_open || !seat.is_playing()).then(|| format!("The campaign is at {url}"));
        let write = move || {
            let html = report.html(&notice, Some(&url));
            notice.extend(address);
            let text = report.text(&notice);
            Ok((
                Phrases::from_iter([Phrases::of(&text), Phrases::of_html(&html)]),
                text,
                html,
                notice,
                report,
            ))
        };
        let (phrases, text, html, notice, report) = app.heavy_for(seat, write).await?;
        let subject = report.title();

        let parts = if text.len().max(html.len()) <= LONGEST_PART {
            MultiPart::mixed().multipart(MultiPart::alternative_plain_html(text, html))
        } else {
            MultiPart::mixed()
                .singlepart(SinglePart::plain(format!(
                    "{}\n\nThe report is long, so it is attached.\n",
                    notice.join("\n\n")
                )))
                .singlepart(
                    Attachment::new(format!("turn-{turn}.txt")).body(text, ContentType::TEXT_PLAIN),
                )
                .singlepart(
                    Attachment::new(format!("turn-{turn}.html")).body(html, ContentType::TEXT_HTML),
                )
        };
        let parts = match self.map(turn, report).await? {
            Some(png) => parts.singlepart(
                Attachment::new(format!("turn-{turn}.png")).body(png, "image/png".parse()?),
            ),
            None => parts,
        };
        Ok(Draft { subject, body: Body::Parts(parts, phrases) })
    }

    /// The position after a turn, with its battles. `None` for a faction that knows no place.
    async fn map(&self, turn: i32, report: Report) -> Result<Option<Vec<u8>>> {
        let vantage = Vantage { before: Some(turn + 1), ..Vantage::default() };
        let draw = self.app.look_from(&self.seat, &self.campaign, &vantage, move |seen| {
            Ok(seen
                .atlas()
                .postcard(&seen.view, &Arrow::of_phase(&seen.view, &report, Phase::Battles))
                .ok())
        });
        Ok(draw.await?)
    }

    fn how_to_order(&self) -> String {
        match self.app.takes_replies {
            true => format!(
                "Reply with your own copy of the block at the end, or give your orders at {}",
                self.url()
            ),
            false => format!("Give your orders at {}", self.url()),
        }
    }

    fn url(&self) -> String {
        format!("{}/seats/{}", self.app.public_url, self.seat.id)
    }

    pub fn unsubscribe_url(&self) -> String {
        format!("{}/unsubscribe/{}", self.app.public_url, self.seat.unsubscribe_token)
    }
}

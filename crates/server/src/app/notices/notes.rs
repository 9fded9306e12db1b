//! What each kind of letter says when it goes by a webhook.

use serde_json::{Value, json};

use crate::{
    app::{App, error::Result, seat_view::Vantage},
    db::{
        self,
        campaigns::Campaign,
        hooks::{Hook, Posting},
        letter::{Letter, Occasion},
        seats::Seat,
    },
    hooks::Note,
};

struct Words {
    kind: Value,
    subject: String,
    text: String,
    /// Of the reader's pages, the one that tells more.
    page: String,
}

impl App {
    /// `None` if it is out of date, or its hook has gone.
    pub async fn write_note(&self, posting: &Posting) -> Result<Option<(Hook, Note)>> {
        let hooks = db::hooks::of_campaign(&self.pool, &posting.campaign).await?;
        let Some(hook) = hooks.into_iter().find(|hook| hook.id == posting.hook) else {
            return Ok(None);
        };
        let campaign = self.campaign(&hook.campaign).await?;
        let seat = match hook.seat {
            Some(seat) => Some(self.addressee(seat).await?),
            None => None,
        };
        let words = match (serde_json::from_value(posting.letter.clone())?, &seat) {
            (Letter::Bulletin { occasion, subject, text }, _) => {
                let is_passing = matches!(occasion, Occasion::DeadlineNear | Occasion::TurnHeld);
                let has_lapsed = is_passing && posting.turn != Some(campaign.turn_id);
                (!has_lapsed).then(|| Words {
                    kind: json!(occasion),
                    subject,
                    text,
                    page: String::new(),
                })
            }
            (letter, Some(seat))
                if !self.has_lapsed(&letter, posting.turn, seat, &campaign).await? =>
            {
                self.words_for(seat, &campaign, letter).await?
            }
            _ => None,
        };
        let home = match &seat {
            Some(seat) => format!("/seats/{}", seat.id),
            None if campaign.options.public => format!("/watch/{}", campaign.id),
            None => "/".to_owned(),
        };
        let note = words.map(|Words { kind, subject, text, page }| Note {
            id: format!("msg_{}", posting.message_id.replace('-', "")),
            at: posting.queued_at,
            faction: seat.and_then(|seat| seat.faction),
            turn: campaign.turn,
            deadline: campaign.deadline,
            title: format!("{}: {subject}", campaign.name),
            link: format!("{}{home}{page}", self.public_url),
            campaign: campaign.id,
            kind,
            text,
        });
        Ok(note.map(|note| (hook, note)))
    }

    async fn words_for(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        letter: Letter,
    ) -> Result<Option<Words>> {
        let words = |kind: &str, subject, text, page: &str| {
            Some(Words { kind: kind.into(), subject, text, page: page.to_owned() })
        };
        Ok(match letter {
            Letter::Report { turn } => {
                let mut notice = self.absences(seat, turn).await?;
                notice.push(campaign.deadline_notice());
                let report = self.report(seat, turn, &Vantage::default()).await?;
                let text = self.heavy_for(seat, move || Ok(report.text(&notice))).await?;
                let subject = format!("the report of {}", seat.name);
                words("seat.report", subject, text, &format!("/reports/{turn}"))
            }
            Letter::Message { sender, text, .. } => {
                words("seat.message", format!("a message from {sender}"), text, "/messages")
            }
            Letter::Reminder => {
                let subject = format!("orders of {} are missing", seat.name);
                words("seat.reminder", subject, campaign.deadline_notice(), "")
            }
            // Its text tells how to decide by a reply, which a hook can't take.
            Letter::Requests { subject, .. } => {
                words("seat.requests", subject, campaign.deadline_notice(), "/requests")
            }
            Letter::Notice { subject, text } | Letter::Passing { subject, text } => {
                words("seat.notice", subject, text, "")
            }
            _ => None,
        })
    }
}

//! Doing what one mail from a seat asks, and writing its one receipt.

mod commands;
mod orders;

use turnpike_inbox::{Command, Mail};

use super::{App, Error, Filing, Player, Result, limits};
use crate::db::{
    campaigns::Campaign,
    orders::Postmark,
    outbox::{Letter, Sent},
    seats::Seat,
};

pub(super) struct Reply<'a> {
    app: &'a App,
    /// Its row in the inbox.
    id: i64,
    seat: Seat,
    campaign: Campaign,
    /// The letter that it answers. Without one, anybody could have written it.
    sent: Option<Sent>,
    postmark: Postmark,
    /// `accepted`, `held` or `unchanged`.
    outcome: &'static str,
    /// The receipt so far.
    subject: Option<String>,
    paragraphs: Vec<String>,
    /// Its orders were held, turned down or partly refused, so `READY` would hide that.
    has_loose_ends: bool,
    /// The requests that a reply to the receipt can decide.
    requests: Vec<i64>,
}

impl<'a> Reply<'a> {
    pub fn new(app: &'a App, id: i64, seat: Seat, campaign: Campaign, sent: Option<Sent>, postmark: Postmark) -> Self {
        let (subject, paragraphs, requests) = Default::default();
        Self {
            app,
            id,
            seat,
            campaign,
            sent,
            postmark,
            outcome: "unchanged",
            subject,
            paragraphs,
            has_loose_ends: false,
            requests,
        }
    }

    /// The outcome, and the receipt if one is due.
    pub async fn answer(mut self, mail: Mail) -> Result<(&'static str, Option<Letter>)> {
        let (commands, words) =
            mail.body.as_ref().map(|body| (body.commands(self.answers_a_message()), body.talk())).unwrap_or_default();
        let player = Player::try_from(self.seat.clone()).ok();
        let has_orders = match (mail.body, &player) {
            (Ok(body), Some(player)) => self.take_orders(player, body).await?,
            (Ok(_), None) => false,
            (Err(reason), _) => {
                self.say("not read", format!("Your message could not be read: {reason}. Nothing was changed."));
                false
            }
        };
        let is_idle = !has_orders && commands.is_empty();
        // The mailbox may be the GM's own, and this a letter to a friend.
        if is_idle && self.sent.is_none() && self.paragraphs.is_empty() {
            return Ok(("personal", None));
        }
        let limit = if is_idle { &limits::IDLE_ANSWERS_A_SEAT } else { &limits::ANSWERS_A_SEAT };
        let is_answered = match self.app.count_against(limit, self.seat.id).await {
            Err(Error::TooOften { .. }) => false,
            counted => counted.map(|()| true)?,
        };

        // So that `CONFIRM` and `READY` work in either order.
        let (ready, others): (Vec<_>, Vec<_>) =
            commands.into_iter().partition(|command| matches!(command, Command::Ready(_)));
        if is_idle || !(words.is_empty() || others.iter().any(|command| matches!(command, Command::Message(_)))) {
            let relayed = self.answer_a_message(&words, is_answered).await;
            self.note_refusal(relayed)?;
        }
        for command in others.into_iter().chain(ready) {
            let done = self.obey(command, &words).await;
            self.note_refusal(done)?;
        }
        let held = match &player {
            Some(player) => self.describe_orders(player, is_idle).await?,
            None => self.describe_requests().await.map(|()| None)?,
        };
        let (subject, text) =
            (self.subject.unwrap_or_else(|| "nothing changed".to_owned()), self.paragraphs.join("\n\n"));
        Ok((
            self.outcome,
            is_answered.then_some(Letter::Answer { subject, text, to: mail.id, held, requests: self.requests }),
        ))
    }

    /// The first thing said gives the receipt its subject.
    fn say(&mut self, subject: &str, paragraph: impl Into<String>) {
        self.subject.get_or_insert_with(|| subject.to_owned());
        self.paragraphs.push(paragraph.into());
    }

    /// A use case's refusal goes in the receipt. Only a failure of ours is an error.
    fn note_refusal(&mut self, done: Result<()>) -> Result<()> {
        match done {
            Err(error @ (Error::Database(_) | Error::Internal(_) | Error::Stale)) => return Err(error),
            Err(refusal) => {
                self.has_loose_ends = true;
                self.say("not done", refusal.to_string());
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn filing(&self, revision: Option<i32>) -> Filing {
        Filing { arrived: Some(self.postmark.arrived), ..Filing::now(self.campaign.turn, revision) }
    }

    fn answers_a_message(&self) -> bool {
        matches!(self.letter(), Some(Letter::Message { .. }))
    }

    fn letter(&self) -> Option<&Letter> {
        self.sent.as_ref().map(|sent| &sent.letter.0)
    }
}

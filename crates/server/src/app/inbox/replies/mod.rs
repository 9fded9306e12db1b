//! Doing what one mail from a seat asks, and writing its one receipt.

mod commands;
mod orders;
mod talk;

use turnpike_inbox::{Body, Command, Mail, Origin, Talk, Unread, Unreadable};

pub use self::talk::marked;
use super::senders::Sender;
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Player,
        limits,
        orders::Filing,
    },
    db::{
        campaigns::Campaign,
        letter::{Awaiting, Letter},
        orders::Postmark,
        outbox::Sent,
        seats::Seat,
    },
};

const MOST_NAMED: usize = 10;

pub(super) struct Reply<'a> {
    app: &'a App,
    /// Its row in the inbox.
    id: i64,
    seat: Seat,
    campaign: Campaign,
    /// As in [`Sender`].
    sent: Option<Sent>,
    other_address: Option<String>,
    postmark: Postmark,
    /// `accepted`, `held` or `unchanged`.
    outcome: &'static str,
    /// The receipt so far.
    subject: Option<String>,
    paragraphs: Vec<String>,
    /// Its orders were held, turned down or partly refused, or some may not have been read. `READY`
    /// would hide that.
    has_loose_ends: bool,
    has_relayed: bool,
    awaiting: Awaiting,
}

impl<'a> Reply<'a> {
    pub fn new(
        app: &'a App,
        id: i64,
        sender: Sender,
        campaign: Campaign,
        postmark: Postmark,
    ) -> Self {
        let Sender { seat, sent, other_address } = sender;
        Self {
            app,
            id,
            seat,
            campaign,
            sent,
            other_address,
            postmark,
            outcome: "unchanged",
            subject: None,
            paragraphs: Vec::new(),
            has_loose_ends: false,
            has_relayed: false,
            awaiting: Awaiting::default(),
        }
    }

    /// The outcome, and the receipt if one is due.
    pub async fn answer(
        mut self,
        mail: &Mail,
        body: Result<Body, Unreadable>,
    ) -> Result<(&'static str, Option<Letter>)> {
        let (player, is_talk) =
            (Player::try_from(self.seat.clone()).ok(), self.answers_a_message());
        let contents = move || {
            Ok(body.map(|body| {
                (
                    body.commands(is_talk),
                    body.talk(),
                    body.unread.clone(),
                    body.has_own_block(),
                    body,
                )
            }))
        };
        let contents = self.app.heavy_for(&self.seat, contents).await?;
        let (commands, talk, unread, has_block, body) = match contents {
            Ok((commands, talk, unread, has_block, body)) => {
                (commands, talk, unread, has_block, Some(body))
            }
            Err(reason) => {
                self.say(
                    "not read",
                    format!("Your message could not be read: {reason}. Nothing was changed."),
                );
                Default::default()
            }
        };
        let judged = match (body, &player) {
            (Some(body), Some(player)) => {
                Some(self.judge_orders(player, body, is_talk && !has_block).await?)
            }
            _ => None,
        };
        if mail.origin == Origin::Doubtful && !judged.as_ref().is_some_and(|judged| judged.is_new())
        {
            return Ok(("automatic", None));
        }
        let has_orders = judged.as_ref().is_some_and(|judged| judged.outcome.has_orders());
        let is_idle = !has_orders && commands.is_empty();
        // The mailbox may be the GM's own, and this a letter to a friend.
        if is_idle && self.sent.is_none() && self.paragraphs.is_empty() {
            return Ok(("personal", None));
        }
        if let Some((player, judged)) = player.as_ref().zip(judged) {
            let has_talk =
                is_talk || commands.iter().any(|command| matches!(command, Command::Message(_)));
            self.take_orders(player, judged, !has_talk || commands.contains(&Command::Ready(true)))
                .await?;
        }
        self.name_unread(&unread, has_orders);

        let limit = if is_idle { &limits::IDLE_ANSWERS_A_SEAT } else { &limits::ANSWERS_A_SEAT };
        let is_answered = self.app.is_within(limit, self.seat.id).await?;
        self.carry_out(commands, talk, is_answered).await?;
        self.name_other_address();
        match &player {
            Some(player) => self.describe_orders(player, is_idle).await?,
            None => self.describe_requests().await?,
        }
        let subject = self.subject.unwrap_or_else(|| "nothing changed".to_owned());
        let answer = Letter::Answer {
            subject,
            text: self.paragraphs.join("\n\n"),
            to: mail.id.clone(),
            awaiting: self.awaiting,
        };
        Ok((self.outcome, is_answered.then_some(answer)))
    }

    /// `READY` comes last, so that it and `CONFIRM` work in either order.
    async fn carry_out(
        &mut self,
        mut commands: Vec<Command>,
        talk: Vec<Talk>,
        is_answered: bool,
    ) -> Result<()> {
        for talk in talk {
            let passed_on = self.pass_on(talk, is_answered).await;
            self.note_refusal(passed_on)?;
        }
        commands.sort_by_key(|command| matches!(command, Command::Ready(_)));
        for command in commands {
            let done = self.obey(command).await;
            self.note_refusal(done)?;
        }
        Ok(())
    }

    fn name_unread(&mut self, attachments: &[Unread], has_orders: bool) {
        for Unread { name, is_picture } in attachments.iter().take(MOST_NAMED) {
            self.has_loose_ends |=
                name.to_lowercase().contains("order") || !(has_orders || *is_picture);
            self.paragraphs.push(format!(
                "The attachment [{name}] was not read: only plain text is, up to ten files."
            ));
        }
    }

    fn name_other_address(&mut self) {
        let Some(address) = self.other_address.take() else { return };
        let advice =
            "If it is yours, add it on your Seat page, and its replies will count at once.";
        self.paragraphs.push(format!(
            "This answers a message from {address}, which is not one of your addresses. {advice}"
        ));
        self.awaiting.asked_by =
            Some(address).filter(|_| self.outcome == "held" || !self.awaiting.messages.is_empty());
    }

    /// The first thing said gives the receipt its subject.
    fn say(&mut self, subject: &str, paragraph: impl Into<String>) {
        self.subject.get_or_insert_with(|| subject.to_owned());
        self.paragraphs.push(paragraph.into());
    }

    /// A use case's refusal goes in the receipt. A failure of ours, or a change meanwhile, has the
    /// mail read again.
    fn note_refusal(&mut self, done: Result<()>) -> Result<()> {
        match done {
            Err(
                error @ (Error::Database(_)
                | Error::Internal(_)
                | Error::Stale
                | Error::Unauthenticated),
            ) => {
                return Err(error);
            }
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

    /// What the receipt that this answers left for its reader to settle.
    fn offered(&self) -> Option<&Awaiting> {
        if let Letter::Answer { awaiting, .. } = self.letter()? { Some(awaiting) } else { None }
    }
}

fn unproven() -> Error {
    Error::invalid(
        "anybody could have sent that, so it was not done; send it from your own address, as a \
         reply to this receipt",
    )
}

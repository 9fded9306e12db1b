//! What a mail can ask for besides orders. Whatever changes something needs the token of one of our letters.

use turnpike_engine::{rulings::Verdict, words::fold};
use turnpike_inbox::{Command, Decision, Which};

use super::Reply;
use crate::{
    app::{Channel, Error, Gm, Matter, Player, Result},
    db::{self, outbox::Letter},
};

const HELP: &str = include_str!("../../../../../web/templates/mail/help.txt");

impl Reply<'_> {
    pub(super) async fn obey(&mut self, command: Command, words: &str) -> Result<()> {
        let (app, seat) = (self.app, self.seat.clone());
        match command {
            Command::Help => self.say("help", HELP.trim()),
            Command::Status => self.say("status", "This is how things stand."),
            Command::Join | Command::Resend if !self.campaign.started => {
                self.say("you have your seat", "Your first report comes when the GM starts the campaign.")
            }
            Command::Join | Command::Resend => {
                seat.expect_sight()?;
                app.count_against(&crate::app::limits::RESENDS_A_SEAT, seat.id).await?;
                db::outbox::queue_for(&app.pool, &seat, &Letter::Report { turn: self.campaign.turn - 1 }).await?;
                self.say("report sent again", "Your latest report is on its way. Reply to it with your orders.");
            }
            _ if self.sent.is_none() => {
                return Err(Error::invalid(
                    "anybody could have sent that, so it was not done; send it as a reply to this receipt",
                ));
            }
            Command::Subscribe(subscribed) => {
                db::seats::set_subscribed(&app.pool, seat.id, subscribed).await?;
                self.say(
                    "mail settings changed",
                    format!("You {} be mailed reminders and messages.", if subscribed { "will" } else { "won't" }),
                );
            }
            Command::Ready(ready) => self.get_ready(&seat.try_into()?, ready).await?,
            Command::Confirm => self.confirm(&seat.try_into()?).await?,
            Command::Decide(decision) => self.decide(&seat.try_into()?, decision).await?,
            Command::Message(to) => {
                let below =
                    words.lines().skip_while(|line| Command::parse(line) != Some(Command::Message(to.clone()))).skip(1);
                let is_more = |line: &&str| !matches!(Command::parse(line), Some(Command::Message(_)));
                let text = if words.contains("MESSAGE") {
                    Vec::from_iter(below.take_while(is_more)).join("\n")
                } else {
                    words.to_owned()
                };
                let is_the_gm = fold(&to) == if seat.faction.is_some() { "gm" } else { "all" };
                self.send(Some(to.as_str()).filter(|_| !is_the_gm), &text).await?;
            }
        }
        Ok(())
    }

    /// A reply to a message goes to its sender. Past the day's answers it may be a holiday reply, and is not passed on.
    pub(super) async fn answer_a_message(&mut self, words: &str, is_answered: bool) -> Result<()> {
        match self.letter().cloned() {
            Some(Letter::Message { from, .. }) if is_answered && from != self.seat.faction => {
                self.send(from.as_deref(), words).await
            }
            _ => Ok(()),
        }
    }

    async fn send(&mut self, to: Option<&str>, text: &str) -> Result<()> {
        // A signature often has the address in it.
        let is_address = |word: &str| self.seat.addresses().any(|address| word.to_lowercase().contains(address));
        let hide = |word: &str| {
            if is_address(word) {
                format!("[address removed]{}", &word[word.trim_end().len()..])
            } else {
                word.to_owned()
            }
        };
        let text: String = text.split_inclusive(char::is_whitespace).map(hide).collect();
        let is_first = self.subject.as_deref() != Some("message sent");
        self.app.relay(&self.seat, to, &text, is_first.then_some(self.id)).await?;
        let quoted = Vec::from_iter(text.trim().lines().map(|line| format!("| {line}"))).join("\n");
        self.say("message sent", format!("This was passed on, without your address:\n\n{quoted}"));
        Ok(())
    }

    async fn get_ready(&mut self, player: &Player, ready: bool) -> Result<()> {
        if self.sent.as_ref().is_some_and(|sent| sent.turn != Some(self.campaign.turn_id)) {
            return Err(Error::invalid(
                "your message answers one from an earlier turn; say READY in a reply to this receipt",
            ));
        }
        if ready && self.has_loose_ends {
            return Err(Error::invalid(
                "you are not marked ready, because of the above; say READY again when your orders are right",
            ));
        }
        self.app.set_ready(player, self.filing(None), ready).await?;
        self.say(
            if ready { "you are ready" } else { "you are not ready" },
            if ready { "You are marked ready." } else { "You are no longer marked ready." },
        );
        Ok(())
    }

    /// A receipt names one held submission, which can be confirmed only once.
    async fn confirm(&mut self, player: &Player) -> Result<()> {
        let Some(&Letter::Answer { held: Some(held), .. }) = self.letter() else {
            return Err(Error::invalid("CONFIRM works only in a reply to the receipt that shows the held orders"));
        };
        let submitted = self.app.confirm_orders(player, self.filing(None), held, Channel::Mail(self.postmark)).await?;
        self.accepted(&submitted.receipt);
        Ok(())
    }

    async fn decide(&mut self, gm: &Gm, Decision { approve, which, note }: Decision) -> Result<()> {
        let offered = match (self.letter(), &self.sent) {
            (Some(Letter::Requests { ids, .. } | Letter::Answer { requests: ids, .. }), Some(sent)) if !sent.used => {
                ids.clone()
            }
            _ => return Err(Error::invalid("a letter about requests can be answered once; reply to this one instead")),
        };
        let ids = match which {
            Which::Numbered(ids) if ids.iter().all(|id| offered.contains(id)) => ids,
            Which::All => offered,
            Which::TheOne if offered.len() == 1 => offered,
            _ => return Err(Error::invalid("give the number of a request that the letter lists, as in APPROVE 12")),
        };
        let (verdict, done) = if approve { (Verdict::Approve, "approved") } else { (Verdict::Reject, "rejected") };
        for id in ids {
            self.app.decide(gm, Matter::Request(id), verdict.clone(), note.as_deref()).await?;
            self.outcome = "accepted";
            self.say("decided", format!("Request {id} is {done}."));
        }
        Ok(())
    }

    /// Ends a GM's receipt with the requests that still wait, and uses up the token of any that were decided.
    pub(super) async fn describe_requests(&mut self) -> Result<()> {
        if let Some(sent) = self.sent.as_ref().filter(|_| self.outcome == "accepted") {
            db::outbox::mark_used(&self.app.pool, sent.id).await?;
        }
        if self.paragraphs.is_empty() {
            self.say("nothing changed", "Nothing was changed. Reply with the word HELP to see what you can write.");
        }
        if self.seat.is_sighted_gm() {
            let waiting = crate::app::requests::waiting(&self.app.pool, &self.campaign.id).await?;
            let (paragraphs, ids) = self.app.spell_out(&self.campaign, &waiting);
            self.paragraphs.extend(paragraphs);
            self.requests = ids;
        }
        self.paragraphs.push(self.campaign.deadline_notice());
        Ok(())
    }
}

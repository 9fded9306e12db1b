//! Passing on what a mail says to another seat, or first showing its writer what would go.

use turnpike_engine::words::fold;
use turnpike_inbox::{MESSAGE_MARK, Talk};

use super::{Reply, unproven};
use crate::{
    app::error::{Error, Result},
    db::{
        self,
        letter::{HeldMessage, Letter},
        people::ADDRESS_REMOVED,
    },
};

const OURS_LEFT_OUT: &str = "it had words or a link from one of our letters in it, and those are \
                             left out, since they may be secret. To pass them on, write from your \
                             page";

impl Reply<'_> {
    /// A reply to a message goes to its sender. Past the day's answers it may be a holiday reply,
    /// and is not passed on.
    pub(super) async fn pass_on(
        &mut self,
        Talk { to, text, is_in_doubt }: Talk,
        is_answered: bool,
    ) -> Result<()> {
        let to = match (to, self.letter()) {
            (Some(_), None) => return Err(unproven()),
            (Some(to), Some(_)) => Some(to)
                .filter(|to| fold(to) != if self.seat.faction.is_some() { "gm" } else { "all" }),
            (None, Some(Letter::Message { from, .. }))
                if is_answered && *from != self.seat.faction =>
            {
                if text.is_empty() && !is_in_doubt {
                    return Ok(());
                }
                from.clone()
            }
            (None, _) => return Ok(()),
        };
        if text.is_empty() && is_in_doubt {
            return Err(Error::invalid(format!("nothing was passed on: {OURS_LEFT_OUT}")));
        }
        let message = HeldMessage { text: self.without_addresses(&text), to };
        match self.reason_to_hold(&message, is_in_doubt) {
            Some(reason) => self.hold(message, reason).await,
            None => self.send(&message).await,
        }
    }

    /// Returns whether the receipt that this answers held any.
    pub(super) async fn confirm_messages(&mut self) -> Result<bool> {
        let messages = self.offered().map(|offered| offered.messages.clone()).unwrap_or_default();
        let Some((receipt, is_used)) = self.sent.as_ref().map(|sent| (sent.id, sent.used)) else {
            return Ok(false);
        };
        if is_used && !messages.is_empty() {
            return Err(Error::invalid("that message has been sent already"));
        }
        for message in &messages {
            self.send(message).await?;
            db::outbox::mark_used(&self.app.pool, receipt).await?;
        }
        Ok(!messages.is_empty())
    }

    fn reason_to_hold(&self, message: &HeldMessage, is_in_doubt: bool) -> Option<&'static str> {
        let is_secret = self.campaign.options.anonymous && !self.campaign.is_over();
        if is_in_doubt {
            Some(OURS_LEFT_OUT)
        } else if self.other_address.is_some() {
            Some("it came from an address that is not one of yours")
        } else if is_secret && self.seat.faction.is_some() && message.to.is_some() {
            Some("who plays whom is secret, and a signature or a holiday reply could give you away")
        } else if self.sent.as_ref().is_some_and(|sent| sent.phrases.is_none()) {
            Some(
                "it answers a letter so old that we could not tell a quotation of it from your \
                 own words",
            )
        } else {
            None
        }
    }

    async fn hold(&mut self, message: HeldMessage, reason: &str) -> Result<()> {
        let (text, reader) =
            self.app.address_message(&self.seat, message.to.as_deref(), &message.text).await?;
        let whom = reader.map_or_else(
            || if self.seat.faction.is_some() { "the GM" } else { "all" }.into(),
            |seat| seat.name,
        );
        let advice =
            "If it is what you mean, reply with the word CONFIRM. This is all that would go:";
        self.say(
            "message held, please confirm",
            format!("Your message to {whom} is held: {reason}. {advice}"),
        );
        self.paragraphs.push(marked(&text));
        self.awaiting.messages.push(message);
        Ok(())
    }

    async fn send(&mut self, HeldMessage { to, text }: &HeldMessage) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_relayed, true);
        let sent =
            self.app.relay(&self.seat, to.as_slice(), text, is_first.then_some(self.id)).await?;
        let how = if sent.is_some_and(|sent| sent.fate.is_some()) {
            "given to a courier"
        } else {
            "passed on"
        };
        self.say(
            "message sent",
            format!("This was {how}, without your address:\n\n{}", marked(text)),
        );
        Ok(())
    }

    /// A signature often has one in it.
    fn without_addresses(&self, text: &str) -> String {
        let addresses = || self.seat.addresses().chain(&self.other_address);
        let hide =
            |word: &str| match addresses().any(|address| word.to_lowercase().contains(address)) {
                true => format!("{ADDRESS_REMOVED}{}", &word[word.trim_end().len()..]),
                false => word.to_owned(),
            };
        text.split_inclusive(char::is_whitespace).map(hide).collect()
    }
}

/// So that no quotation of it reads as its reader's own orders, commands or talk.
pub fn marked(message: &str) -> String {
    Vec::from_iter(message.trim().lines().map(|line| format!("{MESSAGE_MARK} {line}"))).join("\n")
}

//! What a mail can ask for besides orders. Whatever changes something needs the token of one of our
//! letters.

use turnpike_engine::model::Verdict;
use turnpike_inbox::{Command, Decision, Which};

use super::{Reply, unproven};
use crate::app::notices::Audience;
use crate::{
    app::{
        approvals::{self, Matter},
        error::{Error, Result},
        identity::{Gm, Player},
        limits,
        notices::notify,
        orders::Channel,
    },
    db::{
        self,
        letter::{Awaiting, Letter},
    },
};

const HELP: &str = include_str!("../../../../../../web/templates/mail/help.txt");

impl Reply<'_> {
    pub(super) async fn obey(&mut self, command: Command) -> Result<()> {
        let (app, seat) = (self.app, self.seat.clone());
        match command {
            Command::Help => self.say("help", HELP.trim()),
            Command::Status => self.say("status", "This is how things stand."),
            Command::Join | Command::Resend if !self.campaign.started => self.say(
                "you have your seat",
                "Your first report comes when the GM starts the campaign.",
            ),
            Command::Join | Command::Resend => {
                seat.expect_sight()?;
                app.count_against(&limits::RESENDS_A_SEAT, seat.id).await?;
                let (mut transaction, campaign) = app.lock(&seat).await?;
                notify(
                    &mut transaction,
                    Letter::Report { turn: campaign.turn - 1 },
                    Audience::Seat(&seat),
                )
                .await?;
                transaction.commit().await?;
                self.say(
                    "report sent again",
                    "Your latest report is on its way. Reply to it with your orders.",
                );
            }
            // What follows it has been passed on already.
            Command::Message(_) => {}
            _ if !self.is_proven_for(&command) => return Err(unproven()),
            Command::Subscribe(subscribed) => {
                app.set_subscribed(&seat, subscribed).await?;
                self.say(
                    "mail settings changed",
                    format!(
                        "You {} be mailed reminders and messages.",
                        if subscribed { "will" } else { "won't" }
                    ),
                );
            }
            Command::Ready(ready) => self.get_ready(&seat.try_into()?, ready).await?,
            Command::Confirm => {
                if !self.confirm_messages().await? {
                    self.confirm_orders(&seat.try_into()?).await?;
                }
            }
            Command::Vote { motion, winner, is_for } => {
                self.vote(&seat.try_into()?, motion, winner, is_for).await?
            }
            Command::Decide(decision) => self.decide(&seat.try_into()?, decision).await?,
        }
        Ok(())
    }

    /// A receipt goes only to the seat's own address, so whoever answers one from the address that
    /// it asked about has read the seat's mail. Gmail, for one, writes from another spelling of the
    /// address than it is written to.
    fn is_proven_for(&self, command: &Command) -> bool {
        let was_asked =
            self.offered().is_some_and(|offered| offered.asked_by == self.other_address);
        let settles = matches!(command, Command::Confirm | Command::Ready(_));
        self.sent.is_some() && (self.other_address.is_none() || (was_asked && settles))
    }

    async fn get_ready(&mut self, player: &Player, ready: bool) -> Result<()> {
        self.campaign.expect_turn(self.campaign.turn)?;
        if self.sent.as_ref().is_some_and(|sent| sent.turn != Some(self.campaign.turn_id)) {
            return Err(Error::invalid(
                "your message answers one from an earlier turn; say READY in a reply to this \
                 receipt",
            ));
        }
        if ready && self.has_loose_ends {
            return Err(Error::invalid(
                "you are not marked ready, because of the above; say READY again when your \
                 orders are right",
            ));
        }
        self.app.set_ready(player, self.filing(None), ready).await?;
        self.say(
            if ready { "you are ready" } else { "you are not ready" },
            if ready { "You are marked ready." } else { "You are no longer marked ready." },
        );
        Ok(())
    }

    async fn vote(
        &mut self,
        player: &Player,
        motion: String,
        winner: Option<String>,
        is_for: bool,
    ) -> Result<()> {
        let motion = serde_json::from_value(motion.into()).map_err(|_| {
            Error::invalid("vote for `draw`, `pause`, `resume`, or `concede` and a faction")
        })?;
        if !is_for {
            self.app.withdraw_vote(player, self.filing(None), motion).await?;
            self.say("vote taken back", "You no longer vote for that.");
        } else if self.app.vote(player, self.filing(None), motion, winner.as_deref()).await? {
            self.say("vote carried", "Yours was the last vote that was needed.");
        } else {
            self.say("vote counted", "Your vote is counted. It lasts until this turn runs.");
        }
        Ok(())
    }

    /// A receipt names one held submission, which can be confirmed only once.
    async fn confirm_orders(&mut self, player: &Player) -> Result<()> {
        let Some(held) = self.offered().and_then(|offered| offered.held) else {
            return Err(Error::invalid(
                "CONFIRM works only in a reply to the receipt that shows what is held",
            ));
        };
        let submitted = self
            .app
            .confirm_orders(player, self.filing(None), held, Channel::Mail(self.postmark))
            .await?;
        self.accepted(&submitted);
        Ok(())
    }

    async fn decide(&mut self, gm: &Gm, Decision { approve, which, note }: Decision) -> Result<()> {
        let offered = match (self.letter(), &self.sent) {
            (
                Some(
                    Letter::Requests { ids, .. }
                    | Letter::Answer { awaiting: Awaiting { requests: ids, .. }, .. },
                ),
                Some(sent),
            ) if !sent.used => ids.clone(),
            _ => {
                return Err(Error::invalid(
                    "a letter about requests can be answered once; reply to this one instead",
                ));
            }
        };
        let ids = match which {
            Which::Numbered(ids) if ids.iter().all(|id| offered.contains(id)) => ids,
            Which::All => offered,
            Which::TheOne if offered.len() == 1 => offered,
            _ => {
                return Err(Error::invalid(
                    "give the number of a request that the letter lists, as in APPROVE 12",
                ));
            }
        };
        let (verdict, done) =
            if approve { (Verdict::Approve, "approved") } else { (Verdict::Reject, "rejected") };
        for id in ids {
            self.app.decide(gm, Matter::Request(id), verdict.clone(), note.as_deref()).await?;
            self.outcome = "accepted";
            self.say("decided", format!("Request {id} is {done}."));
        }
        Ok(())
    }

    /// Ends a GM's receipt with the requests that still wait, and uses up the token of any that
    /// were decided.
    pub(super) async fn describe_requests(&mut self) -> Result<()> {
        if let Some(sent) = self.sent.as_ref().filter(|_| self.outcome == "accepted") {
            db::outbox::mark_used(&self.app.pool, sent.id).await?;
        }
        if self.paragraphs.is_empty() {
            self.say(
                "nothing changed",
                "Nothing was changed. Reply with the word HELP to see what you can write.",
            );
        }
        if self.seat.is_sighted_gm() {
            let waiting = approvals::waiting(&self.app.pool, &self.campaign.id).await?;
            let (paragraphs, ids) = self.app.spell_out(&self.campaign, &waiting);
            self.paragraphs.extend(paragraphs);
            self.awaiting.requests = ids;
        }
        Ok(())
    }
}

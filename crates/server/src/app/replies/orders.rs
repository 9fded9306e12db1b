//! The orders in a mail, and the part of its receipt that says what is now on file.

use turnpike_engine::orders::{self, Receipt, Remark};
use turnpike_inbox::{Body, Circumstances, Outcome, Proof, Unchanged, judge};

use super::Reply;
use crate::{
    app::{Channel, Player, Result},
    db,
};

/// Keeps a receipt under the size at which mail programs clip it.
const MOST_LINES: usize = 150;

impl Reply<'_> {
    /// Returns whether there were any.
    pub(super) async fn take_orders(&mut self, player: &Player, body: Body) -> Result<bool> {
        // Talk about armies is not orders, and a block there may be the other faction's, badly quoted.
        let is_talk = self.answers_a_message();
        if is_talk && !body.has_own_block() {
            return Ok(false);
        }
        let (app, campaign) = (self.app, &self.campaign);
        let on_file = app.orders(player, campaign.turn).await?;
        let older = db::orders::replaced(&app.pool, campaign.turn_id, player.id).await?;
        let proof = match self.sent.as_ref().filter(|_| !is_talk) {
            Some(sent) if sent.turn == Some(campaign.turn_id) => Proof::Current,
            Some(_) => Proof::Stale,
            None => Proof::None,
        };
        let filing = self.filing(Some(on_file.revision));
        let is_late = campaign.started && campaign.expect_orders(filing).is_err();
        // The last arrival wins, unless it was written before the set on file.
        let written_since = self.postmark.written.is_some_and(|written| {
            on_file.written_at.or(on_file.saved_at) > Some(written + chrono::TimeDelta::seconds(1))
        });
        let is_overtaken =
            written_since || on_file.saved_at > Some(self.postmark.arrived + chrono::TimeDelta::seconds(1));
        let reported = app.reported_template(player, campaign.turn - 1).await?;
        let outcome = app.at_table(player, campaign, move |table| {
            let (view, templates, on_file) =
                (&table.view, &[orders::template(&table.view), reported], on_file.text.as_deref());
            Ok(judge(&body, Circumstances { view, templates, on_file, older: &older, proof, is_late, is_overtaken }))
        });
        let outcome = outcome.await?;
        let has_orders = !matches!(outcome, Outcome::Unchanged(Unchanged::NoOrders | Unchanged::Template));
        let done = self.file(player, outcome, filing).await;
        self.note_refusal(done).map(|()| has_orders)
    }

    async fn file(&mut self, player: &Player, outcome: Outcome, filing: crate::app::Filing) -> Result<()> {
        let channel = Channel::Mail(self.postmark);
        match outcome {
            Outcome::Accepted(text) => {
                let receipt = self.app.submit_orders(player, filing, &text, channel).await?.receipt;
                self.accepted(&receipt);
            }
            Outcome::Held(text, reason) => {
                self.app.hold_orders(player, filing, &text, channel, &reason.to_string()).await?;
                (self.outcome, self.has_loose_ends) = ("held", true);
                self.say("orders held, please confirm", "Your orders are held, and don't apply yet.");
            }
            Outcome::Unchanged(Unchanged::NoOrders | Unchanged::Template) => {}
            Outcome::Unchanged(reason) => {
                self.has_loose_ends = reason != Unchanged::Same;
                self.say("orders unchanged", format!("Your orders are unchanged: {reason}."));
                if let Unchanged::AllRefused(receipt) = reason {
                    self.paragraphs.extend(listed(&receipt, ""));
                }
            }
        }
        Ok(())
    }

    pub(super) fn accepted(&mut self, receipt: &Receipt) {
        (self.outcome, self.has_loose_ends) = ("accepted", !receipt.refused.is_empty());
        match receipt.refused.len() {
            0 => self.say("orders accepted", "Your orders are accepted."),
            errors => {
                let subject = format!("orders accepted with {errors} error{}", if errors == 1 { "" } else { "s" });
                self.say(
                    &subject,
                    "Your orders are accepted, apart from the errors below. To mend them, send the whole set again.",
                );
            }
        }
    }

    /// Ends the receipt with what is held, what is on file and the deadline. Returns the held submission.
    pub(super) async fn describe_orders(&mut self, player: &Player, is_idle: bool) -> Result<Option<i64>> {
        if is_idle && self.paragraphs.is_empty() {
            let advice = "Your orders are unchanged: your message has no new orders in it. Reply with the word HELP to see what you can write.";
            self.say("orders unchanged", advice);
        }
        let campaign = self.app.campaign(&player.campaign).await?;
        let on_file = self.app.orders(player, campaign.turn).await?;
        let texts = [on_file.held_text.clone(), on_file.text.clone()];
        let check = move |table: &crate::app::Table| {
            Ok(texts.map(|text| text.map(|text| listed(&orders::check(&table.view, &text), &text))))
        };
        let [held, filed] = self.app.at_table(player, &campaign, check).await?;

        if let Some((held, reason)) = held.zip(on_file.held_because) {
            self.paragraphs.push(format!(
                "These orders are held, because {reason}. If they are what you mean, reply with the word CONFIRM."
            ));
            self.paragraphs.extend(held);
        }
        let state = if on_file.ready { "marked ready" } else { "not marked ready" };
        self.paragraphs.push(match filed {
            Some(_) => format!("On file for {} in turn {}, {state}:", player.name, campaign.turn),
            None => format!(
                "No orders are on file for {} in turn {}, so standing orders apply. You are {state}.",
                player.name, campaign.turn
            ),
        });
        self.paragraphs.extend(filed.into_iter().flatten().chain([campaign.deadline_notice()]));
        Ok(on_file.held)
    }
}

/// Every line starts with a mark, so that no quotation of a receipt reads as orders.
fn listed(receipt: &Receipt, text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines());
    let remark = |what: &str, remark: &Remark| {
        format!("- {what}, line {}: [{}] {}", remark.line, remark.text.trim(), remark.reason)
    };
    let typed = |line: usize| lines.get(line - 1).and_then(|line| line.split('#').next()).unwrap_or_default().trim();
    let groups: [Vec<_>; 3] = [
        receipt.refused.iter().map(|one| remark("Error", one)).collect(),
        receipt.warnings.iter().map(|one| remark("Warning", one)).collect(),
        receipt.accepted.iter().map(|order| format!("- [{}] {}", typed(order.line), order.effect)).collect(),
    ];
    let paragraph = |mut lines: Vec<String>| {
        let more = lines.split_off(lines.len().min(MOST_LINES)).len();
        lines.extend((more > 0).then(|| format!("- and {more} more, which the campaign's page shows")));
        lines.join("\n")
    };
    groups.into_iter().filter(|group| !group.is_empty()).map(paragraph).collect()
}

//! The orders in a mail, and the part of its receipt that says what is now on file.

use std::collections::BTreeSet;

use turnpike_engine::{
    text::{Receipt, Remark},
    words::excerpt,
};
use turnpike_inbox::{Body, Circumstances, Hold, Outcome, Proof, Unchanged, judge};

use super::Reply;
use crate::{
    app::{
        error::Result,
        identity::Player,
        orders::{Channel, Filing, Submitted},
        seat_view::SeatView,
    },
    db,
};

/// Keeps a receipt under the size at which mail programs clip it.
const MOST_LINES: usize = 150;

/// What a mail's orders come to. Nothing is stored yet.
pub(super) struct Judged {
    pub outcome: Outcome,
    filing: Filing,
    /// Lines that look like orders, and are no part of the outcome.
    unread: Vec<String>,
}

impl Judged {
    /// Whether a person must have written it. A holiday reply can only quote.
    pub fn is_new(&self) -> bool {
        self.outcome.has_orders()
            && !matches!(
                self.outcome,
                Outcome::Held(_, Hold::Quoted | Hold::Older) | Outcome::Unchanged(Unchanged::Same)
            )
    }
}

impl Reply<'_> {
    /// Talk about armies is not orders, and a block in the quotation of a message may be the other
    /// faction's.
    pub(super) async fn judge_orders(
        &self,
        player: &Player,
        body: Body,
        is_all_talk: bool,
    ) -> Result<Judged> {
        let (app, campaign) = (self.app, &self.campaign);
        let on_file = app.orders(player, campaign.turn).await?;
        let older = db::orders::replaced(&app.pool, campaign.turn_id, player.id).await?;
        let proof = match self.sent.as_ref().filter(|_| !self.answers_a_message()) {
            _ if self.other_address.is_some() => Proof::OtherAddress,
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
        let is_overtaken = written_since
            || on_file.saved_at > Some(self.postmark.arrived + chrono::TimeDelta::seconds(1));
        let reported = app.reported_template(player, campaign.turn - 1).await?;
        app.as_seen_by(player, campaign, move |seen| {
            let (view, reported, on_file) = (&seen.view, &*reported, on_file.text.as_deref());
            let outcome = match is_all_talk {
                true => Outcome::Unchanged(Unchanged::NoOrders),
                false => judge(
                    &body,
                    Circumstances {
                        view,
                        reported,
                        on_file,
                        older: &older,
                        proof,
                        is_late,
                        is_overtaken,
                    },
                ),
            };
            let read = match &outcome {
                Outcome::Accepted(text) | Outcome::Held(text, _) => Some(text.as_str()),
                Outcome::Unchanged(Unchanged::NoOrders | Unchanged::Template | Unchanged::Same) => {
                    on_file.or(Some(""))
                }
                // The receipt says why none was taken.
                Outcome::Unchanged(_) => None,
            };
            let unread = read.map(|read| {
                let read = BTreeSet::from_iter(read.lines());
                body.loose_orders(view)
                    .into_iter()
                    .filter(|line| !read.contains(line))
                    .map(excerpt)
                    .collect()
            });
            Ok(Judged { unread: unread.unwrap_or_default(), outcome, filing })
        })
        .await
    }

    /// Allies talk about their orders, so such lines in a message are named only to somebody who
    /// says `READY`.
    pub(super) async fn take_orders(
        &mut self,
        player: &Player,
        judged: Judged,
        names_unread: bool,
    ) -> Result<()> {
        let done = self.file(player, judged.outcome, judged.filing).await;
        self.note_refusal(done)?;
        if names_unread && !judged.unread.is_empty() {
            self.has_loose_ends = true;
            let advice = "These lines look like orders, but were not read as any. Put them between \
                 ORDERS and END:";
            self.say("orders not read", format!("{advice}\n{}", in_brackets(&judged.unread)));
        }
        Ok(())
    }

    async fn file(&mut self, player: &Player, outcome: Outcome, filing: Filing) -> Result<()> {
        let channel = Channel::Mail(self.postmark);
        match outcome {
            Outcome::Accepted(text) => {
                let submitted = self.app.submit_orders(player, filing, &text, channel).await?;
                self.accepted(&submitted);
            }
            Outcome::Held(text, reason) => {
                self.app.hold_orders(player, filing, &text, channel, &reason.to_string()).await?;
                (self.outcome, self.has_loose_ends) = ("held", true);
                self.say(
                    "orders held, please confirm",
                    "Your orders are held, and don't apply yet.",
                );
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

    pub(super) fn accepted(&mut self, Submitted { receipt, dropped, .. }: &Submitted) {
        self.outcome = "accepted";
        self.has_loose_ends |= !receipt.refused.is_empty();
        match receipt.refused.len() {
            0 => self.say("orders accepted", "Your orders are accepted."),
            errors => {
                let subject = format!(
                    "orders accepted with {errors} error{}",
                    if errors == 1 { "" } else { "s" }
                );
                self.say(
                    &subject,
                    "Your orders are accepted, apart from the errors below. To mend them, send \
                     the whole set again.",
                );
            }
        }
        if !dropped.is_empty() {
            let reason = "A new set replaces the whole of the old, so these orders are dropped:";
            self.paragraphs.push(format!("{reason}\n{}", in_brackets(dropped)));
        }
    }

    /// Ends the receipt with what is held and what is on file.
    pub(super) async fn describe_orders(&mut self, player: &Player, is_idle: bool) -> Result<()> {
        if is_idle && self.subject.is_none() {
            let advice = "Your orders are unchanged: your message has no new orders in it. Reply \
                 with the word HELP to see what you can write.";
            self.say("orders unchanged", advice);
        }
        let campaign = self.app.campaign(&player.campaign).await?;
        if campaign.is_over() {
            return Ok(());
        }
        let on_file = self.app.orders(player, campaign.turn).await?;
        let texts = [on_file.held_text.clone(), on_file.text.clone()];
        let describe = move |seen: &SeatView| {
            let checked = texts.each_ref().map(|text| {
                text.as_deref().map(|text| (text, Receipt::for_orders(&seen.view, text)))
            });
            let dropped = match &checked {
                [Some((held, new)), Some((filed, old))] => old.dropped(filed, (held, new)),
                _ => Vec::new(),
            };
            Ok((checked.map(|one| one.map(|(text, receipt)| listed(&receipt, text))), dropped))
        };
        let ([held, filed], dropped) = self.app.as_seen_by(player, &campaign, describe).await?;

        if let Some((held, reason)) = held.zip(on_file.held_because) {
            // One word never settles two things.
            let how = match self.awaiting.messages.is_empty() {
                true => "reply with the word CONFIRM",
                false => "confirm them on your page, or in a reply to the receipt after this",
            };
            self.paragraphs.push(format!(
                "These orders are held, because {reason}. If they are what you mean, {how}."
            ));
            self.paragraphs.extend(held);
            if !dropped.is_empty() {
                self.paragraphs.push(format!(
                    "Once they are confirmed, these are dropped:\n{}",
                    in_brackets(&dropped)
                ));
            }
        }
        let state = if on_file.ready { "marked ready" } else { "not marked ready" };
        self.paragraphs.push(match filed {
            Some(_) => format!("On file for {} in turn {}, {state}:", player.name, campaign.turn),
            None => format!(
                "No orders are on file for {} in turn {}, so standing orders apply. You are \
                 {state}.",
                player.name, campaign.turn
            ),
        });
        self.paragraphs.extend(filed.into_iter().flatten());
        self.awaiting.held = on_file.held.filter(|_| self.awaiting.messages.is_empty());
        Ok(())
    }
}

/// Every line starts with a mark, so that no quotation of a receipt reads as orders.
fn listed(receipt: &Receipt, text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines());
    let remark = |what: &str, remark: &Remark| {
        format!("- {what}, line {}: [{}] {}", remark.line, remark.text.trim(), remark.reason)
    };
    let typed = |line: usize| {
        lines.get(line - 1).and_then(|line| line.split('#').next()).unwrap_or_default().trim()
    };
    let groups: [Vec<_>; 4] = [
        receipt.refused.iter().map(|one| remark("Error", one)).collect(),
        receipt.warnings.iter().map(|one| remark("Warning", one)).collect(),
        receipt
            .shortages()
            .iter()
            .map(|army| format!("- Short of food: {}", army.summary))
            .collect(),
        receipt
            .accepted
            .iter()
            .map(|order| format!("- [{}] {}", typed(order.line), order.effect))
            .collect(),
    ];
    groups.into_iter().filter(|group| !group.is_empty()).map(paragraph).collect()
}

fn in_brackets(lines: &[String]) -> String {
    paragraph(lines.iter().map(|line| format!("- [{line}]")).collect())
}

fn paragraph(mut lines: Vec<String>) -> String {
    let more = lines.split_off(lines.len().min(MOST_LINES)).len();
    lines.extend((more > 0).then(|| format!("- and {more} more, which the campaign's page shows")));
    lines.join("\n")
}

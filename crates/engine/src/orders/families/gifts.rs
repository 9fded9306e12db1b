//! M5: `pay`, and what `give` and `unload` do for an ally.

use super::{cargo::Consignment, transfers::take_out};
use crate::{
    model::{Army, Depot, FactionId, Goods, Key},
    orders::{
        check::Checker,
        checked::{Done, Effect},
        names::positive,
        remarks::Objection,
        roster::{Handover, Roster},
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Span, Token, after_any, phrase, span},
        verbs::{LineReader, Needs, Verb},
    },
    rules::are_on_one_bank,
    view::Sighting,
    words::fold,
};

pub(super) const GIFT_VERBS: &[Verb] = &[Verb::line("pay", PAY)
    .written(&["pay 100 to FACTION"])
    .needing(Needs::Rule(|setting| setting.rules.market.gifts))];

const PAY: LineReader = LineReader {
    read: pay,
    resembles: |words| words.first().is_some_and(Token::has_digit),
    rule: "M5",
};

#[derive(Clone, Copy, Debug)]
pub struct Payment {
    pub to: FactionId,
    pub amount: u64,
}

/// Goods stay with their giver until the turn finds room for them.
#[derive(Clone, Debug)]
pub enum Gift {
    /// They have left their army already, and stand apart if the ally's can't take them.
    Troops {
        to: Key,
        troops: Army,
    },
    Goods {
        to: Key,
        goods: Goods,
    },
    Stored {
        depot: Depot,
        goods: Goods,
    },
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum GiftRefusal {
    PayUsage,
    NobodyToPay,
    TooLittleToPay { left: u64 },
    AllyIsOutOfReach { army: Key },
    GiftOfCarriers,
}

/// `pay 100 [gold] [to] FACTION`.
fn pay(checker: &mut Checker, _: usize, words: &[Token]) -> Result<Done, Objection> {
    let (own, refuse) = (checker.faction(words)?, |refusal| Objection::new(span(words), refusal));
    let [_, amount, rest @ ..] = words else { return Err(refuse(GiftRefusal::PayUsage)) };
    let name = after_any(&["gold", "to"], rest);
    let amount = positive(amount)
        .filter(|_| !name.is_empty())
        .ok_or_else(|| refuse(GiftRefusal::PayUsage))?;
    let to = checker.parser.faction(name).map_err(|refusal| Objection::new(span(name), refusal))?;
    if to == own || checker.view.board.contenders().all(|one| one != to) {
        return Err(refuse(GiftRefusal::NobodyToPay));
    }
    let had = checker.gold_left();
    let left =
        had.checked_sub(amount).ok_or_else(|| refuse(GiftRefusal::TooLittleToPay { left: had }))?;
    checker.faction_orders.payments.push(Payment { to, amount });
    Ok(Effect::Payment(Payment { to, amount }, left).into())
}

impl Roster<'_> {
    /// `None` unless allies can give each other things, and one has an army of that id.
    pub fn allied_army(&self, words: &[Token]) -> Option<Army> {
        let view = Some(self.view)
            .filter(|view| view.setting().rules.market.gifts && self.find(words).is_err())?;
        let id = phrase(words);
        view.sightings()
            .find(|seen| view.is_friend(seen.faction) && fold(&seen.id) == id)
            .map(Sighting::guess)
    }

    pub fn give_to_an_ally(
        &mut self,
        from: usize,
        ally: Army,
        what: &Consignment,
        span: Span,
    ) -> Result<Done, Objection> {
        let (mut giver, view) = (self.armies[from].clone(), self.view);
        let refuse = |refusal| Objection::new(span.clone(), refusal).under("M5");
        if giver.at != ally.at
            || view.is_besieged(&giver) != view.is_besieged(&ally)
            || !are_on_one_bank(view, &giver, &ally)
        {
            return Err(refuse(GiftRefusal::AllyIsOutOfReach { army: ally.id }));
        }
        let gift = if let Consignment::Cargo(portion) = what {
            Gift::Goods { to: ally.id, goods: self.part_of_cargo(from, portion)? }
        } else {
            self.expect_room(&span)?;
            let mut troops = giver.offshoot(Key::default());
            for part in self.troops_in(from, what)? {
                troops.squads.extend(take_out(&mut giver, &part)?);
            }
            if troops.is_carrier(view.setting()) || view.setting().terrain(giver.at).sea {
                return Err(refuse(GiftRefusal::GiftOfCarriers));
            }
            self.troops_given += 1;
            Gift::Troops { to: ally.id, troops }
        };
        let handover =
            Handover::Gift { army: giver.id.clone(), ally: ally.faction, gift: gift.into() };
        self.put(from, giver);
        Ok(self.record(handover))
    }

    /// `None` if no ally has a store there that can be got at.
    pub fn store_with_an_ally(&mut self, carrier: usize, goods: Goods) -> Option<Done> {
        let (army, view) = (&self.armies[carrier], self.view);
        let is_open =
            view.setting().rules.market.gifts && view.enemies_in_the_way(army.at).next().is_none();
        let (depot, ally) =
            view.board.depots_at(army.at).find(|&(_, holder)| is_open && view.is_friend(holder))?;
        Some(self.record(Handover::Gift {
            army: army.id.clone(),
            ally,
            gift: Gift::Stored { depot, goods }.into(),
        }))
    }
}

impl Suggestions<'_> {
    pub fn payments(&self) -> Vec<Suggestion> {
        let pay =
            |other| Suggestion::with_blank(ChoiceKind::Affair, "pay ", 1, format!(" to {other}"));
        self.rivals().into_iter().map(pay).collect()
    }
}

//! C4, C5: the lines that start with `alliance` or `resign`.

use crate::{
    model::{FactionId, Overture},
    orders::{
        check::Checker,
        checked::{Done, Effect},
        remarks::{Caution, Objection},
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Token, after, span},
        verbs::{LineReader, Verb},
    },
    view::View,
};

pub(super) const DIPLOMACY_VERBS: &[Verb] = &[
    Verb::line(
        "alliance",
        LineReader {
            read: alliance,
            resembles: |words| Approach::read(words).is_some(),
            rule: "C4",
        },
    )
    .written(&["alliance offer FACTION"]),
    Verb::line(
        "resign",
        LineReader { read: resign, resembles: |words| after("for", words).is_some(), rule: "C1" },
    )
    .written(&["resign for good"]),
];

/// The word after `alliance`.
#[derive(Clone, Copy, PartialEq)]
enum Approach {
    Offer,
    Accept,
    Withdraw,
    Leave,
}

#[derive(Clone, Copy, Debug)]
pub enum DiplomacyEffect {
    Offers(FactionId),
    Accepts(FactionId),
    Withdraws(FactionId),
    Leaves(FactionId),
    Resigns,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum DiplomacyRefusal {
    AllianceUsage,
    ResignUsage,
    OwnFaction,
    NotAllied(FactionId),
    TeamIsForGood(FactionId),
    AlreadyAllied(FactionId),
    NoOfferToWithdraw(FactionId),
    NobodyToAnswer(FactionId),
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum DiplomacyWarning {
    ResigningIsFinal,
    NoOfferToAccept(FactionId),
}

impl Approach {
    fn read(words: &[Token]) -> Option<Self> {
        let all = [
            ("offer", Self::Offer),
            ("accept", Self::Accept),
            ("withdraw", Self::Withdraw),
            ("leave", Self::Leave),
        ];
        all.into_iter().find(|(word, _)| after(word, words).is_some()).map(|(_, approach)| approach)
    }

    fn towards(
        self,
        other: FactionId,
        own: FactionId,
        view: &View,
    ) -> Result<(Overture, DiplomacyEffect), DiplomacyRefusal> {
        let (board, is_allied) = (view.board, view.board.friends(own, other));
        match self {
            _ if other == own => Err(DiplomacyRefusal::OwnFaction),
            _ if board.setting.are_one_team(own, other) => {
                Err(DiplomacyRefusal::TeamIsForGood(other))
            }
            Self::Leave if is_allied => Ok((Overture::Left, DiplomacyEffect::Leaves(other))),
            Self::Leave => Err(DiplomacyRefusal::NotAllied(other)),
            _ if is_allied => Err(DiplomacyRefusal::AlreadyAllied(other)),
            Self::Withdraw if view.offers.contains(&other) => {
                Ok((Overture::Withdrawn, DiplomacyEffect::Withdraws(other)))
            }
            Self::Withdraw => Err(DiplomacyRefusal::NoOfferToWithdraw(other)),
            _ if board.contenders().all(|one| one != other) => {
                Err(DiplomacyRefusal::NobodyToAnswer(other))
            }
            _ if view.offered_by.contains(&other) => {
                Ok((Overture::Offered, DiplomacyEffect::Accepts(other)))
            }
            Self::Offer | Self::Accept => Ok((Overture::Offered, DiplomacyEffect::Offers(other))),
        }
    }
}

fn alliance(checker: &mut Checker, _: usize, words: &[Token]) -> Result<Done, Objection> {
    let (own, whole) = (checker.faction(words)?, span(words));
    let approach = Approach::read(&words[1..]).filter(|_| words.len() > 2);
    let approach =
        approach.ok_or_else(|| Objection::new(whole.clone(), DiplomacyRefusal::AllianceUsage))?;
    let other = checker
        .parser
        .faction(&words[2..])
        .map_err(|refusal| Objection::new(whole.clone(), refusal))?;
    let (overture, effect) = approach
        .towards(other, own, checker.view)
        .map_err(|refusal| Objection::new(whole.clone(), refusal))?;
    checker.faction_orders.overtures.insert(other, overture);
    let is_unasked = approach == Approach::Accept && matches!(effect, DiplomacyEffect::Offers(_));
    let warning = is_unasked.then(|| Caution::new(whole, DiplomacyWarning::NoOfferToAccept(other)));
    Ok(Done { effect: Effect::Diplomacy(effect), warning })
}

fn resign(checker: &mut Checker, _: usize, words: &[Token]) -> Result<Done, Objection> {
    checker.faction(words)?;
    if !matches!(words, [_, second, third] if second.is("for") && third.is("good")) {
        return Err(Objection::new(span(words), DiplomacyRefusal::ResignUsage));
    }
    checker.faction_orders.resigns = true;
    let warning = Some(Caution::new(span(words), DiplomacyWarning::ResigningIsFinal));
    Ok(Done { effect: Effect::Diplomacy(DiplomacyEffect::Resigns), warning })
}

impl Suggestions<'_> {
    pub fn diplomacy(&self) -> Vec<Suggestion> {
        let (view, factions) = (self.view, &self.view.setting().factions);
        let overtures = self.rivals().into_iter().map(|key| {
            let approach = match factions.find(&key) {
                Some(other) if view.is_friend(other) => "leave",
                Some(other) if view.offered_by.contains(&other) => "accept",
                Some(other) if view.offers.contains(&other) => "withdraw",
                _ => "offer",
            };
            format!("alliance {approach} {key}")
        });
        let lines = overtures.chain(["resign for good".to_owned()]);
        lines.map(|line| Suggestion::line(ChoiceKind::Affair, line)).collect()
    }
}

//! W3 to W12: `follow river` and `barge to`, either of which may wait on the GM.

use super::moves::{Move, Way};
use crate::{
    model::{Army, Direction, Fallback, Key, Keyed, PlaceId, Setting, Waters},
    orders::{
        intent::{Attempt, Intent, March, Passage},
        names::{Parser, hex_side},
        remarks::Objection,
        request::{Petition, Wish},
        suggestions::{ChoiceKind, MOST_OF_A_KIND, Suggestion, Suggestions},
        tokens::{after, after_any, span, split_before, typed},
        verbs::{Clause, Needs, Verb},
    },
    rules::{Bank, Hand, Hindrance, Journey, Network, Reach, RiverOrder, Stop, Voyage},
};

pub(super) const VOYAGE_VERBS: &[Verb] = &[
    Verb::action("follow", |parser, clause| Move::read(clause, |clause| parser.river(clause)))
        .written(&["follow river left", "follow river right"])
        .needing(Needs::Waters),
    Verb::action("barge", |parser, clause| Move::read(clause, |clause| parser.barge(clause)))
        .written(&["barge to VILLAGE"])
        .needing(Needs::Waters),
];

/// Each costs a search of the routes.
pub(crate) const MOST_CALLS: usize = 20;

/// A river order, worked out with and without its bonus (W6).
#[derive(Clone, Debug)]
pub struct RiverMove {
    pub order: RiverOrder,
    /// The points that the GM's decision gives; `None` while it waits.
    pub granted: Option<u16>,
    pub with_bonus: Journey,
    pub without: Journey,
    subject: String,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum VoyageRefusal {
    FollowUsage,
    WordsAfterRiver,
    BargeUsage,
    TooManyCalls,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum VoyageWarning {
    NeedsWaitingRoute {
        cost: i32,
    },
    NeedsOverruledRoute,
    BonusWaits {
        river: Box<RiverMove>,
        if_undecided: Fallback,
    },
    BonusRefused,
    /// W5: the place that a river order names should lie on its way.
    MissesItsGoal {
        goal: PlaceId,
        end: PlaceId,
        stop: Stop,
    },
}

/// G6: a journey that hangs on the GM is kept with a warning, whether the decision is still to come
/// or has gone against it.
pub(crate) fn hangs_on_the_gm(reason: &Hindrance) -> Option<VoyageWarning> {
    match *reason {
        Hindrance::AwaitsApproval { cost } => Some(VoyageWarning::NeedsWaitingRoute { cost }),
        Hindrance::Overruled => Some(VoyageWarning::NeedsOverruledRoute),
        _ => None,
    }
}

/// As it is written after the army's id.
pub(crate) fn spell_river_order(
    RiverOrder { hand, from, to }: RiverOrder,
    setting: &Setting,
) -> String {
    spell(hand, from, to.map(|place| setting.place_key(place)).as_deref())
}

fn spell(hand: Hand, from: Option<Direction>, to: Option<&str>) -> String {
    let from = from.map(|side| format!(" from {}", side.word())).unwrap_or_default();
    let to = to.map(|place| format!(" to {place}")).unwrap_or_default();
    format!("follow river {}{from}{to}", hand.word())
}

impl Parser<'_> {
    /// `follow [the] river [with [the] river on [the]] left [from SE] [to PLACE]`.
    fn river(&self, clause: Clause) -> Result<Way, Objection> {
        let [hand, rest @ ..] = after_any(&["the", "river", "with", "on", "its"], clause.words)
        else {
            return Err(clause.objection(VoyageRefusal::FollowUsage));
        };
        let hand = hand
            .text
            .parse()
            .map_err(|_| Objection::new(hand.span.clone(), VoyageRefusal::FollowUsage))?;
        let (from, rest) = match rest {
            [from, side, rest @ ..] if from.is("from") => (Some(hex_side(side)?), rest),
            [rest @ .., from, side] if from.is("from") => (Some(hex_side(side)?), rest),
            _ => (None, rest),
        };
        let to = match rest {
            [] => None,
            [to, place @ ..] if to.is("to") && !place.is_empty() => Some(self.place(place)?),
            _ => return Err(Objection::new(span(rest), VoyageRefusal::WordsAfterRiver)),
        };
        Ok(Way::River(RiverOrder { hand, from, to }))
    }

    /// `barge to VILLAGE [via VILLAGE [and VILLAGE …]]`.
    fn barge(&self, clause: Clause) -> Result<Way, Objection> {
        let (goal, mut via) =
            split_before("via", after("to", clause.words).unwrap_or(clause.words));
        if goal.is_empty() || via.len() == 1 {
            return Err(clause.objection(VoyageRefusal::BargeUsage));
        }
        let mut calls = Vec::new();
        while let words @ [_, ..] = after_any(&["via", "and"], via) {
            if calls.len() == MOST_CALLS {
                return Err(Objection::new(span(words), VoyageRefusal::TooManyCalls));
            }
            // The longest run of words that names a village, so that names need no quotes.
            let is_village =
                |&length: &usize| !self.board.villages_called(&typed(&words[..length])).is_empty();
            let (name, rest) =
                words.split_at((1..=words.len().min(4)).rev().find(is_village).unwrap_or(1));
            calls.push(self.village(name)?.id.clone());
            via = rest;
        }
        calls.push(self.village(goal)?.id.clone());
        Ok(Way::Barge(calls))
    }
}

impl Attempt<'_> {
    pub fn follow_river(
        &self,
        order: RiverOrder,
        allowance: i32,
    ) -> Result<(Journey, Passage), Hindrance> {
        let setting = self.view.setting();
        let bank = Bank::start(self.view.board, self.army, order)?;
        let goal =
            order.to.map(|place| format!(" to {}", setting.place_key(place))).unwrap_or_default();
        // The side that it leaves by stands for the whole stretch, however the order named it.
        let exit = bank.exit().map_or("", |side| side.word());
        // The hex counts too: the next submission may give a detachment's id to a fleet on another
        // river.
        let (army, start) = (&self.army.id, setting.place_key(self.army.at));
        let subject = format!("bonus {army} {start} {} {exit}{goal}", order.hand.word());
        let usual = setting.rules.river_bonus;
        let granted =
            if usual == 0 { Some(0) } else { self.view.decided.river_bonus(&subject, usual) };
        let follow = |bonus: u16| bank.follow(allowance + i32::from(bonus), order.to);
        let river =
            RiverMove { order, granted, with_bonus: follow(usual), without: follow(0), subject };
        Ok((follow(granted.unwrap_or(0)), Passage::River(Box::new(river))))
    }

    pub fn go_by_barge(&self, calls: &[Key]) -> Result<(Journey, Passage), Hindrance> {
        let approved = Network::approved(self.view.board, self.routes);
        let over = |routes| Network::hoped_for(self.view.board, routes).voyage(self.army, calls);
        let Voyage { path, sides } =
            approved.voyage(self.army, calls).map_err(|reason| match over(self.routes) {
                Ok(voyage) => Hindrance::AwaitsApproval { cost: voyage.path.cost() },
                Err(_) if over(self.undecided).is_ok() => Hindrance::Overruled,
                // Asking for a route that has been proposed already would not help.
                Err(too_long @ Hindrance::VoyageTooLong { .. })
                    if matches!(reason, Hindrance::NoRoute { .. }) =>
                {
                    too_long
                }
                Err(_) => reason,
            })?;
        Ok((Journey { path, stop: None }, Passage::Barge(sides)))
    }

    pub fn bonus_petition(&self, intent: &Intent, line: usize) -> Option<Petition> {
        let Intent::March(March { passage: Passage::River(river), .. }) = intent else {
            return None;
        };
        (self.view.setting().rules.river_bonus > 0).then(|| Petition {
            subject: river.subject.clone(),
            line: Some(line),
            wish: Wish::RiverBonus { army: self.army.id.clone(), river: river.clone() },
        })
    }

    pub fn river_warnings(&self, march: &March) -> Vec<VoyageWarning> {
        let Passage::River(river) = &march.passage else { return Vec::new() };
        let Journey { path, stop } = &river.with_bonus;
        let miss = river.order.to.zip(stop.as_deref().cloned());
        let miss =
            miss.map(|(goal, stop)| VoyageWarning::MissesItsGoal { goal, end: path.end(), stop });
        let bonus = match river.granted {
            None => Some(VoyageWarning::BonusWaits {
                river: river.clone(),
                if_undecided: self.view.decided.terms.bonuses,
            }),
            Some(0) if self.view.setting().rules.river_bonus > 0 => {
                Some(VoyageWarning::BonusRefused)
            }
            Some(_) => None,
        };
        miss.into_iter().chain(bonus).collect()
    }
}

impl Suggestions<'_> {
    pub fn barges(&self, army: &Army, reach: &Reach) -> Vec<Suggestion> {
        let villages = reach.barge.iter().flat_map(Keyed::iter).take(MOST_OF_A_KIND);
        villages.map(|(village, _)| self.barge(army, village)).collect()
    }

    pub fn barge(&self, army: &Army, village: &Key) -> Suggestion {
        Suggestion::to(army, ChoiceKind::Move, format!("barge to {}", self.village(village)))
    }

    pub fn rivers(
        &self,
        army: &Army,
        naming_the_side: bool,
        to: Option<PlaceId>,
    ) -> Vec<Suggestion> {
        let setting = self.view.setting();
        let Some(waters) = Waters::of(setting).filter(|_| army.is_fleet(setting)) else {
            return Vec::new();
        };
        let sides = waters.water_sides(army.at).into_iter().map(Some);
        let (starts, to) = (
            if naming_the_side { sides.collect() } else { vec![None] },
            to.map(|to| self.place(to)),
        );
        let follow =
            |hand, from| Suggestion::to(army, ChoiceKind::Move, spell(hand, from, to.as_deref()));
        starts
            .into_iter()
            .flat_map(|from| [follow(Hand::Left, from), follow(Hand::Right, from)])
            .collect()
    }
}

//! F4, F5, N3: the orders of an army that stays where it is.

use crate::{
    model::Army,
    orders::{
        intent::{Action, Attempt, Intent},
        remarks::Objection,
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Span, span},
        verbs::{Clause, Verb},
    },
    rules::Hindrance,
};

pub(super) const STANCE_VERBS: &[Verb] = &[
    Verb::action("patrol", |_, clause| Stance::Patrol.read(clause)).written(&["patrol"]),
    Verb::action("defend", |_, clause| Stance::Defend.read(clause)).written(&["defend"]),
    Verb::action("storm", |_, clause| Stance::Storm.read(clause)).written(&["storm"]),
    Verb::action("sally", |_, clause| Stance::Sally.read(clause)).written(&["sally"]),
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stance {
    Defend,
    Patrol,
    Storm,
    Sally,
    /// `attack` with nothing after it.
    AttackHere,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum StanceRefusal {
    WordsAfterStance { verb: String },
}

impl Stance {
    pub(super) fn read(
        self,
        Clause { verb, words, .. }: Clause,
    ) -> Result<(Action, Span), Objection> {
        match words {
            [] => Ok((Action::Stance(self), verb.span.clone())),
            _ => Err(Objection::new(
                span(words),
                StanceRefusal::WordsAfterStance { verb: verb.text.to_owned() },
            )),
        }
    }
}

impl Attempt<'_> {
    pub fn stance(&self, stance: Stance) -> Result<Intent, Hindrance> {
        let (army, board) = (self.army, self.view.board);
        let is_besieged = self.view.is_besieged(army);
        let has_enemy_fort =
            board.places[army.at].fort.is_some() && !board.has_friendly_fort(army.faction, army.at);
        match stance {
            Stance::Defend => Ok(Intent::Defend),
            Stance::AttackHere if army.hidden => Ok(Intent::AttackHere),
            Stance::AttackHere => Err(Hindrance::NotHidden),
            Stance::Patrol if is_besieged => Err(Hindrance::Besieged),
            Stance::Patrol if army.hidden && !board.is_friendly(army.faction, army.at) => {
                Err(Hindrance::PatrolInHiding)
            }
            Stance::Patrol => Ok(Intent::Patrol),
            Stance::Storm if !has_enemy_fort => Err(Hindrance::NoEnemyFort),
            Stance::Storm if army.hidden => Err(Hindrance::StormInHiding),
            Stance::Storm if army.is_hungry(&board.setting) => Err(Hindrance::TooHungryToStorm),
            Stance::Storm => Ok(Intent::Storm),
            Stance::Sally if is_besieged => Ok(Intent::Sally),
            Stance::Sally => Err(Hindrance::NotBesieged),
        }
    }
}

impl Suggestions<'_> {
    pub fn stances(&self, army: &Army) -> Vec<Suggestion> {
        ["defend", "patrol", "attack", "storm", "sally"]
            .map(|verb| Suggestion::to(army, ChoiceKind::Stance, verb))
            .into()
    }
}

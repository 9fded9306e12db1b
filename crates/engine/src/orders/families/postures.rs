//! B8, B9, R9: how an army means to meet an enemy: `avoid battle`, `skirmish`, `close ranks` and
//! `retreat to`.

use super::stances::Stance;
use crate::{
    model::{Army, Key, Location, Setting, Squad},
    orders::{
        checked::Done,
        names::Parser,
        remarks::Objection,
        roster::{Handover, Roster},
        suggestions::{ChoiceKind, MOST_COMPANIONS, Suggestion, Suggestions},
        tokens::{Token, after_any, span, typed},
        verbs::{Clause, Needs, Verb},
    },
};

pub(super) const POSTURE_VERBS: &[Verb] = &[
    Verb::action("avoid", |_, clause| Stance::Defend.read(clause))
        .written(&["avoid battle"])
        .needing(Needs::Rule(|setting| setting.rules.tactics.avoid > 0)),
    Verb::transfer("retreat", retreat)
        .written(&["retreat to PLACE"])
        .needing(Needs::Rule(|setting| setting.rules.tactics.named_retreats)),
    Verb::transfer("skirmish", |roster, parser, army, clause| {
        roster.form_up(parser, army, clause.words, true)
    })
    .written(&["skirmish", "skirmish UNIT"])
    .needing(FORMATIONS),
    Verb::transfer("close", |roster, parser, army, clause| {
        roster.form_up(parser, army, after_any(&["ranks"], clause.words), false)
    })
    .written(&["close ranks", "close ranks UNIT"])
    .needing(FORMATIONS),
];

const FORMATIONS: Needs = Needs::Rule(|setting| setting.rules.tactics.formations);

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum PostureRefusal {
    RetreatUsage,
    AvoidsWhileBusy,
    NoSuchSquad { army: Key },
}

impl Clause<'_> {
    /// Takes any `and avoid battle` off its end, and says whether the army is to.
    pub fn without_avoidance(self, setting: &Setting) -> (Self, bool) {
        let words = match self.words {
            _ if setting.rules.tactics.avoid == 0 => return (self, false),
            words if self.verb.is("avoid") => after_any(&["battle"], words),
            [words @ .., and, avoid, battle]
                if and.is("and") && avoid.is("avoid") && battle.is("battle") =>
            {
                words
            }
            [words @ .., avoid, battle] if avoid.is("avoid") && battle.is("battle") => words,
            _ => return (self, false),
        };
        (Self { words, ..self }, true)
    }
}

/// On two scales a retreat stays in its square, so it names a spot.
fn retreat(
    roster: &mut Roster,
    parser: &Parser,
    army: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let (army, usage) =
        (&roster.armies[army], || clause.objection(PostureRefusal::RetreatUsage).under("R9"));
    let at = match after_any(&["to"], clause.words) {
        [] => return Err(usage()),
        words if parser.board.setting.is_tactical() => {
            Location { spot: typed(words).parse().map_err(|_| usage())?, place: army.at }
        }
        words => Location { place: parser.place(words)?, spot: army.spot },
    };
    Ok(roster.record(Handover::Refuge { army: army.id.clone(), at }))
}

impl Roster<'_> {
    fn form_up(
        &mut self,
        parser: &Parser,
        army: usize,
        words: &[Token],
        skirmish: bool,
    ) -> Result<Done, Objection> {
        let unit = (!words.is_empty()).then(|| parser.unit(words)).transpose()?;
        let Army { id, squads, .. } = &mut self.armies[army];
        let is_meant = |squad: &Squad| unit.is_none_or(|unit| unit == squad.unit);
        if !squads.iter().any(is_meant) {
            return Err(Objection::new(
                span(words),
                PostureRefusal::NoSuchSquad { army: id.clone() },
            )
            .under("B9"));
        }
        squads
            .iter_mut()
            .filter(|squad| is_meant(squad))
            .for_each(|squad| squad.skirmish = skirmish);
        let army = id.clone();
        Ok(self.record(Handover::Formation { army, unit, skirmish }))
    }
}

impl Suggestions<'_> {
    pub fn postures(&self, army: &Army) -> Vec<Suggestion> {
        let has_any = |skirmish| army.squads.iter().any(|squad| squad.skirmish == skirmish);
        let formations =
            [("skirmish", has_any(false)), ("close ranks", has_any(true)), ("avoid battle", true)];
        let formations = formations
            .into_iter()
            .filter(|&(_, is_a_change)| is_a_change)
            .map(|(words, _)| words.to_owned());
        let board = self.view.board;
        let refuges = board
            .setting
            .map
            .neighbours(army.at)
            .filter(|&place| board.is_friendly(army.faction, place));
        let is_threatened = |place| self.view.enemies_in_the_way(place).next().is_some();
        let refuges = refuges.filter(|_| board.setting.map.neighbours(army.at).any(is_threatened));
        let retreats =
            refuges.take(MOST_COMPANIONS).map(|place| format!("retreat to {}", self.place(place)));
        formations
            .chain(retreats)
            .map(|words| Suggestion::to(army, ChoiceKind::Stance, words))
            .collect()
    }
}

//! G9: choosing each army's one move or stance, once the transfers are made.

use super::{
    check::{Checker, Purpose},
    checked::{Effect, Line},
    intent::{Action, Attempt, Intent},
    remarks::{Hindered, LineRefusal, LineWarning, Note, Objection, Refusal},
    tokens::Span,
};
use crate::model::{Army, Few, StandingOrder};

/// How many of one army's moves and stances are tried, from the last back. Each can cost a search
/// of the whole map.
pub(crate) const MOST_ACTIONS: usize = 5;

/// A movement or stance line. It is tried last, because transfers happen before any movement.
#[derive(Clone)]
pub(super) struct Pending<'t> {
    pub line: Line<'t>,
    pub span: Span,
    /// The army as it stood at that line.
    pub as_ordered: Army,
    pub action: Action,
    /// B8: the line says `avoid battle`.
    pub avoids: bool,
}

impl Pending<'_> {
    pub fn note<T>(&self, what: impl Into<T>) -> Note<T> {
        Note::new(self.span.clone(), what)
    }
}

impl<'t> Checker<'_, 't> {
    pub fn postpone(&mut self, army: usize, pending: Pending<'t>) {
        self.actions.resize_with(self.roster.armies.len(), Few::new);
        let queue = &mut self.actions[army];
        queue.push(pending);
        if queue.len() > MOST_ACTIONS {
            let skipped = queue.remove(0);
            self.checked.warn(skipped.line, skipped.note(LineWarning::Skipped));
        }
    }

    /// G9: the last of an army's lines that is accepted. It ends any standing order.
    pub fn choose(&mut self, army: &mut Army, lines: &[Pending]) -> Option<Intent> {
        let mut chosen: Option<(&Pending, Intent)> = None;
        for pending in lines {
            match self.try_line(pending, army) {
                Err(objection) => self.checked.refuse(pending.line, objection),
                Ok(intent) => {
                    if let Some((earlier, _)) = chosen.replace((pending, intent)) {
                        let warning = LineWarning::ReplacesLine { line: earlier.line.number };
                        self.checked.warn(pending.line, pending.note(warning));
                    }
                }
            }
        }
        let (pending, intent) = chosen?;
        army.avoiding = pending.avoids;
        // G7: a traveller whose way has closed waits for it to open.
        army.standing_order.take_if(|order| {
            !matches!((order, &intent), (StandingOrder::Travel(_), Intent::Fail { .. }))
        });
        if self.purpose == Purpose::Receipt {
            self.acknowledge(pending, army, &intent);
        }
        Some(intent)
    }

    /// A line that was legal where it stands is kept even if a later transfer spoils it (G6).
    pub fn try_line(&self, pending: &Pending, army: &Army) -> Result<Intent, Objection> {
        if army.is_empty() {
            return Err(pending
                .note(LineRefusal::ArmyIsEmptied { army: army.id.clone() })
                .under("G9"));
        }
        let Pending { as_ordered, action, .. } = pending;
        let was_legal = || {
            army.squads != as_ordered.squads
                && self.attempt(pending, as_ordered).intent(action).is_ok()
        };
        self.attempt(pending, army).intent(action).or_else(|objection| match *objection.what {
            Refusal::Hindered(Hindered { reason, .. }) if was_legal() => {
                Ok(Intent::Fail { to: action.goal(self.view.board), reason })
            }
            _ => Err(objection),
        })
    }

    fn acknowledge(&mut self, pending: &Pending, army: &Army, intent: &Intent) {
        let attempt = self.attempt(pending, army);
        let (warnings, petition) = (
            attempt.warnings(&pending.action, intent),
            attempt.bonus_petition(intent, pending.line.number),
        );
        for warning in warnings {
            self.checked.warn(pending.line, pending.note(warning));
        }
        self.checked.petitions.extend(petition);
        self.checked.accept(
            pending.line,
            Effect::Action { army: army.clone(), intent: intent.clone() }.into(),
        );
    }

    fn attempt<'a>(&'a self, pending: &Pending, army: &'a Army) -> Attempt<'a> {
        Attempt {
            view: self.view,
            army,
            span: pending.span.clone(),
            may_sneak: pending.as_ordered.is_stealthy(self.view.setting()),
            routes: &self.routes.routes,
            undecided: &self.routes.undecided,
        }
    }
}

//! How much of a path an army covers in a turn.

use super::reasons::Stop;
use crate::model::{Path, Setting};

/// How far an army gets this turn, and why no farther.
#[derive(Clone, Debug)]
pub struct Journey {
    pub path: Path,
    /// Boxed, since every army has room for a journey all turn, and few are cut short.
    pub stop: Option<Box<Stop>>,
}

impl Journey {
    /// Cuts a path at the last place that an army can pay for and may end a turn in.
    pub(crate) fn along(mut path: Path, allowance: i32, setting: &Setting) -> Self {
        let affordable = path.steps.iter().take_while(|step| step.spent <= allowance).count();
        let at_least = usize::from(setting.rules.one_step_always);
        let last_ashore =
            path.steps.iter().take(affordable.max(at_least)).rposition(|step| !step.afloat);
        let taken = last_ashore.map_or(0, |last| last + 1);
        let next = path.steps[taken..].iter().find(|step| !step.afloat).copied();
        path.steps.truncate(taken);
        let stop = next.map(|next| Stop::OutOfPoints {
            next: setting.place_key(next.to),
            cost: next.spent - path.cost(),
            left: (allowance - path.cost()).max(0),
        });
        Self { path, stop: stop.map(Box::new) }
    }
}

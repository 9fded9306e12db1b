//! What a player should know of an order that was accepted.

use super::{
    intent::{Attempt, Intent, March, Passage},
    parse::{Action, Way},
};
use crate::{movement::Hindrance, report::wording};

impl Attempt<'_> {
    pub fn warnings(&self, intent: &Intent) -> Vec<String> {
        match intent {
            Intent::Fail { reason: Hindrance::AwaitsApproval { cost }, .. } => {
                vec![format!(
                    "this needs a route that waits for the GM: if it is approved the flotilla sails, at a cost of {cost}, and if not it stays"
                )]
            }
            Intent::Fail { reason: reason @ Hindrance::Overruled, .. } => {
                vec![format!("this will fail: {}", wording::hindrance(reason, self.view.setting()))]
            }
            Intent::Work(task) => task.warning(self.army, self.view).into_iter().collect(),
            Intent::Fail { reason, .. } => {
                let reason = wording::hindrance(reason, self.view.setting());
                vec![format!("after the transfers on other lines this will fail: {reason}")]
            }
            Intent::March(march) => {
                let warnings = [
                    self.stops_short(march),
                    self.may_be_barred(march),
                    self.cannot_sneak(),
                    self.cannot_patrol(march),
                ];
                warnings.into_iter().chain(self.river_warnings(march)).flatten().collect()
            }
            Intent::AttackHere if matches!(self.action, Action::Move { patrol: true, .. }) => {
                vec!["it attacks where it hides, and won't patrol until it is ordered to next turn".to_owned()]
            }
            _ => Vec::new(),
        }
    }

    fn river_warnings(&self, march: &March) -> [Option<String>; 2] {
        match (&march.passage, self.action) {
            (Passage::River(river), Action::Move { way: Way::River(order), .. }) => {
                [self.misses_its_goal(*order, river), self.bonus_warning(river)]
            }
            _ => [None, None],
        }
    }

    /// G7. A traveller or a fleet on a river is meant to go until it stops, as long as it gets somewhere.
    fn stops_short(&self, March { journey, travelling, passage, .. }: &March) -> Option<String> {
        let open_ended = *travelling || matches!(passage, Passage::River(_) | Passage::Chase { .. });
        let stop = journey.stop.as_ref().filter(|_| !open_ended || journey.path.steps.is_empty())?;
        let setting = self.view.setting();
        Some(format!("it will stop at {}: {}", setting.map.label(journey.path.end()), wording::stop(stop, setting)))
    }

    /// G8.
    fn may_be_barred(&self, march: &March) -> Option<String> {
        let (at, by) = self.planner(march.sneaking).first_bar(&march.journey.path)?;
        let setting = self.view.setting();
        let (at, by) = (setting.map.label(at), &setting.factions[by].name);
        Some(format!("an army of {by} will stop it at {at}, unless that army leaves first"))
    }

    /// N4.
    fn cannot_sneak(&self) -> Option<String> {
        let warning = match (self.may_sneak, self.army.is_stealthy(self.view.setting())) {
            _ if matches!(self.action, Action::Move { attack: true, .. }) => return None,
            (true, false) => "it gains unstealthy troops on a later line, so it will move openly",
            (false, true) => "it will move openly; to sneak, give the troops away on an earlier line",
            _ => return None,
        };
        Some(warning.to_owned())
    }

    fn cannot_patrol(&self, march: &March) -> Option<String> {
        (matches!(self.action, Action::Move { patrol: true, .. }) && !march.then_patrol)
            .then(|| "it will end in hiding, where it can't patrol; use `attack` to go openly".to_owned())
    }
}

//! W3 to W12: river moves and barge journeys, either of which may wait on the GM.

use super::{
    intent::Attempt,
    request::{Request, RequestKind},
};
use crate::{
    Key,
    movement::{Hindrance, Journey},
    report::wording,
    waterways::{Bank, Network, RiverOrder, Route, Voyage},
};

/// A river order, worked out with and without its bonus (W6).
#[derive(Clone, Debug)]
pub(crate) struct RiverMove {
    /// The points that the GM's decision gives; `None` while it waits.
    pub granted: Option<u16>,
    subject: String,
    words: String,
    with_bonus: Journey,
    without: Journey,
}

impl Attempt<'_> {
    pub(super) fn river(&self, order: RiverOrder, allowance: i32) -> Result<(Journey, RiverMove), Hindrance> {
        let setting = self.view.setting();
        let bank = Bank::start(self.view.board, self.army, order)?;
        let goal = order.to.map(|place| format!(" to {}", setting.place_key(place))).unwrap_or_default();
        // The side that it leaves by stands for the whole stretch, however the order named it.
        let exit = bank.exit().map_or("", |side| side.word());
        // The hex counts too: the next submission may give a detachment's id to a fleet on another river.
        let (army, start) = (&self.army.id, setting.place_key(self.army.at));
        let subject = format!("bonus {army} {start} {} {exit}{goal}", order.hand.word());
        let (usual, follow) =
            (setting.rules.river_bonus, |bonus: u16| bank.follow(allowance + i32::from(bonus), order.to));
        let granted = if usual == 0 { Some(0) } else { self.view.decided.river_bonus(&subject, usual) };
        let words = bank.words(order.from.is_some()) + &goal;
        Ok((
            follow(granted.unwrap_or(0)),
            RiverMove { granted, subject, words, with_bonus: follow(usual), without: follow(0) },
        ))
    }

    /// G6: a journey that hangs on the GM is not refused, whether the decision is still to come or has gone against it.
    pub(super) fn barge(&self, calls: &[Key]) -> Result<Voyage, Hindrance> {
        let approved = Network::new(self.view.board, self.routes.iter().filter(|route| route.is_approved()));
        let over = |routes: &[Route]| Network::new(self.view.board, routes.iter()).voyage(self.army, calls);
        approved.voyage(self.army, calls).map_err(|reason| match over(self.routes) {
            Ok(voyage) => Hindrance::AwaitsApproval { cost: voyage.path.cost() },
            Err(_) if over(self.undecided).is_ok() => Hindrance::Overruled,
            // Asking for a route that has been proposed already would not help.
            Err(too_long @ Hindrance::VoyageTooLong { .. }) if matches!(reason, Hindrance::NoRoute { .. }) => too_long,
            Err(_) => reason,
        })
    }

    pub(super) fn bonus_request(&self, river: &RiverMove, line: usize) -> Option<Request> {
        let (setting, path) = (self.view.setting(), &river.with_bonus.path);
        let (army, points) = (&self.army.id, setting.rules.river_bonus);
        (points > 0).then(|| Request {
            kind: RequestKind::Bonus,
            subject: river.subject.clone(),
            line: Some(line),
            summary: format!(
                "{points} more points for `{army} {}`, from {}: {}.",
                river.words,
                setting.map.label(path.from),
                self.either_way(river)
            ),
            cost: path.cost(),
            sides: Vec::new(),
            arrow: path.places().map(|place| setting.place_key(place)).collect(),
        })
    }

    pub(super) fn bonus_warning(&self, river: &RiverMove) -> Option<String> {
        let undecided = self.view.decided.terms.bonuses.if_undecided(RequestKind::Bonus);
        match river.granted {
            None => Some(format!("its river bonus waits for the GM: {}; {undecided}", self.either_way(river))),
            Some(0) if self.view.setting().rules.river_bonus > 0 => {
                Some("the GM has refused its river bonus".to_owned())
            }
            Some(_) => None,
        }
    }

    /// W5: the place that a river order names should lie on its way.
    pub(super) fn misses_its_goal(&self, order: RiverOrder, river: &RiverMove) -> Option<String> {
        let (goal, setting) = (order.to?, self.view.setting());
        let stop = river.with_bonus.stop.as_ref()?;
        let (goal, end) = (setting.map.label(goal), setting.map.label(river.with_bonus.path.end()));
        Some(format!("it won't come to {goal} on this bank this turn; at {end} {}", wording::stop(stop, setting)))
    }

    fn either_way(&self, river: &RiverMove) -> String {
        let [with, without] =
            [&river.with_bonus, &river.without].map(|journey| self.view.setting().map.label(journey.path.end()));
        match with == without {
            true => format!("it ends at {with} with the bonus or without"),
            false => format!("it ends at {with} with the bonus, and at {without} without"),
        }
    }
}

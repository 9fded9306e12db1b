//! W10, W15: applying the GM's decisions to a faction's routes.

use super::{Decided, Decision, Fallback, Verdict};
use crate::{
    board::Board,
    event::{Event, RouteEnd},
    waterways::{Route, RouteStatus},
};

impl Decided {
    /// Takes a faction's routes through the decisions on them, and says what changed.
    pub fn settle(&self, routes: &[Route], board: &Board) -> (Vec<Route>, Vec<Event>) {
        let (mut settled, mut events) = (Vec::new(), Vec::new());
        // Those in force first, so that a change finds the route that it replaces.
        let (in_force, proposed): (Vec<_>, Vec<_>) = routes.iter().partition(|route| route.is_approved());
        for route in in_force.into_iter().chain(proposed) {
            events.extend(self.admit(route.clone(), &mut settled, board));
        }
        (settled, events)
    }

    /// Adds one route to those of its faction, as the GM would have it.
    pub fn admit(&self, mut route: Route, routes: &mut Vec<Route>, board: &Board) -> Vec<Event> {
        let automatic = Decision { verdict: Verdict::Approve, note: None };
        let decided = self.decisions.get(&*route.id).or_else(|| self.decisions.get(&route.subject(board)));
        let decision = decided.or((self.terms.routes == Fallback::Automatic).then_some(&automatic));
        let (verdict, note) = decision.map(|decision| (&decision.verdict, decision.note.clone())).unzip();
        let (note, was_in_force) = (note.flatten(), route.is_approved());
        let amended = match verdict {
            Some(Verdict::Reject) => {
                let reason = if was_in_force { RouteEnd::Revoked } else { RouteEnd::Rejected };
                return vec![Event::RouteEnded { route: route.named(board), reason, note }];
            }
            Some(Verdict::Via(sides)) if let Ok(chain) = route.steered(sides, board) => {
                route.sides = chain;
                true
            }
            Some(Verdict::Approve) if !was_in_force => false,
            _ => {
                routes.push(route);
                return Vec::new();
            }
        };
        route.status = RouteStatus::Approved;
        let replaces = route.replaces.take();
        let replaced = routes.extract_if(.., |old| Some(&old.id) == replaces.as_ref());
        let ended =
            replaced.map(|old| Event::RouteEnded { route: old.named(board), reason: RouteEnd::Replaced, note: None });
        let events =
            [Event::RouteApproved { route: route.named(board), amended, note }].into_iter().chain(ended).collect();
        routes.push(route);
        events
    }
}

//! Section C, `explored` fog and odds: what takes several turns, or more than a rule case can
//! expect.

mod alliances;
mod economy;
mod explored;
mod odds;
mod seasons;
mod teams;
mod victory;

use serde_json::{Value, json};
use turnpike_engine::{
    text::Report,
    turn::{self, Outcome},
};

use crate::game::{Game, state};

impl Game {
    /// Plays a turn with these factions' orders, and moves on to the next by way of a saved state.
    fn turn(&mut self, orders: &[(&str, &str)]) -> Outcome {
        let orders = orders
            .iter()
            .map(|&(faction, text)| (self.faction(faction), text.to_owned()))
            .collect();
        let outcome = turn::resolve(&self.world, &orders, &self.rulings, "campaign");
        self.world = Game::of_case(&state(&outcome.world)).unwrap().world;
        outcome
    }

    /// Part of the saved state, such as `/places/2/owner`; null for a default.
    fn saved(&self, pointer: &str) -> Value {
        state(&self.world).pointer(pointer).cloned().unwrap_or_default()
    }

    fn position(&self, faction: &str) -> String {
        Report::opening(&self.world, Some(self.faction(faction))).text(&[])
    }

    /// Why one of red's lines is refused.
    #[track_caller]
    fn refusal(&self, text: &str) -> String {
        let mut refused = self.check("red", text).refused;
        assert_eq!(refused.len(), 1, "{text}: {refused:?}");
        refused.remove(0).reason
    }

    #[track_caller]
    fn assert_refuses(&self, text: &str, message: &str) {
        let reason = self.refusal(text);
        assert!(reason.contains(message), "{text}: {reason}");
    }
}

fn events(outcome: &Outcome, kind: &str) -> Vec<Value> {
    outcome.events.iter().map(|event| json!(event)).filter(|event| event["kind"] == kind).collect()
}

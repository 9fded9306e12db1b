//! Stances, and what any army's action comes to.

use super::{
    Meanings, manoeuvres::bridge_effect, moves::move_effect, trade::shuttle_effect,
    works::work_effect,
};
use crate::{
    model::{Army, Board},
    orders::{Intent, StanceRefusal},
    rules::Hindrance,
};

pub(super) const STANCE_HELP: Meanings = &[
    ("patrol", "stay outside any fort, and search for hidden armies"),
    ("defend", "stay, inside a fort if there is one"),
    ("storm", "assault the enemy's fort"),
    ("sally", "break out of a besieged fort"),
];

pub(super) fn stance_refusal(StanceRefusal::WordsAfterStance { verb }: &StanceRefusal) -> String {
    format!("`{verb}` takes nothing after it; start a comment with `#`")
}

/// To follow the army's id.
pub(crate) fn intent_effect(intent: &Intent, army: &Army, board: &Board) -> String {
    let here = board.label_at(army.location());
    match intent {
        Intent::Defend if army.hidden => format!("stays hidden at {here}"),
        Intent::Defend => format!("defends {here}"),
        Intent::Patrol => format!("patrols {here}, until given another order"),
        Intent::Storm => format!("storms the fort at {here}"),
        Intent::Sally => format!("sallies from the fort at {here}"),
        Intent::AttackHere => format!("comes out of hiding and attacks {here}"),
        Intent::Shuttle(shuttle, leg) => format!(
            "{}. This turn it {}",
            shuttle_effect(*shuttle, army, board),
            intent_effect(leg, army, board)
        ),
        Intent::Work(task) => work_effect(task, army, board),
        Intent::Bridge(work) => bridge_effect(*work, board),
        Intent::March(march) => {
            move_effect(march, board).unwrap_or_else(|| format!("stays at {here}"))
        }
        Intent::Fail { reason: Hindrance::AwaitsApproval { .. }, .. } => {
            format!("waits at {here} for its route to be approved")
        }
        Intent::Fail { .. } => format!("stays at {here}"),
    }
}

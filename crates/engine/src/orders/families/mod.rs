//! The families of orders. Each lists its verbs, reads and checks its lines, and suggests some for
//! the menu.

mod cargo;
mod diplomacy;
mod gifts;
mod levies;
mod manoeuvres;
mod moves;
mod naming;
mod postures;
mod routes;
mod stances;
mod trade;
mod transfers;
mod voyages;
mod works;

use self::{
    cargo::CARGO_VERBS, diplomacy::DIPLOMACY_VERBS, gifts::GIFT_VERBS, levies::LEVY_VERBS,
    manoeuvres::MANOEUVRE_VERBS, moves::MOVE_VERBS, naming::NAMING_VERBS, postures::POSTURE_VERBS,
    routes::ROUTE_VERBS, stances::STANCE_VERBS, trade::TRADE_VERBS, transfers::TRANSFER_VERBS,
    voyages::VOYAGE_VERBS, works::WORK_VERBS,
};
pub use self::{
    cargo::CargoRefusal,
    diplomacy::{DiplomacyEffect, DiplomacyRefusal, DiplomacyWarning},
    gifts::{Gift, GiftRefusal, Payment},
    levies::{Levy, LevyKind, LevyRefusal},
    manoeuvres::{BridgeWork, ManoeuvreRefusal},
    moves::{MoveRefusal, MoveWarning},
    naming::NamingRefusal,
    postures::PostureRefusal,
    routes::{RouteEffect, RouteRefusal, RouteWarning},
    stances::StanceRefusal,
    trade::TradeRefusal,
    transfers::{TransferRefusal, TransferWarning},
    voyages::{RiverMove, VoyageRefusal, VoyageWarning},
    works::{Task, WorkRefusal, WorkWarning},
};
pub(crate) use self::{
    moves::{Move, Way},
    naming::{LONGEST_ARMY_NAME, with_army_id},
    routes::{MOST_ROUTE_LINES, RouteBook},
    stances::Stance,
    voyages::{MOST_CALLS, hangs_on_the_gm, spell_river_order},
    works::{LONGEST_VILLAGE_NAME, Work},
};
use super::verbs::Verb;

/// The one table of verbs: for the parser, its suggestions, the help, and the test of the manual.
pub fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    const FAMILIES: [&[Verb]; 14] = [
        MOVE_VERBS,
        STANCE_VERBS,
        VOYAGE_VERBS,
        CARGO_VERBS,
        TRADE_VERBS,
        WORK_VERBS,
        TRANSFER_VERBS,
        POSTURE_VERBS,
        NAMING_VERBS,
        MANOEUVRE_VERBS,
        ROUTE_VERBS,
        LEVY_VERBS,
        GIFT_VERBS,
        DIPLOMACY_VERBS,
    ];
    FAMILIES.iter().copied().flatten()
}

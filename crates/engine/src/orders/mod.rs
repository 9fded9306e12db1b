//! The order language: from text to intents, with typed refusals and warnings.
//!
//! One checker serves the browser, the mailbox, the command line and the turn. Each order lives in
//! one file under `families`, which holds its verbs, its check and its entries in the menu.

mod actions;
mod check;
mod checked;
mod draft;
mod dropped;
mod families;
mod frame;
mod intent;
mod menu;
mod names;
mod plain;
mod recruiting;
mod remarks;
mod request;
mod rivalry;
mod roster;
mod suggestions;
mod tokens;
mod verbs;

pub(crate) use self::{
    actions::MOST_ACTIONS,
    check::{FactionOrders, Force, Marshalled, marshal},
    families::{
        LONGEST_ARMY_NAME, LONGEST_VILLAGE_NAME, MOST_CALLS, MOST_ROUTE_LINES, spell_river_order,
    },
    recruiting::Recruitable,
    tokens::quoted,
};
pub use self::{
    check::check,
    checked::{Checked, Effect, Marked},
    draft::{Draft, Posting},
    dropped::AcceptedLines,
    families::{
        BridgeWork, CargoRefusal, DiplomacyEffect, DiplomacyRefusal, DiplomacyWarning, Gift,
        GiftRefusal, Levy, LevyKind, LevyRefusal, ManoeuvreRefusal, MoveRefusal, MoveWarning,
        NamingRefusal, Payment, PostureRefusal, RiverMove, RouteEffect, RouteRefusal, RouteWarning,
        StanceRefusal, Task, TradeRefusal, TransferRefusal, TransferWarning, VoyageRefusal,
        VoyageWarning, WorkRefusal, WorkWarning, verbs,
    },
    frame::{is_report_title, looks_like_an_order},
    intent::{Intent, March, Passage},
    menu::{NoMenu, Offer, Offers, OutOfReach, Subject},
    names::NameRefusal,
    plain::plain_line,
    remarks::{Hindered, LineRefusal, LineWarning, Refusal, Warning},
    request::{Petition, Wish},
    roster::Handover,
    suggestions::ChoiceKind,
    verbs::Verb,
};

pub const LARGEST_ORDERS: usize = 512 << 10;
pub const MOST_LINES: usize = 10_000;
pub const LONGEST_LINE: usize = 2_000;

/// Words that can start a line, so no new scenario may give one to an army as its id. Those that no
/// order uses yet are held back because reserving one later would refuse files that are valid
/// today.
pub(crate) const RESERVED_WORDS: &[&str] = &[
    "orders", "end", "ready", "route", "village", "help", "status", "resend", "confirm", "approve",
    "reject", "recruit", "raise", "alliance", "message", "resign",
];

//! Every sentence that a player reads, and the answers that carry them beside their facts.
//!
//! Nothing here decides anything, and no proof of an old turn rests on it, so any sentence can be
//! reworded.

mod arithmetic;
mod battle;
mod cards;
mod edits;
mod goals;
mod goods;
mod html;
mod menu;
mod names;
mod narrator;
mod odds;
mod orders;
mod phrases;
mod plain;
mod position;
mod reasons;
mod receipt;
mod recruiting;
mod rehearsal;
mod report;
mod request;
mod sections;
mod sheet;
mod story;
mod template;
mod victory;
mod waters;
mod waterways;

pub use self::{
    arithmetic::reach_lines,
    battle::battle_headline,
    cards::ArmyCard,
    edits::place_named,
    goals::Goal,
    goods::goods_listed,
    menu::{Choice, Menu},
    names::{side_names, titled},
    narrator::Narrator,
    odds::odds,
    orders::{help, meaning, refusal},
    position::{Position, couriers},
    reasons::hindrance,
    receipt::{Receipt, Remark, Understood},
    rehearsal::{Rehearsal, Rival},
    report::{Report, Told, briefing_for},
    request::{Request, if_undecided},
    sheet::{BattleSheet, WayOff},
    template::template,
    victory::{result, victory_conditions},
    waters::water_fault,
};
pub(crate) use self::{edits::adjustment, phrases::extent};

//! Avoiding battle, formations, and where to retreat.

use super::Meanings;
use crate::{
    model::{Board, Location, Setting, UnitId},
    orders::PostureRefusal,
};

pub(super) const POSTURE_HELP: Meanings = &[
    ("avoid", "fall back before a fight; or add “and avoid battle” to a move"),
    ("retreat", "where to go if beaten this turn"),
    ("skirmish", "spread out against ranged troops, at a cost in morale"),
    ("close", "go back to the usual formation"),
];

pub(super) fn posture_refusal(refusal: &PostureRefusal, setting: &Setting) -> String {
    match refusal {
        PostureRefusal::AvoidsWhileBusy => {
            "`avoid battle` goes alone, or after a move or a shuttle".to_owned()
        }
        PostureRefusal::RetreatUsage if setting.is_tactical() => {
            "a retreat stays in its square, so name a spot: `retreat to 7-9`".to_owned()
        }
        PostureRefusal::RetreatUsage => "write it as `retreat to PLACE`".to_owned(),
        PostureRefusal::NoSuchSquad { army } => format!("{army} has no such squad"),
    }
}

pub(super) fn formation_effect(unit: Option<UnitId>, skirmish: bool, setting: &Setting) -> String {
    let squads = unit.map_or("squads", |unit| setting.unit_name(unit, 2));
    format!("puts its {squads} in {}", if skirmish { "skirmish formation" } else { "close ranks" })
}

pub(super) fn refuge_effect(at: Location, board: &Board) -> String {
    let refuge = board
        .setting
        .spot(at.spot)
        .map_or_else(|| board.label(at.place).to_owned(), |spot| spot.to_string());
    format!("will retreat to {refuge} if it is beaten next to there, and keeps its head")
}

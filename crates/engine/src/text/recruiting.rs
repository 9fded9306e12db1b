//! C1: the table of what a place can raise.

use serde::Serialize;

use crate::{
    model::{Setting, Trait},
    orders::Recruitable,
};

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Recruit {
    pub name: String,
    pub cost: u16,
    pub attack: u16,
    pub defence: u16,
    pub protection: u16,
    pub hit_points: u16,
    #[serde(rename = "move")]
    pub movement: u16,
    /// Its traits, and whether it shoots.
    pub notes: Vec<String>,
    /// How many the orders so far raise there, and how many more they could.
    pub ordered: u64,
    pub most: u64,
    /// The order, before and after its number.
    pub order: [String; 2],
    pub commander_cost: u64,
    /// The order for one as a commander, unless it would be refused.
    pub commander: Option<String>,
}

impl Recruit {
    pub(super) fn of(recruitable: Recruitable, setting: &Setting) -> Self {
        let Recruitable { unit: id, ordered, most, troops, commander } = recruitable;
        let (commander_cost, commander) = commander;
        let (unit, [before, _, after]) = (&setting.units[id], troops.parts);
        let traits = Trait::ALL.iter().filter(|&&one| unit.traits.has(one)).map(|one| one.word());
        let notes = unit.ranged.then_some("shoots").into_iter().chain(traits);
        Self {
            name: setting.unit_name(id, 2).to_owned(),
            cost: unit.cost,
            attack: unit.attack,
            defence: unit.defence,
            protection: unit.protection,
            hit_points: unit.hit_points.get(),
            movement: unit.movement,
            notes: notes.map(|note| note.replace('-', " ")).collect(),
            order: [before, after],
            ordered,
            most,
            commander_cost,
            commander,
        }
    }
}

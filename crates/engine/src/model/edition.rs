//! The figures of sections L, P and M, and the editions that set them. With its defaults each rule
//! is off, which is how every campaign from before it plays, so no default here may ever change.

use serde::{Deserialize, Serialize};

use super::key::Key;

/// Which figures and unit types a scenario starts from. No rule asks for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Edition {
    #[default]
    First,
    Second,
}

impl TryFrom<u8> for Edition {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            _ => Err(format!("the rules have editions 1 and 2, not {number}")),
        }
    }
}

impl From<Edition> for u8 {
    fn from(edition: Edition) -> Self {
        edition as u8 + 1
    }
}

/// L: taking, settling and holding land.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LandFigures {
    /// L1: armies whose fighting units cost less than this are a party.
    pub party: u16,
    /// L2: no village can be founded.
    pub no_founding: bool,
    /// What a village takes to found, in gold and in soldiers.
    pub village_cost: u16,
    pub settlers: u16,
    /// No village can be founded next to another.
    pub villages_apart: bool,
    /// The turns over which a new village reaches its full yield.
    pub growth: u8,
    pub meeting_house_cost: u16,
    pub fort_cost: u16,
    /// The turns of work that a fort takes. At 0 none can be built.
    pub fort_turns: u8,
    pub disbanding: bool,
    /// L3: a village claims the empty land next to it.
    pub claims: bool,
    /// Only land in or next to its owner's villages and forts counts towards victory.
    pub settled_only: bool,
    /// L4: for how many turns running a victory by places or by share must be held.
    pub hold_turns: u8,
}

/// P: food, and how it reaches armies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SupplyFigures {
    /// Whether armies eat.
    pub on: bool,
    /// P2: how many soldiers on foot one food keeps for a turn.
    pub soldiers_per_food: u8,
    /// The most food that harvests bring a store up to.
    pub fort_store: u16,
    pub village_store: u16,
    /// P3: the most that a supply line costs or, on two scales, its marches.
    pub range: u8,
    /// P4: for how many turns an army carries food.
    pub rations: u8,
    /// What hunger takes off morale, and the percentage of unfed soldiers that it kills in a turn.
    pub hunger_morale: u8,
    pub hunger_loss: u8,
}

/// M: wares, and what they fetch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MarketFigures {
    /// Whether villages make wares, and meeting houses buy them.
    pub on: bool,
    /// Wares that no terrain gives, for villages that name their own.
    pub wares: Vec<Key>,
    /// M1: what a village makes in a turn, and how much of that it keeps before it stops.
    pub output: u16,
    pub store: u16,
    /// M2: how much of each ware a market buys in a turn.
    pub demand: u16,
    pub least_price: u8,
    pub most_price: u8,
    /// M3: the sales that add a point to the score. At 0 they add none.
    pub gold_per_point: u16,
    /// P1: wagons carry only food.
    pub wares_by_water: bool,
    /// M5: factions can pay each other, and allies can give each other troops and goods.
    pub gifts: bool,
    /// M6: the winner of a battle takes the loser's goods.
    pub plunder: bool,
}

/// B6 to B9: what each kind of troops is good for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TacticsFigures {
    /// B6: a side's squads of one unit type fight as one body.
    pub bodies: bool,
    /// B7: a line shields the troops behind it until it is outnumbered by more than this.
    pub screen: u8,
    /// What ranged troops lose in attack when no line shields them.
    pub pressed: u8,
    /// The percentage that a charge adds to harm.
    pub charge: u16,
    /// So many `siege` units wear walls down by one more turn's worth.
    pub siege_train: u8,
    /// How many of the beaten a hundred faster soldiers catch.
    pub pursuit: u8,
    /// B8: the percentage chance to avoid battle with an enemy of the same speed.
    pub avoid: u8,
    /// B9: orders can change a squad's formation.
    pub formations: bool,
    /// N7: where armies need commanders, only an army with one searches.
    pub led_searches: bool,
    /// R9: an order can name where to retreat to.
    pub named_retreats: bool,
    /// The percentage that a retreat over empty enemy ground costs. At 0 it is fatal, as in R4.
    pub stragglers: u8,
}

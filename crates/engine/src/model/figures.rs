//! The figures in force. Their narrow types are their limits, which keeps the engine's arithmetic
//! from overflowing.

use std::{
    collections::BTreeMap,
    num::{NonZeroU8, NonZeroU16},
};

use serde::{Deserialize, Serialize};

use super::{
    edition::{Edition, LandFigures, MarketFigures, SupplyFigures, TacticsFigures},
    is_default,
    key::Key,
    unit::Trait,
};
use crate::words::vocabulary;

vocabulary! {
    /// A bundle of figures and unit types that a scenario starts from.
    Preset, "preset" {
        HalfStep = "half-step",
        Waterways = "waterways",
        RoadAndRail = "road-and-rail",
        TwoScale = "two-scale",
    }
}

vocabulary! {
    /// V1: how much a faction sees.
    Fog, "kind of fog" { Armies = "armies", Explored = "explored", None = "none" }
}

vocabulary! {
    /// What the cost of a step is taken from.
    Pricing, "pricing" { HalfSteps = "half-steps", Entered = "entered", Left = "left" }
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "u8", range(min = 1, max = 2))]
    pub edition: Edition,
    pub fog: Fog,
    /// J4: whether allies see what each other sees. Without the key they do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared_sight: Option<bool>,
    /// D1: how many places a despatch travels in a turn. At 0 messages arrive at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub couriers: u8,
    /// D2: the percentage chance that each enemy force on a courier's way takes him. Without the
    /// key it is 50.
    #[serde(default, skip_serializing_if = "is_default")]
    pub courier_risk: Option<u8>,
    pub pricing: Pricing,
    pub default_terrain: Key,
    /// F6: the unit type of a place's defence.
    pub militia: Key,
    /// G3, R7: whether troops need a commander to move, and so scatter in a retreat.
    pub commanders_needed: bool,
    /// G4: what a commander adds to his or her own move.
    pub commander_move: u8,
    /// H6: whether an army may always take one step, whatever it costs.
    pub one_step_always: bool,
    /// G8: an enemy outnumbered by more than this doesn't bar the way.
    pub bar_ratio: u8,
    /// H10: the most sea places that a sailing army passes in a row.
    pub sea_passage: u8,
    /// H7: the highest heat at which a river is frozen.
    pub river_freezes_at: i8,
    /// H8: the lowest heat at which a pass is open.
    pub pass_opens_at: i8,
    /// C3: when the season changes, snow lies where the heat is this or lower.
    pub snow_at: i8,
    /// What wading a ford adds to a step.
    pub ford: u8,
    /// W6: what following a river earns.
    pub river_bonus: u16,
    /// W9, W10: a flotilla's points for routes, and the most that one route may cost.
    pub barge_allowance: u8,
    /// This and the next three apply to `left` pricing.
    pub road: NonZeroU8,
    pub rail: NonZeroU8,
    pub uphill: u8,
    pub downhill: u8,
    /// S1: whether a square has eight neighbours.
    pub diagonals: bool,
    pub tactical: TacticalFigures,
    pub half_step: HalfStepFigures,
    pub meeting: MeetingFigures,
    pub search: SearchFigures,
    pub retreat: RetreatFigures,
    pub battle: BattleFigures,
    pub economy: EconomyFigures,
    pub score: ScoreFigures,
    #[serde(default, skip_serializing_if = "is_default")]
    pub land: LandFigures,
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: SupplyFigures,
    #[serde(default, skip_serializing_if = "is_default")]
    pub market: MarketFigures,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactics: TacticsFigures,
    pub terrain: BTreeMap<Key, Terrain>,
}

impl Rules {
    pub fn allies_share_sight(&self) -> bool {
        self.shared_sight.unwrap_or(true)
    }

    pub fn risk_to_couriers(&self) -> u8 {
        self.courier_risk.unwrap_or(50)
    }

    /// G8: whether an enemy army is large enough to stop another.
    pub(crate) fn bars(&self, enemy_numbers: u64, own_numbers: u64) -> bool {
        enemy_numbers.saturating_mul(self.bar_ratio.into()) >= own_numbers
    }
}

/// H3, H5: what changes a half-step.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HalfStepFigures {
    pub enemy: u8,
    pub enemy_stealthy: u8,
    pub enemy_flying: u8,
    pub snow: u8,
    pub road: u8,
    pub survival: u8,
    pub floor: NonZeroU8,
}

/// T: the tactical maps of a campaign on two scales.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TacticalFigures {
    /// Whether each square holds a tactical map.
    pub maps: bool,
    /// T2: what a shift pays to enter a spot, and a mountain spot.
    pub spot: NonZeroU8,
    pub mountain: NonZeroU8,
    /// T7: how near its edge an army must be to march out of a square that pins it.
    pub marsh_edge: u8,
}

/// A6: the bounds of the odds, in percent.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeetingFigures {
    pub least_pass: u8,
    pub most_pass: u8,
    pub least_carry: u8,
}

/// N5, N6, F4: searching for hidden armies, and calming unrest.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchFigures {
    pub least_defence: u16,
    /// What flight adds to a searcher's move.
    pub flying: u8,
    /// The unrest that a hundred searchers remove in a turn.
    pub calming: u8,
}

/// R2, R6, R7: the chances of being smart, in percent, and the penalty to follow a commander.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RetreatFigures {
    pub commander: u8,
    pub squad: u8,
    pub second_try: u8,
    pub undisciplined: u8,
}

/// B1: how a battle is fought.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BattleFigures {
    pub rounds: NonZeroU8,
    /// The percentage of blows that land between equals, and what each point of advantage adds.
    pub hit: u8,
    pub hit_per_point: u8,
    /// A hit takes `harm / (10 + protection)` hit points.
    pub harm: u16,
    /// How many soldiers can reach one enemy hand to hand.
    pub frontage: NonZeroU8,
    /// The percentage of its hit points that a squad loses before its morale is checked.
    pub shaken: u8,
    /// The percentage of a side that must be dead or broken for it to rout.
    pub rout: u8,
    pub morale_target: u8,
    pub skirmish_morale: u8,
    pub skirmish_cover: u8,
    pub poor_amphibian: u8,
    /// What walls add to protection, and what each turn of siege takes off that.
    pub walls: u8,
    pub walls_worn: u8,
}

impl BattleFigures {
    /// F5: what walls add to protection after so many turns of siege.
    pub(crate) fn walls_after(&self, siege: u16) -> u8 {
        self.walls
            .saturating_sub(u8::try_from(siege).unwrap_or(u8::MAX).saturating_mul(self.walls_worn))
    }
}

/// C1: income, prices and limits.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EconomyFigures {
    /// What a village yields, and what its meeting house adds.
    pub village: u16,
    pub meeting_house: u16,
    /// The unrest that a place gains when it is taken from an owner. Each point takes 1% off its
    /// income.
    pub conquest_unrest: u16,
    /// What a commander costs beyond the unit type's own price.
    pub commander_cost: u16,
    pub defence_cost: u16,
    pub most_defence: u16,
    /// How many recruits one place raises in a turn.
    pub recruits: u16,
    /// A faction with this many armies can't split or raise another.
    pub army_cap: u16,
    /// What a faction that joins late starts with, and what the computer player measures others by.
    pub usual_commander: Key,
    pub usual_troops: Key,
}

/// C5: what each is worth.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoreFigures {
    pub place: u8,
    pub fort: u8,
    pub village: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub cost: NonZeroU16,
    /// H5: a flying army's half-step.
    #[serde(default = "Terrain::open_sky")]
    pub flying: NonZeroU16,
    /// W1: the cost of entering through a pass, which opens even impassable terrain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pass: Option<NonZeroU16>,
    /// What the ground adds to the defence of the side attacked.
    #[serde(default)]
    pub cover: u8,
    #[serde(default)]
    pub elevation: i8,
    #[serde(default)]
    pub income: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub survival: Option<Trait>,
    #[serde(default)]
    pub sea: bool,
    #[serde(default)]
    pub impassable: bool,
    /// T7: enemy troops keep an army from marching out of the middle of it.
    #[serde(default)]
    pub pins: bool,
    /// How many lone mountain spots its generated tactical maps have.
    #[serde(default)]
    pub crags: u8,
    /// P2: how many soldiers on foot it feeds for nothing, and the food that a store on it gains in
    /// a turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forage: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub harvest: u16,
    /// M1: what a village on it makes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ware: Option<Key>,
}

impl Terrain {
    /// Neither sea nor impassable.
    pub fn is_land(&self) -> bool {
        !self.sea && !self.impassable
    }

    fn open_sky() -> NonZeroU16 {
        NonZeroU16::MIN.saturating_add(2)
    }
}

//! Unit types and their traits.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::{is_default, key::Key};
use crate::words::{plural, vocabulary};

vocabulary! {
    Trait, "trait" {
        Flying = "flying",
        Floating = "floating",
        Swimming = "swimming",
        Amphibious = "amphibious",
        PoorAmphibian = "poor-amphibian",
        Aquatic = "aquatic",
        GrantsWaterBreathing = "grants-water-breathing",
        Sailing = "sailing",
        ForestSurvival = "forest-survival",
        SwampSurvival = "swamp-survival",
        WasteSurvival = "waste-survival",
        MountainSurvival = "mountain-survival",
        Stealthy = "stealthy",
        Undisciplined = "undisciplined",
        Vessel = "vessel",
        Barge = "barge",
        Hq = "hq",
        Pontoon = "pontoon",
        RiverTransport = "river-transport",
        Mounted = "mounted",
        Wagon = "wagon",
        Charge = "charge",
        Siege = "siege",
    }
}

vocabulary! {
    Arm, "arm" {
        Foot = "foot",
        Shot = "shot",
        Horse = "horse",
        Siege = "siege",
        Flyers = "flyers",
        Wagons = "wagons",
    }
}

/// H9: any one of these lets a unit live in the sea.
pub(crate) const BREATHES_WATER: &[Trait] =
    &[Trait::Amphibious, Trait::PoorAmphibian, Trait::Aquatic];

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(from = "Vec<Trait>", into = "Vec<Trait>")]
pub struct Traits(u32);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 & (1 << wanted as u32) != 0
    }

    pub(crate) fn has_any(self, wanted: &[Trait]) -> bool {
        wanted.iter().any(|&one| self.has(one))
    }

    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(traits: Vec<Trait>) -> Self {
        Self(traits.into_iter().fold(0, |bits, one| bits | (1 << one as u32)))
    }
}

impl From<Traits> for Vec<Trait> {
    fn from(traits: Traits) -> Self {
        Trait::ALL.iter().copied().filter(|&one| traits.has(one)).collect()
    }
}

/// Every figure is written out when a world is saved, so that a later default changes no running
/// game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    /// J1: what one is called, and several. Without them it goes by its id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plural: Option<String>,
    #[serde(rename = "move")]
    pub movement: u16,
    #[serde(default = "figure::<10>")]
    pub attack: u16,
    #[serde(default = "figure::<10>")]
    pub defence: u16,
    #[serde(default = "figure::<5>")]
    pub protection: u16,
    #[serde(default = "usual_hit_points")]
    pub hit_points: NonZeroU16,
    #[serde(default = "figure::<10>")]
    pub morale: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranged: bool,
    /// What a commander of this type adds to the morale of the army's squads in battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leadership: u16,
    /// C1: the price of one recruit. At 0 it can't be recruited.
    #[serde(default = "figure::<10>")]
    pub cost: u16,
    #[serde(default = "figure::<40>")]
    pub stealth: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrol: u16,
    /// W2, P1: how much one vessel or wagon carries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capacity: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Traits,
    /// R2: the terrains on which it gets a second try at a smart retreat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub native: Vec<Key>,
}

impl Unit {
    pub(crate) const USUAL_CAPACITY: u32 = 50;

    /// What one, and what several, of the type with this id are called.
    pub(crate) fn names(&self, id: &str) -> [String; 2] {
        let one = self.name.clone().unwrap_or_else(|| id.replace(['-', '_'], " "));
        let several = self.plural.clone().unwrap_or_else(|| plural(&one));
        [one, several]
    }

    /// B7: what it is for, as a counter shows it.
    pub fn arm(&self) -> Arm {
        match self.traits {
            traits if traits.has(Trait::Wagon) => Arm::Wagons,
            traits if traits.has(Trait::Flying) => Arm::Flyers,
            traits if traits.has(Trait::Siege) => Arm::Siege,
            traits if traits.has(Trait::Mounted) => Arm::Horse,
            _ if self.ranged => Arm::Shot,
            _ => Arm::Foot,
        }
    }

    pub fn is_vessel(&self) -> bool {
        self.traits.has_any(&[Trait::Vessel, Trait::Barge])
    }

    /// L1: it is there to carry, and not to fight.
    pub fn is_baggage(&self) -> bool {
        self.traits.has_any(&[Trait::Wagon, Trait::Barge])
    }

    pub fn is_carrier(&self) -> bool {
        self.is_vessel() || self.is_baggage()
    }

    pub(crate) fn room(&self) -> u64 {
        self.capacity.filter(|_| self.is_carrier()).map_or(0, u64::from)
    }
}

fn figure<const N: u16>() -> u16 {
    N
}

fn usual_hit_points() -> NonZeroU16 {
    NonZeroU16::MIN.saturating_add(9)
}

//! The versions of the files' format and of the engine.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Goes up whenever the same world, orders, rulings and seed would give another turn.
pub const ENGINE_VERSION: i32 = 3;

/// The engine that a turn is played by. An old turn is replayed without the corrections that came
/// after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineVersion(pub i32);

/// A change to how turns come out. The code keeps the old way beside the new, so that old turns
/// still verify.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Correction {
    /// C1: troops given to an army that was emptied bring it back into being, which counts towards
    /// the cap.
    RefillCountsToCap,
    /// R5: a place whose siege was lifted this turn is safe for its fort's side to retreat to.
    RelievedFortIsSafe,
    /// T1: on two scales, a village falls only to a side that is master of its square.
    VillageFallsToMaster,
    /// Orders are read past bullets, emphasis and whatever stands above `ORDERS`, and slips that
    /// used to pass unremarked are refused.
    ForgivingGrammar,
    /// C1: giving all of an army to one that was emptied adds no army, so the cap allows it.
    SwapAddsNoArmy,
    /// J1: `name` is an order, and a unit type is known by its name and its plural.
    ArmiesHaveNames,
}

impl EngineVersion {
    pub const CURRENT: Self = Self(ENGINE_VERSION);

    pub(crate) fn has(self, correction: Correction) -> bool {
        let since = match correction {
            Correction::RefillCountsToCap
            | Correction::RelievedFortIsSafe
            | Correction::VillageFallsToMaster => 2,
            Correction::ForgivingGrammar
            | Correction::SwapAddsNoArmy
            | Correction::ArmiesHaveNames => 3,
        };
        self.0 >= since
    }
}

/// The `format` key. There is one version so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self),
            _ => Err(format!(
                "this Turnpike reads format 1, not {number}; a newer release may read it"
            )),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl JsonSchema for Version {
    fn schema_name() -> Cow<'static, str> {
        "Version".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"const": u32::from(Self)})
    }
}

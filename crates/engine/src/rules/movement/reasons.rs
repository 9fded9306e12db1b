//! Why a move ends early, and why an order can't be carried out.

use serde::{Deserialize, Serialize};

use crate::model::{Compass, Direction, Key, Spot};

/// Why a move ended before its goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Stop {
    /// G7: it can't pay for the next step.
    OutOfPoints {
        next: Key,
        cost: i32,
        left: i32,
    },
    /// G8: an enemy army stood in the way.
    Barred {
        by: Key,
    },
    /// A6: it met an enemy head-on.
    Met {
        by: Key,
    },
    /// W5: the river meets a lake or ocean.
    RiverMouth,
    /// W5: no side of the next hex carries the river on.
    RiverEnds,
    /// W5: the next hex on the bank can't be entered.
    BankClosed {
        next: Key,
    },
    EdgeOfMap,
    /// V1: the next hex has never been seen.
    Unexplored,
}

/// Why an army may not take a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    NoBorder,
    ImpassableBorder,
    ImpassableTerrain,
    River,
    Pass,
    Sea,
    Land,
    LongPassage,
    EndsAtSea,
    FleetOnLand,
    Landed,
    /// J6: the place's owner, or the army's faction, has joined too lately for war.
    Peace,
}

/// G6: why an order can't be carried out at all. Villages go by their names.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hindrance {
    NoCommander,
    Immobile,
    Besieged,
    AlreadyThere,
    Closed {
        from: Key,
        to: Key,
        obstacle: Obstacle,
    },
    TooFar {
        cost: i32,
        allowance: i32,
    },
    Barred {
        at: Key,
        by: Key,
    },
    NoWay,
    NotHidden,
    StormInHiding,
    PatrolInHiding,
    NotBesieged,
    NoEnemyFort,
    Overloaded {
        load: u64,
        capacity: u64,
    },
    NotAFleet,
    NoBankToFollow,
    TwoStretches {
        sides: Vec<Direction>,
    },
    NoRiverOnSide {
        side: Direction,
        sides: Vec<Direction>,
    },
    MixedFleet {
        unit: Key,
    },
    NotAtAVillage,
    NoMeetingHouse {
        village: String,
    },
    NoRoute {
        from: String,
        to: String,
    },
    VoyageTooLong {
        cost: i32,
        allowance: i32,
    },
    AwaitsApproval {
        cost: i32,
    },
    /// W15: the GM has rejected, revoked or lengthened a route that the journey needs.
    Overruled,
    WorkInHiding,
    /// The map has as many villages as it can hold.
    CannotFound,
    VillageHere {
        village: String,
    },
    NoVillageHere,
    NotYourVillage {
        village: String,
    },
    HasMeetingHouse {
        village: String,
    },
    PlaceLost,
    OneSquareATurn,
    OffTheMap {
        way: Compass,
    },
    OnNoBank,
    WrongBank {
        way: Compass,
        /// Which way its bank lies from the middle of the square.
        bank: Option<Compass>,
        /// An enemy is in the square.
        watched: bool,
        crossing: Option<Spot>,
    },
    FarFromTheEdge {
        way: Compass,
        within: u8,
    },
    NoEntry {
        way: Compass,
    },
    SpotInRiver {
        spot: Spot,
    },
    NoCrossing {
        spot: Spot,
    },
    ShiftTooFar {
        cost: i32,
        allowance: i32,
    },
    ShiftBarred,
    NoQuarry,
    QuarryGone,
    FerryGone,
    NoPontoon,
    NotBeside {
        spot: Spot,
    },
    NothingToBridge {
        spot: Spot,
    },
    NoPontoonBridge {
        spot: Spot,
    },
    BridgeInUse,
    VillageTooNear {
        village: String,
    },
    NoFounding,
    TooFewSettlers {
        needed: u16,
    },
    FortHere,
    NoLandForFort,
    CannotPay {
        cost: u64,
    },
    TooHungryToStorm,
    PartyCannotStorm,
    NotACarrier,
    AllyCannotTakeTroops,
    /// M4: one end of a shuttle has no store of its faction's.
    NoStoreAt {
        at: Key,
    },
}

//! The rule behind each reason, by its number in the rulebook, so that a page can link to it.

use super::reasons::{Hindrance, Obstacle, Stop};

impl Stop {
    pub(crate) fn rule(&self) -> &'static str {
        match self {
            Self::OutOfPoints { .. } => "G7",
            Self::Barred { .. } => "G8",
            Self::Met { .. } => "A6",
            Self::RiverMouth | Self::RiverEnds | Self::BankClosed { .. } | Self::EdgeOfMap => "W5",
            Self::Unexplored => "V1",
        }
    }
}

impl Hindrance {
    pub(crate) fn rule(&self) -> &'static str {
        match self {
            Self::Closed { obstacle, .. } => obstacle.rule(),
            Self::NoCommander => "G3",
            Self::Immobile => "G4",
            Self::AlreadyThere | Self::TooFar { .. } | Self::NoWay => "G7",
            Self::Barred { .. } => "G8",
            Self::Besieged | Self::NotBesieged | Self::NoEnemyFort | Self::StormInHiding => "F5",
            Self::VillageTooNear { .. }
            | Self::NoFounding
            | Self::TooFewSettlers { .. }
            | Self::FortHere
            | Self::NoLandForFort
            | Self::CannotPay { .. } => "L2",
            Self::AllyCannotTakeTroops => "M5",
            Self::TooHungryToStorm => "P4",
            Self::PartyCannotStorm => "L1",
            Self::NotACarrier | Self::NoStoreAt { .. } => "M4",
            Self::NotHidden => "N3",
            Self::PatrolInHiding => "N2",
            Self::Overloaded { .. } | Self::NotAFleet => "W2",
            Self::NoBankToFollow => "W3",
            Self::TwoStretches { .. } | Self::NoRiverOnSide { .. } => "W4",
            Self::MixedFleet { .. } => "W7",
            Self::NotAtAVillage | Self::NoMeetingHouse { .. } | Self::VoyageTooLong { .. } => "W9",
            Self::NoRoute { .. } | Self::AwaitsApproval { .. } => "W10",
            Self::Overruled => "W15",
            Self::OneSquareATurn | Self::OffTheMap { .. } | Self::NoQuarry | Self::QuarryGone => {
                "T1"
            }
            Self::SpotInRiver { .. } | Self::NoCrossing { .. } | Self::ShiftTooFar { .. } => "T2",
            Self::ShiftBarred => "G8",
            Self::OnNoBank | Self::WrongBank { watched: true, .. } => "T4",
            Self::WrongBank { .. } => "T5",
            Self::NoEntry { .. } => "T6",
            Self::FarFromTheEdge { .. } => "T7",
            Self::FerryGone
            | Self::NoPontoon
            | Self::NotBeside { .. }
            | Self::NothingToBridge { .. }
            | Self::NoPontoonBridge { .. }
            | Self::BridgeInUse => "T8",
            Self::WorkInHiding
            | Self::CannotFound
            | Self::VillageHere { .. }
            | Self::NoVillageHere
            | Self::NotYourVillage { .. }
            | Self::HasMeetingHouse { .. }
            | Self::PlaceLost => "C2",
        }
    }
}

impl Obstacle {
    fn rule(self) -> &'static str {
        match self {
            Self::NoBorder | Self::ImpassableBorder | Self::ImpassableTerrain => "G1",
            Self::Peace => "J6",
            Self::River => "H7",
            Self::Pass => "H8",
            Self::Sea | Self::Land => "H9",
            Self::LongPassage | Self::EndsAtSea => "H10",
            Self::FleetOnLand | Self::Landed => "W2",
        }
    }
}

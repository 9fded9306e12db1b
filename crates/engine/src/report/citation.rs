//! The rule behind each refusal and event, by its number in the rulebook, so that a page can link to it.

use crate::{
    event::{Ending, Event, Fate, Moved, RouteEnd, Stage, VillageDeed},
    movement::{Hindrance, Obstacle, Stop},
};

impl Event {
    pub(super) fn rule(&self) -> Option<&str> {
        Some(match self {
            Self::Refused { rule, .. } => return rule.as_deref(),
            Self::Failed { reason, .. } => reason.rule(),
            Self::Halted { stopped, .. } | Self::Moved(Moved { stopped: Some(stopped), .. }) => stopped.rule(),
            Self::Moved(moved) if moved.sneaking => "N2",
            Self::Moved(moved) if !moved.sides.is_empty() => "W9",
            Self::Moved(moved) if !moved.spots.is_empty() => {
                if moved.path.is_empty() {
                    "T2"
                } else {
                    "T6"
                }
            }
            Self::Moved(_) => "G7",
            Self::Bridge { .. } => "T8",
            Self::Gave { .. } => "G9",
            Self::Meeting { .. } => "A6",
            Self::Found { .. } => "N5",
            Self::Battle(battle) if battle.ending == Ending::Ruled => "B5",
            Self::Battle(battle) if battle.stage == Stage::Storm => "F5",
            Self::Battle(_) | Self::BattleSeen { .. } => "B1",
            Self::Retreated(part) if part.fate == Fate::CaughtInFort => "R8",
            Self::Retreated(part) if part.smart => "R3",
            Self::Retreated(_) => "R4",
            Self::Captured { .. } | Self::Village { deed: VillageDeed::Captured { .. }, .. } => "A7",
            Self::FortTaken { .. } => "F5",
            Self::Bonus { .. } => "W6",
            Self::Cargo { .. } | Self::Wrecked { .. } => "W2",
            Self::Village { .. } => "C2",
            Self::RouteEnded { reason: RouteEnd::VillageGone { .. }, .. } => "W13",
            Self::RouteEnded { reason: RouteEnd::SideChanged { .. }, .. } => "W11",
            Self::RouteEnded { .. } => "W15",
            Self::RouteProposed { .. } | Self::RouteApproved { .. } | Self::RouteRulingUnused { .. } => "W10",
            Self::Stranded { .. } => "W14",
            Self::RulingUnused { .. } => "B5",
            Self::Income { .. } | Self::Recruited { .. } | Self::DefenceRaised { .. } | Self::LevyFailed { .. } => "C1",
            Self::Season { .. } => "C3",
            Self::Alliance { .. } => "C4",
            Self::Out { .. } | Self::Ended(_) => "C5",
        })
    }
}

impl Stop {
    fn rule(&self) -> &'static str {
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
            Self::NotHidden => "N3",
            Self::PatrolInHiding => "N2",
            Self::Overloaded { .. } | Self::NotAFleet => "W2",
            Self::NoBankToFollow => "W3",
            Self::TwoStretches { .. } | Self::NoRiverOnSide { .. } => "W4",
            Self::MixedFleet { .. } => "W7",
            Self::NotAtAVillage | Self::NoMeetingHouse { .. } | Self::VoyageTooLong { .. } => "W9",
            Self::NoRoute { .. } | Self::AwaitsApproval { .. } => "W10",
            Self::Overruled => "W15",
            Self::OneSquareATurn | Self::OffTheMap { .. } | Self::NoQuarry | Self::QuarryGone => "T1",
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
            _ => "C2",
        }
    }
}

impl Obstacle {
    fn rule(self) -> &'static str {
        match self {
            Self::NoBorder | Self::ImpassableBorder | Self::ImpassableTerrain => "G1",
            Self::River => "H7",
            Self::Pass => "H8",
            Self::Sea | Self::Land => "H9",
            Self::LongPassage | Self::EndsAtSea => "H10",
            Self::FleetOnLand | Self::Landed => "W2",
        }
    }
}

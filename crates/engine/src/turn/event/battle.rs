//! The parts of the events of sections B and R.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Few, Key, Spot, SquadSpec, Stage, is_default},
    rules::{Ending, Round},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Battle {
    pub at: Key,
    /// T1: on two scales, where in the square a battle in the field was fought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    pub stage: Stage,
    pub attacker: Key,
    pub defender: Key,
    /// J3: the team-mates who fought beside each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with_attacker: Vec<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub with_defender: Vec<Key>,
    pub winner: Key,
    pub armies: Vec<Key>,
    pub ending: Ending,
    pub squads: Vec<SquadAccount>,
    pub rounds: Vec<Round>,
    /// V1: in a report, the faction whose side's counts and losses are rounded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounded: Option<Key>,
}

/// A squad, a commander or a militia in one battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SquadAccount {
    pub faction: Key,
    /// `None` for a place's militia.
    pub army: Option<Key>,
    pub unit: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hungry: bool,
    pub count: u64,
    pub lost: u64,
    /// The round, counted from 1, in which its morale failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broke: Option<usize>,
}

/// R: what became of one part of a beaten army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Retreated {
    pub army: Key,
    pub faction: Key,
    pub from: Key,
    pub to: Option<Key>,
    /// On two scales, the spot that it left and the one that it made for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spots: Vec<Spot>,
    pub smart: bool,
    pub fate: Fate,
    /// The id under which this part lives on, if it does.
    pub now: Option<Key>,
    pub commander: Option<Key>,
    pub squads: Few<SquadSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Escaped,
    IntoFort,
    EnemyGround,
    EnemyArmy,
    NowhereToGo,
    /// R8: it broke in a storm, or was there when the fort fell.
    CaughtInFort,
}

impl Fate {
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::Escaped | Self::IntoFort)
    }
}

impl Battle {
    /// The factions of the attacking side and of the defending, each with its foremost first.
    pub fn sides(&self) -> [impl Iterator<Item = &Key> + Clone; 2] {
        [(&self.attacker, &self.with_attacker), (&self.defender, &self.with_defender)]
            .map(|(first, mates)| std::iter::once(first).chain(mates))
    }

    /// 0 for a faction that attacked, and 1 for one that defended.
    pub fn side_of(&self, faction: &str) -> Option<usize> {
        self.sides().into_iter().position(|mut side| side.any(|key| **key == *faction))
    }

    /// For the attacker, 0, or the defender, 1.
    pub fn squads_of(&self, side: usize) -> impl Iterator<Item = &SquadAccount> {
        self.squads.iter().filter(move |squad| self.side_of(&squad.faction) == Some(side))
    }

    pub fn is_ruled(&self) -> bool {
        matches!(self.ending, Ending::Ruled | Ending::Drawn)
    }

    pub(super) fn rule(&self) -> &'static str {
        match (self.ending, self.stage) {
            (Ending::Ruled, _) => "B5",
            (Ending::Drawn, _) => "J5",
            (_, Stage::Storm) => "F5",
            (_, Stage::Field) => "B1",
        }
    }
}

impl Retreated {
    pub(super) fn rule(&self) -> &'static str {
        match self.fate {
            Fate::CaughtInFort => "R8",
            _ if self.smart => "R3",
            _ => "R4",
        }
    }
}

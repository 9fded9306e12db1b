//! The GM's changes to the world between two turns. Each rewrites the world as a scenario and validates that, so no
//! edit can make a world that a file couldn't.

mod armies;
mod places;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    FactionId, Key, PlaceId, World,
    campaign::Newcomer,
    map::Direction,
    scenario::{Scenario, SquadSpec, Valid},
    words::excerpt,
};

/// Stored as an input of its turn, so a variant is never removed or renamed. A place is its id or its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// Ends its standing order.
    MoveArmy {
        army: Key,
        to: Key,
        #[serde(default)]
        inside: bool,
    },
    /// Replaces its commander and all of its squads.
    SetTroops {
        army: Key,
        commander: Option<Key>,
        #[serde(default)]
        squads: Vec<SquadSpec>,
    },
    AddArmy {
        faction: Key,
        at: Key,
        commander: Option<Key>,
        #[serde(default)]
        squads: Vec<SquadSpec>,
    },
    RemoveArmy {
        army: Key,
    },
    /// W6: points for this turn. It is a ruling, so the world stays as it is.
    GrantBonus {
        army: Key,
        points: u16,
    },
    SetOwner {
        at: Key,
        owner: Option<Key>,
        /// The place's fort changes hands too.
        #[serde(default)]
        fort: bool,
    },
    /// Everywhere, unless a place is given.
    SetWeather {
        at: Option<Key>,
        heat: i8,
        #[serde(default)]
        snow: bool,
    },
    AddVillage {
        name: String,
        faction: Key,
        at: Key,
        side: Option<Direction>,
    },
    /// Its routes go with it.
    RemoveVillage {
        village: Key,
    },
    /// A faction joins, with a fort and an army.
    AddFaction(Newcomer),
}

#[derive(Debug)]
pub struct Edited {
    pub world: World,
    /// One sentence, with nothing in it that those affected may not know.
    pub summary: String,
    pub affected: BTreeSet<FactionId>,
}

/// A world in the course of an edit.
struct Draft<'w> {
    world: &'w World,
    scenario: Scenario,
    affected: BTreeSet<FactionId>,
    /// The army that was put somewhere or given other troops, which must be able to stand there.
    stationed: Option<Key>,
}

impl World {
    /// The world with one change, or the reason why it can't be made.
    pub fn edited(&self, edit: &Edit) -> Result<Edited, String> {
        let mut draft = Draft { world: self, scenario: self.to_scenario(), affected: BTreeSet::new(), stationed: None };
        let deed = match edit {
            Edit::MoveArmy { army, to, inside } => draft.move_army(army, to, *inside),
            Edit::SetTroops { army, commander, squads } => draft.set_troops(army, commander.as_ref(), squads),
            Edit::AddArmy { faction, at, commander, squads } => draft.add_army(faction, at, commander.as_ref(), squads),
            Edit::RemoveArmy { army } => draft.remove_army(army),
            Edit::GrantBonus { army, points } => draft.grant_bonus(army, *points),
            Edit::SetOwner { at, owner, fort } => draft.set_owner(at, owner.as_ref(), *fort),
            Edit::SetWeather { at, heat, snow } => draft.set_weather(at.as_ref(), *heat, *snow),
            Edit::AddVillage { name, faction, at, side } => draft.add_village(name, faction, at, *side),
            Edit::RemoveVillage { village } => draft.remove_village(village),
            Edit::AddFaction(newcomer) => draft.add_faction(newcomer),
        }?;
        Ok(Edited { world: draft.validate()?, summary: format!("The GM {deed}."), affected: draft.affected })
    }
}

impl Draft<'_> {
    /// Everybody is told, and so not where.
    fn add_faction(&mut self, newcomer: &Newcomer) -> Result<String, String> {
        if self.world.setting().factions.find(&newcomer.id).is_some() {
            return Err(format!("there is a faction `{}` already; choose another id", excerpt(&newcomer.id)));
        }
        self.scenario = self.world.admitting(newcomer)?.0;
        self.affected.extend(self.world.setting().players());
        Ok(format!("brought in a new faction, {}", newcomer.name.as_deref().unwrap_or(&newcomer.id)))
    }

    fn validate(&self) -> Result<World, String> {
        let Valid { world, warnings } = self.scenario.validate().map_err(|faults| {
            let reasons = faults.iter().map(|fault| match &fault.path[..] {
                [table, army, ..] if table == "armies" => format!("army {army}: {}", fault.reason),
                _ => fault.reason.clone(),
            });
            reasons.collect::<Vec<_>>().join("; ")
        })?;
        let stranded = self.stationed.as_deref().and_then(|army| {
            let warning = warnings.iter().find(|warning| warning.path == ["armies", army, "at"])?;
            Some(format!("army {army}: {}", warning.reason))
        });
        stranded.map_or(Ok(world), Err)
    }

    fn place(&self, typed: &str) -> Result<PlaceId, String> {
        self.world.board.place_named(typed)
    }

    /// Finds a faction that the edit names, and so affects.
    fn party(&mut self, typed: &str) -> Result<FactionId, String> {
        let faction = self.world.setting().factions.named("faction", typed)?;
        self.affected.insert(faction);
        Ok(faction)
    }

    fn name(&self, faction: FactionId) -> &str {
        &self.world.setting().factions[faction].name
    }
}

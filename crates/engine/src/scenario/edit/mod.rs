//! The GM's changes to the world between two turns. Each rewrites the world as a scenario and reads
//! that back, so no edit can bring in what a file couldn't.

mod armies;
mod goods;
mod places;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Scenario,
    document::Fault,
    newcomer::Newcomer,
    tables::ArmySpec,
    validate::{Source, Valid},
};
use crate::{
    model::{Direction, FactionId, Key, Keyed, PlaceId, SquadSpec, World, is_default},
    text::{adjustment, place_named},
    turn::Adjustment,
    words::excerpt,
};

/// Stored as an input of its turn, so a variant is never removed or renamed. A place is its id or
/// its name.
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
    /// Without a name, it loses the one that it has.
    NameArmy {
        army: Key,
        name: Option<String>,
    },
    AddArmy {
        faction: Key,
        at: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<String>,
        /// The first turn in which it is on the map, if that is a later one.
        #[serde(default, skip_serializing_if = "is_default")]
        arrives: u32,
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
        /// So does its village.
        #[serde(default, skip_serializing_if = "is_default")]
        village: bool,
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
    /// Its owner, its meeting house or both. Its store goes with it, and its place does not.
    SetVillage {
        village: Key,
        owner: Option<Key>,
        meeting_house: Option<bool>,
    },
    SetTreasury {
        faction: Key,
        amount: u64,
    },
    /// All the food and wares in the store of a place's village, or of its fort.
    SetStore {
        at: Key,
        #[serde(default)]
        fort: bool,
        #[serde(default)]
        goods: Keyed<u64>,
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
struct Editor<'w> {
    world: &'w World,
    scenario: Scenario,
    affected: BTreeSet<FactionId>,
    /// The army that was put somewhere or given other troops, which must be able to stand there.
    stationed: Option<Key>,
    /// What refuses the edit if it is new, but not once it has been made.
    objections: Vec<Fault>,
}

impl Edit {
    /// A new edit as it is to be stored, with whatever it leaves open chosen for it.
    pub fn settled(self, world: &World) -> Result<Self, String> {
        match self {
            Self::AddFaction(newcomer) => newcomer.settled(world).map(Self::AddFaction),
            edit => Ok(edit),
        }
    }

    /// The world with this change, or the reason why it can't be made.
    pub fn apply(&self, world: &World) -> Result<Edited, String> {
        let (edited, objections) = self.try_on(world)?;
        // What an earlier release let into the campaign is not this edit's doing.
        let inherited = || {
            Scenario::of(world)
                .read(Source::Stored)
                .map(|valid| valid.objections)
                .unwrap_or_default()
        };
        let inherited = if objections.is_empty() { Vec::new() } else { inherited() };
        let new = Vec::from_iter(
            objections.into_iter().filter(|objection| !inherited.contains(objection)),
        );
        if new.is_empty() { Ok(edited) } else { Err(in_one_line(&new)) }
    }

    /// The same for an edit that was made once, and so is not judged again by today's checks.
    pub fn replay(&self, world: &World) -> Result<Edited, String> {
        Ok(self.try_on(world)?.0)
    }

    fn try_on(&self, world: &World) -> Result<(Edited, Vec<Fault>), String> {
        let mut editor = Editor {
            world,
            scenario: Scenario::of(world),
            affected: BTreeSet::new(),
            stationed: None,
            objections: Vec::new(),
        };
        let deed = match self {
            Edit::MoveArmy { army, to, inside } => editor.move_army(army, to, *inside),
            Edit::SetTroops { army, commander, squads } => {
                editor.set_troops(army, commander.as_ref(), squads)
            }
            Edit::NameArmy { army, name } => editor.name_army(army, name.as_deref()),
            Edit::AddArmy { faction, at, name, arrives, commander, squads } => {
                let (name, commander, squads) =
                    (name.as_deref().map(Into::into), commander.clone(), squads[..].into());
                editor.add_army(ArmySpec {
                    faction: faction.clone(),
                    at: at.clone(),
                    name,
                    arrives: *arrives,
                    commander,
                    squads,
                    ..ArmySpec::default()
                })
            }
            Edit::RemoveArmy { army } => editor.remove_army(army),
            Edit::GrantBonus { army, points } => editor.grant_bonus(army, *points),
            Edit::SetOwner { at, owner, fort, village } => {
                editor.set_owner(at, owner.as_ref(), *fort, *village)
            }
            Edit::SetWeather { at, heat, snow } => editor.set_weather(at.as_ref(), *heat, *snow),
            Edit::AddVillage { name, faction, at, side } => {
                editor.add_village(name, faction, at, *side)
            }
            Edit::RemoveVillage { village } => editor.remove_village(village),
            Edit::SetVillage { village, owner, meeting_house } => {
                editor.set_village(village, owner.as_ref(), *meeting_house)
            }
            Edit::SetTreasury { faction, amount } => editor.set_treasury(faction, *amount),
            Edit::SetStore { at, fort, goods } => editor.set_store(at, *fort, goods),
            Edit::AddFaction(newcomer) => editor.add_faction(newcomer),
        }?;
        let Valid { world: edited, warnings, mut objections } =
            editor.scenario.read(Source::Stored).map_err(|faults| in_one_line(&faults))?;
        objections.extend(editor.objections);
        if let Some(army) = editor.stationed.as_deref() {
            objections.extend(
                warnings.into_iter().filter(|warning| warning.path == ["armies", army, "at"]),
            );
        }
        Ok((
            Edited {
                world: edited,
                summary: adjustment(&deed, world.board()),
                affected: editor.affected,
            },
            objections,
        ))
    }
}

fn in_one_line(faults: &[Fault]) -> String {
    let reasons = faults.iter().map(|fault| match &fault.path[..] {
        [table, army, ..] if table == "armies" => format!("army {army}: {}", fault.reason),
        _ => fault.reason.clone(),
    });
    reasons.collect::<Vec<_>>().join("; ")
}

impl Editor<'_> {
    fn add_faction(&mut self, newcomer: &Newcomer) -> Result<Adjustment, String> {
        if self.world.setting().factions.find(&newcomer.id).is_some() {
            return Err(format!(
                "there is a faction `{}` already; choose another id",
                excerpt(&newcomer.id)
            ));
        }
        self.scenario = newcomer.admitted_to(self.world)?;
        self.affected.extend(self.world.setting().players());
        Ok(Adjustment::AddedFaction {
            name: newcomer.name.as_deref().unwrap_or(&newcomer.id).to_owned(),
            peace_until: newcomer.peace_until(self.world),
        })
    }

    fn place(&self, typed: &str) -> Result<PlaceId, String> {
        place_named(&self.world.board, typed)
    }

    /// Finds a faction that the edit names, and so affects.
    fn party(&mut self, typed: &str) -> Result<FactionId, String> {
        let faction = self.world.setting().factions.named("faction", typed)?;
        self.affected.insert(faction);
        Ok(faction)
    }
}

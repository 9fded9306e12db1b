//! Edits to armies. Each returns what the GM did, in words.

use super::Draft;
use crate::{
    Key,
    army::{Army, Series},
    report::wording::troops,
    scenario::{ArmySpec, SquadSpec},
    words::unknown,
};

impl<'w> Draft<'w> {
    pub(super) fn move_army(&mut self, army: &str, to: &str, inside: bool) -> Result<String, String> {
        let (army, to, board) = (self.army(army)?, self.place(to)?, self.world.board());
        let ArmySpec { faction, commander, squads, cargo, hidden, .. } = ArmySpec::of(army, &board.setting);
        let (at, hidden) = (board.setting.place_key(to), hidden && !inside);
        self.station(
            &army.id,
            ArmySpec { faction, at, commander, squads, cargo, inside, hidden, ..ArmySpec::default() },
        );
        let walls = if inside { ", inside the fort" } else { "" };
        Ok(format!("moved {} from {} to {}{walls}", self.call(army), board.label(army.at), board.label(to)))
    }

    pub(super) fn set_troops(
        &mut self,
        army: &str,
        commander: Option<&Key>,
        squads: &[SquadSpec],
    ) -> Result<String, String> {
        let army = self.army(army)?;
        let old = ArmySpec::of(army, self.world.setting());
        let before = troops(old.commander.as_ref(), &old.squads);
        self.station(&army.id, ArmySpec { commander: commander.cloned(), squads: squads.into(), ..old });
        Ok(format!("changed {} from {before} to {}", self.call(army), troops(commander, squads)))
    }

    pub(super) fn add_army(
        &mut self,
        faction: &str,
        at: &str,
        commander: Option<&Key>,
        squads: &[SquadSpec],
    ) -> Result<String, String> {
        let (owner, place, board) = (self.party(faction)?, self.place(at)?, self.world.board());
        let (faction, at) = (board.setting.faction_key(owner), board.setting.place_key(place));
        let mut muster = self.world.musters[owner];
        let id = muster.next(Series::Army, &faction);
        let army =
            ArmySpec { faction, at, commander: commander.cloned(), squads: squads.into(), ..ArmySpec::default() };
        self.station(&id, army);
        Ok(format!("gave {} the army {id} at {}: {}", self.name(owner), board.label(place), troops(commander, squads)))
    }

    pub(super) fn remove_army(&mut self, army: &str) -> Result<String, String> {
        let army = self.army(army)?;
        self.scenario.armies.0.retain(|(id, _)| *id != army.id);
        Ok(format!("removed {} from {}", self.call(army), self.world.board().label(army.at)))
    }

    pub(super) fn grant_bonus(&mut self, army: &str, points: u16) -> Result<String, String> {
        let army = self.army(army)?;
        Ok(match points {
            0 => format!("took back any bonus of {} for this turn", self.call(army)),
            _ => format!("granted {} a bonus of {points} for this turn's move", self.call(army)),
        })
    }

    /// Finds an army, whose faction the edit then affects.
    fn army(&mut self, typed: &str) -> Result<&'w Army, String> {
        let no_such = || unknown("army", typed, self.world.armies().iter().map(|army| &*army.id));
        let army = self.world.army(typed).ok_or_else(no_such)?;
        self.affected.insert(army.faction);
        Ok(army)
    }

    fn station(&mut self, id: &Key, army: ArmySpec) {
        self.scenario.armies.0.retain(|(other, _)| other != id);
        self.scenario.armies.0.push((id.clone(), army));
        self.stationed = Some(id.clone());
    }

    fn call(&self, army: &Army) -> String {
        format!("{} of {}", army.id, self.name(army.faction))
    }
}

//! Edits to armies.

use super::Editor;
use crate::{
    model::{Army, Key, Series, SquadSpec},
    scenario::tables::ArmySpec,
    turn::Adjustment,
    words::{fold, unknown},
};

impl<'w> Editor<'w> {
    pub(super) fn move_army(
        &mut self,
        army: &str,
        to: &str,
        inside: bool,
    ) -> Result<Adjustment, String> {
        let (army, to, board) = (self.army(army)?, self.place(to)?, self.world.board());
        let ArmySpec {
            name,
            arrives,
            faction,
            commander,
            squads,
            cargo,
            goods,
            rations,
            hidden,
            ..
        } = ArmySpec::of(army, &board.setting);
        let (at, hidden) = (board.setting.place_key(to), hidden && !inside);
        self.station(
            &army.id,
            ArmySpec {
                name,
                arrives,
                faction,
                at,
                commander,
                squads,
                cargo,
                goods,
                rations,
                inside,
                hidden,
                ..ArmySpec::default()
            },
        );
        Ok(Adjustment::MovedArmy { army: army.clone(), to, inside })
    }

    pub(super) fn set_troops(
        &mut self,
        army: &str,
        commander: Option<&Key>,
        squads: &[SquadSpec],
    ) -> Result<Adjustment, String> {
        let army = self.army(army)?;
        let old = ArmySpec::of(army, self.world.setting());
        self.station(
            &army.id,
            ArmySpec { commander: commander.cloned(), squads: squads.into(), ..old },
        );
        Ok(Adjustment::SetTroops {
            army: army.clone(),
            commander: commander.cloned(),
            squads: squads.into(),
        })
    }

    pub(super) fn name_army(
        &mut self,
        army: &str,
        name: Option<&str>,
    ) -> Result<Adjustment, String> {
        let (army, name) = (self.army(army)?, name.map(str::trim).filter(|name| !name.is_empty()));
        for (_, spec) in self.scenario.armies.0.iter_mut().filter(|(id, _)| *id == army.id) {
            spec.name = name.map(Into::into);
        }
        Ok(Adjustment::NamedArmy { army: army.clone(), name: name.map(str::to_owned) })
    }

    /// Its faction and its place are as they were typed.
    pub(super) fn add_army(&mut self, army: ArmySpec) -> Result<Adjustment, String> {
        let (owner, place, setting) =
            (self.party(&army.faction)?, self.place(&army.at)?, self.world.setting());
        let (faction, at) = (setting.faction_key(owner), setting.place_key(place));
        let mut muster = self.world.musters[owner];
        let id = muster.next(Series::Army, &faction);
        let arrives = if army.arrives > self.world.turn() { army.arrives } else { 0 };
        let (commander, squads) = (army.commander.clone(), army.squads.to_vec());
        self.station(&id, ArmySpec { faction, at, ..army });
        Ok(Adjustment::AddedArmy { id, owner, at: place, arrives, commander, squads })
    }

    pub(super) fn remove_army(&mut self, army: &str) -> Result<Adjustment, String> {
        let army = self.army(army)?;
        self.scenario.armies.0.retain(|(id, _)| *id != army.id);
        Ok(Adjustment::RemovedArmy(army.clone()))
    }

    pub(super) fn grant_bonus(&mut self, army: &str, points: u16) -> Result<Adjustment, String> {
        Ok(Adjustment::GrantedBonus { army: self.army(army)?.clone(), points })
    }

    /// Finds an army by its id, or by a name that no other has. Its faction is then affected.
    fn army(&mut self, typed: &str) -> Result<&'w Army, String> {
        let no_such = || unknown("army", typed, self.world.armies().iter().map(|army| &*army.id));
        let world = self.world;
        let coming = || world.reinforcements.iter().find(|army| fold(&army.id) == fold(typed));
        let named = || {
            let all = world.armies().iter().chain(&world.reinforcements);
            match Vec::from_iter(
                all.filter(|army| army.name.as_deref().map(fold) == Some(fold(typed))),
            )[..]
            {
                [only] => Some(only),
                _ => None,
            }
        };
        let army = world.army(typed).or_else(coming).or_else(named).ok_or_else(no_such)?;
        self.affected.insert(army.faction);
        Ok(army)
    }

    fn station(&mut self, id: &Key, army: ArmySpec) {
        self.scenario.armies.0.retain(|(other, _)| other != id);
        self.scenario.armies.0.push((id.clone(), army));
        self.stationed = Some(id.clone());
    }
}

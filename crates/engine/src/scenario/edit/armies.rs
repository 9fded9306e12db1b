//! Edits to armies.

use super::Editor;
use crate::{
    model::{Army, Key, Series, SquadSpec},
    scenario::tables::ArmySpec,
    turn::Adjustment,
    words::unknown,
};

impl<'w> Editor<'w> {
    pub(super) fn move_army(
        &mut self,
        army: &str,
        to: &str,
        inside: bool,
    ) -> Result<Adjustment, String> {
        let (army, to, board) = (self.army(army)?, self.place(to)?, self.world.board());
        let ArmySpec { faction, commander, squads, cargo, goods, rations, hidden, .. } =
            ArmySpec::of(army, &board.setting);
        let (at, hidden) = (board.setting.place_key(to), hidden && !inside);
        self.station(
            &army.id,
            ArmySpec {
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

    pub(super) fn add_army(
        &mut self,
        faction: &str,
        at: &str,
        commander: Option<&Key>,
        squads: &[SquadSpec],
    ) -> Result<Adjustment, String> {
        let (owner, place, board) = (self.party(faction)?, self.place(at)?, self.world.board());
        let (faction, at) = (board.setting.faction_key(owner), board.setting.place_key(place));
        let mut muster = self.world.musters[owner];
        let id = muster.next(Series::Army, &faction);
        let army = ArmySpec {
            faction,
            at,
            commander: commander.cloned(),
            squads: squads.into(),
            ..ArmySpec::default()
        };
        self.station(&id, army);
        Ok(Adjustment::AddedArmy {
            id,
            owner,
            at: place,
            commander: commander.cloned(),
            squads: squads.into(),
        })
    }

    pub(super) fn remove_army(&mut self, army: &str) -> Result<Adjustment, String> {
        let army = self.army(army)?;
        self.scenario.armies.0.retain(|(id, _)| *id != army.id);
        Ok(Adjustment::RemovedArmy(army.clone()))
    }

    pub(super) fn grant_bonus(&mut self, army: &str, points: u16) -> Result<Adjustment, String> {
        Ok(Adjustment::GrantedBonus { army: self.army(army)?.clone(), points })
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
}

//! Edits to places and villages.

use std::collections::BTreeMap;

use super::Editor;
use crate::{
    model::{Direction, Key, PlaceId, Series, Village},
    scenario::{
        document::Fault,
        tables::{PlaceSpec, VillageSpec},
    },
    turn::Adjustment,
    words::{excerpt, unknown},
};

impl<'w> Editor<'w> {
    pub(super) fn set_owner(
        &mut self,
        at: &str,
        owner: Option<&Key>,
        with_fort: bool,
        with_village: bool,
    ) -> Result<Adjustment, String> {
        let (place, board) = (self.place(at)?, self.world.board());
        let owner = owner.map(|owner| self.party(owner)).transpose()?;
        let with_fort = with_fort && board.places[place].fort.is_some();
        if with_fort && owner.is_none() {
            return Err(
                "a fort always has a holder; name an owner, or leave the fort as it is".to_owned()
            );
        }
        let key = owner.map(|owner| board.setting.faction_key(owner));
        self.change_places([place], |spec| {
            spec.owner = key.clone();
            if with_fort {
                (spec.fort, spec.siege) = (key.clone(), 0);
            }
        });
        for village in board.villages_at(place).filter(|_| with_village) {
            let owner = key
                .as_ref()
                .ok_or("a village always has an owner; name one, or leave the village as it is")?;
            self.set_village(&village.id, Some(owner), None)?;
        }
        Ok(Adjustment::SetOwner { at: place, owner, with_fort, with_village })
    }

    pub(super) fn set_weather(
        &mut self,
        at: Option<&Key>,
        heat: i8,
        snow: bool,
    ) -> Result<Adjustment, String> {
        let (only, board) = (at.map(|at| self.place(at)).transpose()?, self.world.board());
        let places =
            board.setting.map.places.ids().filter(|&place| only.is_none_or(|only| only == place));
        self.change_places(places, |spec| (spec.heat, spec.snow) = (heat, snow));
        if only.is_none() {
            self.affected.extend(board.setting.players());
        }
        Ok(Adjustment::SetWeather { at: only, heat, snow })
    }

    pub(super) fn add_village(
        &mut self,
        name: &str,
        faction: &str,
        at: &str,
        side: Option<Direction>,
    ) -> Result<Adjustment, String> {
        let (owner, place, board) = (self.party(faction)?, self.place(at)?, self.world.board());
        if let Some(village) = board.villages_at(place).next() {
            return Err(format!(
                "{} already stands in {}",
                village.name,
                board.setting.map.label(place)
            ));
        }
        if let Some(&other) = board.places_called(name).iter().find(|&&other| other != place) {
            let reason = format!(
                "`{}` means {} already; choose another name",
                excerpt(name),
                board.setting.map.label(other)
            );
            self.objections.push(Fault::new(&[], reason));
        }
        self.concern(place);
        let (faction, at, name) =
            (board.setting.faction_key(owner), board.setting.place_key(place), name.trim());
        let mut muster = self.world.musters[owner];
        let id = muster.next(Series::Village, &faction);
        let village = VillageSpec {
            name: Some(name.to_owned()),
            faction,
            at,
            side,
            ..VillageSpec::default()
        };
        self.scenario.villages.0.push((id, village));
        Ok(Adjustment::AddedVillage { name: name.to_owned(), owner, at: place })
    }

    pub(super) fn set_village(
        &mut self,
        typed: &str,
        owner: Option<&Key>,
        meeting_house: Option<bool>,
    ) -> Result<Adjustment, String> {
        let (village, owner) =
            (self.village(typed)?, owner.map(|owner| self.party(owner)).transpose()?);
        if owner.is_none() && meeting_house.is_none() {
            return Err("say who is to own it, or whether it has a meeting house".to_owned());
        }
        for (_, spec) in self.scenario.villages.0.iter_mut().filter(|(id, _)| *id == village.id) {
            spec.faction = self.world.setting().faction_key(owner.unwrap_or(village.faction));
            spec.meeting_house = meeting_house.unwrap_or(village.meeting_house);
        }
        Ok(Adjustment::SetVillage { village: village.clone(), owner, meeting_house })
    }

    /// Finds a village, whose place the edit then concerns.
    fn village(&mut self, typed: &str) -> Result<&'w Village, String> {
        let board = self.world.board();
        let village = match board.villages_called(typed)[..] {
            [village] => village,
            [] => {
                return Err(unknown(
                    "village",
                    typed,
                    board.villages.iter().map(|village| &*village.name),
                ));
            }
            _ => {
                return Err(format!(
                    "several villages are called `{}`; use its id",
                    excerpt(typed)
                ));
            }
        };
        self.concern(village.at);
        Ok(village)
    }

    pub(super) fn remove_village(&mut self, typed: &str) -> Result<Adjustment, String> {
        let village = self.village(typed)?;
        let ending_there = self
            .world
            .routes()
            .iter()
            .filter(|route| [&route.from, &route.to].contains(&&village.id));
        self.affected.extend(ending_there.map(|route| route.faction));
        self.scenario.villages.0.retain(|(id, _)| *id != village.id);
        self.scenario
            .routes
            .0
            .retain(|(_, route)| route.from != village.id && route.to != village.id);
        Ok(Adjustment::RemovedVillage(village.clone()))
    }

    fn change_places(
        &mut self,
        places: impl IntoIterator<Item = PlaceId>,
        change: impl Fn(&mut PlaceSpec),
    ) {
        // A grid lists only the places with something to say.
        let mut listed: BTreeMap<_, _> = self.scenario.places.0.drain(..).collect();
        for place in places {
            self.concern(place);
            change(listed.entry(self.world.setting().place_key(place)).or_default());
        }
        self.scenario.places = listed.into_iter().collect();
    }

    /// A change to a place affects all who have something there.
    fn concern(&mut self, place: PlaceId) {
        let (world, holding) = (self.world, self.world.board.places[place]);
        self.affected.extend([holding.owner, holding.fort].into_iter().flatten());
        self.affected.extend(world.armies_at(place).map(|army| army.faction));
        self.affected.extend(world.board.villages_at(place).map(|village| village.faction));
    }
}

//! A past turn step by step: where each army stood after each, as far as one reader knows.
//!
//! It is worked out from the reader's own report. A look at the turn itself, half way through,
//! would show what their armies passed and V1 keeps from them.

use std::collections::BTreeMap;

use super::{armies::SightingReport, phase::Phase};
use crate::{
    model::SquadSpec,
    model::{Army, FactionId, Key, Location, PlaceId, Setting, Spot, Squad, Stage, UnitId},
    turn::{Battle, Event, Fate, Moved, Retreated, SquadAccount},
    view::{Sighting, View},
};

/// The armies after one step. One whose whereabouts the reader didn't then know is left out.
#[derive(Default)]
pub struct Moment {
    own: Vec<Army>,
    /// Each with whether its numbers are exact.
    others: Vec<(Army, bool)>,
    /// Each attacker that came to a battle from another place: its faction, that place and the
    /// battle's.
    pub attacks: Vec<(FactionId, [PlaceId; 2])>,
}

struct Replay<'a> {
    before: &'a View<'a>,
    /// By id, each with whether its numbers are exact.
    armies: BTreeMap<Key, (Army, bool)>,
    /// Where each army was first known to be, or last before the place that it moved to.
    origins: BTreeMap<Key, PlaceId>,
    /// Other factions' armies, as the turn left them in sight.
    at_the_end: BTreeMap<Key, (Army, bool)>,
    attacks: Vec<(FactionId, [PlaceId; 2])>,
}

impl Moment {
    /// `before` is the reader's view when the turn opened, and the rest is from their report of it.
    pub fn after<'e>(
        phase: Phase,
        before: &View,
        events: impl Iterator<Item = &'e Event> + Clone,
        seen_at_the_end: impl Iterator<Item = &'e SightingReport>,
    ) -> Self {
        let own = before.armies.iter().map(|army| (army.clone(), true));
        let known =
            own.chain(before.sightings().map(|seen| (named(seen.guess(), seen.name), seen.exact)));
        let armies = BTreeMap::from_iter(known.map(|known| (known.0.id.clone(), known)));
        let origins = armies.values().map(|(army, _)| (army.id.clone(), army.at)).collect();
        let mut replay =
            Replay { before, armies, origins, at_the_end: BTreeMap::new(), attacks: Vec::new() };
        if phase > Phase::Start && before.faction.is_some() {
            replay.place_strangers(phase, events.clone(), seen_at_the_end);
        }
        let mut scattered = BTreeMap::new();
        for event in events {
            match event {
                // Its report tells of the battle only later, but shows who had come to it.
                Event::Battle(battle) if phase >= Phase::SecondWave => replay.fight(battle, phase),
                _ if Phase::of(event) > phase || phase == Phase::Start => {}
                Event::Gave { army, to, unit, count, .. } => replay.give(army, to, unit, *count),
                Event::Disbanded { army, commander, squads, .. }
                | Event::Wrecked { army, commander, squads, .. } => {
                    replay.take_from(army, commander.is_some(), squads)
                }
                Event::Gift { army, squads, .. } => replay.take_from(army, false, squads),
                Event::Moved(moved) => replay.march(moved),
                Event::Retreated(part) => replay.retreat(part, &mut scattered),
                _ => {}
            }
        }
        let living = replay.armies.into_values().filter(|(army, _)| !army.is_empty());
        let (own, others): (Vec<_>, _) =
            living.partition(|(army, _)| Some(army.faction) == before.faction);
        Self {
            own: own.into_iter().map(|(army, _)| army).collect(),
            others,
            attacks: replay.attacks,
        }
    }

    /// The view with these armies in place of its own.
    pub fn in_view<'w>(&'w self, view: View<'w>) -> View<'w> {
        view.with_armies(&self.own, &self.others)
    }
}

impl Replay<'_> {
    /// No report tells of other factions' moves. After both waves they are where they were seen in
    /// the end, unless they fought the reader.
    fn place_strangers<'e>(
        &mut self,
        phase: Phase,
        events: impl Iterator<Item = &'e Event>,
        seen_at_the_end: impl Iterator<Item = &'e SightingReport>,
    ) {
        let setting = self.before.setting();
        let mut at_first = BTreeMap::from_iter(
            self.armies.extract_if(.., |_, (army, _)| Some(army.faction) != self.before.faction),
        );
        for seen in seen_at_the_end {
            let Some(army) = guess(seen, setting) else { continue };
            self.at_the_end.insert(seen.id.clone(), (army.clone(), seen.exact));
            // One that is new to the reader may have been formed in a retreat, or recruited
            // afterwards.
            let exists = at_first.contains_key(&seen.id)
                || (phase == Phase::Retreats && !self.before.board.has_seat(army.faction, army.at));
            match at_first.remove(&seen.id).filter(|(first, _)| first.location() == army.location())
            {
                Some(unmoved) => self.armies.insert(seen.id.clone(), unmoved),
                None if phase == Phase::FirstWave || !exists => None,
                None => self.armies.insert(seen.id.clone(), (army, seen.exact)),
            };
        }
        // One that was fought where it stood may since have fled or died.
        for event in events {
            let Event::Battle(battle) = event else { continue };
            let stood = |id| {
                at_first
                    .remove_entry(id)
                    .filter(|(_, (army, _))| *setting.map.places.key(army.at) == battle.at)
            };
            self.armies.extend(battle.armies.iter().filter_map(stood));
        }
    }

    fn give(&mut self, from: &Key, to: &Key, unit: &Key, count: u64) {
        self.take_from(
            from,
            false,
            &[SquadSpec { unit: unit.clone(), count, ..SquadSpec::default() }],
        );
        let found = self.armies.get(from).zip(self.before.setting().units.find(unit));
        let Some(((giver, _), unit)) = found else { return };
        let offshoot = (giver.offshoot(to.clone()), true);
        self.armies.entry(to.clone()).or_insert(offshoot).0.squads.push(squad(unit, count));
    }

    fn take_from(&mut self, army: &Key, its_commander: bool, squads: &[SquadSpec]) {
        let Some((army, _)) = self.armies.get_mut(army) else { return };
        army.commander.take_if(|_| its_commander);
        for gone in squads {
            let (unit, mut left) = (self.before.setting().units.find(&gone.unit), gone.count);
            army.lose(|squad| {
                let taken = if Some(squad.unit) == unit { left.min(squad.count) } else { 0 };
                left -= taken;
                taken
            });
        }
    }

    fn march(&mut self, moved: &Moved) {
        let places = &self.before.setting().map.places;
        let Some((army, _)) = self.armies.get_mut(&moved.army) else { return };
        let last_but_one = moved.path.iter().nth_back(1).unwrap_or(&moved.from);
        self.origins.extend(places.find(last_but_one).map(|place| (moved.army.clone(), place)));
        army.at = places.find(moved.end()).unwrap_or(army.at);
        army.spot = moved.spots.last().copied().unwrap_or(army.spot);
        (army.inside, army.hidden) = (false, moved.sneaking);
    }

    fn fight(&mut self, battle: &Battle, phase: Phase) {
        let setting = self.before.setting();
        let Some(at) = setting.map.places.find(&battle.at) else { return };
        for squads in battle.squads.chunk_by(|a, b| a.army == b.army) {
            let (Some(id), Some(faction)) =
                (&squads[0].army, setting.factions.find(&squads[0].faction))
            else {
                continue;
            };
            let (side, place) =
                (battle.side_of(&squads[0].faction), Location { place: at, spot: Spot::CENTRE });
            let stranger = || (Army::new(id.clone(), faction, place), battle.rounded.is_none());
            let (army, _) = self.armies.entry(id.clone()).or_insert_with(stranger);
            (army.at, army.spot) = (at, battle.spot.unwrap_or(army.spot));
            (army.inside, army.hidden) = (battle.stage == Stage::Storm && side == Some(1), false);
            if phase >= Phase::Battles || Some(faction) != self.before.faction {
                let left = |one: &SquadAccount| {
                    one.count.saturating_sub(if phase >= Phase::Battles { one.lost } else { 0 })
                };
                let members = squads.iter().filter(|one| left(one) > 0);
                let members = members.filter_map(|one| Some((one, setting.units.find(&one.unit)?)));
                army.commander =
                    members.clone().find(|(one, _)| one.commander).map(|(_, unit)| unit);
                army.squads = members
                    .filter(|(one, _)| !one.commander)
                    .map(|(one, unit)| squad(unit, left(one)))
                    .collect();
            }
            let origin = self.origins.get(id).filter(|&&from| side == Some(0) && from != at);
            self.attacks.extend(origin.map(|&from| (faction, [from, at])));
            // The reader isn't told where a beaten enemy went, and sees it only where the turn
            // leaves it.
            let has_lost = side != battle.side_of(&battle.winner) && battle.stage == Stage::Field;
            if phase == Phase::Retreats
                && has_lost
                && battle.rounded.as_ref().is_some_and(|enemy| battle.side_of(enemy) == side)
            {
                self.armies.remove(id);
                self.armies.extend(self.at_the_end.remove_entry(id));
            }
        }
    }

    /// `scattered` has the armies of which an earlier part has left the field.
    fn retreat(&mut self, part: &Retreated, scattered: &mut BTreeMap<Key, Army>) {
        let setting = self.before.setting();
        // R8: the rest of a garrison stays where it is.
        match part.fate {
            Fate::CaughtInFort => {
                return self.take_from(&part.army, part.commander.is_some(), &part.squads);
            }
            Fate::IntoFort if self.armies.get(&part.army).is_some_and(|(army, _)| army.inside) => {
                return;
            }
            _ => {}
        }
        if !scattered.contains_key(&part.army) {
            scattered
                .extend(self.armies.remove_entry(&part.army).map(|(id, (army, _))| (id, army)));
        }
        let to = part.to.as_ref().and_then(|key| setting.map.places.find(key));
        let (Some(whole), Some(id), Some(at)) = (scattered.get(&part.army), &part.now, to) else {
            return;
        };
        let name = whole.name.clone().filter(|_| *id == whole.id);
        let remnant = || (Army { name, ..whole.offshoot(id.clone()) }, true);
        let (army, _) = self.armies.entry(id.clone()).or_insert_with(remnant);
        (army.at, army.inside) = (at, part.fate == Fate::IntoFort);
        army.spot = part.spots.last().copied().unwrap_or(army.spot);
        army.commander =
            army.commander.or(part.commander.as_ref().and_then(|key| setting.units.find(key)));
        army.squads.extend(
            part.squads
                .iter()
                .filter_map(|one| Some(squad(setting.units.find(&one.unit)?, one.count))),
        );
    }
}

fn squad(unit: UnitId, count: u64) -> Squad {
    Squad { unit, count, morale_bonus: 0, skirmish: false }
}

fn named(army: Army, name: Option<&str>) -> Army {
    Army { name: name.map(Into::into), ..army }
}

fn guess(seen: &SightingReport, setting: &Setting) -> Option<Army> {
    let sighting = Sighting {
        id: seen.id.clone(),
        name: None,
        faction: setting.factions.find(&seen.faction)?,
        at: setting.map.places.find(&seen.at)?,
        spot: seen.spot.unwrap_or(Spot::CENTRE),
        inside: seen.inside,
        hidden: seen.hidden,
        is_party: seen.party,
        is_hungry: seen.hungry,
        numbers: seen.numbers,
        exact: seen.exact,
        commander: seen.commander.as_ref().and_then(|key| setting.units.find(key)),
        units: seen.units.iter().filter_map(|key| setting.units.find(key)).collect(),
        squads: None,
    };
    Some(named(sighting.guess(), seen.name.as_deref()))
}

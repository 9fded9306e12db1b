//! B8: armies that fall back before a battle.

use super::{Turn, TurnArmy, contingent::Contingent, event::Event};
use crate::{
    model::{ArmiesByPlace, Army, FactionId, Ground, Location, PlaceId, SquadSpec},
    rules::{Fighter, pursue},
};

use std::collections::BTreeMap;

/// In percent: nobody is sure to get away.
const BEST_CHANCE: u64 = 95;

impl Turn<'_> {
    pub(super) fn avoid_battles(&mut self) {
        let avoiders = self.stationed(|one| one.army.avoiding && one.holds_the_field());
        if avoiders.is_empty() {
            return;
        }
        let (in_the_field, in_the_way) =
            (self.stationed(TurnArmy::holds_the_field), self.unbeaten_in_the_way());
        // B6: those in one spot take their chance together, so that dividing them gains nothing.
        let mut forces = BTreeMap::<_, Vec<_>>::new();
        for index in avoiders.armies().filter(|&index| self.has_somewhere_to_go(index, &in_the_way))
        {
            let army = &self.armies[index].army;
            forces
                .entry((army.location(), self.setting.team_id(army.faction)))
                .or_default()
                .push(index);
        }
        for ((at, faction), slots) in forces {
            let is_enemy =
                |other: &Army| other.spot == at.spot && !self.board.friends(faction, other.faction);
            let enemies = Vec::from_iter(
                in_the_field.at(at.place).filter(|&slot| is_enemy(&self.armies[slot].army)),
            );
            let pace = |&slot: &usize| {
                (self.armies[slot].army.allowance(self.setting), self.armies[slot].army.faction)
            };
            let Some((theirs, by)) =
                enemies.iter().map(pace).chain(self.militia_against(faction, at.place)).max()
            else {
                continue;
            };
            let own = slots.iter().map(|slot| pace(slot).0).min().unwrap_or(0);
            let mut dice = self.seed.dice(
                "avoidance",
                &[&self.setting.location_key(at), self.setting.factions.key(faction)],
            );
            if dice.per_mille(10 * self.chance_to_avoid(own, theirs)) {
                let pursues = |&slot: &usize| {
                    self.setting.are_one_team(self.armies[slot].army.faction, by)
                        && !self.armies[slot].army.avoiding
                };
                let pursuers = self.contingent(
                    at.place,
                    by,
                    enemies.into_iter().filter(pursues).collect(),
                    None,
                );
                self.slip_away(
                    &self.contingent(at.place, faction, slots, None),
                    &pursuers,
                    at.place,
                );
            }
        }
    }

    /// Its pace and its faction, if an enemy's militia guards the place.
    fn militia_against(&self, faction: FactionId, place: PlaceId) -> Option<(i32, FactionId)> {
        let owner =
            self.board.places[place].owner.filter(|&owner| !self.board.friends(owner, faction))?;
        (self.locals[place].defence > 0)
            .then(|| (self.setting.units[self.setting.militia].movement.into(), owner))
    }

    /// Only back, for an army that has just come, or it would slip past whoever stood in its way.
    pub(super) fn ways_back(&self, index: usize, army: &Army) -> Vec<Location> {
        let mut ways = self.scale.ways_out(&self.board, army);
        ways.retain(|to| {
            to.place == army.at
                || self.armies[index].came_from.is_none_or(|from| from.place == to.place)
        });
        ways
    }

    fn has_somewhere_to_go(&self, index: usize, in_the_way: &ArmiesByPlace) -> bool {
        let army = &self.armies[index].army;
        let is_safe = |to: Location| {
            self.scale.ground(self, army.faction, to) != Ground::Enemy
                && self
                    .enemies_at(in_the_way, to.place, army.faction)
                    .all(|enemy| enemy.spot != to.spot)
        };
        self.board.has_friendly_fort(army.faction, army.at)
            || self.ways_back(index, army).into_iter().any(is_safe)
    }

    fn chance_to_avoid(&self, own_pace: i32, enemy_pace: i32) -> u64 {
        let [own, theirs] =
            [own_pace, enemy_pace.max(1)].map(|pace| u64::from(pace.unsigned_abs()));
        BEST_CHANCE.min(u64::from(self.setting.rules.tactics.avoid) * own / theirs)
    }

    fn slip_away(&mut self, force: &Contingent, pursuers: &Contingent, at: PlaceId) {
        let mut fugitives = self.draw_up(force, at);
        pursue(&self.draw_up(pursuers, at), &mut fugitives);
        let squad = |fighter: &Fighter| SquadSpec {
            unit: self.setting.units.key(fighter.unit_id).clone(),
            count: fighter.lost,
            ..SquadSpec::default()
        };
        for fighters in fugitives.fighters.chunk_by(|a, b| a.post.army() == b.post.army()) {
            let Some(one) = fighters[0].post.army().map(|slot| &mut self.armies[slot]) else {
                continue;
            };
            (one.beaten, one.slipped_away) = (true, true);
            let [faction, by] =
                [one.army.faction, pursuers.faction].map(|side| self.setting.faction_key(side));
            let lost = fighters.iter().filter(|fighter| fighter.lost > 0).map(squad).collect();
            self.events.push(Event::Avoided {
                army: one.army.id.clone(),
                faction,
                at: self.setting.place_key(at),
                by,
                lost,
            });
        }
        let carriers = self.carriers(&force.slots);
        self.bury(&fugitives);
        self.count_the_wrecks(&carriers);
    }
}

//! R1 to R7: where the beaten go.

use std::collections::BTreeMap;

use super::{
    Turn, TurnArmy,
    event::{Event, Fate, Retreated},
    field::Conquests,
};
use crate::{
    model::{
        ArmiesByPlace, Army, Dice, FactionId, Few, Ground, Key, Location, PlaceId, Series, Squad,
        StandingOrder, Trait, UnitId,
    },
    orders::{Handover, Intent},
};

/// R5: the map after all the battles in the field and before any retreat, so that no retreat
/// depends on another.
pub(super) struct Aftermath<'a> {
    pub conquests: &'a Conquests,
    pub in_the_field: ArmiesByPlace,
}

impl Aftermath<'_> {
    pub fn armies_on<'t>(&self, at: Location, turn: &'t Turn) -> impl Iterator<Item = &'t Army> {
        self.in_the_field
            .at(at.place)
            .map(|slot| &turn.armies[slot].army)
            .filter(move |army| army.spot == at.spot)
    }
}

impl Turn<'_> {
    pub(super) fn retreat(&mut self, conquests: &Conquests) {
        let beaten = self.stationed(|one| one.beaten && !one.army.is_empty());
        if beaten.is_empty() {
            return;
        }
        let aftermath = Aftermath { conquests, in_the_field: self.unbeaten_in_the_way() };
        let refuges = self.refuges();
        for index in beaten.armies() {
            if self.withdraw(index, &aftermath.in_the_field) {
                continue;
            }
            self.lighten(index);
            let (beaten, slipped_away) =
                (self.armies[index].army.clone(), self.armies[index].slipped_away);
            let mut dice =
                self.seed.dice("retreat", &[self.setting.map.places.key(beaten.at), &beaten.id]);
            let army = &mut self.armies[index].army;
            (army.commander, army.squads) = (None, Few::new());

            let parts =
                if slipped_away { vec![beaten.clone()] } else { self.scatter(&beaten, &mut dice) };
            for mut part in parts {
                let smart = slipped_away || self.is_smart(&part, &mut dice);
                let refuge = refuges.get(&beaten.id).copied().filter(|_| smart);
                let open = match slipped_away {
                    _ if part.allowance(self.setting) <= 0 => Vec::new(),
                    true => self.ways_back(index, &part),
                    false => self.scale.ways_out(&self.board, &part),
                };
                let (to, mut fate) = self.flee(&part, open, smart, refuge, &aftermath, &mut dice);
                if fate == Fate::EnemyGround
                    && to.is_some_and(|to| self.can_straggle_through(part.faction, to, &aftermath))
                {
                    fate = self.straggle(&beaten, &mut part, to, smart, &mut dice);
                }
                part.standing_order.take_if(|order| !matches!(order, StandingOrder::Shuttle(_)));
                // R7: the first part that lives keeps the id, and the commander's is the first.
                let keeps_id = self.armies[index].army.is_empty();
                part.name = beaten.name.clone().filter(|_| keeps_id);
                if !keeps_id && !fate.is_fatal() {
                    part.id = self.musters[part.faction]
                        .next(Series::Army, self.setting.factions.key(part.faction));
                }
                self.events.push(self.retreat_account(&beaten, &part, to, smart, fate));
                if fate.is_fatal() {
                    continue;
                }
                Location { place: part.at, spot: part.spot } = to.unwrap_or(part.location());
                part.inside = fate == Fate::IntoFort
                    || self.gate_is_open(&aftermath.in_the_field, part.at, part.faction);
                let one = TurnArmy { beaten: true, ..TurnArmy::new(part, Intent::Defend) };
                if keeps_id { self.armies[index] = one } else { self.armies.push(one) }
            }
        }
    }

    /// R6, R7: the commander with the squads that follow, then each other squad by itself.
    fn scatter(&self, army: &Army, dice: &mut Dice) -> Vec<Army> {
        let mut cargo = army.cargo.clone();
        let mut part = |commander, squads| {
            let mut part = Army { commander, squads, ..army.offshoot(army.id.clone()) };
            part.load_from(&mut cargo, self.setting);
            part
        };
        // A fleet's passengers go where its vessels go.
        if !self.setting.rules.commanders_needed || army.is_fleet(self.setting) {
            return vec![army.clone()];
        }
        let (followers, strays): (Few<_>, Few<_>) = army
            .squads
            .iter()
            .copied()
            .partition(|squad| army.commander.is_some() && self.follows(squad, dice));
        let led = army.commander.map(|commander| part(Some(commander), followers));
        led.into_iter()
            .chain(strays.into_iter().map(|squad| part(None, Few::from([squad]))))
            .collect()
    }

    /// R9: where each army that has said so would retreat to.
    fn refuges(&self) -> BTreeMap<Key, Location> {
        let refuge = |undertaking: &Handover| match undertaking {
            Handover::Refuge { army, at } => Some((army.clone(), *at)),
            _ => None,
        };
        self.undertakings.iter().filter_map(refuge).collect()
    }

    /// R9: whether enemy ground has no force on it, and so costs only some of those who flee there.
    fn can_straggle_through(
        &self,
        faction: FactionId,
        at: Location,
        aftermath: &Aftermath,
    ) -> bool {
        let is_guarded =
            self.locals[at.place].defence > 0 || self.board.places[at.place].fort.is_some();
        let has_enemies =
            aftermath.armies_on(at, self).any(|army| !self.board.friends(faction, army.faction));
        self.setting.rules.tactics.stragglers > 0
            && !has_enemies
            && (self.setting.is_tactical() || !is_guarded)
    }

    fn straggle(
        &mut self,
        beaten: &Army,
        part: &mut Army,
        to: Option<Location>,
        smart: bool,
        dice: &mut Dice,
    ) -> Fate {
        let (units, toll) =
            (&self.setting.units, 10 * u64::from(self.setting.rules.tactics.stragglers));
        let whole = part.clone();
        let squads = part.lose(|squad| {
            if units[squad.unit].is_carrier() { 0 } else { dice.part_of(squad.count, toll) }
        });
        if part.is_empty() {
            *part = whole;
            return Fate::EnemyGround;
        }
        if !squads.is_empty() {
            self.events.push(self.retreat_account(
                beaten,
                &Army { squads, ..part.offshoot(part.id.clone()) },
                to,
                smart,
                Fate::EnemyGround,
            ));
        }
        Fate::Escaped
    }

    fn follows(&self, squad: &Squad, dice: &mut Dice) -> bool {
        let (unit, rules) = (&self.setting.units[squad.unit], &self.setting.rules);
        let unruly =
            if unit.traits.has(Trait::Undisciplined) { rules.retreat.undisciplined } else { 0 };
        let scattered = if squad.skirmish { rules.battle.skirmish_morale } else { 0 };
        let morale = i32::from(unit.morale) + 2 * i32::from(squad.morale_bonus)
            - i32::from(unruly)
            - i32::from(scattered);
        dice.check(morale, rules.battle.morale_target)
    }

    /// R2, R7: whether a part keeps its head, and so chooses where to go.
    fn is_smart(&self, part: &Army, dice: &mut Dice) -> bool {
        let rules = &self.setting.rules;
        let led = part.commander.is_some() || !rules.commanders_needed;
        let native = match part.commander {
            Some(commander) => self.is_native(commander, part.at),
            None => part.squads.iter().all(|squad| self.is_native(squad.unit, part.at)),
        };
        dice.percent(if led { rules.retreat.commander } else { rules.retreat.squad })
            || (native && dice.percent(rules.retreat.second_try))
    }

    pub(super) fn is_native(&self, unit: UnitId, place: PlaceId) -> bool {
        self.setting.units[unit].native.contains(self.setting.terrain_key(place))
    }

    /// R3 to R5: where a part goes, and what becomes of it there.
    fn flee(
        &self,
        part: &Army,
        open: Vec<Location>,
        smart: bool,
        refuge: Option<Location>,
        aftermath: &Aftermath,
        dice: &mut Dice,
    ) -> (Option<Location>, Fate) {
        let ground = |at| self.scale.ground_after(self, aftermath, part.faction, at);
        let has_enemies = |at| {
            aftermath
                .armies_on(at, self)
                .any(|army| !self.board.friends(part.faction, army.faction))
        };
        // A spot is named without its square, which the army may have left since.
        let refuge = refuge.map(|at| {
            if self.setting.is_tactical() { Location { place: part.at, ..at } } else { at }
        });
        if let Some(to) = refuge
            .filter(|&to| open.contains(&to) && ground(to) != Ground::Enemy && !has_enemies(to))
        {
            return (Some(to), Fate::Escaped);
        }
        if smart && self.board.has_friendly_fort(part.faction, part.at) {
            return (Some(part.location()), Fate::IntoFort);
        }
        let unguarded = open
            .iter()
            .copied()
            .filter(|&to| smart && self.can_straggle_through(part.faction, to, aftermath))
            .collect();
        let preferred = |kind| {
            open.iter().copied().filter(|&place| smart && ground(place) == kind).collect::<Vec<_>>()
        };
        let choices =
            [preferred(Ground::Friendly), preferred(Ground::Unowned), unguarded, open.clone()]
                .into_iter()
                .find(|choices| !choices.is_empty());
        let Some(to) = choices.and_then(|choices| dice.pick(&choices)) else {
            return (None, Fate::NowhereToGo);
        };
        let fate = if ground(to) == Ground::Enemy {
            Fate::EnemyGround
        } else if has_enemies(to) {
            Fate::EnemyArmy
        } else {
            Fate::Escaped
        };
        (Some(to), fate)
    }

    pub(super) fn retreat_account(
        &self,
        beaten: &Army,
        part: &Army,
        to: Option<Location>,
        smart: bool,
        fate: Fate,
    ) -> Event {
        let (faction, from) =
            (self.setting.faction_key(part.faction), self.setting.place_key(part.at));
        let (commander, squads) =
            (part.commander_key(self.setting), part.squad_specs(self.setting));
        let spots = [Some(part.location()), to]
            .into_iter()
            .filter_map(|at| self.setting.spot(at?.spot))
            .collect();
        let (to, now) = (
            to.map(|at| self.setting.place_key(at.place)),
            (!fate.is_fatal()).then(|| part.id.clone()),
        );
        Event::Retreated(Box::new(Retreated {
            army: beaten.id.clone(),
            faction,
            from,
            to,
            spots,
            smart,
            fate,
            now,
            commander,
            squads,
        }))
    }
}

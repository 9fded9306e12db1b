//! R1 to R7: where the beaten go.

use super::{Host, Stations, Turn, field::Conquests};
use crate::{
    FactionId, Few, PlaceId, UnitId,
    army::{Army, Series, Squad},
    board::{Ground, Holding},
    dice::Dice,
    event::{Event, Fate, Retreated},
    map::Border,
    movement::Mover,
    orders::Intent,
    rules::Trait,
    scenario::ArmySpec,
    tactical::{Field, Location},
    waterways::bank_steps,
};

/// R5: the map after all the battles in the field and before any retreat, so that no retreat depends on another.
struct Aftermath<'a> {
    conquests: &'a Conquests,
    in_the_field: Stations,
}

impl Turn<'_> {
    pub(super) fn retreat(&mut self, conquests: &Conquests) {
        let aftermath = Aftermath { conquests, in_the_field: self.stationed(Host::holds_the_field) };
        for index in self.stationed(|host| host.beaten && !host.army.is_empty()).armies() {
            self.lighten(index);
            let beaten = self.hosts[index].army.clone();
            let mut dice = self.seed.dice("retreat", &[self.setting.map.places.key(beaten.at), &beaten.id]);
            let army = &mut self.hosts[index].army;
            (army.commander, army.squads) = (None, Few::new());

            for mut part in self.scatter(&beaten, &mut dice) {
                let smart = self.is_smart(&part, &mut dice);
                let (to, fate) = self.flee(&part, smart, &aftermath, &mut dice);
                // R7: the first part that lives keeps the id, and the commander's is the first.
                let keeps_id = self.hosts[index].army.is_empty();
                if !keeps_id && !fate.is_fatal() {
                    part.id = self.musters[part.faction].next(Series::Army, self.setting.factions.key(part.faction));
                }
                self.events.push(self.retreat_account(&beaten, &part, to, smart, fate));
                if fate.is_fatal() {
                    continue;
                }
                Location { place: part.at, spot: part.spot } = to.unwrap_or(part.location());
                part.inside =
                    fate == Fate::IntoFort || self.gate_is_open(&aftermath.in_the_field, part.at, part.faction);
                let host = Host { beaten: true, ..Host::new(part, Intent::Defend) };
                if keeps_id { self.hosts[index] = host } else { self.hosts.push(host) }
            }
        }
    }

    /// R6, R7: the commander with the squads that follow, then each other squad by itself.
    fn scatter(&self, army: &Army, dice: &mut Dice) -> Vec<Army> {
        let part = |commander, squads| Army { commander, squads, standing: None, id: army.id.clone(), ..*army };
        // A fleet's passengers go where its vessels go.
        if !self.setting.rules.commanders_needed || army.is_fleet(self.setting) {
            return vec![part(army.commander, army.squads.clone())];
        }
        let (followers, strays): (Few<_>, Few<_>) =
            army.squads.iter().copied().partition(|squad| army.commander.is_some() && self.follows(squad, dice));
        let led = army.commander.map(|commander| part(Some(commander), followers));
        led.into_iter().chain(strays.into_iter().map(|squad| part(None, Few::from([squad])))).collect()
    }

    fn follows(&self, squad: &Squad, dice: &mut Dice) -> bool {
        let (unit, rules) = (&self.setting.units[squad.unit], &self.setting.rules);
        let unruly = if unit.traits.has(Trait::Undisciplined) { rules.retreat.undisciplined } else { 0 };
        let scattered = if squad.skirmish { rules.battle.skirmish_morale } else { 0 };
        let morale =
            i32::from(unit.morale) + 2 * i32::from(squad.morale_bonus) - i32::from(unruly) - i32::from(scattered);
        dice.check(morale, rules.battle.morale_target)
    }

    /// R2, R7.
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

    /// R3 to R5.
    fn flee(&self, part: &Army, smart: bool, aftermath: &Aftermath, dice: &mut Dice) -> (Option<Location>, Fate) {
        if smart && self.board.has_friendly_fort(part.faction, part.at) {
            return (Some(part.location()), Fate::IntoFort);
        }
        let open = if part.allowance(self.setting) > 0 { self.ways_out(part) } else { Vec::new() };
        let standing_at = |at: Location| {
            let hosts = aftermath.in_the_field.at(at.place);
            hosts.map(|host| &self.hosts[host].army).filter(move |army| army.spot == at.spot)
        };
        let ground = |at: Location| match self.holder(at.place, aftermath) {
            _ if self.setting.is_tactical() => {
                self.ground_under(part.faction, standing_at(at)).unwrap_or_else(|| self.ground(part.faction, at))
            }
            Some(holder) if self.board.friends(holder, part.faction) => Ground::Friendly,
            Some(_) => Ground::Enemy,
            None => Ground::Unowned,
        };
        let preferred = |kind| open.iter().copied().filter(|&place| smart && ground(place) == kind).collect::<Vec<_>>();
        let choices = [preferred(Ground::Friendly), preferred(Ground::Unowned), open.clone()]
            .into_iter()
            .find(|choices| !choices.is_empty());
        let Some(to) = choices.and_then(|choices| dice.pick(&choices)) else { return (None, Fate::NowhereToGo) };
        let fate = if ground(to) == Ground::Enemy {
            Fate::EnemyGround
        } else if standing_at(to).any(|army| !self.board.friends(part.faction, army.faction)) {
            Fate::EnemyArmy
        } else {
            Fate::Escaped
        };
        (Some(to), fate)
    }

    /// R5, F5: a place with a fort is its holder's, once no besieger is left.
    fn holder(&self, place: PlaceId, Aftermath { conquests, in_the_field }: &Aftermath) -> Option<FactionId> {
        let Holding { owner, fort, .. } = self.board.places[place];
        let relieved = fort.filter(|&holder| self.gate_is_open(in_the_field, place, holder));
        relieved.or(conquests.get(&place).copied()).or(owner)
    }

    /// R5, T1: the neighbouring places, or on two scales spots, that it could step into.
    fn ways_out(&self, part: &Army) -> Vec<Location> {
        if self.setting.is_tactical() {
            return Field::new(&self.board, part.at, [])
                .steps(part.spot)
                .map(|spot| Location { place: part.at, spot })
                .collect();
        }
        let (mover, along_a_bank) = (Mover::of(part, self.setting), bank_steps(&self.board, part));
        let is_open = |border: &&Border| {
            mover.may_step(&self.board, part.at, **border).is_ok() || along_a_bank.contains(&border.to)
        };
        self.setting
            .map
            .borders(part.at)
            .iter()
            .filter(is_open)
            .map(|border| Location { place: border.to, spot: part.spot })
            .collect()
    }

    pub(super) fn retreat_account(
        &self,
        beaten: &Army,
        part: &Army,
        to: Option<Location>,
        smart: bool,
        fate: Fate,
    ) -> Event {
        let ArmySpec { faction, at: from, commander, squads, .. } = ArmySpec::of(part, self.setting);
        let spots = [Some(part.location()), to].into_iter().filter_map(|at| self.setting.spot(at?.spot)).collect();
        let (to, now) = (to.map(|at| self.setting.place_key(at.place)), (!fate.is_fatal()).then(|| part.id.clone()));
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

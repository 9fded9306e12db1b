//! One battle as part of a turn: drawing up the sides, asking the GM's rulings or the dice, and
//! counting the dead.

use super::{
    Turn,
    contingent::Contingent,
    event::{Battle, Event, SquadAccount},
};
use crate::{
    model::{
        BattleRuling, FactionId, LOCAL_DEFENCE, Location, Loss, PlaceId, Rulings, Setting, Squad,
        Stage, Withdrawal,
    },
    rules::{BattleResult, BattleSide, Ending, Fighter, Post, fight, take_losses},
    words::fold,
};

pub(super) struct Clash {
    pub attacker_won: bool,
    /// J5: these two come only of a ruling.
    pub is_drawn: bool,
    pub retreat_to: Option<Withdrawal>,
    /// The defender's squads that broke and still live, as positions in their armies after the
    /// losses.
    pub broken: Vec<Post>,
}

/// B5: the turn's rulings, each with whether it has decided a battle. A loss is struck off once it
/// is taken.
pub(super) struct Docket(Vec<(BattleRuling, bool)>);

impl Docket {
    pub fn new(rulings: &Rulings) -> Self {
        Self(rulings.battles.iter().map(|ruling| (ruling.clone(), false)).collect())
    }

    /// The narrowest ruling that fits, and of those the first.
    fn ruling(
        &mut self,
        at: Location,
        stage: Stage,
        sides: [FactionId; 2],
        setting: &Setting,
    ) -> Option<&mut BattleRuling> {
        let fits = |ruling: &BattleRuling| {
            let is_on_a_side =
                |&named: &FactionId| sides.iter().any(|&side| setting.are_one_team(side, named));
            ruling.at == at.place
                && ruling.spot.is_none_or(|spot| spot == at.spot && stage == Stage::Field)
                && ruling.between.iter().all(is_on_a_side)
                && ruling.stage.is_none_or(|only| only == stage)
                && (stage == Stage::Field
                    || !matches!(ruling.retreat_to, Some(Withdrawal::IntoTheFort)))
        };
        let breadth = |ruling: &BattleRuling| {
            [ruling.between.len() < 2, ruling.stage.is_none(), ruling.spot.is_none()]
                .map(u8::from)
                .iter()
                .sum::<u8>()
        };
        let (ruling, used) = self
            .0
            .iter_mut()
            .filter(|(ruling, _)| fits(ruling))
            .min_by_key(|(ruling, _)| breadth(ruling))?;
        *used = true;
        Some(ruling)
    }

    pub fn unused(self, setting: &Setting) -> Vec<Event> {
        let mut events = Vec::new();
        for (ruling, used) in self.0 {
            let mut unmatched = if used {
                ruling.losses.into_iter().map(|loss| Some(loss.of)).collect()
            } else {
                vec![None]
            };
            unmatched.dedup();
            let (at, winner) = (
                setting.place_key(ruling.at),
                ruling.winner.map(|winner| setting.faction_key(winner)),
            );
            let event = |losses_of| Event::RulingUnused {
                at: at.clone(),
                winner: winner.clone(),
                losses_of,
            };
            events.extend(unmatched.into_iter().map(event));
        }
        events
    }
}

impl<'a> Turn<'a> {
    pub(super) fn clash(
        &mut self,
        location: Location,
        stage: Stage,
        attacker: &Contingent,
        defender: &Contingent,
    ) -> Clash {
        let place = location.place;
        let (setting, figures) = (self.setting, &self.setting.rules.battle);
        let mut sides = [attacker, defender].map(|contingent| self.draw_up(contingent, place));
        // A garrison's wrecks are counted later, since R8 can cost it more vessels.
        let fleets = self.carriers(
            attacker.slots.iter().chain(defender.slots.iter().filter(|_| stage == Stage::Field)),
        );
        sides[1].is_storm = stage == Stage::Storm;
        match stage {
            Stage::Field => sides[1].cover = setting.terrain(place).cover,
            Stage::Storm => sides[1].walls = figures.walls_after(self.locals[place].siege),
        }
        let (at, names) = (
            setting.place_key(place),
            [attacker, defender].map(|contingent| setting.faction_key(contingent.faction)),
        );
        let (ruled, retreat_to) = self.ruled(location, stage, &mut sides).unzip();
        let BattleResult { attacker_won, ending, rounds } = ruled.unwrap_or_else(|| {
            let [attacker, defender] = &mut sides;
            fight(
                attacker,
                defender,
                figures,
                &mut self
                    .seed
                    .dice(stage.word(), &[&setting.location_key(location), &names[0], &names[1]]),
            )
        });

        let squads: Vec<_> = sides
            .iter()
            .flat_map(|side| side.fighters.iter().map(|one| self.squad_account(side, one, place)))
            .collect();
        let mut armies: Vec<_> = squads.iter().filter_map(|squad| squad.army.clone()).collect();
        armies.dedup();
        let winner = names[usize::from(!attacker_won)].clone();
        let (victors, vanquished) =
            if attacker_won { (attacker, defender) } else { (defender, attacker) };
        let [with_attacker, with_defender] = [attacker, defender]
            .map(|side| side.mates.iter().map(|&mate| setting.faction_key(mate)).collect());
        let ([attacker, defender], is_drawn) = (names, ending == Ending::Drawn);
        self.events.push(Event::Battle(Box::new(Battle {
            at,
            spot: setting.spot(location.spot).filter(|_| stage == Stage::Field),
            stage,
            attacker,
            defender,
            with_attacker,
            with_defender,
            winner,
            armies,
            ending,
            squads,
            rounds,
            rounded: None,
        })));
        self.bury(&sides[0]);
        let broken = self.bury(&sides[1]);
        if !is_drawn && (attacker_won || stage == Stage::Field) {
            self.plunder(victors, vanquished);
        }
        self.count_the_wrecks(&fleets);
        Clash { attacker_won, is_drawn, retreat_to: retreat_to.flatten(), broken }
    }

    pub(super) fn draw_up(&self, contingent: &Contingent, place: PlaceId) -> BattleSide<'a> {
        let mut side =
            BattleSide::new(contingent.faction, self.setting, self.setting.terrain(place));
        for &slot in &contingent.slots {
            side.enlist(slot, &self.armies[slot].army);
        }
        if contingent.militia {
            side.enlist_militia(self.locals[place].defence);
        }
        side
    }

    /// The result that a ruling gives, and where it sends the loser.
    fn ruled(
        &mut self,
        at: Location,
        stage: Stage,
        sides: &mut [BattleSide; 2],
    ) -> Option<(BattleResult, Option<Withdrawal>)> {
        let (armies, setting, owner) =
            (&self.armies, self.setting, self.board.places[at.place].owner);
        let ruling =
            self.docket.ruling(at, stage, [sides[0].faction, sides[1].faction], setting)?;
        let army_of = |fighter: &Fighter| fighter.post.army().map(|slot| &armies[slot].army);
        ruling.losses.retain(|Loss { of, kind, count }| {
            let of_army =
                |fighter: &Fighter| army_of(fighter).is_some_and(|army| fold(&army.id) == fold(of));
            let of_faction = |fighter: &Fighter| match army_of(fighter) {
                None if fold(of) == LOCAL_DEFENCE => true,
                army => army.map(|army| army.faction).or(owner) == setting.factions.find(of),
            };
            let is_army = sides.iter().flat_map(|side| &side.fighters).any(of_army);
            let fighters = sides.iter_mut().flat_map(|side| &mut side.fighters);
            let meant = fighters.filter(|one| if is_army { of_army(one) } else { of_faction(one) });
            !take_losses(meant.collect(), *kind, *count)
        });
        let attacker_won =
            ruling.winner.is_some_and(|winner| setting.are_one_team(winner, sides[0].faction));
        let ending = if ruling.winner.is_some() { Ending::Ruled } else { Ending::Drawn };
        Some((BattleResult { attacker_won, ending, rounds: Vec::new() }, ruling.retreat_to))
    }

    fn squad_account(&self, side: &BattleSide, fighter: &Fighter, place: PlaceId) -> SquadAccount {
        let army = fighter.post.army().map(|slot| &self.armies[slot].army);
        let faction = army.map(|army| army.faction).or(self.board.places[place].owner);
        SquadAccount {
            faction: self.setting.faction_key(faction.unwrap_or(side.faction)),
            army: army.map(|army| army.id.clone()),
            hungry: army.is_some_and(|army| army.is_hungry(self.setting)),
            unit: self.setting.units.key(fighter.unit_id).clone(),
            commander: matches!(fighter.post, Post::Commander { .. }),
            count: fighter.count,
            lost: fighter.lost,
            broke: fighter.broke,
        }
    }

    /// Takes a side's losses off its armies. Returns the squads that broke and still live.
    pub(super) fn bury(&mut self, side: &BattleSide) -> Vec<Post> {
        let mut broken = Vec::new();
        for fighters in side.fighters.chunk_by(|a, b| a.post.army() == b.post.army()) {
            let Some(slot) = fighters[0].post.army() else { continue };
            let army = &mut self.armies[slot].army;
            let before = std::mem::take(&mut army.squads);
            for fighter in fighters {
                match (fighter.post, fighter.count - fighter.lost) {
                    (Post::Commander { .. }, 0) => army.commander = None,
                    (Post::Squad { squad, .. }, count @ 1..) => {
                        broken.extend(
                            fighter
                                .broke
                                .map(|_| Post::Squad { army: slot, squad: army.squads.len() }),
                        );
                        army.squads.push(Squad { count, ..before[squad] });
                    }
                    _ => {}
                }
            }
        }
        broken
    }
}

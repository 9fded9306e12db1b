//! The odds of one battle, from what the asker can see of it.

use serde::Serialize;

use super::battle::{BattleSide, fight};
use crate::{
    model::{Army, FactionId, Key, PlaceId, Seed},
    view::View,
    words::{Unknown, fold},
};

const TRIALS: u32 = 1_000;
pub(crate) const MOST_SQUADS_FOR_ODDS: usize = 500;

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Odds {
    pub at: Key,
    pub attacker: Key,
    pub defender: Key,
    /// Whether it is the storming of a fort.
    pub storm: bool,
    /// How many of the trials the attacker won.
    pub wins: u32,
    pub trials: u32,
    /// Averages, before any retreat.
    pub attacker_losses: u64,
    pub defender_losses: u64,
    /// False if an enemy's squads had to be guessed from its rounded numbers.
    pub exact: bool,
}

#[derive(Debug)]
pub enum NoOdds {
    /// V2: an army that is out of sight gets the answer of one that doesn't exist.
    Unknown(Unknown),
    NoAttacker,
    MixedSides,
    TooManySquads,
}

/// An army as it is known, and whether exactly.
type Known = (Army, bool);

/// Who would fight whom, and where.
struct Matchup<'k> {
    at: PlaceId,
    storm: bool,
    factions: [FactionId; 2],
    armies: [Vec<&'k Known>; 2],
    militia: u64,
}

impl Odds {
    /// The attacker's share of the wins.
    pub fn percent(&self) -> u32 {
        (self.wins * 100 + self.trials / 2) / self.trials
    }

    /// Some armies of one team attack an army, or a place's militia. The defender has all that its
    /// team has on the same side of the walls there.
    pub fn of(view: &View, attackers: &[impl AsRef<str>], target: &str) -> Result<Self, NoOdds> {
        let own = view.armies.iter().map(|army| (army.clone(), true));
        let known =
            Vec::from_iter(own.chain(view.sightings().map(|seen| (seen.guess(), seen.exact))));
        let matchup = Matchup::of(view, &known, attackers, target)?;

        let (mut wins, mut losses) = (0, [0_u128; 2]);
        let mut dice = Seed { text: "odds", turn: 0 }.dice("odds", &[]);
        for _ in 0..TRIALS {
            let mut sides = matchup.draw_up(view);
            let ([attacker, defender], figures) = (&mut sides, &view.setting().rules.battle);
            wins += u32::from(
                defender.fighters.is_empty()
                    || fight(attacker, defender, figures, &mut dice).attacker_won,
            );
            for (total, side) in losses.iter_mut().zip(&sides) {
                *total +=
                    side.fighters.iter().map(|fighter| u128::from(fighter.lost)).sum::<u128>();
            }
        }
        let [attacker_losses, defender_losses] =
            losses.map(|total| ((total + u128::from(TRIALS / 2)) / u128::from(TRIALS)) as u64);
        let Matchup { at, storm, factions, armies, militia } = matchup;
        let exact = armies.iter().flatten().all(|(_, exact)| *exact)
            && (militia == 0 || view.counts_exactly(factions[1]));
        let [attacker, defender] = factions.map(|faction| view.setting().faction_key(faction));
        let at = view.setting().place_key(at);
        Ok(Self {
            at,
            attacker,
            defender,
            storm,
            wins,
            trials: TRIALS,
            attacker_losses,
            defender_losses,
            exact,
        })
    }
}

impl<'k> Matchup<'k> {
    fn of(
        view: &View,
        known: &'k [Known],
        attackers: &[impl AsRef<str>],
        target: &str,
    ) -> Result<Self, NoOdds> {
        let find = |typed: &str| known.iter().find(|(army, _)| fold(&army.id) == fold(typed));
        let no_such = |typed: &str| {
            NoOdds::Unknown(Unknown::new(
                "army in sight called",
                typed,
                known.iter().map(|(army, _)| &*army.id),
            ))
        };
        let attacking =
            attackers.iter().map(|id| find(id.as_ref()).ok_or_else(|| no_such(id.as_ref())));
        let mut attacking = attacking.collect::<Result<Vec<_>, _>>()?;
        attacking.sort_by_key(|(army, _)| &army.id);
        attacking.dedup_by_key(|(army, _)| &army.id);
        let attacker = attacking.first().ok_or(NoOdds::NoAttacker)?.0.faction;
        let (at, defender, storm) = match find(target) {
            Some((army, _)) => (army.at, army.faction, army.inside),
            None => owned_place(view, target).ok_or_else(|| no_such(target))?,
        };
        let is_with = |side, faction| view.setting().are_one_team(side, faction);
        if attacking.iter().any(|(army, _)| !is_with(attacker, army.faction))
            || is_with(attacker, defender)
        {
            return Err(NoOdds::MixedSides);
        }
        // N2: a hidden army sits a battle out, unless it is the one attacked.
        let spot = find(target).filter(|_| !storm).map(|(army, _)| army.spot);
        let fights = |army: &Army| {
            (!army.hidden || fold(&army.id) == fold(target))
                && spot.is_none_or(|spot| spot == army.spot)
        };
        let defends = |army: &Army| {
            (army.at, army.inside) == (at, storm) && is_with(defender, army.faction) && fights(army)
        };
        let armies = [attacking, known.iter().filter(|(army, _)| defends(army)).collect()];
        if armies.iter().flatten().map(|(army, _)| army.squads.len()).sum::<usize>()
            > MOST_SQUADS_FOR_ODDS
        {
            return Err(NoOdds::TooManySquads);
        }
        let has_militia =
            !storm && view.board.places[at].owner.is_some_and(|owner| is_with(defender, owner));
        let militia = view.scene(at).filter(|_| has_militia).map_or(0, |scene| scene.defence);
        Ok(Self { at, storm, factions: [attacker, defender], armies, militia })
    }

    fn draw_up<'v>(&self, view: &View<'v>) -> [BattleSide<'v>; 2] {
        let (setting, terrain) = (view.setting(), view.setting().terrain(self.at));
        let [attacker, mut defender] = [0, 1].map(|which| {
            let mut side = BattleSide::new(self.factions[which], setting, terrain);
            self.armies[which]
                .iter()
                .enumerate()
                .for_each(|(index, (army, _))| side.enlist(index, army));
            side
        });
        defender.enlist_militia(u16::try_from(self.militia).unwrap_or(u16::MAX));
        defender.is_storm = self.storm;
        if self.storm {
            defender.walls = setting
                .rules
                .battle
                .walls_after(view.scene(self.at).map_or(0, |scene| scene.siege));
        } else {
            defender.cover = terrain.cover;
        }
        [attacker, defender]
    }
}

fn owned_place(view: &View, typed: &str) -> Option<(PlaceId, FactionId, bool)> {
    let [place] = view.setting().map.lookup(typed)[..] else { return None };
    view.scene(place)?;
    Some((place, view.board.places[place].owner?, false))
}

//! What places are worth to the computer, in gold.

use std::collections::BTreeSet;

use index_vec::IndexVec;

use super::might::{POWER_PER_GOLD, power};
use crate::{
    model::{Board, FactionId, PlaceId, Realm, Setting, World},
    rules::{counts_for, village_harvest},
};

/// Income counts for so many turns.
const HORIZON: u64 = 8;
pub(super) const FOOD: u64 = 3;
const FORT: u64 = 300;
/// What a village is worth beyond its income, and what a market adds.
const VILLAGE: u64 = 100;
const MARKET: u64 = 200;
/// One of the places that win the campaign, and a place that counts towards a share.
const GOAL: u64 = 900;
pub(super) const SHARE: u64 = 40;
/// Each turn of a count towards victory, and the victory itself.
const COUNT: u64 = 1_000;
const VICTORY: u64 = 10_000;

pub(super) struct Stakes {
    goals: BTreeSet<PlaceId>,
    /// Whether a share of the land would win.
    pub counts_land: bool,
}

impl Stakes {
    pub fn of(setting: &Setting, faction: FactionId) -> Self {
        let counts_land = setting.ways_to_win(faction).any(|victory| victory.share.is_some());
        Self { goals: setting.goals(Some(faction)), counts_land }
    }

    /// The land, the fort and each village of a place, with its holder and its worth.
    pub fn at(
        &self,
        board: &Board,
        place: PlaceId,
    ) -> impl Iterator<Item = (Option<FactionId>, u64)> {
        let (setting, holding) = (&*board.setting, board.places[place]);
        let is_goal = self.goals.contains(&place);
        let food = |harvest: u16| HORIZON * FOOD * u64::from(harvest);
        let is_counted = self.counts_land
            && setting.terrain(place).is_land()
            && holding
                .owner
                .map_or(!setting.rules.land.settled_only, |owner| counts_for(board, owner, place));
        let land = HORIZON * u64::from(setting.map.places[place].income)
            + u64::from(setting.terrain(place).is_land())
            + u64::from(is_counted) * SHARE
            + u64::from(is_goal) * GOAL;
        let fort = holding.fort.map(|holder| {
            (
                Some(holder),
                FORT + food(setting.map.places[place].harvest) + u64::from(is_goal) * GOAL / 2,
            )
        });
        let villages = board.villages_at(place).map(move |village| {
            let (figures, has_house) = (&setting.rules.economy, u64::from(village.meeting_house));
            let income = u64::from(figures.village) + has_house * u64::from(figures.meeting_house);
            let market = has_house * u64::from(setting.rules.market.on) * MARKET;
            (
                Some(village.faction),
                HORIZON * income + food(village_harvest(board, place)) + VILLAGE + market,
            )
        });
        [(holding.owner, land)].into_iter().chain(fort).chain(villages)
    }

    /// All that each faction has.
    pub fn fortunes(&self, world: &World) -> IndexVec<FactionId, i64> {
        let (board, setting) = (world.board(), world.setting());
        let fortune = |(faction, realm): (FactionId, &Realm)| {
            let has_won = board
                .conclusion
                .iter()
                .any(|end| end.winners.contains(setting.factions.key(faction)));
            (realm.treasury
                + COUNT * u64::from(board.progress[faction].held)
                + u64::from(has_won) * VICTORY)
                .cast_signed()
        };
        let mut fortunes = IndexVec::from_iter(world.realms.iter_enumerated().map(fortune));
        for army in world.armies() {
            // An army that has eaten its rations is about to shrink.
            let eaten = u64::from(setting.full_rations().saturating_sub(army.rations));
            let soldiers = power(army, setting) / POWER_PER_GOLD * (1_000 - eaten.min(250)) / 1_000;
            let baggage = army.members().filter(|&(unit, _)| setting.units[unit].is_baggage());
            let baggage: u64 =
                baggage.map(|(unit, count)| count * u64::from(setting.units[unit].cost)).sum();
            fortunes[army.faction] += (soldiers + baggage).cast_signed();
        }
        for (place, holding) in board.places.iter_enumerated() {
            let militia = u64::from(world.locals[place].defence)
                * u64::from(setting.rules.economy.defence_cost);
            // A fort under siege is half lost, and so is whoever is in it.
            if let Some(holder) = holding.fort.filter(|_| world.is_besieged(place)) {
                let garrison: u64 = world
                    .armies_at(place)
                    .filter(|army| army.inside)
                    .map(|army| power(army, setting))
                    .sum();
                let all: u64 = self.at(board, place).map(|(_, worth)| worth).sum();
                fortunes[holder] -= (all + garrison / POWER_PER_GOLD).cast_signed() / 2;
            }
            for (holder, worth) in self.at(board, place).chain([(holding.owner, militia)]) {
                if let Some(holder) = holder {
                    fortunes[holder] += worth.cast_signed();
                }
            }
        }
        fortunes
    }
}

//! What a step costs: the three policies of H1 to H5, W1 and S1 to S3.

use super::{
    mover::{Gait, Mover},
    reasons::Obstacle,
};
use crate::model::{Board, Border, Feature, Ground, PlaceId, Pricing, Setting, Trait};

impl Mover {
    pub(super) fn price(&self, board: &Board, from: PlaceId, border: Border, gait: Gait) -> i32 {
        let (setting, rules) = (&*board.setting, &board.setting.rules);
        // H10: a sailing army pays nothing for the sea.
        let ashore =
            |place, cost| if gait == Gait::Sail && setting.terrain(place).sea { 0 } else { cost };
        let half =
            |place| ashore(place, self.half_step(board, place, border.features.has(Feature::Road)));
        let step = match rules.pricing {
            Pricing::HalfSteps => half(from) + half(border.to),
            Pricing::Entered => ashore(border.to, entering(setting, border)),
            Pricing::Left => {
                ashore(from, leaving(setting, from, border)) + slope(setting, from, border.to)
            }
        };
        step + if self.must_wade(board, from, border) { rules.ford.into() } else { 0 }
    }

    /// No step costs it less, unless this is 0.
    pub(super) fn least_price(&self, setting: &Setting, gaits: &[Gait]) -> i32 {
        if setting.rules.pricing != Pricing::Entered || gaits.contains(&Gait::Sail) {
            return 0;
        }
        let terrains = setting.map.terrains.iter().map(|&terrain| &setting.terrains[terrain]);
        let open = terrains.filter(|terrain| self.enter(terrain) != Err(Obstacle::Sea));
        open.flat_map(|terrain| terrain.pass.into_iter().chain([terrain.cost]))
            .min()
            .map_or(0, |cost| cost.get().into())
    }

    fn half_step(&self, board: &Board, place: PlaceId, by_road: bool) -> i32 {
        let (terrain, figures) = (board.setting.terrain(place), &board.setting.rules.half_step);
        let when = |applies: bool, figure: u8| if applies { i32::from(figure) } else { 0 };
        let in_enemy_land = self.is_wary && board.ground(self.faction, place) == Ground::Enemy;
        if self.shared.has(Trait::Flying) {
            return i32::from(terrain.flying.get()) + when(in_enemy_land, figures.enemy_flying);
        }
        let surcharge =
            if self.shared.has(Trait::Stealthy) { figures.enemy_stealthy } else { figures.enemy };
        let at_home = terrain.survival.is_some_and(|survival| self.shared.has(survival));
        let base = i32::from(terrain.cost.get());
        let changed =
            base + when(in_enemy_land, surcharge) + when(board.places[place].snow, figures.snow)
                - when(by_road, figures.road)
                - when(at_home, figures.survival);
        // The floor limits discounts. It doesn't raise a terrain that a scenario made cheaper
        // still.
        changed.max(base.min(figures.floor.get().into()))
    }
}

/// W1: the price of the place entered.
fn entering(setting: &Setting, border: Border) -> i32 {
    let terrain = setting.terrain(border.to);
    terrain.pass.filter(|_| border.features.has(Feature::Pass)).unwrap_or(terrain.cost).get().into()
}

/// S1, S2: the price of the place left, or of the road or rail.
fn leaving(setting: &Setting, from: PlaceId, border: Border) -> i32 {
    let lines = [(Feature::Road, setting.rules.road), (Feature::Rail, setting.rules.rail)];
    let by_line = lines
        .into_iter()
        .filter(|&(line, _)| border.features.has(line))
        .map(|(_, cost)| cost.get())
        .min();
    by_line.map_or(setting.terrain(from).cost.get().into(), i32::from)
}

/// S3: what a climb adds, or a descent takes off.
pub(crate) fn slope(setting: &Setting, from: PlaceId, to: PlaceId) -> i32 {
    let climb =
        i32::from(setting.map.places[to].elevation) - i32::from(setting.map.places[from].elevation);
    climb * i32::from(if climb > 0 { setting.rules.uphill } else { setting.rules.downhill })
}

/// The most that going down from a place to level 0 could give back. No step lowers the points
/// spent minus this (S5), so a search ordered by that difference is right even though steps can
/// cost less than nothing.
pub(super) fn head_start(setting: &Setting, place: PlaceId) -> i32 {
    match setting.rules.pricing {
        Pricing::Left => {
            i32::from(setting.map.places[place].elevation) * i32::from(setting.rules.downhill)
        }
        Pricing::HalfSteps | Pricing::Entered => 0,
    }
}

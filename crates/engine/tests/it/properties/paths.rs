//! `reach` agrees with `check`, and with trying every path at the rulebook's prices.

use std::collections::BTreeMap;

use turnpike_engine::{
    model::{Army, Border, Feature, Ground, PlaceId, Pricing, Trait},
    rules::Planner,
    text::Receipt,
    view::View,
};

use super::{campaign::Played, for_all_turns};
use Trait::*;

#[test]
fn check_accepts_what_reach_offers_at_that_cost_and_nothing_else() {
    for_all_turns(25, |Played { before, .. }| {
        for army in before.armies() {
            let view = View::of(before, army.faction);
            let reach = Planner::new(&view, army).reach();
            for place in before.setting().map.places.ids() {
                let receipt = Receipt::for_orders(
                    &view,
                    &format!("{} move to {}", army.id, before.setting().place_key(place)),
                );
                assert_eq!(
                    receipt.accepted.first().and_then(|order| order.cost),
                    reach.get(&place).copied()
                );
                assert_eq!(receipt.refused.is_empty(), reach.contains_key(&place));
            }
        }
    });
}

#[test]
fn the_search_agrees_with_brute_force() {
    for_all_turns(60, |Played { before, .. }| {
        for army in before.armies() {
            let view = View::of(before, army.faction);
            let planner = Planner::new(&view, army);
            if planner.can_move().is_ok() {
                assert_eq!(planner.reach(), Rulebook { view: &view, army }.reach(), "{}", army.id);
            }
        }
    });
}

/// Sections G, H and S, W1 and W2, with their figures written out, sharing no movement code with
/// the engine.
struct Rulebook<'a> {
    view: &'a View<'a>,
    army: &'a Army,
}

impl Rulebook<'_> {
    fn reach(&self) -> BTreeMap<PlaceId, i32> {
        let mut costs = BTreeMap::new();
        self.wander(&mut vec![(self.army.at, 0)], 0, false, &mut costs);
        if self.leader_has(Sailing)
            && !self.is_fleet()
            && !self.view.setting().terrain(self.army.at).sea
        {
            self.wander(&mut vec![(self.army.at, 0)], 0, true, &mut costs);
        }
        for &border in self.view.setting().map.borders(self.army.at) {
            if let Some(cost) = self.step(self.army.at, border, false)
                && self.view.setting().rules.one_step_always
            {
                costs.entry(border.to).or_insert(cost);
            }
        }
        costs.remove(&self.army.at);
        costs
    }

    /// `trail` has each place so far, with how many sea places in a row had been sailed over on
    /// reaching it.
    fn wander(
        &self,
        trail: &mut Vec<(PlaceId, u8)>,
        spent: i32,
        sailing: bool,
        costs: &mut BTreeMap<PlaceId, i32>,
    ) {
        let (setting, &(here, at_sea)) = (self.view.setting(), trail.last().unwrap());
        if at_sea == 0 {
            costs.entry(here).and_modify(|cost| *cost = spent.min(*cost)).or_insert(spent);
            let has_landed = self.is_fleet() && !setting.terrain(here).sea;
            if trail.len() > 1 && (has_landed || self.is_barred(here)) {
                return;
            }
        }
        for &border in setting.map.borders(here) {
            let next =
                (border.to, if sailing && setting.terrain(border.to).sea { at_sea + 1 } else { 0 });
            let Some(total) = self.step(here, border, sailing).map(|cost| spent + cost) else {
                continue;
            };
            // Going on from a dearer arrival would take too long on hexes, and there it can't pay.
            let is_dearer = setting.map.grid.is_some()
                && costs.get(&border.to).is_some_and(|&cost| cost <= total);
            if total <= self.army.allowance(setting)
                && !is_dearer
                && next.1 <= 2
                && !trail.contains(&next)
            {
                trail.push(next);
                self.wander(trail, total, sailing, costs);
                trail.pop();
            }
        }
    }

    fn is_barred(&self, place: PlaceId) -> bool {
        let mut others = self.view.sightings().filter(|seen| seen.at == place && !seen.inside);
        !self.each_has(&[Stealthy])
            && !self.each_has(&[Flying])
            && others.any(|seen| {
                !self.view.is_friend(seen.faction)
                    && !seen.is_party
                    && 10 * seen.numbers >= self.army.numbers()
            })
    }

    /// The cost, if the step is legal.
    fn step(&self, from: PlaceId, Border { to, features }: Border, sailing: bool) -> Option<i32> {
        let (setting, heats) =
            (self.view.setting(), [from, to].map(|place| self.view.board.places[place].heat));
        let granted = self.leader_has(GrantsWaterBreathing);
        let may_enter = match setting.terrain(to).sea {
            _ if setting.terrain(to).impassable => false,
            sea if self.is_fleet() => {
                sea || setting.terrain(from).sea || features.has(Feature::River)
            }
            true => sailing || granted || self.each_has(&[Amphibious, PoorAmphibian, Aquatic]),
            false => !self.members().any(|has| has(Aquatic)),
        };
        let swims = granted
            || self.each_has(&[Flying, Floating, Swimming, Amphibious, PoorAmphibian, Aquatic]);
        let dry_shod = swims
            || self.is_fleet()
            || features.has(Feature::Bridge)
            || heats.iter().all(|&heat| heat <= -1);
        let wades = features.has(Feature::River) && !dry_shod;
        let climbs = self.each_has(&[Flying, Floating, MountainSurvival])
            || heats.iter().all(|&heat| heat >= 1);
        let closed = features.has(Feature::Impassable)
            || (wades && !features.has(Feature::Ford))
            || (features.has(Feature::Pass) && !climbs);

        let paid = |place, cost| if sailing && setting.terrain(place).sea { 0 } else { cost };
        let terrain = |place| i32::from(setting.terrain(place).cost.get());
        let half = |place| paid(place, self.half_step(place, features.has(Feature::Road)));
        let climb =
            i32::from(setting.map.places[to].elevation - setting.map.places[from].elevation);
        let by_line = features.has(Feature::Road) || features.has(Feature::Rail);
        let cost = match setting.rules.pricing {
            Pricing::HalfSteps => half(from) + half(to),
            Pricing::Entered => paid(to, terrain(to)),
            Pricing::Left => {
                paid(from, if by_line { 1 } else { terrain(from) })
                    + climb * i32::from(setting.rules.uphill)
            }
        };
        (may_enter && !closed).then_some(cost + i32::from(wades))
    }

    fn half_step(&self, place: PlaceId, road: bool) -> i32 {
        let enemy = i32::from(self.view.board.ground(self.army.faction, place) == Ground::Enemy);
        let (walking, flying, survival) = match &**self.view.setting().terrain_key(place) {
            "plains" => (3, 3, None),
            "sea" => (5, 3, None),
            "forest" => (5, 3, Some(ForestSurvival)),
            "waste" => (5, 3, Some(WasteSurvival)),
            "mountain" => (6, 3, Some(MountainSurvival)),
            "cave-forest" => (6, 5, Some(ForestSurvival)),
            "swamp" => (7, 3, Some(SwampSurvival)),
            other => panic!("no price for {other}"),
        };
        if self.each_has(&[Flying]) {
            return flying + enemy;
        }
        let surcharge = if self.each_has(&[Stealthy]) { 3 } else { 4 };
        let discounts = i32::from(road) + i32::from(self.each_has(survival.as_slice()));
        (walking + surcharge * enemy + i32::from(self.view.board.places[place].snow)
            - 2 * discounts)
            .max(2)
    }

    /// For each member, a test of its traits.
    fn members(&self) -> impl Iterator<Item = impl Fn(Trait) -> bool> {
        let units =
            self.army.commander.into_iter().chain(self.army.squads.iter().map(|squad| squad.unit));
        units.map(move |unit| move |wanted| self.view.setting().units[unit].traits.has(wanted))
    }

    fn is_fleet(&self) -> bool {
        self.members().any(|has| has(Vessel) || has(Barge))
    }

    fn each_has(&self, any_of: &[Trait]) -> bool {
        self.members().all(|has| any_of.iter().copied().any(has))
    }

    fn leader_has(&self, wanted: Trait) -> bool {
        self.army.commander.is_some_and(|unit| self.view.setting().units[unit].traits.has(wanted))
    }
}

//! P5: how a faction's armies will be fed, as far as it knows.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{
    eats,
    feeding::{Feeding, FoodSource, Keeper},
    harvest,
    lines::Reached,
};
use crate::{
    model::{Army, Key, PlaceId, Stores},
    view::{Sighting, View},
};

/// How many turns ahead it looks.
pub const FORECAST_TURNS: u8 = 6;

/// For an army that stays where this turn leaves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Forecast {
    pub army: Key,
    pub at: Key,
    /// The percentage of it that the land feeds.
    pub forage: u8,
    /// The place of the nearest store, fleet or wagon train that it draws on.
    pub source: Option<Key>,
    /// For how many turns, counting this one, all of it has something to eat. None if that is six
    /// or more.
    pub turns: Option<u8>,
}

impl Forecast {
    /// `own` are the faction's armies as its orders leave them. Everybody else is taken to stay
    /// put, and no ally's store is counted on.
    pub fn all(view: &View, own: &[Army], stores: &Stores) -> Vec<Self> {
        let (board, setting) = (view.board, view.setting());
        let mut forecasts = vec![None; own.len()];
        let Some(mut feeding) = known_feeding(view, own, stores) else { return Vec::new() };
        for turn in 0..FORECAST_TURNS {
            feeding.serve();
            for eater in feeding.eaters.iter().filter(|eater| eater.army < own.len()) {
                let forecast = forecasts[eater.army].get_or_insert_with(|| Self {
                    army: own[eater.army].id.clone(),
                    at: setting.place_key(own[eater.army].at),
                    forage: (eater.foraged / 10) as u8,
                    source: eater
                        .fed_by
                        .map(|source| setting.place_key(feeding.sources[source].at.place)),
                    turns: None,
                });
                forecast.turns = forecast.turns.or((eater.unfed > 0).then_some(turn));
            }
            for source in feeding.sources.iter_mut().filter(|source| !source.is_shut_in) {
                if let Keeper::Store(depot) = &source.keeper {
                    source.food = source
                        .food
                        .max(depot.most_food(setting).min(source.food + harvest(board, depot)));
                }
            }
        }
        forecasts.into_iter().flatten().collect()
    }
}

/// Each place that the faction's stores and carriers can feed an army in, with the lowest cost of a
/// line.
pub fn reach_of_supply(view: &View) -> BTreeMap<PlaceId, i32> {
    let mut costs = BTreeMap::new();
    let Some((feeding, faction)) = known_feeding(view, view.armies, &view.stores).zip(view.faction)
    else {
        return costs;
    };
    let has_food = |source: &&FoodSource| match &source.keeper {
        Keeper::Store(depot) => source.food > 0 || harvest(view.board, depot) > 0,
        Keeper::Army(_) => true,
    };
    for source in feeding.sources.iter().filter(|source| !source.is_shut_in).filter(has_food) {
        for Reached { place, cost, .. } in feeding.lines.from(source.at, faction) {
            costs
                .entry(place)
                .and_modify(|least: &mut i32| *least = cost.min(*least))
                .or_insert(cost);
        }
    }
    costs
}

fn known_feeding<'v>(view: &View<'v>, own: &[Army], stores: &Stores) -> Option<Feeding<'v>> {
    view.faction.filter(|&faction| eats(view.board, faction))?;
    // An enemy that an army is sent against is taken to be beaten, since otherwise that army won't
    // be there to eat.
    let in_the_field = own.iter().filter(|army| army.is_in_the_field());
    let held = HashSet::from_iter(in_the_field.map(|army| (army.at, army.spot)));
    let is_attacked = |seen: &Sighting| {
        !seen.inside && !view.is_friend(seen.faction) && held.contains(&(seen.at, seen.spot))
    };
    let others = view.sightings().filter(|seen| !is_attacked(seen));
    let others =
        Vec::from_iter(others.map(|seen| Army { avoiding: seen.is_party, ..seen.guess() }));
    let armies = Vec::from_iter(own.iter().chain(&others));
    Some(Feeding::new(view.board, &armies, stores, |army| !army.avoiding))
}

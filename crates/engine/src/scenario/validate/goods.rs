//! The wares of a scenario, and the goods in its stores and holds.

use std::collections::BTreeSet;

use super::audit::Audit;
use crate::{
    model::{
        Board, Catalog, Depot, Good, Goods, Key, Keyed, LARGEST_CARGO, Rules, Setting, Stores,
        Unit, UnitId,
    },
    scenario::Scenario,
    words::{fold, unknown},
};

const MOST_WARES: usize = 20;

/// Those that the terrains give, and any others that the rules list.
pub(super) fn wares(rules: &Rules, units: &Catalog<UnitId, Unit>, audit: &mut Audit) -> Vec<Key> {
    let named = rules
        .terrain
        .values()
        .filter_map(|terrain| terrain.ware.as_ref())
        .chain(&rules.market.wares);
    let wares =
        BTreeSet::from_iter(named.filter(|_| rules.market.on).map(|ware| Key::from(fold(ware))));
    let path = ["rules", "market", "wares"];
    audit.size(&path, wares.len(), MOST_WARES);
    for ware in wares.iter().take(MOST_WARES) {
        audit.word(&path, ware);
        if ["food", "cargo", "troops", "all"].contains(&&**ware) || units.find(ware).is_some() {
            audit.fault(
                &path,
                format!("`{ware}` means something else in an order, so it can't be a ware"),
            );
        }
    }
    wares.into_iter().take(MOST_WARES).collect()
}

pub(super) fn goods(
    path: &[&str],
    plain: u64,
    named: &Keyed<u64>,
    setting: &Setting,
    audit: &mut Audit,
) -> Goods {
    let mut goods = Goods::of(Good::PLAIN, plain);
    for (kind, &amount) in named.iter() {
        match setting.good_named(kind) {
            Some(good) => goods.add(good, amount),
            None => audit.fault(
                path,
                unknown(
                    "kind of goods",
                    kind,
                    Vec::from_iter(setting.goods().map(|good| setting.good_key(good))).into_iter(),
                ),
            ),
        }
    }
    if !named.is_empty() && goods.total() > LARGEST_CARGO {
        audit.fault(path, format!("these come to more than the limit of {LARGEST_CARGO}"));
    }
    goods
}

/// P2: a store that the file says nothing of starts full of food.
pub(super) fn stores(scenario: &Scenario, board: &Board, audit: &mut Audit) -> Stores {
    let (setting, mut stores) = (&*board.setting, Stores::new());
    let mut read = |path: [&str; 3], depot: Depot, plain, named: &Option<Keyed<u64>>| {
        let mut store =
            goods(&path, plain, named.as_ref().unwrap_or(&Keyed::default()), setting, audit);
        if named.is_none() && setting.rules.supply.on {
            store.add(Good::FOOD, depot.most_food(setting));
        }
        if setting.has_goods() || !store.is_empty() {
            stores.insert(depot, store);
        }
    };
    for (id, spec) in scenario.villages.iter() {
        read(["villages", id, "goods"], Depot::Village(id.clone()), spec.cargo, &spec.goods);
    }
    for (key, spec) in scenario.places.iter().filter(|(_, spec)| spec.fort.is_some()) {
        if let Some(place) = setting.map.places.find(key) {
            read(["places", key, "goods"], Depot::Fort(place), 0, &spec.goods);
        }
    }
    for (key, _) in
        scenario.places.iter().filter(|(_, spec)| spec.fort.is_none() && spec.goods.is_some())
    {
        audit
            .object(&["places", key, "goods"], "this is a fort's store, and the place has no fort");
    }
    stores
}

//! The `villages` and `routes` tables.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use super::{audit::Audit, factions::claim_id};
use crate::{
    model::{
        Board, Catalog, FactionId, Key, Keyed, LARGEST_CARGO, MOST_ROUTES, MOST_VILLAGES, Muster,
        Route, Series, Setting, Side, Village, WaterFault, Waters, village_side,
    },
    scenario::tables::{RouteSpec, VillageSpec},
    text::water_fault,
    words::{excerpt, fold, unknown},
};

/// Routes without `sides`, each of which costs a search.
const MOST_UNCHARTED: usize = 5_000;

index_vec::define_index_type! { struct VillageId = u32; }

type Musters = IndexVec<FactionId, Muster>;

/// Sorted by id.
pub(super) fn villages(
    table: &Keyed<VillageSpec>,
    setting: &Setting,
    musters: &mut Musters,
    audit: &mut Audit,
) -> Vec<Village> {
    audit.table(&["villages"], table, MOST_VILLAGES);
    let mut villages = Vec::new();
    for (id, spec) in table.iter().take(MOST_VILLAGES) {
        audit.word(&["villages", id], id);
        // Anybody may have captured it.
        claim_id(id, Series::Village, None, setting, musters, audit);
        villages.extend(village(id, spec, setting, audit));
    }
    villages.sort_by(|a, b| a.id.cmp(&b.id));
    villages
}

pub(super) fn village(
    id: &Key,
    spec: &VillageSpec,
    setting: &Setting,
    audit: &mut Audit,
) -> Option<Village> {
    let path = |field| ["villages", id, field];
    if let Some(name) = &spec.name {
        audit.name(&path("name"), name);
    }
    if spec.cargo > LARGEST_CARGO {
        audit.fault(&path("cargo"), format!("a village stores at most {LARGEST_CARGO} cargo"));
    }
    let faction = audit.find(&path("faction"), "faction", &setting.factions, &spec.faction);
    let at = audit.find(&path("at"), "place", &setting.map.places, &spec.at)?;
    if setting.terrain(at).sea {
        audit.object(
            &path("at"),
            format!(
                "{} is {}, and a village stands on land",
                setting.map.label(at),
                setting.terrain_key(at)
            ),
        );
    }
    let side = village_side(setting, at, spec.side)
        .map_err(|fault| audit.fault(&path("side"), water_fault(&fault)))
        .ok()?;
    let name = spec.name.clone().unwrap_or_else(|| capitalised(id));
    let ware = spec.ware.as_ref().filter(|_| setting.rules.market.on).and_then(|key| {
        let wares = || setting.wares.iter().map(|ware| &**ware);
        let ware = setting.good_named(key).filter(|good| good.is_ware());
        ware.ok_or_else(|| audit.fault(&path("ware"), unknown("ware", key, wares()))).ok()
    });
    let VillageSpec { meeting_house, growing, .. } = *spec;
    Some(Village {
        meeting_house,
        growing,
        ware,
        ..Village::new(id.clone(), name, faction?, at, side)
    })
}

fn capitalised(id: &str) -> String {
    let mut letters = id.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// `listed` has every village's id, so that one with a fault of its own isn't also called missing.
pub(super) fn routes(
    table: &Keyed<RouteSpec>,
    listed: &Keyed<VillageSpec>,
    board: &Board,
    musters: &mut Musters,
    audit: &mut Audit,
) -> Vec<Route> {
    if let Some(reason) = too_many(table) {
        audit.fault(&["routes"], reason);
        return Vec::new();
    }
    audit.table(&["routes"], table, usize::MAX);
    let Some(waters) = Waters::of(&board.setting) else {
        if !table.is_empty() {
            audit.fault(&["routes"], "a route runs along hex sides, and this map has none");
        }
        return Vec::new();
    };
    let villages: Catalog<VillageId, _> =
        listed.iter().map(|(id, _)| (id.clone(), board.village(id))).collect();
    let mut routes = Vec::new();
    for (id, spec) in table.iter() {
        if audit.is_full() {
            break;
        }
        audit.word(&["routes", id], id);
        let faction = audit.find(
            &["routes", id, "faction"],
            "faction",
            &board.setting.factions,
            &spec.faction,
        );
        let [from, to] = [("from", &spec.from), ("to", &spec.to)].map(|(field, key)| {
            audit
                .find(&["routes", id, field], "village", &villages, key)
                .and_then(|found| villages[found])
        });
        let (Some(faction), Some(from), Some(to)) = (faction, from, to) else { continue };
        claim_id(id, Series::Route, Some(faction), &board.setting, musters, audit);
        match chain(spec, from, to, waters) {
            Ok(sides) => {
                let (from, to, replaces) = (from.id.clone(), to.id.clone(), spec.replaces.clone());
                routes.push(Route {
                    id: id.clone(),
                    faction,
                    from,
                    to,
                    sides,
                    status: spec.status,
                    replaces,
                });
            }
            Err(fault) => audit.fault(&["routes", id], water_fault(&fault)),
        }
    }
    routes
}

fn too_many(table: &Keyed<RouteSpec>) -> Option<String> {
    if table.iter().filter(|(_, spec)| spec.sides.is_empty()).count() > MOST_UNCHARTED {
        return Some(format!("at most {MOST_UNCHARTED} routes can leave out their `sides`"));
    }
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    table.iter().for_each(|(_, spec)| *counts.entry(fold(&spec.faction)).or_default() += 1);
    let (faction, count) = counts.into_iter().find(|&(_, count)| count > MOST_ROUTES)?;
    Some(format!(
        "`{}` has {count} routes, and the limit is {MOST_ROUTES} for each faction",
        excerpt(&faction)
    ))
}

fn chain(
    spec: &RouteSpec,
    from: &Village,
    to: &Village,
    waters: Waters,
) -> Result<Vec<Side>, WaterFault> {
    if spec.sides.is_empty() || from.id == to.id {
        return waters.route(from, to, &[]);
    }
    let mut sides =
        spec.sides.iter().map(|side| waters.find(side)).collect::<Result<Vec<_>, _>>()?;
    // A route runs both ways, so its sides may be listed either way.
    if sides.first() != from.side.as_ref() && sides.last() == from.side.as_ref() {
        sides.reverse();
    }
    waters.check_chain(from, to, &sides).map(|()| sides)
}

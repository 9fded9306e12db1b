//! The `seasons`, `victory` and `result` tables, and each faction's own affairs.

use index_vec::IndexVec;

use super::{audit::Audit, waterways::village};
use crate::{
    model::{
        Despatch, FactionId, FactionStatus, Holding, Key, LARGEST_TREASURY, PlaceId, Progress,
        Realm, Recollection, Setting, Victory,
    },
    scenario::{
        Scenario,
        tables::{DespatchSpec, FactionSpec, SeenSpec},
    },
};

const MOST_SEASONS: usize = 100;
const HOTTEST_SEASON: u8 = 20;
const MOST_TO_HOLD: usize = 1_000;

pub(super) fn check(scenario: &Scenario, setting: &Setting, audit: &mut Audit) {
    audit.size(&["seasons"], scenario.seasons.len(), MOST_SEASONS);
    for (index, season) in scenario.seasons.iter().enumerate() {
        let index = index.to_string();
        audit.name(&["seasons", &index, "name"], &season.name);
        if season.heat.unsigned_abs() > HOTTEST_SEASON {
            audit.object(
                &["seasons", &index, "heat"],
                format!("this is from -{HOTTEST_SEASON} to {HOTTEST_SEASON}"),
            );
        }
    }

    check_victory(&["victory"], &scenario.victory, setting, audit);
    for (id, faction) in scenario.factions.iter() {
        check_victory(&["factions", id, "victory"], &faction.victory, setting, audit);
    }
    for winner in scenario.result.iter().flat_map(|result| &result.winners) {
        audit.find(&["result", "winners"], "faction", &setting.factions, winner);
    }
    let economy = &setting.rules.economy;
    for (key, unit) in
        [("usual_commander", &economy.usual_commander), ("usual_troops", &economy.usual_troops)]
    {
        audit.find(&["rules", "economy", key], "unit type", &setting.units, unit);
    }
}

fn check_victory(path: &[&str], victory: &Victory, setting: &Setting, audit: &mut Audit) {
    let under = |key| [path, &[key]].concat();
    audit.size(&under("hold"), victory.hold.len(), MOST_TO_HOLD);
    let mut listed = std::collections::BTreeSet::new();
    for key in victory.hold.iter().take(MOST_TO_HOLD) {
        if audit
            .find(&under("hold"), "place", &setting.map.places, key)
            .is_some_and(|place| !listed.insert(place))
        {
            audit.object(&under("hold"), format!("`{key}` is listed twice"));
        }
    }
    if victory.hold_count.is_some_and(|count| !(1..=victory.hold.len()).contains(&count)) {
        audit.object(
            &under("hold_count"),
            format!("this is from 1 to the {} places in `hold`", victory.hold.len()),
        );
    }
    if victory.share.is_some_and(|share| !(1..=100).contains(&share)) {
        audit.object(&under("share"), "this is a percentage from 1 to 100");
    }
    if victory.trade.is_some_and(|gold| gold == 0 || !setting.rules.market.on) {
        audit.object(
            &under("trade"),
            "this is an amount of gold from 1 up, and needs `rules.market.on`",
        );
    }
}

pub(super) fn realms(
    scenario: &Scenario,
    setting: &Setting,
    audit: &mut Audit,
) -> (IndexVec<FactionId, FactionStatus>, IndexVec<FactionId, Realm>) {
    let mut specs: Vec<_> = scenario.factions.iter().collect();
    specs.sort_by_key(|&(id, _)| id);
    specs.into_iter().map(|(id, spec)| (spec.status, realm(id, spec, setting, audit))).unzip()
}

pub(super) fn progress(scenario: &Scenario, audit: &mut Audit) -> IndexVec<FactionId, Progress> {
    let mut specs: Vec<_> = scenario.factions.iter().collect();
    specs.sort_by_key(|&(id, _)| id);
    for (id, _) in specs.iter().filter(|(_, spec)| spec.sales > LARGEST_TREASURY) {
        audit.fault(&["factions", id, "sales"], format!("this is at most {LARGEST_TREASURY}"));
    }
    specs.into_iter().map(|(_, spec)| Progress { held: spec.held, sales: spec.sales }).collect()
}

fn realm(id: &Key, spec: &FactionSpec, setting: &Setting, audit: &mut Audit) -> Realm {
    if spec.treasury > LARGEST_TREASURY {
        audit.fault(&["factions", id, "treasury"], format!("this is at most {LARGEST_TREASURY}"));
    }
    let offers = spec.offers.iter().filter_map(|other| {
        audit.find(&["factions", id, "offers"], "faction", &setting.factions, other)
    });
    let mut offers: Vec<_> = offers.filter(|&other| setting.factions.key(other) != id).collect();
    offers.sort_unstable();
    offers.dedup();
    let memory = spec.explored.iter().filter_map(|(place, seen)| {
        recollection(&["factions", id, "explored", place], place, seen, setting, audit)
    });
    let memory = memory.collect();
    let despatches =
        spec.despatches.iter().filter_map(|(label, DespatchSpec { to, written, at })| {
            let path = ["factions", id, "despatches", label];
            audit.word(&path, label);
            let to = audit.find(&path, "faction", &setting.factions, to);
            let at = audit.find(&path, "place", &setting.map.places, at);
            Some(Despatch { id: label.clone(), to: to?, written: *written, at: at? })
        });
    Realm { treasury: spec.treasury, offers, memory, despatches: despatches.collect() }
}

fn recollection(
    path: &[&str],
    place: &Key,
    seen: &SeenSpec,
    setting: &Setting,
    audit: &mut Audit,
) -> Option<(PlaceId, Recollection)> {
    let [owner, fort] = [&seen.owner, &seen.fort]
        .map(|key| audit.find(path, "faction", &setting.factions, key.as_ref()?));
    let place = audit.find(path, "place", &setting.map.places, place)?;
    let villages = seen.villages.iter().filter_map(|(id, spec)| village(id, spec, setting, audit));
    let villages = villages.filter(|village| village.at == place).collect();
    Some((
        place,
        Recollection {
            turn: seen.turn,
            holding: Holding { owner, fort, heat: seen.heat, snow: seen.snow },
            villages,
        },
    ))
}

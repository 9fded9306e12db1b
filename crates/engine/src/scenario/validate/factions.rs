//! The `factions` table.

use index_vec::IndexVec;

use super::audit::Audit;
use crate::{
    model::{
        Catalog, Faction, FactionId, Key, Keyed, LAST_MUSTERED, Muster, Series, Setting, Unit,
        UnitId,
    },
    scenario::tables::FactionSpec,
};

const MOST_FACTIONS: usize = 5_000;
/// Leaves room in an army's id for the faction's and a count (V2).
const LONGEST_ID: usize = 28;

type Allies = IndexVec<FactionId, Vec<FactionId>>;

pub(super) fn read(
    table: &Keyed<FactionSpec>,
    units: &Catalog<UnitId, Unit>,
    audit: &mut Audit,
) -> (Catalog<FactionId, Faction>, Allies, IndexVec<FactionId, Muster>) {
    audit.table(&["factions"], table, MOST_FACTIONS);
    let specs: Catalog<FactionId, _> =
        table.iter().map(|(key, spec)| (key.clone(), spec)).collect();
    let factions = specs.map(|_, key, spec| {
        audit.word(&["factions", key], key);
        if key.chars().count() > LONGEST_ID {
            audit.fault(
                &["factions", key],
                format!("a faction's id has at most {LONGEST_ID} characters"),
            );
        }
        if let Some(name) = &spec.name {
            audit.name(&["factions", key, "name"], name);
        }
        if spec.colour.as_deref().is_some_and(|colour| !is_colour(colour)) {
            audit.fault(
                &["factions", key, "colour"],
                "write a colour as `#` and six hex digits, such as `#c0392b`",
            );
        }
        let counts =
            [("mustered", spec.mustered), ("founded", spec.founded), ("proposed", spec.proposed)];
        for (field, _) in counts.into_iter().filter(|&(_, count)| count > LAST_MUSTERED) {
            audit.fault(&["factions", key, field], format!("this is at most {LAST_MUSTERED}"));
        }
        let name = spec.name.clone().unwrap_or_else(|| key.to_string());
        let unit =
            |unit: &Key| audit.find(&["factions", key, "recruits"], "unit type", units, unit);
        let recruits = spec.recruits.as_ref().map(|own| {
            Vec::from_iter(std::collections::BTreeSet::from_iter(own.iter().filter_map(unit)))
        });
        Faction { name, colour: spec.colour.clone(), independent: spec.independent, recruits }
    });
    let musters = specs
        .iter()
        .map(|(_, spec)| Muster([spec.mustered, spec.founded, spec.proposed]))
        .collect();
    (factions, allies(&specs, audit), musters)
}

fn allies(specs: &Catalog<FactionId, &FactionSpec>, audit: &mut Audit) -> Allies {
    let mut allies = Allies::new();
    for (id, spec) in specs.iter() {
        let path = ["factions", specs.key(id), "allies"];
        let mut listed: Vec<_> = spec
            .allies
            .iter()
            .filter_map(|ally| audit.find(&path, "faction", specs, ally))
            .collect();
        listed.retain(|&ally| ally != id);
        listed.sort();
        listed.dedup();
        allies.push(listed);
    }
    for (id, listed) in allies.iter_enumerated() {
        for &ally in listed.iter().filter(|&&ally| allies[ally].binary_search(&id).is_err()) {
            let (own, other) = (specs.key(id), specs.key(ally));
            audit.fault(
                &["factions", own, "allies"],
                format!("alliances are mutual: `{other}` must list `{own}` too"),
            );
        }
    }
    allies
}

/// Keeps an id from being given out again. V2: skipping one that another faction's secret has would
/// give that away.
pub(super) fn claim_id(
    id: &Key,
    series: Series,
    secret_of: Option<FactionId>,
    setting: &Setting,
    musters: &mut IndexVec<FactionId, Muster>,
    audit: &mut Audit,
) {
    let Some((prefix, number)) = series.read(id) else { return };
    let Some(faction) = setting.factions.find(prefix) else { return };
    if secret_of.is_none_or(|owner| owner == faction) && number <= LAST_MUSTERED {
        let count = &mut musters[faction].0[series as usize];
        *count = number.max(*count);
    } else {
        let table = ["armies", "villages", "routes"][series as usize];
        audit.fault(
            &[table, id],
            format!("ids like this are given to `{prefix}`'s new {table}; choose another"),
        );
    }
}

fn is_colour(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
}

//! The `factions` table.

use index_vec::IndexVec;

use super::audit::Audit;
use crate::{
    model::{
        Catalog, Faction, FactionId, Few, Key, Keyed, LAST_MUSTERED, Muster, Series, Setting, Unit,
        UnitId,
    },
    scenario::{limits::LONGEST_FACTION_ID, tables::FactionSpec},
    words::fold,
};

use std::collections::{BTreeMap, BTreeSet};

const MOST_FACTIONS: usize = 5_000;
const LARGEST_TEAM: usize = 50;

type Allies = IndexVec<FactionId, Vec<FactionId>>;

pub(super) fn read(
    table: &Keyed<FactionSpec>,
    units: &Catalog<UnitId, Unit>,
    audit: &mut Audit,
) -> (Catalog<FactionId, Faction>, Allies, IndexVec<FactionId, Muster>) {
    audit.table(&["factions"], table, MOST_FACTIONS);
    let specs: Catalog<FactionId, _> =
        table.iter().map(|(key, spec)| (key.clone(), spec)).collect();
    let teams = teams(&specs, audit);
    let factions = specs.map(|id, key, spec| {
        audit.prose(&["factions", key, "briefing"], "a briefing", spec.briefing.as_deref());
        audit.word(&["factions", key], key);
        if key.chars().count() > LONGEST_FACTION_ID {
            audit.fault(
                &["factions", key],
                format!("a faction's id has at most {LONGEST_FACTION_ID} characters"),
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
        let recruits = spec
            .recruits
            .as_ref()
            .map(|own| Vec::from_iter(BTreeSet::from_iter(own.iter().filter_map(unit))));
        Faction {
            name,
            colour: spec.colour.clone(),
            independent: spec.independent,
            recruits,
            briefing: spec.briefing.clone(),
            victory: spec.victory.clone(),
            team: spec.team.clone(),
            members: spec
                .team
                .as_ref()
                .and_then(|team| teams.get(&fold(team)))
                .cloned()
                .unwrap_or_else(|| Few::from([id])),
            peace_until: spec.peace_until,
        }
    });
    let musters = specs
        .iter()
        .map(|(_, spec)| Muster([spec.mustered, spec.founded, spec.proposed]))
        .collect();
    let allies = with_teams(allies(&specs, audit), &factions);
    (factions, allies, musters)
}

/// The members of each, by its folded name.
fn teams(
    specs: &Catalog<FactionId, &FactionSpec>,
    audit: &mut Audit,
) -> BTreeMap<String, Few<FactionId>> {
    let mut teams = BTreeMap::<_, Few<_>>::new();
    for (id, team) in specs.iter().filter_map(|(id, spec)| Some((id, spec.team.as_ref()?))) {
        let (path, members) =
            (["factions", specs.key(id), "team"], teams.entry(fold(team)).or_default());
        audit.name(&path, team);
        match members.len() < LARGEST_TEAM {
            true => members.push(id),
            false => audit.fault(&path, format!("a team has at most {LARGEST_TEAM} factions")),
        }
    }
    teams
}

/// J2: team-mates are allies, and the ally of one is the ally of all.
fn with_teams(listed: Allies, factions: &Catalog<FactionId, Faction>) -> Allies {
    let allies_of = |(id, faction): (FactionId, &Faction)| {
        let theirs = faction.members.iter().flat_map(|&mate| &listed[mate]).chain([&id]);
        let teams = BTreeSet::from_iter(theirs.map(|&one| factions[one].members[0]));
        let all = BTreeSet::from_iter(teams.into_iter().flat_map(|team| &factions[team].members));
        all.into_iter().copied().filter(|&one| one != id).collect()
    };
    factions.iter().map(allies_of).collect()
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

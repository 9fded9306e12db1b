//! The rulings file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    battle_rulings::{OneOrMany, battle_rulings},
    document::{Document, Fault, Format},
    validate::{Audit, Source},
};
use crate::{
    model::{
        Catalog, Decision, FactionId, Fallback, Key, Keyed, RequestKind, Rulings, Series, Setting,
        Verdict, World,
    },
    text::water_fault,
    words::{fold, unknown},
};

/// The limit on bonuses, and on battle rulings and their losses together.
pub(super) const MOST_RULINGS: usize = 10_000;

index_vec::define_index_type! { struct ArmyId = u32; }

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RulingsFile {
    approve: Vec<Key>,
    reject: Vec<Key>,
    amend: Keyed<Vec<String>>,
    notes: Keyed<String>,
    automatic: Vec<RequestKind>,
    bonuses: Keyed<u16>,
    battles: Keyed<OneOrMany>,
    /// Those written in this turn, each under a label of the GM's choosing.
    despatches: Keyed<NewDespatch>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewDespatch {
    from: Key,
    to: Key,
}

pub fn load_rulings(bytes: &[u8], format: Format, world: &World) -> Result<Rulings, Vec<Fault>> {
    let document = Document::new(bytes, format).map_err(|fault| vec![fault])?;
    let file: RulingsFile = document.parse().map_err(|fault| vec![fault])?;
    let mut audit = Audit::new(Source::File);

    let mut rulings = Rulings {
        bonuses: bonuses(&file.bonuses, world, &mut audit),
        battles: battle_rulings(&file.battles, world.board(), &mut audit),
        despatches: despatches(&file.despatches, world.setting(), &mut audit),
        ..Rulings::default()
    };
    file.decide_routes(&mut rulings, world, &mut audit);
    audit.finish().map(|_| rulings).map_err(|faults| document.locate(faults))
}

impl RulingsFile {
    fn decide_routes(&self, rulings: &mut Rulings, world: &World, audit: &mut Audit) {
        for kind in &self.automatic {
            match kind {
                RequestKind::Route => rulings.terms.routes = Fallback::Automatic,
                RequestKind::Bonus => rulings.terms.bonuses = Fallback::Automatic,
            }
        }
        let approved = self.approve.iter().map(|id| ("approve", id, Verdict::Approve));
        let rejected = self.reject.iter().map(|id| ("reject", id, Verdict::Reject));
        let amended = self.amend.iter().map(|(id, via)| ("amend", id, Verdict::Via(via.clone())));
        let all: Vec<_> = approved.chain(rejected).chain(amended).collect();
        audit.size(&["approve"], all.len() + self.notes.0.len(), MOST_RULINGS);
        let mut notes: BTreeMap<_, _> =
            self.notes.iter().map(|(id, note)| (fold(id), note)).collect();
        let mut decided = BTreeMap::new();
        for (key, id, verdict) in all.into_iter().take(MOST_RULINGS) {
            if decided.insert(fold(id), key).is_some_and(|earlier| earlier != key) {
                audit.fault(&[key], format!("`{id}` has two rulings; keep one"));
            }
            let note =
                notes.remove(&fold(id)).inspect(|note| audit.name(&["notes", id], note)).cloned();
            match route_meant(id, &verdict, world) {
                Ok((faction, id)) => rulings.decide(faction, id, Decision { verdict, note }),
                Err(reason) => audit.fault(&[key], reason),
            }
        }
        for id in notes.keys() {
            audit.fault(
                &["notes", id],
                "a note goes with a route that is approved, rejected or amended",
            );
        }
    }
}

/// A route of the world's, or one that this turn's orders may propose, whose id `check` shows.
fn route_meant(
    typed: &Key,
    verdict: &Verdict,
    world: &World,
) -> Result<(FactionId, String), String> {
    if let Some(route) = world.routes().iter().find(|route| fold(&route.id) == fold(typed)) {
        if let Verdict::Via(sides) = verdict {
            route.steered(sides, world.board()).map_err(|fault| water_fault(&fault))?;
        }
        return Ok((route.faction, route.id.to_string()));
    }
    let factions = &world.setting().factions;
    let coming = Series::Route
        .read(typed)
        .and_then(|(faction, number)| Some((factions.find(faction)?, number)));
    let coming =
        coming.map(|(faction, number)| (faction, format!("{}-r{number}", factions.key(faction))));
    coming.ok_or_else(|| unknown("route", typed, world.routes().iter().map(|route| &*route.id)))
}

fn bonuses(table: &Keyed<u16>, world: &World, audit: &mut Audit) -> BTreeMap<Key, u16> {
    audit.table(&["bonuses"], table, MOST_RULINGS);
    let armies: Catalog<ArmyId, ()> =
        world.armies().iter().map(|army| (army.id.clone(), ())).collect();
    let bonus = |(id, &points): (&Key, _)| {
        let army = audit.find(&["bonuses", id], "army", &armies, id)?;
        Some((armies.key(army).clone(), points))
    };
    table.iter().filter_map(bonus).collect()
}

fn despatches(
    table: &Keyed<NewDespatch>,
    setting: &Setting,
    audit: &mut Audit,
) -> BTreeMap<Key, [FactionId; 2]> {
    audit.table(&["despatches"], table, MOST_RULINGS);
    if setting.rules.couriers == 0 && !table.is_empty() {
        audit.fault(
            &["despatches"],
            "this campaign has no couriers; `rules.couriers` gives it some",
        );
    }
    let despatch = |(label, NewDespatch { from, to }): (&Key, &NewDespatch)| {
        audit.word(&["despatches", label], label);
        let [from, to] = [from, to]
            .map(|end| audit.find(&["despatches", label], "faction", &setting.factions, end));
        Some((label.clone(), [from?, to?]))
    };
    table.iter().filter_map(despatch).collect()
}

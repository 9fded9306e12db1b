//! The `rules` and `units` tables.

use super::audit::{Audit, Source};
use crate::{
    model::{Catalog, Keyed, Rules, Terrain, TerrainId, Unit, UnitId},
    scenario::{
        RulesSpec,
        presets::{preset_defaults, preset_with, spelt_out},
    },
    words::fold,
};

const MOST_TERRAINS: usize = 200;
const MOST_UNITS: usize = 10_000;

/// The rules in force, and the unit types that come from the preset.
pub(super) fn resolve(spec: &RulesSpec, source: Source, audit: &mut Audit) -> (Rules, Keyed<Unit>) {
    let resolved = match source {
        Source::File => preset_with(spec),
        Source::Stored => {
            spelt_out(spec.overrides.clone().into()).map(|rules| (rules, Keyed::default()))
        }
    };
    // With a bad override, the plain preset lets the rest of the file be checked.
    let (rules, roster) = resolved.unwrap_or_else(|fault| {
        audit.add(fault);
        preset_defaults(spec.preset, spec.edition())
    });
    audit.table(
        &["rules", "terrain"],
        &rules.terrain.keys().map(|key| (key.clone(), ())).collect(),
        MOST_TERRAINS,
    );
    if rules.downhill > rules.uphill {
        audit.fault(
            &["rules", "downhill"],
            "going down may not give more than going up costs, or a loop would pay",
        );
    }
    let percentages = [
        ("meeting", "least_pass", rules.meeting.least_pass, rules.meeting.most_pass),
        ("meeting", "most_pass", rules.meeting.most_pass, 100),
        ("meeting", "least_carry", rules.meeting.least_carry, 50),
        ("retreat", "commander", rules.retreat.commander, 100),
        ("retreat", "squad", rules.retreat.squad, 100),
        ("retreat", "second_try", rules.retreat.second_try, 100),
        ("battle", "hit", rules.battle.hit, 100),
        ("battle", "shaken", rules.battle.shaken, 100),
        ("battle", "rout", rules.battle.rout, 100),
        ("supply", "hunger_loss", rules.supply.hunger_loss, 100),
        ("tactics", "avoid", rules.tactics.avoid, 100),
        ("tactics", "stragglers", rules.tactics.stragglers, 100),
    ];
    if rules.risk_to_couriers() > 100 {
        audit.fault(&["rules", "courier_risk"], "this is a percentage from 0 to 100");
    }
    for (table, key, figure, most) in percentages {
        if figure > most {
            audit.fault(&["rules", table, key], format!("this is a percentage from 0 to {most}"));
        }
    }
    (rules, roster)
}

/// The scenario's unit types, and those of the preset that it doesn't replace.
pub(super) fn units(
    roster: Keyed<Unit>,
    own: &Keyed<Unit>,
    terrains: &Catalog<TerrainId, Terrain>,
    audit: &mut Audit,
) -> Catalog<UnitId, Unit> {
    audit.table(&["units"], own, MOST_UNITS);
    let mut units = own.0.clone();
    for (key, unit) in &mut units {
        for (field, name) in [("name", &unit.name), ("plural", &unit.plural)] {
            name.iter().for_each(|name| audit.name(&["units", key, field], name));
        }
        if unit.is_carrier() {
            unit.capacity.get_or_insert(Unit::USUAL_CAPACITY);
        }
        for native in &mut unit.native {
            if let Some(terrain) =
                audit.find(&["units", key, "native"], "terrain", terrains, native)
            {
                *native = terrains.key(terrain).clone();
            }
        }
    }
    units.extend(
        roster.0.into_iter().filter(|(key, _)| own.iter().all(|(other, _)| fold(other) != **key)),
    );
    units.into_iter().collect()
}

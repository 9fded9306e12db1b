//! The `armies` table.

use index_vec::IndexVec;

use super::{audit::Audit, factions::claim_id, goods::goods, tactical};
use crate::{
    model::{
        Army, Board, FactionId, Few, Key, Keyed, LARGEST_CARGO, LARGEST_SQUAD, MOST_SQUADS, Muster,
        Series, Setting, Shuttle, ShuttleSpec, Squad, StandingOrder,
    },
    orders::RESERVED_WORDS,
    rules::Mover,
    scenario::tables::ArmySpec,
    words::{fold, fold_name},
};

use std::collections::BTreeMap;

const MOST_ARMIES: usize = 2_000_000;

pub(super) fn read(
    table: &Keyed<ArmySpec>,
    board: &Board,
    musters: &mut IndexVec<FactionId, Muster>,
    audit: &mut Audit,
) -> Vec<Army> {
    audit.table(&["armies"], table, MOST_ARMIES);
    let (mut armies, mut names) = (Vec::with_capacity(table.0.len()), BTreeMap::new());
    for (id, spec) in table.iter() {
        audit.word(&["armies", id], id);
        if RESERVED_WORDS.contains(&fold(id).as_str()) {
            audit.object(
                &["armies", id],
                format!("`{id}` can start a line of orders, so it can't be an army's id"),
            );
        }
        if let Some(army) = army(id, spec, board, audit) {
            if let Some(name) = &army.name {
                audit.name(&["armies", id, "name"], name);
                if let Some(other) = names.insert((army.faction, fold_name(name)), id) {
                    audit.object(
                        &["armies", id, "name"],
                        format!("`{other}` of the same faction has this name already"),
                    );
                }
            }
            check_station(&army, board, audit);
            claim_id(id, Series::Army, Some(army.faction), &board.setting, musters, audit);
            armies.push(army);
        }
    }
    armies
}

fn army(id: &Key, spec: &ArmySpec, board: &Board, audit: &mut Audit) -> Option<Army> {
    let setting = &board.setting;
    let path = |field| ["armies", id, field];
    let faction = audit.find(&path("faction"), "faction", &setting.factions, &spec.faction);
    let at = audit.find(&path("at"), "place", &setting.map.places, &spec.at);
    let commander = spec
        .commander
        .as_ref()
        .and_then(|key| audit.find(&path("commander"), "unit type", &setting.units, key));
    let goal = spec
        .travel
        .as_ref()
        .and_then(|key| audit.find(&path("travel"), "place", &setting.map.places, key));
    if spec.commander.is_none() && spec.squads.is_empty() {
        audit.fault(&["armies", id], "an army needs a commander or a squad");
    }
    if spec.patrol && (spec.travel.is_some() || spec.hidden) {
        audit.object(&path("patrol"), "an army can't patrol while it travels or hides");
    }
    let shuttle =
        spec.shuttle.as_deref().and_then(|ShuttleSpec { from, to, with_food, returning }| {
            let [from, to] = [from, to]
                .map(|end| audit.find(&path("shuttle"), "place", &setting.map.places, end));
            Some(Shuttle { from: from?, to: to?, with_food: *with_food, returning: *returning })
        });
    if shuttle.is_some_and(|shuttle| shuttle.from == shuttle.to || !setting.has_goods()) {
        audit.fault(
            &path("shuttle"),
            "a shuttle runs between two different places, under rules that have goods",
        );
    }
    let standing_order = (goal.map(StandingOrder::Travel))
        .or(spec.patrol.then_some(StandingOrder::Patrol))
        .or(shuttle.map(StandingOrder::Shuttle))
        .or(spec.fortifying.then_some(StandingOrder::Fortify));
    let cargo = goods(&path("goods"), spec.cargo, &spec.goods, setting, audit);
    let rations = spec.rations.unwrap_or(u16::MAX).min(setting.full_rations());
    let avoiding = spec.avoiding && setting.rules.tactics.avoid > 0;
    let squads = squads(id, spec, setting, audit);
    let ArmySpec { inside, hidden, .. } = *spec;
    let spot = tactical::spot(id, spec.spot, at?, board, audit);
    Some(Army {
        id: id.clone(),
        name: spec.name.clone(),
        arrives: if spec.arrives > board.turn { spec.arrives } else { 0 },
        faction: faction?,
        at: at?,
        spot,
        commander,
        squads,
        cargo,
        rations,
        avoiding,
        inside,
        hidden,
        standing_order,
    })
}

fn squads(id: &Key, army: &ArmySpec, setting: &Setting, audit: &mut Audit) -> Few<Squad> {
    if army.squads.len() > MOST_SQUADS {
        audit.fault(&["armies", id, "squads"], format!("an army has at most {MOST_SQUADS} squads"));
    }
    let mut squads = Few::with_capacity(army.squads.len());
    for (index, spec) in army.squads.iter().enumerate() {
        let index = index.to_string();
        let path = |field| ["armies", id, "squads", &index, field];
        let unit = audit.find(&path("unit"), "unit type", &setting.units, &spec.unit);
        if !(1..=LARGEST_SQUAD).contains(&spec.count) {
            audit.fault(&path("count"), format!("a squad has 1 to {LARGEST_SQUAD} soldiers"));
        } else if let Some(unit) = unit {
            squads.push(Squad {
                unit,
                count: spec.count,
                morale_bonus: spec.morale_bonus,
                skirmish: spec.skirmish,
            });
        }
    }
    squads
}

fn check_station(army: &Army, board: &Board, audit: &mut Audit) {
    let (id, place) = (&*army.id, || board.setting.map.label(army.at));
    // The fort of a reinforcement may change hands before it comes.
    if army.inside && army.arrives == 0 && !board.has_friendly_fort(army.faction, army.at) {
        audit.fault(
            &["armies", id, "inside"],
            format!("{} has no friendly fort to be inside", place()),
        );
    }
    if army.cargo.total() > LARGEST_CARGO
        || !(army.cargo.is_empty() || army.is_carrier(&board.setting))
    {
        let carriers =
            if board.setting.has_goods() { "a fleet or a wagon train" } else { "a fleet" };
        audit.fault(
            &["armies", id, "cargo"],
            format!("only {carriers} carries cargo, and at most {LARGEST_CARGO}"),
        );
    } else if !army.is_fleet(&board.setting)
        && !army.cargo.is_empty()
        && !army.clone().shed(&board.setting).is_empty()
    {
        audit.object(&["armies", id, "goods"], "its wagons can't carry these");
    }
    if army.inside && army.hidden {
        audit.fault(&["armies", id, "hidden"], "an army hides in the field, not inside a fort");
    }
    if !army.is_empty()
        && Mover::of(army, &board.setting).enter(board.setting.terrain(army.at)).is_err()
    {
        audit.warn(
            &["armies", id, "at"],
            format!("it stands in {}, which it could not enter", place()),
        );
    }
}

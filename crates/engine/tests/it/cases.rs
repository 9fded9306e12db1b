//! Runs the rule cases in `tests/cases`. Each `[[case]]` is laid over its file's `[common]` table:
//! `rule` and `about` name it, `orders` and `rulings` are the turn's, `expect` is the result, and
//! all other keys are the scenario. [`Trial::observe`] lists what `expect` can hold.

use std::{cell::OnceCell, collections::BTreeSet, fs, path::Path};

use serde_json::{Value, json};
use turnpike_engine::{
    rules::Reach,
    scenario::Fault,
    text::{Receipt, Remark},
    turn::{Event, Outcome},
    view::View,
};

use crate::game::{Game, battles, merged, state, table};

/// Each with its name.
pub fn all() -> Vec<(String, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let files: BTreeSet<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    let mut cases = Vec::new();
    for file in files {
        let document = table(&fs::read_to_string(&file).unwrap());
        for own in document["case"].as_array().unwrap() {
            let name = format!(
                "{}: {} {}",
                file.file_name().unwrap().display(),
                own["rule"],
                own["about"]
            );
            cases.push((name, merged(document["common"].clone(), own.clone())));
        }
    }
    cases
}

#[test]
fn every_case_holds() {
    let failures = all().into_iter().flat_map(|(name, case)| {
        faults(&case).into_iter().map(move |fault| format!("{name}: {fault}"))
    });
    let failures = Vec::from_iter(failures);
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn faults(case: &Value) -> Vec<String> {
    let trial = match Game::of_case(case) {
        Ok(game) => Trial { game, played: OnceCell::new() },
        Err(faults) if is_the_expected_fault(&case["expect"]["invalid"], &faults) => {
            return Vec::new();
        }
        Err(faults) => return faults.iter().map(|fault| format!("refused: {fault}")).collect(),
    };
    let mismatch = |(key, expected): (&String, &Value)| {
        let (expected, seen) = (in_order(expected.clone()), in_order(trial.observe(key, expected)));
        (seen != expected).then(|| format!("{key}: expected {expected}, got {seen}"))
    };
    case["expect"].as_object().unwrap().iter().filter_map(mismatch).collect()
}

/// A case that is `invalid` names a part of its one fault.
fn is_the_expected_fault(expected: &Value, faults: &[Fault]) -> bool {
    expected
        .as_str()
        .is_some_and(|part| faults.iter().all(|fault| fault.to_string().contains(part)))
}

struct Trial {
    game: Game,
    /// The turn and its `state.json`, once something has asked for them.
    played: OnceCell<(Outcome, Value)>,
}

impl Trial {
    /// What the engine does, in the shape of `expected`.
    fn observe(&self, key: &str, expected: &Value) -> Value {
        let each = |look: &dyn Fn(&str) -> Value| -> Value {
            expected.as_object().unwrap().keys().map(|id| (id.clone(), look(id))).collect()
        };
        let field = |table: &str, default: Value| {
            each(&|id| self.played().1[table][id].get(key).unwrap_or(&default).clone())
        };
        match key {
            "invalid" => json!(false),
            "refused" => each(&|faction| codes(self.receipt(faction).refused)),
            "warned" => each(&|faction| codes(self.receipt(faction).warnings)),
            "reach" => each(&|army| self.reach(army)["places"].clone()),
            "barge" => each(&|army| self.reach(army).get("barge").cloned().unwrap_or(json!({}))),
            "marches" => each(&|army| {
                self.reach(army)["marches"].as_object().unwrap().keys().cloned().collect()
            }),
            "spot" => field("armies", json!("gone")),
            "pontoons" => field("places", json!([])),
            "routes" => {
                self.played().0.world.routes().iter().map(|route| json!(route.id)).collect()
            }
            "at" => field("armies", json!("gone")),
            "inside" | "hidden" => field("armies", json!(false)),
            "owner" | "fort" => field("places", json!("nobody")),
            "state" => each(&|path| {
                let value = path.split('.').fold(&self.played().1, |table, key| {
                    match key.parse::<usize>() {
                        Ok(index) if table.is_array() => &table[index],
                        _ => &table[key],
                    }
                });
                Some(value).filter(|value| !value.is_null()).cloned().unwrap_or(json!("none"))
            }),
            "numbers" => each(&|army| {
                json!(self.played().0.world.army(army).map_or(0, |army| army.numbers()))
            }),
            "events" => each(&|kind| {
                json!(
                    self.played()
                        .0
                        .events
                        .iter()
                        .filter(|event| json!(event)["kind"] == kind)
                        .count()
                )
            }),
            "supply" => each(&|army| self.forecast(army)),
            "cost" => each(&|army| json!(self.cost(army))),
            "battles" => battles(&self.played().0).iter().map(|battle| json!(battle.at)).collect(),
            "fought" => json!(BTreeSet::from_iter(
                battles(&self.played().0).iter().flat_map(|battle| &battle.armies)
            )),
            _ => panic!("a case can't expect `{key}`"),
        }
    }

    fn played(&self) -> &(Outcome, Value) {
        self.played.get_or_init(|| {
            let outcome = self.game.play("case");
            let state = state(&outcome.world);
            (outcome, state)
        })
    }

    fn receipt(&self, faction: &str) -> Receipt {
        self.game.check(
            faction,
            self.game.orders.get(&self.game.faction(faction)).map_or("", String::as_str),
        )
    }

    fn reach(&self, army: &str) -> Value {
        let world = &self.game.world;
        let army = world.army(army).unwrap();
        json!(Reach::of(&View::of(world, army.faction), army))
    }

    /// P5: its source, and the turns of food that it has.
    fn forecast(&self, army: &str) -> Value {
        let world = &self.game.world;
        let receipt = self.receipt(&world.setting().faction_key(world.army(army).unwrap().faction));
        let facts = &receipt.supply.iter().find(|told| &*told.facts.army == army).unwrap().facts;
        json!({ "source": facts.source.as_deref().unwrap_or("none"), "turns": facts.turns.map_or(json!("enough"), |turns| json!(turns)) })
    }

    fn cost(&self, army: &str) -> Option<i32> {
        self.played().0.events.iter().find_map(|event| match event {
            Event::Moved(moved) if &*moved.army == army => Some(moved.cost),
            _ => None,
        })
    }
}

/// The order of a list never matters.
fn in_order(mut value: Value) -> Value {
    match &mut value {
        Value::Array(items) => items.sort_by_key(Value::to_string),
        Value::Object(table) => table.values_mut().for_each(|item| *item = in_order(item.take())),
        _ => {}
    }
    value
}

/// With spaces between, or else `false`.
fn codes(remarks: Vec<Remark>) -> Value {
    let codes = Vec::from_iter(remarks.into_iter().filter_map(|remark| remark.code));
    if codes.is_empty() { json!(false) } else { json!(codes.join(" ")) }
}

//! Random small campaigns: every trait, terrain and border feature, forts, alliances, hidden
//! armies, and orders.

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select, subsequence},
};
use serde_json::{Value, json};
use turnpike_engine::{
    model::{Army, Feature, Pricing, Rulings, Trait, World},
    rules::Planner,
    scenario::{Format, Scenario},
    turn::{self, Orders, Outcome},
    view::View,
};

use super::delta;
use crate::game::merged;

const PLACES: usize = 7;
const UNITS: usize = 5;
const TURNS: usize = 4;
const FACTIONS: [&str; 4] = ["red", "blue", "green", "grey"];
const TERRAINS: [&str; 10] = [
    "plains",
    "plains",
    "plains",
    "forest",
    "swamp",
    "waste",
    "mountain",
    "sea",
    "sea",
    "cave-forest",
];

#[derive(Clone, Debug)]
pub struct Campaign {
    scenario: Scenario,
    turns: Vec<Vec<Whim>>,
}

/// An order that takes its army and places from whatever world it is given in.
#[derive(Clone, Debug)]
pub struct Whim {
    pub verb: u8,
    pub army: Index,
    pub target: Index,
    pub count: u64,
}

pub struct Played {
    pub before: World,
    pub orders: Orders,
    pub outcome: Outcome,
}

impl Campaign {
    pub fn unexplored(mut self) -> Self {
        self.scenario.rules.overrides.insert("fog".to_owned(), json!("explored"));
        self
    }

    /// With parties and villages to pay for at a size that these small armies can meet.
    pub fn second_edition(mut self) -> Self {
        let figures = json!({ "edition": 2, "land": { "party": 30, "village_cost": 20, "settlers": 2, "fort_cost": 30, "meeting_house_cost": 10 } });
        self.scenario.rules.overrides.extend(figures.as_object().unwrap().clone());
        // A saved world spells out its terrains, so they get none of the edition's figures.
        for (terrain, ware) in self
            .scenario
            .rules
            .overrides
            .get_mut("terrain")
            .and_then(Value::as_object_mut)
            .into_iter()
            .flatten()
            .zip(["iron", "cloth"].iter().cycle())
        {
            terrain.1["ware"] = json!(ware);
        }
        self
    }

    /// Red and green are a team, and nobody shares what they see.
    pub fn in_a_team(mut self) -> Self {
        self.scenario.rules.overrides.insert("shared_sight".to_owned(), json!(false));
        for (id, faction) in &mut self.scenario.factions.0 {
            faction.allies.clear();
            faction.team = ["red", "green"].contains(&&**id).then(|| "West".into());
        }
        self
    }

    pub fn play(&self) -> Vec<Played> {
        let mut world = self.scenario.validate().unwrap().world;
        let play = |whims: &Vec<Whim>| {
            let mut orders = Orders::new();
            for whim in whims.iter().filter(|_| !world.armies().is_empty()) {
                let army = whim.army.get(world.armies());
                let line = whim
                    .on_the_water(army, &world)
                    .unwrap_or_else(|| format!("{} {}", army.id, whim.order(army, &world)));
                *orders.entry(army.faction).or_default() += &format!(
                    "{line}\n{}{}",
                    whim.affair(army, &world),
                    whim.provisioning(army, &world)
                );
            }
            let outcome = resolve(&world, &orders);
            Played { before: std::mem::replace(&mut world, outcome.world.clone()), orders, outcome }
        };
        self.turns.iter().map(play).collect()
    }
}

pub fn resolve(world: &World, orders: &Orders) -> Outcome {
    turn::resolve(world, orders, &Rulings::default(), "property")
}

pub fn load(scenario: &Value) -> World {
    Scenario::load(scenario.to_string().as_bytes(), Format::Json).unwrap().world
}

impl Whim {
    /// Now and then a line of section C.
    fn affair(&self, army: &Army, world: &World) -> String {
        let setting = world.setting();
        let other = setting.faction_key(*self.target.get(&Vec::from_iter(setting.players())));
        let (here, troops) = (setting.place_key(army.at), &setting.rules.economy.usual_troops);
        match (self.count, self.verb % 4) {
            (1, 0 | 1) => format!("alliance offer {other}\n"),
            (1, 2) => format!("alliance withdraw {other}\n"),
            (1, _) => format!("alliance leave {other}\n"),
            (2, 0) => format!("raise 3 defence at {here}\n"),
            (2, 1) => format!("recruit commander {troops} at {here}\n"),
            (2, _) => format!("recruit 5 {troops} at {here} for {}\n", army.id),
            _ => String::new(),
        }
    }

    /// Often a line of the second edition, where that is in force.
    fn provisioning(&self, army: &Army, world: &World) -> String {
        let (setting, id) = (world.setting(), &army.id);
        if !setting.has_goods() {
            return String::new();
        }
        let seats = Vec::from_iter(
            world.board().villages.iter().map(|village| village.at).chain([army.at]),
        );
        let (here, there) =
            (setting.place_key(army.at), setting.place_key(*self.target.get(&seats)));
        let beside = Vec::from_iter(world.armies().iter().filter(|other| other.at == army.at));
        let (other, count) = (self.target.get(&beside), self.count);
        let unit = army.squads.first().map_or("u0", |squad| setting.units.key(squad.unit));
        match (u64::from(self.verb) + count) % 16 {
            0 | 1 => format!("{id} shuttle {here} to {there}\n"),
            2 => format!("{id} shuttle {here} to {there} with food\n"),
            3 | 4 => format!("{id} load all cargo\n{id} load {count} food\n"),
            5 => format!("{id} sell all\n{id} unload all cargo\n"),
            6 => format!(
                "{id} give {count} cargo to {0}\n{id} give {count} {unit} to {0}\n",
                other.id
            ),
            7 => format!(
                "pay {count} to {}\n",
                setting.faction_key(self.army.get(world.armies()).faction.min(other.faction))
            ),
            8 => format!("{id} disband {count} {unit}\n"),
            9 => format!("{id} avoid battle\n"),
            10 => format!("{id} build fort\n"),
            11 => format!("{id} retreat to {there}\n{id} skirmish\n"),
            _ => String::new(),
        }
    }

    fn order(&self, army: &Army, world: &World) -> String {
        let (setting, view) = (world.setting(), View::of(world, army.faction));
        let anywhere =
            setting.place_key(*self.target.get(&Vec::from_iter(setting.map.places.ids())));
        let reach: Vec<_> = Planner::new(&view, army).reach().into_keys().collect();
        let near = if reach.is_empty() { army.at } else { *self.target.get(&reach) };
        let near = setting.place_key(near);
        let unit = army.squads.first().map_or("u0", |squad| setting.units.key(squad.unit));
        let beside = view
            .armies
            .iter()
            .find(|other| other.at == army.at && other.id != army.id)
            .unwrap_or(army);
        match self.verb {
            _ if view.is_besieged(army) && self.verb < 3 => "sally".to_owned(),
            _ if view.board.places[army.at].fort.is_some() && !army.inside && self.verb < 3 => {
                "storm".to_owned()
            }
            0..5 => format!("move to {near}"),
            5 => format!("move to {near} and patrol"),
            6 => format!("move {near} {anywhere}"),
            7 => format!("travel to {anywhere}"),
            8 => format!("attack {near}"),
            9 => "attack".to_owned(),
            10 => "patrol".to_owned(),
            11 => format!("give {} {unit} to {}", self.count, beside.id),
            12 => format!("give all {unit} to {}", beside.id),
            13 => format!("detach {} {unit}", self.count),
            _ => "detach slowest".to_owned(),
        }
    }
}

pub fn campaigns() -> impl Strategy<Value = Campaign> {
    played_out(scenarios(), 15)
}

/// On hexes, with the orders of section W as well.
pub fn deltas() -> impl Strategy<Value = Campaign> {
    played_out(delta::scenarios(), 38)
}

fn played_out(
    scenarios: impl Strategy<Value = Scenario>,
    verbs: u8,
) -> impl Strategy<Value = Campaign> {
    let whim = (0..verbs, any::<Index>(), any::<Index>(), 1..6_u64);
    let whim = whim.prop_map(|(verb, army, target, count)| Whim { verb, army, target, count });
    (scenarios, vec(vec(whim, 6..16), TURNS)).prop_map(|(mut scenario, turns)| {
        scenario.factions.0.iter_mut().for_each(|(_, faction)| faction.treasury = 100);
        Campaign { scenario, turns }
    })
}

fn scenarios() -> impl Strategy<Value = Scenario> {
    let tables =
        (vec(place(), PLACES), vec(unit(), UNITS), vec(army(), 6..14), vec(border(), 8..14));
    let allies = subsequence(vec![("red", "blue"), ("red", "green"), ("green", "grey")], 0..=2);
    (rules(), tables, allies).prop_map(|(rules, (places, units, mut armies, borders), allies)| {
        for army in &mut armies {
            let fort = &places[army["at"].as_u64().unwrap() as usize]["fort"];
            army["inside"] = json!(*fort == army["faction"] && army["hidden"] == false);
        }
        let allies_of = |own| {
            let pairs = allies.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            pairs.filter(|&(a, _)| a == own).map(|(_, b)| b).collect::<Vec<_>>()
        };
        let scenario = json!({
            "format": 1,
            "name": "Random",
            "rules": rules,
            "map": { "kind": "provinces", "borders": borders },
            "factions": Value::from_iter(FACTIONS.map(|id| (id, json!({ "allies": allies_of(id) })))),
            "places": numbered("", places),
            "units": numbered("u", units),
            "armies": numbered("a", armies),
        });
        serde_json::from_value(scenario).unwrap()
    })
}

pub fn numbered(prefix: &str, entries: Vec<Value>) -> Value {
    entries
        .into_iter()
        .enumerate()
        .map(|(number, entry)| (format!("{prefix}{number}"), entry))
        .collect()
}

fn rules() -> impl Strategy<Value = Value> {
    let fog = select(vec!["armies", "armies", "none"]);
    (select(Pricing::ALL), fog, prop::bool::weighted(0.8), 1..4_u8).prop_map(
        |(pricing, fog, needed, slope)| {
            json!({
                "preset": "half-step", "pricing": pricing, "fog": fog, "commanders_needed": needed,
                "uphill": slope, "downhill": slope,
            })
        },
    )
}

fn place() -> impl Strategy<Value = Value> {
    let holders =
        (option::weighted(0.8, select(&FACTIONS[..])), any::<bool>(), select(vec![0, 0, 5, 20]));
    let land = (select(&TERRAINS[..]), -1..=1_i8, prop::bool::weighted(0.2), 0..4_i8);
    (holders, land).prop_map(|((owner, fort, defence), (terrain, heat, snow, elevation))| {
        json!({
            "owner": owner, "fort": owner.filter(|_| fort), "defence": defence, "unrest": defence,
            "terrain": terrain, "heat": heat, "snow": snow, "elevation": elevation,
        })
    })
}

fn border() -> impl Strategy<Value = Value> {
    let features = prop_oneof![Just(Vec::new()), subsequence(Feature::ALL, 0..=2)];
    (0..PLACES, 1..PLACES, features).prop_map(
        |(from, offset, features)| json!({ "between": [from, (from + offset) % PLACES], "features": features }),
    )
}

fn unit() -> impl Strategy<Value = Value> {
    let traits = (
        subsequence(Trait::ALL, 0..=3),
        option::weighted(0.4, select(vec![Trait::Stealthy, Trait::Sailing])),
    );
    (0..30_u16, 6..16_u16, any::<bool>(), traits).prop_map(|(pace, morale, ranged, (mut traits, common))| {
        traits.extend(common);
        json!({ "move": pace, "morale": morale, "ranged": ranged, "traits": traits, "native": ["forest"] })
    })
}

fn army() -> impl Strategy<Value = Value> {
    let unit = || (0..UNITS).prop_map(|number| format!("u{number}"));
    let squad = (unit(), 1..40_u64, any::<bool>()).prop_map(
        |(unit, count, skirmish)| json!({ "unit": unit, "count": count, "skirmish": skirmish }),
    );
    let members = prop_oneof![
        4 => (unit(), vec(squad.clone(), 0..3)).prop_map(|(unit, squads)| json!({ "commander": unit, "squads": squads })),
        1 => vec(squad, 1..3).prop_map(|squads| json!({ "squads": squads })),
    ];
    (select(&FACTIONS[..]), 0..PLACES, prop::bool::weighted(0.15), members).prop_map(
        |(faction, at, hidden, members)| {
            merged(json!({ "faction": faction, "at": at, "hidden": hidden }), members)
        },
    )
}

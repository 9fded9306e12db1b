//! What the GM decided for one turn: bonuses (W6) and battles (B5).

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

use crate::{
    Catalog, FactionId, Key, Keyed, PlaceId, UnitId, World,
    document::{Document, Fault, Format},
    event::Stage,
    words::{fold, unknown},
};

/// Rulings that have been checked against a world.
#[derive(Clone, Debug, Default)]
pub struct Rulings {
    pub(crate) bonuses: BTreeMap<Key, u16>,
    pub(crate) battles: Vec<BattleRuling>,
}

#[derive(Clone, Debug)]
pub(crate) struct BattleRuling {
    pub at: PlaceId,
    pub winner: FactionId,
    pub against: Option<FactionId>,
    pub stage: Option<Stage>,
    pub losses: Vec<Loss>,
}

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    /// An army's id, or else a faction's. Left as typed, since the army may be one that this turn's orders detach.
    pub of: Key,
    pub kind: LossKind,
    pub count: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum LossKind {
    Any,
    Commander,
    Unit(UnitId),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RulingsFile {
    approve: Vec<Key>,
    bonuses: Keyed<u16>,
    battles: Keyed<OneOrMany>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BattleSpec {
    winner: Key,
    against: Option<Key>,
    stage: Option<Stage>,
    #[serde(default)]
    losses: Keyed<LossSpec>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number of soldiers, or a table of them by unit type")]
enum LossSpec {
    Total(u64),
    ByUnit(Keyed<u64>),
}

/// Not `untagged`, which would hide a misspelt key behind "did not match any variant".
struct OneOrMany(Vec<BattleSpec>);

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Vec<BattleSpec>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(r#"a ruling such as { winner = "red" }, or a list of them"#)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, one: A) -> Result<Self::Value, A::Error> {
                Ok(vec![BattleSpec::deserialize(de::value::MapAccessDeserializer::new(one))?])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, many: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(many))
            }
        }

        deserializer.deserialize_any(Visitor).map(Self)
    }
}

impl Rulings {
    pub fn load(bytes: &[u8], format: Format, world: &World) -> Result<Self, Vec<Fault>> {
        let document = Document::new(bytes, format).map_err(|fault| vec![fault])?;
        let file: RulingsFile = document.parse().map_err(|fault| vec![fault])?;
        let mut reader = Reader { world, faults: Vec::new() };
        let rulings = reader.rulings(&file);
        if reader.faults.is_empty() { Ok(rulings) } else { Err(document.locate(reader.faults)) }
    }
}

struct Reader<'a> {
    world: &'a World,
    faults: Vec<Fault>,
}

impl Reader<'_> {
    fn rulings(&mut self, file: &RulingsFile) -> Rulings {
        let mut rulings = Rulings::default();
        for route in &file.approve {
            self.faults.push(Fault::new(&["approve"], unknown("proposed route", route, [].into_iter())));
        }
        for (id, &points) in file.bonuses.iter() {
            match self.world.army(id) {
                Some(army) => drop(rulings.bonuses.insert(army.id.clone(), points)),
                None => {
                    let armies = self.world.armies().iter().map(|army| &*army.id);
                    self.faults.push(Fault::new(&["bonuses", id], unknown("army", id, armies)));
                }
            }
        }
        for (place, OneOrMany(specs)) in file.battles.iter() {
            rulings.battles.extend(specs.iter().filter_map(|spec| self.battle(place, spec)));
        }
        rulings
    }

    fn battle(&mut self, place: &Key, spec: &BattleSpec) -> Option<BattleRuling> {
        let setting = self.world.setting();
        let at = self.find(&["battles", place], "place", &setting.map.places, place);
        let mut faction = |field, key| self.find(&["battles", place, field], "faction", &setting.factions, key);
        let winner = faction("winner", &spec.winner);
        let against = spec.against.as_ref().and_then(|key| faction("against", key));
        let mut losses = Vec::new();
        for (of, loss) in spec.losses.iter() {
            match loss {
                &LossSpec::Total(count) => losses.push(Loss { of: of.clone(), kind: LossKind::Any, count }),
                LossSpec::ByUnit(counts) => losses.extend(counts.iter().filter_map(|(unit, &count)| {
                    Some(Loss { of: of.clone(), kind: self.loss_kind(place, unit)?, count })
                })),
            }
        }
        Some(BattleRuling { at: at?, winner: winner?, against, stage: spec.stage, losses })
    }

    fn loss_kind(&mut self, place: &Key, unit: &Key) -> Option<LossKind> {
        if fold(unit) == "commander" {
            return Some(LossKind::Commander);
        }
        self.find(&["battles", place, "losses"], "unit type", &self.world.setting().units, unit).map(LossKind::Unit)
    }

    fn find<I: index_vec::Idx, T>(&mut self, path: &[&str], what: &str, among: &Catalog<I, T>, key: &Key) -> Option<I> {
        among.named(what, key).map_err(|reason| self.faults.push(Fault::new(path, reason))).ok()
    }
}

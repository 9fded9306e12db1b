//! The `battles` table of a rulings file.

use serde::{Deserialize, Deserializer, de};

use super::{rulings::MOST_RULINGS, validate::Audit};
use crate::{
    model::{
        BattleRuling, Board, FactionId, Key, Keyed, Location, Loss, LossKind, PlaceId, Setting,
        Spot, Stage, Withdrawal,
    },
    text::place_named,
    words::fold,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BattleSpec {
    winner: Option<Key>,
    against: Option<Key>,
    /// A place, a spot, or a place and a spot.
    retreat_to: Option<Key>,
    #[serde(default)]
    draw: bool,
    /// For a draw: the sides, if the place has several battles.
    #[serde(default)]
    between: Vec<Key>,
    stage: Option<Stage>,
    spot: Option<Spot>,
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
pub(super) enum OneOrMany {
    One(BattleSpec),
    Many(Vec<BattleSpec>),
}

impl OneOrMany {
    /// Each ruling, with its position if it is in a list.
    fn entries(&self) -> Vec<(Option<String>, &BattleSpec)> {
        match self {
            Self::One(spec) => vec![(None, spec)],
            Self::Many(specs) => specs
                .iter()
                .enumerate()
                .map(|(index, spec)| (Some(index.to_string()), spec))
                .collect(),
        }
    }
}

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = OneOrMany;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(r#"a ruling such as { winner = "red" }, or a list of them"#)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, one: A) -> Result<Self::Value, A::Error> {
                BattleSpec::deserialize(de::value::MapAccessDeserializer::new(one))
                    .map(OneOrMany::One)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, many: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(many)).map(OneOrMany::Many)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

pub(super) fn battle_rulings(
    table: &Keyed<OneOrMany>,
    board: &Board,
    audit: &mut Audit,
) -> Vec<BattleRuling> {
    let (setting, mut rulings) = (&board.setting, Vec::new());
    for (place, specs) in table.iter() {
        let at = audit.find(&["battles", place], "place", &setting.map.places, place);
        for (position, spec) in specs.entries() {
            let path: Vec<_> = ["battles", place].into_iter().chain(position.as_deref()).collect();
            rulings.extend(spec.read(at, &path, board, audit));
        }
    }
    audit.size(
        &["battles"],
        rulings.iter().map(|ruling| 1 + ruling.losses.len()).sum(),
        MOST_RULINGS,
    );
    rulings
}

impl BattleSpec {
    fn read(
        &self,
        at: Option<PlaceId>,
        path: &[&str],
        board: &Board,
        audit: &mut Audit,
    ) -> Option<BattleRuling> {
        let (setting, under) = (&*board.setting, |key| [path, &[key]].concat());
        let between = self.sides(path, setting, audit);
        let retreat_to = self.retreat_to.as_ref().zip(at).and_then(|(typed, at)| {
            let way = self.withdrawal(typed, at, board);
            way.map_err(|reason| audit.fault(&under("retreat_to"), reason)).ok()
        });
        if self.spot.is_some() && !setting.is_tactical() {
            audit.fault(&under("spot"), "only the `two-scale` rules have spots");
        }
        let mut losses = Vec::new();
        for (of, loss) in self.losses.iter() {
            match loss {
                &LossSpec::Total(count) => {
                    losses.push(Loss { of: of.clone(), kind: LossKind::Any, count })
                }
                LossSpec::ByUnit(counts) => {
                    losses.extend(counts.iter().filter_map(|(unit, &count)| {
                        let kind = loss_kind(
                            unit,
                            &[path, &["losses", of, unit]].concat(),
                            setting,
                            audit,
                        )?;
                        Some(Loss { of: of.clone(), kind, count })
                    }))
                }
            }
        }
        let winner = between.first().copied().filter(|_| !self.draw);
        Some(BattleRuling {
            at: at?,
            winner,
            between,
            retreat_to,
            stage: self.stage,
            spot: self.spot,
            losses,
        })
    }

    /// Those that it names, the winner first.
    fn sides(&self, path: &[&str], setting: &Setting, audit: &mut Audit) -> Vec<FactionId> {
        let under = |key| [path, &[key]].concat();
        let is_won = self.winner.is_some() || self.against.is_some() || self.retreat_to.is_some();
        if self.draw && is_won {
            audit.fault(
                &under("draw"),
                "a draw has no `winner`, `against` or `retreat_to`; `between` names its sides",
            );
        } else if !self.draw && (self.winner.is_none() || !self.between.is_empty()) {
            audit.fault(
                path,
                "this needs the key `winner`, with any loser as `against`; or else `draw = true`",
            );
        }
        audit.size(&under("between"), self.between.len(), 2);
        let named = [
            ("winner", self.winner.as_slice()),
            ("against", self.against.as_slice()),
            ("between", &self.between),
        ];
        let named = named.into_iter().flat_map(|(key, ids)| ids.iter().map(move |id| (key, id)));
        let sides = Vec::from_iter(
            named.filter_map(|(key, id)| audit.find(&under(key), "faction", &setting.factions, id)),
        );
        match sides[..] {
            [a, b] if setting.are_one_team(a, b) && self.draw => {
                audit.fault(&under("between"), "these two are one side")
            }
            [a, b] if setting.are_one_team(a, b) => audit
                .fault(&under("against"), "this names the loser, so it can't be the winner too"),
            _ => {}
        }
        sides
    }

    /// J5: the place of the battle itself means its fort.
    fn withdrawal(&self, typed: &str, at: PlaceId, board: &Board) -> Result<Withdrawal, String> {
        let (setting, typed) = (&board.setting, typed.trim());
        let (before, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
        let (place, spot) = match last.parse::<Spot>().ok().filter(|_| setting.is_tactical()) {
            Some(spot) if before.is_empty() => (at, Some(spot)),
            Some(spot) => (place_named(board, before)?, Some(spot)),
            None => (place_named(board, typed)?, None),
        };
        let (label, ground) = (board.label(place), board.tactical_map(place));
        match spot {
            _ if place == at && self.stage == Some(Stage::Storm) => {
                Err(format!("those who lose a storm can only be sent away from {label}"))
            }
            None if place == at && board.places[at].fort.is_some() => Ok(Withdrawal::IntoTheFort),
            None if place == at => {
                Err(format!("the battle is at {label}, which has no fort to retreat into"))
            }
            Some(spot) if place == at && self.spot == Some(spot) => {
                Err(format!("the battle is at {label} {spot}; name somewhere else"))
            }
            _ if setting.terrain(place).impassable => Err(format!("{label} is impassable")),
            Some(spot) if ground.at(spot).is_river() => {
                Err(format!("{label} {spot} is in a river"))
            }
            _ if !setting.is_tactical() => {
                Ok(Withdrawal::To(Location { place, spot: Spot::CENTRE }))
            }
            _ => {
                Ok(Withdrawal::To(Location { place, spot: spot.unwrap_or_else(|| ground.heart()) }))
            }
        }
    }
}

fn loss_kind(unit: &Key, path: &[&str], setting: &Setting, audit: &mut Audit) -> Option<LossKind> {
    if fold(unit) == "commander" {
        return Some(LossKind::Commander);
    }
    audit.find(path, "unit type", &setting.units, unit).map(LossKind::Unit)
}

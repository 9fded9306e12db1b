//! Reading the names in an order: places, villages, sides, unit types and numbers of troops.

use std::{cell::Cell, iter::Take, rc::Rc};

use super::{
    remarks::Objection,
    tokens::{Span, Token, phrase, span, typed},
};
use crate::{
    model::{
        Board, Correction, Direction, EngineVersion, FactionId, Fog, Key, MapKind, PlaceId, Size,
        UnitId, Village, WaterFault,
    },
    words::{Unknown, excerpt, fold, nearest},
};

/// After so many names have been offered for comparison, a submission gets no more suggestions.
const MOST_CANDIDATES: usize = 100_000;
/// So many of the things that share a name are listed.
const MOST_NAMESAKES: usize = 20;

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum NameRefusal {
    /// V2: another faction's army gets the same answer as one that doesn't exist.
    UnknownArmy {
        typed: String,
        nearest: Option<String>,
        own: Vec<Key>,
    },
    UnknownPlace {
        typed: String,
        nearest: Option<String>,
    },
    /// V2: under `explored` fog, whether or not there is such a place.
    PlaceNotKnown {
        typed: String,
    },
    PlaceOffTheGrid {
        typed: String,
        size: Size,
    },
    SeveralPlacesNamed,
    AmbiguousPlace {
        count: usize,
        ids: Vec<Key>,
    },
    UnknownVillage(Unknown),
    AmbiguousVillage {
        typed: String,
        count: usize,
        ids: Vec<Key>,
    },
    UnknownUnit(Unknown),
    UnknownFaction(Unknown),
    NoNumberOfTroops,
    NumberIsSplit,
}

/// Reads words against the board. Whether an army can do what they say is the checker's question.
#[derive(Clone)]
pub(super) struct Parser<'a> {
    pub engine: EngineVersion,
    pub board: &'a Board,
    pub hints: Hints,
}

#[derive(Clone)]
pub(super) struct Troops {
    pub unit: UnitId,
    /// `None` is all of them.
    pub count: Option<u64>,
    pub span: Span,
}

impl Parser<'_> {
    /// The places that these words may mean.
    pub fn lookup(&self, words: &[Token]) -> Vec<PlaceId> {
        self.board.places_called(&phrase(words))
    }

    pub fn place(&self, words: &[Token]) -> Result<PlaceId, Objection> {
        let refusal = match &self.lookup(words)[..] {
            &[place] => return Ok(place),
            [] => self.no_such_place(words),
            several => {
                let ids = several
                    .iter()
                    .take(MOST_NAMESAKES)
                    .map(|&place| self.board.setting.place_key(place));
                NameRefusal::AmbiguousPlace { count: several.len(), ids: ids.collect() }
            }
        };
        Err(Objection::new(span(words), refusal))
    }

    fn no_such_place(&self, words: &[Token]) -> NameRefusal {
        let (map, name) = (&self.board.setting.map, typed(words));
        let is_like_an_id = match map.kind {
            MapKind::Squares => {
                matches!(words, [word] if word.text.ends_with(|c: char| c.is_ascii_digit()))
            }
            _ => name.starts_with(|c: char| c.is_ascii_digit()),
        };
        if words.len() > 1 && words.iter().all(|word| !map.lookup(word.text).is_empty()) {
            NameRefusal::SeveralPlacesNamed
        } else if is_like_an_id && self.board.setting.rules.fog == Fog::Explored {
            NameRefusal::PlaceNotKnown { typed: excerpt(&name) }
        } else if let Some(grid) = map.grid.as_ref().filter(|_| is_like_an_id) {
            NameRefusal::PlaceOffTheGrid { typed: excerpt(&name), size: grid.size }
        } else {
            let villages = self.board.villages.iter().map(|village| village.name.as_str());
            let names =
                map.places.iter().filter_map(|(_, place)| place.name.as_deref()).chain(villages);
            let ids = map.places.keys().filter(|key| key.parse::<u64>().is_err());
            let nearest = nearest(&name, self.hints.among(names.chain(ids))).map(str::to_owned);
            NameRefusal::UnknownPlace { typed: excerpt(&name), nearest }
        }
    }

    pub fn village(&self, words: &[Token]) -> Result<&Village, Objection> {
        let name = typed(words);
        let refusal = match &self.board.villages_called(&name)[..] {
            &[village] => return Ok(village),
            [] => {
                let names = self.board.villages.iter().map(|village| village.name.as_str());
                NameRefusal::UnknownVillage(Unknown::new("village", &name, self.hints.among(names)))
            }
            several => {
                let ids =
                    several.iter().take(MOST_NAMESAKES).map(|village| village.id.clone()).collect();
                NameRefusal::AmbiguousVillage { typed: excerpt(&name), count: several.len(), ids }
            }
        };
        Err(Objection::new(span(words), refusal))
    }

    /// By its id or its name.
    pub fn faction(&self, words: &[Token]) -> Result<FactionId, NameRefusal> {
        let (factions, name) = (&self.board.setting.factions, phrase(words));
        let by_name =
            || factions.iter().find(|(_, faction)| fold(&faction.name) == name).map(|(id, _)| id);
        let unknown =
            || NameRefusal::UnknownFaction(Unknown::new("faction", &typed(words), factions.keys()));
        factions.find(&name).or_else(by_name).ok_or_else(unknown)
    }

    /// `10 archer` or `all archer`.
    pub fn troops(&self, words: &[Token]) -> Result<Troops, Objection> {
        let units = &self.board.setting.units;
        let how_many = || Objection::new(span(words), NameRefusal::NoNumberOfTroops);
        let (count, unit) = match words {
            [_, next, ..]
                if next.text.parse::<u64>().is_ok() && units.find(next.text).is_none() =>
            {
                return Err(Objection::new(span(&words[..2]), NameRefusal::NumberIsSplit));
            }
            [all, unit @ ..] if all.is("all") && !unit.is_empty() => (None, unit),
            [count, unit @ ..] if !unit.is_empty() => {
                (Some(positive(count).ok_or_else(how_many)?), unit)
            }
            _ => return Err(how_many()),
        };
        Ok(Troops { unit: self.unit(unit)?, count, span: span(words) })
    }

    pub fn unit(&self, words: &[Token]) -> Result<UnitId, Objection> {
        let (units, name) = (&self.board.setting.units, phrase(words));
        let dashed = name.replace(' ', "-");
        let spellings = [&name, &dashed, dashed.strip_suffix('s').unwrap_or(&dashed)];
        let is_called = |id| self.board.setting.unit_names[id].iter().any(|one| fold(one) == name);
        let by_name = || {
            units
                .ids()
                .filter(|_| self.engine.has(Correction::ArmiesHaveNames))
                .find(|&id| is_called(id))
        };
        spellings.into_iter().find_map(|spelling| units.find(spelling)).or_else(by_name).ok_or_else(
            || {
                let unknown =
                    Unknown::new("unit type", &typed(words), self.hints.among(units.keys()));
                Objection::new(span(words), NameRefusal::UnknownUnit(unknown))
            },
        )
    }
}

/// A whole number from 1 up.
pub(super) fn positive(word: &Token) -> Option<u64> {
    word.text.parse().ok().filter(|&number| number > 0)
}

pub(super) fn hex_side(word: &Token) -> Result<Direction, Objection> {
    word.text
        .parse()
        .map_err(|unknown| Objection::new(word.span.clone(), WaterFault::UnknownSide(unknown)))
}

/// A suggestion costs a pass over every name there is, so only the first slips in a submission get
/// one.
#[derive(Clone, Default)]
pub(super) struct Hints {
    compared: Rc<Cell<usize>>,
}

impl Hints {
    /// The candidates for a suggestion, or none once enough have been made.
    pub fn among<I: Iterator>(&self, candidates: I) -> Take<I> {
        let (_, most) = candidates.size_hint();
        let so_far =
            self.compared.replace(self.compared.get().saturating_add(most.unwrap_or(usize::MAX)));
        candidates.take(if so_far < MOST_CANDIDATES { usize::MAX } else { 0 })
    }
}

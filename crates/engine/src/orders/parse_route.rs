//! From the words of a `route` line to its villages and its chain of sides.

use std::ops::Range;

use super::{
    Note,
    charter::Charter,
    tokens::{Token, span},
};
use crate::{
    FactionId, Key,
    waterways::{Route, RouteStatus, Village, Waters},
};

impl Charter<'_> {
    /// `route A to B [via SIDE …]`, as a route without an id.
    pub(super) fn chart(
        &self,
        words: &[Token],
        line: Range<usize>,
        waters: Waters,
        faction: FactionId,
    ) -> Result<Route, Note> {
        let (ends, via) = words.split_at(words.iter().position(|word| word.is("via")).unwrap_or(words.len()));
        let usage =
            || Note::new(line.clone(), "write it as `route VILLAGE to VILLAGE`, and add `via SIDE …` to steer it");
        let [from, to] = self.two_villages(ends).ok_or_else(usage)??;
        let side = |word: &Token| waters.find(word.text).map_err(|reason| Note::new(word.span.clone(), reason));
        let via: Vec<_> = via.iter().skip(1).filter(|word| !word.is("and")).map(side).collect::<Result<_, _>>()?;
        let sides = waters.route(&from, &to, &via).map_err(|reason| Note::new(span(words), reason))?;
        Ok(Route {
            id: Key::default(),
            faction,
            from: from.id,
            to: to.id,
            sides,
            status: RouteStatus::Proposed,
            replaces: None,
        })
    }

    /// `[from] A to B`; `None` without a `to`. A name may hold a "to" itself, so the split that finds both wins.
    pub(super) fn two_villages(&self, words: &[Token]) -> Option<Result<[Village; 2], Note>> {
        let words = match words {
            [from, rest @ ..] if from.is("from") => rest,
            _ => words,
        };
        let splits = (1..words.len().saturating_sub(1)).filter(|&at| words[at].is("to")).take(3);
        let attempts = splits.map(|at| Ok([self.village(&words[..at])?, self.village(&words[at + 1..])?]));
        attempts.reduce(|first, next| first.or_else(|note| next.or(Err(note))))
    }

    /// With the side that an earlier line gave it.
    pub(super) fn village(&self, words: &[Token]) -> Result<Village, Note> {
        let village = self.parser.village(words)?;
        Ok(Village { side: self.sides.get(&village.id).copied().or(village.side), ..village.clone() })
    }
}

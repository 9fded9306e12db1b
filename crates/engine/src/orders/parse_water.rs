//! The orders of section W that start with an army's id.

use super::{
    Note,
    hold::{Goods, Handling},
    parse::{Action, Order, Parser, Way},
    tokens::{Token, span, typed},
    work::Work,
};
use crate::{
    map::Direction,
    waterways::{Hand, RiverOrder, Village},
    words::{excerpt, list, unknown},
};

/// Each costs a search of the routes.
const MOST_CALLS: usize = 20;

impl Parser<'_> {
    /// `follow [the] river [with [the] river on [the]] left [from SE] [to PLACE]`.
    pub(super) fn river(&self, verb: &Token, words: &[Token]) -> Result<Way, Note> {
        let filler = words
            .iter()
            .take_while(|word| ["the", "river", "with", "on", "its"].iter().any(|one| word.is(one)))
            .count();
        let usage = "write it as `follow river left` or `follow river right`, for the hand that the river is on";
        let [hand, rest @ ..] = &words[filler..] else { return Err(Note::new(verb.span.clone(), usage)) };
        let hand = Hand::try_from(hand.text.to_owned()).map_err(|_| Note::new(hand.span.clone(), usage))?;
        let (from, rest) = match rest {
            [from, side, rest @ ..] if from.is("from") => (Some(direction(side)?), rest),
            [rest @ .., from, side] if from.is("from") => (Some(direction(side)?), rest),
            _ => (None, rest),
        };
        let to = match rest {
            [] => None,
            [to, place @ ..] if to.is("to") && !place.is_empty() => Some(self.place(place)?),
            _ => return Err(Note::new(span(rest), "only `from SIDE` and `to PLACE` can follow")),
        };
        Ok(Way::River(RiverOrder { hand, from, to }))
    }

    /// `barge to VILLAGE [via VILLAGE [and VILLAGE …]]`.
    pub(super) fn barge(&self, verb: &Token, words: &[Token]) -> Result<Way, Note> {
        let words = words.split_first().filter(|(to, _)| to.is("to")).map_or(words, |(_, rest)| rest);
        let (goal, mut via) = words.split_at(words.iter().position(|word| word.is("via")).unwrap_or(words.len()));
        if goal.is_empty() || via.len() == 1 {
            return Err(Note::new(
                verb.span.clone(),
                "write it as `barge to VILLAGE`, and add `via VILLAGE` to steer it",
            ));
        }
        let mut calls = Vec::new();
        while let [first, rest @ ..] = via {
            if first.is("via") || first.is("and") {
                via = rest;
                continue;
            }
            if calls.len() == MOST_CALLS {
                return Err(Note::new(span(via), format!("a journey can be steered by at most {MOST_CALLS} villages")));
            }
            // The longest run of words that names a village, so that names need no quotes.
            let is_village = |&length: &usize| !self.board.villages_called(&typed(&via[..length])).is_empty();
            let (name, rest) = via.split_at((1..=via.len().min(4)).rev().find(is_village).unwrap_or(1));
            calls.push(self.village(name)?.id.clone());
            via = rest;
        }
        calls.push(self.village(goal)?.id.clone());
        Ok(Way::Barge(calls))
    }

    /// `found village NAME [side SE]`, `build meeting house`, `abandon village` and `raze village`.
    pub(super) fn work<'t>(&self, verb: &Token, words: &[Token]) -> Result<Order<'t>, Note> {
        let about = words.iter().take_while(|word| word.is("a") || word.is("the")).count();
        let after_village = words[about..].split_first().filter(|(village, _)| village.is("village"));
        let rest = after_village.map_or(words, |(_, rest)| rest);
        let named = || (!rest.is_empty()).then(|| self.village(rest).map(|village| village.id.clone())).transpose();
        let work = match verb.text.to_ascii_lowercase().as_str() {
            "found" => {
                let (name, side) = match rest {
                    [name @ .., word, side] if word.is("side") => (name, Some(direction(side)?)),
                    _ => (rest, None),
                };
                if name.is_empty() {
                    return Err(Note::new(verb.span.clone(), "give it a name: `found village NAME`"));
                }
                Work::Found { name: typed(name).trim().to_owned(), side }
            }
            "build" if typed(&words[about..]).replace([' ', '-'], "").eq_ignore_ascii_case("meetinghouse") => {
                Work::Build
            }
            "build" => return Err(Note::new(verb.span.clone(), "write it as `build meeting house`")),
            "abandon" => Work::Abandon(named()?),
            _ => Work::Raze(named()?),
        };
        Ok(Order::Action(Action::Work(work), verb.span.start..span(words).end.max(verb.span.end)))
    }

    /// `load WHAT [from ARMY]`, `unload WHAT [to ARMY]` and `dump N cargo`.
    pub(super) fn handling<'t>(&self, verb: &Token, words: &'t [Token<'t>]) -> Result<Order<'t>, Note> {
        let link = words.iter().rposition(|word| word.is(if verb.is("load") { "from" } else { "to" }));
        let (what, other) = link.map_or((words, None), |at| (&words[..at], Some(&words[at + 1..])));
        let usage = |text: &str| Err(Note::new(verb.span.clone(), format!("write it as {text}")));
        let handling = match (verb.text.to_ascii_lowercase().as_str(), what, other) {
            ("load", [_], None) if !what[0].is("cargo") => {
                Handling::Load { goods: Goods::Passengers(span(what)), from: Some(what) }
            }
            ("load", [_, ..], from @ (None | Some([_, ..]))) => Handling::Load { goods: self.goods(what)?, from },
            ("load", ..) => return usage("`load ARMY`, `load 10 archer from ARMY` or `load 20 cargo`"),
            ("unload", [_, ..], to @ (None | Some([_, ..]))) => Handling::Unload { goods: self.goods(what)?, to },
            ("unload", ..) => return usage("`unload troops`, `unload 10 archer` or `unload 20 cargo`"),
            (_, [_, ..], None) if let Goods::Cargo(amount, span) = self.goods(what)? => Handling::Dump(amount, span),
            _ => return usage("`dump 20 cargo` or `dump all cargo`"),
        };
        Ok(Order::Handle(handling))
    }

    /// `10 archer`, `troops`, `20 cargo` or `all cargo`.
    pub(super) fn goods(&self, words: &[Token]) -> Result<Goods, Note> {
        let is_word = |word: &Token, keyword| word.is(keyword) && self.board.setting.units.find(keyword).is_none();
        let is_all = |amount: &[Token]| amount.iter().all(|word| word.is("all"));
        match words {
            [amount @ .., troops] if is_word(troops, "troops") && is_all(amount) => Ok(Goods::Passengers(span(words))),
            [amount @ .., cargo] if is_word(cargo, "cargo") && is_all(amount) => Ok(Goods::Cargo(None, span(words))),
            [amount, cargo] if is_word(cargo, "cargo") => match amount.text.parse() {
                Ok(amount @ 1..) => Ok(Goods::Cargo(Some(amount), span(words))),
                _ => Err(Note::new(amount.span.clone(), "give a number from 1 up, or `all`")),
            },
            _ => self.troops(words).map(Goods::Troops),
        }
    }

    pub(super) fn village(&self, words: &[Token]) -> Result<&Village, Note> {
        let typed = typed(words);
        let reason = match self.board.villages_called(&typed)[..] {
            [village] => return Ok(village),
            [] => unknown("village", &typed, self.hints.among(self.board.villages.iter().map(|one| one.name.as_str()))),
            ref several => {
                let ids: Vec<_> = several.iter().take(20).map(|village| format!("`{}`", village.id)).collect();
                format!("{} villages are called {}; use an id: {}", several.len(), excerpt(&typed), list(&ids, "or"))
            }
        };
        Err(Note::new(span(words), reason))
    }
}

fn direction(word: &Token) -> Result<Direction, Note> {
    Direction::try_from(word.text.to_owned()).map_err(|reason| Note::new(word.span.clone(), reason))
}

//! W10, W11, W15: the lines that start with `route` or `village`.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    model::{
        Direction, FactionId, Fallback, Key, MOST_ROUTES, Muster, PlaceId, Route, RouteEnd,
        RouteNamed, RouteStatus, Routes, Series, Side, Village, Waters, village_side,
    },
    orders::{
        check::Checker,
        checked::{Done, Effect},
        names::{Parser, hex_side},
        remarks::{Caution, Objection},
        request::Petition,
        suggestions::{ChoiceKind, MOST_COMPANIONS, MOST_OF_A_KIND, Suggestion, Suggestions},
        tokens::{Token, after, phrase, span, split_before, typed},
        verbs::{LineReader, Needs, Verb},
    },
    view::{RouteNews, View},
    words::{Unknown, fold},
};

pub(super) const ROUTE_VERBS: &[Verb] = &[
    Verb::line("route", LineReader { read: route, resembles: is_like_a_route, rule: "W10" })
        .written(&["route A to B", "route drop ID"])
        .needing(Needs::Waters),
    Verb::line(
        "village",
        LineReader { read: village, resembles: |words| has_later(words, "side"), rule: "W10" },
    )
    .written(&["village NAME side SE"])
    .needing(Needs::Waters),
];

/// Bounds the GM's queue, and the searches that one submission can start.
pub(crate) const MOST_ROUTE_LINES: usize = 100;

/// A faction's routes and village sides, as the lines read so far have left them.
#[derive(Clone)]
pub(crate) struct RouteBook<'v> {
    view: &'v View<'v>,
    parser: Parser<'v>,
    /// Its own, and its allies' approved ones.
    pub routes: Routes,
    /// The same as they would be if the GM had decided nothing this turn.
    pub undecided: Routes,
    /// The sides named for its villages, which take them when the turn ends.
    pub sides: BTreeMap<Key, Side>,
    pub news: Vec<RouteNews>,
    /// With the id of each one's route.
    petitions: Vec<(Key, Petition)>,
    lines: usize,
}

#[derive(Clone, Debug)]
pub enum RouteEffect {
    NamesSide {
        village: String,
        direction: Direction,
        side: Side,
    },
    /// `is_new` is false if it only asks again. `now` is the route as the GM has left it, unless it
    /// was turned down.
    Proposes {
        route: RouteNamed,
        is_new: bool,
        now: Option<Route>,
    },
    Drops(RouteNamed),
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum RouteRefusal {
    MapHasNoRoutes,
    TooManyRouteLines,
    RouteUsage,
    VillageUsage,
    VillageIsNotOwn { village: String },
    TooManyRoutes,
    UnknownRoute(Unknown),
    NoRouteToDrop,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum RouteWarning {
    NewSideEndsRoutes { village: String },
    RouteWaits { if_undecided: Fallback },
    RouteTurnedDown,
}

fn is_like_a_route(words: &[Token]) -> bool {
    after("drop", words).is_some() || has_later(words, "to")
}

/// Whether a keyword follows at least one other word.
fn has_later(words: &[Token], keyword: &str) -> bool {
    words.iter().skip(1).any(|word| word.is(keyword))
}

/// `route A to B [via SIDE …]`, `route drop ID` or `route drop A to B`.
fn route(checker: &mut Checker, line: usize, words: &[Token]) -> Result<Done, Objection> {
    let book = &mut checker.routes;
    let (waters, faction) = book.count_line(words)?;
    if let Some(which @ [_, ..]) = after("drop", &words[1..]) {
        return book.drop(which);
    }
    let route = book.chart(words, waters, faction)?;
    let (effect, warning) = book
        .propose(route, line, &mut checker.roster.muster)
        .map_err(|refusal| Objection::new(span(words), refusal))?;
    Ok(Done {
        effect: Effect::Route(effect),
        warning: warning.map(|warning| Caution::new(span(words), warning)),
    })
}

/// `village NAME side SE`.
fn village(checker: &mut Checker, _: usize, words: &[Token]) -> Result<Done, Objection> {
    let book = &mut checker.routes;
    let (waters, faction) = book.count_line(words)?;
    let (name, word) = match &words[1..] {
        [name @ .., side, word] if side.is("side") && !name.is_empty() => (name, word),
        _ => return Err(Objection::new(span(words), RouteRefusal::VillageUsage)),
    };
    let Village { id, name: village, faction: owner, at, side: old, .. } = book.village(name)?;
    if owner != faction {
        return Err(Objection::new(span(name), RouteRefusal::VillageIsNotOwn { village }));
    }
    let direction = hex_side(word)?;
    village_side(book.view.setting(), at, Some(direction))
        .map_err(|fault| Objection::new(word.span.clone(), fault))?;
    let side = waters.grid.side(at, direction);
    book.sides.insert(id, side);
    let caution =
        || Caution::new(span(words), RouteWarning::NewSideEndsRoutes { village: village.clone() });
    let warning = old.is_some_and(|old| old != side).then(caution);
    Ok(Done { effect: Effect::Route(RouteEffect::NamesSide { village, direction, side }), warning })
}

impl<'v> RouteBook<'v> {
    pub fn new(view: &'v View<'v>, parser: Parser<'v>) -> Self {
        let carried_over =
            |route: &Route| (route.id.clone(), Petition::for_route(route, None, view.board));
        let proposals = view
            .opening_routes
            .iter()
            .filter(|route| !route.is_approved() && Some(route.faction) == view.faction);
        Self {
            view,
            parser,
            routes: view.routes.clone(),
            undecided: view.opening_routes.clone(),
            sides: BTreeMap::new(),
            news: view.route_news.clone(),
            petitions: proposals.map(carried_over).collect(),
            lines: 0,
        }
    }

    /// One for each subject, though a scenario can propose the same chain twice.
    pub fn petitions(&self) -> impl Iterator<Item = Petition> {
        let mut listed = BTreeSet::new();
        self.petitions
            .iter()
            .map(|(_, one)| one)
            .filter(move |one| listed.insert(&one.subject))
            .cloned()
    }

    fn count_line(&mut self, words: &[Token]) -> Result<(Waters<'v>, FactionId), Objection> {
        let ground = Waters::of(self.view.setting()).zip(self.view.faction);
        let ground =
            ground.ok_or_else(|| Objection::new(span(words), RouteRefusal::MapHasNoRoutes))?;
        self.lines += 1;
        if self.lines > MOST_ROUTE_LINES {
            return Err(Objection::new(span(words), RouteRefusal::TooManyRouteLines));
        }
        Ok(ground)
    }

    /// The route that a whole line asks for, without an id.
    fn chart(
        &self,
        line: &[Token],
        waters: Waters,
        faction: FactionId,
    ) -> Result<Route, Objection> {
        let (ends, via) = split_before("via", &line[1..]);
        let [from, to] = self
            .two_villages(ends)
            .ok_or_else(|| Objection::new(span(line), RouteRefusal::RouteUsage))??;
        let side = |word: &Token| {
            waters.find(word.text).map_err(|fault| Objection::new(word.span.clone(), fault))
        };
        let via: Vec<_> = via
            .iter()
            .skip(1)
            .filter(|word| !word.is("and"))
            .map(side)
            .collect::<Result<_, _>>()?;
        let sides = waters
            .route(&from, &to, &via)
            .map_err(|fault| Objection::new(span(&line[1..]), fault))?;
        let (id, status) = (Key::default(), RouteStatus::Proposed);
        Ok(Route { id, faction, from: from.id, to: to.id, sides, status, replaces: None })
    }

    /// `[from] A to B`; `None` without a `to`. A name may hold a "to" itself, so the split that
    /// finds both wins.
    fn two_villages(&self, words: &[Token]) -> Option<Result<[Village; 2], Objection>> {
        let words = after("from", words).unwrap_or(words);
        let splits = (1..words.len().saturating_sub(1)).filter(|&at| words[at].is("to")).take(3);
        let attempts =
            splits.map(|at| Ok([self.village(&words[..at])?, self.village(&words[at + 1..])?]));
        attempts.reduce(|first, next| first.or_else(|objection| next.or(Err(objection))))
    }

    /// With the side that an earlier line gave it.
    fn village(&self, words: &[Token]) -> Result<Village, Objection> {
        let village = self.parser.village(words)?;
        Ok(Village {
            side: self.sides.get(&village.id).copied().or(village.side),
            ..village.clone()
        })
    }

    fn propose(
        &mut self,
        mut route: Route,
        line: usize,
        muster: &mut Muster,
    ) -> Result<(RouteEffect, Option<RouteWarning>), RouteRefusal> {
        let (board, subject) = (self.view.board, route.subject(self.view.board));
        let rivals: Vec<_> =
            self.own().filter(|other| other.joins(&route.from, &route.to)).collect();
        // Saying it again changes nothing, whatever the GM has made of it since.
        let asked = self
            .petitions
            .iter()
            .find(|(_, petition)| petition.subject == subject)
            .map(|(id, _)| id);
        if let Some(id) = asked
            .or(rivals.iter().find(|other| other.subject(board) == subject).map(|same| &same.id))
        {
            return Ok(self.as_decided(Route { id: id.clone(), ..route }.named(board), false));
        }
        if self.own().count() >= MOST_ROUTES {
            return Err(RouteRefusal::TooManyRoutes);
        }
        route.replaces = rivals.iter().find(|other| other.is_approved()).map(|old| old.id.clone());
        let superseded: Vec<_> = rivals
            .iter()
            .filter(|other| !other.is_approved())
            .map(|other| other.id.clone())
            .collect();
        self.end(&superseded, &RouteEnd::Replaced);

        route.id = muster.next(Series::Route, board.setting.factions.key(route.faction));
        let (named, replaces) = (route.named(board), route.replaces.clone());
        self.petitions.push((route.id.clone(), Petition::for_route(&route, Some(line), board)));
        self.news.push(RouteNews::Proposed(named.clone()));
        self.undecided.push(route.clone());
        self.news.extend(self.view.decided.admit(route, &mut self.routes, board));
        if let Some(replaced) =
            replaces.filter(|old| self.routes.iter().all(|route| route.id != *old))
        {
            self.petitions.retain(|(id, _)| *id != replaced);
        }
        Ok(self.as_decided(named, true))
    }

    /// A proposal, with what the GM has made of it.
    fn as_decided(&self, route: RouteNamed, is_new: bool) -> (RouteEffect, Option<RouteWarning>) {
        let now = self.routes.iter().find(|known| known.id == route.route).cloned();
        let warning = match &now {
            Some(now) if now.is_approved() => None,
            Some(_) => {
                Some(RouteWarning::RouteWaits { if_undecided: self.view.decided.terms.routes })
            }
            None => Some(RouteWarning::RouteTurnedDown),
        };
        (RouteEffect::Proposes { route, is_new, now }, warning)
    }

    fn drop(&mut self, which: &[Token]) -> Result<Done, Objection> {
        let by_id = self.own().find(|route| fold(&route.id) == phrase(which));
        let doomed: Vec<_> = match (by_id, self.two_villages(which)) {
            (Some(route), _) => vec![route],
            (None, Some(ends)) => {
                let [from, to] = ends?;
                self.own().filter(|route| route.joins(&from.id, &to.id)).collect()
            }
            (None, None) => {
                let unknown = Unknown::new(
                    "route of yours called",
                    &typed(which),
                    self.own().map(|route| &*route.id),
                );
                return Err(Objection::new(span(which), RouteRefusal::UnknownRoute(unknown)));
            }
        };
        let first = doomed
            .first()
            .ok_or_else(|| Objection::new(span(which), RouteRefusal::NoRouteToDrop))?;
        let effect = RouteEffect::Drops(first.named(self.view.board));
        let ids: Vec<_> = doomed.iter().map(|route| route.id.clone()).collect();
        self.end(&ids, &RouteEnd::Dropped);
        Ok(Effect::Route(effect).into())
    }

    fn end(&mut self, ids: &[Key], reason: &RouteEnd) {
        self.petitions.retain(|(id, _)| !ids.contains(id));
        self.undecided.retain(|route| !ids.contains(&route.id));
        for route in self.routes.extract_if(.., |route| ids.contains(&route.id)) {
            self.news.push(RouteNews::Ended {
                route: route.named(self.view.board),
                reason: reason.clone(),
                note: None,
            });
        }
    }

    fn own(&self) -> impl Iterator<Item = &Route> + Clone {
        self.routes.iter().filter(|route| Some(route.faction) == self.view.faction)
    }
}

impl Suggestions<'_> {
    /// For the faction's village in a place: its side, and routes to its others.
    pub fn routes_from(&self, place: PlaceId) -> Vec<Suggestion> {
        let (board, waters) = (self.view.board, Waters::of(self.view.setting()));
        let is_own = |village: &&Village| Some(village.faction) == self.view.faction;
        let Some((waters, here)) = waters.zip(board.villages_at(place).find(is_own)) else {
            return Vec::new();
        };
        let name = self.village(&here.id);
        let is_new = |&side: &Direction| here.side != Some(waters.grid.side(place, side));
        let sides = waters.water_sides(place).into_iter().filter(is_new);
        let sides = sides.map(|side| format!("village {name} side {}", side.word()));
        let is_unjoined = |other: &&Village| {
            other.id != here.id
                && !self.view.routes.iter().any(|route| route.joins(&here.id, &other.id))
        };
        let ends = board.villages.iter().filter(is_own).filter(is_unjoined).take(MOST_COMPANIONS);
        let routes = ends.map(|other| format!("route {name} to {}", self.village(&other.id)));
        let lines = routes.chain(sides).map(|line| Suggestion::line(ChoiceKind::Affair, line));
        lines.chain(self.routes_to_drop(Some(&here.id))).collect()
    }

    /// The faction's, or only those of one village.
    pub fn routes_to_drop(&self, end: Option<&Key>) -> Vec<Suggestion> {
        let own = self.view.routes.iter().filter(|route| Some(route.faction) == self.view.faction);
        let meant =
            own.filter(|route| end.is_none_or(|end| [&route.from, &route.to].contains(&end)));
        let drop = |route: &Route| {
            format!("route drop {} to {}", self.village(&route.from), self.village(&route.to))
        };
        meant
            .take(MOST_OF_A_KIND)
            .map(|route| Suggestion::line(ChoiceKind::Affair, drop(route)))
            .collect()
    }
}

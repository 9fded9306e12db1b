//! G7, N1: `move`, `travel` and `attack`, and what all ways of moving share.

use super::{manoeuvres::Manoeuvre, stances::Stance, voyages::hangs_on_the_gm};
use crate::{
    model::{Army, Board, Compass, Direction, FactionId, Few, Key, MapKind, PlaceId},
    orders::{
        intent::{Action, Attempt, Intent, March, Passage},
        names::Parser,
        remarks::{Objection, Warning},
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Span, Token, after, span},
        verbs::{Clause, Verb},
    },
    rules::{Hindrance, Planner, RiverOrder, Stop},
};

pub(super) const MOVE_VERBS: &[Verb] = &[
    Verb::action("move", |parser, clause| parser.movement(clause, false))
        .written(&["move to PLACE", "move PLACE PLACE …"]),
    Verb::action("travel", travel).written(&["travel to PLACE"]),
    Verb::action("attack", attack).written(&["attack PLACE"]),
];

/// The most words of an unquoted name that are looked for in a list of steps.
const LONGEST_NAME: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub way: Way,
    /// N1: it goes openly, even if it is stealthy.
    attack: bool,
    patrol: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Way {
    To(PlaceId),
    Steps(Few<PlaceId>),
    Travel(PlaceId),
    River(RiverOrder),
    /// The villages to call at, the goal last.
    Barge(Vec<Key>),
    Tactical(Manoeuvre),
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum MoveRefusal {
    NoDestination { verb: String },
    TravelAndPatrol,
    NoDiagonals,
    NoEastOrWestSide,
    StepOffTheMap { from: PlaceId },
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum MoveWarning {
    StopsShort { at: PlaceId, stop: Stop },
    MayBeBarred { at: PlaceId, by: FactionId },
    GainsUnstealthyTroops,
    ShedsTroopsTooLate,
    EndsInHiding,
    AttacksWithoutPatrolling,
    PartyTakesNothing,
}

impl Move {
    pub fn plain(way: Way) -> Self {
        Self { way, attack: false, patrol: false }
    }

    /// Reads a way of another family's, and any `and patrol` after it.
    pub(super) fn read(
        clause: Clause,
        way: impl FnOnce(Clause) -> Result<Way, Objection>,
    ) -> Result<(Action, Span), Objection> {
        let (words, patrol) = without_patrol(clause.words);
        Ok((
            Action::Move(Self { patrol, ..Self::plain(way(Clause { words, ..clause })?) }),
            span(words),
        ))
    }
}

impl Way {
    pub fn goal(&self, board: &Board) -> Option<PlaceId> {
        match self {
            Self::To(goal) | Self::Travel(goal) => Some(*goal),
            Self::Steps(steps) => steps.last().copied(),
            Self::River(order) => order.to,
            Self::Barge(calls) => Some(board.village(calls.last()?)?.at),
            Self::Tactical(_) => None,
        }
    }
}

fn attack(parser: &Parser, clause: Clause) -> Result<(Action, Span), Objection> {
    if clause.words.is_empty() {
        Stance::AttackHere.read(clause)
    } else {
        parser.movement(clause, true)
    }
}

fn travel(parser: &Parser, clause: Clause) -> Result<(Action, Span), Objection> {
    let (words, patrol) = without_patrol(clause.words);
    let words = destination(clause, words)?;
    if patrol {
        return Err(Objection::new(span(words), MoveRefusal::TravelAndPatrol));
    }
    Ok((Action::Move(Move::plain(Way::Travel(parser.place(words)?))), span(words)))
}

fn without_patrol<'t>(words: &'t [Token<'t>]) -> (&'t [Token<'t>], bool) {
    match words {
        [way @ .., and, patrol] if and.is("and") && patrol.is("patrol") => (way, true),
        _ => (words, false),
    }
}

/// The words after any `to`, of which there must be some.
fn destination<'t>(clause: Clause, words: &'t [Token<'t>]) -> Result<&'t [Token<'t>], Objection> {
    match after("to", words).unwrap_or(words) {
        [] => {
            Err(clause.objection(MoveRefusal::NoDestination { verb: clause.verb.text.to_owned() }))
        }
        words => Ok(words),
    }
}

impl Parser<'_> {
    fn movement(&self, clause: Clause, attack: bool) -> Result<(Action, Span), Objection> {
        let (words, patrol) = without_patrol(clause.words);
        let (has_to, words) = (after("to", words).is_some(), destination(clause, words)?);
        let way = if let Some(manoeuvre) = self.within_the_square(words, attack) {
            Way::Tactical(manoeuvre)
        } else if has_to || (attack && !self.lookup(words).is_empty()) {
            Way::To(self.place(words)?)
        } else {
            Way::Steps(self.steps(words, clause.at)?)
        };
        Ok((Action::Move(Move { way, attack, patrol }), span(words)))
    }

    /// Reads each step as the longest run of words that names a neighbour, so that names need no
    /// quotes.
    fn steps(&self, mut words: &[Token], mut at: PlaceId) -> Result<Few<PlaceId>, Objection> {
        let map = &self.board.setting.map;
        let mut steps = Few::new();
        while let [first, rest @ ..] = words {
            if let Some(next) = self.towards(first, at) {
                at = next.map_err(|refusal| Objection::new(first.span.clone(), refusal))?;
                steps.push(at);
                words = rest;
                continue;
            }
            let runs = (1..=words.len().min(LONGEST_NAME))
                .rev()
                .map(|length| (length, self.lookup(&words[..length])));
            let names: Vec<_> = runs.filter(|(_, places)| !places.is_empty()).collect();
            let neighbour = names
                .iter()
                .find(|(_, places)| places.iter().any(|&to| map.border(at, to).is_some()));
            let length = neighbour.or(names.first()).map_or(1, |&(length, _)| length);
            at = self.place(&words[..length])?;
            steps.push(at);
            words = &words[length..];
        }
        Ok(steps)
    }

    /// On a grid, the place that a direction leads to. `None` if the word is no direction.
    fn towards(&self, word: &Token, from: PlaceId) -> Option<Result<PlaceId, MoveRefusal>> {
        let map = &self.board.setting.map;
        let grid = map.grid.as_ref()?;
        let next = if map.kind == MapKind::Squares {
            let way = word.keyword().and_then(Compass::read)?;
            if way.is_diagonal() && !self.board.setting.rules.diagonals {
                return Some(Err(MoveRefusal::NoDiagonals));
            }
            grid.towards(from, way)
        } else if word.is_any(&["e", "w"]) {
            return Some(Err(MoveRefusal::NoEastOrWestSide));
        } else {
            grid.beyond(from, *Direction::ALL.iter().find(|direction| word.is(direction.word()))?)
        };
        Some(next.filter(|&next| map.places[next].known).ok_or(MoveRefusal::StepOffTheMap { from }))
    }
}

impl Attempt<'_> {
    pub fn movement(&self, order: &Move) -> Result<Intent, Hindrance> {
        let target = match order.way {
            Way::To(goal) if order.attack => Some(goal),
            Way::Tactical(Manoeuvre::Chase { or_square, .. }) => or_square,
            _ => None,
        };
        if self.army.hidden && target == Some(self.army.at) {
            return Ok(Intent::AttackHere);
        }
        match self.march(order) {
            Err(reason) if hangs_on_the_gm(&reason).is_some() => {
                Ok(Intent::Fail { to: order.way.goal(self.view.board), reason })
            }
            march => march.map(Intent::March),
        }
    }

    fn march(&self, Move { way, attack, patrol }: &Move) -> Result<March, Hindrance> {
        let sneaking = self.may_sneak && !attack && self.army.is_stealthy(self.view.setting());
        let planner = Planner::new(self.view, self.army).sneaking(sneaking);
        planner.is_free()?;
        let (journey, passage) = match way {
            Way::To(goal) => (planner.move_to(*goal)?, Passage::Steps),
            Way::Steps(steps) => (planner.follow(steps)?, Passage::Steps),
            Way::Travel(goal) => (planner.travel_to(*goal)?, Passage::Steps),
            Way::River(order) => self.follow_river(*order, planner.allowance())?,
            Way::Barge(calls) => self.go_by_barge(calls)?,
            Way::Tactical(manoeuvre) => self.manoeuvre(manoeuvre, &planner)?,
        };
        let hides = sneaking && !self.view.board.is_friendly(self.army.faction, journey.path.end());
        let (goal, travelling) = (
            way.goal(self.view.board).unwrap_or(journey.path.end()),
            matches!(way, Way::Travel(_)),
        );
        Ok(March { journey, goal, sneaking, then_patrol: *patrol && !hides, travelling, passage })
    }

    pub fn move_warnings(&self, order: &Move, intent: &Intent) -> Vec<Warning> {
        let Intent::March(march) = intent else {
            return Vec::from_iter(
                order.patrol.then(|| MoveWarning::AttacksWithoutPatrolling.into()),
            );
        };
        let bar = Planner::new(self.view, self.army)
            .sneaking(march.sneaking)
            .first_bar(&march.journey.path);
        let warnings = [
            stops_short(march),
            bar.map(|(at, by)| MoveWarning::MayBeBarred { at, by }),
            self.cannot_sneak().filter(|_| !order.attack),
            self.is_too_small_to_take(march).then_some(MoveWarning::PartyTakesNothing),
            (order.patrol && !march.then_patrol).then_some(MoveWarning::EndsInHiding),
        ];
        let on_a_river = self.river_warnings(march).into_iter().map(Warning::from);
        warnings.into_iter().flatten().map(Warning::from).chain(on_a_river).collect()
    }

    /// L1: whether it makes for a place that its side lacks, and could not take that by itself.
    fn is_too_small_to_take(&self, march: &March) -> bool {
        let (board, end) = (self.view.board, march.journey.path.end());
        let is_wanted =
            !board.is_friendly(self.army.faction, end) && !board.setting.terrain(end).sea;
        is_wanted
            && !march.sneaking
            && !self.army.is_carrier(&board.setting)
            && self.army.is_a_party(&board.setting)
    }

    /// N4: an army sneaks only if it is stealthy both at its line and after all the transfers.
    fn cannot_sneak(&self) -> Option<MoveWarning> {
        match (self.may_sneak, self.army.is_stealthy(self.view.setting())) {
            (true, false) => Some(MoveWarning::GainsUnstealthyTroops),
            (false, true) => Some(MoveWarning::ShedsTroopsTooLate),
            _ => None,
        }
    }
}

/// A traveller or a fleet on a river is meant to go until it stops, as long as it gets somewhere.
fn stops_short(March { journey, travelling, passage, .. }: &March) -> Option<MoveWarning> {
    let open_ended = *travelling || matches!(passage, Passage::River(_) | Passage::Chase { .. });
    let stop = *journey.stop.clone().filter(|_| !open_ended || journey.path.steps.is_empty())?;
    Some(MoveWarning::StopsShort { at: journey.path.end(), stop })
}

impl Suggestions<'_> {
    pub fn plain_approach(&self, army: &Army, place: PlaceId) -> Suggestion {
        let move_to =
            || Suggestion::to(army, ChoiceKind::Move, format!("move to {}", self.place(place)));
        self.march_on(army, place).unwrap_or_else(move_to)
    }

    /// The ways to end this turn in a place, the plainest first.
    pub fn approaches(&self, army: &Army, place: PlaceId) -> Vec<Suggestion> {
        let (board, name) = (self.view.board, self.place(place));
        let words = if army.is_stealthy(&board.setting) && !board.is_friendly(army.faction, place) {
            // N2: an army that ends in hiding doesn't patrol.
            vec![format!("attack {name}"), format!("attack {name} and patrol")]
        } else {
            vec![format!("move to {name} and patrol")]
        };
        let others = words.into_iter().map(|words| Suggestion::to(army, ChoiceKind::Move, words));
        let villages = board.villages_at(place).filter(|_| army.is_flotilla(&board.setting));
        let voyages = villages.map(|village| self.barge(army, &village.id));
        std::iter::once(self.plain_approach(army, place)).chain(others).chain(voyages).collect()
    }

    pub fn travel(&self, army: &Army, place: PlaceId) -> Suggestion {
        Suggestion::to(army, ChoiceKind::Move, format!("travel to {}", self.place(place)))
    }
}

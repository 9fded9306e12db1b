//! What an army will try to do this turn, given its order and what its faction knows.

use super::{
    parse::{Action, Way},
    receipt::Arrow,
    voyage::RiverMove,
    work::Task,
};
use crate::{
    PlaceId, View,
    army::{Army, StandingOrder},
    board::Board,
    map::Side,
    movement::{Hindrance, Journey, Planner},
    report::wording,
    waterways::Route,
};

#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Defend,
    Patrol,
    Storm,
    Sally,
    /// N3.
    AttackHere,
    March(March),
    Work(Task),
    /// G6: the order has become illegal.
    Fail {
        to: Option<PlaceId>,
        reason: Hindrance,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct March {
    pub journey: Journey,
    /// Where the order would have it end, which may be beyond this turn's journey.
    pub goal: PlaceId,
    pub sneaking: bool,
    pub then_patrol: bool,
    /// G7: it goes on next turn.
    pub travelling: bool,
    pub passage: Passage,
}

#[derive(Clone, Debug)]
pub(crate) enum Passage {
    /// From place to neighbouring place, on foot or under sail.
    Steps,
    /// W3.
    River(Box<RiverMove>),
    /// W8: along these sides.
    Barge(Vec<Side>),
}

/// One army's order, ready to be tried.
pub(super) struct Attempt<'a> {
    pub view: &'a View<'a>,
    pub army: &'a Army,
    pub action: &'a Action,
    /// N4: false if the army had unstealthy troops when the order was given.
    pub may_sneak: bool,
    /// The faction's, after its own lines about them.
    pub routes: &'a [Route],
}

impl March {
    /// The water sides of a journey by barge; none for any other.
    pub fn sides(&self) -> &[Side] {
        match &self.passage {
            Passage::Barge(sides) => sides,
            _ => &[],
        }
    }
}

impl Action {
    /// F4: with no order and no standing one, an army defends.
    fn standing(army: &Army) -> Self {
        match army.standing {
            Some(StandingOrder::Travel(goal)) if goal != army.at => {
                Self::Move { way: Way::Travel(goal), attack: false, patrol: false }
            }
            Some(StandingOrder::Patrol) => Self::Patrol,
            _ => Self::Defend,
        }
    }

    pub fn goal(&self, board: &Board) -> Option<PlaceId> {
        match self {
            Self::Move { way: Way::To(goal) | Way::Travel(goal), .. } => Some(*goal),
            Self::Move { way: Way::Steps(steps), .. } => steps.last().copied(),
            Self::Move { way: Way::River(order), .. } => order.to,
            Self::Move { way: Way::Barge(calls), .. } => Some(board.village(calls.last()?)?.at),
            _ => None,
        }
    }
}

impl Attempt<'_> {
    pub fn intent(&self) -> Result<Intent, Hindrance> {
        let (army, board) = (self.army, self.view.board);
        let besieged = self.view.is_besieged(army);
        let at_home = board.is_friendly(army.faction, army.at);
        let enemy_fort = board.places[army.at].fort.is_some() && !board.has_friendly_fort(army.faction, army.at);
        match self.action {
            Action::Move { way: Way::To(goal), attack: true, .. } if *goal == army.at && army.hidden => {
                Ok(Intent::AttackHere)
            }
            Action::Move { way, attack, patrol } => match self.march(way, *attack, *patrol) {
                Err(reason @ Hindrance::AwaitsApproval { .. }) => {
                    Ok(Intent::Fail { to: self.action.goal(board), reason })
                }
                march => march.map(Intent::March),
            },
            Action::Work(work) => work.task(army, self.view).map(Intent::Work),
            Action::AttackHere if army.hidden => Ok(Intent::AttackHere),
            Action::AttackHere => Err(Hindrance::NotHidden),
            Action::Patrol if besieged => Err(Hindrance::Besieged),
            Action::Patrol if army.hidden && !at_home => Err(Hindrance::PatrolInHiding),
            Action::Patrol => Ok(Intent::Patrol),
            Action::Defend => Ok(Intent::Defend),
            Action::Storm if !enemy_fort => Err(Hindrance::NoEnemyFort),
            Action::Storm if army.hidden => Err(Hindrance::StormInHiding),
            Action::Storm => Ok(Intent::Storm),
            Action::Sally if besieged => Ok(Intent::Sally),
            Action::Sally => Err(Hindrance::NotBesieged),
        }
    }

    /// What the player should know of an order that was accepted.
    pub fn warnings(&self, intent: &Intent) -> Vec<String> {
        match intent {
            Intent::Fail { reason: Hindrance::AwaitsApproval { cost }, .. } => {
                vec![format!(
                    "this needs a route that waits for the GM: if it is approved the flotilla sails, at a cost of {cost}, and if not it stays"
                )]
            }
            Intent::Work(task) => task.warning(self.army, self.view).into_iter().collect(),
            Intent::Fail { reason, .. } => {
                let reason = wording::hindrance(reason, self.view.setting());
                vec![format!("after the transfers on other lines this will fail: {reason}")]
            }
            Intent::March(march) => {
                let warnings = [
                    self.stops_short(march),
                    self.may_be_barred(march),
                    self.cannot_sneak(),
                    self.cannot_patrol(march),
                ];
                warnings.into_iter().chain(self.river_warnings(march)).flatten().collect()
            }
            _ => Vec::new(),
        }
    }

    fn river_warnings(&self, march: &March) -> [Option<String>; 2] {
        match (&march.passage, self.action) {
            (Passage::River(river), Action::Move { way: Way::River(order), .. }) => {
                [self.misses_its_goal(*order, river), self.bonus_warning(river)]
            }
            _ => [None, None],
        }
    }

    /// G7. A traveller or a fleet on a river is meant to go until it stops, as long as it gets somewhere.
    fn stops_short(&self, March { journey, travelling, passage, .. }: &March) -> Option<String> {
        let open_ended = *travelling || matches!(passage, Passage::River(_));
        let stop = journey.stop.as_ref().filter(|_| !open_ended || journey.path.steps.is_empty())?;
        let setting = self.view.setting();
        Some(format!("it will stop at {}: {}", setting.map.label(journey.path.end()), wording::stop(stop, setting)))
    }

    /// G8.
    fn may_be_barred(&self, march: &March) -> Option<String> {
        let (at, by) = self.planner(march.sneaking).first_bar(&march.journey.path)?;
        let setting = self.view.setting();
        let (at, by) = (setting.map.label(at), &setting.factions[by].name);
        Some(format!("an army of {by} will stop it at {at}, unless that army leaves first"))
    }

    /// N4.
    fn cannot_sneak(&self) -> Option<String> {
        let warning = match (self.may_sneak, self.army.is_stealthy(self.view.setting())) {
            _ if matches!(self.action, Action::Move { attack: true, .. }) => return None,
            (true, false) => "it gains unstealthy troops on a later line, so it will move openly",
            (false, true) => "it will move openly; to sneak, give the troops away on an earlier line",
            _ => return None,
        };
        Some(warning.to_owned())
    }

    fn cannot_patrol(&self, march: &March) -> Option<String> {
        (matches!(self.action, Action::Move { patrol: true, .. }) && !march.then_patrol)
            .then(|| "it will end in hiding, where it can't patrol; use `attack` to go openly".to_owned())
    }

    fn march(&self, way: &Way, attack: bool, patrol: bool) -> Result<March, Hindrance> {
        let sneaking = self.may_sneak && !attack && self.army.is_stealthy(self.view.setting());
        let planner = self.planner(sneaking);
        planner.can_move()?;
        let (journey, passage) = match way {
            Way::To(goal) => (planner.move_to(*goal)?, Passage::Steps),
            Way::Steps(steps) => (planner.follow(steps)?, Passage::Steps),
            Way::Travel(goal) => (planner.travel_to(*goal)?, Passage::Steps),
            Way::River(order) => {
                let (journey, river) = self.river(*order, planner.allowance())?;
                (journey, Passage::River(Box::new(river)))
            }
            Way::Barge(calls) => {
                let voyage = self.barge(calls)?;
                (Journey { path: voyage.path, stop: None }, Passage::Barge(voyage.sides))
            }
        };
        let hides = sneaking && !self.view.board.is_friendly(self.army.faction, journey.path.end());
        let goal = self.action.goal(self.view.board).unwrap_or(journey.path.end());
        Ok(March {
            journey,
            goal,
            sneaking,
            then_patrol: patrol && !hides,
            travelling: matches!(way, Way::Travel(_)),
            passage,
        })
    }

    fn planner(&self, sneaking: bool) -> Planner<'_> {
        Planner::new(self.view, self.army).sneaking(sneaking)
    }
}

impl Intent {
    /// What an army does when it is given no order.
    pub(super) fn standing(view: &View, army: &Army) -> Self {
        let action = Action::standing(army);
        let attempt = Attempt { view, army, action: &action, may_sneak: true, routes: &view.routes };
        attempt.intent().unwrap_or_else(|reason| Self::Fail { to: action.goal(view.board), reason })
    }

    pub(super) fn arrow(&self, army: &Army, board: &Board) -> Arrow {
        let key = |place| board.setting.place_key(place);
        match self {
            Self::March(march @ March { journey: Journey { path, .. }, .. }) => Arrow {
                places: path.places().map(key).collect(),
                sides: board.side_keys(march.sides()),
                cost: Some(path.cost()),
            },
            Self::Fail { to: Some(to), .. } => Arrow { places: vec![key(army.at), key(*to)], ..Arrow::default() },
            _ => Arrow::default(),
        }
    }

    /// What it will do and cost, to follow the army's id.
    pub(super) fn describe(&self, army: &Army, view: &View) -> String {
        let map = &view.setting().map;
        let here = view.board.label(army.at);
        match self {
            Self::Defend if army.hidden => format!("stays hidden at {here}"),
            Self::Defend => format!("defends {here}"),
            Self::Patrol => format!("patrols {here}, until given another order"),
            Self::Storm => format!("storms the fort at {here}"),
            Self::Sally => format!("sallies from the fort at {here}"),
            Self::AttackHere => format!("comes out of hiding and attacks {here}"),
            Self::Work(task) => task.describe(army, view),
            Self::Fail { reason: Hindrance::AwaitsApproval { .. }, .. } => {
                format!("waits at {here} for its route to be approved")
            }
            Self::Fail { .. } => format!("stays at {here}"),
            Self::March(march) if march.journey.path.steps.is_empty() => format!("stays at {here}"),
            Self::March(March { journey: Journey { path, .. }, goal, sneaking, then_patrol, travelling, passage }) => {
                let entered: Vec<_> = path.steps.iter().map(|step| view.board.label(step.to)).collect();
                let verb = match passage {
                    _ if *sneaking => "sneaks",
                    Passage::Steps => "moves",
                    Passage::River(_) => "follows the river",
                    Passage::Barge(_) => "goes by barge",
                };
                let mut text = format!("{verb} {}", wording::way(&entered));
                text += &format!(", at a cost of {}", path.cost());
                if *travelling && *goal != path.end() {
                    text += &format!(", and goes on towards {} next turn", map.label(*goal));
                }
                text + if *then_patrol { ", and patrols there" } else { "" }
            }
        }
    }
}

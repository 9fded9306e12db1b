//! What an army will try to do this turn, given its order and what its faction knows.

use super::{
    manoeuvre::{BridgeWork, Manoeuvre},
    parse::{Action, Way},
    receipt::Arrow,
    voyage::RiverMove,
    work::Task,
};
use crate::{
    Key, PlaceId, View,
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
    Bridge(BridgeWork),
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
    /// T2.
    Shift,
    /// T1: a shift after an enemy, which is planned again once that has moved.
    Chase { quarry: Key, allowance: i32 },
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
    /// The same without this turn's decisions.
    pub undecided: &'a [Route],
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
            Action::Move { way: Way::Tactical(Manoeuvre::Chase(_, Some(goal))), .. }
                if *goal == army.at && army.hidden =>
            {
                Ok(Intent::AttackHere)
            }
            Action::Move { way, attack, patrol } => match self.march(way, *attack, *patrol) {
                Err(reason @ (Hindrance::AwaitsApproval { .. } | Hindrance::Overruled)) => {
                    Ok(Intent::Fail { to: self.action.goal(board), reason })
                }
                march => march.map(Intent::March),
            },
            Action::Work(work) => work.task(army, self.view).map(Intent::Work),
            &Action::Bridge { spot, lay } => self.bridge_work(spot, lay),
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

    fn march(&self, way: &Way, attack: bool, patrol: bool) -> Result<March, Hindrance> {
        let sneaking = self.may_sneak && !attack && self.army.is_stealthy(self.view.setting());
        let planner = self.planner(sneaking);
        planner.is_free()?;
        let (journey, passage) = match way {
            Way::To(goal) => (planner.move_to(*goal)?, Passage::Steps),
            Way::Steps(steps) => (planner.follow(steps)?, Passage::Steps),
            Way::Travel(goal) => (planner.travel_to(*goal)?, Passage::Steps),
            Way::River(order) => {
                let (journey, river) = self.river(*order, planner.allowance())?;
                (journey, Passage::River(Box::new(river)))
            }
            Way::Tactical(manoeuvre) => self.manoeuvre(manoeuvre, &planner)?,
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

    pub fn planner(&self, sneaking: bool) -> Planner<'_> {
        Planner::new(self.view, self.army).sneaking(sneaking)
    }
}

impl Intent {
    /// What an army does when it is given no order.
    pub(super) fn standing(view: &View, army: &Army) -> Self {
        let action = Action::standing(army);
        let attempt = Attempt {
            view,
            army,
            action: &action,
            may_sneak: true,
            routes: &view.routes,
            undecided: &view.opening_routes,
        };
        attempt.intent().unwrap_or_else(|reason| Self::Fail { to: action.goal(view.board), reason })
    }

    pub(super) fn arrow(&self, army: &Army, board: &Board) -> Arrow {
        let key = |place| board.setting.place_key(place);
        match self {
            Self::March(march @ March { journey: Journey { path, .. }, .. }) => Arrow {
                places: path.places().map(key).collect(),
                sides: board.side_keys(march.sides()),
                spots: path.spots(&board.setting),
                steps: match march.passage {
                    Passage::Steps | Passage::River(_) if !board.setting.is_tactical() => path.arithmetic(board),
                    _ => Vec::new(),
                },
                cost: Some(path.cost()),
            },
            Self::Fail { to: Some(to), .. } => Arrow { places: vec![key(army.at), key(*to)], ..Arrow::default() },
            _ => Arrow::default(),
        }
    }

    /// What it will do and cost, to follow the army's id.
    pub(super) fn describe(&self, army: &Army, view: &View) -> String {
        let map = &view.setting().map;
        let here = view.board.label_at(army.location());
        match self {
            Self::Defend if army.hidden => format!("stays hidden at {here}"),
            Self::Defend => format!("defends {here}"),
            Self::Patrol => format!("patrols {here}, until given another order"),
            Self::Storm => format!("storms the fort at {here}"),
            Self::Sally => format!("sallies from the fort at {here}"),
            Self::AttackHere => format!("comes out of hiding and attacks {here}"),
            Self::Work(task) => task.describe(army, view),
            Self::Bridge(BridgeWork { at, lay: true }) => {
                format!("lays a pontoon bridge at {}", view.board.label_at(*at))
            }
            Self::Bridge(BridgeWork { at, .. }) => {
                format!("removes the pontoon bridge at {}", view.board.label_at(*at))
            }
            Self::March(March { passage: Passage::Chase { quarry, .. }, journey, .. }) => {
                let too_far =
                    if journey.stop.is_some() { ", which is out of its reach unless it comes nearer" } else { "" };
                format!("goes after {quarry}{too_far}")
            }
            Self::Fail { reason: Hindrance::AwaitsApproval { .. }, .. } => {
                format!("waits at {here} for its route to be approved")
            }
            Self::Fail { .. } => format!("stays at {here}"),
            Self::March(march) if march.journey.path.steps.is_empty() => format!("stays at {here}"),
            Self::March(March { journey: Journey { path, .. }, goal, sneaking, then_patrol, travelling, passage }) => {
                let steps =
                    if let Passage::Shift = passage { &path.steps[path.steps.len() - 1..] } else { &path.steps };
                let entered = steps.iter().map(|step| view.board.label_at(step.location()));
                let verb = match passage {
                    _ if *sneaking => "sneaks",
                    Passage::Steps if view.setting().is_tactical() => "marches",
                    Passage::Steps => "moves",
                    Passage::Shift | Passage::Chase { .. } => "shifts",
                    Passage::River(_) => "follows the river",
                    Passage::Barge(_) => "goes by barge",
                };
                let mut text = format!("{verb} {}", wording::way(entered));
                if !(view.setting().is_tactical() && matches!(passage, Passage::Steps)) {
                    text += &format!(", at a cost of {}", path.cost());
                }
                if *travelling && *goal != path.end() {
                    text += &format!(", and goes on towards {} next turn", map.label(*goal));
                }
                text + if *then_patrol { ", and patrols there" } else { "" }
            }
        }
    }
}

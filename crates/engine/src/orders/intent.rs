//! What an army will try to do this turn, given its order and what its faction knows.

use super::{
    parse::{Action, Way},
    receipt::Arrow,
};
use crate::{
    PlaceId, View,
    army::{Army, StandingOrder},
    board::Setting,
    movement::{Hindrance, Journey, Planner},
    report::wording,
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
}

/// One army's order, ready to be tried.
pub(super) struct Attempt<'a> {
    pub view: &'a View<'a>,
    pub army: &'a Army,
    pub action: &'a Action,
    /// N4: false if the army had unstealthy troops when the order was given.
    pub may_sneak: bool,
    pub bonus: u16,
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

    pub fn goal(&self) -> Option<PlaceId> {
        match self {
            Self::Move { way: Way::To(goal) | Way::Travel(goal), .. } => Some(*goal),
            Self::Move { way: Way::Steps(steps), .. } => steps.last().copied(),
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
            Action::Move { way, attack, patrol } => self.march(way, *attack, *patrol).map(Intent::March),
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
                warnings.into_iter().flatten().collect()
            }
            _ => Vec::new(),
        }
    }

    /// G7. A traveller is meant to stop short, as long as it gets somewhere.
    fn stops_short(&self, March { journey, travelling, .. }: &March) -> Option<String> {
        let stop = journey.stop.as_ref().filter(|_| !travelling || journey.path.steps.is_empty())?;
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
        let journey = match way {
            Way::To(goal) => planner.move_to(*goal),
            Way::Steps(steps) => planner.follow(steps),
            Way::Travel(goal) => planner.travel_to(*goal),
        }?;
        let hides = sneaking && !self.view.board.is_friendly(self.army.faction, journey.path.end());
        let goal = self.action.goal().unwrap_or(self.army.at);
        Ok(March { journey, goal, sneaking, then_patrol: patrol && !hides, travelling: matches!(way, Way::Travel(_)) })
    }

    fn planner(&self, sneaking: bool) -> Planner<'_> {
        Planner::new(self.view, self.army).sneaking(sneaking).with_bonus(self.bonus)
    }
}

impl Intent {
    /// What an army does when it is given no order.
    pub(super) fn standing(view: &View, army: &Army, bonus: u16) -> Self {
        let action = Action::standing(army);
        let attempt = Attempt { view, army, action: &action, may_sneak: true, bonus };
        attempt.intent().unwrap_or_else(|reason| Self::Fail { to: action.goal(), reason })
    }

    pub(super) fn arrow(&self, army: &Army, setting: &Setting) -> Arrow {
        let key = |place| setting.place_key(place);
        match self {
            Self::March(March { journey: Journey { path, .. }, .. }) => {
                Arrow { places: path.places().map(key).collect(), cost: Some(path.cost()) }
            }
            Self::Fail { to: Some(to), .. } => Arrow { places: vec![key(army.at), key(*to)], cost: None },
            _ => Arrow::default(),
        }
    }

    /// What it will do and cost, to follow the army's id.
    pub(super) fn describe(&self, army: &Army, view: &View) -> String {
        let map = &view.setting().map;
        let here = map.label(army.at);
        match self {
            Self::Defend if army.hidden => format!("stays hidden at {here}"),
            Self::Defend => format!("defends {here}"),
            Self::Patrol => format!("patrols {here}, until given another order"),
            Self::Storm => format!("storms the fort at {here}"),
            Self::Sally => format!("sallies from the fort at {here}"),
            Self::AttackHere => format!("comes out of hiding and attacks {here}"),
            Self::Fail { .. } => format!("stays at {here}"),
            Self::March(march) if march.journey.path.steps.is_empty() => format!("stays at {here}"),
            Self::March(March { journey: Journey { path, .. }, goal, sneaking, then_patrol, travelling }) => {
                let entered: Vec<_> = path.steps.iter().map(|step| map.label(step.to)).collect();
                let mut text = format!("{} {}", if *sneaking { "sneaks" } else { "moves" }, wording::way(&entered));
                text += &format!(", at a cost of {}", path.cost());
                if *travelling && *goal != path.end() {
                    text += &format!(", and goes on towards {} next turn", map.label(*goal));
                }
                text + if *then_patrol { ", and patrols there" } else { "" }
            }
        }
    }
}

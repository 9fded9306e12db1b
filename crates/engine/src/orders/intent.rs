//! What an army will try to do this turn, given its order and what its faction knows.

use super::{
    families::{BridgeWork, Move, RiverMove, Stance, Task, Way, Work, hangs_on_the_gm},
    remarks::{Hindered, LineWarning, Objection, Warning},
    tokens::Span,
};
use crate::{
    model::{Army, Board, Key, PlaceId, Routes, Shuttle, Side, StandingOrder},
    rules::{Hindrance, Journey},
    view::View,
};

/// G9: an army's one move or stance, as it was ordered.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Move(Move),
    Stance(Stance),
    Work(Work),
    Bridge(BridgeWork),
    Shuttle(Shuttle),
}

/// The same once it has been checked.
#[derive(Clone, Debug)]
pub enum Intent {
    Defend,
    Patrol,
    Storm,
    Sally,
    /// N3: it comes out of hiding.
    AttackHere,
    March(March),
    Work(Task),
    Bridge(BridgeWork),
    /// M4: with what it does about that this turn. A turn sees only the latter.
    Shuttle(Shuttle, Box<Intent>),
    /// G6: the order has become illegal.
    Fail {
        to: Option<PlaceId>,
        reason: Hindrance,
    },
}

#[derive(Clone, Debug)]
pub struct March {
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
pub enum Passage {
    /// From place to neighbouring place, on foot or under sail.
    Steps,
    /// W3: along a river's bank.
    River(Box<RiverMove>),
    /// W8: along these water sides.
    Barge(Vec<Side>),
    /// T2: within its square.
    Shift,
    /// T1: a shift after an enemy, which is planned again once that has moved.
    Chase { quarry: Key, allowance: i32 },
}

impl March {
    /// The water sides of a journey by barge; none for any other.
    pub fn sides(&self) -> &[Side] {
        match &self.passage {
            Passage::Barge(sides) => sides,
            _ => &[],
        }
    }

    /// T1: the army that it is after, and the points that it has for that.
    pub fn quarry(&self) -> Option<(&Key, i32)> {
        match &self.passage {
            Passage::Chase { quarry, allowance } => Some((quarry, *allowance)),
            _ => None,
        }
    }
}

impl Action {
    pub fn goal(&self, board: &Board) -> Option<PlaceId> {
        match self {
            Self::Move(order) => order.way.goal(board),
            Self::Stance(_) | Self::Work(_) | Self::Bridge(_) | Self::Shuttle(_) => None,
        }
    }
}

/// One army, ready to have an order tried.
pub(super) struct Attempt<'a> {
    pub view: &'a View<'a>,
    pub army: &'a Army,
    /// What a refusal points at.
    pub span: Span,
    /// N4: false if the army had unstealthy troops when the order was given.
    pub may_sneak: bool,
    /// The faction's, after its own lines about them.
    pub routes: &'a Routes,
    /// The same without this turn's decisions.
    pub undecided: &'a Routes,
}

impl Attempt<'_> {
    pub fn intent(&self, action: &Action) -> Result<Intent, Objection> {
        match action {
            Action::Move(order) => self.movement(order).map_err(|reason| self.hindered(reason)),
            Action::Stance(stance) => self.stance(*stance).map_err(|reason| self.hindered(reason)),
            Action::Shuttle(shuttle) => {
                self.shuttle(*shuttle).map_err(|reason| self.hindered(reason))
            }
            Action::Work(work) => self.task(work).map(Intent::Work),
            Action::Bridge(work) => self.bridge_work(*work).map_err(|reason| self.hindered(reason)),
        }
    }

    /// What a player should know of an action that was accepted.
    pub fn warnings(&self, action: &Action, intent: &Intent) -> Vec<Warning> {
        match (action, intent) {
            (_, Intent::Fail { reason, .. }) => {
                let spoilt = || LineWarning::SpoiltByTransfers(reason.clone()).into();
                vec![hangs_on_the_gm(reason).map_or_else(spoilt, Warning::from)]
            }
            (_, Intent::Shuttle(_, leg)) if let Intent::Fail { reason, .. } = &**leg => {
                let waits = || LineWarning::ShuttleWaits(reason.clone()).into();
                vec![hangs_on_the_gm(reason).map_or_else(waits, Warning::from)]
            }
            (_, Intent::Storm | Intent::Work(_)) if self.is_too_few(intent) => {
                vec![LineWarning::TooFewToHold.into()]
            }
            (Action::Move(order), _) => self.move_warnings(order, intent),
            (_, Intent::Work(task)) => Vec::from_iter(self.work_warning(task).map(Warning::from)),
            (Action::Stance(_) | Action::Work(_) | Action::Bridge(_) | Action::Shuttle(_), _) => {
                Vec::new()
            }
        }
    }

    /// L1: whether a storm, or work on land that isn't friendly, has only a party to do it.
    fn is_too_few(&self, intent: &Intent) -> bool {
        let (army, setting) = (self.army, self.view.setting());
        let others = self
            .view
            .armies
            .iter()
            .filter(|other| other.location() == army.location() && other.id != army.id);
        let worth: u64 = others.chain([army]).map(|one| one.fighting_worth(setting)).sum();
        worth < setting.rules.land.party.into()
            && (matches!(intent, Intent::Storm)
                || !self.view.board.is_friendly(army.faction, army.at))
    }

    pub fn hindered(&self, reason: Hindrance) -> Objection {
        let (rule, has_slow_squads) =
            (reason.rule(), !self.army.slowed_by(self.view.setting()).is_empty());
        Objection::new(
            self.span.clone(),
            Hindered { reason, army: self.army.id.clone(), has_slow_squads },
        )
        .under(rule)
    }

    /// Building, razing and bridging are done in the open.
    pub fn can_work(&self) -> Result<(), Hindrance> {
        match self.army {
            army if army.hidden => Err(Hindrance::WorkInHiding),
            army if self.view.is_besieged(army) => Err(Hindrance::Besieged),
            _ => Ok(()),
        }
    }
}

impl Intent {
    /// Its move this turn, if it has one.
    pub fn march(&self) -> Option<&March> {
        match self {
            Self::March(march) => Some(march),
            Self::Shuttle(_, leg) => leg.march(),
            _ => None,
        }
    }

    /// F4, G7: with no order, an army goes on with its standing order, or else defends.
    pub(crate) fn unordered(view: &View, army: &Army) -> Self {
        let attempt = Attempt {
            view,
            army,
            span: 0..0,
            may_sneak: true,
            routes: &view.routes,
            undecided: &view.opening_routes,
        };
        let (to, intent) = match army.standing_order {
            Some(StandingOrder::Travel(goal)) if goal != army.at => {
                (Some(goal), attempt.movement(&Move::plain(Way::Travel(goal))))
            }
            Some(StandingOrder::Patrol) => (None, attempt.stance(Stance::Patrol)),
            Some(StandingOrder::Shuttle(shuttle)) => (None, attempt.shuttle(shuttle)),
            Some(StandingOrder::Fortify)
                if view.scene(army.at).is_some_and(|scene| scene.building > 0) =>
            {
                (None, attempt.fortify().map(Self::Work))
            }
            Some(StandingOrder::Travel(_) | StandingOrder::Fortify) | None => return Self::Defend,
        };
        intent.unwrap_or_else(|reason| Self::Fail { to, reason })
    }
}

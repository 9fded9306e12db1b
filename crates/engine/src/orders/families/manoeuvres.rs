//! T: the orders of a campaign on two scales: marches, shifts, pursuits and pontoon bridges.

use super::moves::{Move, Way};
use crate::{
    model::{Army, Compass, Location, NoSpot, PlaceId, Spot, Trait},
    orders::{
        intent::{Action, Attempt, Intent, Passage},
        names::Parser,
        remarks::Objection,
        suggestions::{ChoiceKind, MOST_COMPANIONS, MOST_OF_A_KIND, Suggestion, Suggestions},
        tokens::{Span, Token, after, after_any, quoted, span, typed},
        verbs::{Clause, Needs, Verb},
    },
    rules::{Hindrance, Journey, Marcher, Planner, Reach},
    view::Sighting,
    words::fold,
};

pub(super) const MANOEUVRE_VERBS: &[Verb] = &[
    Verb::action("march", |parser, clause| Move::read(clause, |clause| parser.march(clause)))
        .written(&["march SW"])
        .needing(Needs::TwoScales),
    Verb::action("shift", |parser, clause| Move::read(clause, |clause| parser.shift(clause)))
        .written(&["shift to 7-9"])
        .needing(Needs::TwoScales),
    Verb::action("bridge", |parser, clause| parser.bridge_work(clause, true))
        .written(&["bridge 6-7"])
        .needing(Needs::TwoScales),
    Verb::action("take", |parser, clause| parser.bridge_work(clause, false))
        .written(&["take up bridge 6-7"])
        .needing(Needs::TwoScales)
        .destructive(),
    Verb::action("destroy", |parser, clause| parser.bridge_work(clause, false))
        .written(&["destroy bridge 6-7"])
        .needing(Needs::TwoScales)
        .destructive(),
];

#[derive(Clone, Debug)]
pub(crate) enum Manoeuvre {
    March(Compass),
    Shift(Spot),
    /// After the enemy army in its square that has this id. Without one it is a march on the square
    /// so called, since `b2` can be either.
    Chase {
        quarry: String,
        or_square: Option<PlaceId>,
    },
}

/// T8: done when the battles are over, by an army that has not been beaten.
#[derive(Clone, Copy, Debug)]
pub struct BridgeWork {
    pub at: Location,
    /// Otherwise it is taken up or destroyed.
    pub lay: bool,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ManoeuvreRefusal {
    NeedsTwoScales { verb: String },
    NoWayToMarch,
    UnknownSpot(NoSpot),
}

impl Parser<'_> {
    /// What `move to 7-9`, `attack 7-9` and `attack ARMY` mean on two scales. `None` if the words
    /// are about squares.
    pub fn within_the_square(&self, words: &[Token], attack: bool) -> Option<Manoeuvre> {
        let [word] = words else { return None };
        if !self.board.setting.is_tactical() || Compass::read(word.text).is_some() {
            return None;
        }
        let chase =
            || Manoeuvre::Chase { quarry: word.text.to_owned(), or_square: self.place(words).ok() };
        word.text.parse().ok().map(Manoeuvre::Shift).or_else(|| attack.then(chase))
    }

    fn march(&self, clause: Clause) -> Result<Way, Objection> {
        self.expect_two_scales(clause)?;
        let words = after("to", clause.words).unwrap_or(clause.words);
        match Compass::read(&typed(words).replace(' ', "")) {
            Some(way) => Ok(Way::Tactical(Manoeuvre::March(way))),
            None if !self.lookup(words).is_empty() => self.place(words).map(Way::To),
            None => Err(Objection::new(
                Clause { words, ..clause }.span(),
                ManoeuvreRefusal::NoWayToMarch,
            )),
        }
    }

    fn shift(&self, clause: Clause) -> Result<Way, Objection> {
        self.expect_two_scales(clause)?;
        let goal = spot(clause.verb, after("to", clause.words).unwrap_or(clause.words))?;
        Ok(Way::Tactical(Manoeuvre::Shift(goal)))
    }

    fn bridge_work(&self, clause: Clause, lay: bool) -> Result<(Action, Span), Objection> {
        self.expect_two_scales(clause)?;
        let words = after_any(&["up", "the", "bridge", "at"], clause.words);
        let at = Location { place: clause.at, spot: spot(clause.verb, words)? };
        Ok((Action::Bridge(BridgeWork { at, lay }), span(words)))
    }

    fn expect_two_scales(&self, clause: Clause) -> Result<(), Objection> {
        let refusal = || ManoeuvreRefusal::NeedsTwoScales { verb: clause.verb.text.to_owned() };
        if self.board.setting.is_tactical() { Ok(()) } else { Err(clause.objection(refusal())) }
    }
}

fn spot(verb: &Token, words: &[Token]) -> Result<Spot, Objection> {
    let at_fault = if words.is_empty() { verb.span.clone() } else { span(words) };
    // A comma between the numbers has already split them.
    let typed = typed(words).replace(" - ", "-").replace(' ', "-");
    typed.parse().map_err(|fault| Objection::new(at_fault, ManoeuvreRefusal::UnknownSpot(fault)))
}

impl Attempt<'_> {
    pub fn manoeuvre(
        &self,
        manoeuvre: &Manoeuvre,
        planner: &Planner,
    ) -> Result<(Journey, Passage), Hindrance> {
        planner.can_move()?;
        let (marcher, allowance) =
            (Marcher::of(self.view, self.army).ok_or(Hindrance::NoWay)?, planner.allowance());
        match manoeuvre {
            Manoeuvre::March(way) => Ok((marcher.march(*way)?, Passage::Steps)),
            Manoeuvre::Shift(goal) => {
                Ok((marcher.shift(*goal, allowance, planner.can_be_barred())?, Passage::Shift))
            }
            Manoeuvre::Chase { quarry, or_square } => {
                // V2: an army that is hidden or elsewhere gets the answer of one that doesn't
                // exist.
                let mut enemies = self.view.enemies_in_the_field(self.army.at);
                let Some(quarry) = enemies.find(|enemy| fold(&enemy.id) == fold(quarry)) else {
                    return Ok((
                        planner.move_to(or_square.ok_or(Hindrance::NoQuarry)?)?,
                        Passage::Steps,
                    ));
                };
                let path = marcher
                    .shifts(false)
                    .path_to(quarry.spot)
                    .ok_or(Hindrance::NoCrossing { spot: quarry.spot })?;
                let chase = Passage::Chase { quarry: quarry.id.clone(), allowance };
                Ok((Journey::along(path, allowance, self.view.setting()), chase))
            }
        }
    }

    pub fn bridge_work(&self, work: BridgeWork) -> Result<Intent, Hindrance> {
        self.can_work()?;
        let (army, board, spot) = (self.army, self.view.board, work.at.spot);
        if work.lay && !army.has_unit_with(Trait::Pontoon, &board.setting) {
            Err(Hindrance::NoPontoon)
        } else if army.spot.around().all(|near| near != spot) {
            Err(Hindrance::NotBeside { spot })
        } else if work.lay && !board.tactical_map(army.at).at(spot).is_river() {
            Err(Hindrance::NothingToBridge { spot })
        } else if !work.lay && !board.pontoons.contains(&work.at) {
            Err(Hindrance::NoPontoonBridge { spot })
        } else {
            Ok(Intent::Bridge(work))
        }
    }
}

impl Suggestions<'_> {
    /// Every march and pursuit.
    pub fn manoeuvres(&self, army: &Army, reach: &Reach) -> Vec<Suggestion> {
        let marches = Compass::ALL.iter().map(|&way| march_towards(army, way));
        let chases = self
            .view
            .enemies_in_the_field(army.at)
            .take(MOST_OF_A_KIND)
            .map(|enemy| chase(army, enemy));
        if reach.marches.is_some() { marches.chain(chases).collect() } else { Vec::new() }
    }

    /// `None` unless the place is a neighbouring square on two scales.
    pub fn march_on(&self, army: &Army, place: PlaceId) -> Option<Suggestion> {
        let grid =
            self.view.setting().map.grid.as_ref().filter(|_| self.view.setting().is_tactical())?;
        Some(march_towards(army, grid.way_to(army.at, place)?))
    }

    pub fn shift(&self, army: &Army, spot: Spot) -> Suggestion {
        Suggestion::to(army, ChoiceKind::Move, format!("shift to {spot}"))
    }

    pub fn on_the_spot(&self, army: &Army, spot: Spot) -> Vec<Suggestion> {
        let enemies = self
            .view
            .enemies_in_the_field(army.at)
            .filter(|enemy| enemy.spot == spot)
            .take(MOST_COMPANIONS);
        let chases = enemies.map(|enemy| chase(army, enemy));
        std::iter::once(self.shift(army, spot))
            .chain(chases)
            .chain(bridges_at(army, spot))
            .collect()
    }

    pub fn bridges(&self, army: &Army) -> Vec<Suggestion> {
        let spots = self.view.setting().spot(army.spot).into_iter().flat_map(Spot::around);
        spots.flat_map(|spot| bridges_at(army, spot)).collect()
    }
}

fn march_towards(army: &Army, way: Compass) -> Suggestion {
    Suggestion::to(army, ChoiceKind::Move, format!("march {}", way.word()))
}

fn chase(army: &Army, enemy: &Sighting) -> Suggestion {
    Suggestion::to(army, ChoiceKind::Move, format!("attack {}", quoted(&enemy.id)))
}

fn bridges_at(army: &Army, spot: Spot) -> [Suggestion; 3] {
    ["bridge", "take up bridge", "destroy bridge"]
        .map(|verb| Suggestion::to(army, ChoiceKind::Work, format!("{verb} {spot}")))
}

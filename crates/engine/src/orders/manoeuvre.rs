//! T: the orders of a campaign on two scales.

use super::{
    Note,
    intent::{Attempt, Intent, Passage},
    parse::{Action, Order, Parser, Way},
    tokens::{Token, span, typed},
};
use crate::{
    Key, PlaceId,
    map::Compass,
    movement::{Hindrance, Journey, Planner},
    rules::Trait,
    tactical::{Location, Marcher, Spot},
    words::fold,
};

#[derive(Clone, Debug)]
pub(super) enum Manoeuvre {
    March(Compass),
    Shift(Spot),
    /// After the enemy army in its square that has this id. Without one it is a march on the square so called, since
    /// `b2` can be either.
    Chase(String, Option<PlaceId>),
}

/// T8: done when the battles are over, by an army that has not been beaten.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BridgeWork {
    pub at: Location,
    /// Otherwise it is taken up or destroyed.
    pub lay: bool,
}

impl Parser<'_> {
    /// `march SW` and `shift to 7-9`.
    pub(super) fn manoeuvre(&self, verb: &Token, words: &[Token]) -> Result<Way, Note> {
        self.expect_two_scales(verb)?;
        let words = words.split_first().filter(|(to, _)| to.is("to")).map_or(words, |(_, rest)| rest);
        if verb.is("shift") {
            return Ok(Way::Tactical(Manoeuvre::Shift(spot(verb, words)?)));
        }
        match Compass::read(&typed(words).replace(' ', "")) {
            Some(way) => Ok(Way::Tactical(Manoeuvre::March(way))),
            None if !self.lookup(words).is_empty() => self.place(words).map(Way::To),
            None => Err(Note::new(
                verb.span.start..span(words).end.max(verb.span.end),
                "say which way: N, NE, E, SE, S, SW, W or NW",
            )),
        }
    }

    /// What `move to 7-9`, `attack 7-9` and `attack ARMY` mean on two scales. `None` if the words are about squares.
    pub(super) fn within_the_square(&self, words: &[Token], attack: bool) -> Option<Manoeuvre> {
        let [word] = words else { return None };
        if !self.board.setting.is_tactical() || Compass::read(word.text).is_some() {
            return None;
        }
        let spot = Spot::try_from(word.text.to_owned()).ok().map(Manoeuvre::Shift);
        spot.or_else(|| attack.then(|| Manoeuvre::Chase(word.text.to_owned(), self.place(words).ok())))
    }

    /// `bridge 6-7`, `take up bridge 6-7` and `destroy bridge 6-7`.
    pub(super) fn bridge_work<'t>(&self, verb: &Token, words: &[Token]) -> Result<Order<'t>, Note> {
        self.expect_two_scales(verb)?;
        let filler =
            words.iter().take_while(|word| ["up", "the", "bridge", "at"].iter().any(|one| word.is(one))).count();
        let action = Action::Bridge { spot: spot(verb, &words[filler..])?, lay: verb.is("bridge") };
        Ok(Order::Action(action, span(&words[filler..])))
    }

    fn expect_two_scales(&self, verb: &Token) -> Result<(), Note> {
        let reason = || format!("`{}` is for campaigns with tactical maps; here armies `move`", verb.text);
        if self.board.setting.is_tactical() { Ok(()) } else { Err(Note::new(verb.span.clone(), reason())) }
    }
}

fn spot(verb: &Token, words: &[Token]) -> Result<Spot, Note> {
    let at_fault = if words.is_empty() { verb.span.clone() } else { span(words) };
    // A comma between the numbers has already split them.
    let typed = typed(words).replace(" - ", "-").replace(' ', "-");
    Spot::try_from(typed).map_err(|reason| Note::new(at_fault, reason))
}

impl Attempt<'_> {
    pub(super) fn manoeuvre(&self, manoeuvre: &Manoeuvre, planner: &Planner) -> Result<(Journey, Passage), Hindrance> {
        planner.can_move()?;
        let marcher = Marcher::new(self.view, self.army);
        match manoeuvre {
            Manoeuvre::March(way) => Ok((marcher.march(*way)?, Passage::Steps)),
            Manoeuvre::Shift(goal) => {
                Ok((marcher.shift(*goal, planner.allowance(), planner.can_be_barred())?, Passage::Shift))
            }
            Manoeuvre::Chase(typed, square) => {
                // V2: an army that is hidden or elsewhere gets the answer of one that doesn't exist.
                let mut enemies = self.view.enemies_in_the_field(self.army.at);
                let Some(quarry) = enemies.find(|enemy| fold(&enemy.id) == fold(typed)) else {
                    return Ok((planner.move_to(square.ok_or(Hindrance::NoQuarry)?)?, Passage::Steps));
                };
                let path =
                    marcher.shifts(false).path_to(quarry.spot).ok_or(Hindrance::NoCrossing { spot: quarry.spot })?;
                let chase = Passage::Chase { quarry: quarry.id.clone(), allowance: planner.allowance() };
                Ok((path.within(planner.allowance(), self.view.setting()), chase))
            }
        }
    }

    pub(super) fn bridge_work(&self, spot: Spot, lay: bool) -> Result<Intent, Hindrance> {
        let (army, board) = (self.army, self.view.board);
        let is_bridged = board.pontoons_at(army.at).any(|bridge| bridge == spot);
        match lay {
            _ if army.hidden => Err(Hindrance::WorkInHiding),
            _ if self.view.is_besieged(army) => Err(Hindrance::Besieged),
            true if !army.has_unit_with(Trait::Pontoon, &board.setting) => Err(Hindrance::NoPontoon),
            _ if army.spot.around().all(|near| near != spot) => Err(Hindrance::NotBeside { spot }),
            true if !board.tactical_map(army.at).at(spot).is_river() => Err(Hindrance::NothingToBridge { spot }),
            false if !is_bridged => Err(Hindrance::NoPontoonBridge { spot }),
            _ => Ok(Intent::Bridge(BridgeWork { at: Location { place: army.at, spot }, lay })),
        }
    }
}

impl Passage {
    pub fn quarry(&self) -> Option<(&Key, i32)> {
        match self {
            Self::Chase { quarry, allowance } => Some((quarry, *allowance)),
            _ => None,
        }
    }
}

//! Recruiting, and raising defence.

use super::Meanings;
use crate::{
    model::Board,
    orders::{Levy, LevyKind, LevyRefusal},
    rules::Unraisable,
    text::names::soldiers,
};

pub(super) const LEVY_HELP: Meanings = &[
    ("recruit", "with no army's id: at your fort or village, from the treasury"),
    ("raise", "with no army's id: strengthen the militia"),
];

pub(super) fn levy_refusal(refusal: &LevyRefusal, board: &Board) -> String {
    let figures = &board.setting.rules.economy;
    match *refusal {
        LevyRefusal::LevyUsage => {
            "write it as `recruit 10 archer at PLACE`, `recruit commander TYPE at PLACE` or \
             `raise 5 defence at PLACE`"
                .to_owned()
        }
        LevyRefusal::NoNumberOfRecruits => "say how many".to_owned(),
        LevyRefusal::PlaceIsNotOwn { at } => {
            format!("you raise defence only in your own places, and {} is not one", board.label(at))
        }
        LevyRefusal::NoRecruitingSite { at } => {
            format!(
                "you recruit at your forts and villages, unless an enemy owns the place; {} \
                 won't do",
                board.label(at)
            )
        }
        LevyRefusal::CannotBeRaised { unit, why } => {
            let why = match why {
                Unraisable::Anywhere => "can't be recruited",
                Unraisable::ByThisFaction => "is not among your faction's recruits",
                Unraisable::InTheSea => "can't be raised in the sea",
                Unraisable::OnLand => "can't be raised on land",
                Unraisable::AwayFromWater => "is built only beside a river or a coast",
            };
            format!("{} {why}", board.setting.units.key(unit))
        }
        LevyRefusal::TooMuchDefence { present } => {
            format!(
                "its defence is {present}, and can be raised to {} at most",
                figures.most_defence
            )
        }
        LevyRefusal::TooManyRecruits => {
            format!("one place raises at most {} recruits in a turn", figures.recruits)
        }
        LevyRefusal::NoRoomForCommander => {
            format!("a faction has at most {} armies", figures.army_cap)
        }
        LevyRefusal::TooLittleMoney { cost, left } => {
            format!("this costs {cost}, and you have {left}")
        }
    }
}

pub(super) fn levy_effect(
    Levy { at, kind, count, cost }: &Levy,
    left: u64,
    board: &Board,
) -> String {
    let deed = match kind {
        LevyKind::Defence => format!("Raises the defence by {count}"),
        LevyKind::Commander(unit) => {
            format!("Recruits a commander ({})", board.setting.unit_name(*unit, 1))
        }
        LevyKind::Troops(unit, _) => {
            format!("Recruits {}", soldiers(*count, board.setting.units.key(*unit), &board.setting))
        }
    };
    format!("{deed} at {}, for {cost}, which leaves {left}.", board.label(*at))
}

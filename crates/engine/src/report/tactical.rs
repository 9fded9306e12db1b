//! The reasons of section T in English.

use crate::{map::Compass, movement::Hindrance, tactical::SIDE, words::list};

/// `None` for a hindrance of any other section.
pub(super) fn hindrance(hindrance: &Hindrance) -> Option<String> {
    Some(match *hindrance {
        Hindrance::OneSquareATurn => "an army marches one square a turn".to_owned(),
        Hindrance::OffTheMap { way } => format!("there is no square to the {}", way.name()),
        Hindrance::OnNoBank => {
            "with an enemy in the square it must march from a bank, and a mountain is on none".to_owned()
        }
        Hindrance::WrongBank { way, bank, watched, crossing } => {
            let bank = bank.map_or("middle".to_owned(), |bank| bank.name().to_owned());
            let why = if watched {
                "an enemy is in the square, and it"
            } else {
                "an unfordable river divides the square, and it"
            };
            let advice = match (crossing, watched) {
                (Some(spot), _) => format!("the nearest crossing is at {spot}"),
                (None, true) => "there is no ford or bridge in the square".to_owned(),
                (None, false) => "it needs a pontoon bridge or a river transport".to_owned(),
            };
            format!("{why} is on the {bank} bank, which doesn't lead {}; {advice}", way.name())
        }
        Hindrance::FarFromTheEdge { way, within } => {
            format!("with enemy troops in the marsh it can march {} only from {}", way.name(), edge(way, within.into()))
        }
        Hindrance::NoEntry { way } => format!(
            "every spot where it could enter the square to the {} is river, mountain or held by an enemy",
            way.name()
        ),
        Hindrance::SpotInRiver { spot } => format!("{spot} is in a river"),
        Hindrance::NoCrossing { spot } => format!("no ford, bridge or waiting river transport leads to {spot}"),
        Hindrance::ShiftTooFar { cost, allowance } => {
            format!("the cheapest way costs {cost}, and its allowance is {allowance}")
        }
        Hindrance::ShiftBarred => "an enemy army bars every way that it could afford".to_owned(),
        Hindrance::NoQuarry => "that is neither a place nor an enemy army in the field in its square".to_owned(),
        Hindrance::QuarryGone => "the army that it was after had left the square, or could not be reached".to_owned(),
        Hindrance::FerryGone => "the river transport that it counted on did not stay put".to_owned(),
        Hindrance::NoPontoon => "it has no pontoon unit".to_owned(),
        Hindrance::NotBeside { spot } => format!("it does not stand next to {spot}"),
        Hindrance::NothingToBridge { spot } => format!("there is no unbridged river at {spot}"),
        Hindrance::NoPontoonBridge { spot } => format!("there is no pontoon bridge at {spot}"),
        Hindrance::BridgeInUse => "an army stood on the bridge".to_owned(),
        _ => return None,
    })
}

/// T7, as `row 3 or less and column 11 or more`.
fn edge(way: Compass, within: i32) -> String {
    let (east, south) = way.offset();
    let limit = |(axis, offset): (&str, i32)| match offset {
        0 => None,
        ..0 => Some(format!("{axis} {within} or less")),
        _ => Some(format!("{axis} {} or more", SIDE - 1 - within)),
    };
    list(&[("row", south), ("column", east)].into_iter().filter_map(limit).collect::<Vec<_>>(), "and")
}

//! Why a move stops or can't be made, in words, for reports and receipts alike.

use super::phrases::{faction_name, place_name};
use crate::{
    model::{Compass, Direction, MOST_VILLAGES, SIDE, Setting},
    orders::Hindered,
    rules::{Hindrance, Obstacle, Stop},
    words::list,
};

pub(super) fn why_stopped(stop: &Stop, setting: &Setting) -> String {
    match stop {
        Stop::OutOfPoints { cost, left, .. } => format!("the next step costs {cost}, {left} left"),
        Stop::Barred { by } => format!("an army of {} stood in the way", faction_name(by, setting)),
        Stop::Met { by } => format!("it met {} head-on", faction_name(by, setting)),
        Stop::RiverMouth => {
            "the river meets open water, which it can sail from the next turn".to_owned()
        }
        Stop::RiverEnds => "the river goes no farther".to_owned(),
        Stop::BankClosed { next } => {
            format!("the bank is impassable at {}", place_name(next, setting))
        }
        Stop::Unexplored => "the bank leads on into country that you have not seen".to_owned(),
        Stop::EdgeOfMap => "the bank leaves the map".to_owned(),
    }
}

pub fn hindrance(hindrance: &Hindrance, setting: &Setting) -> String {
    match hindrance {
        Hindrance::NoCommander => "troops without a commander can't move".to_owned(),
        Hindrance::Immobile => "its allowance is 0".to_owned(),
        Hindrance::Besieged => "it is besieged".to_owned(),
        Hindrance::AlreadyThere => "it is already there".to_owned(),
        Hindrance::Closed { from, to, obstacle } => {
            closed(place_name(from, setting), place_name(to, setting), *obstacle, setting)
        }
        Hindrance::TooFar { cost, allowance } | Hindrance::ShiftTooFar { cost, allowance } => {
            format!("the cheapest way costs {cost}, and its allowance is {allowance}")
        }
        Hindrance::Barred { at, by } => {
            format!(
                "an army of {} bars the way at {}",
                faction_name(by, setting),
                place_name(at, setting)
            )
        }
        Hindrance::NoWay => "no way leads there".to_owned(),
        Hindrance::NotHidden => "only a hidden army attacks where it stands".to_owned(),
        Hindrance::PatrolInHiding => "a hidden army can't patrol".to_owned(),
        Hindrance::StormInHiding => "a hidden army besieges nobody".to_owned(),
        Hindrance::NotBesieged => "it is not inside a besieged fort".to_owned(),
        Hindrance::NoEnemyFort => "there is no enemy fort where it stands".to_owned(),
        Hindrance::Overloaded { load, capacity } => {
            format!("it is overloaded, with {load} aboard and room for {capacity}")
        }
        Hindrance::NotAFleet => "it has no vessels".to_owned(),
        Hindrance::NoBankToFollow => "no river bank leads out of its place".to_owned(),
        Hindrance::TwoStretches { sides } => {
            format!("{} separate stretches of river touch its hex", sides.len())
        }
        Hindrance::NoRiverOnSide { side, .. } => {
            format!("there is no river on its {} side", side.word())
        }
        Hindrance::MixedFleet { unit } => {
            format!("only a fleet of nothing but barges travels routes, and its {unit} is no barge")
        }
        Hindrance::NotAtAVillage => {
            "a journey by barge starts at a village, and there is none where it lies".to_owned()
        }
        Hindrance::NoMeetingHouse { village } => {
            format!("{village} has no meeting house, which both ends of a journey by barge need")
        }
        Hindrance::NoRoute { from, to } => {
            format!("no approved route of its side leads from {from} to {to}")
        }
        Hindrance::VoyageTooLong { cost, allowance } => {
            format!("those routes cost {cost}, and a flotilla has {allowance} a turn")
        }
        Hindrance::AwaitsApproval { .. } => "the GM had not approved its route".to_owned(),
        Hindrance::Overruled => {
            "the GM has turned down or changed a route that it needs".to_owned()
        }
        Hindrance::WorkInHiding => "a hidden army can't build or raze".to_owned(),
        Hindrance::CannotFound => format!("a map holds at most {MOST_VILLAGES} villages"),
        Hindrance::VillageHere { village } => format!("{village} already stands there"),
        Hindrance::NoVillageHere => "there is no such village where it stands".to_owned(),
        Hindrance::NotYourVillage { village } => format!("{village} belongs to another faction"),
        Hindrance::HasMeetingHouse { village } => format!("{village} already has a meeting house"),
        Hindrance::PlaceLost => "its side did not hold the place when the turn ended".to_owned(),
        Hindrance::OneSquareATurn => "an army marches one square a turn".to_owned(),
        Hindrance::OffTheMap { way } => format!("there is no square to the {}", way.name()),
        Hindrance::OnNoBank => {
            "with an enemy in the square it must march from a bank, and a mountain is on none"
                .to_owned()
        }
        Hindrance::WrongBank { way, bank, watched, crossing } => {
            let bank = bank.map_or("middle".to_owned(), |bank| bank.name().to_owned());
            let why = if *watched {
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
            format!(
                "with enemy troops in the marsh it can march {} only from {}",
                way.name(),
                edge(*way, (*within).into())
            )
        }
        Hindrance::NoEntry { way } => format!(
            "every spot where it could enter the square to the {} is river, mountain or held by \
             an enemy",
            way.name()
        ),
        Hindrance::SpotInRiver { spot } => format!("{spot} is in a river"),
        Hindrance::NoCrossing { spot } => {
            format!("no ford, bridge or waiting river transport leads to {spot}")
        }
        Hindrance::ShiftBarred => "an enemy army bars every way that it could afford".to_owned(),
        Hindrance::NoQuarry => {
            "that is neither a place nor an enemy army in the field in its square".to_owned()
        }
        Hindrance::QuarryGone => {
            "the army that it was after had left the square, or could not be reached".to_owned()
        }
        Hindrance::FerryGone => {
            "the river transport that it counted on did not stay put".to_owned()
        }
        Hindrance::VillageTooNear { village } => {
            format!("{village} is next door, and villages can't stand side by side")
        }
        Hindrance::NoFounding => "no village can be founded in this campaign".to_owned(),
        Hindrance::TooFewSettlers { needed } => {
            format!("a village needs {needed} of its soldiers to settle")
        }
        Hindrance::FortHere => "a fort already stands there".to_owned(),
        Hindrance::NoLandForFort => "a fort stands on land".to_owned(),
        Hindrance::CannotPay { cost } => format!("the treasury can't pay the {cost} that it costs"),
        Hindrance::TooHungryToStorm => "a hungry army can't storm".to_owned(),
        Hindrance::PartyCannotStorm => {
            "a party, or an army that avoids battle, besieges nobody".to_owned()
        }
        Hindrance::AllyCannotTakeTroops => {
            "the ally's army that it was to join moved on, hid, or had no room".to_owned()
        }
        Hindrance::NotACarrier => "it has no vessels or wagons".to_owned(),
        Hindrance::NoStoreAt { at } => {
            format!("its faction has no village or fort at {}", place_name(at, setting))
        }
        Hindrance::NoPontoon => "it has no pontoon unit".to_owned(),
        Hindrance::NotBeside { spot } => format!("it does not stand next to {spot}"),
        Hindrance::NothingToBridge { spot } => format!("there is no unbridged river at {spot}"),
        Hindrance::NoPontoonBridge { spot } => format!("there is no pontoon bridge at {spot}"),
        Hindrance::BridgeInUse => "an army stood on the bridge".to_owned(),
    }
}

/// The reason, and what to do about it while orders can still be changed.
pub(super) fn hindrance_with_advice(
    Hindered { reason, army, has_slow_squads }: &Hindered,
    setting: &Setting,
) -> String {
    let advice = match reason {
        Hindrance::NoCommander => "`give` them to an army that has one".to_owned(),
        Hindrance::Besieged => "it can `sally` or `defend`".to_owned(),
        Hindrance::AlreadyThere => "to stay, order `defend` or `patrol`".to_owned(),
        Hindrance::Closed { obstacle: Obstacle::NoBorder, .. } => {
            "list every step, or use `move to`".to_owned()
        }
        Hindrance::TooFar { .. } if !has_slow_squads => {
            "`travel to` goes there over several turns".to_owned()
        }
        Hindrance::TooFar { .. } => {
            format!("use `travel to`, or leave its slow squads with `{army} detach slowest`")
        }
        Hindrance::Barred { .. } => {
            "move there to fight it, or list the steps in case it leaves".to_owned()
        }
        Hindrance::NotHidden => "name a place to attack".to_owned(),
        Hindrance::OneSquareATurn => "`travel to` goes farther, over several turns".to_owned(),
        Hindrance::PatrolInHiding | Hindrance::StormInHiding => {
            "`attack` brings it into the open".to_owned()
        }
        Hindrance::Closed { obstacle: Obstacle::FleetOnLand, .. } => {
            "use `follow river`, or `unload troops` to march them".to_owned()
        }
        Hindrance::Overloaded { .. } => "`unload` or `dump` something".to_owned(),
        Hindrance::TwoStretches { sides: choices }
        | Hindrance::NoRiverOnSide { sides: choices, .. } => {
            format!("say {}", sides(choices))
        }
        Hindrance::MixedFleet { unit } => format!("leave them with `{army} detach all {unit}`"),
        Hindrance::NoRoute { from, to } => format!("propose one with `route {from} to {to}`"),
        Hindrance::VoyageTooLong { .. } => "stop at a meeting house on the way".to_owned(),
        _ => return hindrance(reason, setting),
    };
    format!("{}; {advice}", hindrance(reason, setting))
}

fn closed(from: &str, to: &str, obstacle: Obstacle, setting: &Setting) -> String {
    let rules = &setting.rules;
    match obstacle {
        Obstacle::NoBorder => format!("{from} does not border {to}"),
        Obstacle::ImpassableBorder => format!("the border between {from} and {to} is impassable"),
        Obstacle::Peace => {
            format!("{to} is closed to it until a newcomer's turns of peace are over")
        }
        Obstacle::ImpassableTerrain => format!("{to} is impassable"),
        Obstacle::River if rules.river_freezes_at == i8::MIN => {
            format!("the river between {from} and {to} has no ford or bridge")
        }
        Obstacle::River => format!(
            "the river between {from} and {to} has no bridge, and freezes only at heat {} or \
             lower on both sides",
            rules.river_freezes_at
        ),
        Obstacle::Pass => format!(
            "the pass between {from} and {to} is open only at heat {:+} or higher on both sides",
            rules.pass_opens_at
        ),
        Obstacle::Sea => format!(
            "{to} is open water, and the army has no vessels, nor can every member breathe water"
        ),
        Obstacle::FleetOnLand => format!("a fleet can't go overland from {from} to {to}"),
        Obstacle::Landed => format!("landing or crossing at {from} ends a fleet's move"),
        Obstacle::Land => format!("{to} is land, and the army has aquatic members"),
        Obstacle::LongPassage => {
            format!(
                "it can sail over only {} sea places in a row, and {to} is one more",
                rules.sea_passage
            )
        }
        Obstacle::EndsAtSea => format!("it can sail over {to}, but must end its move on land"),
    }
}

fn sides(sides: &[Direction]) -> String {
    list(&sides.iter().map(|side| format!("`from {}`", side.word())).collect::<Vec<_>>(), "or")
}

/// T7, as `row 3 or less and column 11 or more`.
fn edge(way: Compass, within: i32) -> String {
    let (east, south) = way.offset();
    let limit = |(axis, offset): (&str, i32)| match offset {
        0 => None,
        ..0 => Some(format!("{axis} {within} or less")),
        _ => Some(format!("{axis} {} or more", SIDE - 1 - within)),
    };
    list(
        &[("row", south), ("column", east)].into_iter().filter_map(limit).collect::<Vec<_>>(),
        "and",
    )
}

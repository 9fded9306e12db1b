//! The rules' reasons in English, for reports and receipts alike.

use std::{
    borrow::Cow,
    fmt::{self, Display},
};

use crate::{
    Key,
    army::Army,
    board::Setting,
    event::RouteNamed,
    map::Direction,
    movement::{Hindrance, Obstacle, Stop},
    scenario::SquadSpec,
    tactical::Spot,
    words::{list, listed},
};

/// As `format!`, but with room for a usual sentence from the start. Growing into it takes longer than writing it.
macro_rules! say {
    ($($sentence:tt)+) => {{
        let mut text = String::with_capacity(80);
        std::fmt::Write::write_fmt(&mut text, format_args!($($sentence)+)).ok();
        text
    }};
}
pub(super) use say;

pub(crate) fn place<'a>(key: &'a Key, setting: &'a Setting) -> &'a str {
    setting.map.places.find(key).map_or(key, |place| setting.map.label(place))
}

/// A place's label, and on two scales the spot in it: `B2 4-7`.
pub(crate) fn on_spot<'a>(place: impl Into<Cow<'a, str>>, spot: Option<Spot>) -> Cow<'a, str> {
    if let Some(spot) = spot { format!("{} {spot}", place.into()).into() } else { place.into() }
}

pub(crate) fn faction<'a>(key: &'a Key, setting: &'a Setting) -> &'a str {
    setting.factions.find(key).map_or(key, |faction| &setting.factions[faction].name)
}

/// `to C by way of A and B`, from the places entered.
pub(crate) fn way(entered: impl DoubleEndedIterator<Item: Display> + ExactSizeIterator + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        let mut passed = entered.clone();
        match passed.next_back() {
            None => f.write_str("nowhere"),
            Some(end) if passed.len() == 0 => write!(f, "to {end}"),
            Some(end) => write!(f, "to {end} by way of {}", listed(passed, "and")),
        }
    })
}

/// `commander (captain) with 30 archer and 10 knight`.
pub(crate) fn troops(commander: Option<&Key>, squads: &[SquadSpec]) -> impl Display {
    let each = squads.iter().map(|squad| fmt::from_fn(|f| write!(f, "{} {}", squad.count, squad.unit)));
    let all = listed(each, "and");
    fmt::from_fn(move |f| match commander {
        Some(commander) if squads.is_empty() => write!(f, "commander ({commander}) alone"),
        Some(commander) => write!(f, "commander ({commander}) with {all}"),
        None => all.fmt(f),
    })
}

/// `route from A to B`.
pub(crate) fn route(RouteNamed { between: [from, to], .. }: &RouteNamed) -> String {
    format!("route from {from} to {to}")
}

fn sides(sides: &[Direction]) -> String {
    list(&sides.iter().map(|side| format!("`from {}`", side.word())).collect::<Vec<_>>(), "or")
}

/// A figure that may have been rounded. Below 10 rounding changes nothing.
pub(crate) fn about(number: u64, exact: bool) -> impl Display {
    fmt::from_fn(move |f| if exact || number < 10 { number.fmt(f) } else { write!(f, "about {number}") })
}

pub(crate) fn stop(stop: &Stop, setting: &Setting) -> String {
    match stop {
        Stop::OutOfPoints { cost, left, .. } => format!("the next step costs {cost}, {left} left"),
        Stop::Barred { by } => format!("an army of {} stood in the way", faction(by, setting)),
        Stop::Met { by } => format!("it met {} head-on", faction(by, setting)),
        Stop::RiverMouth => "the river meets open water, which it can sail from the next turn".to_owned(),
        Stop::RiverEnds => "the river goes no farther".to_owned(),
        Stop::BankClosed { next } => format!("the bank is impassable at {}", place(next, setting)),
        Stop::Unexplored => "the bank leads on into country that you have not seen".to_owned(),
        Stop::EdgeOfMap => "the bank leaves the map".to_owned(),
    }
}

pub(crate) fn hindrance(hindrance: &Hindrance, setting: &Setting) -> String {
    match hindrance {
        Hindrance::NoCommander => "troops without a commander can't move".to_owned(),
        Hindrance::Immobile => "its allowance is 0".to_owned(),
        Hindrance::Besieged => "it is besieged".to_owned(),
        Hindrance::AlreadyThere => "it is already there".to_owned(),
        Hindrance::Closed { from, to, obstacle } => {
            closed(place(from, setting), place(to, setting), *obstacle, setting)
        }
        Hindrance::TooFar { cost, allowance } => {
            format!("the cheapest way costs {cost}, and its allowance is {allowance}")
        }
        Hindrance::Barred { at, by } => {
            format!("an army of {} bars the way at {}", faction(by, setting), place(at, setting))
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
        Hindrance::TwoStretches { sides } => format!("{} separate stretches of river touch its hex", sides.len()),
        Hindrance::NoRiverOnSide { side, .. } => format!("there is no river on its {} side", side.word()),
        Hindrance::MixedFleet { unit } => {
            format!("only a fleet of nothing but barges travels routes, and its {unit} is no barge")
        }
        Hindrance::NotAtAVillage => {
            "a journey by barge starts at a village, and there is none where it lies".to_owned()
        }
        Hindrance::NoMeetingHouse { village } => {
            format!("{village} has no meeting house, which both ends of a journey by barge need")
        }
        Hindrance::NoRoute { from, to } => format!("no approved route of its side leads from {from} to {to}"),
        Hindrance::VoyageTooLong { cost, allowance } => {
            format!("those routes cost {cost}, and a flotilla has {allowance} a turn")
        }
        Hindrance::AwaitsApproval { .. } => "the GM had not approved its route".to_owned(),
        Hindrance::Overruled => "the GM has turned down or changed a route that it needs".to_owned(),
        Hindrance::WorkInHiding => "a hidden army can't build or raze".to_owned(),
        Hindrance::CannotFound { reason } => reason.clone(),
        Hindrance::VillageHere { village } => format!("{village} already stands there"),
        Hindrance::NoVillageHere => "there is no such village where it stands".to_owned(),
        Hindrance::NotYourVillage { village } => format!("{village} belongs to another faction"),
        Hindrance::HasMeetingHouse { village } => format!("{village} already has a meeting house"),
        Hindrance::PlaceLost => "its side did not hold the place when the turn ended".to_owned(),
        _ => super::tactical::hindrance(hindrance).unwrap_or_default(),
    }
}

/// The reason, and what to do about it while orders can still be changed.
pub(crate) fn refusal(reason: &Hindrance, army: &Army, setting: &Setting) -> String {
    let advice = match reason {
        Hindrance::NoCommander => "`give` them to an army that has one".to_owned(),
        Hindrance::Besieged => "it can `sally` or `defend`".to_owned(),
        Hindrance::AlreadyThere => "to stay, order `defend` or `patrol`".to_owned(),
        Hindrance::Closed { obstacle: Obstacle::NoBorder, .. } => "list every step, or use `move to`".to_owned(),
        Hindrance::TooFar { .. } if army.slowed_by(setting).is_empty() => {
            "`travel to` goes there over several turns".to_owned()
        }
        Hindrance::TooFar { .. } => {
            format!("use `travel to`, or leave its slow squads with `{} detach slowest`", army.id)
        }
        Hindrance::Barred { .. } => "move there to fight it, or list the steps in case it leaves".to_owned(),
        Hindrance::NotHidden => "name a place to attack".to_owned(),
        Hindrance::OneSquareATurn => "`travel to` goes farther, over several turns".to_owned(),
        Hindrance::PatrolInHiding | Hindrance::StormInHiding => "`attack` brings it into the open".to_owned(),
        Hindrance::Closed { obstacle: Obstacle::FleetOnLand, .. } => {
            "use `follow river`, or `unload troops` to march them".to_owned()
        }
        Hindrance::Overloaded { .. } => "`unload` or `dump` something".to_owned(),
        Hindrance::TwoStretches { sides: choices } | Hindrance::NoRiverOnSide { sides: choices, .. } => {
            format!("say {}", sides(choices))
        }
        Hindrance::MixedFleet { unit } => format!("leave them with `{} detach all {unit}`", army.id),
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
        Obstacle::ImpassableTerrain => format!("{to} is impassable"),
        Obstacle::River if rules.river_freezes_at == i8::MIN => {
            format!("the river between {from} and {to} has no ford or bridge")
        }
        Obstacle::River => format!(
            "the river between {from} and {to} has no bridge, and freezes only at heat {} or lower on both sides",
            rules.river_freezes_at
        ),
        Obstacle::Pass => format!(
            "the pass between {from} and {to} is open only at heat {:+} or higher on both sides",
            rules.pass_opens_at
        ),
        Obstacle::Sea => format!("{to} is open water, and the army has no vessels, nor can every member breathe water"),
        Obstacle::FleetOnLand => format!("a fleet can't go overland from {from} to {to}"),
        Obstacle::Landed => format!("landing or crossing at {from} ends a fleet's move"),
        Obstacle::Land => format!("{to} is land, and the army has aquatic members"),
        Obstacle::LongPassage => {
            format!("it can sail over only {} sea places in a row, and {to} is one more", rules.sea_passage)
        }
        Obstacle::EndsAtSea => format!("it can sail over {to}, but must end its move on land"),
    }
}

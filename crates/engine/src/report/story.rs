//! Each event as a sentence that says what happened and why.

use super::{Told, battle, realm, waterways, wording};
use crate::{
    Key, View,
    board::Setting,
    campaign::Standing,
    event::{Event, Fate, Moved, Retreated},
    words::list,
};

pub(super) fn tell(event: Event, view: &View) -> Told<Event> {
    let setting = view.setting();
    let place = |key: &Key| labelled(key, view);
    let name = |key| wording::faction(key, setting);
    let whose = |army, faction| introduced(army, faction, view);
    let route_of = |route| waterways::route_of(route, view);
    let mut details = Vec::new();
    let summary = match &event {
        Event::Bonus { army, faction, points } => {
            format!("The GM gave {} {points} more points for this turn.", whose(army, faction))
        }
        Event::Refused { faction, line, text, reason, .. } => {
            details.push(text.trim().to_owned());
            let orders = if view.faction.is_some() {
                "your orders".to_owned()
            } else {
                format!("the orders of {}", name(faction))
            };
            format!("Line {line} of {orders} was refused: {reason}{}", if reason.ends_with('?') { "" } else { "." })
        }
        Event::Gave { army, faction, to, unit, count, detached: true } => {
            format!("{} detached {count} {unit} as {to}.", whose(army, faction))
        }
        Event::Gave { army, faction, to, unit, count, .. } => {
            format!("{} gave {count} {unit} to {to}.", whose(army, faction))
        }
        Event::Failed { army, faction, at, to, reason } => {
            let order = to.as_ref().map_or("carry out its order".to_owned(), |to| format!("go to {}", place(to)));
            format!(
                "{} stayed at {} and could not {order}: {}.",
                whose(army, faction),
                place(at),
                wording::hindrance(reason, setting)
            )
        }
        Event::Moved(moved) => format!("{} {}.", whose(&moved.army, &moved.faction), journey(moved, &place, setting)),
        Event::Halted { army, faction, at, to, stopped } if at == to => {
            format!("{} stopped at {}: {}.", whose(army, faction), place(at), wording::stop(stopped, setting))
        }
        Event::Halted { army, faction, at, to, stopped } => {
            format!(
                "{}, bound for {}, stopped at {}: {}.",
                whose(army, faction),
                place(to),
                place(at),
                wording::stop(stopped, setting)
            )
        }
        Event::Meeting { factions: [a, b], between: [here, there], at } if here == there => {
            let result = if at.is_some() { "came to grips" } else { "passed each other" };
            format!("{} and {} made for each other in {}, and {result}.", name(a), name(b), place(here))
        }
        Event::Bridge { faction, at, spot, laid } => {
            format!(
                "{} {} pontoon bridge at {} {spot}.",
                name(faction),
                if *laid { "laid a" } else { "removed the" },
                place(at)
            )
        }
        Event::Meeting { factions: [a, b], between: [here, there], at } => {
            let result =
                at.as_ref().map_or("passed each other".to_owned(), |at| format!("came to grips at {}", place(at)));
            format!(
                "{} and {} marched at each other between {} and {}, and {result}.",
                name(a),
                name(b),
                place(here),
                place(there)
            )
        }
        Event::Found { army, faction, at, by } => {
            format!("Searchers of {} found {} hiding at {}.", name(by), whose(army, faction), place(at))
        }
        Event::Battle(fought) => {
            details = battle::account(fought, setting);
            battle::headline(fought, setting)
        }
        Event::BattleSeen { at, attacker, defender, winner } => {
            format!("{} attacked {} at {}, and {} won.", name(attacker), name(defender), place(at), name(winner))
        }
        Event::Retreated(part) => {
            format!("{} {}.", fugitives(part, &whose(&part.army, &part.faction)), flight(part, setting))
        }
        Event::Captured { at, by, from: Some(from) } => format!("{} took {} from {}.", name(by), place(at), name(from)),
        Event::Captured { at, by, from: None } => format!("{} took {}.", name(by), place(at)),
        Event::FortTaken { at, by, from } => {
            format!("{} took the fort at {} from {}.", name(by), place(at), name(from))
        }
        Event::Cargo { army, faction, amount, moved } => {
            format!("{} {}.", whose(army, faction), waterways::cargo(*amount, moved))
        }
        Event::Wrecked { army, faction, at, cargo, commander, squads } => {
            let lost = waterways::jetsam(*cargo, commander.as_ref(), squads);
            format!("With too few vessels for its load, {} lost {lost} at {}.", whose(army, faction), place(at))
        }
        Event::Village { name: village, faction, at, deed, .. } => {
            waterways::village_deed(village, name(faction), &wording::place(at, setting), deed, setting)
        }
        Event::RouteProposed { route } => format!("{} was proposed, at a cost of {}.", route_of(route), route.cost),
        Event::RouteApproved { route, amended, note } => {
            details.extend(note.as_deref().map(from_the_gm));
            let how = if *amended { "amended by the GM" } else { "approved" };
            format!("{} was {how}, and costs {}.", route_of(route), route.cost)
        }
        Event::RouteEnded { route, reason, note } => {
            details.extend(note.as_deref().map(from_the_gm));
            waterways::route_ended(&route_of(route), reason)
        }
        Event::Stranded { army, faction, at, way_home } => {
            details.push(waterways::stranded(army, way_home.as_ref()));
            format!("{} is stranded at {}: no route leads on from there.", whose(army, faction), place(at))
        }
        Event::Income { faction, amount } => format!("{} collected {amount}.", name(faction)),
        Event::Recruited { army, faction, at, unit, commander, count, cost } => {
            let who = if *commander { format!("A commander ({unit})") } else { format!("{count} {unit}") };
            format!("{who} joined {} at {}, for {cost}.", whose(army, faction), place(at))
        }
        Event::DefenceRaised { faction, at, count, cost } => {
            format!("{} raised the defence of {} by {count}, for {cost}.", name(faction), place(at))
        }
        Event::LevyFailed { faction, at, unit, count } => {
            let why = "the place was lost or had enemies in it, or there was no room for another army";
            format!(
                "{} could not raise {count} {} at {}: {why}. Nothing was paid.",
                name(faction),
                unit.as_deref().unwrap_or("defence"),
                place(at)
            )
        }
        Event::Season { name } => format!("{name} has come."),
        Event::Alliance { faction, with, overture } => realm::alliance(faction, with, *overture, view),
        Event::Out { faction, standing: Standing::Resigned } => {
            format!("{} has resigned. Its armies stay where they are.", name(faction))
        }
        Event::Out { faction, .. } => format!("{} has nothing left, and is out.", name(faction)),
        Event::Ended(conclusion) => conclusion.describe(setting),

        Event::RouteRulingUnused { route } => {
            format!("The ruling on `{route}` matched no route, or could not be applied to it.")
        }
        Event::RulingUnused { at, winner, losses_of: None } => {
            format!("The ruling that {} wins at {} matched no battle.", name(winner), place(at))
        }
        Event::RulingUnused { at, losses_of: Some(of), .. } => {
            format!("The losses ruled for `{of}` at {} matched nobody who fought there.", place(at))
        }
    };
    Told { cites: event.rule().map(str::to_owned), facts: event, summary, details }
}

fn labelled(place: &Key, view: &View) -> String {
    view.setting().map.places.find(place).map_or_else(|| place.to_string(), |place| view.board.label(place))
}

/// The reader's own armies need no introduction.
fn introduced(army: &Key, faction: &Key, view: &View) -> String {
    match view.faction {
        Some(own) if view.setting().factions.key(own) == faction => army.to_string(),
        _ => format!("{army} ({})", wording::faction(faction, view.setting())),
    }
}

fn from_the_gm(note: &str) -> String {
    format!("The GM's note: {note}")
}

fn journey(moved: &Moved, place: &dyn Fn(&Key) -> String, setting: &Setting) -> String {
    if let [first, .., last] = moved.spots[..] {
        let [from, to] = [&moved.from, moved.path.last().unwrap_or(&moved.from)].map(place);
        let verb = if moved.sneaking {
            "sneaked"
        } else if moved.path.is_empty() {
            "shifted"
        } else {
            "marched"
        };
        let stop = moved.stopped.as_ref().map(|stop| format!(", and stopped: {}", wording::stop(stop, setting)));
        return format!("{verb} from {from} {first} to {to} {last}{}", stop.unwrap_or_default());
    }
    let entered: Vec<_> = moved.path.iter().map(place).collect();
    let verb = match moved {
        Moved { sneaking: true, .. } => "sneaked",
        Moved { sides, .. } if !sides.is_empty() => "went by barge",
        _ => "moved",
    };
    let set_out = format!("{verb} from {}", place(&moved.from));
    match (&moved.stopped, entered.split_last()) {
        (Some(stop), Some((end, passed))) => {
            let way = if passed.is_empty() { String::new() } else { format!(" by way of {}", list(passed, "and")) };
            format!("{set_out}{way}, spent {}, and stopped at {end}: {}", moved.cost, wording::stop(stop, setting))
        }
        _ => format!("{set_out} {}, at a cost of {}", wording::way(&entered), moved.cost),
    }
}

fn fugitives(part: &Retreated, army: &str) -> String {
    let squads = wording::troops(None, &part.squads);
    match part.commander {
        Some(_) if part.squads.is_empty() => format!("The commander of {army}"),
        Some(_) => format!("The commander of {army}, with {squads},"),
        None => format!("{squads} of {army}"),
    }
}

fn flight(part: &Retreated, setting: &Setting) -> String {
    let from = wording::on_spot(wording::place(&part.from, setting), part.spots.first().copied());
    let to = part.to.as_ref().map(|to| wording::place(to, setting)).unwrap_or_default();
    let to = wording::on_spot(to, part.spots.get(1).copied());
    let left = if part.smart { "retreated" } else { "fled blindly" };
    let fate = match part.fate {
        Fate::Escaped => format!("{left} from {from} to {to}"),
        Fate::IntoFort => format!("took refuge in the fort at {from}"),
        Fate::EnemyGround => format!("{left} from {from} to {to} and died there, on enemy ground"),
        Fate::EnemyArmy => format!("{left} from {from} to {to} and died there, at the hands of an enemy army"),
        Fate::NowhereToGo => format!("died at {from}, with nowhere to go"),
        Fate::CaughtInFort => format!("died in the fort at {from}"),
    };
    match part.now.as_ref().filter(|&now| *now != part.army) {
        Some(now) => format!("{fate}, and formed the new army {now}"),
        None => fate,
    }
}

//! Each event as a sentence that says what happened and why.

use std::fmt::{self, Display};

use super::{
    battle::{battle_account, battle_headline},
    goods::{amounts, countdown, provisions, turns},
    names::{ArmyNames, soldiers, unit_name, with_its_faction},
    phrases::{by_way_of, faction_name, labelled, place_name, say, troops_of},
    reasons::{hindrance, why_stopped},
    victory::result,
    waterways::{cargo_moved, jetsam, route_ended, route_of, stranded, village_deed},
};
use crate::{
    model::{Board, FactionStatus, Key, Overture, Setting, on_spot},
    report::{Detour, Diversion},
    turn::{Event, Fate, Moved, Retreated},
    view::View,
    words::listed,
};

/// A sentence, and any lines that go under it.
pub(super) fn event_words(event: &Event, view: &View, names: &ArmyNames) -> (String, Vec<String>) {
    let setting = view.setting();
    let place = |key| labelled(key, view.board);
    let name = |key| faction_name(key, setting);
    let whose = |army, faction| introduced(army, faction, view, names);
    let whose_route = |route| route_of(route, view);
    let mut details = Vec::new();
    let summary = match event {
        Event::Bonus { army, faction, points } => {
            say!("The GM gave {} {points} more points for this turn.", whose(army, faction))
        }
        Event::Refused { faction, line, text, reason, .. } => {
            let reason = reason.as_str();
            details.push(text.trim().to_owned());
            let orders = if view.faction.is_some() {
                "your orders".to_owned()
            } else {
                say!("the orders of {}", name(faction))
            };
            say!(
                "Line {line} of {orders} was refused: {reason}{}",
                if reason.ends_with('?') { "" } else { "." }
            )
        }
        Event::Gave { army, faction, to, unit, count, detached: true } => {
            say!("{} detached {} as {to}.", whose(army, faction), soldiers(*count, unit, setting))
        }
        Event::Gave { army, faction, to, unit, count, .. } => {
            say!(
                "{} gave {} to {}.",
                whose(army, faction),
                soldiers(*count, unit, setting),
                names.title(to)
            )
        }
        Event::Failed { army, faction, at, to, reason } => {
            let order = to
                .as_ref()
                .map_or("carry out its order".to_owned(), |to| say!("go to {}", place(to)));
            say!(
                "{} stayed at {} and could not {order}: {}.",
                whose(army, faction),
                place(at),
                hindrance(reason, setting)
            )
        }
        Event::Moved(moved) => {
            say!("{} {}.", whose(&moved.army, &moved.faction), journey(moved, view))
        }
        Event::Halted { army, faction, at, to, stopped } if at == to => {
            say!(
                "{} stopped at {}: {}.",
                whose(army, faction),
                place(at),
                why_stopped(stopped, setting)
            )
        }
        Event::Halted { army, faction, at, to, stopped } => {
            say!(
                "{}, bound for {}, stopped at {}: {}.",
                whose(army, faction),
                place(to),
                place(at),
                why_stopped(stopped, setting)
            )
        }
        Event::Meeting { factions: [a, b], between: [here, there], at } if here == there => {
            let upshot = if at.is_some() { "came to grips" } else { "passed each other" };
            say!(
                "{} and {} made for each other in {}, and {upshot}.",
                name(a),
                name(b),
                place(here)
            )
        }
        Event::Bridge { faction, at, spot, laid } => {
            say!(
                "{} {} pontoon bridge at {} {spot}.",
                name(faction),
                if *laid { "laid a" } else { "removed the" },
                place(at)
            )
        }
        Event::Meeting { factions: [a, b], between: [here, there], at } => {
            let upshot = at.as_ref().map_or("passed each other".to_owned(), |at| {
                say!("came to grips at {}", place(at))
            });
            say!(
                "{} and {} marched at each other between {} and {}, and {upshot}.",
                name(a),
                name(b),
                place(here),
                place(there)
            )
        }
        Event::Found { army, faction, at, by } => {
            say!(
                "Searchers of {} found {} hiding at {}.",
                name(by),
                whose(army, faction),
                place(at)
            )
        }
        Event::Battle(fought) => {
            details = battle_account(fought, setting, names);
            battle_headline(fought, setting)
        }
        Event::BattleSeen { at, attacker, defender, drawn: true, .. } => say!(
            "{} attacked {} at {}, and it was a draw.",
            name(attacker),
            name(defender),
            place(at)
        ),
        Event::BattleSeen { at, attacker, defender, winner, .. } => {
            say!(
                "{} attacked {} at {}, and {} won.",
                name(attacker),
                name(defender),
                place(at),
                name(winner)
            )
        }
        Event::Retreated(part) => {
            say!(
                "{} {}.",
                fugitives(part, whose(&part.army, &part.faction), setting),
                flight(part, setting)
            )
        }
        Event::Captured { at, by, from: Some(from) } => {
            say!("{} took {} from {}.", name(by), place(at), name(from))
        }
        Event::Captured { at, by, from: None } => say!("{} took {}.", name(by), place(at)),
        Event::FortTaken { at, by, from } => {
            say!("{} took the fort at {} from {}.", name(by), place(at), name(from))
        }
        Event::Cargo { army, faction, amount, good, moved } => {
            let goods = say!("{amount} {}", good.as_deref().unwrap_or("cargo"));
            say!("{} {}.", whose(army, faction), cargo_moved(&goods, moved))
        }
        Event::Wrecked { army, faction, at, cargo, commander, squads } => {
            let lost = jetsam(*cargo, commander.as_ref(), squads, setting);
            let carriers = if setting.has_goods() { "vessels or wagons" } else { "vessels" };
            say!(
                "With too few {carriers} for its load, {} lost {lost} at {}.",
                whose(army, faction),
                place(at)
            )
        }
        Event::Village { name: village, faction, at, deed, .. } => {
            village_deed(village, name(faction), place_name(at, setting), deed, setting)
        }
        Event::RouteProposed { route } => {
            say!("{} was proposed, at a cost of {}.", whose_route(route), route.cost)
        }
        Event::RouteApproved { route, amended, note } => {
            details.extend(note.as_deref().map(from_the_gm));
            let how = if *amended { "amended by the GM" } else { "approved" };
            say!("{} was {how}, and costs {}.", whose_route(route), route.cost)
        }
        Event::RouteEnded { route, reason, note } => {
            details.extend(note.as_deref().map(from_the_gm));
            route_ended(&whose_route(route), reason)
        }
        Event::Stranded { army, faction, at, way_home } => {
            details.push(stranded(army, way_home.as_ref()));
            say!(
                "{} is stranded at {}: no route leads on from there.",
                whose(army, faction),
                place(at)
            )
        }
        Event::Income { faction, amount } => say!("{} collected {amount}.", name(faction)),
        Event::Recruited { army, faction, at, unit, commander, count, cost } => {
            let who = if *commander {
                say!("A commander ({})", unit_name(unit, 1, setting))
            } else {
                soldiers(*count, unit, setting).to_string()
            };
            say!("{who} joined {} at {}, for {cost}.", whose(army, faction), place(at))
        }
        Event::DefenceRaised { faction, at, count, cost } => {
            say!("{} raised the defence of {} by {count}, for {cost}.", name(faction), place(at))
        }
        Event::LevyFailed { faction, at, unit, count } => {
            let why =
                "the place was lost or had enemies in it, or there was no room for another army";
            say!(
                "{} could not raise {count} {} at {}: {why}. Nothing was paid.",
                name(faction),
                unit.as_ref().map_or("defence", |unit| unit_name(unit, *count, setting)),
                place(at)
            )
        }
        Event::Disbanded { army, faction, commander, squads, settled } => {
            let fate = settled
                .as_ref()
                .map_or("went home".to_owned(), |village| say!("settled in {village}"));
            say!(
                "From {}, {} {fate}.",
                whose(army, faction),
                troops_of(commander.as_ref(), squads, setting)
            )
        }
        Event::Spent { faction, at, cost } => {
            say!("{} spent {cost} on building at {}.", name(faction), place(at))
        }
        Event::Fortified { faction, at, turns_left: 0 } => {
            say!("{} finished a fort at {}.", name(faction), place(at))
        }
        Event::Fortified { faction, at, turns_left } => say!(
            "{} worked on a fort at {}, which needs {} more.",
            name(faction),
            place(at),
            turns(*turns_left)
        ),
        Event::Claimed { faction, at } => {
            say!("The villagers of {} claimed {}.", name(faction), place(at))
        }
        Event::Countdown { faction, turns_left } => {
            countdown(&side_of(faction, setting), *turns_left)
        }
        Event::Provisions { faction, eaten, made } => provisions(name(faction), *eaten, made),
        Event::Hungry { army, faction, at, lost } if lost.is_empty() => {
            say!("{} is hungry at {}: its rations have run out.", whose(army, faction), place(at))
        }
        Event::Hungry { army, faction, at, lost } => say!(
            "{} is starving at {}, and lost {}.",
            whose(army, faction),
            place(at),
            troops_of(None, lost, setting)
        ),
        Event::Sold { faction, at, good, amount, gold, .. } => {
            say!("{} sold {amount} {good} at {}, for {gold}.", name(faction), place(at))
        }
        Event::Paid { faction, to, amount } => {
            say!("{} paid {} {amount}.", name(faction), name(to))
        }
        Event::Gift { army, faction, ally, to, squads, goods } => {
            let gift = if squads.is_empty() {
                amounts(goods)
            } else {
                troops_of(None, squads, setting).to_string()
            };
            say!("{} gave {gift} to {} ({}).", whose(army, faction), place(to), name(ally))
        }
        Event::Avoided { army, faction, at, by, lost } => {
            details.extend(
                (!lost.is_empty())
                    .then(|| say!("Its pursuers caught {}.", troops_of(None, lost, setting))),
            );
            say!("{} avoided battle with {} at {}.", whose(army, faction), name(by), place(at))
        }
        Event::Arrived { army, faction, at } => {
            say!("{} has arrived at {}.", whose(army, faction), place(at))
        }
        Event::Despatch { from, to, written, at, captor: Some(captor), .. } => say!(
            "At {}, {} captured a despatch from {} to {}, written in turn {written}.",
            place(at),
            name(captor),
            name(from),
            name(to)
        ),
        Event::Despatch { from, to, written, .. } => say!(
            "A despatch from {} reached {}. It was written in turn {written}.",
            name(from),
            name(to)
        ),
        Event::DespatchLost { .. } => {
            "A despatch was lost: its courier had nobody to find, or no way there.".to_owned()
        }
        Event::Season { name } => say!("{name} has come."),
        Event::Alliance { faction, with, overture } => alliance(faction, with, *overture, view),
        Event::Out { faction, status: FactionStatus::Resigned } => {
            say!("{} has resigned. Its armies stay where they are.", name(faction))
        }
        Event::Out { faction, .. } => say!("{} has nothing left, and is out.", name(faction)),
        Event::Ended(conclusion) => result(conclusion, view.board),

        Event::RouteRulingUnused { route } => {
            say!("The ruling on `{route}` matched no route, or could not be applied to it.")
        }
        Event::RulingUnused { at, winner: None, losses_of: None } => {
            say!("The ruling of a draw at {} matched no battle.", place(at))
        }
        Event::RulingUnused { at, winner: Some(winner), losses_of: None } => {
            say!("The ruling that {} wins at {} matched no battle.", name(winner), place(at))
        }
        Event::RulingUnused { at, losses_of: Some(of), .. } => {
            say!("The losses ruled for `{of}` at {} matched nobody who fought there.", place(at))
        }
    };
    (summary, details)
}

/// The reader's own armies need no introduction.
fn introduced(army: &Key, faction: &Key, view: &View, names: &ArmyNames) -> impl Display {
    fmt::from_fn(move |f| match view.faction {
        Some(own) if view.setting().factions.key(own) == faction => names.title(army).fmt(f),
        _ => with_its_faction(army, names.name(army), faction_name(faction, view.setting())).fmt(f),
    })
}

/// J2: a faction's team, if it has one.
pub(super) fn side_of(faction: &Key, setting: &Setting) -> String {
    match setting.factions.find(faction).and_then(|one| setting.factions[one].team.as_ref()) {
        Some(team) => say!("Team {team}"),
        None => faction_name(faction, setting).to_owned(),
    }
}

fn from_the_gm(note: &str) -> String {
    say!("The GM's note: {note}")
}

fn journey<'a>(moved: &'a Moved, view: &'a View<'a>) -> impl Display {
    let place = |key| labelled(key, view.board);
    let (from, end) = (&moved.from, moved.end());
    let verb = match moved {
        Moved { sneaking: true, .. } => "sneaked",
        Moved { spots, path, .. } if !spots.is_empty() => {
            if path.is_empty() {
                "shifted"
            } else {
                "marched"
            }
        }
        Moved { sides, .. } if !sides.is_empty() => "went by barge",
        _ => "moved",
    };
    let stop = moved.stopped.as_ref().map(|stop| why_stopped(stop, view.setting()));
    fmt::from_fn(move |f| {
        write!(f, "{verb} from {}", place(from))?;
        match (&moved.spots[..], &stop, &moved.path[..]) {
            ([first, .., last], None, []) => {
                write!(f, " {first} to {last}, at a cost of {}", moved.cost)
            }
            ([first, .., last], None, _) => write!(f, " {first} to {} {last}", place(end)),
            ([first, .., last], Some(stop), _) => {
                write!(f, " {first} to {} {last}, and stopped: {stop}", place(end))
            }
            (_, Some(stop), [passed @ .., _]) => {
                if !passed.is_empty() {
                    write!(f, " by way of {}", listed(passed.iter().map(place), "and"))?;
                }
                write!(f, ", spent {}, and stopped at {}: {stop}", moved.cost, place(end))
            }
            (_, _, path) => {
                write!(f, " {}, at a cost of {}", by_way_of(path.iter().map(place)), moved.cost)
            }
        }
    })
}

pub(super) fn why_it_went_round(Detour { goal, cause }: Detour, board: &Board) -> String {
    let why = match cause {
        Diversion::Enemy(at, by) => {
            say!(
                "an army of {} stood in the way at {}",
                board.setting.factions[by].name,
                board.label(at)
            )
        }
        Diversion::Closed(from, to) => {
            say!("it can't cross from {} to {}", board.label(from), board.label(to))
        }
        Diversion::Slower => "the direct way is slower".to_owned(),
    };
    say!("It is taking a longer way to {}, because {why}.", board.label(goal))
}

fn fugitives(part: &Retreated, army: impl Display, setting: &Setting) -> impl Display {
    let squads = troops_of(None, &part.squads, setting);
    fmt::from_fn(move |f| match part.commander {
        Some(_) if part.squads.is_empty() => write!(f, "The commander of {army}"),
        Some(_) => write!(f, "The commander of {army}, with {squads},"),
        None => write!(f, "{squads} of {army}"),
    })
}

fn flight(part: &Retreated, setting: &Setting) -> String {
    let from = on_spot(place_name(&part.from, setting), part.spots.first().copied());
    let to = part.to.as_ref().map(|to| place_name(to, setting)).unwrap_or_default();
    let to = on_spot(to, part.spots.get(1).copied());
    let left = if part.smart { "retreated" } else { "fled blindly" };
    let fate = match part.fate {
        Fate::Escaped => say!("{left} from {from} to {to}"),
        Fate::IntoFort => say!("took refuge in the fort at {from}"),
        Fate::EnemyGround => say!("{left} from {from} to {to} and died there, on enemy ground"),
        Fate::EnemyArmy => {
            say!("{left} from {from} to {to} and died there, at the hands of an enemy army")
        }
        Fate::NowhereToGo => say!("died at {from}, with nowhere to go"),
        Fate::CaughtInFort => say!("died in the fort at {from}"),
    };
    match part.now.as_ref().filter(|&now| *now != part.army) {
        Some(now) => say!("{fate}, and formed the new army {now}"),
        None => fate,
    }
}

fn alliance(faction: &Key, with: &Key, overture: Overture, view: &View) -> String {
    let [first, second] = [faction, with].map(|key| faction_name(key, view.setting()));
    let [one, other] = [faction, with].map(|key| view.setting().factions.find(key));
    let are_allies = one.zip(other).is_some_and(|(one, other)| view.board.friends(one, other));
    match overture {
        // An acceptance is an offer that meets another.
        Overture::Offered if are_allies => format!("{first} agreed to an alliance with {second}."),
        Overture::Offered => format!("{first} offered {second} an alliance."),
        Overture::Withdrawn => format!("{first} withdrew its offer of an alliance with {second}."),
        Overture::Formed => format!("{first} and {second} are now allies."),
        Overture::Left => {
            format!(
                "{first} left its alliance with {second}. Where their armies share a place, \
                 they will fight."
            )
        }
    }
}

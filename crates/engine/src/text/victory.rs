//! C5: how a campaign can be won, and how it was.

use std::collections::BTreeSet;

use super::{goods::turns, phrases::faction_name};
use crate::{
    model::{Board, Conclusion, FactionId, How, Setting, Victory},
    rules::holds,
    words::list,
};

/// Each way to win, as a sentence. Under `explored` fog a place that has not been seen isn't named.
/// A faction's own are told only to its team, and to the GM.
pub fn victory_conditions(setting: &Setting, reader: Option<FactionId>) -> Vec<String> {
    let mut all = conditions(&setting.victory, false, setting);
    for (id, faction) in setting.factions.iter() {
        let own = conditions(&faction.victory, true, setting).into_iter();
        match reader {
            None => {
                all.extend(own.map(|condition| format!("For {} alone: {condition}", faction.name)))
            }
            Some(reader) if setting.are_one_team(reader, id) => {
                all.extend(own.map(|condition| format!("For your side alone: {condition}")))
            }
            Some(_) => {}
        }
    }
    all.dedup();
    all
}

fn conditions(victory: &Victory, is_own: bool, setting: &Setting) -> Vec<String> {
    let Victory { hold, hold_count, share, last_standing, trade, turn } = victory;
    let mut places: Vec<_> = hold
        .iter()
        .filter_map(|key| setting.map.places.find(key))
        .map(|place| setting.map.label(place).to_owned())
        .collect();
    if places.len() < hold.len() {
        places.push(format!("{} that you have not found", hold.len() - places.len()));
    }
    let points = &setting.rules.score;
    let held = match hold_count.filter(|&count| count < hold.len()) {
        Some(count) => {
            format!("Hold any {count} of these places, forts and all: {}.", list(&places, "and"))
        }
        None => format!("Hold these places, forts and all: {}.", list(&places, "and")),
    };
    let land = &setting.rules.land;
    let lasting = if land.hold_turns > 1 {
        format!(" Keep it so for {} running.", turns(land.hold_turns))
    } else {
        String::new()
    };
    let settled = if land.settled_only {
        " Only land in or next to your villages and forts counts."
    } else {
        ""
    };
    let sales = match setting.rules.market.gold_per_point {
        0 => String::new(),
        gold => format!(" Every {gold} gold of sales adds 1."),
    };
    let conditions = [
        (!hold.is_empty()).then(|| held + &lasting),
        share.map(|share| format!("Own {share}% of the land.{settled}{lasting}")),
        trade.map(|gold| format!("Be the first to sell wares for {gold} gold in all.")),
        last_standing.then(|| "Be the last side standing; allies share the win.".to_owned()),
        turn.filter(|_| is_own).map(|turn| format!("Be still in the campaign after turn {turn}.")),
        turn.filter(|_| !is_own).map(|turn| {
            format!(
                "Have the best score after turn {turn}: {} for a place, {} for a fort and {} \
                 for a village.{settled}{sales}",
                points.place, points.fort, points.village
            )
        }),
    ];
    conditions.into_iter().flatten().collect()
}

/// The places to hold that the winners have.
fn places_held(conclusion: &Conclusion, board: &Board) -> String {
    let setting = &*board.setting;
    let winners = conclusion.winners.iter().filter_map(|key| setting.factions.find(key));
    let held = winners.flat_map(|winner| {
        setting.goals(Some(winner)).into_iter().filter(move |&place| holds(board, winner, place))
    });
    let names =
        Vec::from_iter(BTreeSet::from_iter(held).into_iter().map(|place| board.label(place)));
    if names.is_empty() { "the named places".to_owned() } else { list(&names, "and") }
}

pub fn result(conclusion: &Conclusion, board: &Board) -> String {
    let setting = &*board.setting;
    let names: Vec<_> = conclusion.winners.iter().map(|key| faction_name(key, setting)).collect();
    let how = match conclusion.how {
        How::Hold => &format!("by holding {}", places_held(conclusion, board)),
        How::Share => "by owning enough of the land",
        How::LastStanding => "as the last side standing",
        How::Trade => "by trade",
        How::HoldingOut => "by holding out",
        How::Score => "with the best score",
        How::Gm => "by the GM's decision",
        How::Vote => "by concession",
    };
    match names.len() {
        0 if conclusion.how == How::Vote => {
            format!("The players agreed on a draw after turn {}.", conclusion.turn)
        }
        0 => format!("The campaign ended in a draw after turn {}.", conclusion.turn),
        1 => format!("{} won after turn {}, {how}.", names[0], conclusion.turn),
        _ => {
            format!("{} shared the win after turn {}, {how}.", list(&names, "and"), conclusion.turn)
        }
    }
}

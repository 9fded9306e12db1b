//! C5: the score, and whether somebody has won.

use super::land::counts_for;
use crate::model::{Board, Conclusion, FactionId, FactionStatus, How, Key, PlaceId, Victory};

use std::collections::BTreeSet;

/// How a faction's team holds enough to win, if it does.
pub(crate) fn holds_enough(board: &Board, faction: FactionId) -> Option<How> {
    let setting = &*board.setting;
    let has_its_places = |victory: &Victory| {
        let places = victory.hold.iter().filter_map(|key| setting.map.places.find(key));
        let held = places.filter(|&place| holds(board, faction, place)).count();
        held >= victory.hold_count.unwrap_or(victory.hold.len()).max(1)
    };
    let has_its_share = |share: u8| {
        let owned = setting.land().filter(|&place| counts_for(board, faction, place)).count();
        owned > 0 && owned * 100 >= usize::from(share) * setting.land().count()
    };
    let least_share = setting.ways_to_win(faction).filter_map(|victory| victory.share).min();
    let by_places = setting.ways_to_win(faction).any(has_its_places).then_some(How::Hold);
    by_places.or_else(|| least_share.is_some_and(has_its_share).then_some(How::Share))
}

/// Whether the turn just played has ended the campaign. Factions that meet a condition together
/// share the win.
pub(crate) fn judge(board: &Board) -> Option<Conclusion> {
    let (setting, contenders) = (&*board.setting, Vec::from_iter(board.contenders()));
    let those = |test: &dyn Fn(FactionId) -> bool| {
        Vec::from_iter(contenders.iter().copied().filter(|&one| test(one)))
    };
    let some = |how, winners: Vec<_>| (!winners.is_empty()).then_some((how, winners));
    let best = |mut rivals: Vec<FactionId>, figure: fn(&Board, FactionId) -> u64| {
        let most = rivals.iter().map(|&one| figure(board, one)).max();
        rivals.retain(|&one| Some(figure(board, one)) == most);
        rivals
    };
    let has_lasted =
        |faction: FactionId| board.progress[faction].held >= setting.rules.land.hold_turns;
    let held = |how| {
        some(
            how,
            those(&|faction| has_lasted(faction) && holds_enough(board, faction) == Some(how)),
        )
    };
    // Of those who pass their mark in one turn, the best seller wins.
    let traded = || {
        let has_passed = |faction| {
            let mut marks = setting.ways_to_win(faction).filter_map(|victory| victory.trade);
            marks.any(|mark| team_sales(board, faction) >= mark.into())
        };
        some(How::Trade, best(those(&has_passed), team_sales))
    };
    let last = || {
        let left = those(&|one| setting.ways_to_win(one).any(|victory| victory.last_standing));
        let is_over = contenders.iter().all(|&a| contenders.iter().all(|&b| board.friends(a, b)));
        // One team against the independents has had nobody to outlast.
        let had_rivals = contenders
            .first()
            .is_none_or(|&one| setting.players().any(|other| !setting.are_one_team(one, other)));
        let applies = setting.victory.last_standing || !left.is_empty();
        (applies && had_rivals && is_over).then_some((How::LastStanding, left))
    };
    let is_up = |victory: &Victory| victory.turn.is_some_and(|last| board.turn >= last);
    let held_out =
        || some(How::HoldingOut, those(&|one| setting.ways_to_win(one).skip(1).any(is_up)));
    let scored = || is_up(&setting.victory).then(|| (How::Score, best(contenders.clone(), score)));
    let (how, winners) = held(How::Hold)
        .or_else(|| held(How::Share))
        .or_else(traded)
        .or_else(last)
        .or_else(held_out)
        .or_else(scored)?;
    Some(Conclusion { turn: board.turn, how, winners: with_their_teams(board, &winners) })
}

/// J2: a team wins together, with those of it who fell on the way but not those who resigned.
pub(crate) fn with_their_teams(board: &Board, winners: &[FactionId]) -> Vec<Key> {
    let setting = &board.setting;
    let mates = winners.iter().flat_map(|&winner| setting.team(winner)).filter(|&&mate| {
        !setting.factions[mate].independent && board.statuses[mate] != FactionStatus::Resigned
    });
    BTreeSet::from_iter(mates.chain(winners))
        .into_iter()
        .map(|&one| setting.faction_key(one))
        .collect()
}

/// J2: that of a faction's whole team.
pub fn score(board: &Board, faction: FactionId) -> u64 {
    score_in(board, faction, board.setting.map.places.ids())
}

pub(crate) fn score_in(
    board: &Board,
    faction: FactionId,
    places: impl Iterator<Item = PlaceId>,
) -> u64 {
    let (worth, team) = (&board.setting.rules.score, board.setting.team(faction));
    let points = |place: PlaceId| {
        let has_the_fort = board.places[place].fort.is_some_and(|holder| team.contains(&holder));
        let villages = board.villages_at(place).filter(|village| team.contains(&village.faction));
        u64::from(counts_for(board, faction, place)) * u64::from(worth.place)
            + u64::from(has_the_fort) * u64::from(worth.fort)
            + villages.count() as u64 * u64::from(worth.village)
    };
    let by_trade =
        team_sales(board, faction).checked_div(board.setting.rules.market.gold_per_point.into());
    places.map(points).sum::<u64>() + by_trade.unwrap_or(0)
}

pub(crate) fn team_sales(board: &Board, faction: FactionId) -> u64 {
    board.setting.team(faction).iter().map(|&mate| board.progress[mate].sales).sum()
}

/// A place isn't held while an enemy still holds its fort.
pub(crate) fn holds(board: &Board, faction: FactionId, place: PlaceId) -> bool {
    let holding = board.places[place];
    holding.owner.is_some_and(|owner| board.setting.are_one_team(owner, faction))
        && holding.fort.is_none_or(|holder| board.friends(holder, faction))
}

//! C5: the score, and whether somebody has won.

use super::land::counts_for;
use crate::model::{Board, Conclusion, FactionId, How, PlaceId};

/// How a faction holds enough to win, if it does.
pub(crate) fn holds_enough(board: &Board, faction: FactionId) -> Option<How> {
    let (setting, victory) = (&*board.setting, &board.setting.victory);
    let places = victory.hold.iter().filter_map(|key| setting.map.places.find(key));
    let held = places.filter(|&place| holds(board, faction, place)).count();
    let has_its_share = |share: u8| {
        let owned = setting.land().filter(|&place| counts_for(board, faction, place)).count();
        owned > 0 && owned * 100 >= usize::from(share) * setting.land().count()
    };
    let by_places =
        (held >= victory.hold_count.unwrap_or(victory.hold.len()).max(1)).then_some(How::Hold);
    by_places.or_else(|| victory.share.is_some_and(has_its_share).then_some(How::Share))
}

/// Whether the turn just played has ended the campaign. Factions that meet a condition together
/// share the win.
pub(crate) fn judge(board: &Board) -> Option<Conclusion> {
    let (victory, contenders) = (&board.setting.victory, Vec::from_iter(board.contenders()));
    let those = |test: &dyn Fn(FactionId) -> bool| {
        Vec::from_iter(contenders.iter().copied().filter(|&one| test(one)))
    };
    let some = |how, winners: Vec<_>| (!winners.is_empty()).then_some((how, winners));
    let has_lasted =
        |faction: FactionId| board.progress[faction].held >= board.setting.rules.land.hold_turns;
    let held = |how| {
        some(
            how,
            those(&|faction| has_lasted(faction) && holds_enough(board, faction) == Some(how)),
        )
    };
    // Of those who pass the mark in one turn, the best seller wins.
    let traded = || {
        let best = contenders.iter().map(|&faction| board.progress[faction].sales).max();
        let best = best.filter(|&sales| victory.trade.is_some_and(|mark| sales >= mark.into()))?;
        some(How::Trade, those(&|faction| board.progress[faction].sales == best))
    };
    let last = || {
        let at_peace =
            || contenders.iter().all(|&a| contenders.iter().all(|&b| board.friends(a, b)));
        // One player against the independents has had nobody to outlast.
        let had_rivals = board.setting.players().nth(1).is_some() || contenders.is_empty();
        (victory.last_standing && had_rivals && at_peace())
            .then(|| (How::LastStanding, contenders.clone()))
    };
    let scored = || {
        victory.turn.filter(|&last| board.turn >= last)?;
        let best = contenders.iter().map(|&faction| score(board, faction)).max();
        Some((How::Score, those(&|faction| Some(score(board, faction)) == best)))
    };
    let (how, winners) = held(How::Hold)
        .or_else(|| held(How::Share))
        .or_else(traded)
        .or_else(last)
        .or_else(scored)?;
    Some(Conclusion {
        turn: board.turn,
        how,
        winners: winners.into_iter().map(|one| board.setting.faction_key(one)).collect(),
    })
}

pub fn score(board: &Board, faction: FactionId) -> u64 {
    score_in(board, faction, board.setting.map.places.ids())
}

pub(crate) fn score_in(
    board: &Board,
    faction: FactionId,
    places: impl Iterator<Item = PlaceId>,
) -> u64 {
    let worth = &board.setting.rules.score;
    let points = |place: PlaceId| {
        let (holding, villages) = (
            board.places[place],
            board.villages_at(place).filter(|village| village.faction == faction),
        );
        let held = [
            (counts_for(board, faction, place).then_some(faction), worth.place),
            (holding.fort, worth.fort),
        ]
        .into_iter()
        .filter(|&(holder, _)| holder == Some(faction));
        held.map(|(_, points)| points)
            .chain(villages.map(|_| worth.village))
            .map(u64::from)
            .sum::<u64>()
    };
    let by_trade =
        board.progress[faction].sales.checked_div(board.setting.rules.market.gold_per_point.into());
    places.map(points).sum::<u64>() + by_trade.unwrap_or(0)
}

/// A place isn't held while an enemy still holds its fort.
fn holds(board: &Board, faction: FactionId, place: PlaceId) -> bool {
    let holding = board.places[place];
    holding.owner == Some(faction)
        && holding.fort.is_none_or(|holder| board.friends(holder, faction))
}

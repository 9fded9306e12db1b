//! C5: how far each side has come towards each way to win. It reads only the board, which is what
//! the reader knows.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    model::{Board, FactionId, Fog, How, PlaceId, Victory},
    rules::{counts_for, holds, score_in, team_sales},
    view::View,
};

/// One way to win that can be counted.
pub(crate) struct Race<'w> {
    pub how: How,
    pub victory: &'w Victory,
    /// What it takes. The best score has no such figure.
    pub target: Option<u64>,
    /// The first faction of each team that is in it, with its figure, the best first.
    pub runners: Vec<(FactionId, u64)>,
}

impl<'w> Race<'w> {
    pub fn all(view: &View<'w>) -> Vec<Self> {
        let (board, setting) = (view.board, view.setting());
        let everybody = holdings(board);
        let own = view.faction.map(|own| setting.team(own)).unwrap_or_default();
        let own_side = BTreeMap::from_iter(
            everybody
                .iter()
                .filter(|(team, _)| own.contains(team))
                .map(|(&team, places)| (team, places.clone())),
        );
        let private = own.iter().map(|&mate| (&setting.factions[mate].victory, &own_side));
        let mut races =
            Vec::from_iter(private.flat_map(|(victory, teams)| Self::of(victory, teams, board)));
        races.retain(|race| race.how != How::Score);
        races.splice(..0, Self::of(&setting.victory, &everybody, board));
        races
    }

    fn of(
        victory: &'w Victory,
        teams: &BTreeMap<FactionId, Vec<PlaceId>>,
        board: &Board,
    ) -> Vec<Self> {
        let setting = &*board.setting;
        let race = |how, target, figure: &dyn Fn(FactionId, &[PlaceId]) -> u64| {
            let mut runners =
                Vec::from_iter(teams.iter().map(|(&team, places)| (team, figure(team, places))));
            runners.sort_by_key(|&(_, figure)| Reverse(figure));
            Self { how, victory, target, runners }
        };
        let count = |places: &[PlaceId], test: &dyn Fn(PlaceId) -> bool| {
            places.iter().filter(|&&place| test(place)).count() as u64
        };
        let goals =
            BTreeSet::from_iter(victory.hold.iter().filter_map(|key| setting.map.places.find(key)));
        let hold = (!victory.hold.is_empty()).then(|| {
            let target = victory.hold_count.unwrap_or(victory.hold.len()) as u64;
            race(How::Hold, Some(target), &|team, places| {
                count(places, &|place| goals.contains(&place) && holds(board, team, place))
            })
        });
        let share = victory.share.map(|share| {
            // Under `explored` fog nobody knows how much land there is.
            let land = (setting.rules.fog != Fog::Explored).then(|| setting.land().count() as u64);
            race(
                How::Share,
                land.map(|land| (land * u64::from(share)).div_ceil(100)),
                &|team, places| {
                    count(places, &|place| {
                        setting.terrain(place).is_land() && counts_for(board, team, place)
                    })
                },
            )
        });
        let trade = victory
            .trade
            .map(|gold| race(How::Trade, Some(gold.into()), &|team, _| team_sales(board, team)));
        let score = victory.turn.map(|_| {
            race(How::Score, None, &|team, places| score_in(board, team, places.iter().copied()))
        });
        [hold, share, trade, score].into_iter().flatten().collect()
    }
}

/// By the first faction of each team that is still playing, where it has the land, a fort or a
/// village.
fn holdings(board: &Board) -> BTreeMap<FactionId, Vec<PlaceId>> {
    let team_of = |faction| board.setting.team_id(faction);
    let mut teams = BTreeMap::from_iter(board.contenders().map(|one| (team_of(one), Vec::new())));
    for place in board.places.indices() {
        for holder in board.holders(place) {
            let places =
                teams.get_mut(&team_of(holder)).filter(|places| places.last() != Some(&place));
            places.into_iter().for_each(|places| places.push(place));
        }
    }
    teams
}

//! C: a faction's money, score and alliances.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Conclusion, FactionId, FactionStatus, Key, Keyed, is_default},
    rules::{harvest, income, recruits_at, score, score_in},
    view::View,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RealmReport {
    pub id: Key,
    #[serde(rename = "standing")]
    pub status: FactionStatus,
    pub treasury: u64,
    /// What it would earn in a turn as things stand.
    pub income: u64,
    pub score: u64,
    pub allies: Vec<Key>,
    /// J2: the name of its team, whose score it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<Key>,
    /// The alliances that it has offered, and been offered.
    pub offers: Vec<Key>,
    pub offered_by: Vec<Key>,
    /// Its forts and villages that can raise troops.
    pub recruits_at: Vec<Key>,
    pub season: Option<String>,
    pub result: Option<Conclusion>,
    /// P2: the food that its stores gain in a turn, and that its armies eat before any forage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub harvest: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub appetite: u64,
    /// M3: the gold that each player has taken in sales, which everybody knows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sales: Keyed<u64>,
}

impl RealmReport {
    pub(crate) fn of(faction: FactionId, view: &View) -> Self {
        let (board, setting, places) = (view.board, view.setting(), view.estates.iter().copied());
        let yields = |place| {
            income(board, faction, place, view.scene(place).map_or(0, |scene| scene.unrest))
        };
        let sites = places.clone().filter(|&place| recruits_at(board, faction, place));
        let keys =
            |factions: &[FactionId]| factions.iter().map(|&one| setting.faction_key(one)).collect();
        Self {
            id: setting.faction_key(faction),
            status: board.statuses[faction],
            treasury: view.treasury,
            income: places.clone().map(yields).sum(),
            score: if setting.team(faction).len() > 1 {
                score(board, faction)
            } else {
                score_in(board, faction, places)
            },
            team: setting.factions[faction].team.clone(),
            allies: keys(&board.allies[faction]),
            offers: keys(&view.offers),
            offered_by: keys(&view.offered_by),
            recruits_at: sites.map(|place| setting.place_key(place)).collect(),
            season: setting
                .season_of(board.turn)
                .map(|(index, _)| setting.seasons[index].name.clone()),
            result: board.conclusion.clone(),
            harvest: view
                .stores
                .keys()
                .filter(|_| setting.rules.supply.on)
                .map(|depot| harvest(board, depot))
                .sum(),
            appetite: view
                .armies
                .iter()
                .filter(|_| setting.rules.supply.on)
                .map(|army| army.appetite(setting))
                .sum::<u64>()
                .div_ceil(setting.rules.supply.soldiers_per_food.max(1).into()),
            sales: setting
                .players()
                .filter(|&one| {
                    setting.rules.market.on && (one == faction || board.progress[one].sales > 0)
                })
                .map(|one| (setting.faction_key(one), board.progress[one].sales))
                .collect(),
        }
    }
}

//! The villages and routes that a reader knows.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Board, Depot, Direction, Key, Keyed, Route, RouteStatus, Village, is_default},
    rules::prices,
    view::View,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct VillageReport {
    pub id: Key,
    pub name: String,
    pub faction: Key,
    pub at: Key,
    pub side: Option<Direction>,
    pub meeting_house: bool,
    /// Known only of the reader's own.
    pub cargo: Option<u64>,
    /// P1: the part of that which is food or wares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goods: Keyed<u64>,
    /// M1: its ware.
    #[serde(default, skip_serializing_if = "is_default")]
    pub makes: Option<Key>,
    /// M2: what its market pays. Known only to its side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prices: Keyed<u64>,
    /// L2: the turns until its yield is full.
    #[serde(default, skip_serializing_if = "is_default")]
    pub growing: u8,
}

impl VillageReport {
    /// Its side's villages, and the others that are in sight.
    pub(crate) fn all<'v>(view: &'v View) -> impl Iterator<Item = (&'v Village, Self)> {
        let known = view
            .board
            .villages
            .iter()
            .filter(|one| view.sees_with(one.faction) || view.scene(one.at).is_some());
        known.map(|village| (village, Self::of(village, view)))
    }

    fn of(village: &Village, view: &View) -> Self {
        let (setting, is_own) =
            (view.setting(), view.faction.is_none_or(|own| own == village.faction));
        let store =
            view.stores.get(&Depot::Village(village.id.clone())).cloned().unwrap_or_default();
        let prices =
            if view.is_friend(village.faction) { prices(view.board, village) } else { Vec::new() };
        Self {
            id: village.id.clone(),
            name: village.name.clone(),
            faction: setting.faction_key(village.faction),
            at: setting.place_key(village.at),
            side: village.facing(setting),
            meeting_house: village.meeting_house,
            cargo: is_own.then(|| store.total()),
            goods: setting.goods_spec(&store),
            makes: village.makes(setting).map(|ware| setting.good_key(ware).into()),
            prices: setting.goods_spec(&prices.into_iter().collect()),
            growing: village.growing,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RouteReport {
    pub id: Key,
    pub faction: Key,
    pub from: Key,
    pub to: Key,
    pub status: RouteStatus,
    pub cost: i32,
    pub sides: Vec<Key>,
}

impl RouteReport {
    pub(crate) fn of(route: &Route, board: &Board) -> Self {
        let Route { id, faction, from, to, status, sides, .. } = route.clone();
        let (faction, sides) = (board.setting.faction_key(faction), board.side_keys(&sides));
        Self { id, faction, from, to, status, cost: route.cost(), sides }
    }
}

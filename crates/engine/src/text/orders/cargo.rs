//! Loading and unloading.

use super::{Meanings, transfers::only};
use crate::{
    model::{Board, CargoMoved, Goods, LARGEST_CARGO, Setting},
    orders::CargoRefusal,
    text::goods::goods_listed,
};

pub(super) const CARGO_HELP: Meanings = &[
    ("load", "take an army's troops aboard, or cargo at your village"),
    ("unload", "put troops ashore, or cargo into your village"),
    ("dump", "throw it overboard"),
];

pub(super) fn cargo_refusal(refusal: &CargoRefusal, setting: &Setting) -> String {
    match refusal {
        CargoRefusal::LoadUsage => {
            "write it as `load ARMY`, `load 10 archer from ARMY` or `load 20 cargo`".to_owned()
        }
        CargoRefusal::UnloadUsage => {
            "write it as `unload troops`, `unload 10 archer` or `unload 20 cargo`".to_owned()
        }
        CargoRefusal::DumpUsage => "write it as `dump 20 cargo` or `dump all cargo`".to_owned(),
        CargoRefusal::NoAmountOfCargo => "give a number from 1 up, or `all`".to_owned(),
        CargoRefusal::NoVessels { army } if setting.has_goods() => format!(
            "{army} has no vessels, which carry troops and goods, or wagons, which carry goods"
        ),
        CargoRefusal::NoVessels { army } => {
            format!("{army} has no vessels; armies use `give` and `detach`")
        }
        CargoRefusal::NoArmyToLoad => {
            "say which army the troops come from: add `from ARMY`".to_owned()
        }
        CargoRefusal::StoreIsFull => format!("a village stores at most {LARGEST_CARGO} cargo"),
        CargoRefusal::WaresGoByWater => "wagons carry only food here; wares go by water".to_owned(),
        CargoRefusal::NoStoreHere if setting.has_goods() => {
            "goods are stored only in villages and forts of your side's".to_owned()
        }
        CargoRefusal::NoStoreHere => {
            "cargo is stored only in your own villages; elsewhere it can only be given or dumped"
                .to_owned()
        }
        CargoRefusal::NoPassengers { army } => format!("{army} has no troops in its squads"),
        CargoRefusal::TooLittleCargo { holder, present, good } => format!(
            "{holder} has {} {}",
            only(*present),
            good.map_or("cargo", |good| setting.good_key(good))
        ),
        CargoRefusal::NoRoomAboard { fleet, room, wanted } => {
            format!("{fleet} has room for {room}, not {wanted}")
        }
    }
}

pub(super) fn cargo_effect(goods: &Goods, moved: &CargoMoved, board: &Board) -> String {
    let goods = goods_listed(goods, &board.setting);
    match moved {
        CargoMoved::Loaded { village } => {
            format!("loads {goods} at {}", board.village_name(village))
        }
        CargoMoved::Unloaded { village } => {
            format!("unloads {goods} at {}", board.village_name(village))
        }
        CargoMoved::LoadedAtFort { .. } => format!("loads {goods} at the fort"),
        CargoMoved::UnloadedAtFort { .. } => format!("unloads {goods} at the fort"),
        CargoMoved::Given { to } => format!("gives {goods} to {to}"),
        CargoMoved::Plundered { from } => format!("takes {goods} from {from}"),
        CargoMoved::Dumped => format!("dumps {goods}"),
    }
}

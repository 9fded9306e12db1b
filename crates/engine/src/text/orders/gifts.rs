//! Payments, and gifts to allies.

use super::Meanings;
use crate::{
    model::{Board, Setting},
    orders::{Gift, GiftRefusal, Payment},
    text::{goods::goods_listed, phrases::troops_of},
};

pub(super) const GIFT_HELP: Meanings =
    &[("pay", "with no army's id: from the treasury. Armies can “give” to an ally's too")];

pub(super) fn gift_refusal(refusal: &GiftRefusal) -> String {
    match refusal {
        GiftRefusal::PayUsage => "write it as `pay 100 to FACTION`".to_owned(),
        GiftRefusal::NobodyToPay => "only another player's faction can be paid".to_owned(),
        GiftRefusal::TooLittleToPay { left } => format!("you have only {left}"),
        GiftRefusal::AllyIsOutOfReach { army } => {
            format!("{army} is in another place, or beyond a river or a wall")
        }
        GiftRefusal::GiftOfCarriers => {
            "an ally can be given no vessels or wagons, and no troops at sea".to_owned()
        }
    }
}

pub(super) fn payment_effect(
    Payment { to, amount }: Payment,
    left: u64,
    setting: &Setting,
) -> String {
    format!("Pays {} {amount}, which leaves {left}.", setting.factions[to].name)
}

pub(super) fn gift_effect(gift: &Gift, board: &Board) -> String {
    let setting = &*board.setting;
    match gift {
        Gift::Troops { to, troops } => format!(
            "gives {} to {to}, if that army stays where it is",
            troops_of(None, &troops.squad_specs(setting), setting)
        ),
        Gift::Goods { to, goods } => {
            format!("gives {} to {to}, as far as that army has room", goods_listed(goods, setting))
        }
        Gift::Stored { depot, goods } => format!(
            "gives {} to the store at {}",
            goods_listed(goods, setting),
            board.depot_name(depot)
        ),
    }
}

//! The block that ends every report: what each army does if nothing is changed, ready to be edited.

use super::tokens::quoted;
use crate::{View, army::StandingOrder};

/// Mail programs wrap at 72 columns or more, and quoting adds to a line.
const WIDTH: usize = 59;

pub fn template(view: &View) -> String {
    let setting = view.setting();
    let mut text = format!("ORDERS {} {}\n", setting.tag, view.board.turn);
    for army in view.armies {
        let order = match army.standing {
            Some(StandingOrder::Travel(goal)) => format!("{} travel to {}", army.id, quoted(&setting.place_key(goal))),
            Some(StandingOrder::Patrol) => format!("{} patrol", army.id),
            None => format!("{} defend", army.id),
        };
        let order = format!("{order:<22}");
        let comment = format!(" # {} at {}", army.numbers(), setting.map.label(army.at));
        let line: String =
            order.chars().chain(comment.chars().take(WIDTH.saturating_sub(order.chars().count()))).collect();
        text.extend([line.trim_end(), "\n"]);
    }
    text + "END\n"
}

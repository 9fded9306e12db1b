//! The block that ends every report: what each army does if nothing is changed, ready to be edited.

use super::{Intent, tokens::quoted};
use crate::{
    View,
    army::{Army, StandingOrder},
};

/// Mail programs wrap at 72 columns or more, and quoting adds to a line.
const WIDTH: usize = 59;

pub fn template(view: &View) -> String {
    let setting = view.setting();
    let mut text = format!("ORDERS {} {}\n", setting.tag, view.board.turn);
    for army in view.armies {
        let order = format!("{:<22}", standing_order(army, view));
        let comment = format!(" # {} at {}", army.numbers(), view.board.label(army.at));
        let line: String =
            order.chars().chain(comment.chars().take(WIDTH.saturating_sub(order.chars().count()))).collect();
        text.extend([line.trim_end(), "\n"]);
    }
    text + "END\n"
}

/// One that can't be carried out just now is a comment: as a line it would be refused, and `defend` would end it.
fn standing_order(army: &Army, view: &View) -> String {
    let order = match army.standing {
        Some(StandingOrder::Travel(goal)) if goal != army.at => {
            format!("travel to {}", quoted(&view.setting().place_key(goal)))
        }
        Some(StandingOrder::Patrol) => "patrol".to_owned(),
        _ => "defend".to_owned(),
    };
    match Intent::standing(view, army) {
        Intent::Fail { .. } => format!("# {} can't {order}", army.id),
        _ => format!("{} {order}", army.id),
    }
}

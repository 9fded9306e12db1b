//! The block that ends every report: what each army does if nothing is changed, ready to be edited.

use std::fmt::Write;

use crate::{
    model::{Army, Shuttle, StandingOrder},
    orders::{Intent, quoted},
    rules::Planner,
    view::View,
};

/// Mail programs wrap at 72 columns or more, and quoting adds to a line.
const WIDTH: usize = 59;
const COMMENT_COLUMN: usize = 22;

pub fn template(view: &View) -> String {
    let setting = view.setting();
    let mut text = format!("ORDERS {} {}\n", setting.tag, view.board.turn);
    text.reserve(view.armies.len() * WIDTH);
    for army in view.armies {
        let start = text.len();
        write_standing_order(&mut text, army, view);
        let width = text[start..].chars().count();
        text.extend(std::iter::repeat_n(' ', COMMENT_COLUMN.saturating_sub(width)));
        text.push_str(" # ");
        text.extend(army.name.iter().flat_map(|name| [name, ", "]));
        write!(text, "{} at {}", army.numbers(), view.board.label(army.at)).ok();
        if text.len() - start > WIDTH {
            let cut = text[start..]
                .char_indices()
                .nth(WIDTH.max(width))
                .map_or(text.len(), |(at, _)| start + at);
            text.truncate(cut);
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text + "END\n"
}

/// One that can't be carried out just now is a comment: as a line it would be refused, and `defend`
/// would end it.
fn write_standing_order(text: &mut String, army: &Army, view: &View) {
    let (is_blocked, is_idle) = match army.travel_goal().filter(|&goal| goal != army.at) {
        Some(goal) => (!Planner::new(view, army).can_travel_to(goal), false),
        None => {
            let intent = Intent::unordered(view, army);
            (matches!(intent, Intent::Fail { .. }), matches!(intent, Intent::Defend))
        }
    };
    match is_blocked {
        true => text.extend(["# ", &army.id, " can't "]),
        false => text.extend([&army.id, " "]),
    }
    match army.standing_order {
        Some(StandingOrder::Travel(goal)) if goal != army.at => {
            text.extend(["travel to ", &quoted(view.setting().map.places.key(goal))]);
        }
        Some(StandingOrder::Patrol) => text.push_str("patrol"),
        // Work that has been lost is not begun again unasked.
        Some(StandingOrder::Fortify) if !is_idle => text.push_str("build fort"),
        Some(StandingOrder::Shuttle(Shuttle { from, to, with_food, .. })) => {
            let [from, to] = [from, to].map(|end| quoted(view.setting().map.places.key(end)));
            text.extend([
                "shuttle ",
                &from,
                " to ",
                &to,
                if with_food { " with food" } else { "" },
            ]);
        }
        _ if army.avoiding => return text.push_str("avoid battle"),
        _ => text.push_str("defend"),
    }
    if army.avoiding {
        text.push_str(" and avoid battle");
    }
}

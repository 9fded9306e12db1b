//! Tactical maps made from a square's terrain and the rivers and ranges that cross it.
//!
//! A course crosses each edge at a point that depends only on the two squares, so neighbours always
//! line up. Within a square every arm runs to one hub, which is how rivers bend and join.

use crate::{
    model::{Cell, Compass, Dice, Footing, LAST, Seed, Spot, TacticalMap},
    words::vocabulary,
};

/// An arm leaves its edge straight for this many spots, so that a crossing on it touches both
/// banks.
const STRAIGHT: i32 = 3;

vocabulary! {
    CourseKind, "kind of course" {
        River = "river",
        Unfordable = "unfordable-river",
        Range = "range",
    }
}

/// The part of a river or range that lies in one square.
pub(crate) struct Course {
    pub kind: CourseKind,
    /// The edges that it leaves by: one where it ends, and otherwise two.
    pub arms: Vec<Compass>,
    /// It has a ford or a bridge here or, if it is a range, a pass.
    pub crossing: bool,
}

/// The same square always gets the same map. `crags` are lone mountain spots.
pub(crate) fn generate(square: Cell, courses: &[Course], crags: u8) -> TacticalMap {
    let mut map = TacticalMap::OPEN;
    let mut dice = dice_for("square", square);
    let hub = [0; 2].map(|_| 6 + dice.below(3) as i32);
    let mut crossings = Vec::new();
    // Rivers last, so that they cut through ranges.
    for (kind, footing) in [
        (CourseKind::Range, Footing::Mountain),
        (CourseKind::River, Footing::River),
        (CourseKind::Unfordable, Footing::Unfordable),
    ] {
        for course in courses.iter().filter(|course| course.kind == kind) {
            for (index, &edge) in course.arms.iter().enumerate() {
                let arm = arm(square, edge, hub);
                arm.iter().for_each(|&spot| map.set(spot, footing));
                crossings.extend(arm.get(1).filter(|_| course.crossing && index == 0).copied());
            }
        }
    }
    for spot in crossings {
        map.set(
            spot,
            if map.at(spot) == Footing::Mountain { Footing::Open } else { Footing::Crossing },
        );
    }
    scatter_crags(&mut map, crags, &mut dice);
    map
}

/// The spots from an edge to the hub, each sharing a side with the last.
fn arm(square: Cell, edge: Compass, hub: [i32; 2]) -> Vec<Spot> {
    let (east, south) = edge.offset();
    // Both squares name their shared edge from the one to the north or west.
    let owner = if east + south < 0 { square.towards(edge) } else { square };
    let along =
        5 + dice_for(if east == 0 { "south edge" } else { "east edge" }, owner).below(5) as i32;
    let mut here =
        if east == 0 { [along, south.max(0) * LAST] } else { [east.max(0) * LAST, along] };

    let (mut spots, mut dice) = (Vec::new(), dice_for(edge.word(), square));
    for taken in 0.. {
        spots.extend(Spot::new(here[0], here[1]));
        let to_go = [0, 1].map(|axis| (hub[axis] - here[axis]).unsigned_abs());
        let axis = match to_go {
            [0, 0] => break,
            _ if taken < STRAIGHT => usize::from(east == 0),
            [across, down] => usize::from(dice.below((across + down).into()) >= across.into()),
        };
        here[axis] += (hub[axis] - here[axis]).signum();
    }
    spots
}

/// Each stands clear of the edges and of everything else, so that no crag cuts off a bank or blocks
/// a ford.
fn scatter_crags(map: &mut TacticalMap, crags: u8, dice: &mut Dice) {
    let mut spots: Vec<_> = Spot::all().filter(|spot| spot.around().count() == 8).collect();
    dice.shuffle(&mut spots);
    let mut left = crags;
    for spot in spots {
        if left > 0 && spot.around().chain([spot]).all(|near| map.at(near) == Footing::Open) {
            map.set(spot, Footing::Mountain);
            left -= 1;
        }
    }
}

fn dice_for(purpose: &str, square: Cell) -> Dice {
    Seed { text: "tactical maps", turn: 0 }
        .dice(purpose, &[&square.column.to_string(), &square.row.to_string()])
}

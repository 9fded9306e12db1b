//! T: a square's tactical map, small on the sheet and large on its own.

use std::collections::BTreeMap;

use askama::Template;
use kurbo::{Point, Vec2};
use turnpike_engine::{
    model::{Arm, Army, Board, Compass, Footing, Key, PlaceId, SIDE, Spot, TacticalMap},
    rules::{Marcher, Reach},
    view::View,
};

use super::{
    Arrow,
    counters::{self, Counter},
    svg, terrain,
};
use crate::{colours::Palette, geometry::tiling::SQUARE};

/// A spot on the sheet, and how many times larger it is on a map of its own.
const SPOT: f64 = SQUARE / SIDE as f64;
const ZOOM: f64 = 5.0;

/// The rivers and mountains of a square whose centre is the origin.
#[derive(Default)]
pub struct Relief {
    pub rivers: String,
    pub unfordable: String,
    /// Each places a symbol.
    pub peaks: Vec<String>,
    pub crossings: Vec<String>,
}

impl Relief {
    /// `None` for a square that is all open, and for the sea, where a river has ended.
    pub fn of(board: &Board, place: PlaceId) -> Option<Self> {
        let map = (*board.setting.tactical_map(place) != TacticalMap::OPEN
            && !board.setting.terrain(place).sea)
            .then(|| board.tactical_map(place))?;
        let is_wet = |spot: Spot| map.at(spot).is_river() || map.at(spot) == Footing::Crossing;
        let mut relief = Self::default();
        for spot in Spot::all() {
            if map.at(spot) == Footing::Mountain {
                relief.peaks.push(svg::moved(centre(spot)));
            } else if is_wet(spot) {
                let flows = |way| spot.towards(way).map_or(!way.is_diagonal(), is_wet);
                let is_deep =
                    |one| board.setting.tactical_map(place).at(one) == Footing::Unfordable;
                let is_deep =
                    is_deep(spot) || (!map.at(spot).is_river() && spot.around().any(is_deep));
                *(if is_deep { &mut relief.unfordable } else { &mut relief.rivers }) +=
                    &spokes(spot, flows);
                let across =
                    if flows(Compass::E) && flows(Compass::W) { Compass::S } else { Compass::E };
                relief.crossings.extend(
                    (!map.at(spot).is_river()).then(|| svg::turned(centre(spot), heading(across))),
                );
            }
        }
        Some(relief)
    }
}

/// Lines to the edge of a spot, each way that the water goes on. It cuts a corner only where it
/// must.
fn spokes(spot: Spot, flows: impl Fn(Compass) -> bool) -> String {
    let goes_round = |way: Compass| {
        let (east, south) = way.offset();
        way.is_diagonal()
            && [(east, 0), (0, south)].into_iter().filter_map(Compass::of_offset).any(&flows)
    };
    let ends = Compass::ALL
        .iter()
        .filter(|&&way| flows(way) && !goes_round(way))
        .map(|&way| heading(way) * SPOT / 2.0);
    ends.chain([Vec2::ZERO]).map(|end| svg::line(&[centre(spot), centre(spot) + end])).collect()
}

#[derive(Template)]
#[template(path = "map/tactical.svg", whitespace = "minimize")]
struct Tactical {
    name: String,
    place: Key,
    fill: &'static str,
    relief: Relief,
    /// Each with its top left corner, and whether it is on the army's bank.
    spots: Vec<(Spot, Point, bool)>,
    costs: Vec<(Point, i32)>,
    exits: Vec<Exit>,
    shifts: Vec<Shift>,
    counters: Vec<Counter>,
}

struct Exit {
    way: Compass,
    /// Missing where the way is closed.
    to: Option<Key>,
    title: String,
    transform: String,
}

struct Shift {
    line: String,
    head: String,
}

/// An SVG of one square, with the armies in it and the arrows that start there. One of the reader's
/// own can have its bank shaded, and its ways out and the cost of each shift marked.
pub fn tactical_map(view: &View, place: PlaceId, army: Option<&Army>, arrows: &[Arrow]) -> String {
    let board = view.board;
    let army = army.filter(|army| army.at == place);
    let marcher = army.and_then(|army| Marcher::of(view, army));
    let bank = marcher.as_ref().map(Marcher::bank).unwrap_or_default();
    let picture = Tactical {
        costs: army.map(|army| costs(view, army)).unwrap_or_default(),
        exits: marcher.map(|marcher| exits(board, &marcher)).unwrap_or_default(),
        shifts: arrows
            .iter()
            .filter(|arrow| arrow.path.first() == Some(&place))
            .filter_map(|arrow| shift(board, arrow))
            .collect(),
        counters: stationed(view, place),
        ..bare(board, place, |spot| bank.contains(spot))
    };
    picture.to_string()
}

/// An SVG of one square's ground alone, with the spot of a battle shaded.
pub fn battlefield(board: &Board, place: PlaceId, field: Option<Spot>) -> String {
    bare(board, place, |spot| Some(spot) == field).to_string()
}

fn bare(board: &Board, place: PlaceId, is_shaded: impl Fn(Spot) -> bool) -> Tactical {
    let spot =
        |spot| (spot, large(spot) - Vec2::new(1.0, 1.0) * ZOOM * SPOT / 2.0, is_shaded(spot));
    Tactical {
        name: format!("Tactical map of {}", board.label(place)),
        place: board.setting.place_key(place),
        fill: terrain::looks(&board.setting, [place].into_iter())
            .first()
            .map_or("none", |look| look.fill),
        relief: Relief::of(board, place).unwrap_or_default(),
        spots: Spot::all().map(spot).collect(),
        costs: Vec::new(),
        exits: Vec::new(),
        shifts: Vec::new(),
        counters: Vec::new(),
    }
}

fn exits(board: &Board, marcher: &Marcher) -> Vec<Exit> {
    let open: BTreeMap<_, _> = marcher.marches().collect();
    let exit = |&way: &Compass| Exit {
        way,
        to: open.get(&way).map(|entry| board.setting.place_key(entry.place)),
        title: match open.get(&way) {
            Some(&entry) => format!("March {} to {}", way.name(), board.label_at(entry)),
            None => format!("It can't march {}", way.name()),
        },
        transform: svg::turned(beyond_the_edge(way), heading(way)),
    };
    Compass::ALL.iter().map(exit).collect()
}

/// A march is drawn to the edge that it leaves by.
fn shift(board: &Board, arrow: &Arrow) -> Option<Shift> {
    let mut line: Vec<_> = arrow.spots.iter().copied().map(large).collect();
    if let [from, to] = arrow.path[..] {
        *line.get_mut(1)? =
            beyond_the_edge(board.setting.map.grid.as_ref()?.way_to(from, to)?).lerp(line[0], 0.06);
    }
    let &[before, tip] = line.last_chunk()?;
    Some(Shift { line: svg::curve(&line), head: svg::turned(tip, tip - before) })
}

fn stationed(view: &View, place: PlaceId) -> Vec<Counter> {
    let palette = Palette::of(view.setting());
    let mut by_spot: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for army in counters::known(view).filter(|army| army.at == place) {
        by_spot.entry(army.spot).or_default().push(army);
    }
    let set_out = |(spot, armies)| {
        let mut counters = counters::together(view, &palette, armies);
        let size = counters::arrange(&mut counters, Point::ORIGIN);
        counters::arrange(&mut counters, large(spot) - Vec2::new(0.0, size.height / 2.0));
        counters
    };
    by_spot.into_iter().flat_map(set_out).collect()
}

/// T2: the middle of each spot that an army can shift to, and the cost.
fn costs(view: &View, army: &Army) -> Vec<(Point, i32)> {
    let shifts = Reach::of(view, army).shifts.unwrap_or_default();
    shifts.iter().filter_map(|(spot, &cost)| Some((large(spot.parse().ok()?), cost))).collect()
}

fn centre(spot: Spot) -> Point {
    Point::new(f64::from(spot.column() - SIDE / 2) * SPOT, f64::from(spot.row() - SIDE / 2) * SPOT)
}

fn large(spot: Spot) -> Point {
    (centre(spot).to_vec2() * ZOOM).to_point()
}

fn heading(way: Compass) -> Vec2 {
    Vec2::new(way.offset().0.into(), way.offset().1.into())
}

fn beyond_the_edge(way: Compass) -> Point {
    (heading(way) * (ZOOM * SQUARE / 2.0 + 38.0)).to_point()
}

//! What stands at a place's centre, from the top: its id between shield and fort, its name, gates,
//! villages and armies.
//!
//! On a grid the id and the shield are part of the ground, and most cells have no label.

use kurbo::{Point, Vec2};
use turnpike_engine::{
    model::{Feature, Key, PlaceId},
    words::fold,
};

use super::{
    Canvas, borders,
    counters::{self, Counter},
    svg,
    villages::{self, Settlement, Village},
};
use crate::{colours::Colours, geometry::Cell};

const ID_SIZE: f64 = 10.0;
const NAME_SIZE: f64 = 10.5;
const BADGE_ROW: f64 = 18.0;
const TEXT_ROW: f64 = 11.0;
const GATE_ROW: f64 = 14.0;
const LONGEST_LINE: usize = 14;
const MOST_GATES: usize = 3;

#[derive(Default)]
pub struct Label {
    pub place: Key,
    /// Puts the origin at the middle of the label's top edge.
    pub transform: String,
    /// On impassable ground, or repeated in another part of the place.
    pub faint: bool,
    pub id: Option<(f64, String)>,
    pub badges: Vec<Badge>,
    pub lines: Vec<(f64, String)>,
    pub gates: Vec<Gate>,
    pub villages: Vec<Village>,
    pub counters: Vec<Counter>,
}

pub struct Badge {
    pub x: f64,
    /// `shield`, `fort`, `siege` or `goal`.
    pub symbol: &'static str,
    pub colours: Colours,
}

pub struct Gate {
    pub y: f64,
    pub half_width: f64,
    pub text: String,
}

pub fn all(canvas: Canvas) -> Vec<Label> {
    let mut armies = counters::by_place(canvas);
    let mut villages = villages::by_place(canvas);
    let mut labels = Vec::new();
    for (place, cell) in canvas.cells() {
        let (settlement, counters) = (villages.remove(&place), armies.remove(&place));
        labels.push(label(
            canvas,
            place,
            cell,
            &settlement.unwrap_or_default(),
            counters.unwrap_or_default(),
        ));
        labels.extend(cell.outliers.iter().filter(|spot| spot.room > 6.0).map(|spot| {
            let scale = (spot.room / 12.0).min(0.9);
            Label {
                transform: svg::scaled(spot.at - Vec2::new(0.0, scale * BADGE_ROW / 2.0), scale),
                faint: true,
                id: Some((0.0, short_id(canvas, place))),
                ..Label::default()
            }
        }));
    }
    labels
}

impl Label {
    pub fn has_writing(&self) -> bool {
        self.id.is_some()
            || !(self.badges.is_empty() && self.lines.is_empty() && self.gates.is_empty())
    }
}

fn label(
    canvas: Canvas,
    place: PlaceId,
    cell: &Cell,
    settlement: &Settlement,
    mut counters: Vec<Counter>,
) -> Label {
    let setting = canvas.setting;
    let mut label = heading(canvas, place);
    let mut height = if label.id.is_some() || !label.badges.is_empty() { BADGE_ROW } else { 0.0 };
    let mut row = |tall: f64| {
        height += tall;
        height - tall / 2.0
    };
    let name = setting.map.places[place].name.as_deref().unwrap_or_default();
    label.lines = wrapped(name).into_iter().map(|line| (row(TEXT_ROW), line)).collect();
    let gate = |text: String| Gate {
        y: row(GATE_ROW) + 1.0,
        half_width: svg::number(svg::width(&text, 4.0) + 9.0),
        text,
    };
    label.gates = gates(canvas, place).into_iter().map(gate).collect();
    let inland: Vec<_> = settlement
        .inland
        .iter()
        .map(|village| {
            let tall = villages::height(canvas, village);
            (village, row(tall) - (tall - villages::ROW) / 2.0 - 2.0)
        })
        .collect();

    let width =
        label.lines.iter().map(|(_, line)| svg::width(line, NAME_SIZE)).fold(44.0, f64::max);
    let block = counters::arrange(&mut counters, Point::new(0.0, height + 2.5));
    let size = Vec2::new(width.max(block.width), height + block.height);
    // The corners of a label are mostly empty, so it may overreach its room a little.
    let spot = settlement.rest_of(cell.centre);
    let scale = (2.3 * spot.room / size.length()).clamp(0.5, 1.0);
    // A grid cell's id is above.
    let scale = canvas.layout.tiling.map_or(scale, |_| scale.min(1.2 * spot.room / size.y));
    let top = spot.at - Vec2::new(0.0, scale * size.y / 2.0);
    label.villages = settlement.at_the_water(canvas, cell.centre);
    for (village, y) in inland {
        label.villages.push(Village::new(
            canvas,
            village,
            svg::scaled(top + Vec2::new(0.0, scale * y), scale),
        ));
    }
    Label { transform: svg::scaled(top, scale), faint: !canvas.has_ways(place), counters, ..label }
}

/// The top row. An id that only repeats the name is left out.
fn heading(
    canvas @ Canvas { view, setting, palette, stakes, .. }: Canvas,
    place: PlaceId,
) -> Label {
    const SHIELD: f64 = 14.0;
    const FORT: f64 = 22.0;
    const SIEGE: f64 = 32.0;
    const GOAL: f64 = 18.0;
    let (holding, key) = (view.board.places[place], setting.place_key(place));
    let is_name =
        setting.map.places[place].name.as_ref().is_some_and(|name| fold(name) == fold(&key));
    let is_province = canvas.layout.tiling.is_none();
    let id = (is_province && !is_name).then(|| short_id(canvas, place));
    let owner = holding.owner.filter(|_| is_province);
    let (fort, fort_width) =
        if stakes.sieges.contains(&place) { ("siege", SIEGE) } else { ("fort", FORT) };
    let is_goal = stakes.goals.contains(&place);
    let widths = [
        owner.map_or(0.0, |_| SHIELD),
        id.as_ref().map_or(0.0, |id| svg::width(id, ID_SIZE) + 5.0),
        holding.fort.map_or(0.0, |_| fort_width),
        if is_goal { GOAL } else { 0.0 },
    ];
    let mut left = -widths.iter().sum::<f64>() / 2.0;
    let [shield_x, id_x, fort_x, goal_x] = widths.map(|width| {
        left += width;
        svg::number(left - width / 2.0)
    });
    let badges = [(owner, shield_x, "shield"), (holding.fort, fort_x, fort)];
    let badge = |(faction, x, symbol): (Option<_>, _, _)| {
        Some(Badge { x, symbol, colours: palette.get(faction?) })
    };
    let goal = is_goal.then(|| Badge { x: goal_x, symbol: "goal", colours: Colours::neutral() });
    let badges = badges.into_iter().filter_map(badge).chain(goal).collect();
    Label { place: key, id: id.map(|id| (id_x, id)), badges, ..Label::default() }
}

fn short_id(canvas: Canvas, place: PlaceId) -> String {
    svg::shortened(canvas.setting.map.places.key(place), LONGEST_LINE)
}

fn gates(canvas: Canvas, place: PlaceId) -> Vec<String> {
    let borders = canvas.setting.map.borders(place).iter();
    let can_enter = |place| !canvas.setting.terrain(place).impassable;
    let open = borders.filter(|border| {
        can_enter(place) && can_enter(border.to) && !border.features.has(Feature::Impassable)
    });
    let far: Vec<_> =
        open.map(|border| border.to).filter(|&to| borders::is_gate(canvas, place, to)).collect();
    let shown = if far.len() > MOST_GATES { MOST_GATES - 1 } else { far.len() };
    let more = (shown < far.len()).then(|| format!("{} more", far.len() - shown));
    far.iter().take(shown).map(|&to| format!("to {}", short_id(canvas, to))).chain(more).collect()
}

/// A name on one line, or on two that are as even as its spaces allow.
fn wrapped(name: &str) -> Vec<String> {
    let letters = |text: &str| text.chars().count();
    let halves = name.match_indices(' ').map(|(at, _)| name.split_at(at));
    let lines = match halves.min_by_key(|(first, second)| letters(first).max(letters(second))) {
        Some((first, second)) if letters(name) > LONGEST_LINE => vec![first, second],
        _ => vec![name],
    };
    lines
        .into_iter()
        .map(|line| svg::shortened(line.trim(), LONGEST_LINE + 6))
        .filter(|line| !line.is_empty())
        .collect()
}

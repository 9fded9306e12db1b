//! The ground of each place: its terrain, its owner's tint, and what a pointer over it is told.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};
use turnpike_engine::{
    model::{Depot, FactionId, Key, PlaceId},
    rules::{forage, reach_of_supply},
};

use super::{Canvas, provisions, svg, tactical::Relief, villages};
use crate::{
    colours::Colours,
    geometry::{Cell, tiling::Tiling},
};

/// The baseline of a grid cell's id, from its centre: at the top, or at the bottom if a village is
/// in the way.
const ID_AT_TOP: f64 = -36.0;
const ID_AT_BOTTOM: f64 = 44.0;
/// In a square, the id is in the top left corner, clear of the roads.
const ID_IN_SQUARE: Vec2 = Vec2::new(-43.0, -45.0);

pub struct Ground {
    /// Its position among those drawn. The place's own would tell how many are not.
    pub index: usize,
    pub id: Key,
    pub title: String,
    /// A province's. The cells of a grid share one.
    pub outline: String,
    /// A grid cell is drawn about the origin, and then moved by this.
    pub transform: String,
    pub id_at: Point,
    /// A grid cell's coasts.
    pub shore: String,
    pub is_sea: bool,
    /// S3: its elevation where slopes count, and the sides beyond which the ground is lower.
    pub height: Option<i8>,
    pub scarp: String,
    pub relief: Option<Relief>,
    pub owner: Option<FactionId>,
    pub terrain: usize,
    pub realm: Option<Realm>,
    /// P5: the sides beyond which the reader's supply doesn't reach.
    pub supply_rim: String,
    pub snow: bool,
    pub in_sight: bool,
    pub is_remembered: bool,
}

pub struct Realm {
    pub colour: String,
    /// The sides beyond which the owner's land doesn't go on.
    pub rim: String,
}

impl Ground {
    /// Just left of a grid cell's id.
    pub fn shield_x(&self) -> f64 {
        svg::number(self.id_at.x - svg::width(&self.id, 10.0) / 2.0 - 7.0)
    }
}

pub fn grounds(canvas: Canvas) -> Vec<Ground> {
    let Canvas { view, setting, layout, .. } = canvas;
    let (is_grid, villages) = (layout.tiling.is_some(), villages::by_place(canvas));
    let mut cells: Vec<_> = canvas.cells().collect();
    cells.sort_by_key(|(_, cell)| cell.inset);
    let supplied = reach_of_supply(view);
    let ground = |(index, (place, cell)): (usize, (PlaceId, &Cell))| {
        let (holding, is_sea) = (view.board.places[place], setting.terrain(place).sea);
        let is_coast = |beyond: Option<_>| {
            is_grid && beyond.is_some_and(|other| setting.terrain(other).sea != is_sea)
        };
        let elevation = |place: PlaceId| setting.map.places[place].elevation;
        let is_lower = |beyond: Option<_>| {
            is_grid
                && canvas.has_slopes()
                && beyond.is_some_and(|other| elevation(other) < elevation(place))
        };
        let is_covered = villages.get(&place).is_some_and(|here| here.covers_top(cell.centre.at));
        let is_supplied = supplied.contains_key(&place);
        let ends_supply = |beyond: Option<_>| {
            is_supplied && beyond.is_none_or(|other| !supplied.contains_key(&other))
        };
        let id_at = match layout.tiling {
            Some(Tiling::Squares) => ID_IN_SQUARE,
            _ => Vec2::new(0.0, if is_covered { ID_AT_BOTTOM } else { ID_AT_TOP }),
        };
        Ground {
            index,
            id: setting.place_key(place),
            title: title(canvas, place, is_supplied),
            outline: cell.rings.iter().filter(|_| !is_grid).map(|ring| svg::ring(ring)).collect(),
            transform: svg::moved(cell.centre.at),
            id_at: cell.centre.at + id_at + Vec2::new(holding.owner.map_or(0.0, |_| 9.0), 0.0),
            height: Some(elevation(place)).filter(|&height| height != 0 && canvas.has_slopes()),
            scarp: sides(canvas, cell, is_lower),
            relief: Relief::of(view.board, place),
            shore: sides(canvas, cell, is_coast),
            is_sea,
            owner: holding.owner,
            terrain: setting.map.places[place].terrain.index(),
            realm: holding.owner.and_then(|owner| realm(canvas, cell, owner)),
            supply_rim: sides(canvas, cell, ends_supply),
            snow: holding.snow,
            in_sight: view.scene(place).is_some(),
            is_remembered: view.last_seen(place).is_some(),
        }
    };
    cells.into_iter().enumerate().map(ground).collect()
}

/// The colours of each faction that owns some of this ground, by the faction's index.
pub fn owners(canvas: Canvas, grounds: &[Ground]) -> BTreeMap<usize, Colours> {
    let mut owners = BTreeMap::new();
    for owner in grounds.iter().filter_map(|ground| ground.owner) {
        owners.entry(owner.index()).or_insert_with(|| canvas.palette.get(owner));
    }
    owners
}

/// Independents often own most of a map, which reads better if their land is left plain.
fn realm(
    canvas @ Canvas { view, setting, palette, .. }: Canvas,
    cell: &Cell,
    owner: FactionId,
) -> Option<Realm> {
    let faction = &setting.factions[owner];
    let is_rim = |beyond: Option<PlaceId>| {
        beyond.is_none_or(|beyond| view.board.places[beyond].owner != Some(owner))
    };
    (!faction.independent || faction.colour.is_some())
        .then(|| Realm { colour: palette.get(owner).colour, rim: sides(canvas, cell, is_rim) })
}

/// Path data for some of a cell's sides, chosen by what lies beyond them.
fn sides(canvas: Canvas, cell: &Cell, is_wanted: impl Fn(Option<PlaceId>) -> bool) -> String {
    let origin = canvas.layout.tiling.map_or(Vec2::ZERO, |_| cell.centre.at.to_vec2());
    let wanted = cell.sides.iter().filter(|side| is_wanted(side.beyond));
    wanted
        .map(|side| svg::line(&side.line.iter().map(|&at| at - origin).collect::<Vec<_>>()))
        .collect()
}

fn title(
    canvas @ Canvas { view, setting, stakes, .. }: Canvas,
    place: PlaceId,
    is_supplied: bool,
) -> String {
    let (holding, key) = (view.board.places[place], setting.map.places.key(place));
    let name = |faction: FactionId| &setting.factions[faction].name;
    let about =
        if holding.owner.is_some_and(|owner| view.counts_exactly(owner)) { "" } else { "about " };
    let militia = |defence| (defence > 0).then(|| format!("militia of {about}{defence}"));
    let unseen = || {
        view.last_seen(place)
            .map_or("out of sight".to_owned(), |turn| format!("last seen in turn {turn}"))
    };
    let facts = [
        Some(setting.terrain_key(place).to_string()),
        canvas.has_slopes().then(|| format!("elevation {}", setting.map.places[place].elevation)),
        holding.snow.then(|| "snow".to_owned()),
        (holding.heat != 0).then(|| format!("heat {:+}", holding.heat)),
        holding.owner.map(|owner| format!("owned by {}", name(owner))),
        holding.fort.map(|holder| format!("fort held by {}", name(holder))),
        provisions::store(view, &Depot::Fort(place)).map(|store| format!("{store} in store")),
        setting.rules.supply.on.then(|| format!("forage for {}", forage(view.board, place))),
        is_supplied.then(|| "in reach of your supply".to_owned()),
        stakes.sieges.contains(&place).then(|| "under siege".to_owned()),
        stakes.goals.contains(&place).then(|| "a place to hold for victory".to_owned()),
        view.scene(place).map_or_else(|| Some(unseen()), |scene| militia(scene.defence)),
    ];
    let heading = setting.map.places[place]
        .name
        .as_ref()
        .map_or(key.to_string(), |name| format!("{name} ({key})"));
    format!("{heading}: {}", facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

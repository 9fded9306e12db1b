//! The ground of each place: its terrain, its owner's tint, and what a pointer over it is told.

use turnpike_engine::{FactionId, Key, PlaceId};

use super::{Canvas, svg};
use crate::geometry::{Cell, Side};

pub struct Ground {
    pub index: usize,
    pub id: Key,
    pub title: String,
    pub outline: String,
    pub terrain: usize,
    pub realm: Option<Realm>,
    pub snow: bool,
    pub in_sight: bool,
}

pub struct Realm {
    pub colour: String,
    /// The sides beyond which the owner's land doesn't go on.
    pub rim: String,
}

pub fn grounds(canvas: Canvas) -> Vec<Ground> {
    let Canvas { view, setting, .. } = canvas;
    let mut cells: Vec<_> = canvas.cells().collect();
    cells.sort_by_key(|(_, cell)| cell.inset);
    let ground = |(place, cell): (PlaceId, &Cell)| Ground {
        index: place.index(),
        id: setting.place_key(place),
        title: title(canvas, place),
        outline: cell.rings.iter().map(|ring| svg::ring(ring)).collect(),
        terrain: setting.map.places[place].terrain.index(),
        realm: view.board.places[place].owner.and_then(|owner| realm(canvas, cell, owner)),
        snow: view.board.places[place].snow,
        in_sight: view.scene(place).is_some(),
    };
    cells.into_iter().map(ground).collect()
}

/// Independents often own most of a map, which reads better if their land is left plain.
fn realm(Canvas { view, setting, liveries, .. }: Canvas, cell: &Cell, owner: FactionId) -> Option<Realm> {
    let faction = &setting.factions[owner];
    let is_rim = |side: &&Side| side.beyond.is_none_or(|beyond| view.board.places[beyond].owner != Some(owner));
    (!faction.independent || faction.colour.is_some()).then(|| Realm {
        colour: liveries.get(owner).colour,
        rim: cell.sides.iter().filter(is_rim).map(|side| svg::line(&side.line)).collect(),
    })
}

fn title(Canvas { view, setting, .. }: Canvas, place: PlaceId) -> String {
    let (holding, key) = (view.board.places[place], setting.map.places.key(place));
    let name = |faction: FactionId| &setting.factions[faction].name;
    let about = if holding.owner.is_some_and(|owner| view.is_friend(owner)) { "" } else { "about " };
    let militia = |defence| (defence > 0).then(|| format!("militia of {about}{defence}"));
    let facts = [
        Some(setting.terrain_key(place).to_string()),
        holding.snow.then(|| "snow".to_owned()),
        (holding.heat != 0).then(|| format!("heat {:+}", holding.heat)),
        holding.owner.map(|owner| format!("owned by {}", name(owner))),
        holding.fort.map(|holder| format!("fort held by {}", name(holder))),
        view.scene(place).map_or(Some("out of sight".to_owned()), |scene| militia(scene.defence)),
    ];
    let heading = setting.map.places[place].name.as_ref().map_or(key.to_string(), |name| format!("{name} ({key})"));
    format!("{heading}: {}", facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

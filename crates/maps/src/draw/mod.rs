//! Drawing what a reader knows. These modules decide what goes where; `web/templates/map` holds how
//! it looks.
//!
//! The SVG has no styles or scripts, so it can be inlined in a page under a strict
//! Content-Security-Policy.

mod arrows;
mod backdrop;
mod borders;
mod canvas;
mod counters;
mod escape;
mod labels;
mod legend;
mod marks;
mod overview;
mod places;
mod png;
mod poster;
mod provisions;
mod routes;
mod stakes;
mod svg;
mod tactical;
mod terrain;
mod villages;
mod waters;
mod window;

use std::{
    borrow::Cow,
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use askama::Template;
use turnpike_engine::{
    model::{Arm, Fog, PlaceId, Setting},
    view::View,
};

use self::{
    arrows::{Flight, Proposal},
    backdrop::{Backdrop, Piece},
    borders::Borders,
    canvas::Canvas,
    labels::Label,
    places::Ground,
    routes::Route,
    stakes::Stakes,
    waters::Waters,
};
pub use self::{
    legend::legend,
    marks::Arrow,
    png::{NoPicture, png},
    tactical::{battlefield, tactical_map},
    terrain::{Look, swatches},
    window::{Area, Extent},
};
use crate::{
    colours::{Colours, Palette},
    geometry::{Layout, tiling::Tiling},
};
use kurbo::Rect;

/// A campaign's geometry. Working it out takes far longer than drawing, so keep it.
#[derive(Debug)]
pub struct Atlas {
    layouts: Vec<Layout>,
    backdrop: Option<Backdrop>,
}

/// One plane.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: String,
    pub svg: String,
}

#[derive(Template)]
#[template(path = "map/sheet.svg", whitespace = "minimize")]
struct Picture<'a> {
    class: &'a str,
    name: &'a str,
    /// Starts every element's id, since several sheets share a page.
    prefix: &'a str,
    view_box: String,
    paper: String,
    frame: String,
    is_partial: bool,
    backdrop: Option<Piece>,
    /// S2: where slopes count, roads are blue.
    has_slopes: bool,
    is_squares: bool,
    /// The outline of a grid's cells.
    tile: Option<String>,
    looks: Vec<Look>,
    owners: BTreeMap<usize, Colours>,
    grounds: Vec<Ground>,
    waters: Waters,
    routes: Vec<Route>,
    shuttles: Vec<provisions::ShuttleLine>,
    borders: Borders,
    orders: String,
    labels: Vec<Label>,
}

#[derive(Template)]
#[template(path = "map/orders.svg", whitespace = "minimize")]
struct Orders {
    proposals: Vec<Proposal>,
    flights: Vec<Flight>,
    /// Each places a sign.
    battles: Vec<String>,
}

#[derive(Template)]
#[template(path = "map/reach.svg", whitespace = "minimize")]
struct Reachable {
    /// Each one's outline, where its tag goes, and its cost.
    places: Vec<(String, String, i32)>,
}

/// `view` must always be of the campaign that the atlas was made for.
impl Atlas {
    /// Takes the world's own setting. A view's may lack the places that its faction has not seen.
    pub fn of(setting: &Setting) -> Self {
        Self { layouts: Layout::all(setting), backdrop: None }
    }

    /// Lays a JPEG from [`crate::tidy_picture`] under the first plane. `at` is in the scenario's
    /// own units.
    pub fn over(mut self, jpeg: Vec<u8>, at: Area) -> Self {
        if let Some(first) = self.layouts.first_mut().filter(|_| at.is_sensible()) {
            let at = Rect::from(at).scale_from_origin(first.scale);
            first.frame = first.frame.union(at);
            self.backdrop = Some(Backdrop::new(jpeg, at));
        }
        self
    }

    /// The same for any two settings that would get the same atlas.
    pub fn fingerprint(setting: &Setting) -> u64 {
        let (map, mut hasher) = (&setting.map, DefaultHasher::new());
        (
            map.kind,
            map.planes.len(),
            map.grid.as_ref().map(|grid| (grid.size.width, grid.size.height)),
        )
            .hash(&mut hasher);
        for (id, place) in map.places.iter().filter(|_| map.grid.is_none()) {
            (place.shape.plane, place.shape.centre, setting.terrain(id).impassable)
                .hash(&mut hasher);
            place.shape.outline.iter().for_each(|ring| ring.0.hash(&mut hasher));
            Vec::from_iter(map.neighbours(id)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// For each plane, from the scenario's own units to its sheet's.
    pub fn scales(&self) -> Vec<f64> {
        self.layouts.iter().map(|layout| layout.scale).collect()
    }

    fn backdrop(&self, Canvas { layout, window, .. }: Canvas) -> Option<Piece> {
        let (backdrop, first) = (self.backdrop.as_ref()?, self.layouts.first()?);
        let is_first =
            layout.cells.keys().next().is_none_or(|place| first.cells.contains_key(place));
        is_first.then(|| backdrop.piece(first, layout, window))?
    }

    pub fn draw(&self, view: &View, arrows: &[Arrow]) -> Vec<Sheet> {
        let (palette, stakes) = (Palette::of(view.setting()), Stakes::of(view));
        let sheet = |(index, (name, layout)): (usize, (&str, Cow<Layout>))| {
            let canvas = Canvas::whole(view, &layout, &palette, &stakes);
            Sheet {
                name: name.to_owned(),
                svg: canvas.picture(
                    "map",
                    name,
                    &format!("map{}", index + 1),
                    arrows,
                    self.backdrop(canvas),
                ),
            }
        };
        self.known(view).enumerate().map(sheet).collect()
    }

    /// For each sheet, what [`Self::draw`] puts inside its `<g class="orders">`.
    pub fn overlay(&self, view: &View, arrows: &[Arrow]) -> Vec<String> {
        let (palette, stakes) = (Palette::of(view.setting()), Stakes::of(view));
        self.known(view)
            .map(|(_, layout)| Canvas::whole(view, &layout, &palette, &stakes).orders(arrows))
            .collect()
    }

    /// For each sheet, a mark on each of these places, with its cost.
    pub fn reach(&self, view: &View, costs: &[(PlaceId, i32)]) -> Vec<String> {
        let marks = self.known(view).map(|(_, layout)| {
            let cells =
                costs.iter().filter_map(|(place, cost)| Some((layout.cells.get(place)?, *cost)));
            let places = cells.map(|(cell, cost)| {
                (
                    cell.rings.iter().map(|ring| svg::ring(ring)).collect(),
                    svg::moved(cell.centre.at),
                    cost,
                )
            });
            Reachable { places: places.collect() }.to_string()
        });
        marks.collect()
    }

    /// An SVG, of class `excerpt`, of some arrows and their surroundings. Its elements' ids start
    /// with `prefix`. It is empty if they have neither places nor sides.
    pub fn excerpt(&self, view: &View, arrows: &[Arrow], prefix: &str) -> String {
        let (palette, stakes) = (Palette::of(view.setting()), Stakes::of(view));
        let name = format!("Part of the map of {}", view.setting().name);
        let picture = self.known(view).find_map(|(_, layout)| {
            let cropped = Canvas::whole(view, &layout, &palette, &stakes).around(arrows)?;
            Some(cropped.picture("excerpt", &name, prefix, arrows, None))
        });
        picture.unwrap_or_default()
    }

    /// The index of a plane's sheet. They differ where the reader knows nothing of an earlier
    /// plane.
    pub fn sheet_of(&self, view: &View, plane: usize) -> Option<usize> {
        self.known_planes(view).position(|(known, _)| known == plane)
    }

    /// The name of each plane of which the reader knows anything, and its layout with only that on
    /// it.
    fn known<'a>(&'a self, view: &'a View) -> impl Iterator<Item = (&'a str, Cow<'a, Layout>)> {
        self.known_planes(view).map(|(plane, layout)| {
            let name = view
                .setting()
                .map
                .planes
                .get(plane)
                .map_or(&view.setting().name, |plane| &plane.name);
            (name.as_str(), layout)
        })
    }

    fn known_planes<'a>(
        &'a self,
        view: &'a View,
    ) -> impl Iterator<Item = (usize, Cow<'a, Layout>)> {
        let is_explorer = view.fog == Fog::Explored && view.faction.is_some();
        self.layouts.iter().enumerate().filter_map(move |(plane, layout)| {
            let known = if is_explorer {
                Cow::Owned(layout.explored(&view.setting().map)?)
            } else {
                Cow::Borrowed(layout)
            };
            Some((plane, known))
        })
    }
}

impl Canvas<'_> {
    fn picture(
        self,
        class: &str,
        name: &str,
        prefix: &str,
        arrows: &[Arrow],
        backdrop: Option<Piece>,
    ) -> String {
        let (window, grounds) = (self.window, places::grounds(self));
        let picture = Picture {
            class,
            name,
            prefix,
            view_box: svg::view_box(window),
            paper: svg::rectangle(window),
            frame: svg::rectangle(self.layout.frame),
            is_partial: self.layout.is_partial,
            backdrop,
            has_slopes: self.has_slopes(),
            is_squares: self.layout.tiling == Some(Tiling::Squares),
            looks: terrain::looks(self.setting, self.cells().map(|(place, _)| place)),
            tile: self.layout.tiling.map(|tiling| svg::ring(&tiling.outline())),
            owners: places::owners(self, &grounds),
            grounds,
            waters: Waters::of(self),
            routes: routes::all(self),
            shuttles: provisions::shuttles(self),
            borders: Borders::of(self),
            orders: self.orders(arrows),
            labels: labels::all(self),
        };
        picture.to_string()
    }

    fn orders(self, arrows: &[Arrow]) -> String {
        let proposals = arrows.iter().filter_map(|arrow| arrows::proposal(self, arrow)).collect();
        let fought = arrows
            .iter()
            .filter(|arrow| arrow.battle)
            .filter_map(|arrow| self.layout.cells.get(arrow.path.first()?));
        let battles = fought.map(|cell| svg::moved(cell.centre.at)).collect();
        Orders {
            proposals,
            battles,
            flights: arrows
                .iter()
                .filter(|arrow| !arrow.battle)
                .flat_map(|arrow| arrows::flights(self, arrow))
                .collect(),
        }
        .to_string()
    }
}

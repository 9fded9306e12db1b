//! Drawing what a reader knows. These modules decide what goes where; `web/templates/map` holds how it looks.
//!
//! The SVG has no styles or scripts, so it can be inlined in a page under a strict Content-Security-Policy.

mod arrows;
mod borders;
mod counters;
mod labels;
mod legend;
mod places;
mod svg;
mod terrain;

use askama::Template;
use turnpike_engine::{PlaceId, View, board::Setting};

pub use self::legend::legend;
use self::{arrows::Flight, borders::Borders, labels::Label, places::Ground, terrain::Look};
use crate::{geometry::Layout, livery::Liveries};

const MARGIN: f64 = 28.0;

/// A campaign's geometry. Working it out takes far longer than drawing, so keep it.
#[derive(Debug)]
pub struct Atlas {
    layouts: Vec<Layout>,
}

/// An order to move.
#[derive(Clone, Debug)]
pub struct Arrow {
    /// The start, then each place entered.
    pub path: Vec<PlaceId>,
    pub failed: bool,
}

/// One plane.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: String,
    pub svg: String,
}

/// What every layer of a sheet is drawn from.
#[derive(Clone, Copy)]
struct Canvas<'a> {
    view: &'a View<'a>,
    setting: &'a Setting,
    layout: &'a Layout,
    liveries: &'a Liveries,
}

#[derive(Template)]
#[template(path = "map/sheet.svg", whitespace = "minimize")]
struct Picture<'a> {
    name: &'a str,
    /// Starts every element's id, since several sheets share a page.
    prefix: String,
    view_box: String,
    paper: String,
    frame: String,
    looks: Vec<Look>,
    grounds: Vec<Ground>,
    borders: Borders,
    flights: Vec<Flight>,
    labels: Vec<Label>,
}

impl Atlas {
    pub fn of(setting: &Setting) -> Self {
        Self { layouts: Layout::all(setting) }
    }

    /// `view` must be of the campaign that this atlas was made for.
    pub fn draw(&self, view: &View, arrows: &[Arrow]) -> Vec<Sheet> {
        let (setting, liveries) = (view.setting(), &Liveries::of(view.setting()));
        let sheet = |(plane, layout): (usize, &Layout)| {
            let canvas = Canvas { view, setting, layout, liveries };
            let name = setting.map.planes.get(plane).map_or(&setting.name, |plane| &plane.name);
            let paper = layout.frame.inflate(MARGIN, MARGIN).expand();
            let picture = Picture {
                name,
                prefix: format!("map{}", plane + 1),
                view_box: format!("{} {} {} {}", paper.x0, paper.y0, paper.width(), paper.height()),
                paper: svg::rectangle(paper),
                frame: svg::rectangle(layout.frame),
                looks: terrain::looks(setting, layout.cells.keys().copied()),
                grounds: places::grounds(canvas),
                borders: Borders::of(canvas),
                flights: arrows.iter().flat_map(|arrow| arrows::flights(canvas, arrow)).collect(),
                labels: labels::all(canvas),
            };
            Sheet { name: name.clone(), svg: picture.to_string() }
        };
        self.layouts.iter().enumerate().map(sheet).collect()
    }
}

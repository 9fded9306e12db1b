//! All that the editor shows of a world, for its script.

use askama::Template;
use axum::{
    Json,
    extract::{Path, Query, State},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnpike_engine::{
    model::{Key, World},
    view::View,
};
use turnpike_maps::{Area, Arrow, Atlas, Extent, editor::Flaw};

use super::panel::Panel;
use crate::{
    app::{App, Organiser, Result, Sitting},
    db::steps::Entry,
    http::pages::session::Signed,
};

const MOST_STEPS_LISTED: usize = 100;

#[derive(Deserialize)]
pub struct Wanted {
    #[serde(default)]
    sheet: usize,
    /// Of a large sheet, as JSON.
    area: Option<String>,
    /// The one to show all that it has.
    place: Option<String>,
}

#[derive(Template)]
#[template(path = "pages/editor/history.html")]
struct History<'a> {
    entries: Vec<&'a Entry>,
    step: i64,
}

#[derive(Serialize)]
pub struct Sight {
    revision: i32,
    name: String,
    flaws: Vec<Flaw>,
    refusals: Vec<String>,
    history: String,
    can_undo: bool,
    can_redo: bool,
    /// Whether it has somebody's work in it, which a new world would replace.
    is_drawn_on: bool,
    picture: Option<Value>,
    /// Missing if the map itself has a fault.
    drawing: Option<Drawing>,
}

#[derive(Serialize)]
struct Drawing {
    planes: Vec<Extent>,
    sheet: usize,
    /// From the scenario's own units to this sheet's.
    scale: f64,
    svg: Option<String>,
    legend: String,
    panel: String,
    /// Each player's id and name.
    seats: Vec<(Key, String)>,
}

pub async fn view(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
    Query(wanted): Query<Wanted>,
) -> Result<Json<Sight>> {
    app.look_at_world(&organiser, id, move |sitting| {
        let Sitting { kept, history, checked, .. } = &sitting;
        let (undone, done) =
            history.split_at(history.partition_point(|entry| entry.id > kept.step));
        // Whole scenarios are worth going back to long after single strokes are not.
        let listed = history.iter().enumerate().filter(|(age, entry)| {
            *age < MOST_STEPS_LISTED || !entry.is_stroke || entry.id % 20 == 0
        });
        Ok(Json(Sight {
            revision: kept.revision,
            name: checked.scenario.name.clone(),
            flaws: checked.inspection.flaws.clone(),
            refusals: sitting.refusals.clone(),
            history: History {
                entries: listed.map(|(_, entry)| entry).collect(),
                step: done.first().map_or(0, |entry| entry.id),
            }
            .to_string(),
            can_undo: done.len() > 1,
            can_redo: !undone.is_empty(),
            is_drawn_on: done.first().is_some_and(|entry| !entry.is_stock),
            picture: kept.picture_area.clone(),
            drawing: sitting
                .drawing()
                .map(|(world, atlas)| Drawing::of(&sitting, world, atlas, &wanted)),
        }))
    })
    .await
}

impl Drawing {
    fn of(sitting: &Sitting, world: &World, atlas: &Atlas, wanted: &Wanted) -> Self {
        let (setting, view) = (world.setting(), View::of_gm(world));
        let planes = atlas.extents(&view);
        let sheet = if wanted.sheet < planes.len() { wanted.sheet } else { 0 };
        let faulty = sitting
            .checked
            .inspection
            .flaws
            .iter()
            .filter_map(|flaw| setting.map.places.find(flaw.at.as_deref()?));
        let marks = Vec::from_iter(faulty.map(Arrow::fault));
        let window = |extent: &Extent| {
            let area =
                wanted.area.as_deref().and_then(|json| serde_json::from_str::<Area>(json).ok());
            let areas = if extent.is_large {
                [area, Some(extent.home)]
            } else {
                [Some(extent.whole), None]
            };
            areas.into_iter().flatten().find_map(|area| atlas.window(&view, sheet, area, &marks))
        };
        Self {
            scale: atlas.scales().get(sheet).copied().unwrap_or(1.0),
            svg: planes.get(sheet).and_then(window),
            legend: turnpike_maps::legend(&view),
            panel: Panel::of(&sitting.checked.scenario, setting, wanted.place.as_deref())
                .to_string(),
            seats: setting
                .players()
                .map(|id| (setting.faction_key(id), setting.factions[id].name.clone()))
                .collect(),
            planes,
            sheet,
        }
    }
}

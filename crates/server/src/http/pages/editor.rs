//! The scenario editor. The browser keeps the scenario as text, and sends it with each change.

use askama::Template;
use axum::{Json, extract::State, response::IntoResponse};
use serde::Serialize;
use turnpike_engine::{
    model::{Edition, Fog, Key, Preset, Rules, Terrain, Trait, Unit, World},
    scenario::Scenario,
    view::View,
};
use turnpike_maps::{
    Area, Arrow, Atlas, Extent, Import,
    editor::{Flaw, Inspection},
    samples,
};

use super::{Page, session::Signed};
use crate::{
    app::{App, Error, Imported, Organiser, Result, Upload, sample_toml},
    http::upload::UploadForm,
};

const MOST_ARMIES_LISTED: usize = 200;
const PRESETS: [(Preset, &str); 4] = [
    (Preset::HalfStep, "Provinces, with forts and stealth"),
    (Preset::Waterways, "Hexes, with rivers and barges"),
    (Preset::RoadAndRail, "Squares, with road, rail and slope"),
    (Preset::TwoScale, "Squares, each with a tactical map"),
];

#[derive(Template)]
#[template(path = "pages/editor.html")]
struct EditorPage;

#[derive(Template)]
#[template(path = "pages/editor_terrains.html")]
struct TerrainChoices {
    names: Vec<String>,
    terrains: Vec<Key>,
}

/// The tools and settings that suit a scenario.
#[derive(Template)]
#[template(path = "pages/editor_panel.html")]
struct Panel<'a> {
    scenario: &'a Scenario,
    terrains: Vec<(Key, Terrain)>,
    units: Vec<(Key, Unit)>,
    has_tactical_maps: bool,
    rules: &'a Rules,
}

#[derive(Default, Serialize)]
pub struct Answer {
    /// Missing while there are `choices` to make.
    text: Option<String>,
    choices: Option<String>,
    flaws: Vec<Flaw>,
    panel: Option<String>,
    planes: Vec<Extent>,
    svg: Option<String>,
    legend: Option<String>,
}

pub async fn show(_: Signed<Organiser>) -> impl IntoResponse {
    Page(EditorPage)
}

pub async fn change(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    mut form: UploadForm,
) -> Result<Json<Answer>> {
    let (sheet, area, stroke) =
        (form.json("sheet")?.unwrap_or(0), form.json("area")?, form.json("stroke")?);
    let (typed, wishes) = (form.field("text"), form.wishes()?);
    let is_as_typed = stroke.is_none() && form.files.is_empty();
    let (imported, typed) = match (form.json("recipe")?, form.field("sample")) {
        (Some(recipe), _) => (
            Imported::Whole(Import::of_map(
                app.generate_map(&organiser, recipe).await?,
                Vec::new(),
            )),
            None,
        ),
        (None, sample) => {
            let text = sample
                .and_then(|id| sample_toml(&id, Edition::Second).ok())
                .map(str::to_owned)
                .or(typed);
            // A scenario that is opened takes the place of the one in hand.
            let is_replaced = form.files.iter().any(Upload::is_scenario);
            form.files.extend(
                text.clone()
                    .filter(|_| !is_replaced)
                    .map(|text| Upload { name: "scenario.toml".to_owned(), bytes: text.into() }),
            );
            (app.import_map(&organiser, form.files, wishes).await?, text.filter(|_| is_as_typed))
        }
    };
    let Import { scenario, warnings, .. } = match imported {
        Imported::Whole(import) => import,
        Imported::Unmapped { names, terrains } => {
            return Ok(Json(Answer {
                choices: Some(TerrainChoices { names, terrains }.to_string()),
                ..Answer::default()
            }));
        }
    };
    app.edit_scenario(
        &organiser,
        scenario,
        stroke,
        move |scenario, Inspection { world, mut flaws }| {
            flaws.extend(warnings.into_iter().map(|text| Flaw {
                text,
                is_warning: true,
                at: None,
            }));
            let text = typed
                .map_or_else(|| scenario.to_toml(), Ok)
                .map_err(|error| Error::invalid(error.to_string()))?;
            let drawn =
                world.map(|world| draw(&scenario, &world, &flaws, sheet, area)).unwrap_or_default();
            Ok(Json(Answer { text: Some(text), flaws, ..drawn }))
        },
    )
    .await
}

fn draw(
    scenario: &Scenario,
    world: &World,
    flaws: &[Flaw],
    sheet: usize,
    area: Option<Area>,
) -> Answer {
    let (setting, view) = (world.setting(), View::of_gm(world));
    let atlas = Atlas::of(setting);
    let planes = atlas.extents(&view);
    let marks = Vec::from_iter(
        flaws
            .iter()
            .filter_map(|flaw| setting.map.places.find(flaw.at.as_deref()?))
            .map(Arrow::fault),
    );
    let window = |extent: &Extent| {
        atlas.window(&view, sheet, area.filter(|_| extent.is_large).unwrap_or(extent.whole), &marks)
    };
    let panel = Panel {
        scenario,
        terrains: setting.rules.terrain.clone().into_iter().collect(),
        units: setting.units.entries().cloned().collect(),
        has_tactical_maps: setting.is_tactical(),
        rules: &setting.rules,
    };
    let (svg, legend) = (planes.get(sheet).and_then(window), Some(turnpike_maps::legend(&view)));
    Answer { panel: Some(panel.to_string()), planes, svg, legend, ..Answer::default() }
}

impl Panel<'_> {
    fn edition(&self) -> u8 {
        self.rules.edition.into()
    }

    /// For a key's path, which is JSON.
    fn quoted(id: &str) -> String {
        serde_json::Value::from(id).to_string()
    }

    fn traits(unit: &Unit) -> Vec<Trait> {
        unit.traits.into()
    }

    fn figures(unit: &Unit) -> [(&'static str, u16); 7] {
        let Unit { movement, cost, attack, defence, protection, hit_points, morale, .. } = *unit;
        [
            ("move", movement),
            ("cost", cost),
            ("attack", attack),
            ("defence", defence),
            ("protection", protection),
            ("hit_points", hit_points.get()),
            ("morale", morale),
        ]
    }
}

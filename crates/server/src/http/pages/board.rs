//! The map on a page. Of a large one the page holds a window, and a script asks for others as it is
//! moved.

use std::collections::BTreeMap;

use askama::Template;
use axum::{
    extract::{Path, Query, State},
    response::{Html, IntoResponse, Response},
};
use turnpike_engine::model::{Key, Waters};
use turnpike_maps::{Area, Arrow, Extent};

use super::{Page, here::Here};
use crate::{
    app::{App, Result, SeatView},
    http::{
        download::DownloadPath,
        scene::{self, PlaneQuery, Scene, SquarePath},
    },
};

#[derive(Template)]
#[template(path = "pages/board.html")]
pub struct Board {
    url: String,
    query: String,
    sheets: Vec<(Extent, String)>,
    legend: String,
    /// As JSON: the sheet, x and y of each place that the page can centre on.
    centres: String,
    has_tactical_maps: bool,
    has_downloads: bool,
    /// Whether the map has rivers and coasts along sides, and so routes and river bonuses.
    pub has_waters: bool,
}

impl askama::filters::HtmlSafe for Board {}

impl Board {
    pub fn of<'k>(
        seen: &SeatView,
        arrows: &[Arrow],
        url: String,
        scene: &Scene,
        named: impl IntoIterator<Item = &'k Key>,
    ) -> Result<Self> {
        let (atlas, view, setting) = (seen.atlas(), &seen.view, seen.view.setting());
        let sheet = |(index, extent): (usize, Extent)| {
            let svg = atlas.window(
                view,
                index,
                if extent.is_large { extent.home } else { extent.whole },
                arrows,
            );
            (extent, svg.unwrap_or_default())
        };
        let named = named.into_iter().filter_map(|key| setting.map.places.find(key));
        let places = Vec::from_iter(named.chain(view.armies.iter().map(|army| army.at)));
        let centres = atlas.centres(view, &places).into_iter();
        let centres: BTreeMap<_, _> = centres
            .map(|(place, sheet, [x, y])| (setting.place_key(place), (sheet, x, y)))
            .collect();
        Ok(Self {
            url,
            query: scene.query(),
            sheets: atlas.extents(view).into_iter().enumerate().map(sheet).collect(),
            legend: turnpike_maps::legend(view),
            centres: serde_json::to_string(&centres)?,
            has_downloads: true,
            has_tactical_maps: setting.is_tactical(),
            has_waters: Waters::of(setting).is_some(),
        })
    }

    pub fn without_downloads(self) -> Self {
        Self { has_downloads: false, ..self }
    }

    fn numbers(area: &Area) -> String {
        format!("{} {} {} {}", area.x, area.y, area.width, area.height)
    }
}

#[derive(Template)]
#[template(path = "pages/square.html")]
struct SquarePage {
    here: Here,
    place: String,
    svg: String,
}

pub async fn window(
    State(app): State<App>,
    here: Here,
    Query(scene): Query<Scene>,
    Query(plane): Query<PlaneQuery>,
    Query(area): Query<Area>,
) -> Result<impl IntoResponse> {
    let window =
        move |seen: &SeatView, arrows: &[Arrow]| scene::window(seen, plane.sheet(), area, arrows);
    scene.draw(&app, &here.seat, &here.campaign, window).await.map(Html)
}

pub async fn square(
    State(app): State<App>,
    here: Here,
    Path(SquarePath { place }): Path<SquarePath>,
    Query(scene): Query<Scene>,
) -> Result<impl IntoResponse> {
    let key = place.clone();
    let svg = scene
        .draw(&app, &here.seat, &here.campaign, move |seen, arrows| {
            scene::square(seen, &key, None, arrows)
        })
        .await?;
    Ok(Page(SquarePage { here, place, svg }))
}

pub async fn download(
    State(app): State<App>,
    here: Here,
    Path(path): Path<DownloadPath>,
    Query(plane): Query<PlaneQuery>,
    Query(scene): Query<Scene>,
) -> Result<Response> {
    path.file.send(&app, &here.seat, &scene, plane.sheet()).await
}

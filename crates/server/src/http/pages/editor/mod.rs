//! The editor. Its script saves each change at once, and asks for a view when the hand rests.

mod changes;
mod panel;
mod view;

use askama::Template;
use axum::{
    Form, Json,
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use turnpike_engine::{
    model::{Key, Preset},
    words::slug,
};
use turnpike_maps::samples;

use super::forms::confirmation::Question;
use super::{Page, forms::confirmation::Confirmation, session::Signed};
use crate::{
    app::{App, Error, Organiser, Result},
    db::worlds::KeptWorld,
};

pub use self::{
    changes::{change, create},
    view::view,
};

const PRESETS: [(Preset, &str); 4] = [
    (Preset::HalfStep, "Provinces, with forts and stealth"),
    (Preset::Waterways, "Hexes, with rivers and barges"),
    (Preset::RoadAndRail, "Squares, with road, rail and slope"),
    (Preset::TwoScale, "Squares, each with a tactical map"),
];

#[derive(Template)]
#[template(path = "pages/editor/page.html")]
struct EditorPage {
    /// The one that is open, or else all of them.
    open: Option<KeptWorld>,
    worlds: Vec<KeptWorld>,
}

#[derive(Deserialize)]
pub struct Trial {
    game: u32,
}

pub async fn list(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
) -> Result<impl IntoResponse> {
    Ok(Page(EditorPage { open: None, worlds: app.kept_worlds(&organiser).await? }))
}

pub async fn show(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
) -> Result<impl IntoResponse> {
    Ok(Page(EditorPage { open: Some(app.kept_world(&organiser, id).await?), worlds: Vec::new() }))
}

pub async fn download(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
) -> Result<impl IntoResponse> {
    app.look_at_world(&organiser, id, |sitting| {
        let scenario = &sitting.checked.scenario;
        let disposition = format!("attachment; filename=\"{}.toml\"", slug(&scenario.name));
        let headers = [
            (header::CONTENT_TYPE, "application/toml".to_owned()),
            (header::CONTENT_DISPOSITION, disposition),
        ];
        Ok((headers, scenario.to_toml().map_err(|error| Error::invalid(error.to_string()))?))
    })
    .await
}

pub async fn copy(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
) -> Result<Redirect> {
    Ok(Redirect::to(&format!("/editor/{}", app.copy_world(&organiser, id).await?)))
}

pub async fn delete(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
    confirmation: Confirmation,
) -> Result<Response> {
    let question = Question {
        title: format!("Delete {}?", app.kept_world(&organiser, id).await?.name),
        consequences: vec![
            "It is gone for good, with its history. Campaigns that were made from it go on."
                .to_owned(),
        ],
        answer: "Yes, delete it",
    };
    if let Some(page) = confirmation.ask(question) {
        return Ok(page);
    }
    app.delete_world(&organiser, id).await?;
    Ok(Redirect::to("/editor").into_response())
}

pub async fn play(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
    Form(Trial { game }): Form<Trial>,
) -> Result<Json<Vec<Key>>> {
    Ok(Json(app.try_world(&organiser, id, game).await?))
}

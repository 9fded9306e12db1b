//! What the editor's script posts: a change, or something to start a world from.

use askama::Template;
use axum::{
    Json,
    extract::{Path, State},
};
use serde::Serialize;
use turnpike_engine::model::Edition;
use turnpike_maps::{Import, Legend};

use crate::{
    app::{App, Basis, Change, Error, Imported, Organiser, Origin, Result, Upload, sample_toml},
    http::{pages::session::Signed, upload::UploadForm},
};

/// What an import made of a file, to be put right.
#[derive(Template)]
#[template(path = "pages/editor/choices.html")]
struct Choices<'a> {
    legend: &'a Legend,
    sheets: &'a [String],
    warnings: &'a [String],
}

#[derive(Default, Serialize)]
pub struct Answer {
    /// Both are missing while there are `choices` that must be made.
    world: Option<i64>,
    revision: Option<i32>,
    choices: Option<String>,
}

pub async fn create(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    form: UploadForm,
) -> Result<Json<Answer>> {
    let (imported, origin) = opened(&app, &organiser, None, form).await?;
    let mut answer = Answer::about(&imported);
    if let Imported::Whole(import) = imported {
        (answer.world, answer.revision) =
            (Some(app.keep_world(&organiser, import.scenario, origin).await?), Some(0));
    }
    Ok(Json(answer))
}

pub async fn change(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    Path(id): Path<i64>,
    mut form: UploadForm,
) -> Result<Json<Answer>> {
    let basis = form
        .json("revision")?
        .zip(form.field("stamp"))
        .map(|(revision, stamp)| Basis { revision, stamp });
    let (basis, mut answer) =
        (basis.ok_or_else(|| Error::invalid("reload the page"))?, Answer::default());
    let missing = || Error::invalid("a field is missing; fill in all of them");
    let change = match &*form.field("change").unwrap_or_default() {
        "stroke" => Change::Stroke(form.field("stroke").ok_or_else(missing)?),
        "undo" => Change::Undo,
        "redo" => Change::Redo,
        "restore" => Change::Restore(form.json("step")?.ok_or_else(missing)?),
        "picture" => Change::Picture(form.files.pop().map(|file| file.bytes)),
        "move-picture" => Change::MovePicture(form.json("area")?.ok_or_else(missing)?),
        _ => {
            let (imported, origin) = opened(&app, &organiser, Some(id), form).await?;
            answer = Answer::about(&imported);
            let Imported::Whole(import) = imported else { return Ok(Json(answer)) };
            Change::Replace(import.scenario.into(), origin)
        }
    };
    let revision = app.change_world(&organiser, id, basis, change).await?;
    Ok(Json(Answer { world: Some(id), revision: Some(revision), ..answer }))
}

/// Also says where it came from. A table of armies or unit types is added to the world `in_hand`.
async fn opened(
    app: &App,
    organiser: &Organiser,
    in_hand: Option<i64>,
    mut form: UploadForm,
) -> Result<(Imported, Origin)> {
    let whole = |scenario| Imported::Whole(Import::of_map(scenario, Vec::new()));
    if let Some(blank) = form.json("blank")? {
        return Ok((
            whole(app.blank_map(organiser, blank).await?),
            Origin::stock("Started a blank map"),
        ));
    }
    if let Some(recipe) = form.json::<turnpike_maps::Recipe>("recipe")? {
        return Ok((
            whole(app.generate_map(organiser, recipe).await?),
            Origin::stock(format!("Generated from seed {}", recipe.seed)),
        ));
    }
    let sample = form
        .field("sample")
        .map(|id| sample_toml(&id, Edition::Second).map(str::to_owned))
        .transpose();
    let text = sample.map_err(Error::invalid)?.or(form.field("text"));
    let origin = match form.field("sample") {
        Some(sample) => Origin::stock(format!("Opened {sample}")),
        None => Origin::own(format!(
            "Opened {}",
            form.files.first().map_or("a text", |file| &file.name)
        )),
    };
    let mut wishes = form.wishes()?;
    if let Some(id) = in_hand.filter(|_| text.is_none()) {
        wishes.base = Some(app.scenario_of(organiser, id, None).await?);
    }
    form.files
        .extend(text.map(|text| Upload { name: "the text.toml".to_owned(), bytes: text.into() }));
    Ok((app.import_map(organiser, form.files, wishes).await?, origin))
}

impl Answer {
    fn about(imported: &Imported) -> Self {
        let choices = match imported {
            Imported::Whole(Import { legend, sheets, warnings, .. }) => {
                Choices { legend, sheets, warnings }
            }
            Imported::Unmapped(legend) => Choices { legend, sheets: &[], warnings: &[] },
        };
        Self { choices: Some(choices.to_string()), ..Self::default() }
    }
}

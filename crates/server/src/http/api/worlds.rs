//! Getting a world to play in. Nothing here is stored.

use axum::{
    Json,
    extract::{Path, Query, State},
};
use serde::{Deserialize, Serialize};
use turnpike_engine::{model::Edition, scenario::Scenario};
use turnpike_maps::{
    Import, Recipe,
    editor::{Flaw, Inspection, Stroke},
};
use utoipa::{IntoParams, ToSchema};

use super::auth::Token;
use crate::{
    app::{App, Error, Imported, Organiser, Result, sample_toml},
    http::upload::UploadForm,
};

#[derive(ToSchema)]
#[expect(dead_code, reason = "describes a multipart form for the document")]
struct ImportForm {
    /// A map from another program, with any planes or tilesets, or a spreadsheet. With a
    /// table of armies or unit types, also the scenario to add it to.
    #[schema(value_type = Vec<String>, format = Binary)]
    files: Vec<Vec<u8>>,
    factions: Option<usize>,
    preset: Option<String>,
    /// A JSON object: the terrain for each name of a tile or cell that isn't one.
    terrains: Option<String>,
    /// Of a workbook.
    sheet: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SamplePath {
    /// The sample's id.
    id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EditionQuery {
    /// The edition of the rules: 1 unless given, or 2.
    #[param(value_type = Option<u8>)]
    #[serde(default)]
    edition: Edition,
}

#[derive(Serialize, ToSchema)]
pub struct WorldBody {
    #[schema(value_type = Object)]
    scenario: Scenario,
    warnings: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StrokeBody {
    #[schema(value_type = Object)]
    scenario: Scenario,
    /// Without one, the scenario is only checked.
    #[schema(value_type = Option<Object>)]
    stroke: Option<Stroke>,
}

#[derive(Serialize, ToSchema)]
pub struct EditedBody {
    #[schema(value_type = Object)]
    scenario: Scenario,
    toml: String,
    /// Each with its `text`, whether it `is_warning`, and the place that it is `at`.
    #[schema(value_type = Vec<Object>)]
    flaws: Vec<Flaw>,
}

/// Organiser: the ids of the sample scenarios.
#[utoipa::path(get, path = "/samples", tag = "worlds",
    responses((status = OK, body = Vec<String>)))]
pub async fn samples(_: Token<Organiser>) -> Json<Vec<&'static str>> {
    Json(turnpike_maps::samples::ALL.iter().map(|sample| sample.id).collect())
}

/// Organiser: a sample scenario, to edit or to create a campaign from.
#[utoipa::path(get, path = "/samples/{id}", tag = "worlds", params(SamplePath, EditionQuery),
    responses((status = OK, body = Object)))]
pub async fn sample(
    _: Token<Organiser>,
    Path(path): Path<SamplePath>,
    Query(query): Query<EditionQuery>,
) -> Result<Json<Scenario>> {
    let text = sample_toml(&path.id, query.edition).map_err(Error::NotFound)?;
    Ok(Json(toml::from_str(text).map_err(anyhow::Error::from)?))
}

/// Anyone: the JSON Schema of a scenario.
#[utoipa::path(get, path = "/scenario.schema.json", tag = "worlds", security(()),
    responses((status = OK, body = Object)))]
pub async fn schema() -> Json<serde_json::Value> {
    Json(Scenario::schema())
}

/// Organiser: makes a playable scenario from `preset`, `factions`, `seed` and, if given, `width`,
/// `height`, `roads` and `symmetric`.
#[utoipa::path(post, path = "/maps/generate", tag = "worlds", request_body = Object,
    responses((status = OK, body = WorldBody)))]
pub async fn generate(
    State(app): State<App>,
    Token(organiser): Token<Organiser>,
    Json(recipe): Json<Recipe>,
) -> Result<Json<WorldBody>> {
    Ok(Json(WorldBody {
        scenario: app.generate_map(&organiser, recipe).await?,
        warnings: Vec::new(),
    }))
}

/// Organiser: makes a scenario from another tool's files, as `turnpike map import` does.
#[utoipa::path(post, path = "/maps/import", tag = "worlds",
    request_body(content = ImportForm, content_type = "multipart/form-data"),
    responses((status = OK, body = WorldBody)))]
pub async fn import_map(
    State(app): State<App>,
    Token(organiser): Token<Organiser>,
    form: UploadForm,
) -> Result<Json<WorldBody>> {
    let wishes = form.wishes()?;
    let Import { scenario, warnings, .. } =
        app.import_map(&organiser, form.files, wishes).await.and_then(Imported::whole)?;
    Ok(Json(WorldBody { scenario, warnings }))
}

/// Organiser: applies one stroke of the editor to a scenario, and lists its faults.
#[utoipa::path(post, path = "/scenarios/edit", tag = "worlds", operation_id = "edit_scenario",
    responses((status = OK, body = EditedBody)))]
pub async fn edit(
    State(app): State<App>,
    Token(organiser): Token<Organiser>,
    Json(body): Json<StrokeBody>,
) -> Result<Json<EditedBody>> {
    app.edit_scenario(
        &organiser,
        body.scenario,
        body.stroke,
        |scenario, Inspection { flaws, .. }| {
            let toml = scenario.to_toml().map_err(|error| Error::invalid(error.to_string()))?;
            Ok(Json(EditedBody { scenario, toml, flaws }))
        },
    )
    .await
}

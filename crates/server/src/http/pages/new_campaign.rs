//! The form for a new campaign. It is created unstarted, so that the GM can fill the seats
//! first.

use std::num::NonZero;

use askama::Template;
use axum::{
    extract::{Query, State},
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use turnpike_engine::model::Edition;
use turnpike_maps::samples;

use super::{
    Page,
    schedule_form::ScheduleForm,
    session::{Signed, Visitor},
};
use crate::{
    app::{App, Created, LARGEST_UPLOAD, NewCampaign, Organiser, Result, Source},
    http::{problem::Problem, upload::UploadForm},
    options::Options,
};

#[derive(Template)]
#[template(path = "pages/new_campaign.html")]
struct NewCampaignPage {
    /// Empty for a file of one's own.
    sample: String,
    /// One from the editor.
    world: Option<i64>,
    name: String,
    factions: String,
    gm: String,
    /// Unlike the host, an organiser is always the first GM.
    is_host: bool,
    blind: bool,
    schedule: ScheduleForm,
}

#[derive(Template)]
#[template(path = "pages/created.html")]
struct CreatedWithWarnings {
    seat: i64,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
struct Blurb {
    name: String,
    description: String,
}

impl NewCampaignPage {
    fn filled_from(form: &UploadForm, visitor: &Visitor) -> Self {
        let field = |name| form.field(name).unwrap_or_default();
        let time = form.field("time").unwrap_or(ScheduleForm::default().time);
        let schedule = ScheduleForm {
            days: form.all("days"),
            time,
            time_zone: field("time_zone"),
            cron: field("cron"),
        };
        Self {
            sample: if form.files.is_empty() { field("sample") } else { String::new() },
            name: field("name"),
            world: form.json("world").unwrap_or_default(),
            factions: field("factions"),
            gm: field("gm"),
            is_host: visitor.bearer.host().is_ok(),
            blind: form.field("blind").is_some(),
            schedule,
        }
    }

    fn samples(&self) -> impl Iterator<Item = (&'static str, Blurb)> {
        samples::ALL
            .iter()
            .filter_map(|sample| Some((sample.id, toml::from_str(sample.toml).ok()?)))
    }

    fn upload_limit_mib(&self) -> usize {
        LARGEST_UPLOAD >> 20
    }
}

#[derive(Deserialize)]
pub struct Chosen {
    world: Option<i64>,
}

pub async fn show(
    _: Signed<Organiser>,
    visitor: Visitor,
    Query(Chosen { world }): Query<Chosen>,
) -> impl IntoResponse {
    let sample = samples::ALL.first().map(|sample| sample.id.to_owned()).unwrap_or_default();
    Page(NewCampaignPage {
        sample,
        world,
        ..NewCampaignPage::filled_from(&UploadForm::default(), &visitor)
    })
}

pub async fn create(
    State(app): State<App>,
    Signed(organiser): Signed<Organiser>,
    visitor: Visitor,
    form: UploadForm,
) -> Result<Response> {
    let page = NewCampaignPage::filled_from(&form, &visitor);

    let Created { gm: (seat, _), warnings, .. } =
        match attempt(&app, &organiser, form, &page.schedule).await {
            Ok(created) => created,
            Err(error) => {
                let problem = Problem::from(error);
                return Ok((problem.status(), axum::Extension(problem), Page(page)).into_response());
            }
        };
    app.take_seat(visitor.session.as_deref(), &seat).await?;
    Ok(match warnings.is_empty() {
        true => Redirect::to(&format!("/seats/{}", seat.id)).into_response(),
        false => Page(CreatedWithWarnings { seat: seat.id, warnings }).into_response(),
    })
}

async fn attempt(
    app: &App,
    organiser: &Organiser,
    form: UploadForm,
    schedule: &ScheduleForm,
) -> Result<Created> {
    let (name, gm, factions) = (
        form.field("name"),
        form.field("gm"),
        form.factions().map_err(|error| error.in_field("factions"))?,
    );
    let (blind, zone, schedule) =
        (form.field("blind").is_some(), Some(schedule.zone()?), schedule.parse()?);
    // Choosing a file says more than a sample that was left ticked.
    let source = match (form.json("world")?, form.field("sample")) {
        (Some(world), _) => app.source_of(organiser, world).await?,
        (_, Some(sample)) if form.files.is_empty() => Source::Sample(sample, Edition::Second),
        _ => Source::Files { files: form.files, factions },
    };
    let options = Options { cover_after: NonZero::new(2), ..Options::default() };
    app.create_campaign(
        organiser,
        NewCampaign {
            name,
            schedule,
            zone,
            gm,
            blind,
            options,
            start: false,
            ..NewCampaign::of(source)
        },
    )
    .await
}

//! Creating campaigns, and reading how they stand.

use std::collections::BTreeMap;

use axum::{
    Json,
    body::Bytes,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use turnpike_engine::{
    model::Edition,
    scenario::{Document, Format},
};
use utoipa::ToSchema;

use super::{
    auth::{CampaignPath, Token},
    clock::ScheduleBody,
    requests::TermsBody,
    seats::TokenBody,
};
use crate::{
    app::{
        App, Bearer, Error, Gm, NewCampaign, Organiser, Player, Result, SeatStatus, Source, Upload,
    },
    db::{campaigns::Campaign, orders::OrdersState, seats::Seat},
    options::Options,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateBody {
    /// The keys of a scenario file. Give this or `sample`.
    #[schema(value_type = Option<Object>)]
    scenario: Option<Box<RawValue>>,
    sample: Option<String>,
    /// The sample's edition of the rules: 1 unless given, or 2.
    #[schema(value_type = Option<u8>)]
    edition: Option<Edition>,
    /// Instead of the scenario's.
    name: Option<String>,
    /// Without one, turns run by hand.
    schedule: Option<ScheduleBody>,
    /// By faction. Every faction that isn't independent gets a seat, listed here or not.
    #[serde(default)]
    seats: BTreeMap<String, Invitee>,
    gm: Option<Invitee>,
    /// The GM plays too, and runs the campaign blind from the first.
    #[serde(default)]
    blind: bool,
    #[serde(default)]
    undecided: TermsBody,
    #[serde(default)]
    options: Options,
    /// True unless given.
    start: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Invitee {
    email: Option<String>,
    /// The computer plays the seat, unless it has an address.
    #[serde(default)]
    computer: bool,
}

#[derive(Serialize, ToSchema)]
struct CreatedBody {
    id: String,
    gm_token: String,
    seats: BTreeMap<String, TokenBody>,
    warnings: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct CampaignBody {
    id: String,
    name: String,
    /// The turn that is open for orders.
    turn: i32,
    deadline: Option<DateTime<Utc>>,
    /// Everybody is ready, so the turn runs at this time, ahead of any deadline.
    early_at: Option<DateTime<Utc>>,
    schedule: Option<ScheduleBody>,
    undecided: TermsBody,
    options: Options,
    started: bool,
    paused: bool,
    /// The turn has closed, and waits for a GM to publish it.
    in_review: bool,
    /// How it ended, once it has.
    result: Option<String>,
    /// It has been deleted, and can be brought back until then.
    goes_at: Option<DateTime<Utc>>,
    /// The SHA-256 of the open turn's secret seed.
    seed_hash: String,
    /// Why the scheduler has left the turn to the GM.
    trouble: Option<String>,
    /// What may not be as the GM meant it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub warnings: Vec<String>,
    /// For a player, with the state of its orders.
    #[serde(skip_serializing_if = "Option::is_none")]
    faction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orders: Option<OrdersState>,
    /// For the GM, by faction.
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<BTreeMap<String, SeatStatus>>,
}

impl From<Campaign> for CampaignBody {
    fn from(campaign: Campaign) -> Self {
        let (undecided, early_at) = (campaign.terms().into(), campaign.runs_early_at());
        let warnings = Vec::from_iter(campaign.schedule_warning());
        let Campaign {
            options,
            goes_at,
            in_review,
            result,
            seed_hash,
            id,
            name,
            turn,
            deadline,
            started,
            paused,
            trouble,
            cron,
            time_zone,
            ..
        } = campaign;
        let schedule = cron.map(|cron| ScheduleBody { cron, time_zone: Some(time_zone) });
        Self {
            warnings,
            id,
            name,
            turn,
            deadline,
            early_at,
            schedule,
            undecided,
            options: options.0,
            goes_at,
            in_review,
            result,
            seed_hash,
            started,
            paused,
            trouble,
            faction: None,
            orders: None,
            seats: None,
        }
    }
}

/// Organiser: creates a campaign, and invites the addresses given. The tokens are shown only this
/// once.
#[utoipa::path(post, path = "/campaigns", tag = "campaigns", request_body = CreateBody,
    responses((status = CREATED, body = CreatedBody)))]
pub async fn create(
    State(app): State<App>,
    Token(organiser): Token<Organiser>,
    body: Bytes,
) -> Result<impl IntoResponse> {
    let body =
        Document::new(&body, Format::Json).and_then(|document| document.parse::<CreateBody>());
    let body = body.map_err(|fault| Error::Faults(vec![fault.in_file("request")]))?;
    let source = match (body.scenario, body.sample) {
        (Some(_), None) if body.edition.is_some() => {
            return Err(Error::invalid(
                "`edition` is for a sample; a scenario has `rules.edition`",
            ));
        }
        (Some(scenario), None) => {
            let file = Upload { name: "scenario.json".to_owned(), bytes: scenario.get().into() };
            Source::Files { files: vec![file], factions: None }
        }
        (None, Some(sample)) => Source::Sample(sample, body.edition.unwrap_or_default()),
        _ => return Err(Error::invalid("give either `scenario` or `sample`")),
    };
    let new = NewCampaign {
        name: body.name,
        options: body.options,
        computers: body
            .seats
            .iter()
            .filter(|(_, seat)| seat.computer)
            .map(|(faction, _)| faction.clone())
            .collect(),
        schedule: body.schedule.map(ScheduleBody::parse).transpose()?,
        players: body.seats.into_iter().map(|(faction, seat)| (faction, seat.email)).collect(),
        gm: body.gm.and_then(|gm| gm.email),
        blind: body.blind,
        undecided: [body.undecided.routes, body.undecided.bonuses],
        start: body.start.unwrap_or(true),
        ..NewCampaign::of(source)
    };
    let created = app.create_campaign(&organiser, new).await?;
    let seats = created
        .players
        .into_iter()
        .filter_map(|(seat, token)| Some((seat.faction?, TokenBody { token })))
        .collect();
    let location = [(header::LOCATION, format!("/api/v1/campaigns/{}", created.id))];
    let body =
        CreatedBody { id: created.id, gm_token: created.gm.1, seats, warnings: created.warnings };
    Ok((StatusCode::CREATED, location, Json(body)))
}

/// Any token: its campaign, for an organiser their own, or for the host all of them.
#[utoipa::path(get, path = "/campaigns", tag = "campaigns", operation_id = "list_campaigns",
    responses((status = OK, body = Vec<CampaignBody>)))]
pub async fn list(
    State(app): State<App>,
    Token(bearer): Token<Bearer>,
) -> Result<Json<Vec<CampaignBody>>> {
    Ok(Json(app.campaigns(&bearer).await?.into_iter().map(CampaignBody::from).collect()))
}

/// Player or GM: the open turn and its deadline. The GM also gets each seat's state.
#[utoipa::path(get, path = "/campaigns/{id}", tag = "campaigns", operation_id = "show_campaign",
    params(CampaignPath), responses((status = OK, body = CampaignBody)))]
pub async fn show(State(app): State<App>, Token(seat): Token<Seat>) -> Result<Json<CampaignBody>> {
    let campaign = app.campaign(&seat.campaign).await?;
    let mut body = CampaignBody { faction: seat.faction.clone(), ..campaign.clone().into() };
    if let Ok(gm) = Gm::try_from(seat.clone()) {
        let statuses = app.seat_statuses(&gm, &campaign).await?;
        body.seats =
            Some(statuses.into_iter().map(|status| (status.faction.clone(), status)).collect());
    } else if let Ok(player) = Player::try_from(seat) {
        body.orders = Some(app.orders(&player, campaign.turn).await?.state());
    }
    Ok(Json(body))
}

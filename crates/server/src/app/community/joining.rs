//! The GM's side of joining: which seats are free, the one link to them, and who is let in.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;

use crate::{
    app::{
        App,
        campaigns::{log_change, named, start, tell_of_the_gm_s_seat, tell_of_the_seat, welcome},
        error::{Error, Result},
        identity::Timekeeper,
        limits,
        notices::{Audience, News, notify},
    },
    db::{
        self,
        applications::Application,
        campaigns::{Campaign, CampaignPhase},
        joinings::Joining,
        letter::Letter,
        seats::Seat,
    },
    token::secret,
};

#[derive(Clone, Default, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FreeSeats {
    /// The factions that can be asked for. One that has a player keeps them until somebody joins.
    pub factions: Vec<String>,
    /// Each who asks waits for a GM to let them in.
    #[serde(default)]
    pub vetted: bool,
    /// The campaign starts when the last of them is taken.
    #[serde(default)]
    pub start_when_full: bool,
}

#[derive(Default, Serialize, ToSchema)]
pub struct Recruiting {
    /// The link to pass round, once there is one.
    pub url: Option<String>,
    pub seats: FreeSeats,
    /// Those who wait for a GM.
    pub applications: Vec<Application>,
}

impl App {
    pub async fn recruiting(&self, gm: &Timekeeper) -> Result<Recruiting> {
        let Some(Joining { token, vetted, start_when_full, .. }) =
            db::joinings::of_campaign(&self.pool, &gm.campaign).await?
        else {
            return Ok(Recruiting::default());
        };
        let seats = db::seats::of_campaign(&self.pool, &gm.campaign).await?;
        let factions =
            seats.into_iter().filter(Seat::is_on_offer).filter_map(|seat| seat.faction).collect();
        Ok(Recruiting {
            url: Some(format!("{}/join/{token}", self.public_url)),
            seats: FreeSeats { factions, vetted, start_when_full },
            applications: db::applications::waiting(&self.pool, &gm.campaign).await?,
        })
    }

    /// The link stays the same, so that one which has been passed round goes on working.
    pub async fn set_free_seats(&self, gm: &Timekeeper, wanted: FreeSeats) -> Result<()> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        if campaign.is_over() {
            return Err(Error::Conflict(campaign.deadline_notice()));
        }
        let FreeSeats { factions, vetted, start_when_full } = wanted;
        let seats = db::seats::of_campaign(&mut *transaction, &campaign.id).await?;
        let free = BTreeSet::from_iter(factions)
            .into_iter()
            .map(|faction| Ok(named(seats.clone(), &faction)?.id));
        let free = free.collect::<Result<Vec<_>>>()?;
        let joining =
            Joining { campaign: campaign.id.clone(), token: secret()?, vetted, start_when_full };
        db::joinings::save(&mut *transaction, &joining).await?;
        db::seats::set_free(&mut *transaction, &campaign.id, &free).await?;
        turn_away_the_rest(&mut transaction, &campaign).await?;
        self.commit(transaction).await
    }

    /// The link stops working. Freeing seats again makes a new one.
    pub async fn close_joining(&self, gm: &Timekeeper) -> Result<()> {
        let (mut transaction, campaign) = self.lock(gm).await?;
        db::joinings::delete(&mut *transaction, &campaign.id).await?;
        db::applications::void_unproved(&mut *transaction, &campaign.id).await?;
        db::seats::set_free(&mut *transaction, &campaign.id, &[]).await?;
        turn_away_the_rest(&mut transaction, &campaign).await?;
        self.commit(transaction).await
    }

    pub async fn decide_application(&self, gm: &Timekeeper, id: i64, accept: bool) -> Result<()> {
        self.count_against(&limits::DECISIONS_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        let waiting = db::applications::waiting(&mut *transaction, &campaign.id).await?;
        let application = waiting.into_iter().find(|one| one.id == id);
        let application = application.ok_or_else(|| {
            Error::NotFound("Nobody waits under that number any more.".to_owned())
        })?;
        if accept {
            let seat = db::seats::get(&mut *transaction, application.seat).await?;
            expect_a_chance(&mut transaction, &campaign, &seat, &application.email).await?;
            self.admit(&mut transaction, campaign, &application).await?;
        } else {
            turn_away(
                &mut transaction,
                &campaign,
                &application,
                "The GM has turned down your request.",
            )
            .await?;
        }
        self.commit(transaction).await
    }

    pub(super) async fn admit(
        &self,
        db: &mut PgConnection,
        campaign: Campaign,
        application: &Application,
    ) -> Result<()> {
        let seat = db::seats::get(&mut *db, application.seat).await?;
        db::applications::delete(&mut *db, application.id).await?;
        self.unseat(db, &campaign, &seat, false).await?;
        db::seats::occupy(&mut *db, seat.id, Some(&application.email)).await?;
        db::seats::set_details(&mut *db, seat.id, application.player.as_deref(), &[]).await?;
        db::closings::count_the_ready(&mut *db, campaign.turn_id).await?;
        log_change(db, &campaign, &seat, "has been taken by the joining link").await?;
        let text = format!("Somebody has joined by the link, and plays {}.", seat.name);
        notify(db, News::lasting("a player has joined", text), Audience::Gms(&campaign)).await?;
        let seats = db::seats::of_campaign(&mut *db, &campaign.id).await?;
        if let Some(gm) = seats.iter().find(|gm| gm.blind) {
            tell_of_the_seat(db, &campaign, gm, &seat).await?;
        }
        if seats.iter().any(|gm| gm.blind && gm.email.as_ref() == Some(&application.email)) {
            tell_of_the_gm_s_seat(db, &campaign).await?;
        }
        welcome(db, &campaign, seat.id).await?;
        free_seat_taken(db, &campaign).await
    }
}

impl Seat {
    pub(super) fn is_on_offer(&self) -> bool {
        self.free && self.is_playing()
    }
}

/// Those who wanted it too are told, and the campaign starts if it was waiting for that.
pub(in crate::app) async fn free_seat_taken(
    db: &mut PgConnection,
    campaign: &Campaign,
) -> Result<()> {
    turn_away_the_rest(db, campaign).await?;
    let joining = db::joinings::of_campaign(&mut *db, &campaign.id).await?;
    let is_full =
        !db::seats::of_campaign(&mut *db, &campaign.id).await?.iter().any(Seat::is_on_offer);
    if is_full
        && campaign.phase() == CampaignPhase::NotStarted
        && joining.is_some_and(|one| one.start_when_full)
    {
        let mut campaign = campaign.clone();
        start(db, &mut campaign).await?;
        db::campaigns::update(db, &campaign).await?;
    }
    Ok(())
}

/// Only somebody who has proved their address may hear this, since it tells who plays.
pub(super) async fn expect_a_chance(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: &Seat,
    email: &str,
) -> Result<()> {
    if !seat.is_on_offer() || campaign.is_over() || campaign.goes_at.is_some() {
        return Err(no_longer_free(seat));
    }
    // A GM may sit down to play before the start, and nobody else twice.
    let is_theirs = |other: &Seat| {
        other.email.as_deref() == Some(email) && (other.faction.is_some() || campaign.started)
    };
    if db::seats::of_campaign(db, &campaign.id).await?.iter().any(is_theirs) {
        return Err(Error::Conflict(
            "That address has a seat in this campaign already.".to_owned(),
        ));
    }
    Ok(())
}

pub(super) fn no_longer_free(seat: &Seat) -> Error {
    Error::Conflict(format!("The seat of {} is no longer free.", seat.name))
}

async fn turn_away_the_rest(db: &mut PgConnection, campaign: &Campaign) -> Result<()> {
    for application in db::applications::waiting(&mut *db, &campaign.id).await? {
        let seat = db::seats::get(&mut *db, application.seat).await?;
        if !seat.is_on_offer() {
            let reason = format!(
                "{} The link that you joined by shows any that are.",
                no_longer_free(&seat)
            );
            turn_away(db, campaign, &application, &reason).await?;
        }
    }
    Ok(())
}

async fn turn_away(
    db: &mut PgConnection,
    campaign: &Campaign,
    application: &Application,
    reason: &str,
) -> Result<()> {
    db::applications::delete(&mut *db, application.id).await?;
    let subject = format!("{}: your request to play {}", campaign.name, application.faction_name);
    notify(
        db,
        Letter::Farewell { subject, text: reason.into() },
        Audience::Address(&application.email),
    )
    .await
}

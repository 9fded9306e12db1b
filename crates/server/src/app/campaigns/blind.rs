//! A GM who plays too can run the campaign blind. Such a seat is only ever a [`Timekeeper`].

use sqlx::PgConnection;
use turnpike_engine::model::Fallback;

use super::seats::{named, sit_down};
use crate::{
    app::{
        App,
        approvals::{self, Decider},
        error::{Error, Result},
        identity::{Bearer, Timekeeper},
        limits,
        notices::{Audience, News, notify},
    },
    db::{self, campaigns::Campaign, seats::Seat},
};

impl App {
    /// Repeating it does nothing.
    pub async fn set_blind(&self, gm: &Timekeeper, blind: bool) -> Result<()> {
        if blind { self.go_blind(gm).await } else { self.leave_blind(gm).await }
    }

    /// Before the start, a blind GM can sit in one seat that has no address, which gets the GM's.
    /// Returns it.
    pub async fn take_own_seat(
        &self,
        gm: &Timekeeper,
        bearer: &Bearer,
        faction: &str,
    ) -> Result<Seat> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign, gm) = self.lock_as(gm).await?;
        let seats = db::seats::of_campaign(&mut *transaction, &campaign.id).await?;
        let by_address = seats.iter().filter(|seat| seat.email.is_some() && seat.email == gm.email);
        let mut held = bearer.seats.iter().chain(by_address);
        let is_seated = held.any(|own| own.campaign == campaign.id && own.faction.is_some());
        let seat = named(seats, faction)?;
        if !gm.blind || campaign.started || is_seated || seat.email.is_some() {
            return Err(Error::Conflict(
                "A blind GM can take one seat, before the start, that has no address.".to_owned(),
            ));
        }
        sit_down(&mut transaction, &campaign, seat.id).await?;
        db::seats::occupy(&mut *transaction, seat.id, gm.email.as_deref()).await?;
        tell_of_the_gm_s_seat(&mut transaction, &campaign).await?;
        self.commit(transaction).await.map(|()| seat)
    }

    async fn go_blind(&self, gm: &Timekeeper) -> Result<()> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign) = self.lock(gm).await?;
        if campaign.in_review {
            return Err(Error::Conflict(format!(
                "Turn {} is in review; publish it first.",
                campaign.turn
            )));
        }
        blindfold(&mut transaction, &mut campaign, gm.id).await?;
        self.commit(transaction).await
    }

    async fn leave_blind(&self, gm: &Timekeeper) -> Result<()> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(gm).await?;
        if db::seats::set_blind(&mut *transaction, gm.id, false).await? {
            let text = "A GM has left blind mode, and can now see every army, order and report.";
            let news = News::logged(db::log::ANNOUNCEMENT, "a GM has left blind mode", text);
            notify(&mut transaction, news, Audience::Everybody(&campaign)).await?;
        }
        self.commit(transaction).await
    }
}

pub(super) async fn blindfold(
    db: &mut PgConnection,
    campaign: &mut Campaign,
    gm: i64,
) -> Result<()> {
    if db::seats::set_blind(&mut *db, gm, true).await? {
        db::grants::revoke_seat_links(&mut *db, &campaign.id).await?;
        // Reports and reminders that have yet to go out.
        db::outbox::cancel(&mut *db, gm).await?;
        let requests = match mind_the_desk(db, campaign).await? {
            true => "Requests go to the other GM.",
            false => "Requests pass automatically.",
        };
        let text = format!(
            "A GM now runs the campaign blind, and sees no more than a player does. {requests}"
        );
        let news = News::logged(db::log::ANNOUNCEMENT, "a GM is playing blind", &text);
        notify(db, news, Audience::Everybody(campaign)).await?;
    }
    Ok(())
}

/// Keeps a blind GM from getting into a seat by giving it to an address of their own. One seat,
/// taken before the start, is theirs to play.
pub(super) async fn expect_another_person(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: &Seat,
    email: &str,
) -> Result<()> {
    let seats = db::seats::of_campaign(db, &campaign.id).await?;
    let mut others = seats
        .iter()
        .filter(|other| other.id != seat.id && other.addresses().any(|own| own == email));
    if others.any(|other| other.faction.is_some() || campaign.started) {
        return Err(Error::invalid(
            "that address has a seat here already, and a blind GM can't give it another",
        )
        .in_field("email"));
    }
    Ok(())
}

pub(in crate::app) async fn tell_of_the_gm_s_seat(
    db: &mut PgConnection,
    campaign: &Campaign,
) -> Result<()> {
    let text = "A GM who runs the campaign blind has taken a seat to play.";
    let news = News::logged(db::log::ANNOUNCEMENT, "the GM is playing too", text);
    notify(db, news, Audience::Everybody(campaign)).await
}

/// What a blind GM does to a seat is told to all, since it could be a way into that seat.
pub(in crate::app) async fn tell_of_the_seat(
    db: &mut PgConnection,
    campaign: &Campaign,
    gm: &Seat,
    seat: &Seat,
) -> Result<()> {
    if !gm.blind || !campaign.started {
        return Ok(());
    }
    let whose = if campaign.options.anonymous { "a faction" } else { &seat.name };
    let text = format!("The seat of {whose} has changed hands, under a GM who plays blind.");
    notify(
        db,
        News::logged(db::log::ANNOUNCEMENT, "a seat has changed hands", &text),
        Audience::Everybody(campaign),
    )
    .await
}

/// Returns whether any GM can see. If none can, nothing may wait for one: requests pass, and turns
/// are not reviewed.
pub(in crate::app) async fn mind_the_desk(
    db: &mut PgConnection,
    campaign: &mut Campaign,
) -> Result<bool> {
    if db::seats::of_campaign(&mut *db, &campaign.id).await?.iter().any(|seat| seat.is_sighted_gm())
    {
        return Ok(true);
    }
    campaign.set_terms(Some(Fallback::Automatic), Some(Fallback::Automatic))?;
    campaign.options.review = false;
    db::campaigns::update(&mut *db, campaign).await?;

    approvals::approve_automatic(db, campaign, Decider::Terms).await?;
    Ok(false)
}

//! Who sits where: invitations, substitutes and the computer.

use sqlx::PgConnection;
use turnpike_engine::words::{fold, unknown};

use super::blind::{expect_another_person, tell_of_the_gm_s_seat, tell_of_the_seat};
use crate::{
    app::{
        App, approvals,
        community::free_seat_taken,
        error::{Error, Result},
        identity::{Bearer, Gm, INVITATION_LIFE, Timekeeper, address},
        limits,
        notices::{Audience, notify},
    },
    db::{self, campaigns::Campaign, grants::Grant, letter::Letter, seats::Seat},
};

pub struct Occupancy {
    pub faction: String,
    pub name: String,
    pub holder: Holder,
}

#[derive(PartialEq)]
pub enum Holder {
    Address(String),
    /// Whoever has opened a link to it, if anybody has.
    AnyLink,
    Computer,
    Nobody,
    Secret,
}

impl App {
    /// Gives a faction's seat to an address and invites it. Another address there makes this a
    /// substitution.
    pub async fn invite(&self, gm: &Timekeeper, faction: &str, typed: &str) -> Result<()> {
        let (email, seat) = (address(typed)?, self.seat_of(gm, Some(faction)).await?);
        self.count_invitation(gm, &email).await?;
        let (mut transaction, campaign, gm) = self.lock_as(gm).await?;
        let seat = db::seats::get(&mut *transaction, seat.id).await?;
        if gm.blind {
            expect_another_person(&mut transaction, &campaign, &seat, &email).await?;
            if gm.email.as_ref() == Some(&email) && seat.email != gm.email {
                tell_of_the_gm_s_seat(&mut transaction, &campaign).await?;
            }
        }
        let change = match &seat.email {
            Some(former) if *former == email => None,
            Some(_) => {
                self.unseat(&mut transaction, &campaign, &seat, false).await?;
                Some("has gone to a substitute")
            }
            None => Some("has been given to an address"),
        };
        if let Some(change) = change {
            log_change(&mut transaction, &campaign, &seat, change).await?;
            tell_of_the_seat(&mut transaction, &campaign, &gm, &seat).await?;
        }
        db::seats::occupy(&mut *transaction, seat.id, Some(&email)).await?;
        db::closings::count_the_ready(&mut *transaction, campaign.turn_id).await?;
        welcome(&mut transaction, &campaign, seat.id).await?;
        if seat.free {
            free_seat_taken(&mut transaction, &campaign).await?;
        }
        self.commit(transaction).await
    }

    /// Takes a seat from its player, and leaves it empty or to the computer.
    pub async fn vacate(&self, gm: &Timekeeper, faction: &str, computer: bool) -> Result<()> {
        let seat = self.seat_of(gm, Some(faction)).await?;
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign, gm) = self.lock_as(gm).await?;
        let seat = db::seats::get(&mut *transaction, seat.id).await?;
        self.unseat(&mut transaction, &campaign, &seat, computer).await?;
        if (seat.computer, seat.vacant) != (computer, !computer) {
            let change = if computer { "has gone to the computer" } else { "has been emptied" };
            log_change(&mut transaction, &campaign, &seat, change).await?;
            tell_of_the_seat(&mut transaction, &campaign, &gm, &seat).await?;
        }
        db::closings::count_the_ready(&mut *transaction, campaign.turn_id).await?;
        self.count_the_votes(&mut transaction, &campaign).await?;
        self.commit(transaction).await
    }

    /// The seats of the factions. A blind GM isn't told who has them, if that is secret.
    pub async fn seats_to_fill(
        &self,
        gm: &Timekeeper,
        campaign: &Campaign,
    ) -> Result<Vec<Occupancy>> {
        let is_secret = gm.blind && campaign.options.anonymous && campaign.started;
        let occupancy = |Seat { faction, name, email, computer, vacant, .. }| {
            let holder = match email {
                _ if is_secret => Holder::Secret,
                Some(email) => Holder::Address(email),
                None if computer => Holder::Computer,
                None if vacant => Holder::Nobody,
                None => Holder::AnyLink,
            };
            Some(Occupancy { faction: faction?, name, holder })
        };
        Ok(db::seats::of_campaign(&self.pool, &campaign.id)
            .await?
            .into_iter()
            .filter_map(occupancy)
            .collect())
    }

    /// Also drops the orders that its player left, unless the turn has closed.
    pub(in crate::app) async fn unseat(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
        seat: &Seat,
        computer: bool,
    ) -> Result<()> {
        let reason = format!(
            "The GM has taken {} from you. Your links and replies no longer work for it.",
            seat.name
        );
        dismiss(db, campaign, seat, computer, &reason).await?;
        if !campaign.in_review {
            db::orders::withdraw(&mut *db, campaign.turn_id, seat.id, false).await?;
            let world = self.world(&mut *db, campaign.position()).await?;
            approvals::file(db, campaign, seat.id, &approvals::carried_over(&world, seat)).await?;
        }
        Ok(())
    }

    /// A link for the GM to pass on. Returns the seat too.
    pub async fn invitation_link(&self, gm: &Gm, faction: &str) -> Result<(Seat, String)> {
        self.count_against(&limits::INVITATIONS_A_CAMPAIGN, &gm.campaign).await?;
        let seat = self.seat_of(gm, Some(faction)).await?;
        let (mut transaction, _) = self.lock(gm).await?;
        let link = self.link(&mut *transaction, &Grant::seat(seat.id), INVITATION_LIFE).await?;
        transaction.commit().await?;
        Ok((seat, link))
    }

    /// All of them for the host; the nearest deadline first.
    pub async fn campaigns(&self, bearer: &Bearer) -> Result<Vec<Campaign>> {
        let mut ids: Vec<_> = bearer.seats.iter().map(|seat| seat.campaign.clone()).collect();
        // An organiser's token has no seats, though its owner has.
        if let Some(email) = bearer.organiser.as_ref().filter(|_| bearer.email.is_none()) {
            let seats = db::seats::of_person(&self.pool, email).await?;
            ids.extend(
                seats.into_iter().filter(|seat| seat.faction.is_none()).map(|seat| seat.campaign),
            );
        }
        Ok(db::campaigns::list(&self.pool, bearer.host().is_err().then_some(&ids)).await?)
    }

    /// For a letter that was queued for it.
    pub async fn addressee(&self, seat: i64) -> Result<Seat> {
        Ok(db::seats::get(&self.pool, seat).await?)
    }

    /// A faction's seat in the same campaign, by its id or else its name. With `None`, the asker's
    /// own.
    pub(in crate::app) async fn seat_of(
        &self,
        asker: &Seat,
        faction: Option<&str>,
    ) -> Result<Seat> {
        let Some(faction) = faction else { return Ok(asker.clone()) };
        named(db::seats::of_campaign(&self.pool, &asker.campaign).await?, faction)
    }

    pub(super) async fn count_invitation(&self, gm: &Seat, email: &str) -> Result<()> {
        self.count_against(&limits::INVITATIONS_A_CAMPAIGN, &gm.campaign).await?;
        self.count_against(&limits::INVITATIONS_AN_ADDRESS, email).await
    }
}

/// Somebody has opened a seat's link, so the turn waits for them if it didn't before.
pub(in crate::app) async fn sit_down(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: i64,
) -> Result<()> {
    let seat = db::seats::get(&mut *db, seat).await?;
    if seat.computer || seat.vacant || seat.free {
        db::seats::occupy(&mut *db, seat.id, None).await?;
        log_change(db, campaign, &seat, "has been taken by its link").await?;
        db::closings::count_the_ready(&mut *db, campaign.turn_id).await?;
    }
    if seat.free {
        free_seat_taken(db, campaign).await?;
    }
    Ok(())
}

pub(in crate::app) async fn welcome(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: i64,
) -> Result<()> {
    let seat = db::seats::get(&mut *db, seat).await?;
    notify(db, Letter::Invitation, Audience::Seat(&seat)).await?;
    if campaign.started {
        notify(db, Letter::Report { turn: campaign.turn - 1 }, Audience::Seat(&seat)).await?;
    }
    Ok(())
}

/// A faction's seat, by its id or else its name.
pub(in crate::app) fn named(mut seats: Vec<Seat>, faction: &str) -> Result<Seat> {
    seats.retain(|seat| seat.faction.is_some());
    let by_id = seats.iter().find(|seat| seat.faction.as_deref().map(fold) == Some(fold(faction)));
    let found = by_id.or_else(|| seats.iter().find(|seat| fold(&seat.name) == fold(faction)));
    let no_such = || {
        Error::NotFound(unknown(
            "seat",
            faction,
            seats.iter().filter_map(|seat| seat.faction.as_deref()),
        ))
    };
    found.cloned().ok_or_else(no_such)
}

/// Ends a player's links, sessions, tokens and mail, and tells them why.
pub(in crate::app) async fn dismiss(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: &Seat,
    computer: bool,
    reason: &str,
) -> Result<()> {
    db::outbox::cancel(&mut *db, seat.id).await?;
    db::seats::revoke_access(db, seat.id).await?;
    db::seats::hand_over(&mut *db, seat.id, computer).await?;
    bid_farewell(db, campaign, seat, reason).await
}

pub(super) async fn bid_farewell(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: &Seat,
    reason: &str,
) -> Result<()> {
    let Some(email) = &seat.email else { return Ok(()) };
    let letter = Letter::Farewell {
        subject: format!("{}: you no longer have a seat", campaign.name),
        text: reason.into(),
    };
    notify(db, letter, Audience::Address(email)).await
}

/// For the GMs alone, since who plays may be secret.
pub(in crate::app) async fn log_change(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: &Seat,
    change: &str,
) -> Result<()> {
    let whose = if seat.faction.is_some() { &seat.name } else { "a GM" };
    Ok(db::log::write_for(
        db,
        campaign,
        &[],
        db::log::SEAT,
        &format!("The seat of {whose} {change}."),
    )
    .await?)
}

/// The seats of those factions that `is_meant` picks by id.
pub(in crate::app) async fn seats_where(
    db: &mut PgConnection,
    campaign: &Campaign,
    is_meant: impl Fn(&str) -> bool,
) -> Result<Vec<Seat>> {
    let mut seats = db::seats::of_campaign(db, &campaign.id).await?;
    seats.retain(|seat| seat.faction.as_deref().is_some_and(&is_meant));
    Ok(seats)
}

//! Who sits where: the GM's list of seats, invitations, and each person's campaigns.

use serde::Serialize;
use turnpike_engine::words::{fold, unknown};
use utoipa::ToSchema;

use super::{App, Bearer, Error, Gm, Host, Result, access::address, limits};
use crate::db::{self, campaigns::Campaign, orders::OrdersState, outbox::Letter, seats::Seat};

/// What a GM sees of a player's seat. It leaves out the orders themselves.
#[derive(Serialize, ToSchema)]
pub struct SeatStatus {
    #[serde(skip)]
    pub faction: String,
    pub name: String,
    pub email: Option<String>,
    pub orders: OrdersState,
    /// Why the latest message to this seat has not gone out.
    pub mail_problem: Option<String>,
}

impl App {
    pub async fn seat_statuses(&self, _: &Gm, campaign: &Campaign) -> Result<Vec<SeatStatus>> {
        let seats = db::seats::of_campaign(&self.pool, &campaign.id).await?;
        let undelivered = db::outbox::undelivered(&self.pool, &campaign.id).await?;
        let on_file = db::orders::on_file(&self.pool, campaign.turn_id, None).await?;
        let status = |orders: db::orders::OnFile| {
            let Seat { name, email, .. } = seats.iter().find(|seat| seat.id == orders.seat)?.clone();
            let mail = undelivered.iter().find(|mail| mail.seat == orders.seat);
            let mail_problem = mail.map(|mail| {
                format!("{}: {}", if mail.given_up { "Not delivered" } else { "Still trying" }, mail.error)
            });
            Some(SeatStatus { orders: orders.state(), faction: orders.faction, name, email, mail_problem })
        };
        Ok(on_file.into_iter().filter_map(status).collect())
    }

    /// Gives a faction's seat, or with `None` the GM's own, to an address and invites it.
    ///
    /// When that replaces another player's address, the seat's links, sessions and tokens end with it.
    pub async fn invite(&self, gm: &Gm, faction: Option<&str>, typed: &str) -> Result<()> {
        let email = address(typed)?;
        let seat = self.seat_of(gm, faction).await?;
        self.count_against(&limits::INVITATIONS_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, campaign) = self.lock(&gm.campaign).await?;
        let former = db::seats::get(&mut *transaction, seat.id).await?.email;
        if former.is_some_and(|former| former != email) {
            db::outbox::cancel(&mut *transaction, seat.id).await?;
            if seat.id != gm.id {
                db::grants::revoke(&mut *transaction, seat.id, None).await?;
            }
        }
        db::seats::set_email(&mut *transaction, seat.id, Some(&email)).await?;
        db::outbox::queue(&mut *transaction, &email, Some(seat.id), &Letter::Invitation).await?;
        if campaign.started {
            db::outbox::queue(&mut *transaction, &email, Some(seat.id), &Letter::Report { turn: campaign.turn - 1 })
                .await?;
        }
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(())
    }

    /// Takes a seat from its player, whether they came by address or by link. The orders on file stay.
    pub async fn vacate(&self, gm: &Gm, faction: &str) -> Result<()> {
        let seat = self.seat_of(gm, Some(faction)).await?;
        let (mut transaction, _) = self.lock(&gm.campaign).await?;
        db::outbox::cancel(&mut *transaction, seat.id).await?;
        db::grants::revoke(&mut *transaction, seat.id, None).await?;
        db::seats::set_email(&mut *transaction, seat.id, None).await?;
        transaction.commit().await
    }

    /// A link for the GM to pass on. Returns the seat too.
    pub async fn invitation_link(&self, gm: &Gm, faction: &str) -> Result<(Seat, String)> {
        self.count_against(&limits::INVITATIONS_A_CAMPAIGN, &gm.campaign).await?;
        let seat = self.seat_of(gm, Some(faction)).await?;
        let link = self.seat_link(&seat).await?;
        Ok((seat, link))
    }

    /// The host isn't a GM, but can always become one, so that no campaign is left without.
    pub async fn gm_seat(&self, _: Host, campaign: &str) -> Result<Seat> {
        let seats = db::seats::of_campaign(&self.pool, &self.campaign(campaign).await?.id).await?;
        seats.into_iter().find(|seat| seat.faction.is_none()).ok_or_else(Error::no_campaign)
    }

    /// All of them for the host; the most urgent first.
    pub async fn campaigns(&self, bearer: &Bearer) -> Result<Vec<Campaign>> {
        let ids: Vec<_> = bearer.seats.iter().map(|seat| seat.campaign.clone()).collect();
        Ok(db::campaigns::list(&self.pool, bearer.host().is_err().then_some(&ids)).await?)
    }

    /// For a letter that was queued for it.
    pub async fn addressee(&self, seat: i64) -> Result<Seat> {
        Ok(db::seats::get(&self.pool, seat).await?)
    }

    async fn seat_of(&self, gm: &Gm, faction: Option<&str>) -> Result<Seat> {
        let Some(faction) = faction else { return Ok(Seat::clone(gm)) };
        let seats = db::seats::of_campaign(&self.pool, &gm.campaign).await?;
        let factions = seats.iter().filter_map(|seat| seat.faction.as_deref());
        let found = seats.iter().find(|seat| seat.faction.as_deref().is_some_and(|own| fold(own) == fold(faction)));
        found.cloned().ok_or_else(|| Error::NotFound(unknown("seat", faction, factions)))
    }
}

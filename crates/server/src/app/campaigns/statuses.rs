//! How the seats stand: all of it for the GM, and what is public for everybody.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    app::{App, error::Result, identity::Gm},
    db::{
        self,
        campaigns::Campaign,
        orders::OrdersState,
        outbox::MailState,
        seats::{Participation, Seat},
    },
};

/// What a GM sees of a player's seat. It leaves out the orders themselves.
#[derive(Serialize, ToSchema)]
pub struct SeatStatus {
    #[serde(skip)]
    pub faction: String,
    pub name: String,
    pub email: Option<String>,
    pub player: Option<String>,
    pub computer: bool,
    /// The computer looks after it until its player comes back.
    pub covered: bool,
    /// The GM has emptied it, so no turn waits for it.
    pub vacant: bool,
    /// `playing`, `resigned` or `eliminated`.
    #[schema(value_type = String)]
    pub standing: Participation,
    pub orders: OrdersState,
    /// Why orders that came by mail wait to be confirmed.
    pub held: Option<String>,
    /// The deadline that its player asks for.
    pub wanted_deadline: Option<DateTime<Utc>>,
    /// The turns for which its present player sent nothing.
    pub missed: i64,
    pub mail: Option<MailState>,
    /// Why the latest message to this seat has not arrived.
    pub mail_problem: Option<String>,
}

/// In an anonymous campaign the last three are null until it is over.
#[derive(Serialize, ToSchema)]
pub struct RosterEntry {
    pub faction: String,
    pub name: String,
    #[schema(value_type = String)]
    pub standing: Participation,
    pub player: Option<String>,
    pub computer: Option<bool>,
    pub ready: Option<bool>,
}

impl SeatStatus {
    pub fn can_resend(&self) -> bool {
        self.mail.as_ref().is_some_and(|mail| ["failed", "bounced"].contains(&&*mail.state))
    }

    pub fn is_missing(&self) -> bool {
        self.orders == OrdersState::NoOrders
            && self.standing == Participation::Playing
            && !self.computer
            && !self.covered
            && !self.vacant
    }
}

impl App {
    pub async fn roster(&self, _: &Seat, campaign: &Campaign) -> Result<Vec<RosterEntry>> {
        self.roster_of(campaign).await
    }

    pub(in crate::app) async fn roster_of(&self, campaign: &Campaign) -> Result<Vec<RosterEntry>> {
        let is_public = !campaign.options.anonymous || campaign.is_over();
        let seats = db::seats::of_campaign(&self.pool, &campaign.id).await?;
        let ready = db::orders::ready_seats(&self.pool, campaign.turn_id).await?;
        let entry = |seat: Seat| {
            let computer = seat.is_the_computer_s();
            let Seat { id, faction, name, standing, player, .. } = seat;
            Some(RosterEntry {
                faction: faction?,
                name,
                standing,
                player: player.filter(|_| is_public),
                computer: is_public.then_some(computer),
                ready: is_public.then_some(computer || ready.contains(&id)),
            })
        };
        Ok(seats.into_iter().filter_map(entry).collect())
    }

    pub async fn seat_statuses(&self, _: &Gm, campaign: &Campaign) -> Result<Vec<SeatStatus>> {
        let seats = db::seats::of_campaign(&self.pool, &campaign.id).await?;
        let (mail, misses) = (
            db::outbox::states(&self.pool, &campaign.id).await?,
            db::orders::misses(&self.pool, &campaign.id).await?,
        );
        let status = |orders: db::orders::OnFile| {
            let Seat { id, name, email, player, computer, covered, vacant, standing, .. } =
                seats.iter().find(|seat| seat.id == orders.seat)?.clone();
            let mail = mail.iter().find(|mail| mail.seat == id).cloned();
            Some(SeatStatus {
                orders: orders.state(),
                faction: orders.faction,
                held: orders.held_because,
                wanted_deadline: orders
                    .wanted_deadline
                    .filter(|&wanted| Some(wanted) > campaign.deadline),
                missed: misses.iter().find(|(seat, _)| *seat == id).map_or(0, |&(_, turns)| turns),
                mail_problem: mail.as_ref().and_then(problem),
                name,
                email,
                player,
                computer,
                covered,
                vacant,
                standing,
                mail,
            })
        };
        Ok(db::orders::on_file(&self.pool, campaign.turn_id, None)
            .await?
            .into_iter()
            .filter_map(status)
            .collect())
    }
}

fn problem(MailState { state, error, .. }: &MailState) -> Option<String> {
    let what = match state.as_str() {
        "bounced" => "Bounced",
        "failed" => "Not delivered",
        _ => "Still trying",
    };
    error.as_ref().map(|error| format!("{what}: {error}"))
}

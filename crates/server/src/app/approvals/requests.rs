//! The life of a request, apart from the GM's own decisions: filed with orders, settled by the
//! campaign's terms, handed to the engine as rulings, and closed with the turn.

use sqlx::{PgConnection, PgExecutor};
use turnpike_engine::{
    model::{Fallback, MapKind, RequestKind, RouteEnd, RouteStatus, Terms, Verdict, World},
    text::{self, Request},
    turn::Event,
};

use super::decisions::{Decider, record};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Gm,
        limits,
    },
    db::{
        self,
        campaigns::Campaign,
        requests::{Filed, Filter},
        seats::Seat,
        waterways::RouteRow,
    },
};

impl Campaign {
    pub(in crate::app) fn fallback(&self, kind: RequestKind) -> Fallback {
        match kind {
            RequestKind::Route => self.terms().routes,
            RequestKind::Bonus => self.terms().bonuses,
        }
    }

    /// Returns whether that was a change.
    pub(in crate::app) fn set_terms(
        &mut self,
        routes: Option<Fallback>,
        bonuses: Option<Fallback>,
    ) -> Result<bool> {
        if bonuses == Some(Fallback::Wait) {
            return Err(Error::invalid(
                "a river bonus is for one turn, so it can't wait for the next; choose `lapse`",
            ));
        }
        let before = self.terms();
        self.undecided_routes = routes.unwrap_or(before.routes).word().to_owned();
        self.undecided_bonuses = bonuses.unwrap_or(before.bonuses).word().to_owned();
        Ok(self.terms() != before)
    }

    /// Past its deadline, a turn on these terms runs only when no request holds it.
    pub fn awaits_decisions(&self) -> bool {
        self.is_due()
            && self.trouble.is_none()
            && [self.terms().routes, self.terms().bonuses].contains(&Fallback::Hold)
    }
}

impl App {
    /// A player's own, or for the GM everybody's.
    pub async fn requests(&self, seat: &Seat, closed_too: bool) -> Result<Vec<Filed>> {
        seat.expect_sight()?;
        let filter =
            Filter { seat: seat.faction.is_some().then_some(seat.id), closed_too, id: None };
        Ok(db::requests::list(&self.pool, &seat.campaign, filter).await?)
    }

    /// Sets what becomes of undecided requests. A kind left out stays as it is.
    pub async fn set_terms(
        &self,
        gm: &Gm,
        routes: Option<Fallback>,
        bonuses: Option<Fallback>,
    ) -> Result<Campaign> {
        self.count_against(&limits::CHANGES_A_CAMPAIGN, &gm.campaign).await?;
        let (mut transaction, mut campaign) = self.lock(gm).await?;
        campaign.expect_unclosed(campaign.turn)?;
        if campaign.set_terms(routes, bonuses)? {
            let Terms { routes, bonuses } = campaign.terms();
            let (routes, bonuses) = (
                text::if_undecided(routes, RequestKind::Route),
                text::if_undecided(bonuses, RequestKind::Bonus),
            );
            let text = format!(
                "The GM set the terms for requests. A route: {routes}. A river bonus: {bonuses}."
            );
            db::log::write(&mut *transaction, &campaign, None, db::log::SETTING, &text).await?;
            db::campaigns::update(&mut *transaction, &campaign).await?;
            // Their receipts said that these would wait, so the players are told as of any other
            // decision.
            approve_automatic(&mut transaction, &campaign, Decider::Gm).await?;
        }
        self.commit(transaction).await?;
        Ok(campaign)
    }

    /// A player's own, or for the GM everybody's.
    pub async fn routes(&self, seat: &Seat) -> Result<Vec<RouteRow>> {
        seat.expect_sight()?;
        Ok(db::waterways::routes(&self.pool, &seat.campaign, seat.faction.as_deref()).await?)
    }
}

pub(in crate::app) async fn waiting(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Filed>> {
    Ok(db::requests::list(db, campaign, Filter::default())
        .await?
        .into_iter()
        .filter(Filed::is_waiting)
        .collect())
}

/// Makes a seat's requests those of its orders on file.
pub(in crate::app) async fn file(
    db: &mut PgConnection,
    campaign: &Campaign,
    seat: i64,
    requests: &[Request],
) -> Result<()> {
    db::requests::sync(&mut *db, campaign.turn_id, seat, requests).await?;
    if requests.iter().any(|request| campaign.fallback(request.kind) == Fallback::Automatic) {
        approve_automatic(db, campaign, Decider::Terms).await?;
    }
    Ok(())
}

pub(in crate::app) async fn approve_automatic(
    db: &mut PgConnection,
    campaign: &Campaign,
    decider: Decider,
) -> Result<()> {
    for filed in waiting(&mut *db, &campaign.id).await? {
        if campaign.fallback(filed.request.kind) == Fallback::Automatic {
            record(db, campaign, &filed, Verdict::Approve, None, decider).await?;
        }
    }
    Ok(())
}

/// Applies the campaign's terms to what is still waiting when the turn runs.
pub(in crate::app) async fn settle_undecided(
    db: &mut PgConnection,
    campaign: &Campaign,
) -> Result<()> {
    for filed in waiting(&mut *db, &campaign.id).await? {
        let (verdict, note) = match (campaign.fallback(filed.request.kind), filed.request.kind) {
            (Fallback::Automatic | Fallback::Pass, _) => (Verdict::Approve, None),
            // A GM may run a held turn anyway. A route can then wait, but a bonus is for this turn
            // alone.
            (Fallback::Wait | Fallback::Hold, RequestKind::Route) => continue,
            _ => (Verdict::Reject, Some("It was not decided in time, and so it lapsed.")),
        };
        record(db, campaign, &filed, verdict, note, Decider::Deadline).await?;
    }
    Ok(())
}

/// Closes what a turn has used up, and logs the changes that factions made to their routes in it.
pub(in crate::app) async fn close_turn(
    db: &mut PgConnection,
    campaign: &Campaign,
    after: &World,
    events: &[Event],
) -> Result<()> {
    if after.setting().map.kind != MapKind::Hexes {
        return Ok(());
    }
    let keys: Vec<_> = proposals(after)
        .map(|(faction, request)| format!("{faction} {}", request.subject))
        .collect();
    db::requests::close(&mut *db, &campaign.id, campaign.turn_id, &keys).await?;
    let seats = db::seats::of_campaign(&mut *db, &campaign.id).await?;
    for event in events {
        let (route, verb) = match event {
            Event::RouteProposed { route } => (route, "proposed"),
            Event::RouteEnded { route, reason: RouteEnd::Dropped, .. } => (route, "dropped"),
            _ => continue,
        };
        if let Some(seat) =
            seats.iter().find(|seat| seat.faction.as_deref() == Some(&route.faction))
        {
            let text = format!(
                "{} {verb} the route from {} to {}.",
                seat.name, route.between[0], route.between[1]
            );
            db::log::write(&mut *db, campaign, Some(seat.id), db::log::ROUTE_CHANGE, &text).await?;
        }
    }
    Ok(())
}

/// For a turn that has just opened: rewrites the villages and routes, and files the routes that
/// still wait.
pub(in crate::app) async fn open_turn(
    db: &mut PgConnection,
    campaign: &Campaign,
    world: &World,
) -> Result<()> {
    db::waterways::rewrite(db, &campaign.id, campaign.turn_id, world.board()).await?;
    if proposals(world).next().is_none() {
        return Ok(());
    }
    file_carried_over(db, campaign, world).await
}

/// Leaves each seat that has no orders on file asking only for the routes that it proposed in
/// earlier turns.
pub(in crate::app) async fn file_carried_over(
    db: &mut PgConnection,
    campaign: &Campaign,
    world: &World,
) -> Result<()> {
    let on_file = db::orders::on_file(&mut *db, campaign.turn_id, None).await?;
    for seat in db::seats::of_campaign(&mut *db, &campaign.id).await? {
        if on_file.iter().any(|orders| orders.seat == seat.id && orders.text.is_none()) {
            file(db, campaign, seat.id, &carried_over(world, &seat)).await?;
        }
    }
    Ok(())
}

/// What a seat asks for without any orders: the routes that it proposed in earlier turns.
pub(in crate::app) fn carried_over(world: &World, seat: &Seat) -> Vec<Request> {
    proposals(world)
        .filter(|(faction, _)| seat.faction.as_deref() == Some(faction))
        .map(|(_, request)| request)
        .collect()
}

fn proposals(world: &World) -> impl Iterator<Item = (&str, Request)> {
    let proposed = world.routes().iter().filter(|route| route.status == RouteStatus::Proposed);
    proposed.map(|route| {
        (&**world.setting().factions.key(route.faction), Request::for_route(route, world.board()))
    })
}

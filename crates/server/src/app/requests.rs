//! The life of a request, apart from the GM's own decisions: filed with orders, settled by the campaign's terms,
//! handed to the engine as rulings, and closed with the turn.

use sqlx::{PgConnection, PgExecutor};
use turnpike_engine::{
    World,
    event::{Event, RouteEnd},
    map::MapKind,
    orders::{Request, RequestKind},
    rulings::{Decision, Fallback, Rulings, Verdict},
    waterways::RouteStatus,
};

use super::{
    App, Result,
    decisions::{Decider, record},
    roles::faction_id,
};
use crate::db::{
    self,
    campaigns::Campaign,
    outbox::Letter,
    requests::{Filed, Filter},
    seats::Seat,
};

/// The most requests that a reminder spells out.
const MOST_TOLD: usize = 20;

impl Campaign {
    fn fallback(&self, kind: RequestKind) -> Fallback {
        match kind {
            RequestKind::Route => self.terms().routes,
            RequestKind::Bonus => self.terms().bonuses,
        }
    }

    /// Past its deadline, a turn on these terms runs only when no request holds it.
    pub fn awaits_decisions(&self) -> bool {
        self.is_due() && self.trouble.is_none() && [self.terms().routes, self.terms().bonuses].contains(&Fallback::Hold)
    }
}

impl App {
    /// A player's own, or for the GM everybody's.
    pub async fn requests(&self, seat: &Seat, closed_too: bool) -> Result<Vec<Filed>> {
        let filter = Filter { seat: seat.faction.is_some().then_some(seat.id), closed_too, id: None };
        Ok(db::requests::list(&self.pool, &seat.campaign, filter).await?)
    }

    /// Tells one GM of waiting requests. Returns whether there was one to tell.
    pub async fn remind_a_gm(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(id) = db::requests::claim_reminder(&mut transaction).await? else { return Ok(false) };
        let (campaign, waiting) =
            (db::campaigns::find(&mut *transaction, &id).await?, waiting(&mut *transaction, &id).await?);
        if let Some(campaign) = campaign.filter(|_| !waiting.is_empty()) {
            let letter = reminder(&campaign, &waiting);
            for gm in db::seats::of_campaign(&mut *transaction, &id).await?.iter().filter(|seat| seat.faction.is_none())
            {
                if let Some(email) = &gm.email {
                    db::outbox::queue(&mut *transaction, email, Some(gm.id), &letter).await?;
                }
            }
        }
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(true)
    }
}

fn reminder(campaign: &Campaign, waiting: &[Filed]) -> Letter {
    let is_held =
        campaign.is_due() && waiting.iter().any(|filed| campaign.fallback(filed.request.kind) == Fallback::Hold);
    let (subject, when) = match waiting.len() {
        _ if is_held => ("the turn waits for your decisions".to_owned(), "The deadline has passed.".to_owned()),
        1 => ("a request waits for you".to_owned(), campaign.deadline_notice()),
        several => (format!("{several} requests wait for you"), campaign.deadline_notice()),
    };
    let entry = |filed: &Filed| {
        let fallback = campaign.fallback(filed.request.kind).if_undecided(filed.request.kind);
        format!("{}: {} ({fallback})", filed.faction_name, filed.request.summary)
    };
    let paragraphs: Vec<_> =
        waiting.iter().take(MOST_TOLD).map(entry).chain([when, "Decide them at your desk:".to_owned()]).collect();
    Letter::Notice { subject, text: paragraphs.join("\n\n") }
}

pub(super) async fn waiting(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Filed>> {
    Ok(db::requests::list(db, campaign, Filter::default()).await?.into_iter().filter(Filed::is_waiting).collect())
}

/// What has been decided so far for the open turn.
pub(super) async fn rulings(db: impl PgExecutor<'_>, campaign: &Campaign, world: &World) -> Result<Rulings> {
    let mut rulings = Rulings::default();
    rulings.terms = campaign.terms();
    // Only hex maps have rivers to follow and sides for routes.
    if world.setting().map.kind != MapKind::Hexes {
        return Ok(rulings);
    }
    for filed in db::requests::list(db, &campaign.id, Filter::default()).await? {
        let verdict = match filed.verdict.as_deref() {
            Some(Verdict::Via(_)) => Verdict::Via(filed.sides()),
            Some(verdict) => verdict.clone(),
            None => continue,
        };
        let decision = Decision { verdict, note: filed.note };
        rulings.decide(faction_id(world, &filed.faction)?, filed.request.0.subject, decision);
    }
    Ok(rulings)
}

/// Makes a seat's requests those of its orders on file.
pub(super) async fn file(db: &mut PgConnection, campaign: &Campaign, seat: i64, requests: &[Request]) -> Result<()> {
    db::requests::sync(&mut *db, campaign.turn_id, seat, requests).await?;
    if requests.iter().any(|request| campaign.fallback(request.kind) == Fallback::Automatic) {
        approve_automatic(db, campaign, Decider::Terms).await?;
    }
    Ok(())
}

pub(super) async fn approve_automatic(db: &mut PgConnection, campaign: &Campaign, decider: Decider) -> Result<()> {
    for filed in waiting(&mut *db, &campaign.id).await? {
        if campaign.fallback(filed.request.kind) == Fallback::Automatic {
            record(db, campaign, &filed, Verdict::Approve, None, decider).await?;
        }
    }
    Ok(())
}

/// Applies the campaign's terms to what is still waiting when the turn runs.
pub(super) async fn settle_undecided(db: &mut PgConnection, campaign: &Campaign) -> Result<()> {
    for filed in waiting(&mut *db, &campaign.id).await? {
        let (verdict, note) = match (campaign.fallback(filed.request.kind), filed.request.kind) {
            (Fallback::Automatic | Fallback::Pass, _) => (Verdict::Approve, None),
            // A GM may run a held turn anyway. A route can then wait, but a bonus is for this turn alone.
            (Fallback::Wait | Fallback::Hold, RequestKind::Route) => continue,
            _ => (Verdict::Reject, Some("It was not decided in time, and so it lapsed.")),
        };
        record(db, campaign, &filed, verdict, note, Decider::Deadline).await?;
    }
    Ok(())
}

/// Closes what a turn has used up, and logs the changes that factions made to their routes in it.
pub(super) async fn close_turn(
    db: &mut PgConnection,
    campaign: &Campaign,
    after: &World,
    events: &[Event],
) -> Result<()> {
    if after.setting().map.kind != MapKind::Hexes {
        return Ok(());
    }
    let keys: Vec<_> = proposals(after).map(|(faction, request)| format!("{faction} {}", request.subject)).collect();
    db::requests::close(&mut *db, &campaign.id, campaign.turn_id, &keys).await?;
    let seats = db::seats::of_campaign(&mut *db, &campaign.id).await?;
    for event in events {
        let (route, verb) = match event {
            Event::RouteProposed { route } => (route, "proposed"),
            Event::RouteEnded { route, reason: RouteEnd::Dropped, .. } => (route, "dropped"),
            _ => continue,
        };
        if let Some(seat) = seats.iter().find(|seat| seat.faction.as_deref() == Some(&route.faction)) {
            let text = format!("{} {verb} the route from {} to {}.", seat.name, route.between[0], route.between[1]);
            db::log::write(&mut *db, campaign, Some(seat.id), db::log::ROUTE_CHANGE, &text).await?;
        }
    }
    Ok(())
}

/// For a turn that has just opened: rewrites the villages and routes, and files the routes that still wait.
pub(super) async fn open_turn(db: &mut PgConnection, campaign: &Campaign, world: &World) -> Result<()> {
    if world.setting().map.kind != MapKind::Hexes {
        return Ok(());
    }
    db::waterways::rewrite(db, &campaign.id, campaign.turn_id).await?;
    let proposals: Vec<_> = proposals(world).collect();
    if proposals.is_empty() {
        return Ok(());
    }
    for seat in db::seats::of_campaign(&mut *db, &campaign.id).await? {
        let own = proposals.iter().filter(|(faction, _)| seat.faction.as_deref() == Some(faction));
        file(db, campaign, seat.id, &own.map(|(_, request)| request.clone()).collect::<Vec<_>>()).await?;
    }
    Ok(())
}

fn proposals(world: &World) -> impl Iterator<Item = (&str, Request)> {
    let proposed = world.routes().iter().filter(|route| route.status == RouteStatus::Proposed);
    proposed
        .map(|route| (&**world.setting().factions.key(route.faction), Request::for_route(route, None, world.board())))
}

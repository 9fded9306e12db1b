//! What anybody may see of a public campaign.

use std::{net::IpAddr, ops::Deref, sync::Arc};

use turnpike_engine::{report::Phase, text::Report, view::View};

use crate::{
    app::{
        App,
        campaigns::RosterEntry,
        error::{Error, Result},
        gates::Gate,
        limits,
        seat_view::SeatView,
    },
    db::{self, campaigns::Campaign, turns::Fortune},
};

const MOST_LISTED: i64 = 50;

/// Somebody who looks at a campaign whose GM has made it public.
pub struct Spectator(Campaign);

pub struct Listing {
    pub campaign: Campaign,
    /// The names of the factions that can be asked for.
    pub free_seats: Vec<String>,
    /// The joining link, while there are any.
    pub join_url: Option<String>,
}

impl Deref for Spectator {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.0
    }
}

impl App {
    /// A private campaign is answered for as one that doesn't exist.
    pub async fn spectator(&self, id: &str, client: IpAddr) -> Result<Spectator> {
        self.count_against(&limits::LOOKS_A_SPECTATOR, client).await?;
        let found = db::campaigns::find(&self.pool, &id.replace('\0', "?")).await?;
        let public = found.filter(|campaign| campaign.options.public && campaign.goes_at.is_none());
        public
            .map(Spectator)
            .ok_or_else(|| Error::NotFound("No public campaign has that name.".to_owned()))
    }

    /// Those with a free seat first, and those that are over last.
    pub async fn public_campaigns(&self, client: IpAddr) -> Result<Vec<Listing>> {
        self.count_against(&limits::LISTS_A_CLIENT, client).await?;
        let ids = db::campaigns::public(&self.pool, MOST_LISTED).await?;
        self.listings(db::campaigns::list(&self.pool, Some(&ids)).await?).await
    }

    pub async fn listing(&self, spectator: &Spectator) -> Result<Listing> {
        self.listings(vec![spectator.0.clone()]).await?.pop().ok_or_else(Error::no_campaign)
    }

    async fn listings(&self, campaigns: Vec<Campaign>) -> Result<Vec<Listing>> {
        let ids =
            Vec::from_iter(campaigns.iter().filter(|one| !one.is_over()).map(|one| one.id.clone()));
        let mut offers = db::joinings::offers(&self.pool, &ids).await?;
        let listing = |campaign: Campaign| {
            let (token, free_seats) = offers.remove(&campaign.id).unzip();
            let join_url = token.map(|token| format!("{}/join/{token}", self.public_url));
            Listing { campaign, free_seats: free_seats.unwrap_or_default(), join_url }
        };
        let mut listings = Vec::from_iter(campaigns.into_iter().map(listing));
        listings.sort_by_key(|listing| listing.join_url.is_none());
        Ok(listings)
    }

    pub async fn public_roster(&self, spectator: &Spectator) -> Result<Vec<RosterEntry>> {
        self.roster_of(spectator).await
    }

    /// All that happened in a turn, once the campaign is over. No message or despatch is in it.
    pub async fn public_report(&self, spectator: &Spectator, turn: i32) -> Result<Report> {
        if !spectator.is_over() {
            return Err(Error::Conflict(
                "The turns can be watched once the campaign is over.".to_owned(),
            ));
        }
        let json = db::turns::report(&self.pool, &spectator.id, turn, None).await?;
        let json =
            json.ok_or_else(|| Error::NotFound(format!("There is no report of turn {turn}.")))?;
        self.heavy_for_spectator(move || Ok(serde_json::from_str(&json)?)).await
    }

    pub async fn public_fortunes(&self, spectator: &Spectator) -> Result<Vec<Fortune>> {
        if !spectator.is_over() {
            return Ok(Vec::new());
        }
        Ok(db::turns::fortunes(&self.pool, &spectator.id, None).await?)
    }

    /// Runs `look` on the open turn as every faction knows it, or on a step of a past one with the
    /// fog lifted. `None` if the factions know no map in common.
    pub async fn watch<T: Send + 'static>(
        &self,
        spectator: &Spectator,
        step: Option<(i32, Phase)>,
        look: impl FnOnce(&SeatView, Option<&Report>) -> Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (position, told) = match step {
            Some((turn, phase)) => {
                let report = Arc::new(self.public_report(spectator, turn).await?);
                let position = db::turns::find(
                    &self.pool,
                    &spectator.id,
                    turn + i32::from(phase == Phase::End),
                );
                (position.await?.ok_or_else(Error::no_campaign)?, Some((phase, report)))
            }
            None => (spectator.position(), None),
        };
        let queue = self.gates.pass(Gate::Spectators).await?;
        let world = self.world(&self.pool, position).await?;
        drop(queue);
        let frame =
            self.frame(spectator, told.clone().filter(|(phase, _)| *phase != Phase::End)).await?;
        self.heavy_for_spectator(move || {
            let view =
                if told.is_some() { Some(View::of_gm(&world)) } else { View::of_spectator(&world) };
            let report = told.as_ref().map(|(_, report)| &**report);
            view.map(|view| frame.lend(view, &world, |seen| look(seen, report))).transpose()
        })
        .await
    }
}

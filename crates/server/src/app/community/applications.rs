//! A stranger's side of joining: seeing what is free, asking for it, and proving their address.
//!
//! Asking reserves nothing, or anybody with the link could keep every seat taken.

use std::net::IpAddr;

use serde::Deserialize;
use sqlx::PgConnection;
use utoipa::ToSchema;

use super::joining::{expect_a_chance, no_longer_free};
use crate::{
    app::{
        App,
        campaigns::named,
        error::{Error, Result},
        identity::{Bearer, Host, address, player_name},
        limits,
        notices::{Audience, News, notify},
    },
    db::{self, applications::Application, campaigns::Campaign, letter::Letter, seats::Seat},
};

const MOST_WAITING: usize = 200;

/// What the joining link shows.
pub struct Offer {
    pub campaign: Campaign,
    pub seats: Vec<Seat>,
    pub is_vetted: bool,
    /// The visitor's own, if it waits for the GM.
    pub waiting: Option<Application>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeatWish {
    pub faction: String,
    pub email: String,
    /// The name that other players see.
    #[serde(default)]
    pub player: String,
}

pub enum Applied {
    /// A link to prove the address is on its way.
    Mailed,
    Waiting,
    Seated(i64),
}

impl App {
    pub async fn offer(&self, token: &str, bearer: &Bearer, client: IpAddr) -> Result<Offer> {
        self.count_against(&limits::LOOKS_A_SPECTATOR, client).await?;
        let ended =
            || Error::NotFound("That joining link has ended. Ask the GM for another.".to_owned());
        let joining = db::joinings::by_token(&self.pool, &token.replace('\0', "?"))
            .await?
            .ok_or_else(ended)?;
        let campaign = self.campaign(&joining.campaign).await?;
        if campaign.is_over() || campaign.goes_at.is_some() {
            return Err(ended());
        }
        let mut seats = db::seats::of_campaign(&self.pool, &campaign.id).await?;
        seats.retain(Seat::is_on_offer);
        let waiting = db::applications::waiting(&self.pool, &campaign.id).await?;
        let waiting = waiting.into_iter().find(|one| bearer.email.as_ref() == Some(&one.email));
        Ok(Offer { campaign, seats, is_vetted: joining.vetted, waiting })
    }

    /// Somebody who is signed in by that address has nothing to prove.
    pub async fn apply(
        &self,
        token: &str,
        bearer: &Bearer,
        client: IpAddr,
        wish: SeatWish,
    ) -> Result<Applied> {
        let email = address(&wish.email).map_err(|error| error.in_field("email"))?;
        let campaign = self.offer(token, bearer, client).await?.campaign;
        let seat = named(db::seats::of_campaign(&self.pool, &campaign.id).await?, &wish.faction)?;
        if !seat.is_on_offer() {
            return Err(no_longer_free(&seat));
        }
        let is_proved = bearer.email.as_ref() == Some(&email);
        self.count_against(&limits::APPLICATIONS_A_CLIENT, client).await?;
        if is_proved {
            self.count_against(&limits::APPLICATIONS_AN_ADDRESS, &email).await?;
        } else {
            self.count_against(&limits::PROOFS_A_CLIENT, client).await?;
            self.count_against(&limits::PROOFS_AN_ADDRESS, mailbox_of(&email)).await?;
            self.count_against(&limits::PROOFS_A_CAMPAIGN, &campaign.id).await?;
            self.count_against(&limits::PROOFS_A_SERVER, "").await?;
        }
        let (mut transaction, campaign) =
            self.lock_for_host(Host::operator(), &campaign.id).await?;
        let player = player_name(&wish.player);
        let id =
            db::applications::insert(&mut *transaction, seat.id, &email, player.as_deref()).await?;
        let applied = if is_proved {
            self.consider(&mut transaction, campaign, id).await?
        } else {
            notify(&mut transaction, Letter::Application { id }, Audience::Address(&email)).await?;
            Applied::Mailed
        };
        self.commit(transaction).await.map(|()| applied)
    }

    /// Returns the page to go on to. Whoever comes too late is still signed in, and can choose
    /// again with no second letter.
    pub(in crate::app) async fn confirm_application(
        &self,
        db: &mut PgConnection,
        campaign: Campaign,
        id: i64,
    ) -> Result<Option<String>> {
        let joining = db::joinings::of_campaign(&mut *db, &campaign.id).await?;
        let offer = |query| joining.map(|joining| format!("/join/{}{query}", joining.token));
        match self.consider(db, campaign, id).await {
            Ok(Applied::Seated(seat)) => Ok(Some(format!("/seats/{seat}"))),
            Ok(Applied::Mailed | Applied::Waiting) => Ok(offer("")),
            Err(Error::Conflict(_) | Error::NotFound(_)) => Ok(offer("?late=true")),
            Err(error) => Err(error),
        }
    }

    /// For one whose address is proved. It changes nothing before it refuses.
    async fn consider(
        &self,
        db: &mut PgConnection,
        campaign: Campaign,
        id: i64,
    ) -> Result<Applied> {
        let application =
            db::applications::find(&mut *db, id).await?.ok_or_else(Error::no_campaign)?;
        let joining = db::joinings::of_campaign(&mut *db, &campaign.id)
            .await?
            .ok_or_else(Error::no_campaign)?;
        let seat = db::seats::get(&mut *db, application.seat).await?;
        expect_a_chance(db, &campaign, &seat, &application.email).await?;
        if db::applications::waiting(&mut *db, &campaign.id).await?.len() >= MOST_WAITING {
            return Err(Error::Conflict(
                "Too many people wait for this GM already. Try again later.".to_owned(),
            ));
        }
        db::applications::mark_proved(&mut *db, &application).await?;
        if !joining.vetted {
            return self.admit(db, campaign, &application).await.map(|()| Applied::Seated(seat.id));
        }
        let text = format!(
            "Somebody asks to play {}. Let them in, or turn them down, at your desk:",
            seat.name
        );
        notify(db, News::lasting("somebody asks to join", text), Audience::Gms(&campaign)).await?;
        Ok(Applied::Waiting)
    }
}

/// `name+anything@` reaches `name@`, so it must not get round that address's limit.
fn mailbox_of(email: &str) -> String {
    let (name, domain) = email.rsplit_once('@').unwrap_or_default();
    format!("{}@{domain}", name.split('+').next().unwrap_or_default())
}

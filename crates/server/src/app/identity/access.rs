//! Signing in: links and sessions.
//!
//! A link that the GM can copy grants one seat. Only a link sent to an address signs that person
//! in.

use std::net::IpAddr;

use chrono::TimeDelta;
use sqlx::{PgConnection, PgExecutor};

use super::{
    people::address,
    roles::{Bearer, Host},
};
use crate::{
    app::{
        App,
        campaigns::{move_to_new_address, sit_down},
        error::Result,
        limits,
        notices::{Audience, notify},
    },
    db::{
        self,
        applications::Application,
        grants::{Grant, LINK, SESSION},
        letter::Letter,
        seats::Seat,
    },
    token::{Hash, secret},
};

pub const SIGN_IN_LIFE: TimeDelta = TimeDelta::hours(1);
pub const INVITATION_LIFE: TimeDelta = TimeDelta::days(7);
/// Counted from the last visit.
const SESSION_LIFE: TimeDelta = TimeDelta::days(90);

pub struct SignedIn {
    /// The browser's new one.
    pub session: String,
    /// Where the link leads.
    pub page: String,
}

/// What using a link does to a seat, besides signing in.
enum Errand {
    SitDown,
    /// A GM's seat goes to a new address.
    Move,
    /// An application's address is proved.
    Join(i64),
}

impl App {
    pub async fn bearer_of_session(&self, token: &str) -> Result<Bearer> {
        let hash = Hash::of(token);
        db::grants::renew_session(&self.pool, &hash, SESSION_LIFE).await?;
        self.bearer(&hash, SESSION).await
    }

    /// Mails a link if the address has a seat, or is an organiser's. The answer is the same if not,
    /// so it tells nobody who plays here.
    pub async fn request_sign_in(&self, typed: &str, client: IpAddr) -> Result<()> {
        let email = address(typed)?;
        self.count_against(&limits::SIGN_INS_A_CLIENT, client).await?;
        self.count_against(&limits::SIGN_INS_AN_ADDRESS, &email).await?;
        let has_a_seat = !db::seats::of_person(&self.pool, &email).await?.is_empty();
        if has_a_seat || db::organisers::find(&self.pool, &email).await?.is_some() {
            notify(&mut *self.pool.acquire().await?, Letter::SignIn, Audience::Address(&email))
                .await?;
            self.mail_queued.notify_waiters();
        }
        Ok(())
    }

    /// What a link would grant. It is not used up, since mail scanners follow links.
    pub async fn inspect_link(&self, token: &str, client: IpAddr) -> Result<Bearer> {
        self.count_against(&limits::LINKS_A_CLIENT, client).await?;
        self.bearer(&Hash::of(token), LINK).await
    }

    /// Uses a link up. `None` if it is spent or has expired.
    pub async fn redeem_link(
        &self,
        token: &str,
        session: Option<&str>,
        client: IpAddr,
    ) -> Result<Option<SignedIn>> {
        self.count_against(&limits::LINKS_A_CLIENT, client).await?;
        let hash = Hash::of(token);
        let errand = self.errand_of(&hash).await?;
        let (mut transaction, campaign) = match &errand {
            Some((seat, _)) => {
                let campaign = db::seats::get(&self.pool, *seat).await?.campaign;
                let (transaction, campaign) =
                    self.lock_for_host(Host::operator(), &campaign).await?;
                (transaction, Some(campaign))
            }
            None => (self.begin_in_queue(&format!("the link {token}")).await?, None),
        };
        db::seats::lock_granted(&mut *transaction, [Some(token), session]).await?;
        let Some(grant) = db::grants::take(&mut *transaction, &hash, LINK).await?.pop() else {
            return Ok(None);
        };
        let mut page = grant.seat.map(|seat| format!("/seats/{seat}"));
        let mut answered = None;
        if let Some(((seat, errand), campaign)) = errand.zip(campaign) {
            let db = &mut *transaction;
            match errand {
                Errand::SitDown => sit_down(db, &campaign, seat).await?,
                Errand::Move => {
                    move_to_new_address(
                        db,
                        &campaign,
                        seat,
                        grant.email.as_deref().unwrap_or_default(),
                    )
                    .await?
                }
                Errand::Join(application) => {
                    answered = Some(campaign.id.clone());
                    page = self.confirm_application(db, campaign, application).await?;
                }
            }
        }
        let session = widen(&mut transaction, session, grant.clone()).await?;
        self.commit(transaction).await?;
        if let Some(campaign) = answered {
            self.refund(&limits::PROOFS_A_CAMPAIGN, campaign).await?;
            self.refund(&limits::PROOFS_A_SERVER, "").await?;
        }
        // A person with one seat has no use for a list.
        let bearer = self.bearer_of_session(&session).await?;
        let only_seat = match &bearer.seats[..] {
            [seat] if grant.email.is_some() && bearer.organiser.is_none() => {
                Some(format!("/seats/{}", seat.id))
            }
            _ => None,
        };
        Ok(Some(SignedIn { session, page: page.or(only_seat).unwrap_or("/".to_owned()) }))
    }

    /// With the seat that it is about.
    async fn errand_of(&self, link: &Hash) -> Result<Option<(i64, Errand)>> {
        let grant = db::grants::of_token(&self.pool, link, LINK).await?.pop();
        let sitting = grant.and_then(|grant| Some((grant.seat?, Errand::SitDown)));
        let moving = db::address_changes::seat_of_link(&self.pool, link)
            .await?
            .map(|seat| (seat, Errand::Move));
        let joining = db::applications::by_link(&self.pool, link).await?;
        Ok(sitting.or(moving).or(joining.map(|one| (one.seat, Errand::Join(one.id)))))
    }

    /// For a session that has just proved its right to the seat, so it needs no new token. One
    /// would sign its browser out if the answer were lost.
    pub async fn take_seat(&self, session: Option<&str>, seat: &Seat) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        db::seats::lock_granted(&mut *transaction, [None, session]).await?;
        let (token, grant) = (Hash::of(session.unwrap_or_default()), Grant::seat(seat.id));
        let held = db::grants::of_token(&mut *transaction, &token, SESSION).await?;
        if !held.is_empty() && !held.contains(&grant) {
            db::grants::insert(&mut *transaction, &token, SESSION, &grant, Some(SESSION_LIFE))
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn sign_out(&self, session: &str) -> Result<()> {
        db::grants::take(&self.pool, &Hash::of(session), SESSION).await?;
        Ok(())
    }

    pub async fn host_link(&self) -> Result<String> {
        self.link(&self.pool, &Grant::host(), INVITATION_LIFE).await
    }

    pub async fn seat_link(&self, seat: &Seat) -> Result<String> {
        self.link(&self.pool, &Grant::seat(seat.id), INVITATION_LIFE).await
    }

    /// Only ever for a message to that address.
    pub async fn personal_link(&self, email: &str, life: TimeDelta) -> Result<String> {
        self.link(&self.pool, &Grant::person(email), life).await
    }

    /// The same, and using it moves a GM's seat to the address. `None` if the GM has since thought
    /// again.
    pub(in crate::app) async fn link_for_new_address(
        &self,
        seat: i64,
        email: &str,
    ) -> Result<Option<String>> {
        let link = self.personal_link(email, INVITATION_LIFE).await?;
        let token = token_in(&link);
        Ok(db::address_changes::set_link(&self.pool, seat, email, &token).await?.then_some(link))
    }

    /// The same, and using it proves an application's address. `None` if that has been dropped.
    pub(in crate::app) async fn link_for_application(
        &self,
        id: i64,
    ) -> Result<Option<(Application, String)>> {
        let Some(application) = db::applications::find(&self.pool, id).await? else {
            return Ok(None);
        };
        let link = self.personal_link(&application.email, INVITATION_LIFE).await?;
        db::applications::set_link(&self.pool, id, &token_in(&link)).await?;
        Ok(Some((application, link)))
    }

    pub(in crate::app) async fn link(
        &self,
        db: impl PgExecutor<'_>,
        grant: &Grant,
        life: TimeDelta,
    ) -> Result<String> {
        let token = secret()?;
        db::grants::insert(db, &Hash::of(&token), LINK, grant, Some(life)).await?;
        Ok(format!("{}/links/{token}", self.public_url))
    }

    async fn bearer(&self, token: &Hash, kind: &str) -> Result<Bearer> {
        let grants = db::grants::of_token(&self.pool, token, kind).await?;
        let email = grants.iter().find_map(|grant| grant.email.clone());
        let organiser = match &email {
            Some(email) => db::organisers::find(&self.pool, email).await?.map(|quota| quota.email),
            None => None,
        };
        Ok(Bearer {
            host: grants.iter().any(|grant| grant.host),
            organiser,
            email,
            seats: db::seats::granted(&self.pool, token, kind).await?,
        })
    }
}

fn token_in(link: &str) -> Hash {
    Hash::of(link.rsplit('/').next().unwrap_or_default())
}

/// Moves a session's grants to a new token with one more. A cookie that somebody planted thus gains
/// nothing.
async fn widen(db: &mut PgConnection, session: Option<&str>, grant: Grant) -> Result<String> {
    let mut grants = match session {
        Some(old) => db::grants::take(&mut *db, &Hash::of(old), SESSION).await?,
        None => Vec::new(),
    };
    // A browser is one person at a time.
    grants.retain(|held| *held != grant && !(held.email.is_some() && grant.email.is_some()));
    grants.push(grant);
    let session = secret()?;
    for grant in &grants {
        db::grants::insert(&mut *db, &Hash::of(&session), SESSION, grant, Some(SESSION_LIFE))
            .await?;
    }
    Ok(session)
}

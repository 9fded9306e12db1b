//! The people whom the host lets make campaigns and worlds of their own.

use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::{Host, Organiser, address},
        limits,
        notices::{Audience, notify},
    },
    db::{self, grants::Grant, letter::Letter, organisers::Quota},
    token::{Hash, secret},
};

impl App {
    pub async fn organisers(&self, _: Host) -> Result<Vec<Quota>> {
        Ok(db::organisers::list(&self.pool, None).await?)
    }

    /// Invites somebody, or changes their quotas. One that is left out stays as it is.
    pub async fn set_organiser(
        &self,
        _: Host,
        typed: &str,
        campaigns: Option<u16>,
        worlds: Option<u16>,
    ) -> Result<()> {
        let email = address(typed)?;
        let mut transaction = self.begin_in_queue("new campaigns").await?;
        let before = db::organisers::find(&mut *transaction, &email).await?;
        let (had_campaigns, had_worlds) = match before {
            Some(quota) => (quota.most_campaigns, quota.most_worlds),
            None => {
                notify(&mut transaction, Letter::Organiser, Audience::Address(&email)).await?;
                (Quota::USUAL_CAMPAIGNS, Quota::USUAL_WORLDS)
            }
        };
        let (campaigns, worlds) =
            (campaigns.map_or(had_campaigns, i32::from), worlds.map_or(had_worlds, i32::from));
        db::organisers::save(&mut *transaction, &email, campaigns, worlds).await?;
        self.commit(transaction).await
    }

    /// Their campaigns go on, and they stay the GM of them.
    pub async fn remove_organiser(&self, _: Host, typed: &str) -> Result<()> {
        if db::organisers::delete(&self.pool, &address(typed)?).await? {
            Ok(())
        } else {
            Err(Error::NotFound("No organiser has that address.".to_owned()))
        }
    }

    /// `None` for the host.
    pub async fn quota(&self, organiser: &Organiser) -> Result<Option<Quota>> {
        let Some(email) = &organiser.email else { return Ok(None) };
        Ok(Some(db::organisers::find(&self.pool, email).await?.ok_or(Error::Unauthenticated)?))
    }

    /// Their earlier token stops working.
    pub async fn renew_organiser_token(&self, organiser: &Organiser) -> Result<String> {
        let is_the_host =
            || Error::Conflict("The host's token is the setting `host_token`.".to_owned());
        let email = organiser.email.as_deref().ok_or_else(is_the_host)?;
        self.count_against(&limits::ORDERS_A_SEAT, email).await?;
        let (grant, kind, token) = (Grant::person(email), db::grants::ORGANISER, secret()?);
        let mut transaction = self.pool.begin().await?;
        db::organisers::lock(&mut transaction, email).await?.ok_or(Error::Unauthenticated)?;
        db::grants::revoke(&mut *transaction, kind, &grant).await?;
        db::grants::insert(&mut *transaction, &Hash::of(&token), kind, &grant, None).await?;
        transaction.commit().await?;
        Ok(token)
    }
}

impl Quota {
    pub const USUAL_CAMPAIGNS: i32 = 10;
    pub const USUAL_WORLDS: i32 = 20;

    pub(in crate::app) fn expect_room_for_a_campaign(&self) -> Result<()> {
        if self.campaigns < self.most_campaigns.into() {
            return Ok(());
        }
        Err(Error::Conflict(format!(
            "The host allows {} to keep {} campaigns. Delete one, or ask the host for more.",
            self.email, self.most_campaigns
        )))
    }
}

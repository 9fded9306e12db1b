//! Commands that work beside a running server. They never start or stop its database.

use std::fs::File;

use anyhow::{Context, Result};

use crate::{
    app::{App, Host, Packing},
    database::configured,
    db,
    settings::Settings,
};

pub struct Site(App);

impl Site {
    pub async fn connect(settings: &Settings) -> Result<Self> {
        let options = match configured(settings)? {
            Some(options) => options,
            None => turnpike_postgres::connect_options(&settings.data_dir())?,
        };
        let pool = db::connect(&options).await?;
        let last_served = db::site::public_url(&pool)
            .await
            .context("this database has not been served yet; run `turnpike serve`")?;
        Ok(Self(App::new(pool, settings.public_url()?.unwrap_or(last_served), settings)?))
    }

    /// A fresh sign-in link for the host, after ending all of the host's others and their sessions
    /// if asked to.
    pub async fn host_link(&self, sign_out: bool) -> Result<String> {
        if sign_out {
            db::grants::revoke_host(&self.0.pool).await?;
        }
        Ok(self.0.host_link().await?)
    }

    /// Only stores it. The server reads it.
    pub async fn receive_mail(&self, raw: &[u8]) -> Result<()> {
        Ok(self.0.store_mail(raw).await?)
    }

    pub async fn export(&self, campaign: &str, packing: Packing) -> Result<File> {
        let known = db::campaigns::list(&self.0.pool, None).await?;
        let no_such = || {
            turnpike_engine::words::unknown("campaign", campaign, known.iter().map(|one| &*one.id))
        };
        known.iter().find(|one| one.id == campaign).with_context(no_such)?;
        Ok(self.0.export_for_host(Host::operator(), campaign, packing).await?)
    }

    /// Returns the campaign's name, and a link to its GM's desk.
    pub async fn import(&self, archive: File) -> Result<(String, String)> {
        let campaign = self.0.import(Host::operator(), archive).await?;
        let gm = self.0.gm_seat(Host::operator(), &campaign.id).await?;
        Ok((campaign.name, self.0.seat_link(&gm).await?))
    }

    /// Returns how many seats had the address.
    pub async fn erase(&self, address: &str) -> Result<u64> {
        Ok(self.0.erase_address(Host::operator(), address).await?)
    }
}

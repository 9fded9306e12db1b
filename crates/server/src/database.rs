//! Where the database is, and keeping a private one running.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use sqlx::postgres::PgConnectOptions;
use tokio_util::sync::CancellationToken;
use turnpike_postgres::Cluster;

use crate::settings::Settings;

const GLANCE: Duration = Duration::from_millis(500);
const AFTER_FAILURE: Duration = Duration::from_secs(5);

/// The host's own Postgres, or a private one that lasts as long as this value.
pub struct Database {
    pub(crate) options: PgConnectOptions,
    private: Option<(Cluster, PathBuf)>,
}

impl Database {
    pub async fn start(settings: &Settings) -> Result<Self> {
        if let Some(options) = configured(settings)? {
            return Ok(options.into());
        }
        let cluster = Cluster::start(&settings.data_dir()).await?;
        tracing::info!("started a private Postgres in {}", settings.data_dir().display());
        Ok(Self {
            options: cluster.connect_options(),
            private: Some((cluster, settings.data_dir())),
        })
    }

    /// For a command that works beside a running server, or without one.
    pub(crate) async fn join_or_start(settings: &Settings) -> Result<Self> {
        match turnpike_postgres::connect_options(&settings.data_dir()) {
            Ok(options) if settings.database_url.is_none() => Ok(options.into()),
            _ => Self::start(settings).await,
        }
    }

    pub(crate) async fn stop(self) -> Result<()> {
        let Some((cluster, _)) = self.private else { return Ok(()) };
        Ok(cluster.stop().await?)
    }

    /// Starts a private Postgres again whenever it dies, and stops it when told to.
    pub(crate) async fn keep_running(self, stop: &CancellationToken) -> Result<()> {
        let Some((cluster, data_dir)) = self.private else { return Ok(()) };
        let mut cluster = Some(cluster);
        while stop.run_until_cancelled(tokio::time::sleep(GLANCE)).await.is_some() {
            if cluster.as_mut().is_some_and(Cluster::is_running) {
                continue;
            }
            // The old one has the folder's lock until it is dropped.
            drop(cluster.take());
            tracing::error!("the private Postgres has stopped, and is being started again");
            match stop.run_until_cancelled(Cluster::start(&data_dir)).await.transpose() {
                Ok(started) => cluster = started,
                Err(error) => {
                    tracing::error!("{error}");
                    stop.run_until_cancelled(tokio::time::sleep(AFTER_FAILURE)).await;
                }
            }
        }
        if let Some(cluster) = cluster {
            cluster.stop().await?;
        }
        Ok(())
    }
}

impl From<PgConnectOptions> for Database {
    fn from(options: PgConnectOptions) -> Self {
        Self { options, private: None }
    }
}

pub(crate) fn configured(settings: &Settings) -> Result<Option<PgConnectOptions>> {
    let Some(url) = &settings.database_url else { return Ok(None) };
    let options: PgConnectOptions = url
        .parse()
        .context("DATABASE_URL should be like postgres://USER:PASSWORD@HOST/DATABASE")?;
    // sqlx takes one file, under any of these names.
    let has_its_own =
        ["sslrootcert=", "ssl-root-cert=", "ssl-ca="].iter().any(|key| url.contains(key))
            || std::env::var_os("PGSSLROOTCERT").is_some();
    Ok(Some(match &settings.certificate {
        Some(path) if !has_its_own => options.ssl_root_cert(path),
        _ => options,
    }))
}

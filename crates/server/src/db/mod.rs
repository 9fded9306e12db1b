//! All the SQL, a module for each table. After changing a query, run `scripts/prepare-queries`.

pub mod address_changes;
pub mod applications;
pub mod archive;
pub mod backup;
pub mod campaigns;
pub mod closings;
pub mod delivery;
pub mod edits;
pub mod form_results;
pub mod grants;
pub mod hooks;
pub mod inbox;
pub mod joinings;
pub mod letter;
pub mod log;
pub mod mailbox;
pub mod messages;
pub mod orders;
pub mod organisers;
pub mod outbox;
pub mod people;
pub mod pictures;
pub mod requests;
pub mod review;
pub mod rollback;
pub mod seats;
pub mod site;
pub mod steps;
pub mod submissions;
pub mod tallies;
pub mod turns;
pub mod votes;
pub mod waterways;
pub mod worlds;

use std::time::Duration;

use anyhow::Context;
use futures_util::TryFutureExt;
use sqlx::{
    Connection, Executor, PgConnection, PgPool,
    migrate::{MigrateError, Migrator},
    postgres::{PgConnectOptions, PgPoolOptions},
};

static MIGRATOR: Migrator = sqlx::migrate!("../../migrations");

const FRESH: Duration = Duration::from_millis(100);

/// LZ4 packs a report several times faster than the default does, but not every Postgres has it.
const USE_LZ4: &str = "select set_config(name, 'lz4', false) from pg_settings
    where name = 'default_toast_compression' and 'lz4' = any(enumvals)";

pub async fn connect(options: &PgConnectOptions) -> anyhow::Result<PgPool> {
    // A pool would retry in silence and then report only a timeout, so the cause comes from a
    // connection of its own.
    let unreachable =
        || format!("can't connect to Postgres at {}:{}", options.get_host(), options.get_port());
    let attempt =
        tokio::time::timeout(Duration::from_secs(15), PgConnection::connect_with(options)).await;
    attempt.with_context(unreachable)?.with_context(unreachable)?.close().await?;
    Ok(PgPoolOptions::new()
        .max_connections(16)
        .after_connect(|connection, _| Box::pin(connection.execute(USE_LZ4).map_ok(drop)))
        // A connection that was in use a moment ago needs no ping, which would double the trips of
        // a busy server.
        .test_before_acquire(false)
        .before_acquire(|connection, state| {
            Box::pin(async move {
                if state.idle_for > FRESH {
                    connection.ping().await.map(|()| true)
                } else {
                    Ok(true)
                }
            })
        })
        .acquire_timeout(Duration::from_secs(10))
        .connect_lazy_with(options.clone()))
}

pub async fn migrate(pool: &PgPool) -> anyhow::Result<()> {
    match MIGRATOR.run(pool).await {
        Err(MigrateError::VersionMissing(_)) => {
            anyhow::bail!("a newer Turnpike has used this database; run that release")
        }
        done => done.context("can't bring the database up to date"),
    }
}

/// From now on, a transaction that has yet to read sees no change that others make.
pub async fn freeze(db: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::raw_sql("set transaction isolation level repeatable read, read only; select 1")
        .execute(db)
        .await
        .map(drop)
}

pub async fn ping(pool: &PgPool) -> sqlx::Result<()> {
    pool.acquire().await?.ping().await
}

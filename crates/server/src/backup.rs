//! The whole server as one file: a zip of each table's rows, with a list of them.
//!
//! It needs no `pg_dump`, and so moves between versions of Postgres. These run as commands of their
//! own, so they can wait for the disk.

use std::{
    fs::File,
    io::{Read, Write},
};

use anyhow::{Context, Result, ensure};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgPool};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{database::Database, db, settings::Settings};

const CONTENTS: &str = "turnpike-backup.json";
const LARGEST_CONTENTS: u64 = 1 << 20;
const CHUNK: usize = 64 << 10;

/// Stored, so no key is ever renamed.
#[derive(Serialize, Deserialize)]
struct Contents {
    release: String,
    /// The last migration that the database had.
    schema: i64,
    tables: Vec<db::backup::Table>,
}

/// Of one moment, even beside a running server.
pub async fn back_up(settings: &Settings, file: &File) -> Result<()> {
    let database = Database::join_or_start(settings).await?;
    let pool = db::connect(&database.options).await?;
    let written = write(&pool, file).await;
    pool.close().await;
    written.and(database.stop().await)
}

/// Into a database that has no tables. All of it or none.
pub async fn restore(settings: &Settings, file: File) -> Result<()> {
    let no_backup = "this is no backup that `turnpike backup` wrote";
    let mut zip = ZipArchive::new(file).context(no_backup)?;
    let contents = zip.by_name(CONTENTS).context(no_backup)?.take(LARGEST_CONTENTS);
    let contents: Contents = serde_json::from_reader(contents).context(no_backup)?;
    ensure!(
        db::backup::knows(contents.schema),
        "Turnpike {} made this backup; restore it with that release",
        contents.release
    );
    let database = Database::join_or_start(settings).await?;
    let pool = db::connect(&database.options).await?;
    let read = read(&pool, &contents, &mut zip).await;
    pool.close().await;
    read.and(database.stop().await)
}

async fn write(pool: &PgPool, file: &File) -> Result<()> {
    let mut transaction = pool.begin().await?;
    db::freeze(&mut transaction).await?;
    let contents = Contents {
        release: env!("CARGO_PKG_VERSION").to_owned(),
        schema: db::backup::version(&mut transaction)
            .await
            .context("this database has never been served")?,
        tables: db::backup::tables(&mut transaction).await?,
    };
    let (mut zip, options) = (ZipWriter::new(file), SimpleFileOptions::default().large_file(true));
    zip.start_file(CONTENTS, options)?;
    serde_json::to_writer_pretty(&mut zip, &contents)?;
    for table in &contents.tables {
        zip.start_file(&table.name, options)?;
        let mut rows = transaction.copy_out_raw(&table.copy("to stdout")).await?;
        while let Some(bytes) = rows.try_next().await? {
            zip.write_all(&bytes)?;
        }
    }
    Ok(zip.finish()?.sync_all()?)
}

async fn read(pool: &PgPool, contents: &Contents, zip: &mut ZipArchive<File>) -> Result<()> {
    let mut transaction = pool.begin().await?;
    ensure!(
        db::backup::tables(&mut transaction).await?.is_empty(),
        "that database has been used, so nothing was restored; give a new --data-dir, or an empty \
         database"
    );
    // The rows go into the tables as they then were. They are brought up to date after.
    db::backup::migrate_to(&mut transaction, contents.schema).await?;
    for table in db::backup::tables(&mut transaction).await? {
        let damaged =
            || format!("the backup of `{}` is damaged, so nothing was restored", table.name);
        ensure!(contents.tables.contains(&table), damaged());
        let rows = zip.by_name(&table.name).with_context(damaged)?;
        fill(&mut transaction, &table, rows).await.with_context(damaged)?;
    }
    db::backup::advance_counters(&mut transaction).await?;
    transaction.commit().await?;
    db::migrate(pool).await
}

async fn fill(db: &mut PgConnection, table: &db::backup::Table, mut rows: impl Read) -> Result<()> {
    let (mut copy, mut chunk) = (db.copy_in_raw(&table.copy("from stdin")).await?, vec![0; CHUNK]);
    loop {
        match rows.read(&mut chunk)? {
            0 => return Ok(copy.finish().await.map(drop)?),
            read => copy.send(&chunk[..read]).await?,
        };
    }
}

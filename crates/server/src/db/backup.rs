//! Every table of the database, whatever release made it, in the form that `COPY` reads and writes.

use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, PgConnection, Result, query_as, query_scalar};

#[derive(Serialize, Deserialize, PartialEq, sqlx::FromRow)]
pub struct Table {
    pub name: String,
    /// With commas between, and without those that Postgres works out.
    columns: String,
}

impl Table {
    pub fn copy(&self, direction: &str) -> String {
        format!("copy {} ({}) {direction}", self.name, self.columns)
    }
}

/// Each after those that it refers to. Unlogged tables hold nothing that a crash may not lose.
pub async fn tables(db: &mut PgConnection) -> Result<Vec<Table>> {
    query_as(
        "with recursive own (id, depth) as (
             select oid, 0
             from pg_class
             where relnamespace = current_schema()::regnamespace and relkind = 'r'
               and relpersistence = 'p' and relname <> '_sqlx_migrations'
             union
             select conrelid, depth + 1
             from pg_constraint
             join own on confrelid = id and conrelid <> id and depth < 50
         )
         select id::regclass::text as name,
             (
                 select string_agg(quote_ident(attname), ', ' order by attname)
                 from pg_attribute
                 where attrelid = id and attnum > 0 and not attisdropped and attgenerated = ''
             ) as columns
         from own
         group by id
         order by max(depth), 1",
    )
    .fetch_all(db)
    .await
}

/// The number of the last migration that it has had.
pub async fn version(db: &mut PgConnection) -> Result<i64> {
    query_scalar("select max(version) from _sqlx_migrations").fetch_one(db).await
}

pub fn knows(version: i64) -> bool {
    super::MIGRATOR.version_exists(version)
}

pub async fn migrate_to(db: &mut PgConnection, version: i64) -> anyhow::Result<()> {
    Ok(super::MIGRATOR.run_to(version, db).await?)
}

/// `COPY` brings its own ids, so each table's counter must be put past them.
pub async fn advance_counters(db: &mut PgConnection) -> Result<()> {
    let statements: Vec<String> = query_scalar(
        "select format(
             'select setval(%L, max(%I)) from %I', pg_get_serial_sequence(table_name, column_name),
             column_name, table_name
         )
         from information_schema.columns
         where table_schema = current_schema() and is_identity = 'YES'",
    )
    .fetch_all(&mut *db)
    .await?;
    for statement in statements {
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut *db).await?;
    }
    Ok(())
}

use std::collections::HashSet;
use std::path::PathBuf;
use std::thread;

use sqlx::postgres::PgConnectOptions;
use turnpike_postgres::testing::database;

use crate::support::*;

#[test]
fn runtimes_in_parallel_get_empty_databases_on_one_cluster() {
    #[tokio::main(flavor = "current_thread")]
    async fn one_test() -> PgConnectOptions {
        let options = database().await;
        execute(&options, "CREATE TABLE village ()").await;
        options
    }
    let threads: Vec<_> = (0..8).map(|_| thread::spawn(one_test)).collect();
    let mut all: Vec<_> = threads.into_iter().map(|thread| thread.join().unwrap()).collect();
    // The runtime that started Postgres is gone by now.
    all.push(one_test());
    assert_eq!(all.iter().map(PgConnectOptions::get_database).collect::<HashSet<_>>().len(), 9);
    assert_eq!(all.iter().map(PgConnectOptions::get_socket).collect::<HashSet<_>>().len(), 1);
}

#[tokio::test]
async fn the_environment_makes_no_difference() {
    if Twin::is_me() {
        let options = database().await;
        execute(&options, "CREATE TABLE village ()").await;
        return Twin::say_and_wait(&text(&options, "SHOW server_encoding").await);
    }
    let dir = data_dir();
    let nowhere = dir.path().join("nowhere").display().to_string();
    let url = format!("postgres:///other?host={nowhere}");
    let environment = [
        ("DATABASE_URL", url.as_str()),
        ("PGHOST", &nowhere),
        ("PGDATA", &nowhere),
        ("PGPORT", "1"),
        ("PGUSER", "other"),
        ("PGDATABASE", "other"),
        ("PGSSLMODE", "require"),
        ("PGOPTIONS", "-c search_path=other -c default_transaction_read_only=on"),
        ("LC_ALL", "xx_XX.ISO-8859-1"),
    ];
    assert_eq!(Twin::spawn(|twin| twin.envs(environment)).hear(), "UTF8");
}

#[tokio::test]
async fn nothing_is_left_when_the_tests_end_or_are_killed() {
    if Twin::is_me() {
        return Twin::say_and_wait(&text(&database().await, "SHOW data_directory").await);
    }
    for end in [Twin::let_go, Twin::kill] {
        let mut tests = Twin::spawn(|twin| twin);
        let dir = PathBuf::from(tests.hear().strip_suffix("/postgres/data").unwrap());
        let pid = postmaster(&dir);
        end(tests);
        eventually("Postgres and its folder are gone", || !is_running(pid) && !dir.exists());
    }
}

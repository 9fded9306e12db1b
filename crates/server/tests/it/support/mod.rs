//! A running server with a database and a data folder of its own, and the people who use it.

mod caller;
mod game;
mod hook;
mod imap;
mod mail;
pub mod river;
mod smtp;

use std::{sync::Arc, time::Duration};

use sqlx::{AssertSqlSafe, ConnectOptions, PgPool, postgres::PgConnectOptions};
use tempfile::TempDir;
use tokio_util::sync::{CancellationToken, DropGuard};
use turnpike_server::{Database, Server, Settings};

pub use self::{
    caller::{Caller, Form, Reply},
    game::{BLOCK, Game, scenario},
    hook::Hook,
    imap::Imap,
    mail::Mail,
    smtp::Smtp,
};

pub const HOST_TOKEN: &str = "the-host-token-of-the-tests";

/// Finds a row for each connection that waits for a lock.
pub const LOCK_WAITS: &str =
    "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";

pub struct TestApp {
    /// Where it listens, without a final slash.
    pub url: String,
    /// For what no user can do, such as making time pass.
    pub db: PgPool,
    host_link: Option<String>,
    settings: Settings,
    options: PgConnectOptions,
    data: Arc<TempDir>,
    _stop: DropGuard,
}

impl TestApp {
    pub async fn start() -> Self {
        Self::with(|_| {}).await
    }

    pub async fn with(adjust: impl FnOnce(&mut Settings)) -> Self {
        Self::on(turnpike_postgres::testing::database().await, adjust).await
    }

    /// On a database that an earlier release left.
    pub async fn restored(dump: &'static str) -> Self {
        let options = turnpike_postgres::testing::database().await;
        sqlx::raw_sql(dump).execute(&mut options.connect().await.unwrap()).await.unwrap();
        Self::on(options, |_| {}).await
    }

    async fn on(options: PgConnectOptions, adjust: impl FnOnce(&mut Settings)) -> Self {
        let data = Arc::new(TempDir::new().unwrap());
        let mut settings = Settings {
            listen: Some("127.0.0.1:0".to_owned()),
            data_dir: Some(data.path().to_owned()),
            host_token: Some(HOST_TOKEN.to_owned()),
            ..Settings::default()
        };
        adjust(&mut settings);
        Self::serve(settings, options, data).await
    }

    /// Another server on the same database and mail folder.
    pub async fn twin(&self) -> Self {
        Self::serve(self.settings.clone(), self.options.clone(), self.data.clone()).await
    }

    async fn serve(settings: Settings, options: PgConnectOptions, data: Arc<TempDir>) -> Self {
        let server =
            Server::bind(&settings, async { Ok(Database::from(options.clone())) }).await.unwrap();
        let (url, host_link) = (
            format!("http://{}", server.address().unwrap()),
            server.first_host_link().await.unwrap(),
        );
        let stop = CancellationToken::new();
        tokio::spawn(server.run(stop.clone().cancelled_owned()));
        let db = PgPool::connect_lazy_with(options.clone());
        Self { url, db, host_link, settings, options, data, _stop: stop.drop_guard() }
    }

    /// A program without a token. Its paths are under `/api/v1`.
    pub fn api(&self) -> Caller {
        Caller::new(&self.url).under("/api/v1")
    }

    pub fn host(&self) -> Caller {
        self.api().bearing(HOST_TOKEN)
    }

    /// A browser that has not been here before. It keeps its cookie.
    pub fn browser(&self) -> Caller {
        Caller::new(&self.url)
    }

    /// A new browser that has used a sign-in link. Its paths are under the page that the link led
    /// to.
    pub async fn follow(&self, link: &str) -> Caller {
        let browser = self.browser();
        let landing = browser.post(path_of(link), ()).await.expect(303);
        browser.under(landing.header("location").trim_end_matches('/'))
    }

    /// Works once, like the link that it uses.
    pub async fn host_browser(&self) -> Caller {
        self.follow(self.host_link.as_ref().unwrap()).await
    }

    /// Returns how many rows it touched or found.
    pub async fn sql(&self, statement: &str) -> u64 {
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&self.db).await.unwrap().rows_affected()
    }

    /// Every row as text, but for the rate limits and the scheduler's notes, which change unasked.
    pub async fn dump(&self) -> String {
        let every_row = "
            select string_agg(
                query_to_xml('table ' || tablename, true, false, '')::text, '' order by tablename
            ) || array(select to_jsonb(site) - 'seen_at' - 'disk_full_at' from site)::text
            from pg_tables
            where schemaname = 'public' and tablename not in ('tallies', 'site')";
        sqlx::query_scalar(every_row).fetch_one(&self.db).await.unwrap()
    }
}

/// `/links/TOKEN`, wherever the link says that the server is.
pub fn path_of(link: &str) -> &str {
    &link[link.find("/links/").unwrap()..]
}

/// Waits for a background job. The limit is only there so that a stuck one fails its test.
pub async fn eventually(what: &str, has_happened: impl AsyncFn() -> bool) {
    let waiting = async {
        while !has_happened().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(90), waiting)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting for {what}"));
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "expected no {part:?} in:\n{text}");
}

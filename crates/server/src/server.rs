//! Putting the parts together, running them, and stopping them in order.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::{
    app::App,
    database::Database,
    db,
    demo::{self, DemoLink},
    hooks::HookSender,
    http, jobs,
    mail::{Mailbox, Post},
    settings::{Role, Settings, local_url},
};

/// How long requests and mail in progress may hold up a shutdown.
const PATIENCE: Duration = Duration::from_secs(15);
const SHORTEST_SAFE_TOKEN: usize = 16;

pub struct Server {
    app: App,
    post: Post,
    hooks: HookSender,
    listener: TcpListener,
    database: Database,
    role: Role,
}

impl Server {
    /// Checks the settings and takes the port before it awaits the database, so that a mistake is
    /// reported at once.
    pub async fn bind(
        settings: &Settings,
        database: impl Future<Output = Result<Database>>,
    ) -> Result<Self> {
        let (public_url, post) = (settings.public_url()?, Post::new(settings)?);
        let hooks = HookSender::new(settings)?;
        Mailbox::new(settings)?;
        if settings.host_token.as_ref().is_some_and(|token| token.len() < SHORTEST_SAFE_TOKEN) {
            tracing::warn!(
                "the host token could be guessed; use at least {SHORTEST_SAFE_TOKEN} random \
                 characters"
            );
        }
        let no_port = || {
            format!("can't listen on {}; choose another address with --listen", settings.listen())
        };
        let listener = TcpListener::bind(settings.listen()).await.with_context(no_port)?;
        let public_url = public_url.unwrap_or(local_url(listener.local_addr()?));

        let database = database.await?;
        let pool = db::connect(&database.options).await?;
        db::migrate(&pool).await?;
        // A worker's own address is not one that players can use.
        let public_url = match db::site::public_url(&pool).await {
            Ok(last) if settings.role == Role::Worker && settings.public_url.is_none() => last,
            _ => public_url,
        };
        db::site::set_public_url(&pool, &public_url).await?;
        let app = App::new(pool, public_url, settings)?;
        if settings.role != Role::Web {
            app.adopt_mailbox().await?;
        }
        crate::metrics::keep_up();
        Ok(Self { app, post, hooks, listener, database, role: settings.role })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// A sign-in link for the host, unless the host is signed in somewhere.
    pub async fn first_host_link(&self) -> Result<Option<String>> {
        let signed_in = db::grants::host_has_session(&self.app.pool).await?;
        Ok(if signed_in { None } else { Some(self.app.host_link().await?) })
    }

    /// Adds the sample campaigns that aren't there yet, and gives fresh links to all their seats.
    pub async fn demo(&self) -> Result<Vec<DemoLink>> {
        demo::set_up(&self.app).await
    }

    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { app, post, hooks, listener, database, role } = self;
        let stopping = CancellationToken::new();
        let service =
            http::router(app.clone(), role)?.into_make_service_with_connect_info::<SocketAddr>();
        let web = axum::serve(listener, service)
            .with_graceful_shutdown(stopping.clone().cancelled_owned());
        let work = async {
            tokio::join!(web.into_future(), jobs::run(&app, post, hooks, role, &stopping)).0
        };
        let out_of_patience = async {
            stop.await;
            stopping.cancel();
            tokio::time::sleep(PATIENCE).await;
        };
        let served = CancellationToken::new();
        let serve = async {
            let _when_done = served.drop_guard_ref();
            tokio::select! {
                ended = work => ended?,
                () = out_of_patience => tracing::warn!(
                    "stopping with work unfinished; it is rolled back, and tried again later"
                ),
            }
            tokio::time::timeout(Duration::from_secs(2), app.pool.close()).await.ok();
            Ok(())
        };
        let (ended, stopped): (Result<()>, _) = tokio::join!(serve, database.keep_running(&served));
        ended.and(stopped)
    }
}

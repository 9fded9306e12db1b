//! The use cases. Pages, the API and jobs all come through here, and each case names the role that may call it.

mod access;
mod advice;
mod archives;
mod battles;
mod blind;
mod clock;
mod create;
mod decisions;
mod edits;
mod error;
mod held;
mod inbox;
mod inputs;
mod limits;
mod lock;
mod messages;
mod news;
mod orders;
mod people;
mod phase;
mod reminders;
mod replies;
mod reports;
mod requests;
mod review;
mod roles;
mod rollback;
mod rulings;
mod saving;
mod scheduler;
mod seats;
mod source;
mod standing;
mod submissions;
mod table;
mod turns;

use std::sync::Arc;

use quick_cache::sync::Cache;
use sqlx::{PgExecutor, PgPool};
use tokio::sync::{Mutex, Notify};
use turnpike_engine::{World, scenario::Snapshot};
use turnpike_maps::Atlas;

pub use self::{
    access::{INVITATION_LIFE, SIGN_IN_LIFE},
    advice::Pointing,
    battles::Ruling,
    create::{Created, NewCampaign},
    decisions::Matter,
    error::{Error, Result},
    messages::MESSAGES_PAGE,
    news::LOG_PAGE,
    orders::{Channel, Checked, Filing, Submitted},
    review::Review,
    roles::{Bearer, Gm, Host, Player, SeatRole, Timekeeper},
    rulings::Ruled,
    source::{Imported, LARGEST_UPLOAD, Source, Upload, sample_toml},
    standing::{RosterEntry, SeatStatus},
    submissions::{SUBMISSIONS_PAGE, SubmissionsQuery},
    table::{Table, Vantage},
};
use crate::{
    Settings,
    db::{self, campaigns::Campaign, turns::Position},
    mail::Mailbox,
    token::Hash,
};

/// How many campaigns' worlds and maps are kept ready.
const CACHED: usize = 256;

#[derive(Clone)]
pub struct App {
    pub pool: PgPool,
    /// The start of every link, without a final slash.
    pub public_url: Arc<str>,
    /// Wakes this process's mail worker early. Other processes find the mail when they next look.
    pub mail_queued: Arc<Notify>,
    pub behind_proxy: bool,
    /// Whether replies to our mail reach us, so that letters can invite them.
    pub takes_replies: bool,
    mailbox: Option<Arc<Mailbox>>,
    host_token: Option<Hash>,
    /// By campaign; see [`App::lock`].
    queues: Arc<Cache<String, Arc<Mutex<()>>>>,
    /// A position never changes, so no other server can make an entry stale.
    worlds: Arc<Cache<Position, Arc<World>>>,
    /// By campaign, whose map never changes either.
    atlases: Arc<Cache<String, Arc<Atlas>>>,
}

impl App {
    pub fn new(pool: PgPool, public_url: String, settings: &Settings) -> anyhow::Result<Self> {
        Ok(Self {
            takes_replies: settings.imap_url.is_some() || settings.mail_pipe,
            mailbox: Mailbox::new(settings)?.map(Arc::new),
            pool,
            public_url: public_url.into(),
            mail_queued: Arc::default(),
            behind_proxy: settings.behind_proxy,
            host_token: settings.host_token.as_deref().map(Hash::of),
            queues: Arc::new(Cache::new(CACHED)),
            worlds: Arc::new(Cache::new(CACHED)),
            atlases: Arc::new(Cache::new(CACHED)),
        })
    }

    pub async fn check_health(&self) -> Result<()> {
        Ok(db::ping(&self.pool).await?)
    }

    pub async fn metrics(&self, _: Host) -> Result<String> {
        Ok(crate::metrics::render(db::site::backlog(&self.pool).await?))
    }

    pub async fn campaign(&self, id: &str) -> Result<Campaign> {
        // Postgres can't be asked about text with a NUL in it.
        let found = if id.contains('\0') { None } else { db::campaigns::find(&self.pool, id).await? };
        found.ok_or_else(Error::no_campaign)
    }

    /// The world as a turn found it. A caller in a transaction lends its connection, so as not to wait for a second.
    async fn world(&self, db: impl PgExecutor<'_>, turn: Position) -> Result<Arc<World>> {
        if let Some(world) = self.worlds.get(&turn) {
            return Ok(world);
        }
        let edited = || Error::Conflict("The GM has just changed the position. Try again.".to_owned());
        let stored = db::turns::world(db, turn).await?.ok_or_else(edited)?;
        let world = off_thread(move || {
            let snapshot: Snapshot = serde_json::from_str(&stored.snapshot)?;
            let world = snapshot.restore(serde_json::from_str(&stored.scenario)?);
            Ok(Arc::new(world.map_err(|faults| anyhow::anyhow!("a stored world is invalid: {faults:?}"))?))
        })
        .await?;
        self.worlds.insert(turn, world.clone());
        Ok(world)
    }
}

/// Runs the engine away from the async threads. A panic there fails this one call.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)?
}

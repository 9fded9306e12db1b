//! The use cases. Pages, the API and jobs all come through here, and each case names the role that
//! may call it.

mod approvals;
mod archives;
mod campaigns;
mod community;
mod editor;
mod error;
mod gates;
mod heavy;
mod identity;
mod inbox;
mod limits;
mod lock;
mod notices;
mod orders;
mod repeats;
mod seat_view;
mod turns;
mod worlds;

use std::sync::Arc;

use sqlx::PgPool;
use tokio::sync::Notify;

pub use self::{
    approvals::Matter,
    archives::{LARGEST_ARCHIVE, Packing, verify},
    campaigns::{
        Created, DAYS_TO_UNDO, Holder, Imported, LARGEST_UPLOAD, NewCampaign, Occupancy, Proposal,
        RosterEntry, SeatStatus, Source, Upload, sample_toml,
    },
    community::{Applied, FreeSeats, Listing, Offer, Overview, Recruiting, SeatWish, Spectator},
    editor::{Basis, Change, Origin, Sitting},
    error::{Error, Result},
    gates::{MAIL_READERS, TURNS_AT_ONCE},
    heavy::{Lane, contained},
    identity::{
        Bearer, Gm, Host, INVITATION_LIFE, Organiser, Player, SeatRole, SignedIn, Timekeeper,
        address,
    },
    notices::{HookState, LOG_PAGE, MESSAGES_PAGE, MOST_READERS, Whose, compose},
    orders::{Channel, Filing, Pointing, Revision, SUBMISSIONS_PAGE, SubmissionsQuery, Submitted},
    repeats::Arrival,
    seat_view::{SeatView, Vantage},
    turns::{Adjusted, Amendments, BattleUnderReview, COMMANDER, Review, Ruling},
};
use self::{gates::Gates, worlds::Worlds};
use crate::{
    db::{self, campaigns::Campaign},
    hooks::Reachable,
    mail::Mailbox,
    settings::Settings,
    token::Hash,
};

#[derive(Clone)]
pub struct App {
    pub pool: PgPool,
    /// The start of every link, without a final slash.
    pub public_url: Arc<str>,
    /// Wakes this process's senders of mail early. Other processes find the mail when they next
    /// look.
    pub mail_queued: Arc<Notify>,
    pub behind_proxy: bool,
    /// Whether replies to our mail reach us, so that letters can invite them.
    pub takes_replies: bool,
    mailbox: Option<Arc<Mailbox>>,
    host_token: Option<Hash>,
    reachable: Reachable,
    /// The same for its readers of mail.
    pub mail_sorted: Arc<Notify>,
    gates: Arc<Gates>,
    lane: Lane,
    worlds: Arc<Worlds>,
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
            reachable: Reachable::of(settings)?,
            mail_sorted: Arc::default(),
            gates: Arc::new(Gates::new()),
            lane: Lane::Pages,
            worlds: Arc::new(Worlds::new()?),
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
        let found =
            if id.contains('\0') { None } else { db::campaigns::find(&self.pool, id).await? };
        found.ok_or_else(Error::no_campaign)
    }
}

//! What the host sees of the whole server.

use chrono::TimeDelta;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    app::{App, error::Result, identity::Host},
    db::{
        self,
        campaigns::{Campaign, CampaignPhase},
        site::{Backlog, StuckMail},
    },
};

const MOST_STUCK_MAIL: i64 = 50;
/// A turn that is this late is no longer just waiting for a worker.
const OVERDUE: TimeDelta = TimeDelta::minutes(5);

#[derive(Serialize, ToSchema)]
pub struct Overview {
    pub backlog: Backlog,
    pub stuck: Vec<Stuck>,
    pub stuck_mail: Vec<StuckMail>,
    /// Why the mailbox can't be read.
    pub mailbox_problem: Option<String>,
    #[serde(skip)]
    pub campaigns: Vec<Campaign>,
}

/// Something that keeps a campaign from going on as it should.
#[derive(Serialize, ToSchema)]
pub struct Stuck {
    pub campaign: String,
    pub problem: String,
}

impl App {
    pub async fn overview(&self, _: Host) -> Result<Overview> {
        let campaigns = db::campaigns::list(&self.pool, None).await?;
        let turns = campaigns
            .iter()
            .filter_map(|campaign| Some((campaign.id.clone(), stoppage(campaign)?)));
        let hooks = db::hooks::failing(&self.pool).await?.into_iter();
        let hooks = hooks.map(|(campaign, error)| (campaign, format!("A webhook fails: {error}.")));
        Ok(Overview {
            stuck: turns
                .chain(hooks)
                .map(|(campaign, problem)| Stuck { campaign, problem })
                .collect(),
            backlog: db::site::backlog(&self.pool).await?,
            stuck_mail: db::site::stuck_mail(&self.pool, MOST_STUCK_MAIL).await?,
            mailbox_problem: self.mailbox_problem().await?,
            campaigns,
        })
    }
}

fn stoppage(campaign: &Campaign) -> Option<String> {
    let closed = campaign.closes_at().filter(|&closed| closed + OVERDUE < campaign.now);
    let overdue = |closed| {
        let (turn, when) = (campaign.turn, campaign.zone().in_words(closed));
        format!("Turn {turn} closed on {when}, and waits for decisions, for mail or for a worker.")
    };
    let is_ticking = campaign.phase() == CampaignPhase::Open;
    campaign.trouble.clone().or_else(|| closed.map(overdue)).filter(|_| is_ticking)
}

//! `serve --demo`: the sample campaigns, ready to play.

use anyhow::Result;
use turnpike_engine::{
    model::{Edition, Fallback},
    scenario::Scenario,
};
use turnpike_maps::samples;

use crate::{
    app::{App, Host, NewCampaign, Source},
    db,
    options::Options,
};

pub struct DemoLink {
    pub campaign: String,
    /// A faction's name, or "GM".
    pub seat: String,
    pub url: String,
}

pub(crate) async fn set_up(app: &App) -> Result<Vec<DemoLink>> {
    let mut links = Vec::new();
    for sample in samples::ALL {
        // No id made from a name has an underscore, so this never hands out links to somebody's
        // real campaign.
        let id = format!("demo_{}", sample.id);
        if db::campaigns::find(&app.pool, &id).await?.is_none() {
            let scenario: Scenario = toml::from_str(sample.toml)?;
            // So that one person can play alone: the computer has each seat until its link is used,
            // and nobody waits.
            let options = Options { early_minutes: Some(0), ..Options::default() };
            let new = NewCampaign {
                id: Some(id.clone()),
                options,
                undecided: [Some(Fallback::Automatic); 2],
                computers: scenario.factions.iter().map(|(id, _)| id.to_string()).collect(),
                ..NewCampaign::of(Source::Sample(sample.id.into(), Edition::Second))
            };
            app.create_campaign(&Host::operator().into(), new).await?;
        }
        let campaign = app.campaign(&id).await?;
        for seat in db::seats::of_campaign(&app.pool, &id).await? {
            links.push(DemoLink {
                campaign: campaign.name.clone(),
                url: app.seat_link(&seat).await?,
                seat: seat.name,
            });
        }
    }
    Ok(links)
}

//! `serve --demo`: the sample campaigns, ready to play.

use anyhow::{Error, Result};
use chrono_tz::Tz;
use turnpike_maps::samples;

use crate::{
    app::{App, Host, NewCampaign, Source},
    db,
    schedule::Schedule,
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
        // No id made from a name has an underscore, so this never hands out links to somebody's real campaign.
        let id = format!("demo_{}", sample.id);
        if db::campaigns::find(&app.pool, &id).await?.is_none() {
            let schedule = Schedule::new("0 18 * * *", Tz::UTC).map_err(Error::msg)?;
            let new = NewCampaign {
                id: Some(id.clone()),
                schedule: Some(schedule),
                ..NewCampaign::of(Source::Sample(sample.id.into()))
            };
            app.create_campaign(Host::operator(), new).await?;
        }
        let campaign = app.campaign(&id).await?;
        for seat in db::seats::of_campaign(&app.pool, &id).await? {
            links.push(DemoLink { campaign: campaign.name.clone(), url: app.seat_link(&seat).await?, seat: seat.name });
        }
    }
    Ok(links)
}

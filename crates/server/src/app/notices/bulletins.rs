//! What a campaign's channel is told. Strangers may read it, so it is all here, where it can be
//! seen to hold nothing that a spectator may not know.

use turnpike_engine::words::list;

use super::notify::News;
use crate::db::{campaigns::Campaign, letter::Occasion, seats::Seat};

/// After a turn has been published, or the campaign ended in its place.
pub(in crate::app) fn turn_has_run(turn: i32, next: &Campaign) -> News {
    match &next.result {
        Some(result) => News::bulletin(Occasion::Over, "the campaign is over", result),
        None => News::bulletin(
            Occasion::TurnRan,
            format!("turn {turn} has run"),
            next.deadline_notice(),
        ),
    }
}

pub(in crate::app) fn campaign_has_started(campaign: &Campaign) -> News {
    News::bulletin(Occasion::Started, "the campaign has started", campaign.deadline_notice())
}

pub(in crate::app) fn clock_has_changed(campaign: &Campaign, subject: &str) -> News {
    News::bulletin(Occasion::ClockChanged, subject, campaign.deadline_notice())
}

pub(in crate::app) fn turn_is_held(campaign: &Campaign, reason: &str) -> News {
    News::bulletin(Occasion::TurnHeld, format!("turn {} is held", campaign.turn), reason)
}

/// In an anonymous campaign, even a count of the late would tell which seats people have.
pub(in crate::app) fn deadline_is_near(campaign: &Campaign, late: &[&Seat]) -> News {
    let name = |seat: &&Seat| match &seat.player {
        Some(player) => format!("{} ({player})", seat.name),
        None => seat.name.clone(),
    };
    let who = match late {
        _ if campaign.options.anonymous => String::new(),
        [] => " Everybody has sent orders.".to_owned(),
        _ => format!(
            " There are none yet from {}.",
            list(&Vec::from_iter(late.iter().map(name)), "and")
        ),
    };
    News::bulletin(
        Occasion::DeadlineNear,
        "the deadline is near",
        campaign.deadline_notice() + &who,
    )
}

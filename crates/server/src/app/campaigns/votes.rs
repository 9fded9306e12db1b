//! The players vote for a draw, a concession or a pause.
//!
//! A motion needs every player whom the turn waits for, so a dropout can't block it once the
//! computer covers the seat. Votes last only for the open turn, since they were cast on its
//! position.

use std::collections::{BTreeMap, BTreeSet};

use chrono::DateTime;
use serde::Serialize;
use sqlx::{PgConnection, PgExecutor};
use turnpike_engine::model::How;
use utoipa::ToSchema;

use super::{clock::pause_by_vote, seats::named};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Player,
        limits,
        notices::{Audience, News, notify},
        orders::{Filing, close_file},
    },
    db::{
        self,
        campaigns::Campaign,
        seats::Seat,
        votes::{Motion, Vote},
    },
};

/// A motion that somebody has voted for.
#[derive(Serialize, ToSchema)]
pub struct Proposal {
    pub motion: Motion,
    /// For a concession, the faction that would win with its team.
    pub winner: Option<String>,
    /// What it is for, such as "a draw".
    pub summary: String,
    /// Whether the reader has voted for it.
    pub own: bool,
    /// The names of the factions that have. Null in an anonymous campaign.
    pub voters: Option<Vec<String>>,
}

impl Campaign {
    pub fn can_vote_on(&self, motion: Motion) -> bool {
        let is_apt = match motion {
            Motion::Draw | Motion::Concede => true,
            Motion::Pause => !self.paused,
            // A GM's own pause is the GM's to end.
            Motion::Resume => self.paused && self.paused_by_vote,
        };
        is_apt && self.options.votes && self.takes_orders()
    }
}

impl App {
    pub async fn proposals(&self, reader: &Seat, campaign: &Campaign) -> Result<Vec<Proposal>> {
        let voters = voters(&self.pool, campaign).await?;
        if voters.is_empty() {
            return Ok(Vec::new());
        }
        let seats = db::seats::of_campaign(&self.pool, &campaign.id).await?;
        let proposal = |((motion, winner), voters): ((_, Option<String>), BTreeSet<_>)| {
            let names =
                seats.iter().filter(|seat| voters.contains(&seat.id)).map(|seat| seat.name.clone());
            Proposal {
                summary: in_words(motion, winner.as_deref(), &seats),
                own: voters.contains(&reader.id),
                voters: (!campaign.options.anonymous).then(|| names.collect()),
                motion,
                winner,
            }
        };
        Ok(voters.into_iter().map(proposal).collect())
    }

    /// The last vote that a motion needs carries it out. Returns whether this one did.
    pub async fn vote(
        &self,
        player: &Player,
        filing: Filing,
        motion: Motion,
        winner: Option<&str>,
    ) -> Result<bool> {
        self.count_against(&limits::VOTES_A_SEAT, player.id).await?;
        let subject = format!("{motion:?} by {} in {}", player.id, filing.turn);
        let may_announce = self.is_within(&limits::NOTICES_A_MOTION, subject).await?;
        let (mut transaction, campaign) = self.open_file(player, even_if_held(filing)).await?;
        if !campaign.can_vote_on(motion) {
            return Err(Error::Conflict("That can't be voted on in this campaign now.".to_owned()));
        }
        let seats = db::seats::of_campaign(&mut *transaction, &campaign.id).await?;
        let winner = match (motion, winner) {
            (Motion::Concede, Some(typed)) => {
                let winner = named(seats.clone(), typed)?;
                let team =
                    self.team_of(&mut transaction, &campaign, winner.faction.as_deref()).await?;
                if !winner.is_playing()
                    || team.iter().any(|one| player.faction.as_ref() == Some(one))
                {
                    return Err(Error::invalid(
                        "concede to another side that is still in the campaign",
                    ));
                }
                team.into_iter().next()
            }
            (Motion::Concede, None) | (_, Some(_)) => {
                return Err(Error::invalid(
                    "a concession names its winner, and no other vote does",
                ));
            }
            (_, None) => None,
        };
        let vote = Vote { seat: player.id, motion, winner };
        let earlier = db::votes::of_turn(&mut *transaction, campaign.turn_id).await?;
        let is_new =
            !earlier.iter().any(|other| (other.motion, &other.winner) == (motion, &vote.winner));
        db::votes::cast(&mut *transaction, campaign.turn_id, &vote).await?;
        db::closings::count_the_ready(&mut *transaction, campaign.turn_id).await?;
        let is_carried = self.count_the_votes(&mut transaction, &campaign).await?;
        if is_new && may_announce && !is_carried {
            let summary = in_words(motion, vote.winner.as_deref(), &seats);
            announce_motion(&mut transaction, &campaign, player, &summary).await?;
        }
        self.commit(transaction).await.map(|()| is_carried)
    }

    /// Carries out a motion that all who have a say have voted for. Returns whether there was one.
    pub(super) async fn count_the_votes(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
    ) -> Result<bool> {
        let seats = db::seats::of_campaign(&mut *db, &campaign.id).await?;
        for ((motion, winner), voters) in voters(&mut *db, campaign).await? {
            let winners = self.team_of(db, campaign, winner.as_deref()).await?;
            let has_a_say = |seat: &&Seat| {
                seat.is_awaited() && !winners.iter().any(|one| seat.faction.as_ref() == Some(one))
            };
            if !seats.iter().filter(has_a_say).all(|seat| voters.contains(&seat.id)) {
                continue;
            }
            let text = format!(
                "The players have voted for {}.",
                in_words(motion, winner.as_deref(), &seats)
            );
            db::log::write(&mut *db, campaign, None, db::log::ANNOUNCEMENT, &text).await?;
            match motion {
                Motion::Draw | Motion::Concede => {
                    self.publish(db, campaign, Some((How::Vote, winners))).await?;
                }
                Motion::Pause | Motion::Resume => {
                    pause_by_vote(db, campaign.clone(), motion == Motion::Pause).await?;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    pub async fn withdraw_vote(
        &self,
        player: &Player,
        filing: Filing,
        motion: Motion,
    ) -> Result<()> {
        let (mut transaction, campaign) = self.open_file(player, even_if_held(filing)).await?;
        db::votes::withdraw(&mut *transaction, campaign.turn_id, player.id, motion).await?;
        close_file(transaction, &campaign, player).await.map(drop)
    }

    /// Always in the same order, so that votes for any of a team are for one thing.
    async fn team_of(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
        faction: Option<&str>,
    ) -> Result<Vec<String>> {
        let Some(faction) = faction else { return Ok(Vec::new()) };
        let world = self.world(db, campaign.position()).await?;
        let factions = &world.setting().factions;
        let team =
            factions.find(faction).map(|faction| world.setting().team(faction)).unwrap_or_default();
        Ok(team.iter().map(|&faction| factions.key(faction).to_string()).collect())
    }
}

/// The seats that have voted for each motion, and for whom it would make the winner.
async fn voters(
    db: impl PgExecutor<'_>,
    campaign: &Campaign,
) -> Result<BTreeMap<(Motion, Option<String>), BTreeSet<i64>>> {
    let votes = db::votes::of_turn(db, campaign.turn_id).await?;
    let mut voters = BTreeMap::<_, BTreeSet<_>>::new();
    for vote in votes.into_iter().filter(|vote| campaign.can_vote_on(vote.motion)) {
        voters.entry((vote.motion, vote.winner)).or_default().insert(vote.seat);
    }
    Ok(voters)
}

/// A vote is never too late while the turn has not run, since a held turn is when it is most
/// needed.
fn even_if_held(filing: Filing) -> Filing {
    Filing { arrived: Some(DateTime::UNIX_EPOCH), ..filing }
}

async fn announce_motion(
    db: &mut PgConnection,
    campaign: &Campaign,
    voter: &Player,
    summary: &str,
) -> Result<()> {
    let who = if campaign.options.anonymous { "A player" } else { &voter.name };
    let text = format!(
        "{who} has voted for {summary}. It is carried if all who have a say agree before the turn \
         runs."
    );
    notify(db, News::passing(format!("a vote on {summary}"), text), Audience::Everybody(campaign))
        .await
}

fn in_words(motion: Motion, winner: Option<&str>, seats: &[Seat]) -> String {
    match motion {
        Motion::Draw => "a draw".to_owned(),
        Motion::Pause => "a pause".to_owned(),
        Motion::Resume => "an end to the pause".to_owned(),
        Motion::Concede => {
            let seat = seats
                .iter()
                .find(|seat| seat.faction.is_some() && seat.faction.as_deref() == winner);
            format!("a concession to {}", seat.map_or("nobody", |seat| &seat.name))
        }
    }
}

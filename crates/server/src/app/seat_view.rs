//! What lies in front of one seat: the map and the position, as its faction knows them.

use std::sync::Arc;

use serde::Deserialize;
use turnpike_engine::{
    model::{FactionId, Key, PlaceId, Rulings, World},
    report::Phase,
    text::{Receipt, Report},
    view::View,
    words::fold,
};
use turnpike_maps::{Arrow, Atlas};
use utoipa::IntoParams;

use super::{
    App,
    error::{Error, Result},
    identity::Player,
    limits,
    worlds::Worlds,
};
use crate::db::{self, campaigns::Campaign, pictures::Picture, seats::Seat, turns::Position};

/// In places, on all planes together.
const LARGE_MAP: usize = 1_500;

/// Lent to a page or an API handler in place of the world, so that neither can show more than the
/// seat may see.
pub struct SeatView<'a> {
    pub view: View<'a>,
    /// In a step of a past turn: the ways that attackers came to its battles.
    attacks: &'a [(FactionId, [PlaceId; 2])],
    world: &'a World,
    frame: &'a Frame,
}

/// What it takes to make a [`SeatView`] of a view, away from the async threads.
pub(super) struct Frame {
    /// The campaign's.
    serial: i64,
    worlds: Arc<Worlds>,
    picture: Arc<Option<Picture>>,
    step: Option<(Phase, Arc<Report>)>,
}

impl Frame {
    pub fn lend<T>(&self, view: View, world: &World, look: impl FnOnce(&SeatView) -> T) -> T {
        let moment = self.step.as_ref().map(|(phase, report)| report.moment(*phase, &view));
        let (view, attacks) = match &moment {
            Some(moment) => (moment.in_view(view), &moment.attacks[..]),
            None => (view, &[][..]),
        };
        look(&SeatView { view, attacks, world, frame: self })
    }
}

/// Whose eyes to look through, and when.
#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Vantage {
    /// A faction's id, or `*` for the GM's view. For the GM, and for everybody once the campaign is
    /// over.
    #[serde(rename = "as")]
    pub eyes: Option<String>,
    /// The position when this turn opened, in place of the present one.
    #[serde(skip)]
    pub before: Option<i32>,
    /// Every plane will be drawn whole, which on a large map takes as long as a download.
    #[serde(skip)]
    pub is_for_whole_map: bool,
    /// For the GM: the position as the turn in review would leave it.
    #[serde(skip)]
    pub is_after_review: bool,
    /// With `before`: the armies as they stood after a step of that turn, by the reader's report of
    /// it.
    #[serde(skip)]
    pub step: Option<(Phase, Arc<Report>)>,
}

impl Vantage {
    /// `None` sees everything.
    pub(super) fn faction(&self, seat: &Seat, campaign: &Campaign) -> Result<Option<String>> {
        seat.expect_sight()?;
        let is_own = |eyes: &str| {
            eyes.is_empty() || seat.faction.as_deref().is_some_and(|own| fold(own) == fold(eyes))
        };
        match self.eyes.as_deref().filter(|eyes| !is_own(eyes)) {
            None => Ok(seat.faction.clone()),
            Some(_) if seat.faction.is_some() && !campaign.is_over() => {
                Err(Error::OnlyFor("the GM"))
            }
            Some(eyes) => Ok((eyes != "*").then(|| eyes.to_owned())),
        }
    }

    pub(super) fn reader(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        world: &World,
    ) -> Result<Option<FactionId>> {
        let named = |faction: String| {
            world
                .setting()
                .factions
                .named("faction", &faction)
                .map_err(|unknown| Error::NotFound(unknown.into()))
        };
        self.faction(seat, campaign)?.map(named).transpose()
    }
}

impl SeatView<'_> {
    /// Laid out from the true map, so that one serves every seat. It draws only what a view knows.
    pub fn atlas(&self) -> Arc<Atlas> {
        self.frame.worlds.atlas(self.frame.serial, self.world, &self.frame.picture)
    }

    /// An arrow for each move in a receipt, and a line for each route that it proposes.
    pub fn arrows(&self, receipt: &Receipt) -> Vec<Arrow> {
        receipt.accepted.iter().filter_map(|order| Arrow::of_order(&self.view, order)).collect()
    }

    /// The same for the text of some orders.
    pub fn arrows_of(&self, text: &str) -> Vec<Arrow> {
        self.arrows(&Receipt::for_orders(&self.view, text))
    }

    /// What a report tells of one step of its turn.
    pub fn arrows_in(&self, report: &Report, phase: Phase) -> Vec<Arrow> {
        let attack = |&(faction, path): &(FactionId, [PlaceId; 2])| Arrow {
            path: path.into(),
            faction: Some(faction),
            ..Arrow::default()
        };
        let attacks = self.attacks.iter().filter(|_| phase == Phase::Battles).map(attack);
        attacks.chain(Arrow::of_phase(&self.view, report, phase)).collect()
    }

    /// The piece of the map that a river move or a route is about. `name` tells it from others on
    /// its page.
    pub fn excerpt(&self, places: &[Key], sides: &[String], name: &str) -> String {
        self.atlas().excerpt(&self.view, &[Arrow::along(&self.view, places, sides)], name)
    }
}

impl App {
    /// Runs `look` on what a seat knows of the open turn, the GM's decisions included, away from
    /// the async threads.
    pub async fn as_seen_by<T: Send + 'static>(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        look: impl FnOnce(&SeatView) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.look_from(seat, campaign, &Vantage::default(), look).await
    }

    pub async fn look_from<T: Send + 'static>(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        vantage: &Vantage,
        look: impl FnOnce(&SeatView) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut position = None;
        let (world, rulings) = match vantage.before.filter(|&turn| turn != campaign.turn) {
            Some(turn) => (
                self.world(&self.pool, self.position(seat, turn).await?).await?,
                Rulings::default(),
            ),
            None if vantage.is_after_review && campaign.in_review => {
                let world = self.world_after_review(&seat.clone().try_into()?, campaign).await?;
                (world.into(), Rulings::default())
            }
            None => {
                let world = self.world(&self.pool, campaign.position()).await?;
                let rulings = self.rulings_in_force(campaign, &world).await?;
                position = Some(campaign.position());
                (world, rulings)
            }
        };
        let is_large = world.setting().map.places.iter().len() > LARGE_MAP;
        if vantage.is_for_whole_map && is_large {
            self.count_against(&limits::LARGE_MAPS_A_SEAT, seat.id).await?;
        }
        let reader = vantage.reader(seat, campaign, &world)?;
        let frame = self.frame(campaign, vantage.step.clone()).await?;
        let (worlds, whose) = (self.worlds.clone(), position.zip(reader).filter(|_| is_large));
        self.heavy_for(seat, move || {
            worlds.with_known_ways(whose, |ways| {
                frame.lend(View::ruled(&world, reader, &rulings).remembering(ways), &world, look)
            })
        })
        .await
    }

    pub(super) async fn frame(
        &self,
        campaign: &Campaign,
        step: Option<(Phase, Arc<Report>)>,
    ) -> Result<Frame> {
        let picture = self.worlds.picture(&self.pool, campaign).await?;
        Ok(Frame { serial: campaign.serial, worlds: self.worlds.clone(), picture, step })
    }

    /// The text of a player's own orders for the open turn, if that is what is being looked at.
    pub async fn orders_in_sight(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        vantage: &Vantage,
    ) -> Result<String> {
        match Player::try_from(seat.clone()) {
            Ok(player) if vantage.eyes.is_none() && vantage.before.is_none() => {
                Ok(self.orders(&player, campaign.turn).await?.text.unwrap_or_default())
            }
            _ => Ok(String::new()),
        }
    }

    /// A picture of a whole map takes seconds to make.
    pub async fn count_download(&self, seat: &Seat) -> Result<()> {
        self.count_against(&limits::DOWNLOADS_A_SEAT, seat.id).await
    }

    pub(super) async fn position(&self, seat: &Seat, turn: i32) -> Result<Position> {
        let found = db::turns::find(&self.pool, &seat.campaign, turn).await?;
        found.ok_or_else(|| Error::NotFound(format!("Turn {turn} has not opened.")))
    }
}

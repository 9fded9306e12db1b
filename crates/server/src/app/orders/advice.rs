//! Helping a player to choose orders. Nothing here is stored.

use std::collections::BTreeMap;

use crate::token::secret;
use serde::Deserialize;
use turnpike_engine::text::{Rehearsal, Report};
use turnpike_engine::{
    orders::{Draft, Refusal},
    rules::Odds,
    text::{self, Menu, Receipt, Told},
};

use super::filing::{CheckedText, expect_size};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Player,
        limits,
        lock::prove,
        seat_view::SeatView,
    },
    db::seats::Seat,
};

#[derive(Deserialize, utoipa::ToSchema)]
pub struct Pointing {
    /// The orders so far.
    #[serde(default)]
    pub text: String,
    pub army: Option<String>,
    pub place: Option<String>,
    /// Of the army's tactical map.
    pub spot: Option<String>,
}

/// A change to a draft.
pub enum Revision {
    Add(String),
    /// The order that takes an army to a place, or to a spot of its tactical map.
    Send {
        army: String,
        place: Option<String>,
        spot: Option<String>,
    },
    /// The line of this number.
    Remove(usize),
}

impl App {
    pub async fn menu<T: Send + 'static>(
        &self,
        player: &Player,
        pointing: Pointing,
        show: impl FnOnce(&SeatView, Menu) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Pointing { text, army, place, spot } = pointing;
        self.with_draft(player, text, move |seen, draft| {
            show(
                seen,
                Menu::of(&draft, army.as_deref(), place.as_deref(), spot.as_deref())
                    .map_err(Error::invalid)?,
            )
        })
        .await
    }

    /// Makes any change to a draft, and checks the result.
    pub async fn revise_draft<T: Send + 'static>(
        &self,
        player: &Player,
        text: String,
        revision: Option<Revision>,
        show: impl FnOnce(&SeatView, &Draft, &Receipt) -> T + Send + 'static,
    ) -> Result<(CheckedText, T)> {
        self.with_draft(player, text.clone(), move |seen, draft| {
            let refused = |why: Box<Refusal>| Error::invalid(text::refusal(&why, seen.view.board));
            let revised = match revision {
                Some(Revision::Add(order)) => Some(draft.with(&order).map_err(refused)?),
                Some(Revision::Send { army, place, spot }) => {
                    let menu = Menu::of(&draft, Some(&army), place.as_deref(), spot.as_deref());
                    let order = menu.and_then(Menu::first_way).map_err(Error::invalid)?;
                    Some(draft.with(&order).map_err(refused)?)
                }
                Some(Revision::Remove(line)) => Some(draft.without(line)),
                None => None,
            };
            let draft = revised.as_deref().map_or(draft, |revised| Draft::new(&seen.view, revised));
            let receipt = Receipt::of(draft.checked(), &seen.view);
            let shown = show(seen, &draft, &receipt);
            let text = revised.unwrap_or(text);
            expect_size(&text)?;
            Ok((CheckedText { text, receipt }, shown))
        })
        .await
    }

    async fn with_draft<T: Send + 'static>(
        &self,
        player: &Player,
        text: String,
        look: impl FnOnce(&SeatView, Draft) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        expect_size(&text)?;
        self.count_against(&limits::ORDERS_A_SEAT, player.id).await?;
        prove(&self.pool, player).await?;
        let campaign = self.campaign(&player.campaign).await?;
        self.as_seen_by(player, &campaign, move |seen| look(seen, Draft::new(&seen.view, &text)))
            .await
    }

    /// Plays some orders against guesses at the others', by army, on the player's own knowledge and
    /// with throwaway dice.
    pub async fn try_turn<T: Send + 'static>(
        &self,
        player: &Player,
        text: String,
        guesses: BTreeMap<String, String>,
        show: impl FnOnce(&SeatView, &Rehearsal, Result<Report>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        expect_size(&text)?;
        self.count_against(&limits::TRIALS_A_SEAT, player.id).await?;
        let (campaign, seed) = (self.campaign(&player.campaign).await?, secret()?);
        campaign.expect_turn(campaign.turn)?;
        self.as_seen_by(player, &campaign, move |seen| {
            let rehearsal = Rehearsal::of(&seen.view);
            show(seen, &rehearsal, rehearsal.play(&text, &guesses, &seed).map_err(Error::invalid))
        })
        .await
    }

    pub async fn odds(
        &self,
        seat: &Seat,
        attackers: Vec<String>,
        target: String,
    ) -> Result<Told<Odds>> {
        self.count_against(&limits::TRIALS_A_SEAT, seat.id).await?;
        let campaign = self.campaign(&seat.campaign).await?;
        self.as_seen_by(seat, &campaign, move |seen| {
            text::odds(&seen.view, &attackers, &target).map_err(Error::invalid)
        })
        .await
    }
}

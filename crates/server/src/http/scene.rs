//! What a map shows: the open turn with the arrows of the orders on file, or a step of a past turn.

use std::sync::Arc;

use serde::Deserialize;
use turnpike_engine::{report::Phase, text::Report};
use turnpike_maps::{Area, Arrow};
use utoipa::IntoParams;

use crate::{
    app::{App, Error, Result, SeatView, Vantage},
    db::{campaigns::Campaign, seats::Seat},
};

#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Scene {
    /// A faction's id, or `*` for the GM's view. For the GM, and for everybody once the campaign is
    /// over.
    #[serde(rename = "as")]
    pub eyes: Option<String>,
    /// A past turn, in place of the open one.
    pub turn: Option<i32>,
    /// Of that turn: `start`, `first-wave`, `second-wave`, `failed`, `battles`, `retreats` or
    /// `end`.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    pub phase: Phase,
    /// For the GM, while a turn is in review: the position that it would leave.
    #[serde(default)]
    pub after_review: bool,
    #[serde(skip)]
    pub is_whole_map: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SquarePath {
    pub place: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PlaneQuery {
    /// Counted from 1.
    plane: Option<usize>,
}

impl PlaneQuery {
    pub fn sheet(&self) -> usize {
        self.plane.unwrap_or(1).wrapping_sub(1)
    }
}

pub fn no_such_plane() -> Error {
    Error::NotFound("The map has no such plane. They are numbered from 1.".to_owned())
}

impl Scene {
    pub fn vantage(&self) -> Vantage {
        let opened = |turn: i32| turn.saturating_add((self.phase == Phase::End).into());
        Vantage {
            eyes: self.eyes.clone().filter(|eyes| !eyes.is_empty()),
            before: self.turn.map(opened),
            is_for_whole_map: self.is_whole_map,
            is_after_review: self.after_review,
            step: None,
        }
    }

    /// The same, with the armies where its step of a report's turn leaves them.
    pub fn vantage_in(&self, report: &Arc<Report>) -> Vantage {
        let step = (self.phase != Phase::End).then(|| (self.phase, report.clone()));
        Vantage { step, ..self.vantage() }
    }

    /// The query that asks for this scene again.
    pub fn query(&self) -> String {
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(self.eyes.iter().map(|eyes| ("as", eyes)));
        query.extend_pairs(self.after_review.then_some(("after_review", "true")));
        if let Some(turn) = self.turn {
            let phase = Phase::ALL.iter().filter(|(phase, ..)| *phase == self.phase);
            query
                .append_pair("turn", &turn.to_string())
                .extend_pairs(phase.map(|(_, word, _)| ("phase", word)));
        }
        query.finish()
    }

    pub async fn draw<T: Send + 'static>(
        &self,
        app: &App,
        seat: &Seat,
        campaign: &Campaign,
        draw: impl FnOnce(&SeatView, &[Arrow]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (vantage, phase) = (self.vantage(), self.phase);
        let report = match self.turn {
            Some(turn) => Some(Arc::new(app.report(seat, turn, &vantage).await?)),
            None => None,
        };
        let orders = app.orders_in_sight(seat, campaign, &vantage).await?;
        let vantage = report.as_ref().map_or(vantage, |report| self.vantage_in(report));
        app.look_from(seat, campaign, &vantage, move |seen| match report {
            Some(report) => draw(seen, &seen.arrows_in(&report, phase)),
            None => draw(seen, &seen.arrows_of(&orders)),
        })
        .await
    }
}

pub fn window(seen: &SeatView, sheet: usize, area: Area, arrows: &[Arrow]) -> Result<String> {
    seen.atlas().window(&seen.view, sheet, area, arrows).ok_or_else(no_such_plane)
}

/// T: a square's tactical map, with the bank and the ways out of the reader's army there: that one,
/// or else the first.
pub fn square(
    seen: &SeatView,
    place: &str,
    army: Option<&str>,
    arrows: &[Arrow],
) -> Result<String> {
    let (view, setting) = (&seen.view, seen.view.setting());
    let found = setting
        .map
        .places
        .find(place)
        .filter(|&place| setting.is_tactical() && setting.map.places[place].known);
    let place = found
        .ok_or_else(|| Error::NotFound("There is no tactical map of such a square.".to_owned()))?;
    let own =
        view.armies.iter().find(|own| own.at == place && army.is_none_or(|army| *own.id == *army));
    Ok(turnpike_maps::tactical_map(view, place, own, arrows))
}

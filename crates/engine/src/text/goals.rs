//! C5: each way to win, with how every side stands in it.

use serde::Serialize;

use super::{phrases::labelled, story::side_of};
use crate::{
    model::{FactionId, How, Key},
    report::Race,
    view::View,
};

/// The reader's own side is shown besides.
const MOST_RIVALS: usize = 6;

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Goal {
    pub title: String,
    /// The figure that wins, if there is one.
    pub target: Option<u64>,
    /// The places to hold, by id and name.
    pub places: Vec<(Key, String)>,
    /// The best first.
    pub sides: Vec<SideInARace>,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct SideInARace {
    pub name: String,
    pub figure: u64,
    pub is_own: bool,
}

impl Goal {
    /// Those that can be counted, by what the reader knows.
    pub fn all(view: &View) -> Vec<Self> {
        Race::all(view).into_iter().map(|race| Self::of(race, view)).collect()
    }

    /// The figure that fills a bar: the target, or else the leader's.
    pub fn scale(&self) -> u64 {
        self.target.or(self.sides.first().map(|side| side.figure)).unwrap_or_default().max(1)
    }

    fn of(Race { how, victory, target, runners }: Race, view: &View) -> Self {
        let (setting, wanted) = (view.setting(), target.unwrap_or_default());
        let title = match how {
            How::Hold if wanted as usize == victory.hold.len() => {
                "Hold the starred places".to_owned()
            }
            How::Hold => format!("Hold {wanted} of the starred places"),
            How::Share => format!("Own {}% of the land", victory.share.unwrap_or_default()),
            How::Trade => format!("Sell wares for {wanted} gold"),
            _ => format!("Have the best score after turn {}", victory.turn.unwrap_or_default()),
        };
        let goals = victory.hold.iter().filter(|_| how == How::Hold);
        let places = goals.filter(|key| setting.map.places.find(key).is_some());
        let side = |(team, figure): (FactionId, u64)| SideInARace {
            name: side_of(&setting.faction_key(team), setting),
            figure,
            is_own: view.faction.is_some_and(|own| setting.are_one_team(own, team)),
        };
        let sides = runners.into_iter().map(side).enumerate();
        Self {
            title,
            target,
            places: places.map(|key| (key.clone(), labelled(key, view.board).to_owned())).collect(),
            sides: sides
                .filter(|(rank, side)| *rank < MOST_RIVALS || side.is_own)
                .map(|(_, side)| side)
                .collect(),
        }
    }
}

//! A menu of orders in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    names::titled,
    orders::{refusal, warning},
    phrases::troops_of,
    reasons::hindrance,
    receipt::Understood,
};
use crate::{
    model::{Board, Key, Location, PlaceId, Spot},
    orders::{ChoiceKind, Draft, NoMenu, Offer, Offers, OutOfReach, Subject},
};

#[derive(Debug, Default, Serialize, schemars::JsonSchema)]
pub struct Menu {
    pub title: String,
    /// The army's troops and allowance, or the place's terrain and owner.
    pub about: String,
    /// Where the army stands, or the place that was asked about.
    pub at: Option<Key>,
    /// Why the army can't move, or can't get to the target this turn. Without one, the first choice
    /// gets it there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// The code of that refusal, as in a receipt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<&'static str>,
    /// Each place where the army can end this turn, by any means, with the lowest cost.
    pub places: BTreeMap<Key, i32>,
    /// The same for the spots of its tactical map.
    pub spots: BTreeMap<Key, i32>,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Choice {
    pub kind: ChoiceKind,
    /// The line to add.
    pub order: String,
    /// The order in three parts, if the middle one is a number or a name that the player may
    /// change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<[String; 3]>,
    pub warnings: Vec<String>,
    /// The code of each warning.
    pub codes: Vec<&'static str>,
    /// This and the rest are as in a receipt.
    pub effect: String,
    pub arrow: Vec<Key>,
    pub sides: Vec<Key>,
    pub spots: Vec<Spot>,
    pub steps: Vec<String>,
    pub cost: Option<i32>,
}

impl Menu {
    /// See [`Draft::offers`].
    pub fn of(
        draft: &Draft,
        army: Option<&str>,
        place: Option<&str>,
        spot: Option<&str>,
    ) -> Result<Self, String> {
        let Offers { subject, obstacle, places, spots, offers } =
            draft.offers(army, place, spot).map_err(|fault| match fault {
                NoMenu::Unknown(unknown) => unknown.to_string(),
                NoMenu::Spot(fault) => fault.to_string(),
                NoMenu::NoSubject => {
                    "name an army, a place, or an army and either a place or a spot".to_owned()
                }
            })?;
        let board = draft.view.board;
        let (title, about, at) = match subject {
            Subject::Army { army, allowance } => {
                let (commander, squads) =
                    (army.commander_key(&board.setting), army.squad_specs(&board.setting));
                let about = format!(
                    "{}. Allowance {allowance}.",
                    troops_of(commander.as_ref(), &squads, &board.setting)
                );
                (
                    format!(
                        "{} at {}",
                        titled(&army.id, army.name.as_deref()),
                        board.label(army.at)
                    ),
                    about,
                    army.at,
                )
            }
            Subject::Place(place) => (board.label(place).into(), about_place(place, board), place),
            Subject::Spot(Location { place, spot }) => {
                (format!("Spot {spot}"), about_place(place, board), place)
            }
        };
        let why = obstacle.map(|obstacle| match obstacle {
            OutOfReach::Stuck(reason) => (hindrance(&reason, &board.setting), (&reason).into()),
            OutOfReach::Refused(why) => (refusal(&why, board), why.code()),
            OutOfReach::NotThisTurn => ("it can't get there this turn".to_owned(), "not-this-turn"),
        });
        let ((refusal, code), at) = (why.unzip(), Some(board.setting.place_key(at)));
        let choices = offers.into_iter().map(|offer| Choice::of(offer, board)).collect();
        Ok(Self { title, about, at, refusal, code, places, spots, choices })
    }
}

impl Choice {
    fn of(Offer { suggestion, effect, warnings }: Offer, board: &Board) -> Self {
        let Understood { effect, arrow, sides, spots, steps, cost, .. } =
            Understood::new(1, &effect, board);
        let (warnings, codes) =
            warnings.iter().map(|one| (warning(one, board), one.code())).unzip();
        let (kind, order) = (suggestion.kind, suggestion.order());
        let blank = Some(suggestion.parts).filter(|[_, blank, _]| !blank.is_empty());
        Self { kind, order, blank, warnings, codes, effect, arrow, sides, spots, steps, cost }
    }
}

fn about_place(place: PlaceId, board: &Board) -> String {
    let mut facts = vec![board.setting.terrain_key(place).to_string()];
    facts.extend(
        board.places[place]
            .owner
            .map(|owner| format!("owned by {}", board.setting.factions[owner].name)),
    );
    facts.extend(board.places[place].fort.map(|_| "with a fort".to_owned()));
    facts.join(", ") + "."
}

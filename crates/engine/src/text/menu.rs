//! A menu of orders in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    names::titled,
    odds::chances_at,
    orders::{refusal, warning},
    phrases::troops_of,
    position::describe_sighting,
    reasons::hindrance,
    receipt::Understood,
    recruiting::Recruit,
};
use crate::{
    model::{Board, Key, Location, PlaceId, Spot},
    orders::{ChoiceKind, Draft, NoMenu, Offer, Offers, OutOfReach, Subject},
    view::View,
};

const MOST_SIGHTED: usize = 24;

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
    /// What can be raised where the army stands, or in the place.
    pub recruits: Vec<Recruit>,
    /// The treasury, less what the orders so far spend on recruits and payments.
    pub gold_left: u64,
    /// What is known of other factions' armies in the place that was asked about.
    pub sighted: Vec<String>,
    /// How an attack on that place would go: by the army, or else by the strongest that are near.
    pub odds: Vec<String>,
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
        let Offers { subject, obstacle, places, spots, offers } = draft
            .offers(army, place, spot)
            .map_err(|fault| match fault {
            NoMenu::Unknown(unknown) => unknown.to_string(),
            NoMenu::Spot(fault) => fault.to_string(),
            NoMenu::NoSubject => {
                "name nothing, an army, a place, or an army and either a place or a spot".to_owned()
            }
        })?;
        let (view, board) = (draft.view, draft.view.board);
        let why = obstacle.map(|obstacle| match obstacle {
            OutOfReach::Stuck(reason) => (hindrance(&reason, &board.setting), (&reason).into()),
            OutOfReach::Refused(why) => (refusal(&why, board), why.code()),
            OutOfReach::NotThisTurn => ("it can't get there this turn".to_owned(), "not-this-turn"),
        });
        let (refusal, code) = why.unzip();
        let choices = offers.into_iter().map(|offer| Choice::of(offer, view)).collect();
        let heading = Self::about(&subject, army, draft);
        Ok(Self { refusal, code, places, spots, choices, gold_left: draft.gold_left(), ..heading })
    }

    /// For an army and its target: the order that gets it there, or why none does.
    pub fn first_way(self) -> Result<String, String> {
        let first = self.choices.into_iter().next().map(|choice| choice.order);
        self.refusal.map_or_else(|| first.ok_or_else(|| "it has no way there".to_owned()), Err)
    }

    /// All but its orders. `army` is any that is in hand.
    fn about(subject: &Subject, army: Option<&str>, draft: &Draft) -> Self {
        let (view, board, setting) = (draft.view, draft.view.board, draft.view.setting());
        let recruits = |place, army| {
            draft
                .recruitable(place, army)
                .into_iter()
                .map(|one| Recruit::of(one, setting))
                .collect()
        };
        let headed = |title: String, about, at: Option<PlaceId>| Self {
            title,
            about,
            at: at.map(|place| setting.place_key(place)),
            ..Self::default()
        };
        match *subject {
            Subject::Army { ref army, allowance } => {
                let (commander, squads) = (army.commander_key(setting), army.squad_specs(setting));
                let troops = troops_of(commander.as_ref(), &squads, setting);
                let title = format!(
                    "{} at {}",
                    titled(&army.id, army.name.as_deref()),
                    board.label(army.at)
                );
                let about =
                    format!("Its troops: {troops}. It has {allowance} points to move with.");
                Self {
                    recruits: recruits(army.at, Some(army)),
                    ..headed(title, about, Some(army.at))
                }
            }
            Subject::Place(place) => {
                let seen = view.scene(place).into_iter().flat_map(|scene| &scene.sightings);
                Self {
                    recruits: if army.is_none() { recruits(place, None) } else { Vec::new() },
                    sighted: seen
                        .take(MOST_SIGHTED)
                        .map(|one| describe_sighting(one, view))
                        .collect(),
                    odds: chances_at(view, place, army),
                    ..headed(board.label(place).into(), about_place(place, board), Some(place))
                }
            }
            Subject::Spot(Location { place, spot }) => {
                headed(format!("Spot {spot}"), about_place(place, board), Some(place))
            }
            Subject::Realm => headed("Affairs of state".to_owned(), String::new(), None),
        }
    }
}

impl Choice {
    fn of(Offer { suggestion, effect, warnings }: Offer, view: &View) -> Self {
        let board = view.board;
        let Understood { effect, arrow, sides, spots, steps, cost, .. } =
            Understood::new(1, &effect, view);
        let (warnings, codes) =
            warnings.iter().map(|one| (warning(one, board), one.code())).unzip();
        let (kind, order) = (suggestion.kind, suggestion.order());
        let blank = Some(suggestion.parts).filter(|[_, blank, _]| !blank.is_empty());
        Self { kind, order, blank, warnings, codes, effect, arrow, sides, spots, steps, cost }
    }
}

fn about_place(place: PlaceId, board: &Board) -> String {
    let mut facts = vec![format!("It is {}", board.setting.terrain_key(place).replace('-', " "))];
    facts.extend(
        board.places[place]
            .owner
            .map(|owner| format!("owned by {}", board.setting.factions[owner].name)),
    );
    facts.extend(
        board.villages_at(place).map(|village| format!("with the village {}", village.name)),
    );
    facts.extend(board.places[place].fort.map(|_| "with a fort".to_owned()));
    facts.join(", ") + "."
}

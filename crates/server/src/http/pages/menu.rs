//! The menu for whatever a player has pointed at. The script that asks for it knows no rule itself.

use askama::Template;
use axum::{extract::State, response::IntoResponse};
use axum_extra::extract::Form;
use turnpike_engine::{
    orders::ChoiceKind,
    text::{Choice, Menu},
};
use turnpike_maps::Arrow;

use super::{Page, here::Here};
use crate::{
    app::{App, Player, Pointing, Result, SeatView},
    http::scene,
};

/// Each group of choices, with its heading and whether it starts open.
const GROUPS: [(ChoiceKind, &str, bool); 6] = [
    (ChoiceKind::Move, "Go", true),
    (ChoiceKind::Stance, "Stance", true),
    (ChoiceKind::Work, "Build", false),
    (ChoiceKind::Transfer, "Troops, cargo and name", false),
    (ChoiceKind::Affair, "Orders", true),
    (ChoiceKind::Levy, "Local defence", false),
];

#[derive(Template)]
#[template(path = "pages/menu.html")]
struct MenuCard {
    menu: Menu,
    army: Option<String>,
    /// Whether the army is being sent somewhere, so that the first choice is what a click orders.
    has_target: bool,
    /// For a place: the id and name of each of the player's armies there.
    armies_here: Vec<(String, String)>,
    /// Each place that the army can reach: its id, name and cost.
    reach: Vec<(String, String, i32)>,
    /// For each sheet of the map, what to draw on it meanwhile.
    overlays: Vec<String>,
    tactical: Option<String>,
}

pub async fn show(
    State(app): State<App>,
    here: Here<Player>,
    Form(pointing): Form<Pointing>,
) -> Result<impl IntoResponse> {
    let (army, text) = (pointing.army.clone(), pointing.text.clone());
    let has_target = army.is_some() && (pointing.place.is_some() || pointing.spot.is_some());
    app.menu(&here.seat, pointing, move |seen, menu| {
        Ok(Page(MenuCard::of(seen, menu, army, has_target, &text)))
    })
    .await
}

impl MenuCard {
    fn of(seen: &SeatView, menu: Menu, army: Option<String>, has_target: bool, text: &str) -> Self {
        let (view, atlas, setting) = (&seen.view, seen.atlas(), seen.view.setting());
        let places = &setting.map.places;
        let mut costs = Vec::from_iter(
            menu.places.iter().filter_map(|(key, &cost)| Some((places.find(key)?, cost))),
        );
        costs.sort_by_key(|&(_, cost)| cost);
        let overlays = match menu.choices.first().filter(|_| has_target) {
            Some(first) => atlas.overlay(view, &[Arrow::along(view, &first.arrow, &first.sides)]),
            None => atlas.reach(view, &costs),
        };
        let square = menu.at.as_ref().filter(|_| setting.is_tactical() && !has_target);
        let tactical = square.and_then(|place| {
            scene::square(seen, place, army.as_deref(), &seen.arrows_of(text)).ok()
        });
        let reach = costs.into_iter().map(|(place, cost)| {
            (setting.place_key(place).to_string(), view.board.label(place).to_owned(), cost)
        });
        let place = menu.at.as_ref().filter(|_| army.is_none()).and_then(|key| places.find(key));
        let here = view.armies.iter().filter(|own| Some(own.at) == place);
        let armies_here = here
            .map(|own| (own.id.to_string(), own.name.as_deref().unwrap_or(&own.id).to_owned()))
            .collect();
        Self { reach: reach.collect(), menu, army, has_target, armies_here, overlays, tactical }
    }

    /// Those that have any choices. Recruits have a table instead.
    fn groups(&self) -> impl Iterator<Item = (&'static str, bool, Vec<&Choice>)> {
        let groups = GROUPS.into_iter().map(|(kind, heading, is_open)| {
            let is_listed =
                |choice: &&Choice| choice.kind == kind && !choice.order.starts_with("recruit ");
            (heading, is_open, Vec::from_iter(self.menu.choices.iter().filter(is_listed)))
        });
        groups.filter(|(.., choices)| !choices.is_empty())
    }

    /// An order without the army's id, which the heading has given.
    fn verb<'a>(&self, order: &'a str) -> &'a str {
        self.army
            .as_ref()
            .and_then(|army| order.strip_prefix(army.as_str())?.strip_prefix(' '))
            .unwrap_or(order)
    }
}

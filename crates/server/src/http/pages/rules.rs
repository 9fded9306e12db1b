//! S6: a campaign's own rulebook, with the figures in force. Refusals and reports link to its rules
//! by number.

use askama::Template;
use axum::{extract::State, response::IntoResponse};
use serde_json::Value;
use turnpike_engine::{
    model::{Key, Preset, Pricing, Rules, Season, Terrain, Trait, Unit},
    scenario::preset_defaults,
    text,
    view::View,
};

use super::{Page, here::Here, rulebook::Rulebook};
use crate::app::{App, Result};

#[derive(Template)]
#[template(path = "pages/rules.html")]
struct RulesPage {
    here: Here,
    preset: Preset,
    rules: Rules,
    units: Vec<(Key, Unit)>,
    seasons: Vec<Season>,
    /// The open turn's, as a position in `seasons`.
    season: Option<usize>,
    victory: Vec<String>,
    book: Rulebook,
    departures: Vec<Departure>,
}

/// A figure that is not the preset's.
struct Departure {
    key: String,
    usual: String,
    here: String,
}

pub async fn show(State(app): State<App>, here: Here) -> Result<impl IntoResponse> {
    let (seat, campaign) = (here.seat.clone(), here.campaign.clone());
    app.as_seen_by(&seat, &campaign, move |seen| Ok(RulesPage::of(&seen.view, here)))
        .await
        .map(Page)
}

impl RulesPage {
    fn of(view: &View, here: Here) -> Self {
        let setting = view.setting();
        Self {
            here,
            preset: setting.preset,
            rules: setting.rules.clone(),
            units: setting.units.entries().cloned().collect(),
            seasons: setting.seasons.clone(),
            season: setting.season_of(view.board.turn).map(|(season, _)| season),
            victory: text::victory_conditions(setting, view.faction),
            book: Rulebook::of(setting),
            departures: departures(setting.preset, &setting.rules).unwrap_or_default(),
        }
    }

    fn by_half_steps(&self) -> bool {
        self.rules.pricing == Pricing::HalfSteps
    }

    fn by_place_left(&self) -> bool {
        self.rules.pricing == Pricing::Left
    }

    fn has_passes(&self) -> bool {
        self.rules.terrain.values().any(|terrain| terrain.pass.is_some())
    }

    /// The cheapest first, and the impassable last.
    fn terrains(&self) -> Vec<(&Key, &Terrain)> {
        let mut terrains = Vec::from_iter(&self.rules.terrain);
        terrains.sort_by_key(|(_, terrain)| (terrain.impassable, terrain.cost));
        terrains
    }
}

/// What a unit type has beyond the figures that all have.
fn abilities(unit: &Unit) -> String {
    let figure = |name, figure: u16| (figure > 0).then(|| format!("{name} {figure}"));
    let traits = Vec::<Trait>::from(unit.traits).into_iter().map(|one| one.word().to_owned());
    let others = [
        unit.traits.has(Trait::Stealthy).then(|| format!("stealth {}", unit.stealth)),
        unit.ranged.then(|| "ranged".to_owned()),
        figure("leadership", unit.leadership),
        figure("patrol", unit.patrol),
        unit.capacity.filter(|_| unit.is_carrier()).map(|capacity| format!("carries {capacity}")),
    ];
    let native = unit.native.iter().map(|terrain| format!("native to {terrain}"));
    Vec::from_iter(traits.chain(others.into_iter().flatten()).chain(native)).join(", ")
}

fn departures(preset: Preset, rules: &Rules) -> Option<Vec<Departure>> {
    let usual = serde_json::to_value(preset_defaults(preset, rules.edition).0).ok()?;
    Some(differences("", &usual, &serde_json::to_value(rules).ok()?))
}

/// A table that the preset lacks, such as a new terrain, has no usual figures to differ from.
fn differences(key: &str, usual: &Value, here: &Value) -> Vec<Departure> {
    let words = |value: &Value| match value {
        Value::Null => "none".to_owned(),
        Value::String(word) => word.clone(),
        figure => figure.to_string(),
    };
    match here {
        Value::Object(_) if usual.is_null() => Vec::new(),
        Value::Object(table) => table
            .iter()
            .flat_map(|(name, here)| differences(&format!("{key}{name}."), &usual[name], here))
            .collect(),
        _ if usual == here => Vec::new(),
        _ => vec![Departure {
            key: key.trim_end_matches('.').to_owned(),
            usual: words(usual),
            here: words(here),
        }],
    }
}

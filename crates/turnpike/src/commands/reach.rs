use std::path::PathBuf;

use anyhow::{Error, Result};
use serde::Serialize;
use turnpike_engine::{Keyed, View, movement::Planner, words::unknown};

use crate::files;

/// Shows where an army can go this turn, and the cost
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike reach raid.toml a1")]
pub struct Reach {
    /// A .toml or .json scenario
    scenario: PathBuf,
    /// The army's id
    army: String,
    /// Prints JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    allowance: i32,
    places: Keyed<i32>,
}

impl Reach {
    pub fn execute(self) -> Result<()> {
        let world = files::world(&self.scenario)?;
        let no_such = || Error::msg(unknown("army", &self.army, world.armies().iter().map(|army| &*army.id)));
        let army = world.army(&self.army).ok_or_else(no_such)?;
        let (view, setting) = (View::of(&world, army.faction), world.setting());
        let planner = Planner::new(&view, army);
        let (allowance, mut places) = (planner.allowance(), Vec::from_iter(planner.reach()));
        if self.json {
            let places = places.into_iter().map(|(place, cost)| (setting.place_key(place), cost)).collect();
            return files::print(&(serde_json::to_string(&Answer { allowance, places })? + "\n"));
        }

        let mut text = format!("{} at {} has an allowance of {allowance}.\n", army.id, setting.map.label(army.at));
        text += &match planner.why_stuck() {
            Some(reason) => format!("It can go nowhere: {reason}.\n"),
            None if places.is_empty() => "Every way out is closed to it.\n".to_owned(),
            None => format!("{:>5}  {:<8}  {}\n", "Cost", "Id", "Place"),
        };
        places.sort_by_key(|&(_, cost)| cost);
        for (place, cost) in places {
            let name = setting.map.places[place].name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            text += &format!("{cost:>5}  {:<8}  {name}{}\n", setting.place_key(place), setting.terrain_key(place));
        }
        files::print(&text)
    }
}

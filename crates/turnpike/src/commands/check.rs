use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use turnpike_engine::{model::Edition, text::Receipt, view::View};

use crate::files;

/// Checks a scenario, and one faction's orders against it
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike check raid.toml --faction red --orders red.txt")]
pub struct Check {
    /// A .toml or .json scenario
    scenario: PathBuf,
    /// The id of the faction whose orders these are
    #[arg(long, requires = "orders")]
    faction: Option<String>,
    /// A text file of orders
    #[arg(long, requires = "faction", value_name = "FILE")]
    orders: Option<PathBuf>,
    /// Also prints what each step of a move costs, and why
    #[arg(long, requires = "orders")]
    steps: bool,
}

impl Check {
    pub fn execute(self) -> Result<()> {
        let world = files::world(&self.scenario)?;
        let setting = world.setting();
        let Some((faction, file)) = self.faction.zip(self.orders) else {
            let (places, factions, armies) = (
                setting.map.places.ids().len(),
                setting.factions.ids().len(),
                world.armies().len(),
            );
            let counts = format!("places {places}, factions {factions}, armies {armies}");
            if setting.rules.edition == Edition::First {
                eprintln!(
                    "note: it uses the first edition of the rules; `edition = 2` under \
                     `[rules]` selects the second, which has supply and trade"
                );
            }
            return files::print(&format!(
                "{} is valid at turn {}: {counts}.\n",
                setting.name,
                world.turn()
            ));
        };
        let faction = setting.factions.named("faction", &faction).map_err(Error::msg)?;
        let receipt = Receipt::for_orders(&View::of(&world, faction), &files::orders(&file)?);
        for order in &receipt.accepted {
            let steps = order.steps.iter().filter(|_| self.steps).map(|step| format!("  {step}\n"));
            files::print(&format!("{}\n{}", order.effect, String::from_iter(steps)))?;
        }
        for army in &receipt.supply {
            files::print(&format!("{}\n", army.summary))?;
        }
        for diagnostic in receipt.diagnostics(&file.to_string_lossy()) {
            eprintln!("{diagnostic}\n");
        }
        ensure!(
            receipt.refused.is_empty(),
            "{}: lines refused: {}",
            file.display(),
            receipt.refused.len()
        );
        Ok(())
    }
}

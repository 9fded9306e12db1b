use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use turnpike_engine::{
    model::{FactionId, World},
    scenario::Scenario,
    text::Narrator,
    turn::{self, Orders},
};

use crate::files;

/// Runs one turn, with no database
///
/// Writes state.json (the next turn's scenario), events.json, gm-report.txt, and
/// reports/FACTION.txt and .json. Refused lines are reported to their faction and skipped.
#[derive(clap::Args)]
#[command(
    after_help = "Example: turnpike run raid.toml --orders turn-1/orders --seed 'a secret' --out turn-1"
)]
pub struct Run {
    /// A .toml or .json scenario, such as the last turn's state.json
    scenario: PathBuf,
    /// A folder with a FACTION.txt for each faction that gave orders
    #[arg(long, value_name = "DIR")]
    orders: PathBuf,
    /// A .toml or .json file of the GM's rulings
    #[arg(long, value_name = "FILE")]
    rulings: Option<PathBuf>,
    /// The source of the dice; whoever knows it can foresee them
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    seed: String,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also writes each report as HTML
    #[arg(long)]
    html: bool,
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let world = files::unfinished_world(&self.scenario)?;
        let rulings =
            self.rulings.as_deref().map(|path| files::rulings(path, &world)).transpose()?;
        let orders = read_orders(&self.orders, &world)?;
        let outcome = turn::resolve(&world, &orders, &rulings.unwrap_or_default(), &self.seed);
        let narrator = Narrator::new(&world, &outcome);
        narrator.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        self.write(&outcome.world, &narrator)?;
        // The process is about to end, which frees a large world far faster.
        std::mem::forget(narrator);
        std::mem::forget((world, outcome));
        Ok(())
    }

    /// On every core, since this is most of the work.
    fn write(&self, after: &World, narrator: &Narrator) -> Result<()> {
        // This thread works too, since it has the memory that loading left free.
        rayon::ThreadPoolBuilder::new().use_current_thread().build_global()?;
        let factions = Vec::from_iter(after.setting().factions.ids());
        let progress = files::progress(factions.len(), "Reports");
        let reports = || {
            factions.par_iter().try_for_each(|&faction| {
                progress.inc(1);
                self.write_report(after.setting().factions.key(faction), narrator, faction)
            })
        };
        let (whole, reports) = rayon::join(|| self.write_the_whole(after, narrator), reports);
        whole.and(reports)
    }

    fn write_the_whole(&self, after: &World, narrator: &Narrator) -> Result<()> {
        files::write_json(&self.out.join("state.json"), &Scenario::to_write(after), 2)?;
        files::write_json(&self.out.join("events.json"), &narrator.events(), 1)?;
        if self.html {
            files::write(&self.out.join("gm-report.html"), narrator.report(None).html(&[], None))?;
        }
        files::write_with(&self.out.join("gm-report.txt"), |file| narrator.write_gm_report(file))
    }

    fn write_report(&self, name: &str, narrator: &Narrator, faction: FactionId) -> Result<()> {
        let (report, path) = (narrator.report(Some(faction)), self.out.join("reports").join(name));
        files::write_json(&path.with_extension("json"), &report, 2)?;
        files::write(&path.with_extension("txt"), report.text(&[]))?;
        if self.html {
            files::write(&path.with_extension("html"), report.html(&[], None))?;
        }
        Ok(())
    }
}

/// Takes `Red.TXT` for `red.txt`, and speaks up about any other file, since it may be somebody's
/// orders.
fn read_orders(folder: &Path, world: &World) -> Result<Orders> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("can't read the folder {}", folder.display()))?;
    paths.sort();
    let (factions, mut orders) = (&world.setting().factions, Orders::new());
    for path in paths.iter().filter(|path| path.is_file()) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_text =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        match factions.named("faction", &stem) {
            _ if stem.starts_with('.') => {}
            Ok(faction) if is_text => {
                if orders.insert(faction, files::orders(path)?).is_some() {
                    bail!(
                        "{} is a second file of orders for `{}`; keep one",
                        path.display(),
                        factions.key(faction)
                    );
                }
            }
            Ok(_) => {
                eprintln!("warning: {} was not read: orders go in a .txt file", path.display())
            }
            Err(reason) => eprintln!("warning: {} was not read: {reason}", path.display()),
        }
    }
    Ok(orders)
}

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use turnpike_engine::{
    model::Preset,
    scenario::{Document, Format},
    words::list,
};
use turnpike_maps::{LARGEST_FILE, Legend, MapFile, Name, Refusal, Wishes, dominions};

use super::{extension, save};
use crate::files;

/// Makes a scenario from another program's map, or from a spreadsheet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnpike map import world.map --factions 6 --out world.toml
  turnpike map import isle.tmx --terrains tiles.toml --out isle.toml
  turnpike map import armies.xlsx --into isle.toml --out isle.toml")]
pub struct Import {
    /// From Dominions (.map), Tiled (.tmx), Worldographer (.wxx), Text Mapper (.txt), Azgaar
    /// (.json, .geojson) or a spreadsheet (.csv, .tsv, .xlsx). Further planes and tilesets are read
    /// with it
    file: PathBuf,
    /// Makes it playable, with this many fair starts
    #[arg(long, value_name = "N")]
    factions: Option<usize>,
    /// The rules for a grid [default: the preset that knows the most of its terrains]
    #[arg(long)]
    preset: Option<Preset>,
    /// A TOML file of `name = "terrain"`, for the names that can't be guessed, or are guessed
    /// wrongly
    #[arg(long, value_name = "FILE")]
    terrains: Option<PathBuf>,
    /// Of a workbook [default: the first that is shown and can be used]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The scenario that a table of armies or unit types is added to
    #[arg(long, value_name = "SCENARIO")]
    into: Option<PathBuf>,
    /// The .toml or .json file to write
    #[arg(long, value_name = "SCENARIO")]
    out: PathBuf,
}

impl Import {
    pub fn execute(self) -> Result<()> {
        files::format(&self.out)?;
        let (name, bytes) = (
            self.file.file_name().unwrap_or_default().to_string_lossy(),
            files::read(&self.file, LARGEST_FILE)?,
        );
        let file = MapFile { name: &name, bytes: &bytes };
        let turnpike_maps::Import { scenario, warnings, is_addition, .. } =
            if extension(&self.file) == "map" {
                self.provinces(file)?
            } else {
                self.grid_or_list(file)?
            };
        self.check_flags(is_addition)?;
        for warning in warnings {
            eprintln!("warning: {warning}");
        }
        save(&scenario, &self.out)
    }

    /// Each kind of file has a use for only some of them.
    fn check_flags(&self, is_list: bool) -> Result<()> {
        let resolved = |path: &Path| path.canonicalize().ok();
        if !is_list
            && self
                .into
                .as_deref()
                .and_then(resolved)
                .is_some_and(|into| Some(into) == resolved(&self.out))
        {
            bail!(
                "{}: this would replace the scenario, since --into is only for a table of \
                 armies or unit types",
                self.file.display()
            );
        }
        let is_grid = !is_list && extension(&self.file) != "map";
        let unused = [
            ("--into", self.into.is_some() && !is_list, "a table of armies or unit types"),
            ("--factions", self.factions.is_some() && is_list, "a map"),
            ("--preset", self.preset.is_some() && !is_grid, "a grid"),
            ("--terrains", self.terrains.is_some() && !is_grid, "a grid"),
            ("--sheet", self.sheet.is_some() && extension(&self.file) != "xlsx", "a workbook"),
        ];
        for (flag, _, kind) in unused.into_iter().filter(|&(_, is_unused, _)| is_unused) {
            eprintln!("warning: {flag} is only for {kind}, so it was ignored");
        }
        Ok(())
    }

    fn provinces(&self, first: MapFile) -> Result<turnpike_maps::Import> {
        let mut further = Vec::new();
        for name in dominions::plane_names(first.name)
            .filter(|name| self.file.with_file_name(name).exists())
        {
            further.push((files::read(&self.file.with_file_name(&name), LARGEST_FILE)?, name));
        }
        let planes =
            [first].into_iter().chain(further.iter().map(|(bytes, name)| MapFile { name, bytes }));
        Ok(dominions::import(&Vec::from_iter(planes), self.factions)?)
    }

    fn grid_or_list(&self, file: MapFile) -> Result<turnpike_maps::Import> {
        let read_choices = |path: &Path| {
            let choices = Document::new(&files::read(path, LARGEST_FILE)?, Format::Toml)
                .and_then(|document| document.parse());
            choices.map_err(|fault| anyhow!(fault.in_file(&path.to_string_lossy())))
        };
        let terrains = self.terrains.as_deref().map(read_choices).transpose()?.unwrap_or_default();
        let base = self.into.as_deref().map(files::scenario).transpose()?;
        let lend = |path: &Path| {
            Some(self.file.parent()?.join(path))
                .filter(|path| path.is_file())
                .and_then(|path| files::read(&path, LARGEST_FILE).ok())
        };
        let wishes = Wishes {
            preset: self.preset,
            factions: self.factions,
            terrains,
            base,
            sheet: self.sheet.clone(),
        };
        let imported =
            turnpike_maps::import(file, &lend, wishes).map_err(|refusal| match refusal {
                Refusal::Fault(cause) => anyhow!(cause),
                Refusal::Unmapped(legend) => anyhow!(questions(&legend)),
            });
        imported.with_context(|| self.file.display().to_string())
    }
}

fn questions(legend: &Legend) -> String {
    let line = |name: &Name| {
        let hint = name.hint.as_ref().map(|hint| format!("\n# {hint}")).unwrap_or_default();
        format!("{hint}\n{} = \"\"", toml::Value::from(&*name.key))
    };
    format!(
        "some of its names are not terrains. Copy the lines below to a file, fill in {} for each, \
         and give it to --terrains:\n{}",
        list(&legend.meanings, "or"),
        String::from_iter(legend.names.iter().filter(|name| name.meaning.is_none()).map(line))
    )
}

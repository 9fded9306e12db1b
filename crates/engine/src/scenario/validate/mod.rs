//! From a scenario to a world, reporting every fault at once.

mod armies;
mod audit;
mod borders;
mod campaign;
mod factions;
mod goods;
mod grid;
mod places;
mod rules;
mod tactical;
mod waterways;

use std::sync::Arc;

pub(crate) use self::audit::{Audit, Source};
use super::{Scenario, document::Fault};
use crate::{
    model::{Board, Catalog, Gazetteer, Setting, UnitId, World},
    words::slug,
};

const LAST_TURN: u32 = 1_000_000;

#[derive(Debug)]
pub struct Valid {
    pub world: World,
    /// Things that are allowed, but probably not meant.
    pub warnings: Vec<Fault>,
    /// What would have refused a stored world, had it been a new file.
    pub(crate) objections: Vec<Fault>,
}

impl Scenario {
    pub fn validate(&self) -> Result<Valid, Vec<Fault>> {
        self.read(Source::File)
    }

    pub(crate) fn read(&self, source: Source) -> Result<Valid, Vec<Fault>> {
        let mut audit = Audit::new(source);
        self.check_heading(&mut audit);
        let (rules, roster) = rules::resolve(&self.rules, source, &mut audit);
        let terrains: Catalog<_, _> = rules.terrain.clone().into_iter().collect();
        let units = rules::units(roster, &self.units, &terrains, &mut audit);
        let militia = audit.find(&["rules", "militia"], "unit type", &units, &rules.militia);
        let (factions, allies, mut musters) = factions::read(&self.factions, &units, &mut audit);
        let (map, holdings, locals) = places::read(self, &rules, &terrains, &factions, &mut audit);

        let setting = Setting {
            name: self.name.clone(),
            tag: self.tag.clone().unwrap_or_else(|| slug(&self.name).into()),
            description: self.description.clone(),
            preset: self.rules.preset,
            militia: militia.unwrap_or(UnitId::new(0)),
            wares: goods::wares(&rules, &units, &mut audit),
            unit_names: units.map(|_, id, unit| unit.names(id)),
            rules,
            terrains,
            units,
            factions,
            map,
            seasons: self.seasons.clone(),
            victory: self.victory.clone(),
        };
        campaign::check(self, &setting, &mut audit);
        let (statuses, realms) = campaign::realms(self, &setting, &mut audit);
        let villages = waterways::villages(&self.villages, &setting, &mut musters, &mut audit);
        let pontoons = tactical::pontoons(self, &setting, &mut audit);
        let mut board = Board {
            pontoons,
            setting: Arc::new(setting),
            turn: self.turn,
            places: holdings,
            villages: Vec::new(),
            gazetteer: Gazetteer::default(),
            allies,
            statuses,
            progress: campaign::progress(self, &mut audit),
            conclusion: self.result.clone(),
        };
        villages.into_iter().for_each(|village| board.add_village(village));
        let stores = goods::stores(self, &board, &mut audit);
        let armies = armies::read(&self.armies, &board, &mut musters, &mut audit);
        let routes =
            waterways::routes(&self.routes, &self.villages, &board, &mut musters, &mut audit);
        let [warnings, objections] = audit.finish()?;
        Ok(Valid {
            world: World::new(board, locals, musters, realms, armies, routes, stores),
            warnings,
            objections,
        })
    }

    fn check_heading(&self, audit: &mut Audit) {
        audit.name(&["name"], &self.name);
        if let Some(tag) = &self.tag {
            audit.word(&["tag"], tag);
        }
        audit.prose(&["description"], "a description", self.description.as_deref());
        if !(1..=LAST_TURN).contains(&self.turn) {
            audit.fault(&["turn"], format!("turns are numbered from 1 to {LAST_TURN}"));
        }
    }
}

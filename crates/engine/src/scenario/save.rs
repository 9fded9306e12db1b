//! Writing a world back out: whole, as a scenario, or only the part that turns change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    ArmySpec, BorderSpec, FactionSpec, MapSpec, PlaceSpec, RouteSpec, Scenario, SeenSpec, SquadSpec, Version,
    VillageSpec,
};
use crate::{
    FactionId, Keyed, PlaceId, World,
    army::{Army, Squad, StandingOrder},
    board::Setting,
    campaign::Conclusion,
    document::Fault,
    map::{Border, Feature, MapKind},
    view::Recollection,
    waterways::{Route, Village, Waters},
};

/// A world without its map, rules and unit types, under the same keys as in a scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    format: Version,
    turn: u32,
    places: Keyed<PlaceSpec>,
    factions: Keyed<FactionSpec>,
    armies: Keyed<ArmySpec>,
    #[serde(default)]
    villages: Keyed<VillageSpec>,
    #[serde(default)]
    routes: Keyed<RouteSpec>,
    #[serde(default)]
    result: Option<Conclusion>,
}

impl Snapshot {
    /// The world again, given any scenario that was saved from the same campaign.
    pub fn restore(self, mut scenario: Scenario) -> Result<World, Vec<Fault>> {
        let mut states: BTreeMap<_, _> = self.places.0.into_iter().collect();
        for (key, place) in &mut scenario.places.0 {
            *place = with_geography(states.remove(key).unwrap_or_default(), std::mem::take(place));
        }
        // A grid lists only the places with something to say.
        scenario.places.0.extend(states);
        let Self { turn, factions, armies, villages, routes, result, .. } = self;
        let scenario = Scenario { turn, factions, armies, villages, routes, result, ..scenario };
        Ok(scenario.validate()?.world)
    }
}

impl World {
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_with(|place| self.place_state(place))
    }

    fn snapshot_with(&self, spec: impl Fn(PlaceId) -> PlaceSpec) -> Snapshot {
        let setting = self.setting();
        let places = setting.map.places.ids().map(|place| (setting.place_key(place), spec(place)));
        Snapshot {
            format: Version,
            turn: self.turn(),
            result: self.board.conclusion.clone(),
            places: places.filter(|(_, state)| *state != PlaceSpec::default()).collect(),
            factions: setting.factions.ids().map(|id| (setting.faction_key(id), self.faction_spec(id))).collect(),
            armies: self.armies().iter().map(|army| (army.id.clone(), ArmySpec::of(army, setting))).collect(),
            villages: self
                .board
                .villages
                .iter()
                .map(|village| (village.id.clone(), self.village_spec(village)))
                .collect(),
            routes: self.routes.iter().map(|route| (route.id.clone(), self.route_spec(route))).collect(),
        }
    }

    /// Spells out the rules and unit types, so that it plays the same whatever becomes of the preset.
    pub fn to_scenario(&self) -> Scenario {
        let setting = self.setting();
        let place = |id| with_geography(self.place_state(id), geography(setting, id));
        let Snapshot { turn, places, factions, armies, villages, routes, result, .. } = self.snapshot_with(place);
        let mut scenario = Scenario {
            tag: Some(setting.tag.clone()),
            description: setting.description.clone(),
            turn,
            map: map_spec(setting),
            seasons: setting.seasons.clone(),
            victory: setting.victory.clone(),
            result,
            places,
            units: setting.units.iter().map(|(id, unit)| (setting.units.key(id).clone(), unit.clone())).collect(),
            factions,
            armies,
            villages,
            routes,
            ..Scenario::new(setting.name.clone(), setting.preset)
        };
        if let Ok(serde_json::Value::Object(figures)) = serde_json::to_value(&setting.rules) {
            scenario.rules.overrides = figures;
        }
        scenario
    }

    fn place_state(&self, place: PlaceId) -> PlaceSpec {
        let (holding, local) = (self.board.places[place], self.locals[place]);
        PlaceSpec {
            owner: holding.owner.map(|faction| self.setting().faction_key(faction)),
            fort: holding.fort.map(|faction| self.setting().faction_key(faction)),
            defence: local.defence,
            unrest: local.unrest,
            siege: local.siege,
            heat: holding.heat,
            snow: holding.snow,
            pontoons: self.board.pontoons_at(place).collect(),
            ..PlaceSpec::default()
        }
    }

    fn village_spec(&self, village: &Village) -> VillageSpec {
        let setting = self.setting();
        VillageSpec {
            name: Some(village.name.clone()),
            faction: setting.faction_key(village.faction),
            at: setting.place_key(village.at),
            side: Waters::of(setting).zip(village.side).and_then(|(waters, side)| waters.facing(village.at, side)),
            meeting_house: village.meeting_house,
            cargo: self.stores.get(&village.id).copied().unwrap_or(0),
        }
    }

    fn route_spec(&self, route: &Route) -> RouteSpec {
        let Route { faction, from, to, sides, status, replaces, .. } = route.clone();
        RouteSpec {
            faction: self.setting().faction_key(faction),
            from,
            to,
            status,
            sides: self.board.side_keys(&sides),
            replaces,
        }
    }

    fn seen_spec(&self, Recollection { turn, holding, villages }: &Recollection) -> SeenSpec {
        let [owner, fort] =
            [holding.owner, holding.fort].map(|holder| holder.map(|faction| self.setting().faction_key(faction)));
        let villages =
            villages.iter().map(|village| (village.id.clone(), VillageSpec { cargo: 0, ..self.village_spec(village) }));
        SeenSpec { turn: *turn, owner, fort, heat: holding.heat, snow: holding.snow, villages: villages.collect() }
    }

    fn faction_spec(&self, id: FactionId) -> FactionSpec {
        let (faction, realm) = (&self.setting().factions[id], &self.realms[id]);
        let [mustered, founded, proposed] = self.musters[id].0;
        FactionSpec {
            name: Some(faction.name.clone()),
            colour: faction.colour.clone(),
            independent: faction.independent,
            allies: self.board.allies[id].iter().map(|&ally| self.setting().faction_key(ally)).collect(),
            offers: realm.offers.iter().map(|&other| self.setting().faction_key(other)).collect(),
            treasury: realm.treasury,
            standing: self.board.standings[id],
            explored: realm
                .memory
                .iter()
                .map(|(&place, seen)| (self.setting().place_key(place), self.seen_spec(seen)))
                .collect(),
            mustered,
            founded,
            proposed,
        }
    }
}

fn map_spec(setting: &Setting) -> MapSpec {
    let (map, grid) = (&setting.map, setting.map.grid.as_ref());
    // A grid has every border already, and hexes have a list of their own for rivers.
    let border = |(from, border): (PlaceId, Border)| {
        let features: Vec<_> =
            border.features.iter().filter(|&one| map.kind != MapKind::Hexes || one != Feature::River).collect();
        let between = || vec![setting.place_key(from), setting.place_key(border.to)];
        (grid.is_none() || !features.is_empty()).then(|| BorderSpec { between: between(), features })
    };
    MapSpec {
        kind: map.kind,
        rows: grid.map(|grid| grid.drawing.rows.clone()).unwrap_or_default(),
        legend: grid.map(|grid| grid.drawing.legend.clone()).unwrap_or_default(),
        rivers: grid.iter().flat_map(|grid| grid.rivers.iter().map(|&side| grid.side_key(side))).collect(),
        // Lines are saved as the borders and tactical maps that they made, so that a later release can't redraw them.
        roads: Vec::new(),
        rails: Vec::new(),
        courses: Vec::new(),
        planes: map.planes.clone(),
        borders: map.all_borders().filter_map(border).collect(),
    }
}

fn geography(setting: &Setting, id: PlaceId) -> PlaceSpec {
    let place = &setting.map.places[id];
    let drawn = setting.map.grid.as_ref().and_then(|grid| grid.drawn_terrain(id));
    PlaceSpec {
        name: place.name.clone(),
        terrain: (drawn != Some(place.terrain)).then(|| setting.terrain_key(id).clone()),
        elevation: Some(place.elevation).filter(|&own| own != setting.terrain(id).elevation),
        income: Some(place.income).filter(|&own| own != setting.terrain(id).income),
        plane: u8::try_from(place.shape.plane + 1).ok().filter(|&plane| plane > 1),
        centre: place.shape.centre,
        outline: place.shape.outline.clone(),
        tactical: place.tactical.as_ref().map(|map| map.rows()).unwrap_or_default(),
        ..PlaceSpec::default()
    }
}

fn with_geography(state: PlaceSpec, geography: PlaceSpec) -> PlaceSpec {
    let PlaceSpec { name, terrain, elevation, income, plane, centre, outline, tactical, .. } = geography;
    PlaceSpec { name, terrain, elevation, income, plane, centre, outline, tactical, ..state }
}

impl ArmySpec {
    pub(crate) fn of(army: &Army, setting: &Setting) -> Self {
        Self {
            faction: setting.faction_key(army.faction),
            at: setting.place_key(army.at),
            spot: setting.spot(army.spot),
            commander: army.commander.map(|unit| setting.units.key(unit).clone()),
            squads: army.squads.iter().map(|squad| SquadSpec::of(squad, setting)).collect(),
            cargo: army.cargo,
            inside: army.inside,
            hidden: army.hidden,
            patrol: army.standing == Some(StandingOrder::Patrol),
            travel: match army.standing {
                Some(StandingOrder::Travel(goal)) => Some(setting.place_key(goal)),
                _ => None,
            },
        }
    }
}

impl SquadSpec {
    pub(crate) fn of(squad: &Squad, setting: &Setting) -> Self {
        let Squad { unit, count, morale_bonus, skirmish } = *squad;
        Self { unit: setting.units.key(unit).clone(), count, morale_bonus, skirmish }
    }
}

//! Writing a world back out as a scenario.

use serde::{Serialize, Serializer};

use super::{
    Scenario,
    stored::Snapshot,
    tables::{
        ArmySpec, BorderSpec, DespatchSpec, FactionSpec, MapSpec, PlaceSpec, RouteSpec, SeenSpec,
        VillageSpec,
    },
};
use crate::model::{
    Army, Border, Depot, Despatch, FactionId, Feature, Good, Key, Keyed, MapKind, PlaceId,
    Recollection, Route, Setting, ShuttleSpec, Village, World,
};

impl Scenario {
    /// Spells out the rules and unit types, so that it plays the same whatever becomes of the
    /// preset.
    pub fn of(world: &World) -> Self {
        Self::with_armies(world, army_specs(world).collect())
    }

    /// The same for writing alone. It holds no copy of the armies, which can be most of a world.
    pub fn to_write(world: &World) -> impl Serialize {
        Self::with_armies(world, ArmiesOf(world))
    }

    fn with_armies<Armies>(world: &World, armies: Armies) -> Scenario<Armies> {
        let setting = world.setting();
        let place = |id| with_geography(place_state(world, id), geography(setting, id));
        let mut scenario = Snapshot::without_armies(world, place).laid_over(Self {
            tag: Some(setting.tag.clone()),
            description: setting.description.clone(),
            map: map_spec(setting),
            seasons: setting.seasons.clone(),
            victory: setting.victory.clone(),
            units: setting.units.entries().cloned().collect(),
            ..Self::new(setting.name.clone(), setting.preset, setting.rules.edition)
        });
        if let Ok(serde_json::Value::Object(figures)) = serde_json::to_value(&setting.rules) {
            scenario.rules.overrides = figures;
        }
        Scenario {
            format: scenario.format,
            name: scenario.name,
            tag: scenario.tag,
            description: scenario.description,
            turn: scenario.turn,
            rules: scenario.rules,
            map: scenario.map,
            seasons: scenario.seasons,
            victory: scenario.victory,
            result: scenario.result,
            places: scenario.places,
            units: scenario.units,
            factions: scenario.factions,
            armies,
            villages: scenario.villages,
            routes: scenario.routes,
        }
    }
}

struct ArmiesOf<'w>(&'w World);

impl Serialize for ArmiesOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(army_specs(self.0))
    }
}

pub(super) fn army_specs(world: &World) -> impl Iterator<Item = (Key, ArmySpec)> {
    let armies = world.armies().iter().chain(&world.reinforcements);
    armies.map(|army| (army.id.clone(), ArmySpec::of(army, world.setting())))
}

pub(super) fn place_state(world: &World, place: PlaceId) -> PlaceSpec {
    let (holding, local) = (world.board.places[place], world.locals[place]);
    PlaceSpec {
        owner: holding.owner.map(|faction| world.setting().faction_key(faction)),
        fort: holding.fort.map(|faction| world.setting().faction_key(faction)),
        defence: local.defence,
        unrest: local.unrest,
        siege: local.siege,
        building: local.building,
        goods: holding.fort.and_then(|_| store_spec(world, &Depot::Fort(place))),
        heat: holding.heat,
        snow: holding.snow,
        pontoons: world.board.pontoons_at(place).collect(),
        ..PlaceSpec::default()
    }
}

/// An empty store is written too, since one that is left out starts full.
fn store_spec(world: &World, depot: &Depot) -> Option<Keyed<u64>> {
    let spec = || {
        world.stores.get(depot).map(|store| world.setting().goods_spec(store)).unwrap_or_default()
    };
    world.setting().has_goods().then(spec)
}

pub(super) fn village_spec(world: &World, village: &Village) -> VillageSpec {
    let (setting, depot) = (world.setting(), Depot::Village(village.id.clone()));
    VillageSpec {
        name: Some(village.name.clone()),
        faction: setting.faction_key(village.faction),
        at: setting.place_key(village.at),
        side: village.facing(setting),
        meeting_house: village.meeting_house,
        cargo: world.stores.get(&depot).map_or(0, |store| store.amount(Good::PLAIN)),
        goods: store_spec(world, &depot),
        ware: village.ware.map(|ware| setting.good_key(ware).into()),
        growing: village.growing,
    }
}

pub(super) fn route_spec(world: &World, route: &Route) -> RouteSpec {
    let Route { faction, from, to, sides, status, replaces, .. } = route.clone();
    RouteSpec {
        faction: world.setting().faction_key(faction),
        from,
        to,
        status,
        sides: world.board.side_keys(&sides),
        replaces,
    }
}

fn seen_spec(world: &World, Recollection { turn, holding, villages }: &Recollection) -> SeenSpec {
    let [owner, fort] = [holding.owner, holding.fort]
        .map(|holder| holder.map(|faction| world.setting().faction_key(faction)));
    let villages = villages.iter().map(|village| {
        (village.id.clone(), VillageSpec { cargo: 0, goods: None, ..village_spec(world, village) })
    });
    SeenSpec {
        turn: *turn,
        owner,
        fort,
        heat: holding.heat,
        snow: holding.snow,
        villages: villages.collect(),
    }
}

pub(super) fn faction_spec(world: &World, id: FactionId) -> FactionSpec {
    let (faction, realm) = (&world.setting().factions[id], &world.realms[id]);
    let [mustered, founded, proposed] = world.musters[id].0;
    FactionSpec {
        name: Some(faction.name.clone()),
        colour: faction.colour.clone(),
        independent: faction.independent,
        team: faction.team.clone(),
        briefing: faction.briefing.clone(),
        victory: faction.victory.clone(),
        peace_until: faction.peace_until,
        despatches: realm
            .despatches
            .iter()
            .map(|one| despatch_spec(one, world.setting()))
            .collect(),
        allies: world.board.allies[id]
            .iter()
            .map(|&ally| world.setting().faction_key(ally))
            .collect(),
        offers: realm.offers.iter().map(|&other| world.setting().faction_key(other)).collect(),
        treasury: realm.treasury,
        recruits: faction.recruits.as_ref().map(|units| {
            units.iter().map(|&unit| world.setting().units.key(unit).clone()).collect()
        }),
        sales: world.board.progress[id].sales,
        held: world.board.progress[id].held,
        status: world.board.statuses[id],
        explored: realm
            .memory
            .iter()
            .map(|(&place, seen)| (world.setting().place_key(place), seen_spec(world, seen)))
            .collect(),
        mustered,
        founded,
        proposed,
    }
}

fn despatch_spec(
    &Despatch { ref id, to, written, at }: &Despatch,
    setting: &Setting,
) -> (Key, DespatchSpec) {
    (id.clone(), DespatchSpec { to: setting.faction_key(to), written, at: setting.place_key(at) })
}

fn map_spec(setting: &Setting) -> MapSpec {
    let (map, grid) = (&setting.map, setting.map.grid.as_ref());
    // A grid has every border already, and hexes have a list of their own for rivers.
    let border = |(from, border): (PlaceId, Border)| {
        let features: Vec<_> = border
            .features
            .iter()
            .filter(|&one| map.kind != MapKind::Hexes || one != Feature::River)
            .collect();
        let between = || vec![setting.place_key(from), setting.place_key(border.to)];
        (grid.is_none() || !features.is_empty())
            .then(|| BorderSpec { between: between(), features })
    };
    MapSpec {
        kind: map.kind,
        rows: grid.map(|grid| grid.drawing.rows.clone()).unwrap_or_default(),
        legend: grid.map(|grid| grid.drawing.legend.clone()).unwrap_or_default(),
        rivers: grid
            .iter()
            .flat_map(|grid| grid.rivers.iter().map(|&side| grid.side_key(side)))
            .collect(),
        // Lines are saved as the borders and tactical maps that they made, so that a later release
        // can't redraw them.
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
        harvest: Some(place.harvest).filter(|&own| own != setting.terrain(id).harvest),
        plane: u8::try_from(place.shape.plane + 1).ok().filter(|&plane| plane > 1),
        centre: place.shape.centre,
        outline: place.shape.outline.clone(),
        tactical: place.tactical.as_ref().map(|map| map.rows()).unwrap_or_default(),
        ..PlaceSpec::default()
    }
}

pub(super) fn with_geography(state: PlaceSpec, geography: PlaceSpec) -> PlaceSpec {
    let PlaceSpec {
        name,
        terrain,
        elevation,
        income,
        harvest,
        plane,
        centre,
        outline,
        tactical,
        ..
    } = geography;
    PlaceSpec {
        name,
        terrain,
        elevation,
        income,
        harvest,
        plane,
        centre,
        outline,
        tactical,
        ..state
    }
}

impl ArmySpec {
    pub(crate) fn of(army: &Army, setting: &Setting) -> Self {
        Self {
            name: army.name.clone(),
            arrives: army.arrives,
            faction: setting.faction_key(army.faction),
            at: setting.place_key(army.at),
            spot: setting.spot(army.spot),
            commander: army.commander_key(setting),
            squads: army.squad_specs(setting),
            cargo: army.cargo.amount(Good::PLAIN),
            goods: setting.goods_spec(&army.cargo),
            rations: setting.rules.supply.on.then_some(army.rations),
            avoiding: army.avoiding,
            shuttle: army.shuttle().map(|shuttle| ShuttleSpec::of(shuttle, setting).into()),
            fortifying: army.is_fortifying(),
            inside: army.inside,
            hidden: army.hidden,
            patrol: army.is_patrolling(),
            travel: army.travel_goal().map(|goal| setting.place_key(goal)),
        }
    }
}

//! G5, H7 to H10, W1, W2: which steps an army may take.

use super::reasons::Obstacle;
use crate::model::{
    Army, BREATHES_WATER, Board, Border, FactionId, Feature, Key, Location, PlaceId, Setting, Spot,
    Squad, Terrain, Trait, Traits,
};

const CROSSES_RIVERS: &[Trait] = &[Trait::Flying, Trait::Floating, Trait::Swimming];
const CROSSES_PASSES: &[Trait] = &[Trait::Flying, Trait::Floating, Trait::MountainSurvival];

/// What movement needs to know of an army.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub faction: FactionId,
    pub shared: Traits,
    enters_sea: bool,
    enters_land: bool,
    crosses_rivers: bool,
    crosses_passes: bool,
    sails: bool,
    is_fleet: bool,
    /// H3: whether enemy land costs it more.
    pub(super) is_wary: bool,
}

/// H10: an army that can both sail and enter the sea does one or the other for the whole move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gait {
    Walk,
    Sail,
    /// W2: a fleet that has not yet touched land, and one that has, which ends its move.
    Fleet,
    Landed,
}

impl Mover {
    pub fn of(army: &Army, setting: &Setting) -> Self {
        let commander = army.commander.map(|unit| setting.units[unit].traits).unwrap_or_default();
        let granted = commander.has(Trait::GrantsWaterBreathing);
        let each = |can: &dyn Fn(Traits) -> bool| army.units(setting).all(|unit| can(unit.traits));
        Self {
            faction: army.faction,
            shared: army.shared_traits(setting),
            enters_sea: granted || each(&|traits| traits.has_any(BREATHES_WATER)),
            enters_land: each(&|traits| !traits.has(Trait::Aquatic)),
            crosses_rivers: granted
                || each(&|traits| traits.has_any(CROSSES_RIVERS) || traits.has_any(BREATHES_WATER)),
            crosses_passes: each(&|traits| traits.has_any(CROSSES_PASSES)),
            sails: commander.has(Trait::Sailing),
            is_fleet: army.is_fleet(setting),
            is_wary: true,
        }
    }

    /// P3: a supply line goes as the usual troops do, but can end on the water.
    pub fn of_supplies(faction: FactionId, setting: &Setting) -> Self {
        let unit =
            setting.units.find(&setting.rules.economy.usual_troops).unwrap_or(setting.militia);
        let mut army = Army::new(
            Key::default(),
            faction,
            Location { place: PlaceId::new(0), spot: Spot::CENTRE },
        );
        army.squads.push(Squad { unit, count: 1, morale_bonus: 0, skirmish: false });
        Self { is_wary: false, enters_sea: !setting.is_tactical(), ..Self::of(&army, setting) }
    }

    /// W3: a fleet that follows a river moves like a land army.
    pub fn on_the_bank(self) -> Self {
        Self { is_fleet: false, enters_sea: false, enters_land: true, sails: false, ..self }
    }

    /// An army that starts under the sea has already entered it, and can't set sail.
    pub fn gaits(&self, start: &Terrain) -> &'static [Gait] {
        if self.is_fleet {
            &[Gait::Fleet]
        } else if self.sails && !start.sea {
            &[Gait::Walk, Gait::Sail]
        } else {
            &[Gait::Walk]
        }
    }

    /// Whether it may stand on a terrain.
    pub fn enter(&self, terrain: &Terrain) -> Result<(), Obstacle> {
        match terrain {
            Terrain { impassable: true, .. } => Err(Obstacle::ImpassableTerrain),
            _ if self.is_fleet => Ok(()),
            Terrain { sea: true, .. } if !self.enters_sea => Err(Obstacle::Sea),
            Terrain { sea: false, .. } if !self.enters_land => Err(Obstacle::Land),
            _ => Ok(()),
        }
    }

    /// The cost of one step as a whole move, if it may take it and stay there.
    pub fn step(&self, board: &Board, from: PlaceId, border: Border) -> Option<i32> {
        let gait = self.gaits(board.setting.terrain(from))[0];
        self.cross(board, from, border, gait).ok().map(|()| self.price(board, from, border, gait))
    }

    /// Whether it may take one step as its whole move, whatever that costs.
    pub fn may_step(&self, board: &Board, from: PlaceId, border: Border) -> Result<(), Obstacle> {
        self.cross(board, from, border, self.gaits(board.setting.terrain(from))[0])
    }

    /// Whether it may cross a border into the place beyond.
    pub fn cross(
        &self,
        board: &Board,
        from: PlaceId,
        border: Border,
        gait: Gait,
    ) -> Result<(), Obstacle> {
        let beyond = board.setting.terrain(border.to);
        let coldest = board.places[from].heat.min(board.places[border.to].heat);
        if border.features.has(Feature::Impassable) {
            return Err(Obstacle::ImpassableBorder);
        }
        if board.is_closed_by_peace(self.faction, border.to) {
            return Err(Obstacle::Peace);
        }
        let through_a_pass = border.features.has(Feature::Pass) && beyond.pass.is_some();
        match self.enter(beyond) {
            Err(Obstacle::Sea) if gait == Gait::Sail => {}
            Err(Obstacle::ImpassableTerrain) if through_a_pass => {}
            verdict => verdict?,
        }
        let by_water =
            beyond.sea || board.setting.terrain(from).sea || border.features.has(Feature::River);
        match gait {
            Gait::Landed => return Err(Obstacle::Landed),
            Gait::Fleet if !by_water => return Err(Obstacle::FleetOnLand),
            _ => {}
        }
        if self.must_wade(board, from, border) && !border.features.has(Feature::Ford) {
            return Err(Obstacle::River);
        }
        if border.features.has(Feature::Pass)
            && !self.crosses_passes
            && coldest < board.setting.rules.pass_opens_at
        {
            return Err(Obstacle::Pass);
        }
        Ok(())
    }

    /// Whether the border has a river that only a ford would get it over.
    pub fn must_wade(&self, board: &Board, from: PlaceId, border: Border) -> bool {
        border.features.has(Feature::River)
            && !border.features.has(Feature::Bridge)
            && !(self.crosses_rivers || self.is_fleet || board.is_frozen(from, border.to))
    }
}

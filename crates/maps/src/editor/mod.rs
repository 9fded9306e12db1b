//! The scenario editor. Each stroke takes a scenario and gives back another, valid or not.

mod advice;
mod easel;
mod lines;
mod marks;
mod salvage;
mod settings;
mod shape;

use serde::Deserialize;
use turnpike_engine::{
    model::{Feature, Key, World},
    scenario::{CourseKind, Scenario},
};

pub(crate) use self::easel::Easel;
pub use self::salvage::{Flaw, Inspection};
use self::shape::NewSize;

/// A place is its id or its name.
#[derive(Debug, Deserialize)]
#[serde(tag = "tool", rename_all = "kebab-case")]
pub enum Stroke {
    Terrain {
        #[serde(flatten)]
        brush: Brush,
        terrain: Key,
    },
    Elevation {
        #[serde(flatten)]
        brush: Brush,
        elevation: Option<i8>,
    },
    Owner {
        #[serde(flatten)]
        brush: Brush,
        faction: Option<Key>,
    },
    Name {
        at: String,
        name: Option<String>,
    },
    /// A second stroke takes it away.
    Fort {
        at: String,
        faction: Key,
    },
    Village {
        at: String,
        faction: Key,
        name: String,
    },
    Army {
        at: String,
        faction: Key,
        commander: Option<Key>,
        unit: Key,
        count: u64,
    },
    /// Takes away all but the terrain or, if there is nothing else, the rivers and roads.
    Clear {
        #[serde(flatten)]
        brush: Brush,
    },
    /// Adds or removes a feature on the border with `to`, or else on the one nearest a point of the
    /// drawing.
    Border {
        at: String,
        to: Option<String>,
        point: Option<[f64; 2]>,
        feature: Feature,
    },
    /// A feature on each border of the shortest way between two places. A road or a rail keeps to
    /// land if it can.
    Line {
        #[serde(flatten)]
        way: Way,
        feature: Feature,
    },
    /// T: a river or a range through the squares between two.
    Course {
        #[serde(flatten)]
        way: Way,
        kind: CourseKind,
    },
    /// T: adds or removes a ford, bridge or pass on the courses through a square.
    Crossing {
        at: String,
    },
    /// Along the borders that are nearest to a line, whose points are in the scenario's own units.
    River {
        points: Vec<[f64; 2]>,
        #[serde(default)]
        plane: usize,
    },
    /// A fort and the usual armies.
    Start {
        at: String,
        faction: Key,
    },
    /// So many new factions with fair starts, in place of all that there are.
    Starts {
        factions: usize,
    },
    Resize(NewSize),
    /// A new one, which borders those that it touches.
    Province {
        point: [f64; 2],
    },
    RemoveProvinces {
        #[serde(flatten)]
        brush: Brush,
    },
    RemoveEveryProvince,
    /// Any key of the file, by its path. Without a value it is removed.
    Set {
        path: Vec<String>,
        value: Option<toml::Value>,
    },
}

#[derive(Debug, Deserialize)]
pub struct Brush {
    at: String,
    /// The other places that it was dragged over.
    #[serde(default)]
    through: Vec<String>,
    /// In steps from each.
    #[serde(default)]
    radius: u8,
    /// It spreads over all the like terrain that it touches.
    #[serde(default)]
    fill: bool,
}

#[derive(Debug, Deserialize)]
pub struct Way {
    at: String,
    #[serde(default)]
    through: Vec<String>,
    to: String,
}

/// A scenario under a run of strokes. Checking it costs far more than a stroke, so it is checked
/// again only for one that needs to know what the last did.
pub struct Draft {
    pub scenario: Scenario,
    /// Its places and borders are right, and if `is_fresh` so is all the rest.
    world: Option<World>,
    is_fresh: bool,
}

impl Draft {
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario, world: None, is_fresh: false }
    }

    /// Returns whether it changed anything. One that is refused does not.
    pub fn apply(&mut self, stroke: Stroke) -> Result<bool, String> {
        if stroke.looks_at_the_land() && !self.is_fresh {
            self.world = None;
        }
        let (mut changed, keeps_the_map) = (self.scenario.clone(), stroke.keeps_the_map());
        match stroke {
            Stroke::Set { path, value } => changed = settings::set(changed, &path, value)?,
            Stroke::Starts { factions } => settings::start_afresh(&mut changed, factions)?,
            stroke => Easel::work(&mut changed, self.world()?, |easel| stroke.draw(easel))?,
        }
        let is_changed = changed != self.scenario;
        (self.scenario, self.is_fresh) = (changed, false);
        self.world = self.world.take().filter(|_| keeps_the_map);
        Ok(is_changed)
    }

    fn world(&mut self) -> Result<&World, String> {
        if self.world.is_none() {
            (self.world, self.is_fresh) = (salvage::world(&self.scenario), true);
        }
        self.world
            .as_ref()
            .ok_or_else(|| "the map itself has a fault; undo it, or mend it in the text".to_owned())
    }
}

impl Stroke {
    pub fn apply(self, scenario: Scenario) -> Result<Scenario, String> {
        let mut draft = Draft::new(scenario);
        draft.apply(self).map(|_| draft.scenario)
    }

    /// For a list of what has been done.
    pub fn summary(&self) -> String {
        match self {
            Self::Terrain { brush, terrain } => format!("Painted {terrain} from {}", brush.at),
            Self::Elevation { brush, .. } => format!("Painted elevation from {}", brush.at),
            Self::Owner { brush, .. } => format!("Painted an owner from {}", brush.at),
            Self::Name { at, .. } => format!("Named {at}"),
            Self::Fort { at, .. } => format!("Changed the fort in {at}"),
            Self::Village { at, .. } => format!("Put a village in {at}"),
            Self::Army { at, .. } => format!("Put troops in {at}"),
            Self::Clear { brush } => format!("Cleared {}", brush.at),
            Self::Border { at, .. } | Self::Crossing { at } => format!("Changed a way into {at}"),
            Self::Line { way, feature } => format!("Laid a {} from {}", feature.word(), way.at),
            Self::Course { way, kind } => format!("Drew a {} from {}", kind.word(), way.at),
            Self::River { .. } => "Drew a river".to_owned(),
            Self::Start { at, faction } => format!("Gave {faction} a start in {at}"),
            Self::Starts { factions } => format!("Chose starts for {factions}"),
            Self::Resize(_) => "Resized the map".to_owned(),
            Self::Province { .. } => "Added a province".to_owned(),
            Self::RemoveProvinces { .. } | Self::RemoveEveryProvince => {
                "Removed provinces".to_owned()
            }
            Self::Set { path, value: Some(_) } => format!("Set {}", path.join(" ")),
            Self::Set { path, value: None } => format!("Removed {}", path.join(" ")),
        }
    }

    fn looks_at_the_land(&self) -> bool {
        match self {
            Self::Terrain { brush, .. }
            | Self::Elevation { brush, .. }
            | Self::Owner { brush, .. } => brush.fill,
            Self::Name { .. } | Self::Fort { .. } | Self::Army { .. } => false,
            _ => true,
        }
    }

    fn keeps_the_map(&self) -> bool {
        !matches!(
            self,
            Self::Set { .. }
                | Self::Resize(_)
                | Self::Province { .. }
                | Self::RemoveProvinces { .. }
                | Self::RemoveEveryProvince
        )
    }

    fn draw(self, easel: &mut Easel) -> Result<(), String> {
        match self {
            Self::Terrain { brush, terrain } => easel.paint_terrain(&brush, &terrain),
            Self::Elevation { brush, elevation } => {
                easel.paint(&brush, |spec| spec.elevation = elevation)
            }
            Self::Owner { brush, faction } => {
                easel.paint(&brush, |spec| spec.owner.clone_from(&faction))
            }
            Self::Name { at, name } => easel.place(&at).map(|place| easel.spec(place).name = name),
            Self::Fort { at, faction } => easel.toggle_fort(&at, faction),
            Self::Village { at, faction, name } => {
                easel.place(&at).map(|place| easel.add_villages(&faction, [(place, name)]))
            }
            Self::Army { at, faction, commander, unit, count } => {
                easel.add_army(&at, faction, commander, (unit, count))
            }
            Self::Clear { brush } => easel.clear(&brush),
            Self::Border { at, to, point, feature } => {
                easel.toggle_border(&at, to.as_deref(), point, feature)
            }
            Self::Line { way, feature } => easel.lay(&way, feature),
            Self::Course { way, kind } => easel.add_course(&way, kind),
            Self::Crossing { at } => easel.toggle_crossing(&at),
            Self::River { points, plane } => easel.trace_river(plane, &points),
            Self::Start { at, faction } => easel.give_start(&at, &faction),
            Self::Resize(size) => easel.resize(size),
            Self::Province { point } => easel.add_province(point),
            Self::RemoveProvinces { brush } => easel.remove_provinces(Some(&brush)),
            Self::RemoveEveryProvince => easel.remove_provinces(None),
            Self::Starts { .. } | Self::Set { .. } => Ok(()),
        }
    }
}

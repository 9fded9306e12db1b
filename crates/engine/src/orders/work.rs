//! C2, W11: founding a village, building its meeting house, and abandoning or razing it. Each takes an army's turn.

use crate::{
    Key, View,
    army::Army,
    map::{Direction, Side},
    movement::Hindrance,
    waterways::{Village, Waters},
    words::{fold, list},
};

const LONGEST_NAME: usize = 40;
/// They would end the name early in a later order.
const KEYWORDS: [&str; 4] = ["via", "side", "drop", "patrol"];

/// As ordered. A village needs naming only where a scenario has put two in one hex.
#[derive(Clone, Debug)]
pub(super) enum Work {
    Found { name: String, side: Option<Direction> },
    Build,
    Abandon(Option<Key>),
    Raze(Option<Key>),
}

/// As checked. It is done when the turn ends, if the army still holds the place.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Found { name: String, side: Option<Side> },
    Build(Key),
    Abandon(Key),
    Raze(Key),
}

impl Work {
    pub fn task(&self, army: &Army, view: &View) -> Result<Task, Hindrance> {
        if army.hidden {
            return Err(Hindrance::WorkInHiding);
        }
        if view.is_besieged(army) {
            return Err(Hindrance::Besieged);
        }
        let is_own = |village: &Village| village.faction == army.faction;
        let pick = |named: &Option<Key>, suits: &dyn Fn(&Village) -> bool| {
            let here: Vec<_> =
                view.board.villages_at(army.at).filter(|one| named.as_ref().is_none_or(|id| *id == one.id)).collect();
            let first = here.first().ok_or(Hindrance::NoVillageHere)?;
            here.iter()
                .copied()
                .find(|one| suits(one))
                .ok_or_else(|| Hindrance::NotYourVillage { village: first.name.clone() })
        };
        match self {
            Self::Found { name, side } => found(name, *side, army, view),
            Self::Build => match pick(&None, &|one| is_own(one) && !one.meeting_house) {
                Ok(village) => Ok(Task::Build(village.id.clone())),
                Err(_) => Err(Hindrance::HasMeetingHouse { village: pick(&None, &is_own)?.name.clone() }),
            },
            Self::Abandon(named) => Ok(Task::Abandon(pick(named, &is_own)?.id.clone())),
            // An enemy's village will be captured by then, if the army holds the field (A7).
            Self::Raze(named) => {
                Ok(Task::Raze(pick(named, &|one| is_own(one) || !view.is_friend(one.faction))?.id.clone()))
            }
        }
    }
}

fn found(name: &str, side: Option<Direction>, army: &Army, view: &View) -> Result<Task, Hindrance> {
    let (board, setting) = (view.board, view.setting());
    let unfit = |reason: String| Hindrance::CannotFound { reason };
    if let Some(village) = board.villages_at(army.at).next() {
        return Err(Hindrance::VillageHere { village: village.name.clone() });
    }
    if !setting.terrain(army.at).is_land() {
        return Err(unfit(format!("no village can stand on {}", setting.terrain_key(army.at))));
    }
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '\'' | '’' | '.');
    let has_keyword = fold(name).split(' ').any(|word| KEYWORDS.contains(&word));
    if !name.starts_with(char::is_alphabetic)
        || name.ends_with('.')
        || !name.chars().all(is_plain)
        || name.chars().count() > LONGEST_NAME
    {
        return Err(unfit(format!(
            "a village's name starts with a letter, and has up to {LONGEST_NAME} letters, digits, spaces and hyphens"
        )));
    }
    if has_keyword
        || !board.villages_called(name).is_empty()
        || setting.map.lookup(name).iter().any(|&place| place != army.at)
    {
        return Err(unfit(format!("`{name}` already means something else in an order; choose another name")));
    }
    let side = match (Waters::of(setting), side) {
        (Some(waters), _) => waters.village_side(army.at, side).map_err(unfit)?,
        (None, None) => None,
        (None, Some(_)) => return Err(unfit("only a hex has sides".to_owned())),
    };
    Ok(Task::Found { name: name.to_owned(), side })
}

impl Task {
    /// To follow the army's id.
    pub(super) fn describe(&self, army: &Army, view: &View) -> String {
        let name = |id| view.board.village_name(id);
        match self {
            Self::Found { name, side } => {
                let facing =
                    Waters::of(view.setting()).zip(*side).and_then(|(waters, side)| waters.facing(army.at, side));
                let side = facing.map(|side| format!(", on its {} side", side.word())).unwrap_or_default();
                format!("founds {name} at {}{side}", view.setting().map.label(army.at))
            }
            Self::Build(id) => format!("builds a meeting house in {}", name(id)),
            Self::Abandon(id) => format!("abandons {}", name(id)),
            Self::Raze(id) => format!("razes {}", name(id)),
        }
    }

    pub(super) fn warning(&self, army: &Army, view: &View) -> Option<String> {
        match self {
            Self::Found { name, side: None } => {
                let waters = Waters::of(view.setting()).filter(|waters| !waters.water_sides(army.at).is_empty())?;
                Some(format!(
                    "no route can reach {name} until its side is named; add `side` and {}",
                    waters.choices(army.at)
                ))
            }
            Self::Abandon(id) | Self::Raze(id) => {
                let routes = view.routes.iter().filter(|route| route.from == *id || route.to == *id);
                let ids: Vec<_> = routes.map(|route| &route.id).collect();
                (!ids.is_empty()).then(|| format!("the routes that end there go with it: {}", list(&ids, "and")))
            }
            _ => None,
        }
    }
}

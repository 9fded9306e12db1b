//! C2, W11, L2: founding a village, building a meeting house or a fort, and abandoning or razing a
//! village. Each takes an army's turn.

use crate::{
    model::{Army, Direction, Key, PlaceId, Setting, Side, Village, Waters, village_side},
    orders::{
        intent::{Action, Attempt},
        names::{Parser, hex_side},
        remarks::{Objection, Refusal},
        suggestions::{ChoiceKind, Suggestion, Suggestions},
        tokens::{Span, Token, after, after_any, typed},
        verbs::{Clause, Needs, Verb},
    },
    rules::{Hindrance, can_found},
    words::fold,
};

pub(super) const WORK_VERBS: &[Verb] = &[
    Verb::action("found", found).written(&["found village NAME"]),
    Verb::action("build", build).written(&["build meeting house"]),
    Verb::action("fortify", |_, clause| Ok((Action::Work(Work::Fortify), clause.span())))
        .written(&["build fort"])
        .needing(Needs::Rule(|setting| setting.rules.land.fort_turns > 0)),
    Verb::action("abandon", |parser, clause| parser.on_a_village(clause, Work::Abandon))
        .written(&["abandon village"])
        .destructive(),
    Verb::action("raze", |parser, clause| parser.on_a_village(clause, Work::Raze))
        .written(&["raze village"])
        .destructive(),
];

pub(crate) const LONGEST_VILLAGE_NAME: usize = 40;
/// They would end the name early in a later order.
const KEYWORDS: [&str; 4] = ["via", "side", "drop", "patrol"];

/// As ordered. A village needs naming only where a scenario has put two in one hex.
#[derive(Clone, Debug)]
pub(crate) enum Work {
    Found { name: String, side: Option<Direction> },
    Build,
    Fortify,
    Abandon(Option<Key>),
    Raze(Option<Key>),
}

/// As checked. It is done when the turn ends, if the army still holds the place.
#[derive(Clone, Debug)]
pub enum Task {
    Found { name: String, side: Option<Side> },
    Build(Key),
    Fortify,
    Abandon(Key),
    Raze(Key),
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum WorkRefusal {
    NoVillageName,
    BuildUsage,
    WorkCostsTooMuch { cost: u64, left: u64 },
    NoLandForVillage { at: PlaceId },
    UnfitVillageName,
    VillageNameTaken { name: String },
    VillageFoundedTwice { name: String, line: usize },
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum WorkWarning {
    SideNotNamed { village: String, wet: Vec<Direction> },
    RoutesEndWithVillage { routes: Vec<Key> },
}

impl Task {
    /// L2: in gold. A fort is paid for when its work begins.
    pub fn cost(&self, setting: &Setting, turns_of_building: u8) -> u64 {
        let figures = &setting.rules.land;
        u64::from(match self {
            Self::Found { .. } => figures.village_cost,
            Self::Build(_) => figures.meeting_house_cost,
            Self::Fortify if turns_of_building == 0 => figures.fort_cost,
            Self::Fortify | Self::Abandon(_) | Self::Raze(_) => 0,
        })
    }
}

/// `found village NAME [side SE]`.
fn found(_: &Parser, clause: Clause) -> Result<(Action, Span), Objection> {
    let (name, side) = match after_village(clause.words) {
        [name @ .., word, side] if word.is("side") => (name, Some(hex_side(side)?)),
        name => (name, None),
    };
    if name.is_empty() {
        return Err(clause.objection(WorkRefusal::NoVillageName));
    }
    Ok((Action::Work(Work::Found { name: typed(name).trim().to_owned(), side }), clause.span()))
}

fn build(parser: &Parser, clause: Clause) -> Result<(Action, Span), Objection> {
    let what = typed(after_any(&["a", "the"], clause.words)).replace([' ', '-'], "");
    if what.eq_ignore_ascii_case("fort") && parser.board.setting.rules.land.fort_turns > 0 {
        return Ok((Action::Work(Work::Fortify), clause.span()));
    }
    if !what.eq_ignore_ascii_case("meetinghouse") {
        return Err(clause.objection(WorkRefusal::BuildUsage));
    }
    Ok((Action::Work(Work::Build), clause.span()))
}

/// The words after any `the village`.
fn after_village<'t>(words: &'t [Token<'t>]) -> &'t [Token<'t>] {
    after("village", after_any(&["a", "the"], words)).unwrap_or(words)
}

impl Parser<'_> {
    fn on_a_village(
        &self,
        clause: Clause,
        work: fn(Option<Key>) -> Work,
    ) -> Result<(Action, Span), Objection> {
        let village = match after_village(clause.words) {
            [] => None,
            name => Some(self.village(name)?.id.clone()),
        };
        Ok((Action::Work(work(village)), clause.span()))
    }
}

impl Attempt<'_> {
    pub fn task(&self, work: &Work) -> Result<Task, Objection> {
        self.can_work().map_err(|reason| self.hindered(reason))?;
        let is_own = |village: &Village| village.faction == self.army.faction;
        let task = match work {
            Work::Found { name, side } => return self.founding(name, *side),
            Work::Build => {
                match self.village_here(&None, |one| is_own(one) && !one.meeting_house) {
                    Ok(village) => Ok(Task::Build(village.id.clone())),
                    Err(_) => self.village_here(&None, is_own).and_then(|village| {
                        Err(Hindrance::HasMeetingHouse { village: village.name.clone() })
                    }),
                }
            }
            Work::Fortify => self.fortify(),
            Work::Abandon(named) => {
                self.village_here(named, is_own).map(|village| Task::Abandon(village.id.clone()))
            }
            // An enemy's village will be captured by then, if the army holds the field (A7).
            Work::Raze(named) => self
                .village_here(named, |one| is_own(one) || !self.view.is_friend(one.faction))
                .map(|village| Task::Raze(village.id.clone())),
        };
        task.map_err(|reason| self.hindered(reason))
    }

    pub fn fortify(&self) -> Result<Task, Hindrance> {
        self.can_work()?;
        match self.view.board.places[self.army.at].fort {
            Some(_) => Err(Hindrance::FortHere),
            None if !self.view.setting().terrain(self.army.at).is_land() => {
                Err(Hindrance::NoLandForFort)
            }
            None => Ok(Task::Fortify),
        }
    }

    fn village_here(
        &self,
        named: &Option<Key>,
        suits: impl Fn(&Village) -> bool,
    ) -> Result<&Village, Hindrance> {
        let here = || {
            self.view
                .board
                .villages_at(self.army.at)
                .filter(|one| named.as_ref().is_none_or(|id| *id == one.id))
        };
        let first = here().next().ok_or(Hindrance::NoVillageHere)?;
        here()
            .find(|one| suits(one))
            .ok_or_else(|| Hindrance::NotYourVillage { village: first.name.clone() })
    }

    fn founding(&self, name: &str, side: Option<Direction>) -> Result<Task, Objection> {
        let (board, setting, at) = (self.view.board, self.view.setting(), self.army.at);
        can_found(board, self.army).map_err(|reason| self.hindered(reason))?;
        let is_taken = || {
            fold(name).split(' ').any(|word| KEYWORDS.contains(&word))
                || !board.villages_called(name).is_empty()
                || setting.map.lookup(name).iter().any(|&place| place != at)
        };
        let side = if !setting.terrain(at).is_land() {
            Err(WorkRefusal::NoLandForVillage { at }.into())
        } else if !is_fit_for_a_village(name) {
            Err(WorkRefusal::UnfitVillageName.into())
        } else if is_taken() {
            Err(WorkRefusal::VillageNameTaken { name: name.to_owned() }.into())
        } else {
            village_side(setting, at, side).map_err(Refusal::from)
        };
        let side =
            side.map_err(|refusal| Objection::new(self.span.clone(), refusal).under("C2"))?;
        Ok(Task::Found { name: name.to_owned(), side })
    }

    pub fn work_warning(&self, task: &Task) -> Option<WorkWarning> {
        match task {
            Task::Found { name, side: None } => {
                let wet = Waters::of(self.view.setting())?.water_sides(self.army.at);
                (!wet.is_empty()).then(|| WorkWarning::SideNotNamed { village: name.clone(), wet })
            }
            Task::Abandon(id) | Task::Raze(id) => {
                let routes =
                    self.view.routes.iter().filter(|route| route.from == *id || route.to == *id);
                let routes = Vec::from_iter(routes.map(|route| route.id.clone()));
                (!routes.is_empty()).then_some(WorkWarning::RoutesEndWithVillage { routes })
            }
            Task::Found { .. } | Task::Build(_) | Task::Fortify => None,
        }
    }
}

fn is_fit_for_a_village(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && !name.ends_with('.')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '\'' | '’' | '.'))
        && name.chars().count() <= LONGEST_VILLAGE_NAME
}

impl Suggestions<'_> {
    pub fn works(&self, army: &Army) -> Vec<Suggestion> {
        let (kind, setting) = (ChoiceKind::Work, self.view.setting());
        let sides =
            Waters::of(setting).map(|waters| waters.water_sides(army.at)).unwrap_or_default();
        let mut endings: Vec<_> =
            sides.iter().map(|side| format!(" side {}", side.word())).collect();
        endings.resize(endings.len().max(1), String::new());
        let name = format!(
            "Camp {}",
            setting.place_key(army.at).replace(|c: char| !c.is_alphanumeric(), "")
        );
        let found = |ending| {
            Suggestion::with_blank(kind, format!("{} found village ", army.id), &name, ending)
        };
        let others = ["build meeting house", "build fort", "abandon village", "raze village"]
            .map(|words| Suggestion::to(army, kind, words));
        endings.into_iter().map(found).chain(others).collect()
    }
}

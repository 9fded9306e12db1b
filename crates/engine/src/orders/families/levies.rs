//! C1: the lines that start with `recruit` or `raise`.

use crate::{
    model::{Army, Board, FactionId, Key, PlaceId, UnitId},
    orders::{
        check::{Checker, Force},
        checked::{Done, Effect},
        names::{Parser, Troops, positive},
        remarks::{Caution, LineWarning, Objection, Warning},
        suggestions::{ChoiceKind, MOST_OF_A_KIND, Suggestion, Suggestions},
        tokens::{Token, span},
        verbs::{LineReader, Verb},
    },
    rules::{Unraisable, can_raise, recruits_at},
};

pub(super) const LEVY_VERBS: &[Verb] = &[
    Verb::line("recruit", LEVY)
        .written(&["recruit 10 archer at PLACE", "recruit commander captain at PLACE"]),
    Verb::line("raise", LEVY).written(&["raise 5 defence at PLACE"]),
];

const LEVY: LineReader = LineReader {
    read: levy,
    resembles: |words| words.first().is_some_and(|word| word.has_digit() || word.is("commander")),
    rule: "C1",
};

/// Paid for only if it is raised.
#[derive(Clone, Debug)]
pub struct Levy {
    pub at: PlaceId,
    pub kind: LevyKind,
    pub count: u64,
    pub cost: u64,
}

#[derive(Clone, Debug)]
pub enum LevyKind {
    Commander(UnitId),
    /// With the army that they join, if it ends the turn there.
    Troops(UnitId, Option<Key>),
    Defence,
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum LevyRefusal {
    LevyUsage,
    NoNumberOfRecruits,
    PlaceIsNotOwn { at: PlaceId },
    NoRecruitingSite { at: PlaceId },
    CannotBeRaised { unit: UnitId, why: Unraisable },
    TooMuchDefence { present: u64 },
    TooManyRecruits,
    NoRoomForCommander,
    TooLittleMoney { cost: u64, left: u64 },
}

impl Levy {
    /// `None` for defence.
    pub fn unit(&self) -> Option<UnitId> {
        match self.kind {
            LevyKind::Commander(unit) | LevyKind::Troops(unit, _) => Some(unit),
            LevyKind::Defence => None,
        }
    }
}

/// `recruit 10 archer at PLACE [for ARMY]`, `recruit commander captain at PLACE`, `raise 5 defence
/// at PLACE`.
fn levy(checker: &mut Checker, _: usize, words: &[Token]) -> Result<Done, Objection> {
    let (faction, roster) = (checker.faction(words)?, &checker.roster);
    let (body, army) = match words {
        [body @ .., word, army] if word.is("for") => {
            (body, Some(roster.armies[roster.find(std::slice::from_ref(army))?].id.clone()))
        }
        _ => (words, None),
    };
    let at = body
        .iter()
        .position(|word| word.is_any(&["at", "in"]))
        .filter(|&at| at > 2 && at + 1 < body.len());
    let at = at.ok_or_else(|| Objection::new(span(words), LevyRefusal::LevyUsage))?;
    let (what, place) = (&body[1..at], &body[at + 1..]);
    let levy = checker.parser.levy(what, checker.parser.place(place)?, army)?;
    check_site(&levy, checker.view.board, faction)
        .map_err(|refusal| Objection::new(span(place), refusal))?;
    let left = checker.check_means(&levy).map_err(|refusal| Objection::new(span(what), refusal))?;
    checker.faction_orders.levies.push(levy.clone());
    let warning = match &levy.kind {
        LevyKind::Troops(_, Some(army)) => Some(Caution::new(
            span(words),
            LineWarning::RecruitsStayBehind { army: army.clone(), at: levy.at },
        )),
        _ => None,
    };
    Ok(Done { effect: Effect::Levy(levy, left), warning })
}

impl Parser<'_> {
    fn levy(&self, what: &[Token], at: PlaceId, army: Option<Key>) -> Result<Levy, Objection> {
        let (units, figures) = (&self.board.setting.units, &self.board.setting.rules.economy);
        let (kind, count, each) = match what {
            [count, word] if word.is_any(&["defence", "defense"]) => {
                let count = positive(count)
                    .ok_or_else(|| Objection::new(count.span.clone(), LevyRefusal::LevyUsage))?;
                (LevyKind::Defence, count, figures.defence_cost.into())
            }
            [word, unit @ ..] if word.is("commander") => {
                let unit = self.unit(unit)?;
                (
                    LevyKind::Commander(unit),
                    1,
                    u64::from(units[unit].cost) + u64::from(figures.commander_cost),
                )
            }
            _ => {
                let Troops { unit, count, span } = self.troops(what)?;
                let count =
                    count.ok_or_else(|| Objection::new(span, LevyRefusal::NoNumberOfRecruits))?;
                (LevyKind::Troops(unit, army), count, units[unit].cost.into())
            }
        };
        Ok(Levy { at, kind, count, cost: count.saturating_mul(each) })
    }
}

fn check_site(levy: &Levy, board: &Board, faction: FactionId) -> Result<(), LevyRefusal> {
    let at = levy.at;
    match levy.unit() {
        None if board.places[at].owner == Some(faction) => Ok(()),
        None => Err(LevyRefusal::PlaceIsNotOwn { at }),
        Some(_) if !recruits_at(board, faction, at) => Err(LevyRefusal::NoRecruitingSite { at }),
        Some(unit) => can_raise(&board.setting, faction, unit, at)
            .map_err(|why| LevyRefusal::CannotBeRaised { unit, why }),
    }
}

impl Checker<'_, '_> {
    /// Returns the money that it would leave.
    fn check_means(&self, levy: &Levy) -> Result<u64, LevyRefusal> {
        let (earlier, figures) = (&self.faction_orders.levies, &self.view.setting().rules.economy);
        let alike = earlier
            .iter()
            .filter(|other| other.at == levy.at && other.unit().is_some() == levy.unit().is_some());
        let total = alike.map(|other| other.count).sum::<u64>().saturating_add(levy.count);
        let commanders =
            earlier.iter().filter(|other| matches!(other.kind, LevyKind::Commander(_))).count();
        let left = self.gold_left();
        let present = self.view.scene(levy.at).map_or(0, |scene| scene.defence);
        match levy.kind {
            LevyKind::Defence if present.saturating_add(total) > figures.most_defence.into() => {
                Err(LevyRefusal::TooMuchDefence { present })
            }
            LevyKind::Commander(_) | LevyKind::Troops(..) if total > figures.recruits.into() => {
                Err(LevyRefusal::TooManyRecruits)
            }
            LevyKind::Commander(_) if !self.roster.has_room_for(commanders + 1) => {
                Err(LevyRefusal::NoRoomForCommander)
            }
            _ => left
                .checked_sub(levy.cost)
                .ok_or(LevyRefusal::TooLittleMoney { cost: levy.cost, left }),
        }
    }
}

impl Suggestions<'_> {
    /// With an army, the recruits who would join it.
    pub fn levies(&self, place: PlaceId, army: Option<&Army>) -> Vec<Suggestion> {
        let units = Vec::from_iter(self.raisable(place).take(MOST_OF_A_KIND));
        let troops = units.iter().map(|&unit| self.recruits(unit, place, army));
        if army.is_some() {
            return troops.collect();
        }
        let defence = Suggestion::with_blank(
            ChoiceKind::Levy,
            "raise ",
            1,
            format!(" defence at {}", self.place(place)),
        );
        let commanders = units.iter().map(|&unit| self.commander(unit, place));
        std::iter::once(defence).chain(troops).chain(commanders).collect()
    }

    pub fn raisable(&self, place: PlaceId) -> impl Iterator<Item = UnitId> {
        let board = self.view.board;
        let recruiter = self.view.faction.filter(|&faction| recruits_at(board, faction, place));
        board.setting.units.ids().filter(move |&unit| {
            recruiter.is_some_and(|faction| can_raise(&board.setting, faction, unit, place).is_ok())
        })
    }

    pub fn recruits(&self, unit: UnitId, place: PlaceId, army: Option<&Army>) -> Suggestion {
        let joining = army.map(|army| format!(" for {}", army.id)).unwrap_or_default();
        let rest = format!(" {} at {}{joining}", self.unit(unit), self.place(place));
        Suggestion::with_blank(ChoiceKind::Levy, "recruit ", 1, rest)
    }

    pub fn commander(&self, unit: UnitId, place: PlaceId) -> Suggestion {
        Suggestion::line(
            ChoiceKind::Levy,
            format!("recruit commander {} at {}", self.unit(unit), self.place(place)),
        )
    }
}

impl Checker<'_, '_> {
    /// Each levy for an army is warned of when it is read. That stands only if the army ends the
    /// turn elsewhere.
    pub(in crate::orders) fn settle_recruits_warnings(&mut self, forces: &[Force]) {
        let end_of = |Force { army, intent }: &Force| match intent.march() {
            Some(march) => march.journey.path.end(),
            None => army.travel_goal().unwrap_or(army.at),
        };
        self.checked.warnings.retain(|warning| match &*warning.what {
            Warning::Line(LineWarning::RecruitsStayBehind { army, at }) => {
                !forces.iter().any(|force| force.army.id == *army && end_of(force) == *at)
            }
            _ => true,
        });
    }
}
